"""The parts of an input, and which tests on them are rules that recognise it."""

from collections.abc import Hashable

from rubric_static.analysis.driver import Driver
from rubric_static.analysis.forks import ForkKind, Question
from rubric_static.analysis.tables import key_of
from rubric_static.analysis.values import (
    Input,
    Instance,
    Items,
    Known,
    Symbol,
    Table,
    Value,
    contents,
    plain,
)
from rubric_static.facts.code import Class

LENGTH = "length"
CLASS = "<class>"
"""The name of an input's class, and the field for that of an exception that is only supposed."""
_OPPOSITE = {"<": ">=", "<=": ">"}


def whole(driver: Driver, name: str, cls: Class | None, *, is_flag: bool) -> Input:
    key = (name, cls, is_flag)
    if key not in driver.inputs:
        made = Input(driver.at, name=name, cls=cls, is_flag=is_flag, depends_on_input=True)
        driver.inputs[key] = made
    return driver.inputs[key]


def part(driver: Driver, owner: Input, name: str, how: Hashable = None) -> Input:
    key = (owner, name, how)
    if key not in driver.inputs:
        driver.inputs[key] = Input(driver.at, name=name, owner=owner, depends_on_input=True)
    return driver.inputs[key]


def view(
    driver: Driver, given: Input, how: Hashable, parts: tuple[Value, ...] = (), name: str = ""
) -> Input:
    """The input in another form. `parts` are the pieces of a text that is made around it."""
    key = (given, how)
    if key not in driver.inputs:
        driver.inputs[key] = Input(
            driver.at,
            name=name or given.name,
            viewed=subject(given),
            cls=given.cls if how == "item" else None,
            is_flag=given.is_flag and how != "item",
            parts=parts,
            depends_on_input=True,
        )
    return driver.inputs[key]


def subject(given: Input) -> Input:
    return given.viewed or given


def fixed_texts(given: Input) -> list[str]:
    """What a text that is made around the input holds, whatever the input is."""
    return [p.value for p in given.parts if isinstance(p, Known) and isinstance(p.value, str)]


def is_doubtful(driver: Driver, name: str) -> bool:
    lowered = name.lower()
    return any(mark in lowered for mark in driver.catch_alls)


def is_blank(driver: Driver, given: Input) -> bool:
    """Whether the path has found it empty or null."""
    answers, given = driver.path.answers, subject(given)
    if answers.get(Question(given, "null")) or answers.get(Question(given, "blank")):
        return True
    return answers.get(Question(given, "set")) is False


def is_set(driver: Driver, given: Input, negated: bool = False, about: Value | None = None) -> bool:
    """Where nothing is planned, a whole input is there and a part of it is not."""
    path, tested = driver.path, subject(given)
    if path.answers.get(Question(tested, "null")):
        return False
    if not tested.is_flag:
        return not path.ask("open", driver.at, Question(tested, "blank"), about)
    is_rule = not (negated or tested in path.compared or is_doubtful(driver, tested.name))
    return path.ask("flag" if is_rule else "open", driver.at, Question(tested, "set"), about)


def is_null(driver: Driver, given: Input) -> bool:
    answers = driver.path.answers
    if answers.get(Question(given, "set")) or answers.get(Question(given, "blank")) is False:
        return False
    return driver.path.ask("open", driver.at, Question(given, "null"))


def matches(
    driver: Driver, given: Input, relation: str, wanted: Value, *, is_broad: bool = False
) -> bool:
    """Whether the input is like a constant. A broad test may hold for any input."""
    path = driver.path
    if is_blank(driver, given) and not given.parts:
        return False
    path.compared.add(subject(given))
    question = Question(given, relation, key_of(driver, wanted))
    if (kind := driver.fork_kinds.get(question)) is None:
        is_open = is_broad or _is_catch_all(driver, wanted) or is_doubtful(driver, given.name)
        # Any input has one of the few names that `typeof` gives.
        is_open |= given.name == CLASS and (
            bool(driver.semantics.undefined) or _names_a_plain_class(driver, wanted)
        )
        kind = driver.fork_kinds[question] = "open" if is_open else "match"
    return path.ask(kind, driver.at, question, wanted)


def _names_a_plain_class(driver: Driver, name: Value) -> bool:
    """As in `type(error).__name__ == "str"`, which is a test on the class."""
    text = getattr(name, "value", None)
    return isinstance(text, str) and _is_catch_all(driver, Symbol(name.span, text))


def _is_catch_all(driver: Driver, value: Value) -> bool:
    if isinstance(value, Symbol):
        semantics = driver.semantics
        above_errors = semantics.ancestors.get(semantics.class_names.get("exception", ""), ())
        return value.name in above_errors or value.name in semantics.class_names.values()
    name = value.entry if isinstance(value, Instance) else getattr(value, "value", None)
    # `unknown_error` is one, and `unknown column` is a known error like any other.
    word = name.lower().removesuffix("error").strip(" _-") if isinstance(name, str) else ""
    return word.isalpha() and is_doubtful(driver, word)


def equals(driver: Driver, given: Input, other: Value) -> bool:
    if isinstance(other, Input):
        pair = Question(given, "same", other)
        return given is other or driver.path.ask("open", driver.at, pair, other)
    if isinstance(other, Known) and other.value is None:
        return is_null(driver, given)
    if isinstance(other, Known) and other.value is not False and not other.value:
        return not is_set(driver, given, negated=True, about=other)
    if is_equal := matches(driver, given, "==", other):
        driver.path.pinned[given] = other
    return is_equal


def exceeds(driver: Driver, symbol: str, given: Input, bound: Value) -> bool:
    """Passing a threshold is a match. Staying under one is what an unremarkable input does."""
    relation, is_above = _OPPOSITE.get(symbol, symbol), symbol not in _OPPOSITE
    number = getattr(plain(bound), "value", None)
    if given.name == LENGTH and (relation, number) in ((">", 0), (">=", 1)):
        return is_set(driver, given, negated=not is_above) == is_above
    is_threshold = isinstance(number, int | float) and (number > 0 or (symbol, number) == (">", 0))
    is_rule = is_above and is_threshold and given.name != LENGTH
    kind: ForkKind = "match" if is_rule and not is_doubtful(driver, given.name) else "open"
    question = Question(given, relation, key_of(driver, bound))
    return driver.path.ask(kind, driver.at, question, bound) == is_above


def part_or_default(driver: Driver, owner: Input, key: Value, default: Value | None) -> Value:
    name = getattr(plain(key), "value", None)
    found = part(driver, owner, name if isinstance(name, str) else "item", key_of(driver, key))
    if default is None or stands_in_for_input(default) or is_set(driver, found):
        return found
    return default


def stands_in_for_input(default: Value) -> bool:
    """Whether a default adds nothing to what an input can be by itself."""
    if isinstance(default, Known):
        return not default.value
    if isinstance(default, Items | Table):
        return not any(contents(default))
    return isinstance(default, Input)
