"""The conditions and transforms on a Koog edge, and the rule that the first match wins."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rubric_static.facts import code
from rubric_static.facts.code import Call, Expr
from rubric_static.graphs.workflow import Condition, WorkflowEdge, WorkflowNode

_NOT_UNDERSTOOD = Condition(None)
_NEVER = (Condition("true"), Condition("true", False))


def steps_of(description: Expr) -> tuple[Call | None, list[Call]]:
    """The `forwardTo` call of an edge, and the operators applied to it, in order."""
    steps: list[Call] = []
    while isinstance(description, Call) and description.receiver:
        if description.name == "forwardTo" and len(description.arguments) == 1:
            return description, steps[::-1]
        steps.append(description)
        description = description.receiver
    return None, []


def meaning(
    source: WorkflowNode, steps: Sequence[Call]
) -> tuple[tuple[Condition, ...], str | None]:
    conditions: list[Condition] = []
    transform: str | None = None
    for step in steps:
        name, result = _function_of(step)
        if step.name == "transformed":
            transform = "?" if transform or result is None else _transform(result, name)
        elif step.name == "onCondition" and result is not None and transform is None:
            conditions += _conditions(result, name)
        else:
            conditions.append(_NOT_UNDERSTOOD)
            transform = transform if step.name == "onCondition" else "?"
    if source.kind in ("verify", "judge"):
        # A critic's result has no other flag, so another name is a slip of unknown meaning.
        conditions = [
            c if c.subject in ("successful", _NEVER[0].subject) else _NOT_UNDERSTOOD
            for c in conditions
        ]
    return tuple(dict.fromkeys(conditions)), transform


def _function_of(step: Call) -> tuple[str, Expr | None]:
    """The parameter's name and the last expression of the lambda passed to an operator."""
    match step.arguments:
        case [code.Argument(value=code.Lambda(body=[*_, code.Evaluate(value=last)]) as block)]:
            if not any(isinstance(node, code.Return) for node in code.walk(block)):
                return (block.parameters[0].name if block.parameters else "it"), last
    return "it", None


def _conditions(test: Expr, parameter: str) -> Iterator[Condition]:
    pending = [(test, True)]
    while pending:
        test, holds = pending.pop()
        match test:
            case code.Operation(operator="not", operands=[inner]):
                pending.append((inner, not holds))
            case Call(callee=code.Attribute(target=inner, name="not"), arguments=[]):
                pending.append((inner, not holds))
            case code.Operation(
                operator="==" | "!=", operands=[inner, code.Constant(value=bool(flag))]
            ):
                pending.append((inner, holds == (flag == (test.operator == "=="))))
            case code.Operation() if test.operator == ("and" if holds else "or"):
                pending += [(operand, holds) for operand in reversed(test.operands)]
            case code.Attribute(target=code.Name(name=owner)) if owner == parameter:
                yield Condition(test.name, holds)
            case code.Constant(value=bool(flag)):
                yield from () if flag == holds else _NEVER
            case _:
                yield _NOT_UNDERSTOOD


def _transform(result: Expr, parameter: str) -> str:
    """Text around a property with a default, or a further default, still passes that on."""
    wrapped = [result, *result.parts] if isinstance(result, code.Template) else [result]
    if isinstance(result, code.Operation) and result.operator == "+":
        wrapped += result.operands
    elif (
        isinstance(result, Call)
        and result.name in ("ifBlank", "ifEmpty", "trim")
        and result.receiver
    ):
        wrapped.append(result.receiver)
    for part in wrapped:
        match part:
            case (
                Call(callee=code.Attribute(target=inner, name="orEmpty"), arguments=[])
                | code.Operation(operator="?:", operands=[inner, code.Constant(value=str())])
            ):
                if found := _property_of(inner, parameter):
                    return f"{found}.orEmpty()"
    return _property_of(result, parameter) or "?"


def _property_of(expr: Expr, parameter: str) -> str | None:
    first, dot, rest = (code.dotted(expr) or "").partition(".")
    return f"it{dot}{rest}" if first == parameter else None


def first_match_wins(edges: Sequence[WorkflowEdge]) -> Iterator[WorkflowEdge]:
    """The edges, each also conditioned on the earlier ones from its source having failed."""
    earlier: dict[WorkflowNode, dict[tuple[Condition, ...], None]] = {}
    for edge in edges:
        conditions = list(edge.conditions)
        dead = any(
            _contrary(condition) in conditions for condition in conditions if condition.subject
        )
        for rival in earlier.setdefault(edge.source, {}):
            if any(one.subject and _contrary(one) in conditions for one in rival):
                continue
            undecided = [one for one in rival if not one.subject or one not in conditions]
            if len(undecided) == 1 and undecided[0].subject:
                conditions.append(_contrary(undecided[0]))
            elif undecided:
                conditions.append(_NOT_UNDERSTOOD)
            else:
                dead = True
        earlier[edge.source][edge.conditions] = None
        yield replace(edge, conditions=tuple(dict.fromkeys(conditions)), dead=dead)


def _contrary(condition: Condition) -> Condition:
    return Condition(condition.subject, not condition.holds)
