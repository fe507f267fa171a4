"""Where each name is defined: one walk over every module."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct, field

from rubric_static.facts import code
from rubric_static.facts.code import Expr, Module, Name, Node, children
from rubric_static.languages import language_of
from rubric_static.languages.namespaces import Namespaces
from rubric_static.languages.record import Language
from rubric_static.workspace import Workspace, per_workspace

DefinitionKind = Literal[
    "function", "class", "import", "alias", "entry", "parameter", "variable", "loop", "opaque"
]


class Scope(Struct, eq=False):
    module: Module
    node: code.Function | code.Class | code.Lambda | code.Comprehension | None
    """None for the module itself."""
    parent: "Scope | None"
    language: Language
    family: Namespaces
    """The modules whose names this one can import."""
    definitions: dict[str, list["Definition"]] = field(default_factory=dict)
    outer_names: dict[str, str] = field(default_factory=dict)
    """Names declared `global` or `nonlocal`, each with that keyword."""
    exports: dict[str, list["Definition"]] = field(default_factory=dict)
    """What importers see in place of a module's own definitions."""

    def chain(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent


class Definition(Struct, frozen=True, eq=False):
    """One place that gives a name a value."""

    name: str
    kind: DefinitionKind
    node: Node
    scope: Scope
    value: Expr | None = None
    """What is assigned, or looped over."""
    position: tuple[int, ...] = ()
    """Where in that value, for a destructuring target."""

    @property
    def is_only_a_type(self) -> bool:
        erased = self.scope.language.classes.erased
        return isinstance(self.node, code.Class) and self.node.kind in erased

    @property
    def declares(self) -> bool:
        """False for an assignment to a variable that is declared elsewhere."""
        if not isinstance(self.node, code.Assign) or self.node.declares:
            return True
        is_local = self.name not in self.scope.outer_names
        return is_local and self.scope.language.scoping.locals == "function"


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
        members = defaultdict(list)
        for module in modules:
            members[language_of(module).namespaces].append(module)
        families = {kind: kind(found) for kind, found in members.items()}
        self.of_module: dict[Module, Scope] = {}
        for module in modules:
            language = language_of(module)
            family = families[language.namespaces]
            self.of_module[module] = Scope(module, None, None, language, family)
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

    def is_callee(self, node: Node) -> bool:
        call = self.parent.get(node)
        return isinstance(call, code.Call) and call.callee is node

    def adopt(self, made: code.N, place: Node) -> code.N:
        """Let a node that no source holds be looked up as if it stood where another does."""
        self.around[made] = self.around[place]
        if holder := (place if isinstance(place, code.Assign) else self.parent.get(place)):
            self.parent[made] = holder
        return made

    @cached_property
    def call_positions(self) -> dict[Scope, list[int]]:
        """Where each scope makes calls of its own, in order."""
        found = defaultdict(list)
        for call in self.all(code.Call):
            scope = self.around[call]
            while isinstance(scope.node, code.Class | code.Comprehension) and scope.parent:
                scope = scope.parent
            found[scope].append(call.span.start)
        return {scope: sorted(starts) for scope, starts in found.items()}

    def _walk(self, top: Scope) -> None:
        has_blocks = top.language.scoping.locals != "function"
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
                inner = Scope(top.module, node, scope, top.language, top.family)
                self.inside[node] = inner
            elif kind is code.Parameter and not has_blocks and scope.parent:
                # Defaults are evaluated where the function is defined.
                inner = scope.parent
            if kind in _DEFINING and type(parent.get(node)) is not code.Export:
                for definition in _definitions(node, scope):
                    if definition.declares and definition.name not in scope.outer_names:
                        _add(definition.scope, definition)
                    else:
                        rebindings.append(definition)
            for child in reversed(children(node)):
                parent[child] = node
                header = inner is not scope and isinstance(child, code.Annotation | code.TypeRef)
                pending.append((child, scope if header and kind is not code.Parameter else inner))
        for definition in rebindings:
            _add(_owner(definition, top), definition)


def _add(scope: Scope, definition: Definition) -> None:
    scope.definitions.setdefault(definition.name, []).append(definition)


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
        code.Export,
        code.For,
        code.Handler,
        code.Import,
        code.Outer,
        code.Parameter,
    }
)


def _definitions(node: Node, scope: Scope) -> Iterator[Definition]:
    match node:
        case code.Assign():
            # `x := 1` inside a comprehension binds outside it.
            while isinstance(scope.node, code.Comprehension) and scope.parent:
                scope = scope.parent
            for target in node.targets:
                yield from _unpacked(target, "variable", node, scope, node.value)
        case code.Parameter():
            yield Definition(node.name, "parameter", node, scope)
        case code.Function(owner=None) | code.Class() | code.TypeAlias() | code.EnumEntry():
            yield Definition(node.name, _DECLARES[type(node)], node, scope)
        case code.Import():
            yield Definition(scope.family.bound_name(node), "import", node, scope)
        case code.Export():
            scope.exports.setdefault(node.name, []).append(_exported(node, scope))
        case code.For() | code.Clause():
            yield from _unpacked(node.target, "loop", node, scope, node.iterable)
        case code.Handler(target=Name() as target):
            yield Definition(target.name, "opaque", node, scope)
        case code.Case():
            yield from (Definition(name.name, "opaque", node, scope) for name in node.captures)
        case code.Outer():
            scope.outer_names.update(dict.fromkeys(node.names, node.kind))


def _exported(node: code.Export, scope: Scope) -> Definition:
    if isinstance(node.value, code.Import):
        return Definition(node.name, "import", node.value, scope)
    return held_as(node.name, node, node.value, scope)


def held_as(name: str, holder: Node, value: Expr, scope: Scope) -> Definition:
    """What an export, or an entry of an object literal, defines."""
    match value:
        case code.Block(body=[code.Function() | code.Class() as declared]):
            return Definition(declared.name or name, _DECLARES[type(declared)], declared, scope)
    return Definition(name, "alias" if code.dotted(value) else "variable", holder, scope, value)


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
