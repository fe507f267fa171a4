"""`evals.json` and `eval_metadata.json`: a prompt, and assertions that are worth 1 each."""

import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeGuard

from rubric_static.errors import RubricError
from rubric_static.rubric.forms.checklist import CRITERION_KEYS, LIST_KEYS, SCORE_KEYS
from rubric_static.rubric.forms.items import (
    BadItem,
    distinct,
    read_items,
    text_of,
    with_distinct_names,
)
from rubric_static.rubric.model import Criterion, Eval, Rubric

_ASSERTION_LISTS = ("assertions", "expectations")
_EVAL_KEYS = ("prompt", "eval_id", "eval_name", *_ASSERTION_LISTS)
_TEXT_KEYS = ("text", "assertion", "expectation", "criterion", "description", "check")
# Some harnesses write one run's grade back into the assertion. No judge may see that.
_GRADE_KEYS = ("passed", "pass", "evidence")

Written = Mapping[str, Any]


def evals_in(data: object, where: str) -> dict[Eval, Written] | None:
    """Each eval as it is written, or None if the data has another form."""
    if _is_eval(data) and "evals" not in data:
        return {Eval(_id(data, 1), _name(data)): data}
    if isinstance(data, Mapping) and "evals" in data and data.keys().isdisjoint(LIST_KEYS):
        listed = data["evals"]
    elif isinstance(data, list | tuple) and any(map(_is_eval, data)):
        listed = data
    else:
        return None
    if not isinstance(listed, list | tuple) or not listed:
        raise RubricError(f"{where}: there are no evals. Give 'evals' a list of objects.")
    for number, written in enumerate(listed, 1):
        if not isinstance(written, Mapping):
            raise RubricError(
                f"{where}: eval {number} is not an object. Give it 'id', 'prompt' and 'assertions'."
            )
    ids = distinct([_id(written, number) for number, written in enumerate(listed, 1)], "{}-{}")
    return {
        Eval(id, _name(written), len(listed) - 1): written
        for id, written in zip(ids, listed, strict=True)
    }


def read_eval(eval: Eval, written: Written, where: str) -> Rubric:
    """It has no criteria if the eval has no assertions. `expected_output` is left out."""
    where = f"{where}: eval {eval}"
    first, second = (_assertions(written, key, where) for key in _ASSERTION_LISTS)
    # A file that serves two harnesses has the same list under both keys.
    items = first + [item for item in second if item not in first]
    criteria = with_distinct_names(read_items(items, _criterion, where, "assertion"))
    task = _as_text(written.get("prompt") or written.get("task"))
    return Rubric(criteria, _as_text(written.get("context")), task=task, eval=eval)


def _is_eval(data: object) -> TypeGuard[Written]:
    return (
        isinstance(data, Mapping)
        and not data.keys().isdisjoint(_EVAL_KEYS)
        and data.keys().isdisjoint((*LIST_KEYS, *SCORE_KEYS))
    )


def _id(written: Written, position: int) -> str:
    given = text_of(written.get("id")) or text_of(written.get("eval_id"))
    return given or _name(written) or str(position)


def _name(written: Written) -> str:
    return text_of(written.get("name")) or text_of(written.get("eval_name"))


def _as_text(value: object) -> str:
    if not value:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _assertions(written: Written, key: str, where: str) -> list[object]:
    listed = written.get(key) or []
    if isinstance(listed, list | tuple):
        return list(listed)
    is_grouped = isinstance(listed, Mapping) and all(isinstance(v, list) for v in listed.values())
    if not is_grouped:
        raise RubricError(f"{where}: '{key}' is not a list. Give a list of strings or objects.")
    # The group says what is asked of its members, as in "forbidden_substrings".
    return [_in_group(group, item) for group, items in listed.items() for item in items]


def _in_group(group: str, item: object) -> object:
    if not isinstance(item, Mapping):
        return f"{group}: {item}"
    key = next((key for key in _TEXT_KEYS if text_of(item.get(key))), "text")
    return {**item, key: f"{group}: {text_of(item.get(key))}"}


def _criterion(item: object) -> Criterion:
    if isinstance(item, str):
        item = {"text": item}
    if not isinstance(item, Mapping):
        raise BadItem("is neither text nor an object", "Write it as a sentence")
    texts = {key: text for key in _TEXT_KEYS if (text := text_of(item.get(key)))}
    name = text_of(item.get("name")) or text_of(item.get("id"))
    if not name and "text" in texts and "description" in texts:
        name = texts.pop("text")
    # An id asks for nothing, unless other keys such as a `pattern` tell the judge what is meant.
    says_something = any(value for key, value in item.items() if key not in ("id", *_GRADE_KEYS))
    if not texts and not (name and says_something):
        raise BadItem("has no text", "Give it a 'text' that says what must hold")
    text_key, description = next(iter(texts.items()), ("name", name))
    left_out = (*CRITERION_KEYS, *_GRADE_KEYS, "text", text_key)
    extra = {key: value for key, value in item.items() if key not in left_out}
    if text_key != "description" and "description" in texts:
        extra["details"] = texts["description"]
    return Criterion(name or description, description, Fraction(1), extra)
