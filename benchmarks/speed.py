"""Measures the speed targets, each as a ratio within one run.

    python benchmarks/speed.py CASES TOOLS [MEASURE ...]

CASES holds the labelled sets `koog` and `triage`. TOOLS holds `semgrep` and `ast-grep`.
"""

import gc
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from markdown_it import MarkdownIt
from tree_sitter import Parser
from tree_sitter_language_pack import get_language

from rubric_static import Rubric, check

COMMAND = str(Path(sys.executable).with_name("rubric-static"))
EXTENSIONS = {".kt": "kotlin", ".kts": "kotlin", ".py": "python"}
QUIET = {**os.environ, "SEMGREP_SEND_METRICS": "off", "SEMGREP_ENABLE_VERSION_CHECK": "0"}
FILLER = {
    "koog": (
        ".kt",
        "class Ledger{n}(private val rate: Int) {{\n    fun total(items: List<Int>): Int {{\n"
        "        val sum = items.filter {{ it > {n} }}.sum()\n        if (sum == 0) {{\n"
        '            println("none in $items")\n        }}\n'
        "        return sum * rate\n    }}\n}}\n\n",
    ),
    "triage": (
        ".py",
        "def total{n}(items, rate=2):\n    kept = [item for item in items if item > {n}]\n"
        "    amount = 0\n    for item in kept:\n        amount += item * rate\n"
        '    if not kept:\n        print(f"none in {{items}}")\n    return amount\n\n\n',
    ),
}


def seconds(*tasks: Callable[[], object], runs: int) -> list[float]:
    """Each task's median time. They take turns, so a busy moment slows them alike."""
    times: list[list[float]] = [[] for _ in tasks]
    for _ in range(runs + 1):
        for task, taken in zip(tasks, times, strict=True):
            # Or one task would pay for collecting the garbage of the one before it.
            gc.collect()
            start = time.perf_counter()
            task()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken[1:]) for taken in times]


def run(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), env=QUIET, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"exit {done.returncode}: {' '.join(map(str, command))}\n{done.stderr}")
    return done.stdout


def megabytes(*command: object) -> float:
    """The peak memory of a command's largest process, on Linux."""
    # A child starts with its parent's peak, so a small process has to be the parent.
    script = (
        "import resource, subprocess, sys\n"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(run(sys.executable, "-c", script, *command)) / 1024


def submissions(cases: Path, name: str) -> list[Path]:
    return sorted(path for path in (cases / name).iterdir() if path.is_dir())


def project(cases: Path, name: str) -> Path:
    """The first case that is a project, and not a chat answer."""
    return next(path for path in submissions(cases, name) if not (path / "answer.md").exists())


def cold(cases: Path, tools: Path, scratch: Path) -> Iterator[str]:
    for name, language, call in (("koog", "kotlin", "edge"), ("triage", "python", "print")):
        folder, rule = project(cases, name), scratch / "rule.json"
        found = {"id": "one", "message": "found", "severity": "INFO", "pattern": f"{call}(...)"}
        rule.write_text(json.dumps({"rules": [found | {"languages": [language]}]}))
        ours, semgrep, ast_grep = seconds(
            partial(run, COMMAND, "check", folder, "--rubric", cases / name),
            partial(run, tools / "semgrep", "scan", "--no-git-ignore", "--config", rule, folder),
            partial(run, tools / "ast-grep", "run", "-l", language, "-p", f"{call}($$$)", folder),
            runs=9,
        )
        yield (
            f"cold command, {language}: {ours:.2f} s; Semgrep {semgrep:.2f} s "
            f"({semgrep / ours:.1f} times as long); ast-grep {ast_grep:.3f} s"
        )


def overhead(cases: Path, tools: Path, scratch: Path) -> Iterator[str]:
    markdown = MarkdownIt("commonmark").enable("table")
    parsers = {name: Parser(get_language(name)) for name in ("kotlin", "python")}
    tags = {
        **{key[1:]: name for key, name in EXTENSIONS.items()},
        **{name: name for name in parsers},
    }
    sets = {name: Rubric.load(cases / name) for name in FILLER}
    folders = [
        (folder, rubric) for name, rubric in sets.items() for folder in submissions(cases, name)
    ]

    def only_parse() -> None:
        for file in (file for folder, _ in folders for file in folder.rglob("*") if file.is_file()):
            data = file.read_bytes()
            if file.suffix in EXTENSIONS:
                parsers[EXTENSIONS[file.suffix]].parse(data)
            for token in markdown.parse(data.decode()) if file.suffix == ".md" else ():
                if token.type == "fence" and token.info in tags:
                    parsers[tags[token.info]].parse(token.content.encode())

    checking, parsing = seconds(lambda: [check(*pair) for pair in folders], only_parse, runs=9)
    yield (
        f"check(): {checking / len(folders) * 1000:.1f} ms a submission, "
        f"{checking / parsing:.1f} times reading and parsing alone"
    )


def grown(cases: Path, name: str, folder: Path, files: int, lines: int) -> Path:
    """A real case, with more code beside it."""
    source = project(cases, name)
    for file in (file for file in source.rglob("*") if file.is_file()):
        (folder / file.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        (folder / file.relative_to(source)).write_bytes(file.read_bytes())
    extension, unit = FILLER[name]
    units = lines // unit.count("\n")
    for index in range(files):
        text = "".join(unit.format(n=index * units + n) for n in range(units))
        (folder / f"more{index}{extension}").write_text(text)
    return folder


def scaling(cases: Path, tools: Path, scratch: Path) -> Iterator[str]:
    for name in FILLER:
        rubric = Rubric.load(cases / name)
        for what, sizes in (
            ("10 times the files", ((100, 100), (1000, 100))),
            ("one file 10 times as long", ((1, 10_000), (1, 100_000))),
        ):
            folders = [grown(cases, name, scratch / f"{name}{size}", *size) for size in sizes]
            small, large = seconds(*(partial(check, folder, rubric) for folder in folders), runs=3)
            memory = megabytes(COMMAND, "check", folders[1], "--rubric", cases / name)
            yield (
                f"{name}, {what}: {large / small:.1f} times the time; "
                f"{large:.1f} s and {memory:.0f} MB at 100,000 lines"
            )


def batch(cases: Path, tools: Path, scratch: Path) -> Iterator[str]:
    answers = [path.read_text() for path in sorted(cases.glob("koog/*/answer.md"))]

    def timed(count: int, jobs: int) -> tuple[float, float]:
        lines = (json.dumps({"answer": answers[n % len(answers)]}) + "\n" for n in range(count))
        with (scratch / "answers.jsonl").open("w") as file:
            file.writelines(lines)
        start = time.perf_counter()
        memory = megabytes(COMMAND, "batch", file.name, "--rubric", cases / "koog", "--jobs", jobs)
        return time.perf_counter() - start, memory

    (_, little), (one, _), (two, much) = timed(500, 2), timed(5000, 1), timed(5000, 2)
    yield (
        f"batch of 5,000: {two:.0f} s on two cores, {one / two:.2f} times as fast as on one; "
        f"{much:.0f} MB, against {little:.0f} MB for 500"
    )


def main(cases: str, tools: str, chosen: Sequence[str]) -> None:
    if not all((Path(cases) / name).is_dir() for name in FILLER):
        sys.exit(f"{cases}: it lacks the sets koog and triage. Set CASES to their folder.")
    for measure in (cold, overhead, scaling, batch):
        if not chosen or measure.__name__ in chosen:
            with tempfile.TemporaryDirectory() as scratch:
                for line in measure(Path(cases), Path(tools), Path(scratch)):
                    print(line, flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2], sys.argv[3:])
