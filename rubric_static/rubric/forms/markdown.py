"""A checklist in Markdown: the list under a heading such as "Success criteria"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from rubric_static.answers.markdown import block_tokens
from rubric_static.errors import RubricError
from rubric_static.rubric.forms.items import with_distinct_names
from rubric_static.rubric.model import Criterion, Rubric

# Whole titles only: the list under "Failure criteria" means the opposite.
_CRITERIA_TITLE = (
    r"(?i)(?:(?:success|acceptance|eval|evaluation|grading|scoring|pass|passing|completion|review"
    r"|quality|verification) )?(?:criteria|checklist|rubric|assertions|expectations)"
    r"|expected (?:behaviou?rs?|outcomes?|results?)|definition of done|done when"
)
_TASK_TITLE = r"(?i)(?:the |user )?(?:task|prompt)(?: description)?"
_BOX = r"\[[ xX]\]\s+"
_POINTS = r"(?i)[(\[](\d{1,9}(?:\.\d{1,9})?) ?(?:points?|pts?)[)\]]"
_LEAD_IN = 7
"""The level of a line such as "It must not:", which heads a list and ranks below every heading."""


@dataclass(frozen=True)
class _Heading:
    title: str
    level: int

    def matches(self, pattern: str) -> bool:
        without_asides = re.sub(r"\([^()]*\)", "", self.title)
        return bool(re.fullmatch(pattern, " ".join(re.findall(r"[^\W\d_]+", without_asides))))


@dataclass(frozen=True)
class _Block:
    """A heading, an item of a list, or anything else at the top level."""

    under: tuple[_Heading, ...]
    lines: range
    item: str = ""

    def is_under(self, pattern: str) -> bool:
        return any(heading.matches(pattern) for heading in self.under)


def read_markdown(text: str, where: str, is_task: bool) -> Rubric:
    """`is_task`: the file is the task, so all of it but the checklist is what was asked."""
    lines = text.split("\n")
    blocks = list(_blocks(text, lines))
    items = _checklist(blocks)
    if not items:
        raise RubricError(
            f"{where}: there are no criteria. List them under a heading such as "
            "'## Success criteria'."
        )
    checklist = set(items)

    def passage(is_wanted: Callable[[_Block], bool]) -> str:
        chosen = (block for block in blocks if block not in checklist and is_wanted(block))
        return "\n".join(lines[line] for block in chosen for line in block.lines).strip()

    def is_asked(block: _Block) -> bool:
        if is_task:
            return not block.is_under(_CRITERIA_TITLE)
        return block.is_under(_TASK_TITLE)

    return Rubric(
        with_distinct_names(map(_criterion, items)),
        context=passage(lambda block: not is_asked(block)),
        task=passage(is_asked),
    )


def _checklist(blocks: list[_Block]) -> list[_Block]:
    items = [block for block in blocks if block.item]
    titled = [item for item in items if item.is_under(_CRITERIA_TITLE)]
    if titled:
        # Under the title "Rubric", a list that is itself headed "Criteria" is the one meant.
        deepest = max(len(_titles(item)) for item in titled)
        innermost = [item for item in titled if len(_titles(item)) == deepest]
        return [item for item in innermost if not _below_title(item).is_under(_TASK_TITLE)]
    if boxes := [item for item in items if re.match(_BOX, item.item)]:
        return boxes
    is_bare_list = len(blocks) - len(items) <= 1
    return items if is_bare_list else []


def _titles(item: _Block) -> list[int]:
    return [depth for depth, heading in enumerate(item.under) if heading.matches(_CRITERIA_TITLE)]


def _below_title(item: _Block) -> _Block:
    """The item, with only the headings between it and the checklist's or the page's title."""
    below = item.under[max(_titles(item), default=-1) + 1 :]
    return _Block(tuple(heading for heading in below if heading.level > 1), item.lines, item.item)


def _criterion(item: _Block) -> Criterion:
    text = re.sub(f"^{_BOX}", "", item.item)
    points = re.search(_POINTS, text)
    if points:
        text = f"{text[: points.start()].rstrip()}{text[points.end() :]}".strip() or text
    # A subheading such as "Must not" is part of what its items say.
    groups = [heading.title for heading in _below_title(item).under]
    return Criterion(
        name=" ".join(text.split()),
        description=": ".join([*groups, text]),
        max_score=Fraction(points[1] if points else 1),
    )


def _blocks(text: str, lines: list[str]) -> Iterator[_Block]:
    tokens = block_tokens(text)
    under: tuple[_Heading, ...] = ()
    for index, token in enumerate(tokens):
        if token.map is None or token.type.endswith("_list_open"):
            continue
        span = range(*token.map)
        if token.type == "list_item_open" and token.level == 1:
            yield _Block(under, span, _item_text(lines[span.start : span.stop], token.markup))
        elif token.level == 0:
            content = tokens[index + 1].content if token.nesting == 1 else ""
            level = _heading_level(token.tag, content)
            above = tuple(heading for heading in under if heading.level < (level or _LEAD_IN))
            under = (*above, _Heading(content.strip("*_: "), level)) if level else above
            is_spaced = span.stop < len(lines) and not lines[span.stop].strip()
            yield _Block(under, range(span.start, span.stop + is_spaced))


def _heading_level(tag: str, content: str) -> int | None:
    if re.fullmatch(r"h\d", tag):
        return int(tag[1])
    is_bold = content.startswith("**") and content.endswith("**")
    return _LEAD_IN if tag == "p" and (is_bold or content.rstrip("*_").endswith(":")) else None


def _item_text(lines: list[str], marker: str) -> str:
    first = lines[0].partition(marker)[2]
    return "\n".join(line.strip() for line in (first, *lines[1:])).strip()
