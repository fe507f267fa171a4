"""Reads the files that a caller names: rubrics, check files and saved results."""

import json
import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from rubric_static.errors import RubricStaticError
from rubric_static.submission.decoding import decode


def find_in(folder: Path, names: Collection[str]) -> list[Path]:
    """The files in a folder that have one of these lower-case names, in any letter case."""
    try:
        listed = sorted(os.listdir(folder))
    except OSError:
        return []
    return [folder / name for name in listed if name.casefold() in names]


def read_text(path: Path, what: str, error_type: type[RubricStaticError]) -> str:
    try:
        text = decode(path.read_bytes())
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise error_type(f"{path!s:.300}: {cause}. Give the path of {what}.") from error
    if text is None:
        raise error_type(f"{path}: this is a binary file. Give the path of {what}.")
    return text


def syntax_hint(text: str, line: int) -> str | None:
    """The next step, where a syntax error comes from pasting and is hard to see."""
    nearby = text.split("\n")[max(0, line - 2) : line]
    if any(one.lstrip().startswith("```") for one in nearby):
        return "Remove the Markdown fence around it."
    if any("\u00a0" in one for one in nearby):
        return "Replace the no-break space there with a plain one."
    if any(quote in nearby[-1] for quote in "\u201c\u201d"):
        return "Replace the curly quotes there with straight ones."
    return None


def read_json(path: Path, what: str, error_type: type[RubricStaticError]) -> Any:
    return parse_json(read_text(path, what, error_type), path, what, error_type)


def parse_json(text: str, path: Path, what: str, error_type: type[RubricStaticError]) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for key, value in pairs:
            if key in merged and merged[key] != value:
                raise error_type(f"{path}: an object has two values for '{key}'. Keep one.")
            merged[key] = value
        return merged

    if not text.strip():
        raise error_type(f"{path}: the file is empty. Give the path of {what}.")
    try:
        # Not strict, because a prompt is often pasted in with its tabs and line breaks.
        return json.loads(text, object_pairs_hook=without_repeats, strict=False)
    except json.JSONDecodeError as error:
        raise error_type(
            f"{path}:{error.lineno}:{error.colno}: not valid JSON ({error.msg}). "
            f"{syntax_hint(text, error.lineno) or 'JSON allows no comments or trailing commas.'}"
        ) from error
    except (RecursionError, ValueError) as error:
        raise error_type(f"{path}: not usable JSON ({error}). Give the path of {what}.") from error
