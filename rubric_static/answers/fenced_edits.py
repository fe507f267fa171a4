"""Tells whether a fence holds a diff or SEARCH/REPLACE blocks, whatever its tag."""

import re
from collections.abc import Iterator, Sequence

from rubric_static.answers.catalog import SHELL, guess_language, is_code, is_diff_tag, is_prose
from rubric_static.answers.diffs import read_diff, starts_diff
from rubric_static.answers.edits import Edit
from rubric_static.answers.fence_ends import open_literal
from rubric_static.answers.lines import AnswerLine
from rubric_static.answers.replacements import read_replacements

# A doubled sign starts a comment, an option or a rule, and a bracket after one starts a method.
_CHANGE = re.compile(r"([-+])(?![-+=>]| ?\()")
_PUNCTUATION_OF_CODE = re.compile(r"\w\(|[={};]")


def edits_in(lines: Sequence[AnswerLine], tag: str, language: str) -> list[Edit]:
    if not any(line.text.lstrip().startswith(("+", "-", "<<<", "diff ", "***")) for line in lines):
        return []
    written = list(_outside_strings(lines)) if is_code(language) else lines
    first = next((row for row, line in enumerate(lines) if line.text.strip()), 0)
    if starts_diff(lines, first) or lines[first].text.startswith("@@ "):
        return read_diff(lines, first, bounded=True)[0]
    # A document may well show such a block further down.
    if read_replacements(written[: first + 2] if language == "markdown" else written):
        return read_replacements(lines)
    if is_diff_tag(tag) or _has_signs(written, language):
        return read_diff(lines, first, bounded=True)[0]
    return []


def looks_like_code(texts: Sequence[str]) -> bool:
    return all(_PUNCTUATION_OF_CODE.search(text) for text in texts if text.strip("+- \t"))


def _outside_strings(lines: Sequence[AnswerLine]) -> Iterator[AnswerLine]:
    literal = ""
    for line in lines:
        if not literal or literal == "REPLACE":
            yield line
        literal = open_literal(literal, line.text, is_shell=False)


def _has_signs(lines: Sequence[AnswerLine], language: str) -> bool:
    """Whether lines without a header are a diff, and not a list or code that starts with signs."""
    texts = [line.text for line in lines if line.text.strip()]
    changes = [text for text in texts if _CHANGE.match(text)]
    if not changes or language in (SHELL, "markdown"):
        return False
    signs = {text[0] for text in changes}
    is_aligned = all(text[0] in " +-" for text in texts)
    if not language or is_prose(language):
        is_list = all(re.match(r". \S", text) for text in changes) and len(signs) == 1
        guessed = guess_language("\n".join(text[1:] for text in texts))
        if is_list or not (is_code(guessed) or looks_like_code(changes)):
            return False
    elif not is_code(language) and "+" not in signs:
        # Data has lists.
        return False
    return is_aligned or len(signs) == 2 or any(text[1:3] == "  " for text in changes)
