"""The requirements that `setup.py` passes to `setup()`."""

from collections.abc import Iterator

from rubric_static.analysis.tracing.tracer import tracer
from rubric_static.analysis.values import Known, Table, Value, elements
from rubric_static.facts import code
from rubric_static.facts.dependency import UNKNOWN, Dependency, DependencyScope
from rubric_static.facts.source import Source
from rubric_static.languages.manifests.requirements import SETUP_SCOPES, extra_scopes, requirement
from rubric_static.workspace import Workspace


def setup_dependencies(workspace: Workspace, source: Source) -> list[Dependency] | None:
    """None if the source is no setup script."""
    is_named = source.name.rpartition("/")[2] == "setup.py"
    if not is_named and "setuptools" not in source.text:
        return None
    trace = tracer(workspace)
    calls = [
        call
        for call in trace.symbols.scopes.all(code.Call)
        if call.span.source is source and call.name == "setup"
    ]
    found: list[Dependency] = []
    for argument in (argument for call in calls for argument in call.arguments):
        if isinstance(argument.value, code.Spread):
            for name, value in _entries(trace.value(argument.value.value)):
                found += _declared(name, value)
        else:
            found += _declared(argument.name, trace.value(argument.value))
    return found if calls else None


def _declared(keyword: str | None, value: Value) -> Iterator[Dependency]:
    if keyword is None:
        yield Dependency(value.span, "pypi", UNKNOWN)
    elif keyword in SETUP_SCOPES:
        yield from _requirements(value, SETUP_SCOPES[keyword])
    elif keyword == "extras_require":
        for extra, listed in _entries(value):
            yield from _requirements(listed, extra_scopes(extra or ""))


def _entries(table: Value) -> list[tuple[str | None, Value]]:
    if not isinstance(table, Table):
        return [(None, table)]
    return [(str(k.value) if isinstance(k, Known) else None, value) for k, value in table.entries]


def _requirements(listed: Value, scopes: tuple[DependencyScope, ...]) -> Iterator[Dependency]:
    for item in [listed] if isinstance(listed, Known) else elements(listed):
        text = str(item.value) if isinstance(item, Known) else UNKNOWN
        lines = filter(None, map(str.strip, text.splitlines()))
        yield from (requirement(item.span, line, scopes) for line in lines)
