"""The functions of a submission that can be called from outside, each ready to be followed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from rubric_static.analysis.symbolic import kotlin_objects
from rubric_static.analysis.symbolic.exploration import Ending, leaf_of, slots_of
from rubric_static.analysis.symbolic.machine import Machine
from rubric_static.analysis.symbolic.state import is_ordinary
from rubric_static.analysis.symbolic.values import (
    MISSING,
    Closure,
    Frame,
    Lost,
    Object,
    Table,
    Type,
    Value,
)
from rubric_static.facts import code
from rubric_static.graphs.calls import Calls
from rubric_static.graphs.symbols import Symbols
from rubric_static.languages.catalog import is_test

_MOST_RECEIVERS = 3


@dataclass(frozen=True, eq=False)
class Entry:
    function: code.Function
    owner: code.Class | None = None
    """The class whose instance it is called on, which may inherit it."""
    built_by: code.Call | None = None
    """The constructor call that gives that instance its settings."""

    @property
    def name(self) -> str:
        return (
            f"{self.owner.name}.{self.function.name}()" if self.owner else f"{self.function.name}()"
        )


def entries(calls: Calls, modules: list[code.Module]) -> Iterator[Entry]:
    """Those that take an argument."""
    index = calls.symbols.scopes
    for module in modules:
        for definitions in index.of_module[module].definitions.values():
            node = definitions[-1].node
            if isinstance(node, code.Function) and node.parameters:
                yield Entry(node)
            elif isinstance(node, code.Class):
                methods = [
                    method for method in _methods(calls.symbols, node) if calls.parameters(method)
                ]
                sites = [
                    site
                    for site in (calls.sites(node) if methods else ())
                    if not is_test(site.span.source.name)
                ]
                distinct = list({site.span.text: site for site in sites}.values())
                for site in distinct[:_MOST_RECEIVERS]:
                    yield from (Entry(method, node, site) for method in methods)
                yield from (Entry(method, node) for method in methods if not sites)


def _methods(names: Symbols, cls: code.Class) -> list[code.Function]:
    lineage = [one for one in reversed(names.lineage(cls)) if isinstance(one, code.Class)]
    methods = {method.name: method for one in lineage for method in one.methods}.values()
    if cls.kind == "interface" or any("abstract" in method.modifiers for method in methods):
        return []
    return [method for method in methods if is_ordinary(method) and method.name != "_missing_"]


@dataclass
class Caller:
    """Calls an entry with an input for each parameter that needs one."""

    machine: Machine
    calls: Calls
    entry: Entry
    loaded_first: list[code.Module]
    overrides_defaults: bool = False
    """Numbers and flags that have a default are inputs too."""

    def __call__(self, ending: Ending) -> None:
        m, function = self.machine, self.entry.function
        m.at = function.span
        for module in self.loaded_first:
            m.load(module)
        top = m.load(m.symbols.scopes.around[function].module)
        if not m.path.forks:
            m.keep_changes()
        callee = self._callee(top)
        inputs = {p.name: self._input(p, top) for p in self._open(self.overrides_defaults)}
        arguments = []
        for parameter in self.calls.parameters(function):
            if parameter.name not in inputs or parameter.kind == "keyword_only":
                break
            arguments.append(inputs.pop(parameter.name))
        m.path.marks.clear()
        m.path.invocations.clear()
        m.at = function.span
        try:
            result = m.call(callee, arguments, inputs)
        finally:
            for call in [c for c in m.path.invocations if c.function is function][:1]:
                leaves = ((name, leaf_of(value)) for name, value in call.variables.items())
                ending.variables = {name: leaf for name, leaf in leaves if leaf}
        ending.slots = dict(slots_of(m, result))
        if isinstance(result, Object) and isinstance(result.cls, Type) and not result.entry:
            ending.record = result.cls.node.span
        elif isinstance(result, Table):
            ending.record = function.span

    @property
    def has_options(self) -> bool:
        """Whether overriding the defaults makes a difference."""
        return self._open(True) != self._open(False)

    def _open(self, overriding: bool) -> list[code.Parameter]:
        parameters = [p for p in self.calls.parameters(self.entry.function) if p.kind != "keywords"]

        def is_open(default: code.Expr | None) -> bool:
            if not isinstance(default, code.Constant):
                return default is None
            return default.value == "" or (overriding and not isinstance(default.value, str))

        return [p for p in parameters if p is parameters[0] or is_open(p.default)]

    def _input(self, parameter: code.Parameter, top: Frame) -> Value:
        m, hint = self.machine, parameter.type
        declared = m.symbols.class_of(hint) if hint else None
        cls = None
        if declared and hint:
            with suppress(Lost):
                cls = m.named(hint.name, hint, top)
        is_flag = bool(hint and hint.name in ("bool", "Boolean"))
        return m.new_input(parameter.name, cls if isinstance(cls, Type) else None, is_flag=is_flag)

    def _callee(self, top: Frame) -> Value:
        m, function, owner = self.machine, self.entry.function, self.entry.owner
        if function.span.source.language == "kotlin":
            receiver = (
                self._instance(kotlin_objects.class_of(m, owner), owner) if owner else MISSING
            )
            return Closure(function, Frame(m.symbols.scopes.around[function]), receiver=receiver)
        if owner is None:
            return top.fields.get(function.name) or m.give_up()
        cls = m.load(m.symbols.scopes.around[owner].module).fields.get(owner.name)
        if not isinstance(cls, Type):
            m.give_up()
        is_shared = any(
            mark.name in ("staticmethod", "classmethod") for mark in function.annotations
        )
        return m.attribute(cls if is_shared else self._instance(cls, owner), function.name)

    def _instance(self, cls: Type, owner: code.Class) -> Value:
        m, site = self.machine, self.entry.built_by
        if cls.members:
            return next(iter(cls.members.values()))
        passed = (self.calls.bind(site, owner) if site else {}) or {}
        if site and site.arguments and not passed:
            m.give_up()
        keywords = {}
        for parameter in self.calls.parameters(owner):
            if site and parameter.name in passed:
                keywords[parameter.name] = self._setting(passed[parameter.name][0], site)
            elif (
                parameter.default is None
                and parameter.kind in ("plain", "keyword_only")
                and not site
            ):
                keywords[parameter.name] = m.unknown()
        m.at = owner.span
        return m.call(cls, [], keywords)

    def _setting(self, expr: code.Expr, site: code.Call) -> Value:
        m = self.machine
        top = m.symbols.scopes.of_module[m.symbols.scopes.around[site].module]
        try:
            return m.evaluate(expr, Frame(top))
        except Lost:
            return m.unknown()
