"""Dependencies in Gradle's Kotlin scripts and plugins, with their coordinates traced."""

import re
from collections.abc import Iterator, Mapping

from rubric_static.analysis.tracing.tracer import Tracer
from rubric_static.analysis.values import (
    Choice,
    Frame,
    Known,
    Symbol,
    Value,
    for_each,
    options,
)
from rubric_static.facts import code
from rubric_static.facts.code import Argument, Call, Expr
from rubric_static.facts.dependency import UNKNOWN, Dependency
from rubric_static.facts.source import Source
from rubric_static.languages.manifests import gradle
from rubric_static.languages.manifests.version_catalog import Catalogs
from rubric_static.workspace import Workspace

_READS_PROPERTY = frozenset({"property", "findProperty", "gradleProperty"})
_PASSES_ON = frozenset({"get", "toString"})
_PROPERTY_HOLDERS = frozenset({"project", "settings", "rootProject"})
_GRADLE_API = ("org.gradle", "Plugin<Project>", "DependencyHandler")
_IN_A_SNIPPET = r"dependencies|mplementation|[aA]pi\(|Only|classpath|compile|kapt|ksp|Processor"


def kotlin_dependencies(
    workspace: Workspace, properties: Mapping[str, str], catalogs: Catalogs
) -> list[Dependency]:
    scripts = [module for module in workspace.modules("kotlin") if _is_build_logic(module.source)]
    if not scripts:
        return []
    trace = _GradleTracer(workspace, properties, catalogs)
    return [one for module in scripts for one in trace.dependencies(module) if one]


def _is_build_logic(source: Source) -> bool:
    if not source.name:
        return re.search(_IN_A_SNIPPET, source.text) is not None
    if source.name.casefold().endswith((".kts", ".gradle")):
        return True
    return any(sign in source.text for sign in _GRADLE_API)


class _GradleTracer(Tracer):
    def __init__(
        self, workspace: Workspace, properties: Mapping[str, str], catalogs: Catalogs
    ) -> None:
        super().__init__(workspace)
        self._properties = properties
        self._catalogs = catalogs

    def _value(self, expr: Expr, frame: Frame) -> Value:
        parent = self.symbols.scopes.parent.get(expr)
        if (
            isinstance(parent, code.Assign)
            and parent.delegated
            and code.dotted(expr) in _PROPERTY_HOLDERS
        ):
            return self._property(code.dotted(parent.targets[0]), expr)
        if isinstance(expr, code.Template):
            # Unlike other code, a coordinate is still of use when only its version is unknown.
            text: Value = Known(expr.span, "")
            for part in expr.parts:
                piece = for_each(self.value(part, frame), lambda v: Known(v.span, self._text(v)))
                text = self.operate("+", text, piece, expr)
            return text
        return super()._value(expr, frame)

    def library_call(self, name: str, receiver: Value | None, call: Call, frame: Frame) -> Value:
        given = [self.value(argument.value, frame) for argument in call.arguments]
        if name in _READS_PROPERTY and given:
            return self._property(self._text(given[0]), call)
        if name in _PASSES_ON and receiver and not given:
            return receiver
        if (name in gradle.WRAPPERS or name == "extra") and given:
            return given[0]
        if name == "kotlin" and given:
            module = ":".join(map(self._text, given))
            return Known(call.span, f"org.jetbrains.kotlin:kotlin-{module}")
        if name in gradle.NOT_A_LIBRARY:
            return Known(call.span, "")
        return super().library_call(name, receiver, call, frame)

    def _property(self, name: str | None, at: Expr) -> Value:
        return Known(at.span, self._properties.get(name or "", UNKNOWN))

    def _text(self, value: Value) -> str:
        if isinstance(value, Symbol):
            return self._catalogs.version(value.name) or UNKNOWN
        return str(value.value) if isinstance(value, Known) else UNKNOWN

    def dependencies(self, module: code.Module) -> Iterator[Dependency | None]:
        pending: list[code.Node] = list(reversed(module.body))
        while pending:
            node = pending.pop()
            if isinstance(node, Call) and (declared := self._declared_by(node)) is not None:
                yield from declared
            elif isinstance(node, code.Constant | code.Template):
                if ":" in node.span.text and module.source.name:
                    yield gradle.possible_dependency(node.span, self._text(self.value(node)))
            else:
                pending += reversed(code.children(node))

    def _declared_by(self, call: Call) -> list[Dependency | None] | None:
        """None if it is some other call than a declaration or a constraint."""
        is_quoted = isinstance(call.callee, code.Constant)
        name = self._text(self.value(call.callee)) if is_quoted else call.name
        blocks = self._blocks_around(call)
        meaning = gradle.meaning_of(name, blocks)
        if meaning == "constrains":
            return []
        is_statement = isinstance(self.symbols.scopes.parent.get(call), code.Evaluate | code.Return)
        is_lent = blocks[-1:] == ["dependencies"] and not is_statement
        if meaning is None or is_lent or self._is_helper(call):
            return None
        plain = [argument for argument in call.arguments if not argument.trailing]
        if name == "add" and plain:
            name = self._text(self.value(plain.pop(0).value))
        scopes = gradle.scopes_of(name, blocks)
        version = gradle.rich_version(
            {
                inner.name: self._text(self.value(inner.arguments[0].value))
                for inner in code.walk(*(a for a in call.arguments if a.trailing))
                if isinstance(inner, Call) and inner.name in ("strictly", "require", "prefer")
                if inner.arguments
            }
        )
        found = self._coordinates(plain)
        return [gradle.from_coordinates(call.span, text, scopes, version) for text in found]

    def _is_helper(self, call: Call) -> bool:
        """A function of the build's own declares what its body declares."""
        return any(isinstance(callee, code.Function) for callee in self.calls.callees(call))

    def _blocks_around(self, call: Call) -> list[str]:
        blocks = _receivers(call)
        inner: code.Node = call
        for outer in self.symbols.scopes.ancestors(call):
            if isinstance(outer, Call) and isinstance(inner, Argument) and inner.trailing:
                blocks = [*_receivers(outer), outer.name, *blocks]
            elif isinstance(outer, code.Function) and outer.receiver:
                is_handler = "DependencyHandler" in outer.receiver.name
                blocks = ["dependencies", *blocks] if is_handler else blocks
            inner = outer
        return blocks

    def _coordinates(self, arguments: list[Argument]) -> list[str]:
        if len(arguments) != 1:
            parts = ("group", "name", "version")
            given = {
                argument.name or part: self._text(self.value(argument.value))
                for argument, part in zip(arguments, parts, strict=False)
            }
            return [":".join(given[part] for part in parts if part in given) or UNKNOWN]
        value = self.value(arguments[0].value)
        if isinstance(value, Choice) and not value.in_turn:
            return [UNKNOWN]
        found = []
        for one in options(value):
            if not isinstance(one, Symbol):
                found.append(self._text(one))
            elif one.name.partition(".")[0] not in gradle.NOT_A_LIBRARY:
                found += self._catalogs.coordinates(one.name) or [UNKNOWN]
        return found


def _receivers(call: Call) -> list[str]:
    """`project.dependencies.add(...)` means what it would inside those blocks."""
    if call.receiver is None or call.name in ("forEach", "onEach", "let", "also"):
        return []
    return [name for name in (code.dotted(call.receiver) or "?").split(".") if name != "this"]
