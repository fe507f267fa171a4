"""One project, written out in each of the forms in which agents hand work in."""

import difflib
import json

from rubric_static.answers.catalog import language_of_file

DRAFT = "```python\nimport pickle\n\ndef classify(code):\n    return eval(code)\n```\n"


def fence(name, text, tag=None):
    tag = language_of_file(name) if tag is None else tag
    return f"```{tag}\n{text}```\n"


def signed(sign, text):
    return "".join(sign + line for line in text.splitlines(keepends=True))


def diff(before, after):
    return "".join(
        f"diff --git a/{name} b/{name}\n"
        + "".join(
            difflib.unified_diff(
                before.get(name, "").splitlines(keepends=True),
                after.get(name, "").splitlines(keepends=True),
                f"a/{name}" if name in before else "/dev/null",
                f"b/{name}" if name in after else "/dev/null",
            )
        )
        for name in sorted(before.keys() | after.keys())
        if before.get(name) != after.get(name)
    )


def notebook(*cells, indent=1):
    written = [
        {"cell_type": kind, "metadata": {}, "source": text.splitlines(keepends=True)}
        for kind, text in cells
    ]
    return json.dumps({"cells": written, "metadata": {}, "nbformat": 4}, indent=indent)


def replacement(old, new):
    return f"<<<<<<< SEARCH\n{old}=======\n{new}>>>>>>> REPLACE\n"


def _each(files, write):
    return "\n".join(write(name, text) for name, text in files.items())


def _fenced(files):
    return _each(files, lambda name, text: f"### {name}\n\n{fence(name, text)}")


def _heredocs(files):
    return _each(files, lambda name, text: f"cat > {name} <<'END'\n{text}END\n")


def _spoiled(files):
    """The project as it was before the work: each file with a line missing and a wrong one."""
    spoiled = {}
    for name, text in files.items():
        lines = text.splitlines(keepends=True)
        lines[len(lines) // 2] = "an earlier line\n"
        spoiled[name] = "".join(lines[:-1])
    return spoiled


def _replacements(before, after):
    return _each(after, lambda n, text: f"{n}\n{fence(n, replacement(before.get(n, ''), text))}")


def _answer(text):
    return {"answer.md": text}


# Each gives the submission, and its baseline if it needs one.
FORMS = {
    "fences": lambda files: (_answer(_fenced(files)), None),
    "after reasoning": lambda files: (_answer(f"<think>\n{DRAFT}</think>{_fenced(files)}"), None),
    "after a first version": lambda files: (
        _answer(
            _fenced(_spoiled(files))
            + _each(files, lambda n, text: f"\nThe final version of `{n}`:\n\n{fence(n, text)}")
        ),
        None,
    ),
    "corrected by a diff": lambda files: (
        _answer(
            f"{_fenced(_spoiled(files))}\nFix:\n\n````diff\n{diff(_spoiled(files), files)}````\n"
        ),
        None,
    ),
    "patch": lambda files: ({"solution.patch": diff({}, files)}, None),
    "patch on a baseline": lambda files: (
        {"solution.patch": diff(_spoiled(files), files)},
        _spoiled(files),
    ),
    "series of patches": lambda files: (
        {"1.patch": diff({}, _spoiled(files)), "2.patch": diff(_spoiled(files), files)},
        None,
    ),
    "fenced diff": lambda files: (_answer(fence("", diff({}, files), "diff")), None),
    "untagged diff on a baseline": lambda files: (
        _answer(f"````\n{diff(_spoiled(files), files)}````\n"),
        _spoiled(files),
    ),
    "bare diff": lambda files: (_answer(f"Done.\n\n{diff({}, files)}\nThat is all.\n"), None),
    "envelope": lambda files: (
        _answer(
            "*** Begin Patch\n"
            + "".join(f"*** Add File: {n}\n{signed('+', text)}" for n, text in files.items())
            + "*** End Patch\n"
        ),
        None,
    ),
    "search and replace": lambda files: (_answer(_replacements({}, files)), None),
    "search and replace on a baseline": lambda files: (
        _answer(_replacements(_spoiled(files), files)),
        _spoiled(files),
    ),
    "file tags": lambda files: (
        _answer(_each(files, lambda name, text: f'<file path="{name}">\n{text}</file>\n')),
        None,
    ),
    "here-documents": lambda files: (_answer(fence("", _heredocs(files), "bash")), None),
    "script": lambda files: ({"make.sh": _heredocs(files)}, None),
    "notebook": lambda files: (
        {"a.ipynb": notebook(*(("code", f"%%writefile {n}\n{t}") for n, t in files.items()))},
        None,
    ),
    "beside a harness": lambda files: (
        {
            **files,
            "transcript.md": f"User: Go.\n\nAssistant: First I tried\n\n{DRAFT}",
            "grading.json": '{"expectations": [{"text": "calls eval()", "passed": true}]}',
        },
        None,
    ),
}
