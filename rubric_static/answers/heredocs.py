"""The files and patches that a shell script spells out in here-documents."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rubric_static import lazy_re
from rubric_static.answers.lines import AnswerLine

_REDIRECTION = lazy_re.compile(
    r"(?<!<)<<(?P<dash>-?) ?(?P<quote>['\"\\]?)(?P<word>[A-Za-z_]\w*+)['\"]?"
)
_TARGET = lazy_re.compile(
    r"(?:\bcat\b[^|;&>]{0,80}>>?|\btee(?: -a)?)\s*+"
    r"['\"]?(?:\./)?(?P<name>[\w.@+-][\w./@+-]*+)['\"]?(?:\s|$)"
)
_PATCHES = lazy_re.compile(r"\b(?:git (?:apply|am)|apply_?patch|patch)\s")


class Heredoc(NamedTuple):
    start: int
    """The row of the command."""
    end: int
    """The row of the closing word, or the number of rows if that never comes."""
    name: str
    """The file that it writes, where that is a plain relative path."""
    appends: bool
    is_patch: bool
    body: list[AnswerLine]


def closing_word(command: str) -> str:
    """The word that ends the here-document which this line opens, if it opens one."""
    found = _REDIRECTION.search(command[:500]) if "<<" in command else None
    return found["word"] if found and not command.lstrip().startswith("#") else ""


def written_file(command: str) -> str:
    target = _TARGET.search(_REDIRECTION.sub(" ", command[:500]))
    return target["name"] if target else ""


def heredocs(lines: Sequence[AnswerLine]) -> Iterator[Heredoc]:
    row = 0
    while row < len(lines):
        start, row = row, row + 1
        command = lines[start].text[:500]
        opening = _REDIRECTION.search(command) if closing_word(command) else None
        if opening is None:
            continue
        while row < len(lines) and lines[row].text.strip() != opening["word"]:
            row += 1
        body = list(lines[start + 1 : row])
        if opening["dash"]:
            body = [line.after(len(line.text) - len(line.text.lstrip("\t"))) for line in body]
        if not opening["quote"]:
            body = [line._replace(text=re.sub(r"\\([$`\\])", r"\1", line.text)) for line in body]
        name = written_file(command)
        appends = re.search(r">>|\btee -a", command) is not None
        is_patch = not name and _PATCHES.search(command) is not None
        yield Heredoc(start, row, name, appends, is_patch, body)
