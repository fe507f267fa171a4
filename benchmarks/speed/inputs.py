"""Submissions and rubrics to measure with."""

import json
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import NamedTuple

SETS = ("koog", "triage")
Files = dict[str, str]


class Sample(NamedTuple):
    """Ten lines of ordinary code, and the function that they print with."""

    extension: str
    prints: str
    unit: str
    opening: str = ""

    def code(self, lines: int, first: int = 0) -> str:
        units = range(first, first + max(1, lines // 10))
        return self.opening + "".join(Template(self.unit).safe_substitute(n=n) for n in units)

    def files(self, count: int, lines: int) -> Files:
        return {f"more{n}{self.extension}": self.code(lines, n * lines) for n in range(count)}


SAMPLES = {
    "kotlin": Sample(
        ".kt",
        "println",
        """\
class Ledger$n(private val rate: Int) {
    fun total(items: List<Int>): Int {
        val sum = items.filter { it > $n }.sum()
        if (sum == 0) {
            println("none in $items")
        }
        return sum * rate
    }
}

""",
    ),
    "python": Sample(
        ".py",
        "print",
        """\
def total$n(items, rate=2):
    kept = [item for item in items if item > $n]
    amount = 0
    for item in kept:
        amount += item * rate
    if not kept:
        print(f"none in {items}")
    return amount


""",
    ),
    "typescript": Sample(
        ".ts",
        "console.log",
        """\
export class Ledger$n {
  total(items: number[], rate = 2): number {
    const kept = items.filter((item) => item > $n);
    if (kept.length === 0) {
      console.log(`none in ${items}`);
    }
    return kept.length * rate;
  }
}

""",
    ),
    "java": Sample(
        ".java",
        "System.out.println",
        """\
class Ledger$n {
    long total(List<Integer> items, int rate) {
        long kept = items.stream().filter(item -> item > $n).count();
        if (kept == 0) {
            System.out.println("none in " + items);
        }
        return kept * rate;
    }
}

""",
        "import java.util.List;\n\n",
    ),
    "go": Sample(
        ".go",
        "fmt.Println",
        """\
func total$n(items []int, rate int) (amount int) {
    for _, item := range items {
        amount += item * rate
    }
    if amount < $n {
        fmt.Println("too few in", items)
    }
    return amount
}

""",
        'package ledger\n\nimport "fmt"\n\n',
    ),
}


def write(folder: Path, files: Mapping[str, str]) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def read(folder: Path, pattern: str = "*") -> Files:
    files = (file for file in sorted(folder.rglob(pattern)) if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_text("utf-8") for file in files}


def rubric_files(criteria: Mapping[str, object], **sections: object) -> Files:
    """A rubric and its check file, from the check for each criterion's name."""
    checks = {"version": 1, **sections, "criteria": criteria}
    return {"criteria.json": json.dumps(list(criteria)), "checks.yaml": json.dumps(checks)}


def pattern_rubric(language: str) -> Files:
    code = {"pattern": f"{SAMPLES[language].prints}($$$)", "language": language}
    return rubric_files({"It prints": {"code": code}})


def bundled_cases(folder: Path) -> Path:
    """Lay out the benchmark's own sets, with a folder for each submission."""
    for name in SETS:
        files = read(Path(__file__).with_name("cases") / name)
        for case in map(json.loads, files.pop("submissions.jsonl").splitlines()):
            write(folder / name / case["id"], case["files"])
        write(folder / name, files)
    return folder


def submissions(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_dir())


def project(folder: Path) -> Path:
    """A set's first case that is a project, and not a chat answer."""
    return next(path for path in submissions(folder) if not (path / "answer.md").exists())


def answers(folder: Path) -> list[str]:
    return list(read(folder, "answer.md").values())
