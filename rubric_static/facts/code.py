"""Code as every front end reports it: declarations, statements and expressions.

Nodes compare by identity, so they serve as dictionary keys and graph nodes.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_type_hints

from msgspec import Struct

from rubric_static.facts.source import Source, Span


class Node(Struct, frozen=True, eq=False, gc=False):
    # Nodes form no cycles, so the collector may skip them. Those that can hold a long chain of
    # themselves keep `gc`, which also frees them without recursion.
    span: Span


class Expr(Node, frozen=True):
    pass


class Stmt(Node, frozen=True):
    pass


N = TypeVar("N", bound=Node)
Body = tuple[Stmt, ...]
Scalar = str | int | float | bool | None


class TypeRef(Node, frozen=True):
    name: str
    """Dotted, as written. Empty for a type that has no name, such as a function type."""
    arguments: tuple["TypeRef", ...] = ()
    nullable: bool = False
    values: tuple[Expr, ...] = ()
    """The members of a `Literal[...]`."""


class Argument(Node, frozen=True):
    value: Expr
    name: str | None = None
    trailing: bool = False
    """A lambda written after the parentheses."""


class Annotation(Node, frozen=True):
    """An annotation or a decorator."""

    name: str
    arguments: tuple[Argument, ...] = ()
    target: str | None = None
    """The use-site target, as in `@property:Name`."""
    is_call: bool = False
    """A decorator with parentheses, which calls its function as any call does."""


class Parameter(Node, frozen=True):
    name: str
    type: TypeRef | None = None
    default: Expr | None = None
    kind: Literal["plain", "variadic", "keyword_only", "keywords"] = "plain"
    annotations: tuple[Annotation, ...] = ()
    binds_self: bool = False
    """It receives the instance or the class, so no argument fills it."""
    unpacks: tuple["Field", ...] = ()
    """The keys that it reads from an object, where it is written as a pattern."""


class Constant(Expr, frozen=True):
    value: Scalar


class Template(Expr, frozen=True):
    """A string with interpolation."""

    parts: tuple[Expr, ...]


class Name(Expr, frozen=True):
    """An identifier, `this` and `self` included."""

    name: str
    label: str | None = None
    """Which `this` is meant, as in `this@Outer` or `Outer.this`."""


class Attribute(Expr, frozen=True, gc=True):
    target: Expr
    name: str
    null_safe: bool = False


class Call(Expr, frozen=True, gc=True):
    """A call. The infix `a f b` is reported as `a.f(b)`."""

    callee: Expr
    arguments: tuple[Argument, ...] = ()
    type_arguments: tuple[TypeRef, ...] = ()

    @property
    def name(self) -> str:
        """The last part of the callee, as written."""
        return self.callee.name if isinstance(self.callee, (Name, Attribute)) else ""

    @property
    def receiver(self) -> Expr | None:
        return self.callee.target if isinstance(self.callee, Attribute) else None


class Index(Expr, frozen=True, gc=True):
    target: Expr
    index: Expr


class Spread(Expr, frozen=True, gc=True):
    """`*items`, or `**entries` when `keywords` is set."""

    value: Expr
    keywords: bool = False


class Collection(Expr, frozen=True):
    """A literal list, tuple or set; also a destructuring target."""

    kind: Literal["list", "tuple", "set"]
    items: tuple[Expr, ...]


class Entry(Node, frozen=True):
    key: Expr | None
    """None where the value is spread into the mapping."""
    value: Expr


class Dictionary(Expr, frozen=True):
    entries: tuple[Entry, ...]


class Operation(Expr, frozen=True):
    """An operator and its operands; a left-to-right run of one operator is one node.

    Logic is spelled `and`, `or` and `not` in every language, and membership `in` and `not in`.
    A type test is `instanceof`. Other operators keep their spelling: `+`, `==`, `is`, `?:`, `!!`.
    """

    operator: str
    operands: tuple[Expr, ...]


class Conditional(Expr, frozen=True, gc=True):
    test: Expr
    then: Expr
    otherwise: Expr


class Lambda(Expr, frozen=True):
    """A function without a name. Its value is that of its last statement."""

    parameters: tuple[Parameter, ...]
    body: Body
    modifiers: frozenset[str] = frozenset()
    """Only `async`."""


class Clause(Node, frozen=True):
    target: Expr
    iterable: Expr
    conditions: tuple[Expr, ...] = ()


class Comprehension(Expr, frozen=True):
    kind: Literal["list", "set", "dict", "generator"]
    clauses: tuple[Clause, ...]
    element: Expr
    key: Expr | None = None


class Block(Expr, frozen=True):
    """Statements where a value is expected: Kotlin's `if`, `when`, `try` and jumps, or `x := 1`.

    The value is that of the last statement, or of the last one in the branch that runs.
    """

    body: Body


class Elided(Expr, frozen=True):
    """A `...` that stands for code the author left out."""


class Opaque(Expr, frozen=True):
    """An expression with no record of its own. Its value is unknown; its parts still count."""

    parts: tuple[Node, ...] = ()


class Evaluate(Stmt, frozen=True):
    value: Expr


class Assign(Stmt, frozen=True):
    """An assignment, or the declaration of a variable or property (a getter is its value).

    `n++` is reported as `n += 1`.
    """

    targets: tuple[Expr, ...]
    value: Expr | None
    operator: str = "="
    type: TypeRef | None = None
    declares: bool = False
    """Written with `val` or `var`."""
    delegated: bool = False
    """Its value comes from `by` or from a getter, and is not stored."""
    annotations: tuple[Annotation, ...] = ()
    receiver: TypeRef | None = None
    modifiers: frozenset[str] = frozenset()
    """As written, such as `open` or `static`."""
    read_only: bool = False
    """Declared with `val`, `const` or `final`. A subclass may still override it."""
    hoisted: bool = False
    """Visible in its whole function, whatever block declares it, as JavaScript's `var` is."""
    is_injected: bool = False
    """A framework, or generated code, may give it another value."""


class Return(Stmt, frozen=True):
    value: Expr | None = None
    label: str | None = None


class Raise(Stmt, frozen=True):
    value: Expr | None = None


class Jump(Stmt, frozen=True):
    kind: Literal["break", "continue"]
    label: str | None = None


class Branch(Node, frozen=True):
    test: Expr
    body: Body


class If(Stmt, frozen=True):
    """An `if` with all its `elif` branches, or a `when` without a subject."""

    branches: tuple[Branch, ...]
    otherwise: Body | None = None


class Case(Node, frozen=True):
    patterns: tuple[Expr, ...]
    """Alternatives. Empty for `else`, `case _` and a bare capture."""
    body: Body
    guard: Expr | None = None
    captures: tuple[Name, ...] = ()
    falls_through: bool = False
    """A body that runs to its end goes on into that of the next case."""


class Match(Stmt, frozen=True):
    subject: Expr
    cases: tuple[Case, ...]
    is_switch: bool = False
    """`break` leaves it, and its default is tried last, wherever that is written."""

    @property
    def as_tried(self) -> list[Case]:
        return sorted(self.cases, key=lambda case: self.is_switch and not case.patterns)

    def body_from(self, case: Case) -> Body:
        """A case's statements, and those that it may fall into."""
        found: list[Stmt] = []
        for one in self.cases[self.cases.index(case) :] if case.falls_through else (case,):
            found += one.body
            if not one.falls_through:
                break
        return tuple(found)


class For(Stmt, frozen=True):
    target: Expr
    iterable: Expr
    body: Body
    otherwise: Body | None = None
    type: TypeRef | None = None
    """The target's."""


class While(Stmt, frozen=True):
    test: Expr
    body: Body
    otherwise: Body | None = None
    tests_last: bool = False
    step: Body = ()
    """What runs after each turn, also one that ends in `continue`."""


class Handler(Node, frozen=True):
    types: tuple[Expr, ...]
    target: Name | None
    body: Body


class Try(Stmt, frozen=True):
    body: Body
    handlers: tuple[Handler, ...] = ()
    otherwise: Body = ()
    final: Body = ()


class With(Stmt, frozen=True):
    items: tuple[Stmt, ...]
    body: Body


class Outer(Stmt, frozen=True):
    """`global` or `nonlocal`."""

    kind: Literal["global", "nonlocal"]
    names: tuple[str, ...]


class Import(Stmt, frozen=True):
    """One imported name. `from a import b` and Kotlin's `import a.b` have module `a`, name `b`."""

    module: str
    name: str | None = None
    """None for `import a`, and `*` for a wildcard."""
    alias: str | None = None
    level: int = 0
    """The leading dots of a relative import."""

    @property
    def qualified(self) -> str:
        return ".".join(part for part in (self.module, self.name) if part)


class Export(Stmt, frozen=True):
    """A name that importers see and the file itself does not: `export {a as b}`, `export *`."""

    name: str
    value: Expr | Import


class TypeAlias(Stmt, frozen=True):
    name: str
    type: TypeRef


class Function(Stmt, frozen=True):
    """A function or method. An expression body is reported as one `Return`."""

    name: str
    parameters: tuple[Parameter, ...]
    body: Body
    returns: TypeRef | None = None
    annotations: tuple[Annotation, ...] = ()
    modifiers: frozenset[str] = frozenset()
    receiver: TypeRef | None = None
    type_parameters: tuple[str, ...] = ()
    owner: TypeRef | None = None
    """The class of a method that is declared outside it, as in Go."""


class Field(Struct, frozen=True, eq=False):
    """A piece of data that instances hold, however the class declares it."""

    span: Span
    name: str
    type: TypeRef | None = None
    default: Expr | None = None
    annotations: tuple[Annotation, ...] = ()


class EnumEntry(Stmt, frozen=True):
    """An entry of a Kotlin enum. Python's are plain assignments in the class body."""

    name: str
    arguments: tuple[Argument, ...] = ()
    annotations: tuple[Annotation, ...] = ()
    body: Body = ()


ClassKind = Literal["class", "interface", "object", "enum", "type"]


class Class(Stmt, frozen=True):
    name: str
    kind: ClassKind
    body: Body
    supertypes: tuple[TypeRef, ...] = ()
    annotations: tuple[Annotation, ...] = ()
    modifiers: frozenset[str] = frozenset()
    parameters: tuple[Parameter, ...] = ()
    """The primary constructor's."""
    super_arguments: tuple[Argument, ...] = ()
    fields: tuple[Field, ...] = ()
    generated: tuple[str, ...] = ()
    """The members that a compiler or an annotation processor may add; `*` for any."""

    @property
    def methods(self) -> list[Function]:
        return [member for member in self.body if isinstance(member, Function)]


class Module(Struct, frozen=True, eq=False):
    """One source as its front end understood it."""

    source: Source
    body: Body
    package: str = ""
    damage: tuple[Span, ...] = ()
    """Regions that were not understood."""
    elisions: tuple[Span, ...] = ()
    """Each `...`, and each comment that stands in for code."""
    syntax_error: Span | None = None
    """Where a strict parser rejects the source, if the language has one."""


def children(node: Node) -> list[Node]:
    found: list[Node] = []
    for name in _child_fields(type(node)):
        if value := getattr(node, name):
            if type(value) is tuple:
                found += value
            else:
                found.append(value)
    return found


@cache
def _child_fields(kind: type[Node]) -> list[str]:
    def holds_nodes(hint: Any) -> bool:
        is_node = isinstance(hint, type) and issubclass(hint, Node)
        return is_node or any(map(holds_nodes, get_args(hint)))

    return [name for name, hint in get_type_hints(kind).items() if holds_nodes(hint)]


def walk(*roots: Node) -> Iterator[Node]:
    """The roots and everything inside them, parents first."""
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(children(node))


def dotted(expr: Expr) -> str | None:
    """`a.b.c` for a chain of plain names, and None for anything else."""
    parts = []
    while isinstance(expr, Attribute):
        parts.append(expr.name)
        expr = expr.target
    return ".".join([expr.name, *reversed(parts)]) if isinstance(expr, Name) else None
