"""The tools and the model that a phase's builder is given."""

from rubric_static.analysis.values import (
    Items,
    Known,
    Symbol,
    Unknown,
    Value,
    for_each,
    lost,
)
from rubric_static.facts import code
from rubric_static.facts.code import Call
from rubric_static.frameworks.koog.agents import agent_model, model_name
from rubric_static.frameworks.koog.strategies import builders
from rubric_static.frameworks.koog.tools import short
from rubric_static.frameworks.koog.tracing import koog_tracer
from rubric_static.graphs.workflow import START, WorkflowNode
from rubric_static.workspace import Workspace, per_workspace

ALL_TOOLS = "ALL"
AGENTS_MODEL = "the agent's own model is not shown"
_TAIL = (
    "llmModel",
    "llmParams",
    "parallelTools",
    "assistantResponseRepeatMax",
    "responseProcessor",
)
_OTHER_PARAMETERS = (
    "name",
    "finishTool",
    "inputType",
    "outputType",
    "defineTask",
    "task",
    "runMode",
    "params",
    "shouldTLDRHistory",
    "condition",
    "conditionDescription",
    "maxRetries",
    "strict",
)
_KNOWN = frozenset({"tools", *_TAIL, *_OTHER_PARAMETERS})


_SYNONYMS = {"toolSelectionStrategy": "tools", "model": "llmModel"}
"""Releases before 1.0 call the model `model`."""
_CONFIGURABLE = (START, "task", "verify", "judge", "subgraph")


@per_workspace
def _arguments(workspace: Workspace, node: WorkflowNode) -> tuple[dict[str, Value], Unknown | None]:
    """The builder's arguments by parameter, and why a missing one may be given after all."""
    builder = builders(workspace).get(node)
    if builder is None and node.kind == START:
        return {}, None
    if builder is None or node.kind not in _CONFIGURABLE:
        return {}, Unknown(node.span, f"{node.name} is not built as a phase")
    trace = koog_tracer(workspace)
    given: dict[str, Value] = {}
    hidden = None
    order = None
    for position, argument in enumerate(builder.call.arguments):
        if isinstance(argument.value, code.Lambda):
            hidden = hidden or _configured_in(argument.value)
            continue
        value = trace.value(argument.value, builder.frame)
        order = order or _order(node, builder.call, argument.name, value)
        name = argument.name or (order[position] if position < len(order) else None)
        name = _SYNONYMS.get(name or "", name)
        if name not in _KNOWN or (isinstance(argument.value, code.Elided) and not argument.name):
            hidden = hidden or lost(value, argument.span)
        elif name is not None:
            given[name] = value
    is_positional = bool(builder.call.arguments) and not builder.call.arguments[0].name
    if is_positional and isinstance(first := given.get("tools"), Unknown):
        # Which overload was meant depends on the first argument.
        hidden = hidden or first
    return given, hidden


def _configured_in(block: code.Lambda) -> Unknown | None:
    """Koog has no such block, but an author who writes one has not left the defaults."""
    for statement in block.body:
        match statement:
            case (
                code.Assign(targets=[code.Name(name=name)], declares=False)
                | code.Evaluate(value=Call(callee=code.Name(name=name)))
            ):
                if name.casefold().endswith(("tool", "tools", "toolset", "model")):
                    return Unknown(statement.span)
    return None


def _order(node: WorkflowNode, call: Call, first_name: str | None, first: Value) -> tuple[str, ...]:
    """The overload's parameters, told from the first argument."""
    if node.kind == "judge":
        return ("llmModel", "task")
    if node.kind in (START, "subgraph"):
        return ("name", "tools", *_TAIL) if not isinstance(first, Items) else ("tools", "name")
    if first_name == "name" or (first_name is None and isinstance(first, Known)):
        return ("name", "tools", *_TAIL)
    if node.kind == "verify":
        return ("tools", *_TAIL)
    finish = ("finishTool",) * (len(call.type_arguments) == 3)
    return ("tools", *finish, "name", *_TAIL)


def granted_tools(workspace: Workspace, node: WorkflowNode) -> Value:
    """A list of tools, `Symbol(ALL_TOOLS)`, or a value that says why it is not known."""
    given, hidden = _arguments(workspace, node)

    def inherited() -> Value:
        """To Koog, all tools are those of the subgraph or the strategy around the phase."""
        outer = _outer(workspace, node)
        return granted_tools(workspace, outer) if outer else Symbol(node.span, ALL_TOOLS)

    if "tools" not in given:
        return hidden or (Items(node.span, ()) if node.kind == "judge" else inherited())

    def selected(value: Value) -> Value:
        if isinstance(value, Symbol) and short(value.name) == ALL_TOOLS:
            return inherited()
        if isinstance(value, Symbol) and short(value.name) in ("NONE", "EMPTY"):
            return Items(value.span, ())
        return value if isinstance(value, Items) else lost(value)

    return for_each(given["tools"], selected)


def _outer(workspace: Workspace, node: WorkflowNode) -> WorkflowNode | None:
    builder = builders(workspace).get(node)
    return builder.outer if builder else None


@per_workspace
def model_of(workspace: Workspace, node: WorkflowNode) -> Value:
    """The model's name as a `Symbol`, or a value that says why it is not known."""
    given, hidden = _arguments(workspace, node)

    def named(value: Value) -> Value:
        if value != Known(value.span, None):
            return model_name(workspace, value)
        if node.parent:
            return model_of(workspace, node.parent)
        return agent_model(workspace) or Unknown(node.span, AGENTS_MODEL)

    if "llmModel" not in given and hidden:
        return hidden
    return for_each(given.get("llmModel", Known(node.span, None)), named)
