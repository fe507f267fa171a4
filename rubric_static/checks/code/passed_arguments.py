"""Whether a call passes one of the allowed values for a parameter."""

from collections.abc import Sequence

from rubric_static.analysis.tracing.operators import label
from rubric_static.analysis.tracing.tracer import tracer
from rubric_static.analysis.tracing.values import (
    Code,
    Instance,
    Known,
    Result,
    Value,
    lost,
    options,
)
from rubric_static.checks.options import NameGlob, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.facts import code
from rubric_static.facts.code import Call, Expr
from rubric_static.workspace import Workspace

_SPELLINGS = {None: ("null", "none"), True: ("true",), False: ("false",)}


def argument_test(
    workspace: Workspace, call: Call, parameter: str, allowed: Sequence[str], order: Sequence[str]
) -> Outcome:
    """`parameter` is a name or a position, and `order` the callee's parameters, if known."""
    trace = tracer(workspace)
    evidence = [call.span.cite(call.span.excerpt())]
    where = f"{call.name} at {call.span}"
    default = None
    if len(callees := trace.calls.callees(call)) == 1:
        declared = trace.calls.parameters(callees[0])
        order = [one.name for one in declared if one.kind == "plain"]
        default = next((one.default for one in declared if one.name == parameter), None)
    written, unplaced = _find(call, parameter, order)
    if written is None:
        rivals = [trace.value(expr) for expr in [*unplaced, *filter(None, [default])]]
        if any(is_allowed(one, allowed) is not False for value in rivals for one in options(value)):
            cure = "" if order else " (the check's 'parameters' would tell)"
            return undecided(f"it is not clear what {where} passes for {parameter}{cure}", evidence)
        return failed(f"{where} passes nothing for {parameter}", evidence)
    value = trace.value(written)
    answers = {is_allowed(option, allowed) for option in options(value)}
    reason = f"{where} passes `{written.span.excerpt(40)}` for {parameter}"
    if answers == {True} or (code.dotted(written) in allowed and not isinstance(value, Known)):
        return passed(reason, evidence)
    if answers == {False}:
        return failed(f"{reason}, not {listing(allowed)}", evidence)
    return undecided(f"{reason}, and {lost(value).reason}", evidence)


def _find(call: Call, parameter: str, order: Sequence[str]) -> tuple[Expr | None, list[Expr]]:
    """The argument; or, failing that, those that might be it."""
    plain = [argument for argument in call.arguments if not argument.trailing]
    positional = [argument.value for argument in plain if argument.name is None]
    named = {argument.name: argument.value for argument in plain if argument.name is not None}
    hidden: list[Expr] = [e for e in positional if isinstance(e, code.Spread | code.Elided)]
    if parameter.isdecimal():
        position: int | None = int(parameter)
        name = order[int(parameter)] if int(parameter) < len(order) else None
    else:
        name, position = parameter, order.index(parameter) if parameter in order else None
    if name in named:
        return named[name], []
    if position is not None and position < len(positional):
        is_shifted = any(expr in hidden for expr in positional[: position + 1])
        return (None, positional) if is_shifted else (positional[position], [])
    if name is None:
        return None, [*hidden, *named.values()]
    return None, hidden + (positional[len(order) :] if position is None else [])


def is_allowed(value: Value, allowed: Sequence[str]) -> bool | None:
    if "*" in allowed:
        return True
    if isinstance(value, Known):
        if any(_is_spelled(value, text) for text in allowed):
            return True
        # A number may serve as a flag.
        as_flag = type(value.value) is int and Known(value.span, bool(value.value))
        return None if as_flag and any(_is_spelled(as_flag, text) for text in allowed) else False
    name = label(value)
    if isinstance(value, Result):
        name = value.name
    elif isinstance(value, Instance):
        name = name or value.cls.name
    elif isinstance(value, Code) and not isinstance(value.node, code.Lambda):
        name = value.node.name
    if name is None:
        return None
    if any(NameGlob(text).matches(name) for text in allowed):
        return True
    # A library's constant, or what a call returns, may well equal a literal.
    wants_literal = any(not text[:1].isupper() for text in allowed)
    return None if wants_literal or isinstance(value, Result) else False


def _is_spelled(known: Known, text: str) -> bool:
    if known.value is None or isinstance(known.value, bool):
        return text.casefold() in _SPELLINGS[known.value]
    if isinstance(known.value, str):
        return known.value == text
    try:
        return known.value == float(text)
    except ValueError:
        return False
