"""The agents that the code constructs, and their models."""

from rubric_static.analysis.values import (
    Known,
    Result,
    Symbol,
    Unknown,
    Value,
    choice,
    for_each,
    lost,
    options,
)
from rubric_static.facts import code
from rubric_static.facts.code import Call
from rubric_static.frameworks.koog.tools import short
from rubric_static.frameworks.koog.tracing import koog_tracer
from rubric_static.graphs.calls import calls
from rubric_static.graphs.scopes import scopes
from rubric_static.workspace import Workspace, per_workspace

_AGENTS = ("AIAgent", "AIAgentService", "GraphAIAgent", "FunctionalAIAgent")
_LOOPS = ("associate", "associateWith", "forEach", "map", "mapValues", "repeat")


def agent_calls(workspace: Workspace) -> list[Call]:
    return [
        call
        for call in scopes(workspace).all(Call)
        if short((code.dotted(call.callee) or "").removesuffix(".builder")) in _AGENTS
    ]


def switches_tools(workspace: Workspace) -> bool:
    index = scopes(workspace)
    targets = (one.targets[0] for one in index.all(code.Assign) if not one.declares)
    called = [call.name for call in index.all(Call)]
    is_assigned = any(short(code.dotted(target) or "") == "tools" for target in targets)
    return is_assigned or "copyWithTools" in called or called.count("ToolRegistry") > 1


def may_run_again(workspace: Workspace, call: Call) -> bool:
    """Whether it is in a loop, or in a function that several places call."""
    pending = [call]
    for one in pending:
        for outer in scopes(workspace).ancestors(one):
            if isinstance(outer, code.For | code.While):
                return True
            if isinstance(outer, Call) and outer.name in _LOOPS:
                return True
            if isinstance(outer, code.Function | code.Class):
                sites = calls(workspace).sites(outer)
                if len(sites) > 1:
                    return True
                pending += [site for site in sites if site not in pending]
    return False


def model_name(workspace: Workspace, value: Value) -> Value:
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
        if call.name in (*_AGENTS, "AIAgentConfig"):
            given = [a.value for a in call.arguments if a.name in ("llmModel", "model")]
            unnamed = (trace.value(a.value) for a in call.arguments if not a.name and not given)
            found += [*map(trace.value, given), *filter(_is_from_a_catalogue, unnamed)]
        elif call.name == "llmModel" and call.receiver and len(call.arguments) == 1:
            found.append(trace.value(call.arguments[0].value))
        elif call.name == "changeModel":
            return Unknown(call.span)
    for assign in trace.symbols.scopes.all(code.Assign):
        if not assign.declares and short(code.dotted(assign.targets[0]) or "") == "model":
            return Unknown(assign.span)
    named = [for_each(value, lambda one: model_name(workspace, one)) for value in found]
    return choice(named[0].span, named) if named else None


def _is_from_a_catalogue(value: Value) -> bool:
    """Such as `OpenAIModels`. The place of the model differs among the constructors."""
    return any(isinstance(one, Symbol) and "Models." in one.name for one in options(value))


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
