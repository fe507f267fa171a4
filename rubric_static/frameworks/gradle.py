"""Dependencies in Gradle's Kotlin scripts, with their coordinates traced."""

from collections.abc import Iterator, Mapping

from rubric_static.analysis.tracing.operators import binary
from rubric_static.analysis.tracing.tracer import Tracer
from rubric_static.analysis.tracing.values import (
    Choice,
    Frame,
    Known,
    Symbol,
    Value,
    for_each,
    options,
)
from rubric_static.facts import code
from rubric_static.facts.code import Call, Expr
from rubric_static.facts.dependency import UNKNOWN, Dependency, from_coordinates
from rubric_static.graphs.calls import Calls
from rubric_static.languages.manifests.groovy import CONFIGURATION
from rubric_static.languages.manifests.version_catalog import Catalog

_READS_PROPERTY = frozenset({"property", "findProperty", "gradleProperty"})
_PASSES_ON = frozenset({"get", "toString"})
_PROPERTY_HOLDERS = frozenset({"project", "settings", "rootProject"})
_NOT_A_LIBRARY = frozenset({"project", "files", "fileTree", "gradleApi"})


class GradleTracer(Tracer):
    def __init__(self, index: Calls, properties: Mapping[str, str], catalog: Catalog) -> None:
        super().__init__(index)
        self._properties = properties
        self._catalog = catalog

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
                text = binary("+", text, piece, expr.span)
            return text
        return super()._value(expr, frame)

    def library_call(self, name: str, receiver: Value | None, call: Call, frame: Frame) -> Value:
        given = [self.value(argument.value, frame) for argument in call.arguments]
        if name in _READS_PROPERTY and given:
            return self._property(self._text(given[0]), call)
        if name in _PASSES_ON and receiver and not given:
            return receiver
        if name in ("platform", "enforcedPlatform", "extra") and given:
            return given[0]
        if name == "kotlin" and given:
            return Known(call.span, f"org.jetbrains.kotlin:kotlin-{self._text(given[0])}")
        return super().library_call(name, receiver, call, frame)

    def _property(self, name: str | None, at: Expr) -> Value:
        return Known(at.span, self._properties.get(name or "", UNKNOWN))

    def _text(self, value: Value) -> str:
        if isinstance(value, Symbol):
            return self._catalog.version(value.name) or UNKNOWN
        return str(value.value) if isinstance(value, Known) else UNKNOWN

    def dependencies(self) -> Iterator[Dependency]:
        for call in self.symbols.scopes.all(Call):
            source = call.span.source
            is_script = source.name.casefold().endswith((".kts", ".gradle")) or not source.name
            if is_script and source.language == "kotlin" and CONFIGURATION.fullmatch(call.name):
                found = (from_coordinates(call.span, text) for text in self._coordinates(call))
                yield from filter(None, found)

    def _coordinates(self, call: Call) -> list[str]:
        plain = [argument for argument in call.arguments if not argument.trailing]
        if not plain or (
            isinstance(plain[0].value, Call) and plain[0].value.name in _NOT_A_LIBRARY
        ):
            return []
        if len(plain) > 1:
            parts = ("group", "name", "version")
            given = {
                a.name or part: self.value(a.value) for a, part in zip(plain, parts, strict=False)
            }
            return [":".join(self._text(given[part]) for part in parts if part in given)]
        value = self.value(plain[0].value)
        if isinstance(value, Choice) and not value.in_turn:
            return [UNKNOWN]
        found = []
        for one in options(value):
            listed = self._catalog.coordinates(one.name) if isinstance(one, Symbol) else None
            found += listed or [self._text(one)]
        return found
