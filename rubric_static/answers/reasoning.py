"""A model's reasoning, which comes with its answer and is no part of it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rubric_static import lazy_re

_TAGS = (
    r"(?:\w+:)?(?:think|thinking|thoughts?|thought_process|thinking_process|chain_of_thought"
    r"|reasoning|scratch_?pad|inner_monologue|analysis|reflection)"
)
# These may also be a part of the answer that the task asked for.
_AMBIGUOUS_TAGS = ("analysis", "reflection")
# The markers that are not plain tags: how each opens, and how it closes.
_MARKERS = {
    "bracket": (r"\[think\]", r"\[/think\]"),
    "triangle": ("\u25c1think\u25b7", "\u25c1/think\u25b7"),
    "token": (r"<\|(?:begin_of_thought|start_thinking)\|>", r"<\|end_(?:of_thought|thinking)\|>"),
    "channel": (
        r"(?:<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>",
        r"<\|channel\|>final<\|message\|>",
    ),
    "details": (
        r"<details type=\"reasoning\"[^<>\n]{0,200}>"
        r"|<details>\s{0,20}<summary>\W{0,5}(?:thinking|thought process)\W{0,5}</summary>",
        r"</details>",
    ),
}
# Quicker to rule out than the markers, which most answers lack.
_LIKE_A_MARKER = lazy_re.compile(rf"<(?i:/?{_TAGS}|\||details)|\[(?i:/?think)|\u25c1")
_QUOTES = "`\"'"
_SPACE = re.compile(r"\s*+")


class Reasoning(NamedTuple):
    start: int
    end: int
    is_certain: bool
    """False where the answer itself may use such a tag, as a prompt or a report can."""


def without_reasoning(reply: str) -> str:
    """A model's reply without its reasoning blocks, closed or not."""
    kept, reached = [], 0
    for block in reasoning_in(reply):
        kept.append(reply[reached : block.start])
        reached = block.end
    return "".join(kept) + reply[reached:]


def reasoning_in(text: str) -> Iterator[Reasoning]:
    """The blocks, in order. A marker in a fence, in code or in quotes is only spoken of."""
    if not any(sign in text for sign in ("<", "[THINK]", "[think]", "\u25c1")):
        return
    if not _LIKE_A_MARKER.search(text):
        return
    reached = position = 0
    fence, has_opened = "", False
    never_closed: set[str] = set()
    while found := _events().search(text, position):
        position = found.end()
        if marker := found["fence"]:
            if not fence:
                fence = marker
            elif marker.startswith(fence) and not found["info"].strip():
                fence = ""
            continue
        before = text[max(reached, found.start() - 200) : found.start()].rpartition("\n")[2]
        after = text[position : position + 200].partition("\n")[0]
        if found["closer"]:
            # A chat template often holds the opening tag, so the reply has only the closing one.
            stands_apart = not before.strip() or after.strip()[:1] in ("", "[", "{", "#")
            if stands_apart and not (fence or has_opened or _is_quoted(text, found)):
                yield Reasoning(0, position, True)
                reached, has_opened = position, True
            continue
        has_opened = True
        if fence or any(quote in before for quote in '`"'):
            continue
        tag = (found["tag"] or "").casefold()
        closer = f"</{tag}>" if tag else _MARKERS[str(found.lastgroup)][1]
        end = None if closer in never_closed else _end(text, closer, position)
        is_first = not before.strip() and _SPACE.fullmatch(text, reached, found.start()) is not None
        if end is None:
            never_closed.add(closer)
            if not is_first and (before.strip() or after.strip()):
                continue
        is_certain = tag not in _AMBIGUOUS_TAGS and (
            is_first or (tag in ("", "think") and bool(end))
        )
        reached = position = len(text) if end is None else end
        yield Reasoning(found.start(), reached, is_certain)


@cache
def _events() -> re.Pattern[str]:
    openers = "|".join(f"(?P<{name}>{opener})" for name, (opener, _) in _MARKERS.items())
    return re.compile(
        r"^[ \t]*+(?P<fence>`{3,}+|~{3,}+)(?=(?P<info>[^`\n]*+)$)"
        rf"|<(?P<tag>{_TAGS})(?: [^<>\n]{{0,200}}\")?>|{openers}"
        r"|(?P<closer></(?:\w+:)?think(?:ing)?>|\[/think\]|\u25c1/think\u25b7)",
        re.IGNORECASE | re.MULTILINE,
    )


def _end(text: str, closer: str, start: int) -> int | None:
    closers = re.compile(closer, re.IGNORECASE).finditer(text, start)
    return next((found.end() for found in closers if not _is_quoted(text, found)), None)


def _is_quoted(text: str, marker: re.Match[str]) -> bool:
    start, end = marker.span()
    around = text[start - 1 : start], text[end : end + 1]
    return around[0] == around[1] != "" and around[0] in _QUOTES and text[end : end + 3] != "```"
