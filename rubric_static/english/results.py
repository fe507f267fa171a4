"""The words and marks that give a result, such as PASS or a cross."""

import re
from typing import Literal

Result = Literal["pass", "fail", "warning", "inconclusive", "skipped"]

_WORDS: dict[Result, str] = {
    "pass": r"pass(?:ed|es)?|ok(?:ay)?|valid|success(?:ful)?|succeeded",
    "fail": r"fail(?:ed|s|ure)?|invalid|(?:(?:did|does) not|didn't|doesn't) pass|not (?:passed|ok)",
    "warning": r"warn(?:ing)?",
    "inconclusive": r"inconclusive|indeterminate",
    "skipped": r"skip(?:ped)?|n/a|not[ _](?:run|performed|checked|attempted|tested|done)",
}
_MARKS: dict[Result, str] = {
    "pass": "\u2705\u2713\u2714\U0001f7e2",
    "fail": "\u274c\u2717\u2718\u2716\U0001f534\u26d4",
    "warning": "\u26a0\U0001f7e1",
}
_BY_MARK = {mark: result for result, marks in _MARKS.items() for mark in marks}
MARK = f"[{''.join(_BY_MARK)}]"
RESULT_WORD = re.compile(
    "|".join(rf"(?P<{r}>{words})\b" for r, words in _WORDS.items()), re.IGNORECASE
)
RESULT = rf"(?:{MARK}|\b(?i:{'|'.join(_WORDS.values())})\b)"
ANY_RESULT = re.compile(rf"{MARK}|\bOK\b|(?i:\b(?:pass|fail|inconclusive|warn)(?:e[ds]|s|ing)?\b)")
_OPENING = re.compile(rf"[\[(\"' ]{{0,3}}({MARK})?[\[( ]{{0,3}}")
# "PASS/FAIL", "passed 2 of 3" and "fails if" give no result.
_TAKEN_BACK = re.compile(
    r"(?i) ?(?:/ ?(?:pass|fail|\W{1,2}$)|\?|(?:or|if|when|unless|means|rate|criteria)\b|=(?!>))"
)
_SHARE = re.compile(r" \d+ ?(?:/|of|out)")
YES_OR_NO = re.compile(r"(?i)(?:(yes|true)|no|false) ?(?:$|[^\w ])")
_ASKS_IF_PASSED = re.compile(r"(?i)\b(?:pass(?:ed)?|ok|success|valid)\b")
_ARROW = re.compile(
    r"[\])]? ?(?:\([^()]{0,40}\) ?)?(?:[\u2192\u21d2\u2794-\u27a1\u27f6]|[-=]{1,2}>) ?"
)
_SAYS_IT_CHANGED = re.compile(
    r"(?i)\b(?:now|then|later|after|before|first|initially|originally|previously|was|re-?run|retry)\b"
)
_MENDED = re.compile(
    r"(?i)(?:[^\w\s] ?|\b(?:now|since|then|but|and) )(?:fixed|resolved|mended)\b"
    r"|\b(?:after|since) (?:\w+ )?(?:fix|patch|re-?run|retry)|\bnow (?:pass|green|clean|ok\b)"
)
_END_OF_ENTRY = re.compile(r"[\u00b7\u2022|]|\w: ")
_REACH = 80


def opening_results(text: str) -> list[Result]:
    """The result at the start of a value. Two where the value gives opposite ones."""
    results, end = _leading(text)
    while results and (arrow := _ARROW.match(text, end)):
        later, length = _leading(text[arrow.end() : arrow.end() + _REACH])
        if not later:
            break
        results, end = later, arrow.end() + length
    if results in (["pass"], ["fail"]) and _may_have_changed(results[0], text[end : end + _REACH]):
        return ["pass", "fail"]
    return results


def says_mended(text: str) -> bool:
    return _MENDED.search(text) is not None


def _may_have_changed(result: Result, rest: str) -> bool:
    """Whether the words after a result may replace it, as in "FAIL at first, now passing"."""
    rest = _END_OF_ENTRY.split(rest)[0]
    opposite = "pass" if result == "fail" else "fail"
    for later in ANY_RESULT.finditer(rest):
        if _BY_MARK.get(later[0]) == opposite or later[0].casefold().startswith(opposite):
            between = rest[: later.start()]
            ends_entry = not any(map(str.isalpha, between + rest[later.end() :]))
            return ends_entry or bool(_SAYS_IT_CHANGED.search(rest) or _ARROW.search(between))
    return False


def _leading(text: str) -> tuple[list[Result], int]:
    """What the mark and the word at the start say, and where they end."""
    lead = _OPENING.match(text)
    assert lead is not None
    marked = [_BY_MARK[lead[1]]] if lead[1] else []
    word = RESULT_WORD.match(text, lead.end())
    if not word or _TAKEN_BACK.match(text, word.end()):
        stands = not word and not _TAKEN_BACK.match(text, lead.end())
        return marked if stands else [], lead.end()
    result = next(result for result in _WORDS if word[result])
    is_share = result == "pass" and _SHARE.match(text, word.end())
    return [] if is_share else combined(marked, [result]), word.end()


def combined(marked: list[Result], worded: list[Result]) -> list[Result]:
    both = marked + worded
    return both if {"pass", "fail"} <= set(both) else worded or marked


def answer_to(question: str, value: str) -> list[Result]:
    """`Passed: no` is a fail."""
    answer = YES_OR_NO.match(value) if _ASKS_IF_PASSED.search(question) else None
    return ["pass" if answer[1] else "fail"] if answer else opening_results(value)
