"""Tool sets, and the functions that they expose to a model."""

from collections.abc import Iterator

from msgspec import Struct

from rubric_static.analysis.tracing.tracer import tracer
from rubric_static.analysis.values import Known
from rubric_static.answers.catalog import is_test
from rubric_static.facts import code
from rubric_static.facts.code import Annotation, Class, Function
from rubric_static.frameworks.koog import LANGUAGE
from rubric_static.graphs.calls import calls
from rubric_static.graphs.symbols import External, Symbols, symbols
from rubric_static.workspace import Workspace, per_workspace


class ToolSet(Struct, frozen=True):
    cls: Class
    tools: tuple[Function, ...]
    declared: bool
    """It implements `ToolSet`, and does not merely hold `@Tool` methods."""


def annotation(names: Symbols, function: Function, wanted: str) -> Annotation | None:
    written = (a for a in function.annotations if any(short(n) == wanted for n in names.names(a)))
    return next(written, None)


def short(name: str) -> str:
    return name.rpartition(".")[2]


def is_tool_set(names: Symbols, cls: Class) -> bool:
    return any(isinstance(a, External) and short(a.name) == "ToolSet" for a in names.lineage(cls))


@per_workspace
def tools_of(workspace: Workspace, cls: Class) -> list[Function]:
    """The `@Tool` methods of a class and its supertypes, each in its nearest implementation."""
    names = symbols(workspace)
    methods = [m for one in names.lineage(cls) if isinstance(one, Class) for m in one.methods]
    exposed = {method.name for method in methods if annotation(names, method, "Tool")}
    nearest = {method.name: method for method in reversed(methods) if method.name in exposed}
    return sorted(nearest.values(), key=methods.index)


def annotation_text(workspace: Workspace, function: Function, wanted: str) -> str | None:
    written = annotation(symbols(workspace), function, wanted)
    if written is None or not written.arguments:
        return None
    value = tracer(workspace).value(written.arguments[0].value)
    return str(value.value) if isinstance(value, Known) else None


@per_workspace
def tool_sets(workspace: Workspace) -> list[ToolSet]:
    """Those that stand alone. A base class counts through the classes that extend it."""
    names = symbols(workspace)
    classes = [cls for cls in names.scopes.all(code.Class) if cls.span.source.language == LANGUAGE]
    classes = [cls for cls in classes if not is_test(cls.span.source.name)] or classes
    tools = {cls: tuple(tools_of(workspace, cls)) for cls in classes}

    def joins_sets(cls: Class) -> bool:
        """It implements several tool sets, which are then the slices that phases are given."""
        supertypes = filter(None, map(names.class_of, cls.supertypes))
        return sum(bool(tools.get(base)) for base in supertypes) > 1

    classes = [cls for cls in classes if not joins_sets(cls)]
    bases = {base for cls in classes for base in names.lineage(cls)[1:]}
    found = (
        ToolSet(cls, tools[cls], is_tool_set(names, cls)) for cls in classes if cls not in bases
    )
    return [tool_set for tool_set in found if tool_set.declared or tool_set.tools]


def other_tools(workspace: Workspace) -> Iterator[str]:
    """Why tools may be grouped in another way than by the tool sets that were found."""
    names = symbols(workspace)
    for cls in names.scopes.all(Class):
        if any(short(base.name) in ("SimpleTool", "Tool", "ToolBase") for base in cls.supertypes):
            yield f"{cls.name} is a tool outside any tool set"
    for function in names.scopes.all(Function):
        if not names.scopes.enclosing(function, Class) and annotation(names, function, "Tool"):
            yield f"{function.name} is a tool outside any tool set"
    for call in names.scopes.all(code.Call):
        if call.name == "asTools" and call.receiver:
            holder = calls(workspace).type_of(call.receiver)
            is_elsewhere = isinstance(holder, External) and short(holder.name) != "ToolSet"
            if is_elsewhere or not tool_sets(workspace):
                yield f"the tool set behind `{call.span.excerpt()}` is not shown"
