"""Seeded properties that hold for every example, however it is saved or spoiled."""

import json
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from rubric_static import Rubric, check
from tests.support import ROOT, workspace

EXAMPLES = ROOT / "examples"
CASES = [
    f"{name}/{quality}" for name in ("koog", "triage", "report") for quality in ("good", "flawed")
]
NOISE = [
    "(",
    ")",
    "{",
    "}",
    '"',
    '"""',
    "```",
    "\n",
    "...",
    "${",
    "@",
    "|",
    "#",
    ":",
    "\t",
    "é",
    "\0",
]
each_case = pytest.mark.parametrize("case", CASES)


def files_of(case):
    folder = EXAMPLES / case
    found = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return {
        file.relative_to(folder).as_posix(): file.read_text("utf-8")
        for file in found
        if "__pycache__" not in file.parts
    }


RUBRICS = {case: Rubric.load((EXAMPLES / case).parent) for case in CASES}


def verdicts(case, files):
    return [criterion.verdict for criterion in check(files, RUBRICS[case]).criteria]


def assert_sound(report, files):
    assert [d for d in report.diagnostics if d.code == "internal-error"] == []
    assert 0 <= report.score.low <= report.score.high <= report.score.max
    for criterion in report.criteria:
        assert criterion.reason
        assert criterion.evidence or criterion.verdict != "pass"
        for item in criterion.evidence:
            assert 1 <= item.line <= files[item.path].count("\n") + 1


def spoiled(text, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 1, 5, 60])
        text = text[:start] + rng.choice(["", text[start:end] * 2, *NOISE]) + text[end:]
    return text


@each_case
def test_prefixes_and_random_edits_give_a_sound_report(case):
    rng, files = random.Random(case), files_of(case)
    for _ in range(40):
        name = rng.choice(sorted(files))
        prefix = files[name][: rng.randrange(len(files[name]))]
        for text in (prefix, spoiled(files[name], rng)):
            changed = files | {name: text}
            assert_sound(check(changed, RUBRICS[case]), changed)


def upper_extension(name):
    stem, _, extension = name.rpartition(".")
    return f"{stem}.{extension.upper()}"


SAVED_AS = {
    "byte-order mark": lambda name, text: (name, text.encode("utf-8-sig")),
    "UTF-16": lambda name, text: (name, text.encode("utf-16")),
    "Windows-1252": lambda name, text: (name, text.encode("cp1252")),
    "CRLF": lambda name, text: (name, text.replace("\n", "\r\n").encode()),
    "no final newline": lambda name, text: (name, text.rstrip("\n")),
    "tabs": lambda name, text: (name, text.replace("    ", "\t")),
    "upper-case extension": lambda name, text: (upper_extension(name), text),
    "lower-case name": lambda name, text: (name.lower(), text),
    "one more folder": lambda name, text: (f"entr\u00e9e \u63d0\u51fa/{name}", text),
}


@each_case
@pytest.mark.parametrize("way", SAVED_AS)
def test_files_as_people_save_them(case, way):
    files = files_of(case)
    saved = dict(SAVED_AS[way](name, text) for name, text in files.items())
    assert verdicts(case, saved) == verdicts(case, files)


@pytest.mark.parametrize("way", [way for way in SAVED_AS if way not in ("tabs", "one more folder")])
def test_rubrics_and_check_files_as_people_save_them(way, tmp_path):
    folder = tmp_path / "bar\u00e8me"
    folder.mkdir()
    for name in ("criteria.json", "checks.yaml"):
        text = (
            (EXAMPLES / "koog" / name)
            .read_text()
            .replace("Review loop", "R\u00e9vision \u2014 loop")
        )
        name, content = SAVED_AS[way](name, text)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    report = check(files_of("koog/good"), folder)
    assert [(c.verdict, c.source) for c in report.criteria] == [("pass", "file")] * 6


@each_case
def test_file_order_and_threads_change_nothing(case):
    files = files_of(case)
    orders = [dict(random.Random(n).sample(sorted(files.items()), len(files))) for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        reports = list(pool.map(lambda order: check(order, RUBRICS[case]).to_dict(), orders))
    assert reports == [check(files, RUBRICS[case]).to_dict()] * 8


def python(script, *arguments, cwd=None, **environment):
    command = [sys.executable, "-B", "-c", script, *map(str, arguments)]
    done = subprocess.run(
        command, env=os.environ | environment, cwd=cwd, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_hash_seed_and_working_folder_change_nothing(tmp_path):
    script = (
        "import json, sys; from pathlib import Path; from rubric_static import check\n"
        "print(json.dumps([check(p, Path(p).parent).to_dict() for p in sys.argv[1:]]))"
    )
    folders = [EXAMPLES / case for case in CASES]
    runs = (("1", ROOT), ("2", tmp_path), ("3", EXAMPLES))
    [output] = {python(script, *folders, cwd=cwd, PYTHONHASHSEED=seed) for seed, cwd in runs}
    assert len(json.loads(output)) == len(CASES)


def test_check_opens_nothing_for_writing():
    script = """
import os, sys
from pathlib import Path
def watch(event, details):
    if event == "os.mkdir" or (event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)):
        print(event, details)
sys.addaudithook(watch)
from rubric_static import check
for path in sys.argv[1:]:
    check(path, Path(path).parent)
open(os.devnull, "w")
"""
    [only] = python(script, *(EXAMPLES / case for case in CASES)).splitlines()
    assert os.devnull in only


def test_importing_loads_no_heavy_library():
    script = "import sys; from rubric_static import check; print(*sys.modules)"
    assert {"networkx", "libcst", "markdown_it", "rich"}.isdisjoint(python(script).split())


@pytest.mark.parametrize(
    ("name", "unit"),
    [("a.py", "@d\ndef f{n}():\n    g()\n\n\n"), ("A.kt", "@d\nfun f{n}() {{\n    g()\n}}\n\n")],
)
def test_a_file_that_is_parsed_in_pieces_loses_nothing(name, unit):
    [module] = workspace({name: "".join(unit.format(n=n) for n in range(5000))}).modules()
    found = [(one.name, one.annotations[0].span.line, len(one.body)) for one in module.body]
    assert found == [(f"f{n}", 5 * n + 1, 1) for n in range(5000)]
    assert (module.damage, module.syntax_error) == ((), None)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("A.kt", 'val s = "' + '${"' * 1100),
        ("answer.md", '```kotlin\nval s = "' + '${"' * 1100 + "\n```"),
        ("A.kt", "val x = " + "!" * 20_000 + "y"),
        ("A.kt", "val x = y" + ".z()" * 5000),
        ("A.kt", "fun f() { " + "if (a) " * 5000 + "b() }"),
        ("A.kt", "val x: " + "List<" * 3000 + "Int" + ">" * 3000),
        ("a.py", "x=" + "+".join(["1"] * 20_000)),
        ("a.py", "x=" + "+".join(["1"] * 20_000) + "\ntype T = int"),
        ("a.py", "x = " + "(" * 5000 + ")" * 5000),
        ("a.py", "x = " + "lambda: " * 5000 + "1"),
        ("a.md", "> " * 5000 + "x\n" + "[" * 20_000),
        ("a.json", "[" * 50_000),
        ("a.yaml", "a: &a [x]\n" + "".join(f"k{n}: &a [*a, *a, *a]\n" for n in range(50))),
    ],
    ids=lambda value: value[:14],
)
def test_extreme_input_gives_a_report(name, text):
    for rubric in {RUBRICS[case] for case in CASES[::2]}:
        assert_sound(check({name: text}, rubric), {name: text})
