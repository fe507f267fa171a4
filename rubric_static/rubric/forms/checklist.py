"""A weighted checklist in JSON, or a list of plain strings."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rubric_static.errors import RubricError
from rubric_static.rubric.forms.items import BadItem, read_items
from rubric_static.rubric.model import Criterion, Rubric

LIST_KEYS = ("checklist", "criteria")
SCORE_KEYS = ("max_score", "weight")
CRITERION_KEYS = ("name", "item", "description", *SCORE_KEYS)


def read_checklist(data: object, where: str) -> Rubric:
    top = data if isinstance(data, Mapping) else {"checklist": data}
    items = next((top[key] for key in LIST_KEYS if key in top), None)
    if not isinstance(items, list | tuple) or not items:
        raise RubricError(
            f"{where}: there are no criteria. Give a 'checklist' of objects with 'name', "
            "'description' and 'max_score', a list of strings, or 'evals' with 'assertions'."
        )
    extra = {key: top[key] for key in top if key not in ("context", "type", *LIST_KEYS)}
    task = str(extra.pop("prompt")) if isinstance(extra.get("prompt"), str) else ""
    criteria = read_items(items, _criterion, where, "criterion")
    return Rubric(criteria, str(top.get("context") or ""), extra, task=task)


def _criterion(item: object) -> Criterion:
    if isinstance(item, str):
        item = {"description": item.strip(), "max_score": 1}
    if not isinstance(item, Mapping):
        raise BadItem(
            "is neither text nor an object", "Give it 'name', 'description' and 'max_score'"
        )
    extra = {key: value for key, value in item.items() if key not in CRITERION_KEYS}
    name = item.get("name") or item.get("item")
    if not name and isinstance(extra.get("criterion"), str):
        name = extra.pop("criterion")
    description = item.get("description") or ""
    name = name or description
    if not isinstance(name, str) or not name.strip():
        raise BadItem("has no name", "Give it a 'name' as text")
    if not isinstance(description, str):
        raise BadItem("has a 'description' that is not text", "Make it a string", f" ('{name}')")
    return Criterion(name, description, _score(item, name), extra)


def _score(item: Mapping[str, Any], name: str) -> Fraction:
    remedy = "Give a 'max_score' of 0 or more"
    written = next((item[key] for key in SCORE_KEYS if key in item), None)
    if written is None:
        raise BadItem("has no score", remedy, f" ('{name}')")
    try:
        # Through a float, so that an exponent cannot ask for a number of endless length.
        score = Fraction(repr(float(str(written))))
    except ValueError:
        score = Fraction(-1)
    if score < 0:
        raise BadItem("has the unusable score", remedy, f" {written!r} ('{name}')")
    return score
