"""The measures. Each gives the lines to print."""

import json
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from markdown_it import MarkdownIt
from tree_sitter import Parser
from tree_sitter_language_pack import get_language

from benchmarks.speed.axes import AXES
from benchmarks.speed.growth import LaidOut, growth
from benchmarks.speed.inputs import (
    SAMPLES,
    SETS,
    answers,
    pattern_rubric,
    project,
    submissions,
    write,
)
from benchmarks.speed.timing import medians, megabytes, processor_time, run
from rubric_static import Report, Rubric, check

COMMAND = Path(sys.executable).with_name("rubric-static")
EXTENSIONS = {".kt": "kotlin", ".kts": "kotlin", ".py": "python"}


@dataclass(frozen=True)
class Bench:
    cases: Path
    scratch: Path
    tools: Path | None
    cpu: bool
    quick: bool

    @property
    def _clock(self) -> Callable[[], float]:
        return processor_time if self.cpu else time.perf_counter

    def _seconds(self, runs: int, *tasks: Callable[[], object]) -> list[float]:
        return medians(self._clock, 1 if self.quick else runs, *tasks)

    def _tool(self, name: str) -> str:
        advice = f"{name} was not found. Install it, and name its folder with --tools."
        return shutil.which(name, path=self.tools) or sys.exit(advice)

    def cold(self) -> Iterator[str]:
        """A whole rubric, against one rule of Semgrep and one pattern of ast-grep."""
        for language, name, call in (("kotlin", "koog", "edge"), ("python", "triage", "print")):
            yield self._cold(language, call, project(self.cases / name), self.cases / name)
        for language in ("typescript", "java"):
            sample = SAMPLES[language]
            rubric = write(self.scratch / language, pattern_rubric(language))
            folder = write(rubric / "submission", sample.files(3, 100))
            yield self._cold(language, sample.prints, folder, rubric)

    def _cold(self, language: str, call: str, folder: Path, rubric: Path) -> str:
        rule = self.scratch / "rule.json"
        found = {"id": "one", "message": "found", "severity": "INFO", "pattern": f"{call}(...)"}
        rule.write_text(json.dumps({"rules": [found | {"languages": [language]}]}))
        commands = (
            (COMMAND, "check", folder, "--rubric", rubric),
            (self._tool("semgrep"), "scan", "--no-git-ignore", "--config", rule, folder),
            (self._tool("ast-grep"), "run", "-l", language, "-p", f"{call}($$$)", folder),
        )
        ours, semgrep, ast_grep = self._seconds(5, *(partial(run, *words) for words in commands))
        return (
            f"cold command, {language}: {ours:.3f} s; Semgrep {semgrep:.2f} s "
            f"({semgrep / ours:.1f} times as long); ast-grep {ast_grep:.3f} s"
        )

    def overhead(self) -> Iterator[str]:
        """`check()` with a loaded rubric, against only reading and parsing."""
        tasks, counts = [], []
        for name in SETS:
            folders = submissions(self.cases / name)[: 2 if self.quick else None]
            tasks += [
                partial(_check_all, folders, Rubric.load(self.cases / name)),
                _parser(folders),
            ]
            counts.append(len(folders))
        times = self._seconds(9, *tasks)
        rows = list(zip(SETS, counts, times[::2], times[1::2], strict=True))
        rows.append(("both", sum(counts), sum(times[::2]), sum(times[1::2])))
        for name, count, checking, parsing in rows:
            yield (
                f"check(), {name}: {checking / count * 1000:.1f} ms a submission, "
                f"{checking / parsing:.1f} times reading and parsing alone"
            )

    def scaling(self, names: Iterable[str] = AXES) -> Iterator[str]:
        """Ten times the input."""
        for name in names:
            axis = AXES[name]
            size = max(10, axis.size // 500) if self.quick else axis.size
            small, large = (self._lay_out(name, count) for count in (size // 10, size))
            with get_context("spawn").Pool(1) as process:
                found = process.apply(growth, (self._clock, small, large))
            yield (
                f"{name}: {found.ratio:.1f} times the time; {found.seconds:.1f} s and "
                f"{found.megabytes:.0f} MB at {size:,} {axis.unit}; "
                f"decides {', then '.join(found.decided)}"
            )

    def _lay_out(self, name: str, count: int) -> LaidOut:
        files, rubric, baseline = AXES[name].build(self.cases, count)
        folder = self.scratch / name / str(count)
        if not isinstance(rubric, Path):
            rubric = write(folder / "rubric", rubric)
        start = write(folder / "baseline", baseline) if baseline else None
        return LaidOut(write(folder / "submission", files), rubric, start)

    def batch(self) -> Iterator[str]:
        """Two cores against one, in elapsed time, and memory against a tenth of the answers."""
        texts, size = answers(self.cases / "koog"), 10 if self.quick else 2000

        def timed(count: int, jobs: int) -> tuple[float, float]:
            lines = (json.dumps({"answer": texts[n % len(texts)]}) + "\n" for n in range(count))
            path = self.scratch / "answers.jsonl"
            path.write_text("".join(lines))
            start = time.perf_counter()
            memory = megabytes(
                COMMAND, "batch", path, "--rubric", self.cases / "koog", "--jobs", jobs
            )
            return time.perf_counter() - start, memory

        (_, little), (one, _), (two, much) = timed(size // 10, 2), timed(size, 1), timed(size, 2)
        yield (
            f"batch of {size:,}: {two:.0f} s on two cores, {one / two:.2f} times as fast as on "
            f"one; {much:.0f} MB, against {little:.0f} MB for {size // 10:,}"
        )


def _check_all(folders: list[Path], rubric: Rubric) -> list[Report]:
    return [check(folder, rubric) for folder in folders]


def _parser(folders: list[Path]) -> Callable[[], None]:
    """A task that reads every file, and parses its Markdown, Kotlin and Python."""
    markdown = MarkdownIt("commonmark").enable("table")
    parsers = {name: Parser(get_language(name)) for name in ("kotlin", "python")}
    tags = {key[1:]: name for key, name in EXTENSIONS.items()} | {name: name for name in parsers}

    def only_parse() -> None:
        for file in (file for folder in folders for file in folder.rglob("*") if file.is_file()):
            data = file.read_bytes()
            if file.suffix in EXTENSIONS:
                parsers[EXTENSIONS[file.suffix]].parse(data)
            for token in markdown.parse(data.decode()) if file.suffix == ".md" else ():
                if token.type == "fence" and token.info in tags:
                    parsers[tags[token.info]].parse(token.content.encode())

    return only_parse
