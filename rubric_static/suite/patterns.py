"""Finds runs by the user's pattern, such as `runs/{scenario}/{arm}/{run}`."""

import glob
import os
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from rubric_static.answers.catalog import is_code, language_of_file
from rubric_static.errors import UsageError, did_you_mean
from rubric_static.suite.layouts import Place, is_harness_file, place_at

_PLACEHOLDERS = ("scenario", "arm", "run")


def by_pattern(pattern: str, scenarios: Collection[str]) -> Iterator[tuple[dict[str, str], Place]]:
    """Each path that matches, with what its placeholders stand for."""
    pieces = re.split(r"(\{[^{}]*\}|\*)", Path(pattern).expanduser().as_posix())
    for name in (piece[1:-1] for piece in pieces[1::2] if piece != "*"):
        if name not in _PLACEHOLDERS:
            raise UsageError(
                f"The runs' pattern has {{{name}}}. {did_you_mean(name, _PLACEHOLDERS)}"
            )
    expression = re.compile(_expression(pieces, scenarios))
    nested = [name for name in scenarios if "/" in name]
    paths = {
        Path(path).as_posix()
        for scenario in ("*", *map(glob.escape, nested))
        for path in glob.glob(_glob(pieces, scenario))
    }
    # With a placeholder last, a pattern also matches the notes and logs that lie beside runs.
    only_folders = not pieces[-1] and any(map(os.path.isdir, paths))
    for path in sorted(paths):
        found = expression.fullmatch(path)
        is_stray = not os.path.isdir(path) and (only_folders or is_harness_file(Path(path).name))
        if found and not is_stray:
            names = found.groupdict()
            if not any(name.startswith(f"{names.get('scenario')}/") for name in nested):
                yield names, _place(Path(path))


def _place(path: Path) -> Place:
    """A project may have an `outputs` folder of its own, beside its code."""
    place = place_at(path)
    if place.path == path and path.is_dir() and place.outputs != path:
        names = os.listdir(path)
        if "src" in names or any(is_code(language_of_file(name)) for name in names):
            return replace(place, outputs=path)
    return place


def _glob(pieces: list[str], scenario: str) -> str:
    return "".join(
        glob.escape(piece) if index % 2 == 0 else scenario if piece == "{scenario}" else "*"
        for index, piece in enumerate(pieces)
    )


def _expression(pieces: list[str], scenarios: Collection[str]) -> str:
    """Known names come first, so that `{scenario}-{arm}` splits where a scenario's name ends."""
    known = "".join(f"{re.escape(name)}|" for name in sorted(scenarios, key=len, reverse=True))
    parts = []
    for index, piece in enumerate(pieces):
        name = piece[1:-1]
        if index % 2 == 0:
            parts.append(re.escape(piece))
        elif piece == "*":
            parts.append("[^/]*")
        elif piece in pieces[:index]:
            parts.append(f"(?P={name})")
        else:
            parts.append(f"(?P<{name}>{known if name == 'scenario' else ''}[^/]+)")
    return "".join(parts)
