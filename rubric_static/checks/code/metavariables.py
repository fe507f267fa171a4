"""The values that a pattern's metavariables stand for."""

import re
from typing import Annotated

from msgspec.structs import asdict

from rubric_static.analysis.values import Known, Unknown, Value, options
from rubric_static.checks.code.value_filter import ValueFilter, shown, tested, untraced, value_of
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import Pattern, doc
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.facts import code
from rubric_static.facts.source import Source, Span
from rubric_static.languages import can
from rubric_static.languages.patterns import tokens
from rubric_static.languages.patterns.matching import Capture, PatternMatch
from rubric_static.workspace import Workspace, per_workspace

_ALIAS = re.compile(r"(?<![\w.])([\w.]++)(?::[^=\n]{1,80})? ?:?= ?([\w.]++)[ \t]*+(?:;|$)", re.M)


class CaptureFilter(ValueFilter, frozen=True, kw_only=True):
    """What a metavariable must stand for. A bare value or list stands for `one_of`.

    An expression is tested by its value. The name of a member, a type or a declaration is its text.
    """

    written: Annotated[Pattern | None, doc("Its code, as written, contains this pattern.")] = None

    @property
    def on_value(self) -> ValueFilter:
        return ValueFilter(**{key: at for key, at in asdict(self).items() if key != "written"})

    def __str__(self) -> str:
        clauses = [str(self.on_value)] if self.on_value != ValueFilter() or not self.written else []
        if self.written:
            clauses.append(f"written as /{self.written}/")
        return " and ".join(clauses)


def captured(match: PatternMatch) -> list[tuple[str, Capture]]:
    """Each use of a metavariable, by the name that the check gives it."""
    return [(name, match.captures[use]) for use, name in match.pattern.variables.items()]


def capture_test(
    workspace: Workspace, name: str, capture: Capture, wanted: CaptureFilter, at: Span
) -> Outcome:
    value = _value(workspace, capture)
    seen = Finding(f"`{at.excerpt(50)}`", f"has {shown(value, capture.span)} for ${name}", place=at)
    if wanted.written and not wanted.written.search(capture.span.text):
        return tested(False, seen, wanted, value)
    on_value = wanted.on_value
    return tested(on_value.accepts_spelling(capture.span.text, value), seen, on_value, value)


def literal_test(workspace: Workspace, capture: Capture, wanted: code.Scalar, at: Span) -> Outcome:
    value = _value(workspace, capture)
    seen = Finding(f"`{at.excerpt(50)}`", f"has {shown(value, capture.span)}", place=at)
    answers = {_equals(option, wanted) for option in options(value)}
    if answers == {True}:
        return passed(seen)
    if answers == {False}:
        return failed(Finding(seen.subject, seen.observed, repr(wanted), at))
    text = f"`{capture.span.excerpt(40)}` at {capture.span}"
    return undecided(Finding(text, f"may or may not be {wanted!r}", place=at))


def sameness_test(workspace: Workspace, name: str, first: Capture, second: Capture) -> Outcome:
    """A metavariable that is used twice is the same code each time."""
    subject = f"${name}"
    if first.identity == second.identity:
        return passed(Finding(subject, f"is `{first.span.excerpt(40)}`", place=first.span))
    both = f"`{first.span.excerpt(30)}` and `{second.span.excerpt(30)}`"
    values = _value(workspace, first), _value(workspace, second)
    is_shared = values[0] == values[1] and not isinstance(values[0], Unknown)
    if is_shared or _is_alias(workspace, first, second) or _is_alias(workspace, second, first):
        return undecided(Finding(f"{both} at {second.span}", "may be one thing", place=second.span))
    return failed(Finding(subject, f"would be both {both}", place=second.span))


def _is_alias(workspace: Workspace, one: Capture, other: Capture) -> bool:
    """Whether one is the other as a member, or is assigned from it somewhere in the source."""
    is_assigned = (one.identity, other.identity) in _aliases(workspace, one.span.source)
    return is_assigned or one.identity.endswith(f".{other.identity}")


@per_workspace
def _aliases(workspace: Workspace, source: Source) -> set[tuple[str, str]]:
    return set(_ALIAS.findall(source.text))


def _equals(value: Value, wanted: code.Scalar) -> bool | None:
    if not isinstance(value, Known):
        return None
    if value.value == wanted and isinstance(value.value, bool) != isinstance(wanted, bool):
        # A number may serve as a flag.
        return None
    return value.value == wanted


def _value(workspace: Workspace, capture: Capture) -> Value:
    span, node = capture.span, capture.node
    if node is not None and tokens.is_label(node):
        return Known(span, span.text)
    expr = fact_at(workspace, span)
    if isinstance(expr, code.Expr) and can(span.source.language, "values"):
        return value_of(workspace, expr)
    if literal := node and tokens.constant(node, span):
        return Known(span, literal.value)
    if can(span.source.language, "values"):
        return Unknown(span, f"`{span.excerpt(40)}` at {span} is not one value")
    return untraced(span)


def fact_at(workspace: Workspace, span: Span) -> code.Node | None:
    """What the language's front end, if it has one, made of the same text."""
    return _facts(workspace, span.source).get((span.start, span.end))


@per_workspace
def _facts(workspace: Workspace, source: Source) -> dict[tuple[int, int], code.Node]:
    module = _modules(workspace, source.language).get(source)
    found: dict[tuple[int, int], code.Node] = {}
    for node in code.walk(*module.body) if module else ():
        key = node.span.start, node.span.end
        if isinstance(node, code.Expr | code.Stmt) and not isinstance(found.get(key), code.Expr):
            found[key] = node
    return found


@per_workspace
def _modules(workspace: Workspace, language: str) -> dict[Source, code.Module]:
    modules = workspace.modules(language) if can(language, "calls") else []
    return {module.source: module for module in modules}
