"""The conditions and transforms on a Koog edge, and the rule that the first match wins."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rubric_static.facts.code import Call
from rubric_static.frameworks.koog.lambdas import NOT_UNDERSTOOD, conditions_of, transform_of
from rubric_static.graphs.workflow import (
    SAME,
    UNKNOWN_TRANSFORM,
    Condition,
    WorkflowEdge,
    WorkflowNode,
    composed,
)

_FILTERS = ("onAssistantMessage", "onIsInstance", "onMessage", "onMultiple", "onText", "onTool")


def with_operator(edge: WorkflowEdge, operator: Call) -> WorkflowEdge:
    """The edge after `onCondition`, `transformed` or their like."""
    function = operator.arguments[-1].value if operator.arguments else None
    if operator.name == "transformed":
        return replace(edge, transform=composed(edge.transform, transform_of(function)))
    if operator.name == "onCondition":
        asked = conditions_of(function)
        if asked and edge.transform != SAME:
            asked = [NOT_UNDERSTOOD]
        return replace(edge, conditions=(*edge.conditions, *asked))
    if operator.name == "asUserMessage":
        return replace(edge, transform=UNKNOWN_TRANSFORM)
    unknown = Condition(None, is_certain=operator.name.startswith(_FILTERS))
    return replace(edge, conditions=(*edge.conditions, unknown), transform=UNKNOWN_TRANSFORM)


def first_match_wins(edges: Sequence[WorkflowEdge]) -> Iterator[WorkflowEdge]:
    """The edges, each also conditioned on the earlier ones from its source having failed."""
    earlier: dict[WorkflowNode, dict[tuple[Condition, ...], None]] = {}
    for edge in edges:
        conditions = list(edge.conditions)
        dead = False
        for rival in earlier.setdefault(edge.source, {}):
            if _excludes(rival, (*rival, *conditions)):
                continue
            open_ = [one for one in rival if not one.subject or one not in conditions]
            dead = dead or not open_
            conditions += _failure_of(open_)
        earlier[edge.source][edge.conditions] = None
        dead = dead or _excludes(conditions, conditions)
        yield replace(edge, conditions=tuple(dict.fromkeys(conditions)), dead=dead)


def _excludes(these: Sequence[Condition], those: Sequence[Condition]) -> bool:
    return any(one.subject and one.contrary() in those for one in these)


def _failure_of(conditions: Sequence[Condition]) -> list[Condition]:
    """What is known once it is not so that all of them hold."""
    match conditions:
        case []:
            return []
        case [only] if only.subject:
            return [only.contrary()]
        case [only]:
            return [*(one.contrary() for one in only.implied_by), NOT_UNDERSTOOD]
    enough = (one.contrary() for one in conditions if one.subject)
    return [Condition(None, implied_by=tuple(enough))]
