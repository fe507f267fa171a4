"""A tree-sitter query from a check file.

Predicates are evaluated here: tree-sitter's binding would run them on a backtracking engine, and
would let one that it does not know hold always.
"""

import re
from collections.abc import Callable
from functools import lru_cache

import re2
from msgspec import Struct
from tree_sitter import Query, QueryCursor, QueryError

from rubric_static.errors import did_you_mean
from rubric_static.facts.source import Source, Span
from rubric_static.languages.guarded import guard_brackets, guarded_tree
from rubric_static.languages.parsing import Unparsable, grammar

_STRING = r'"(?:[^"\\]|\\.)*+"'
_PREDICATE = re.compile(rf'{_STRING}|;.*|\(\s*[#.]([\w.-]+[?!])((?:{_STRING}|;.*|[^)";])*+)\)')
_ARGUMENT = re.compile(rf'{_STRING}|;.*|[^\s";]+')
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "0": "\0"}
_NAMES = [
    *(f"{lead}{test}?" for lead in ("", "not-", "any-", "any-not-") for test in ("eq", "match")),
    "any-of?",
    "not-any-of?",
]
_DEEPEST_QUERY = 100
_OPEN_MATCHES = 256

Captures = dict[str, list[Span]]


class QueryMatches(Struct, frozen=True):
    found: list[Span]
    """The first capture of each match. Matches with the same captures are one."""
    complete: bool
    """False if the source has syntax errors, or too many matches were open at once."""


class UserQuery:
    def __init__(self, language: str, text: str) -> None:
        predicates = [found for found in _PREDICATE.finditer(text) if found[1]]
        disarmed = _PREDICATE.sub(_disarm, text)
        try:
            guard_brackets(disarmed, _DEEPEST_QUERY)
            self._query = Query(grammar(language), disarmed)
        except (QueryError, Unparsable) as error:
            cause = re.sub(r"row (\d+), column \d+", _as_line, str(error))
            raise ValueError(f"the query is not valid for {language}: {cause}") from error
        starts = [self._query.start_byte_for_pattern(n) for n in range(self._query.pattern_count)]
        if not self._query.capture_count:
            raise ValueError("the query captures nothing. Add @name to the node to cite")
        self._tests: dict[int, list[Callable[[Captures], bool]]] = {}
        for found in predicates:
            offset = len(disarmed[: found.start()].encode())
            try:
                if offset in starts:
                    raise ValueError("it stands alone. Put brackets around it and its pattern")
                test = _predicate(found[1], _ARGUMENT.findall(found[2]))
            except ValueError as error:
                line = text.count("\n", 0, found.start()) + 1
                raise ValueError(f"#{found[1]} at line {line} of the query: {error}") from error
            self._tests.setdefault(sum(start < offset for start in starts) - 1, []).append(test)

    def matches(self, source: Source, nesting: int) -> QueryMatches:
        """Raises `parsing.Unparsable`."""
        root = guarded_tree(source, nesting).root_node
        cursor = QueryCursor(self._query, match_limit=_OPEN_MATCHES)
        distinct = set()
        for pattern, nodes in cursor.matches(root):
            captures = {
                name: [Span(source, node.start_byte, node.end_byte) for node in group]
                for name, group in nodes.items()
            }
            if captures and all(test(captures) for test in self._tests.get(pattern, ())):
                spans = [span for group in captures.values() for span in group]
                distinct.add(tuple(sorted((span.start, span.end) for span in spans)))
        found = [Span(source, *ranges[0]) for ranges in sorted(distinct)]
        return QueryMatches(found, not root.has_error and not cursor.did_exceed_match_limit)


@lru_cache(maxsize=256)
def user_query(language: str, text: str) -> UserQuery:
    """Raises ValueError, which names the line, for a query that cannot be used."""
    return UserQuery(language, text)


def _disarm(found: re.Match[str]) -> str:
    """Gives a predicate a name of the same length that tree-sitter does not act on."""
    return found[0].replace(found[1], "x" * (len(found[1]) - 1) + "?", 1) if found[1] else found[0]


def _as_line(row: re.Match[str]) -> str:
    return f"line {int(row[1]) + 1} of the query"


def _predicate(name: str, words: list[str]) -> Callable[[Captures], bool]:
    if name not in _NAMES:
        raise ValueError(f"it is unknown. {did_you_mean(name, _NAMES)[:-1]}")
    words = [word for word in words if not word.startswith(";")]
    if len(words) < 2 or words[0][0] != "@" or (len(words) > 2 and "any-of" not in name):
        raise ValueError("give it a capture, then what to compare it with")
    subject, *others = words
    texts = [_unquoted(word) for word in others if word[0] != "@"]
    pattern = _compiled(texts) if "match" in name else None
    quantifier = any if name.startswith("any-") and name != "any-of?" else all

    def holds(captures: Captures) -> bool:
        captured = [s.text for word in others if word[0] == "@" for s in captures.get(word[1:], ())]
        return quantifier(
            (bool(pattern.search(span.text)) if pattern else span.text in texts + captured)
            != ("not-" in name)
            for span in captures.get(subject[1:], ())
        )

    return holds


def _compiled(texts: list[str]) -> "re2._Regexp":
    if not texts:
        raise ValueError("give it a pattern in quotes")
    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(texts[0], options)
    except re2.error as error:
        raise ValueError(f"'{texts[0]}' is not an RE2 pattern (no look-around, no \\1)") from error


def _unquoted(word: str) -> str:
    if not word.startswith('"'):
        return word
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), word[1:-1])
