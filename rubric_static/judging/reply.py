"""From what a judge sent back to a list of scores."""

import json
from collections.abc import Awaitable, Mapping, Sequence
from typing import Any

from rubric_static.answers.reasoning import without_reasoning
from rubric_static.errors import RubricStaticError, UsageError

Reply = str | Sequence[Mapping[str, Any]] | Mapping[str, Any]
_FENCE = "```"


class JudgeError(RubricStaticError):
    """The judge gave no usable reply. The pre-filter leaves its criteria undecided."""


def scores_in(reply: object) -> list[Any]:
    """The list in a reply, which an object may wrap, as structured output requires."""
    if isinstance(reply, Awaitable):
        getattr(reply, "close", lambda: None)()
        raise UsageError("The judge is async. Use prefilter_async().")
    data = _parsed(reply) if isinstance(reply, str) else reply
    if isinstance(data, Mapping):
        lists = [value for value in data.values() if isinstance(value, list)]
        if "name" in data and "score" in data:
            data = [data]
        elif len(lists) == 1:
            [data] = lists
    if not isinstance(data, list | tuple):
        raise JudgeError(f"its reply is not a list of scores: {reply!r:.120}")
    return list(data)


def _parsed(text: str) -> object:
    text = without_reasoning(text.lstrip("\ufeff")).strip()
    if not text:
        raise JudgeError("its reply is empty, or is all reasoning")
    try:
        return json.loads(text if text.startswith(("[", "{")) else _fenced(text))
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"its reply is not JSON ({error}): {text!r:.120}") from error


def _fenced(text: str) -> str:
    """The one fenced block in a reply, or else the whole reply.

    Nothing looser is searched for: a judge may quote scores that the submission made up.
    """
    lines = text.split("\n")
    fences = [index for index, line in enumerate(lines) if line.lstrip().startswith(_FENCE)]
    if len(fences) != 2:
        return text
    opening, closing = fences
    if any('"score"' in line for line in lines[:opening] + lines[closing:]):
        return text
    return "\n".join(lines[opening + 1 : closing])
