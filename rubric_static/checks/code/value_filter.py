"""What a value in code must be: an argument, an assigned value or a metavariable."""

from __future__ import annotations

import re
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rubric_static.analysis.driver import semantics_of
from rubric_static.analysis.values import (
    Code,
    Instance,
    Items,
    Known,
    Result,
    Symbol,
    Table,
    Unknown,
    Value,
    label,
    lost,
    options,
    plain,
)
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import NameGlob, Pattern, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.facts import code
from rubric_static.facts.source import Span
from rubric_static.languages import can
from rubric_static.workspace import Workspace

Answer = bool | None
_END_OF_A_PATH = re.compile(r"\*/[A-Za-z][^*]*")
_SPELLINGS = {None: ("null", "none", "nil"), True: ("true",), False: ("false",)}


class ValueFilter(Struct, frozen=True, kw_only=True):
    """What a value in code must be. A bare value or list stands for `one_of`.

    Constants and variables are traced. A value that is not known leaves the test undecided.
    """

    one_of: Annotated[
        tuple[str, ...],
        doc(
            "Literals, without the quotes of code, or names of constants. `*` alone is any value. "
            "`*/name` is any path with that end. For other wildcards, use `glob`."
        ),
    ] = ()
    glob: Annotated[
        tuple[str, ...], doc("A text that fits one of these whole, where `*` is any characters.")
    ] = ()
    matches: Annotated[Pattern | None, doc("A text or number that contains this pattern.")] = None
    min: Annotated[float | None, doc("A number no lower than this.")] = None
    max: Annotated[float | None, doc("A number no higher than this.")] = None
    has: Annotated[
        dict[str, ValueFilter] | None, doc("A dict or object literal with these keys and values.")
    ] = None

    shorthand = "one_of"

    def __post_init__(self) -> None:
        if self.min is not None and self.max is not None and self.max < self.min:
            raise ValueError("'max' is below 'min'")

    def accepts(self, value: Value) -> Answer:
        """None unless the answer is known, and is the same for all that the value may be."""
        answers = set(map(self._accepts_one, options(value)))
        return answers.pop() if len(answers) == 1 else None

    def accepts_spelling(self, written: str | None, value: Value) -> Answer:
        """As `accepts`, but a name whose value is no constant also counts as it is written."""
        is_named = written in self.one_of and not isinstance(value, Known)
        return True if is_named and self == ValueFilter(one_of=self.one_of) else self.accepts(value)

    def _accepts_one(self, value: Value) -> Answer:
        answers: list[Answer] = []
        if self.one_of:
            answers.append(_is_among(value, self.one_of))
        if self.glob:
            answers.append(_fits_glob(value, self.glob))
        if self.matches:
            answers.append(_contains(value, self.matches))
        if self.min is not None or self.max is not None:
            answers.append(self._is_in_bounds(value))
        for key, wanted in (self.has or {}).items():
            answers.append(_has_entry(value, key, wanted))
        return False if False in answers else None if None in answers else True

    def _is_in_bounds(self, value: Value) -> Answer:
        value = _constant_behind(plain(value))
        if not isinstance(value, Known) or not isinstance(number := value.value, int | float):
            return None
        return (self.min is None or self.min <= number) and (self.max is None or number <= self.max)

    def __str__(self) -> str:
        clauses = [
            listing(self.one_of) if self.one_of and "*" not in self.one_of else "",
            f"a text like {listing(self.glob)}" if self.glob else "",
            f"a text that matches /{self.matches}/" if self.matches else "",
            "" if self.min is None else f"at least {self.min:.15g}",
            "" if self.max is None else f"at most {self.max:.15g}",
            *(f"a mapping with {wanted} for {key}" for key, wanted in (self.has or {}).items()),
        ]
        return " and ".join(filter(None, clauses)) or "any value"


ANY_VALUE = ValueFilter()


def value_of(workspace: Workspace, expr: code.Expr) -> Value:
    """The traced value; or, in a language whose values cannot be traced, only a literal's."""
    if can(expr.span.source.language, "values"):
        from rubric_static.analysis.tracing.tracer import tracer

        return tracer(workspace).value(expr)
    if isinstance(expr, code.Constant):
        return Known(expr.span, expr.value)
    return untraced(expr.span)


def untraced(span: Span) -> Unknown:
    shown, language = span.excerpt(40), span.source.language
    return Unknown(span, f"`{shown}` at {span} is no literal, and {language} values are not traced")


def shown(value: Value, written: Span) -> str:
    """A value as it is written, with the constant that it stands for if that is not plain."""
    text = written.excerpt(40)
    if isinstance(value, Known) and value.span != written and str(value.value) not in text:
        return f"`{text}` (which is {value.value!r:.40})"
    return f"`{text}`"


def tested(answer: Answer, seen: Finding, wanted: ValueFilter, value: Value) -> Outcome:
    """The outcome for a value that was seen in some role, given the filter's answer."""
    if answer:
        return passed(seen)
    if answer is False:
        return failed(replace(seen, expected=str(wanted)))
    text = f"`{value.span.excerpt(40)}` at {value.span}"
    untraceable = [one for one in options(value) if isinstance(one, Unknown | Result)]
    if cause := next((one for one in untraceable if wanted.accepts(one) is None), None):
        finding = Finding(f"whether it is {wanted}", obstacle=lost(cause).reason)
    elif len(options(value)) > 1:
        finding = Finding(text, f"has several values, and only some are known to be {wanted}")
    else:
        finding = Finding(text, f"may or may not be {wanted}")
    return undecided(replace(finding, place=seen.place, background=(seen,)))


def _constant_behind(value: Value) -> Value:
    """The value of a library's constant, where its language lists it."""
    if not isinstance(value, Symbol):
        return value
    constants = semantics_of(value.span.source.language).constants
    name = next((one for one in constants if f".{value.name}".endswith(f".{one}")), None)
    return Known(value.span, constants[name]) if name else value


def _is_among(value: Value, allowed: tuple[str, ...]) -> Answer:
    if "*" in allowed:
        return True
    if isinstance(value, Known):
        if any(_is_spelled(value.value, text) for text in allowed):
            return True
        fitting = [text for text in allowed if _is_wildcard(text) and _fits_glob(value, (text,))]
        if fitting:
            # The code may be meant to hold the star itself, as in a route or a permission.
            return True if any(map(_END_OF_A_PATH.fullmatch, fitting)) else None
        # A number may serve as a flag.
        is_flag = type(value.value) is int
        return (
            None if is_flag and any(_is_spelled(bool(value.value), t) for t in allowed) else False
        )
    name = _name_of(value)
    if name is None:
        return None
    spellings = (name, name.removesuffix(".class"))
    if any(NameGlob(text).matches(one) for text in allowed for one in spellings):
        return True
    if plain(value) is not value:
        return _is_among(plain(value), allowed)
    # A library's constant, or what a call returns, may well equal a literal.
    wants_literal = any(not text[:1].isupper() or _is_wildcard(text) for text in allowed)
    if isinstance(value, Symbol) and semantics_of(value.span.source.language).constants_may_be_text:
        owner = name.rpartition(".")[0].rpartition(".")[2]
        wants_literal |= not all(text.startswith(f"{owner}.") for text in allowed)
    return None if wants_literal or isinstance(value, Result) else False


def _name_of(value: Value) -> str | None:
    if isinstance(value, Result):
        return value.name
    if isinstance(value, Instance):
        return label(value) or value.cls.name
    if isinstance(value, Code) and not isinstance(value.node, code.Lambda):
        return value.node.name
    return label(value)


def _is_spelled(constant: code.Scalar, text: str) -> bool:
    if constant is None or isinstance(constant, bool):
        return text.casefold() in _SPELLINGS[constant]
    if isinstance(constant, str):
        return constant == text
    try:
        return constant == float(text)
    except ValueError:
        return False


def _is_wildcard(text: str) -> bool:
    """In `SELECT * FROM`, a cron line and `*/*`, the star is what the code must say."""
    return "*" in text and " * " not in text and any(map(str.isalnum, text))


def _fits_glob(value: Value, globs: tuple[str, ...]) -> Answer:
    value = plain(value)
    if not isinstance(value, Known):
        return None
    patterns = (Pattern(f"(?s){'.*'.join(map(re.escape, glob.split('*')))}") for glob in globs)
    return isinstance(text := value.value, str) and any(one.fullmatch(text) for one in patterns)


def _contains(value: Value, pattern: Pattern) -> Answer:
    if not isinstance(value, Known):
        return None
    if value.value is None or isinstance(value.value, bool):
        return any(map(pattern.search, (*_SPELLINGS[value.value], str(value.value))))
    return pattern.search(str(value.value))


def _has_entry(value: Value, key: str, wanted: ValueFilter) -> Answer:
    if not isinstance(value, Table):
        return False if isinstance(value, Known | Items) else None
    for name, entry in reversed(value.entries):
        if not isinstance(name, Known):
            return None
        if str(name.value) == key:
            return wanted.accepts(entry)
    return False
