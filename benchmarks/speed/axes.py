"""The ways in which a submission grows. Each is measured at its size and at a tenth of that."""

import difflib
import email
import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import yaml

from benchmarks.speed.inputs import (
    SAMPLES,
    Files,
    answers,
    pattern_rubric,
    project,
    read,
    rubric_files,
)

_ROOT = Path(__file__).parents[2]
_SET_OF = {"kotlin": "koog", "python": "triage"}
_PYTHON = SAMPLES["python"]


class Case(NamedTuple):
    files: Files
    rubric: Path | Files
    baseline: Files | None = None


class Axis(NamedTuple):
    size: int
    unit: str
    build: Callable[[Path, int], Case]
    """From the folder of cases and a size."""


def _code_rubric(language: str) -> Files:
    return rubric_files(
        {
            "It prints": {"call": SAMPLES[language].prints},
            "It adds up": {"function": "total*"},
            "It does not exit": {"not": {"call": "exit"}},
        }
    )


def _more_code(language: str, cases: Path, files: int, lines: int) -> Case:
    """A real case with more code beside it, where a pack reads the language."""
    code = SAMPLES[language].files(files, lines)
    if language not in _SET_OF:
        return Case(code, _code_rubric(language))
    folder = cases / _SET_OF[language]
    return Case(read(project(folder)) | code, folder)


def _files(language: str, cases: Path, count: int) -> Case:
    return _more_code(language, cases, count, 100)


def _long_file(language: str, cases: Path, lines: int) -> Case:
    return _more_code(language, cases, 1, lines)


def _pattern_lines(cases: Path, lines: int) -> Case:
    return Case(SAMPLES["typescript"].files(1, lines), pattern_rubric("typescript"))


def _entries(cases: Path, count: int) -> Case:
    files = read(_ROOT / "examples/triage/good", "*.py")
    entries = "".join(f'    "code {n:05}": Rating.MINOR,\n' for n in range(count))
    files["faults.py"] = files["faults.py"].replace("SIGNS = {\n", "SIGNS = {\n" + entries)
    return Case(files, _ROOT / "examples/triage")


def _fences(cases: Path, count: int) -> Case:
    steps = (f"Step {n} adds:\n\n```python\n{_PYTHON.code(10, n)}```\n\n" for n in range(count))
    return Case({"answer.md": "".join(steps)}, _code_rubric("python"))


def _repeats(name: str, cases: Path, count: int) -> Case:
    return Case({"answer.md": f"{answers(cases / name)[0]}\n" * count}, cases / name)


def _package(cases: Path, count: int) -> Case:
    """Copies of the standard library's `email`, each under a name of its own."""
    files = {
        f"email{n}/{name}": re.sub(r"\bemail\b", f"email{n}", text)
        for name, text in read(Path(email.__file__).parent, "*.py").items()
        for n in range(count)
    }
    checks = yaml.safe_load((_ROOT / "benchmarks/authored/p08.yaml").read_text("utf-8"))
    for entry in checks["criteria"].values():
        del entry["digest"]
    return Case(files, rubric_files(**checks))


def _hunks(has_baseline: bool, cases: Path, count: int) -> Case:
    old = _PYTHON.code(10 * count)
    new = old.replace("amount = 0", "amount = 1")
    sides = old.splitlines(keepends=True), new.splitlines(keepends=True)
    patch = ["--- a/ledger.py\n+++ b/ledger.py\n"]
    for start in range(0, 10 * count, 10):
        _, _, _, *rows = difflib.unified_diff(*(side[start : start + 8] for side in sides), n=8)
        patch += [f"@@ -{start + 1},8 +{start + 1},8 @@\n", *rows]
    baseline = {"ledger.py": old} if has_baseline else None
    return Case({"change.patch": "".join(patch)}, _code_rubric("python"), baseline)


def _edit_blocks(cases: Path, count: int) -> Case:
    blocks = (
        f"ledger.py\n```python\n<<<<<<< SEARCH\ndef total{n}(items, rate=2):\n=======\n"
        f"def total{n}(items, rate=3):\n>>>>>>> REPLACE\n```\n\n"
        for n in range(count)
    )
    baseline = {"ledger.py": _PYTHON.code(10 * count)}
    return Case({"answer.md": "".join(blocks)}, _code_rubric("python"), baseline)


def _cells(cases: Path, count: int) -> Case:
    sources = (_PYTHON.code(10, n).splitlines(keepends=True) for n in range(count))
    cells = [{"cell_type": "code", "source": source, "outputs": []} for source in sources]
    metadata = {"kernelspec": {"language": "python"}}
    notebook = json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}, indent=1)
    return Case({"ledger.ipynb": notebook}, _code_rubric("python"))


def _report(more: str) -> Case:
    text = (_ROOT / "examples/report/good/review.md").read_text("utf-8")
    text = text.replace("## Next steps", f"{more}\n## Next steps")
    return Case({"review.md": text}, _ROOT / "examples/report")


def _sections(cases: Path, count: int) -> Case:
    sections = (
        f"## Minute {n}\n\nThe gateway refused {n} payments, so we did not retry them. "
        "Nobody was charged twice.\n\n- The queue was **still** growing.\n- `probe` saw none.\n"
        for n in range(count)
    )
    return _report("\n".join(sections))


def _rows(cases: Path, count: int) -> Case:
    rows = "".join(f"| Shard {n} | PASS | It answered in {n} ms. |\n" for n in range(count))
    files = _report(f"| Host | Result | Note |\n|---|---|---|\n{rows}").files
    cells = {"columns": ["Host", "Result"], "cells": {"Result": {"one_of": ["PASS"]}}}
    checks = {
        "Every host is up": {"table": cells | {"every": True}},
        "Checkout is up": {"status": {"items": ["checkout"], "results": {"checkout": "pass"}}},
    }
    return Case(files, rubric_files(checks))


AXES = {
    **{f"{name}-files": Axis(1000, "files", partial(_files, name)) for name in _SET_OF},
    **{f"{name}-lines": Axis(100_000, "lines", partial(_long_file, name)) for name in SAMPLES},
    "pattern-lines": Axis(100_000, "lines under a `code` check", _pattern_lines),
    "entries": Axis(20_000, "entries in a classifier's dict", _entries),
    "fences": Axis(10_000, "fences", _fences),
    **{
        f"{name}-repeats": Axis(100, "copies of an answer", partial(_repeats, name))
        for name in _SET_OF.values()
    },
    "package": Axis(10, "copies of the package `email`", _package),
    "hunks": Axis(5000, "hunks of a patch", partial(_hunks, True)),
    "bare-hunks": Axis(5000, "hunks without their original", partial(_hunks, False)),
    "edit-blocks": Axis(5000, "edit blocks", _edit_blocks),
    "cells": Axis(5000, "cells of a notebook", _cells),
    "report": Axis(5000, "sections of a report", _sections),
    "rows": Axis(20_000, "rows of a table", _rows),
}
