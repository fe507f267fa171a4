"""Where each name is defined: one walk over every module."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from rubric_static.facts import code
from rubric_static.facts.code import Expr, Module, Name, Node, children
from rubric_static.workspace import Workspace, per_workspace

DefinitionKind = Literal[
    "function", "class", "import", "alias", "entry", "parameter", "variable", "loop", "opaque"
]


@dataclass(eq=False, slots=True)
class Scope:
    module: Module
    node: code.Function | code.Class | code.Lambda | code.Comprehension | None
    """None for the module itself."""
    parent: "Scope | None"
    definitions: dict[str, list["Definition"]] = field(default_factory=dict)
    outer_names: dict[str, str] = field(default_factory=dict)
    """Names declared `global` or `nonlocal`, each with that keyword."""

    def chain(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent


@dataclass(frozen=True, eq=False, slots=True)
class Definition:
    """One place that gives a name a value."""

    name: str
    kind: DefinitionKind
    node: Node
    scope: Scope
    value: Expr | None = None
    """What is assigned, or looped over."""
    position: tuple[int, ...] = ()
    """Where in that value, for a destructuring target."""


_OPENS_SCOPE = (code.Function, code.Class, code.Lambda, code.Comprehension)
_DECLARES: dict[type[Node], DefinitionKind] = {
    code.Function: "function",
    code.Class: "class",
    code.TypeAlias: "alias",
    code.EnumEntry: "entry",
}
_LEAVES = frozenset({Name, code.Constant, code.Elided})


class Scopes:
    def __init__(self, modules: list[Module]) -> None:
        self.of_module = {module: Scope(module, None, None) for module in modules}
        self.around: dict[Node, Scope] = {}
        """The scope in which a node's names are looked up."""
        self.inside: dict[Node, Scope] = {}
        """The scope that a function, class, lambda or comprehension opens."""
        self.parent: dict[Node, Node] = {}
        self.by_type: defaultdict[type[Node], list[Node]] = defaultdict(list)
        for scope in self.of_module.values():
            self._walk(scope)

    def all(self, kind: type[code.N]) -> list[code.N]:
        """Every node of one type, in source order."""
        return self.by_type.get(kind, [])  # type: ignore[return-value]

    def ancestors(self, node: Node) -> Iterator[Node]:
        while (above := self.parent.get(node)) is not None:
            yield above
            node = above

    def enclosing(self, node: Node, kind: type[code.N]) -> code.N | None:
        return next((above for above in self.ancestors(node) if isinstance(above, kind)), None)

    def _walk(self, top: Scope) -> None:
        is_python = top.module.source.language == "python"
        around, parent, by_type = self.around, self.parent, self.by_type
        rebindings: list[Definition] = []
        pending: list[tuple[Node, Scope]] = [(node, top) for node in reversed(top.module.body)]
        while pending:
            node, scope = pending.pop()
            kind = type(node)
            around[node] = scope
            by_type[kind].append(node)
            if kind in _LEAVES:
                continue
            inner = scope
            if isinstance(node, _OPENS_SCOPE):
                inner = self.inside[node] = Scope(top.module, node, scope)
            elif kind is code.Parameter and is_python and scope.parent:
                # Python evaluates defaults and annotations outside the function.
                inner = scope.parent
            if kind in _DEFINING:
                for definition in _definitions(node, scope, is_python):
                    if _rebinds(definition, is_python):
                        rebindings.append(definition)
                    else:
                        _add(definition.scope, definition)
            for child in reversed(children(node)):
                parent[child] = node
                header = inner is not scope and isinstance(child, code.Annotation | code.TypeRef)
                pending.append((child, scope if header and kind is not code.Parameter else inner))
        for definition in rebindings:
            _add(_owner(definition, top), definition)


def _add(scope: Scope, definition: Definition) -> None:
    scope.definitions.setdefault(definition.name, []).append(definition)


def _rebinds(definition: Definition, is_python: bool) -> bool:
    """Whether it changes a variable that may belong to an outer scope."""
    if is_python:
        return definition.name in definition.scope.outer_names
    return isinstance(definition.node, code.Assign) and not definition.node.declares


def _owner(definition: Definition, top: Scope) -> Scope:
    if definition.scope.outer_names.get(definition.name) == "global":
        return top
    chain = definition.scope.chain()
    return next((scope for scope in chain if definition.name in scope.definitions), top)


_DEFINING = frozenset(
    {
        *_DECLARES,
        code.Assign,
        code.Case,
        code.Clause,
        code.For,
        code.Handler,
        code.Import,
        code.Outer,
        code.Parameter,
    }
)


def _definitions(node: Node, scope: Scope, is_python: bool) -> Iterator[Definition]:
    match node:
        case code.Assign():
            # `x := 1` inside a comprehension binds outside it.
            while is_python and isinstance(scope.node, code.Comprehension) and scope.parent:
                scope = scope.parent
            for target in node.targets:
                yield from _unpacked(target, "variable", node, scope, node.value)
        case code.Parameter():
            yield Definition(node.name, "parameter", node, scope)
        case code.Function() | code.Class() | code.TypeAlias() | code.EnumEntry():
            yield Definition(node.name, _DECLARES[type(node)], node, scope)
        case code.Import():
            name = node.alias or node.name or node.module.partition(".")[0]
            yield Definition(name, "import", node, scope)
        case code.For() | code.Clause():
            yield from _unpacked(node.target, "loop", node, scope, node.iterable)
        case code.Handler(target=Name() as target):
            yield Definition(target.name, "opaque", node, scope)
        case code.Case():
            yield from (Definition(name.name, "opaque", node, scope) for name in node.captures)
        case code.Outer():
            scope.outer_names.update(dict.fromkeys(node.names, node.kind))


def _unpacked(
    target: Expr, kind: DefinitionKind, node: Node, scope: Scope, value: Expr | None
) -> Iterator[Definition]:
    pending: list[tuple[Expr, tuple[int, ...], DefinitionKind]] = [(target, (), kind)]
    while pending:
        target, position, kind = pending.pop()
        if isinstance(target, Name):
            yield Definition(target.name, kind, node, scope, value, position)
        elif isinstance(target, code.Spread):
            pending.append((target.value, position, "opaque"))
        elif isinstance(target, code.Collection):
            for index, item in enumerate(target.items):
                pending.append((item, (*position, index), kind))
                if isinstance(item, code.Spread):
                    kind = "opaque"


@per_workspace
def scopes(workspace: Workspace) -> Scopes:
    return Scopes(workspace.modules())
