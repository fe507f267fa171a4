"""Which argument a call passes for a parameter, and whether its value is allowed."""

from collections.abc import Sequence

from msgspec import Struct, field

from rubric_static.analysis.values import (
    Code,
    Items,
    Known,
    Table,
    Unknown,
    Value,
    is_spread,
    options,
)
from rubric_static.checks.code.value_filter import ValueFilter, shown, tested, value_of
from rubric_static.checks.finding import Finding
from rubric_static.checks.outcome import Outcome, failed, undecided
from rubric_static.facts import code
from rubric_static.facts.code import Call, Expr
from rubric_static.graphs.calls import calls
from rubric_static.languages import language_of
from rubric_static.workspace import Workspace

Passed = Expr | Value
"""An argument as it is written, or the value of an entry that serves as one."""


class _Arguments(Struct):
    positional: list[Expr] = field(default_factory=list)
    named: dict[str, Passed] = field(default_factory=dict)
    hidden: list[Expr] = field(default_factory=list)
    """Spreads and elisions, which may stand for any argument."""
    unpacked: list[Expr] = field(default_factory=list)
    """The positional ones whose entries are among the named."""


def argument_test(
    workspace: Workspace, call: Call, parameter: str, wanted: ValueFilter, order: Sequence[str]
) -> Outcome:
    """`parameter` is a name or a position, and `order` the callee's parameters, if known."""
    index = calls(workspace)
    defaults: list[Passed] = []
    if len(callees := index.callees(call)) == 1:
        declared = index.parameters(callees[0], call)
        order = [one.name for one in declared if one.kind == "plain"]
        keys = (key for one in declared for key in one.unpacks)
        defaults = [one.default for one in declared if one.name == parameter and one.default]
        defaults += [key.default for key in keys if key.name == parameter and key.default]
    subject, role = f"`{call.span.excerpt(50)}`", role_of(parameter)
    given = _arguments(workspace, call)
    found, unplaced = _find(given, parameter, order)
    if language_of(call).option_objects and parameter.isdecimal():
        # An object's entry is no argument of its own.
        unplaced = [one for one in unplaced if isinstance(one, Expr)]
    if language_of(call).option_objects and not parameter.isdecimal() and parameter not in order:
        # A library takes its options last.
        maybe = given.positional[0 if callees else max(0, len(order) - 1) :]
        maybe = [e for e in maybe if e not in given.unpacked and _may_be_object(workspace, e)]
        unplaced = [*unplaced, *(Unknown(expr.span) for expr in maybe)]
    if found is not None:
        value = _value(workspace, found)
        spelling = code.dotted(found) if isinstance(found, Expr) else None
        seen = Finding(subject, f"passes {shown(value, found.span)} {role}", place=call.span)
        return tested(wanted.accepts_spelling(spelling, value), seen, wanted, value)
    for rival in [*unplaced, *defaults]:
        if any(wanted.accepts(one) is not False for one in options(_value(workspace, rival))):
            obstacle = f"`{rival.span.excerpt(40)}` at {rival.span} may be what is passed {role}"
            if not order and not isinstance(rival, code.Spread | code.Elided):
                obstacle += " (the check's 'parameters' would tell)"
            return undecided(Finding(obstacle=obstacle, place=call.span))
    return failed(Finding(subject, f"passes nothing {role}", place=call.span))


def role_of(parameter: str) -> str:
    if not parameter.isdecimal():
        return f"for {parameter}"
    ordinals = ("first", "second", "third", "fourth", "fifth")
    if int(parameter) < len(ordinals):
        return f"as its {ordinals[int(parameter)]} argument"
    return f"at position {parameter}"


def _value(workspace: Workspace, passed: Passed) -> Value:
    return value_of(workspace, passed) if isinstance(passed, Expr) else passed


def _may_be_object(workspace: Workspace, expr: Expr) -> bool:
    values = () if isinstance(expr, code.Template) else options(value_of(workspace, expr))
    return not all(isinstance(value, Known | Items | Code) for value in values)


def _arguments(workspace: Workspace, call: Call) -> _Arguments:
    given = _Arguments()
    for argument in call.arguments:
        expr = argument.value
        if argument.trailing:
            continue
        if argument.name is not None:
            given.named[argument.name] = expr
            continue
        is_keywords = isinstance(expr, code.Spread) and expr.keywords
        entries = None
        if isinstance(expr, code.Spread) and is_keywords:
            entries = _entries(value_of(workspace, expr.value))
        elif language_of(call).option_objects:
            entries = _entries(value := value_of(workspace, expr))
            if entries is None and isinstance(value, Table):
                given.named |= _entries(value, is_complete=False) or {}
        if entries is not None:
            given.named |= entries
            given.unpacked.append(expr)
        elif isinstance(expr, code.Spread | code.Elided):
            given.hidden.append(expr)
        if not is_keywords or entries is None:
            given.positional.append(expr)
    return given


def _entries(value: Value, is_complete: bool = True) -> dict[str, Passed] | None:
    """A mapping's entries, if every key is known. A spread has made those before it unknown."""
    if not isinstance(value, Table):
        return None
    known = [(key, entry) for key, entry in value.entries if isinstance(key, Known)]
    spreads = 0 if is_complete else sum(is_spread(key) for key, _ in value.entries)
    if len(known) + spreads < len(value.entries):
        return None
    return {str(key.value): entry for key, entry in known}


def _find(
    given: _Arguments, parameter: str, order: Sequence[str]
) -> tuple[Passed | None, Sequence[Passed]]:
    """The argument; or, failing that, those that might be it."""
    if parameter.isdecimal():
        position: int | None = int(parameter)
        name = order[int(parameter)] if int(parameter) < len(order) else None
    else:
        name, position = parameter, order.index(parameter) if parameter in order else None
    if name in given.named:
        return given.named[name], []
    if position is not None and position < len(given.positional):
        is_shifted = any(expr in given.hidden for expr in given.positional[: position + 1])
        return (None, given.positional) if is_shifted else (given.positional[position], [])
    if name is None:
        return None, [*given.hidden, *given.named.values()]
    beyond = given.positional[len(order) :] if position is None else []
    return None, [*given.hidden, *(expr for expr in beyond if expr not in given.unpacked)]
