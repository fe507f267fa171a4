"""A first check file for a rubric."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rubric_static.authoring.yaml_text import comment, dumped
from rubric_static.errors import UsageError
from rubric_static.report.numbers import shown
from rubric_static.rubric.binding import Binding
from rubric_static.rubric.check_file import FORMAT_VERSION
from rubric_static.rubric.model import normalised

_HEAD = f"""\
# A criterion with no entry here gets a pack's check or an inferred one, or goes to the judge.
# `digest` pins a check to the criterion's wording: once that changes, the check decides nothing.
# `rubric-static explain` reads the checks back, and `rubric-static schema` lists every key.
version: {FORMAT_VERSION}
criteria:
"""
_ORIGINS = {
    "pack": "From a bundled pack.",
    "inferred": "Inferred from the wording. Read it before you rely on it.",
    "none": "No check. To add one, uncomment these lines and replace 'judge'.",
}


def starter(bindings: Sequence[Binding]) -> str:
    names = Counter(normalised(binding.criterion.name) for binding in bindings)
    entries = [_entry(b, names[normalised(b.criterion.name)] > 1) for b in bindings]
    return _HEAD + "".join(f"\n{textwrap.indent(entry, '  ')}" for entry in entries)


def _entry(binding: Binding, shares_name: bool) -> str:
    criterion = binding.criterion
    about = comment(f"{shown(float(criterion.max_score))} points. {criterion.description}")
    if shares_name:
        return about + comment(f"'{criterion.name}' names several criteria. Rename it to list it.")
    written = binding.written or {"judge": "no check has been written"}
    entry = dumped({criterion.name: {"digest": criterion.digest, **written}})
    commented = entry if binding.written else textwrap.indent(entry, "# ")
    return about + comment(_ORIGINS[binding.source]) + commented


def write_new(path: Path, text: str) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError as error:
        raise UsageError(
            f"{path} exists, and is left as it is. Choose another path with --output."
        ) from error
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}. Choose another path with --output.") from error
