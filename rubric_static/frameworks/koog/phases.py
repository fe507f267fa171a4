"""The tools and the model that a phase's builder is given."""

from rubric_static.analysis.tracing.values import (
    Items,
    Known,
    Result,
    Symbol,
    Unknown,
    Value,
    choice,
    for_each,
    lost,
    unfollowed,
)
from rubric_static.facts import code
from rubric_static.facts.code import Call
from rubric_static.frameworks.koog.strategies import strategies
from rubric_static.frameworks.koog.tools import short
from rubric_static.frameworks.koog.tracing import koog_tracer
from rubric_static.graphs.workflow import WorkflowNode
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
)
_KNOWN = frozenset({"tools", "toolSelectionStrategy", *_TAIL, *_OTHER_PARAMETERS})


@per_workspace
def _arguments(workspace: Workspace, node: WorkflowNode) -> tuple[dict[str, Value], Unknown | None]:
    """The builder's arguments by parameter, and why a missing one may be given after all."""
    builder = strategies(workspace).builders.get(node)
    if builder is None or node.kind not in ("task", "verify", "judge", "subgraph"):
        return {}, Unknown(node.span, f"{node.name} is not built as a phase")
    trace = koog_tracer(workspace)
    given: dict[str, Value] = {}
    hidden = None
    order = None
    for position, argument in enumerate(builder.call.arguments):
        if argument.trailing:
            hidden = hidden or _configured_in(argument.value)
            continue
        value = trace.value(argument.value, builder.frame)
        order = order or _order(node, builder.call, argument.name, value)
        name = argument.name or (order[position] if position < len(order) else None)
        if name not in _KNOWN or (isinstance(argument.value, code.Elided) and not argument.name):
            hidden = hidden or lost(value, argument.span)
        elif name is not None:
            given["tools" if name == "toolSelectionStrategy" else name] = value
    is_positional = bool(builder.call.arguments) and not builder.call.arguments[0].name
    if is_positional and isinstance(first := given.get("tools"), Unknown):
        # Which overload was meant depends on the first argument.
        hidden = hidden or first
    return given, hidden


def _configured_in(block: code.Expr) -> Unknown | None:
    """Koog has no such block, but an author who writes one has not left the defaults."""
    for statement in block.body if isinstance(block, code.Lambda) else ():
        match statement:
            case (
                code.Assign(targets=[code.Name(name=name)], declares=False)
                | code.Evaluate(value=Call(callee=code.Name(name=name)))
            ):
                if name.casefold().endswith(("tool", "tools", "toolset", "model")):
                    return unfollowed(statement.span)
    return None


def _order(node: WorkflowNode, call: Call, first_name: str | None, first: Value) -> tuple[str, ...]:
    """The overload's parameters, told from the first argument."""
    if node.kind == "judge":
        return ("llmModel", "task")
    if first_name == "name" or (first_name is None and isinstance(first, Known)):
        return ("name", "tools", *_TAIL)
    if node.kind == "verify":
        return ("tools", *_TAIL)
    finish = ("finishTool",) * (len(call.type_arguments) == 3)
    return ("tools", *finish, "name", *_TAIL)


def granted_tools(workspace: Workspace, node: WorkflowNode) -> Value:
    """A list of tools, `Symbol(ALL_TOOLS)`, or a value that says why it is not known."""
    given, hidden = _arguments(workspace, node)
    if "tools" not in given:
        if node in strategies(workspace).nested:
            return Unknown(node.span, f"{node.name} gets the tools of the subgraph around it")
        default = Items(node.span, ()) if node.kind == "judge" else Symbol(node.span, ALL_TOOLS)
        return hidden or default

    def selected(value: Value) -> Value:
        if isinstance(value, Symbol) and short(value.name) == ALL_TOOLS:
            is_nested = node in strategies(workspace).nested
            return lost(value) if is_nested else Symbol(value.span, ALL_TOOLS)
        if isinstance(value, Symbol) and short(value.name) in ("NONE", "EMPTY"):
            return Items(value.span, ())
        return value if isinstance(value, Items) else lost(value)

    return for_each(given["tools"], selected)


@per_workspace
def model_of(workspace: Workspace, node: WorkflowNode) -> Value:
    """The model's name as a `Symbol`, or a value that says why it is not known."""
    given, hidden = _arguments(workspace, node)

    def named(value: Value) -> Value:
        if value != Known(value.span, None):
            return _model_name(workspace, value)
        if node in strategies(workspace).nested:
            return Unknown(node.span, f"{node.name} gets the model of the subgraph around it")
        return agent_model(workspace) or Unknown(node.span, AGENTS_MODEL)

    if "llmModel" not in given and hidden:
        return hidden
    return for_each(given.get("llmModel", Known(node.span, None)), named)


def _model_name(workspace: Workspace, value: Value) -> Value:
    if isinstance(value, Result) and short(value.name) == "LLModel":
        ids = [argument.value for argument in value.call.arguments if argument.name == "id"]
        written = koog_tracer(workspace).value(ids[0], value.frame) if ids else value
        return Symbol(value.span, str(written.value)) if isinstance(written, Known) else lost(value)
    is_constant = isinstance(value, Symbol) and short(value.name)[:1].isupper()
    return value if is_constant else lost(value)


@per_workspace
def agent_model(workspace: Workspace) -> Value | None:
    """The model that a phase keeps when it names none."""
    trace = koog_tracer(workspace)
    found: list[Value] = []
    for call in trace.symbols.scopes.all(Call):
        if call.name in ("AIAgent", "AIAgentConfig", "AIAgentService"):
            given = (a.value for a in call.arguments if a.name in ("llmModel", "model"))
            found += [for_each(trace.value(e), lambda v: _model_name(workspace, v)) for e in given]
        elif call.name == "changeModel":
            return unfollowed(call.span)
    for assign in trace.symbols.scopes.all(code.Assign):
        if not assign.declares and short(code.dotted(assign.targets[0]) or "") == "model":
            return unfollowed(assign.span)
    return choice(found[0].span, found) if found else None


def names_other_models(workspace: Workspace, model: Symbol) -> bool:
    """Whether the code may switch models in some other way than through a phase."""
    index = koog_tracer(workspace).symbols.scopes
    written = (
        code.dotted(node) or ""
        for node in index.all(code.Attribute)
        if not isinstance(index.parent.get(node), code.Attribute)
    )
    return any("Models." in name and short(name) != short(model.name) for name in written) or any(
        call.name == "LLModel" for call in index.all(Call)
    )
