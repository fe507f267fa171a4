"""The functions of a submission that can be called from outside, each ready to be followed."""

from collections.abc import Callable, Iterator

from msgspec import Struct, field

from rubric_static.analysis import inputs
from rubric_static.analysis.driver import SPREAD, Abrupt, Thrown
from rubric_static.analysis.paths import names
from rubric_static.analysis.paths.endings import Ending, leaf_of, slots_of
from rubric_static.analysis.paths.state import State
from rubric_static.analysis.values import (
    Choice,
    Code,
    Frame,
    Instance,
    Table,
    Unknown,
    Value,
    lost,
    options,
)
from rubric_static.facts import code
from rubric_static.graphs.calls import Calls
from rubric_static.graphs.scopes import Definition
from rubric_static.languages import language_of

_MOST_RECEIVERS = 3


class EntryPoint(Struct, frozen=True, eq=False):
    function: code.Function | code.Lambda
    definition: Definition
    owner: code.Class | None = None
    """The class whose instance it is called on, which may inherit it."""
    built_by: code.Call | None = None
    """The call that gives that instance its settings."""

    @property
    def name(self) -> str:
        name = self.definition.name
        return f"{self.owner.name}.{name}()" if self.owner else f"{name}()"

    @property
    def parameters(self) -> list[code.Parameter]:
        return [p for p in self.function.parameters if not p.binds_self and p.kind != "keywords"]


def is_ordinary(function: code.Function) -> bool:
    """Not a method that the language calls by itself, such as a constructor."""
    language, name = language_of(function), function.name
    special = language.semantics.special_methods
    is_reserved = name == language.classes.constructor or name[:2] == name[-2:] == "__"
    return name == special.get("call") or not (is_reserved or name in special.values())


def entry_points(
    calls: Calls, modules: list[code.Module], counts: Callable[[code.Call], bool]
) -> Iterator[EntryPoint]:
    """Those that take an argument. `counts` tells the calls that show how a class is used."""
    for module in modules:
        for last in _outermost(calls, module):
            function = last.value if isinstance(last.value, code.Lambda) else last.node
            if isinstance(function, code.Function | code.Lambda) and function.parameters:
                yield EntryPoint(function, last)
            elif isinstance(function, code.Class) and (methods := _methods(calls, function)):
                sites = {site.span.text: site for site in _makers(calls, function) if counts(site)}
                chosen: list[code.Call | None] = [*sites.values()]
                for site in chosen[:_MOST_RECEIVERS] or [None]:
                    for method in methods:
                        if isinstance(method.node, code.Function):
                            yield EntryPoint(method.node, method, function, site)
    # The functions of a module's object literals and exports, which no variable holds.
    index, wanted = calls.symbols.scopes, set(modules)
    for held in index.all(code.Function):
        scope = index.around[held]
        if held.owner and held.parameters and scope.node is None and scope.module in wanted:
            yield EntryPoint(held, Definition(held.name, "function", held, scope))


def _outermost(calls: Calls, module: code.Module) -> list[Definition]:
    """A module's definitions, and the classes in them that need no instance around."""
    index = calls.symbols.scopes
    found = [last for *_, last in index.of_module[module].definitions.values()]
    for outer in found:
        members = index.inside[outer.node].definitions if outer.kind == "class" else {}
        found += [
            d
            for *_, d in members.values()
            if d.kind == "class" and "static" in getattr(d.node, "modifiers", ())
        ]
    return found


def _methods(calls: Calls, cls: code.Class) -> list[Definition]:
    lineage = [one for one in reversed(calls.symbols.lineage(cls)) if isinstance(one, code.Class)]
    lineage += [c for c in cls.body if isinstance(c, code.Class) and "companion" in c.modifiers]
    inside = calls.symbols.scopes.inside
    found = {name: all_[-1] for one in lineage for name, all_ in inside[one].definitions.items()}
    methods = {d: d.node for d in found.values() if isinstance(d.node, code.Function)}
    if cls.kind == "interface" or any("abstract" in m.modifiers for m in methods.values()):
        return []
    return [d for d, m in methods.items() if is_ordinary(m) and calls.parameters(m)]


def _makers(calls: Calls, cls: code.Class) -> Iterator[code.Call]:
    """The calls that make an instance: of the class itself, or of a function that returns one."""
    index = calls.symbols.scopes
    factories = [m for m in cls.methods if any(a.name == "classmethod" for a in m.annotations)]
    factories = [m for m in factories if "cls(" in m.span.text]
    for site in calls.sites(cls):
        maker = index.enclosing(site, code.Function)
        hint = maker.returns if maker else None
        is_returned = isinstance(index.parent.get(site), code.Return)
        if maker and calls.sites(maker) and (is_returned or (hint and hint.name == cls.name)):
            factories.append(maker)
        else:
            yield site
    yield from (site for factory in factories for site in calls.sites(factory))


class Caller(Struct):
    """Calls an entry point with an input for each parameter that needs one."""

    state: State
    entry: EntryPoint
    loaded_first: list[code.Module]
    instances: dict[object, Value] = field(default_factory=dict)
    """What was built for each class and constructor call. Callers on one state can share it."""
    overrides_defaults: bool = False
    """Numbers and flags that have a default are inputs too, and so are further keywords."""

    def __call__(self, ending: Ending) -> None:
        state, function = self.state, self.entry.function
        state.at = function.span
        callee = self._callee()
        if isinstance(callee, Unknown):
            ending.lost = callee.reason
            return
        given = {p.name: self._input(p) for p in self._open(self.overrides_defaults)}
        arguments = []
        for parameter in self.entry.parameters:
            if parameter.name not in given or parameter.kind == "keyword_only":
                break
            arguments.append(given.pop(parameter.name))
        if self.overrides_defaults:
            given |= {SPREAD + one.name: self._input(one) for one in self._catching_keywords}
        state.at = function.span
        try:
            result = state.joining(
                lambda *_: state.call(callee, arguments, given), None, state.assumed
            )
        finally:
            held = state.entered.get(function, state.assumed).fields.items()
            leaves = (
                (name, leaf_of(v))
                for name, v in held
                if isinstance(name, str) and state.watched(name)
            )
            ending.variables = {name: leaf for name, leaf in leaves if leaf}
        ending.slots = slots_of(state, result)
        for option in options(result):
            if isinstance(option, Instance) and not option.entry:
                ending.record = option.cls.span
            elif isinstance(option, Table):
                ending.record = function.span

    @property
    def has_options(self) -> bool:
        """Whether overriding the defaults makes a difference."""
        return bool(self._catching_keywords) or self._open(True) != self._open(False)

    @property
    def _catching_keywords(self) -> list[code.Parameter]:
        return [one for one in self.entry.function.parameters if one.kind == "keywords"]

    def _open(self, overriding: bool) -> list[code.Parameter]:
        def is_open(default: code.Expr | None) -> bool:
            if not isinstance(default, code.Constant):
                return default is None
            return default.value == "" or (overriding and not isinstance(default.value, str))

        parameters = self.entry.parameters
        return [p for p in parameters if p is parameters[0] or is_open(p.default)]

    def _input(self, parameter: code.Parameter) -> Value:
        state, hint = self.state, parameter.type
        is_flag = bool(hint and hint.name.lower() in ("bool", "boolean"))
        cls = state.symbols.class_of(hint) if hint else None
        return inputs.whole(state, parameter.name, cls, is_flag=is_flag)

    def _callee(self) -> Value:
        state, entry = self.state, self.entry
        key = (entry.owner, entry.built_by) if entry.owner else entry.definition
        if key not in self.instances:
            try:
                self.instances[key] = state.keeping(self._set_up)
            except Abrupt as abrupt:
                place = abrupt.span if isinstance(abrupt, Thrown) else state.at
                self.instances[key] = Unknown(place, f"the set-up at {place} was not seen to end")
        found = self.instances[key]
        if entry.owner is None or isinstance(found, Unknown):
            return found
        name = entry.definition.name
        return state.joining(lambda *_: state.attribute(found, name), None, state.assumed)

    def _set_up(self) -> Value:
        """The function, or what a method is called on."""
        state, entry = self.state, self.entry
        for module in self.loaded_first:
            state.load(module)
        if entry.owner is None:
            return state.forced(names.defined(state, entry.definition))
        cls = state.class_value(entry.owner)
        if not isinstance(cls, Code):
            return cls
        if entries := state.entries_of(cls):
            return entries[0]
        made = self._built(entry.built_by) if entry.built_by else None
        if made and all(isinstance(one, Instance) for one in options(made)):
            return made
        needed = [p for p in state.calls.parameters(entry.owner) if p.default is None]
        state.at = (entry.built_by or entry.owner).span
        opaque = lost(made) if isinstance(made, Unknown | Choice) else state.unknown()
        if entry.built_by:
            return opaque
        return state.call(
            cls, [], {p.name: opaque for p in needed if p.kind in ("plain", "keyword_only")}
        )

    def _built(self, site: code.Call) -> Value:
        """A module's own instance has whatever the module goes on to give it."""
        state, index = self.state, self.state.symbols.scopes
        scope, statement = index.around[site], index.parent.get(site)
        is_shared = scope.module in state.loaded.fields and statement in scope.module.body
        if is_shared and isinstance(statement, code.Assign):
            return state.evaluate(statement.targets[0], state.load(scope.module))
        return state.evaluate(site, Frame(scope=scope))
