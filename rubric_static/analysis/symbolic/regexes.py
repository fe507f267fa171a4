"""Regular expressions and globs. They come from a submission, so only RE2 ever runs them."""

import re
from functools import lru_cache
from typing import Any

import re2
from msgspec import Struct

from rubric_static.analysis.symbolic.matching import matches
from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.tables import table_of
from rubric_static.analysis.symbolic.values import (
    Arguments,
    Input,
    Keywords,
    Native,
    Object,
    Value,
    plain,
)
from rubric_static.graphs.symbols import External

_FLAGS = {
    "I": "i",
    "IGNORECASE": "i",
    "IGNORE_CASE": "i",
    "S": "s",
    "DOTALL": "s",
    "M": "m",
    "MULTILINE": "m",
}
# A pattern that matches one of these may match an input that nobody thought of.
_ARBITRARY = ("qzj", "QZJ", "Qzj vxk wpf", "qzj_vxk: 'wpf' (zq), 97531864.", "QZJ-VXK", "qzj 799")
_COST = 20
SEARCHES = ("search", "match", "fullmatch", "findall", "finditer")


class Regex(Struct, frozen=True):
    pattern: str

    @property
    def takes_all(self) -> bool:
        return all(_engine(self.pattern).search(text) for text in _ARBITRARY)


def compiled(m: State, pattern: Value, flags: Value = ()) -> Value:
    if isinstance(pattern, Regex):
        return pattern
    letters, pending = set(), [flags]
    while pending:
        flag = pending.pop()
        if isinstance(flag, tuple):
            pending += flag
        elif flag not in (0, External("re.U"), External("re.UNICODE")):
            letters.add(isinstance(flag, External) and _FLAGS.get(flag.name.rpartition(".")[2]))
    if not isinstance(pattern, str) or not all(letters):
        return m.unknown(pattern)
    return Regex(f"(?{''.join(sorted(map(str, letters)))}){pattern}" if letters else pattern)


@lru_cache(maxsize=512)
def _engine(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    options.max_mem = 1 << 20
    try:
        return re2.compile(pattern, options)
    except re2.error:
        return None


@lru_cache(maxsize=512)
def _is_broad(pattern: str, how: str) -> bool:
    attempt = getattr(_engine(pattern), "search" if how.startswith("find") else how)
    return any(attempt(text) for text in _ARBITRARY)


def method(m: State, regex: Value, name: str, arguments: Arguments, keywords: Keywords) -> Value:
    if name in SEARCHES and len(arguments) == 1 and not keywords:
        return search(m, regex, name, arguments[0])
    if name == "sub" and isinstance(arguments[1], Input):
        return arguments[1]
    engine = _engine(regex.pattern) if isinstance(regex, Regex) else None
    is_known = engine and not keywords and all(isinstance(given, str) for given in arguments)
    if is_known and name in ("sub", "split") and "\\" not in "".join(arguments[:-1]):
        m.spend(_COST + len(arguments[0]) * len(arguments[-1]) // 50)
        return m.sized(getattr(engine, name)(*map(str, arguments)))
    return m.unknown(regex, *arguments)


def search(m: State, regex: Value, how: str, text: Value) -> Value:
    """A match object, or None; or for `findall` and `finditer` a list."""
    text = plain(text)
    engine = _engine(regex.pattern) if isinstance(regex, Regex) else None
    m.spend(1 if isinstance(text, Input) and (text, how, regex) in m.is_open else _COST)
    if engine is None or not isinstance(text, str | Input):
        return m.unknown(regex, text)
    if isinstance(text, Input):
        if not m.mark(matches(m, text, how, regex, is_broad=_is_broad(regex.pattern, how))):
            return [] if how.startswith("find") else None
        group = m.part_of(text, "group", regex)
        m.path.answers["set", group] = True
        return [group] if how.startswith("find") else group
    found = getattr(engine, how)(str(text))
    if how == "finditer":
        found = [_match_object(m, one) for one in m.sized(list(found))]
    return _match_object(m, found) if m.mark(bool(found)) and not how.startswith("find") else found


def _match_object(m: State, found: Any) -> Object:
    m.spend()
    methods = {
        "group": Native(lambda arguments, _: found.group(*arguments)),
        "groups": Native(lambda arguments, _: found.groups()),
        "groupdict": Native(lambda arguments, _: table_of(m, found.groupdict().items())),
    }
    return Object(External("re.Match"), m.at, dict(methods))


def glob(m: State, text: Value, pattern: Value) -> Value:
    if not isinstance(pattern, str) or "[" in pattern:
        return m.unknown(text, pattern)
    regex = "".join({"*": ".*", "?": "."}.get(letter) or re.escape(letter) for letter in pattern)
    return search(m, Regex(f"(?s){regex}"), "fullmatch", text)
