"""The share of points that get an inferred check, over a file with one rubric on each line.

A line is a rubric, or an object that has one under `rubric`.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from rubric_static import Rubric
from rubric_static.rubric.binding import Binding, bind

_DIRECTIONS = {
    frozenset({"pass", "fail"}): "can pass or fail",
    frozenset({"pass"}): "can only pass",
    frozenset({"fail"}): "can only fail",
}


def bindings(path: Path) -> Iterator[Binding]:
    for line in filter(str.strip, path.read_text(encoding="utf-8").split("\n")):
        data = json.loads(line)
        rubric = Rubric.load(data.get("rubric", data) if isinstance(data, dict) else data)
        yield from bind(rubric, None, ["inferred"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rubrics", type=Path, help="a rubrics.jsonl")
    scores: dict[str, list[float]] = defaultdict(list)
    for binding in bindings(parser.parse_args().rubrics):
        groups = ["get a check", _DIRECTIONS[binding.check.proves()]] if binding.check else []
        for group in ("in all", *groups):
            scores[group].append(float(binding.criterion.max_score))
    for group in ("in all", "get a check", *_DIRECTIONS.values()):
        share = 100 * sum(scores[group]) / (sum(scores["in all"]) or 1)
        print(f"{share:5.1f}% of points, {len(scores[group]):5} criteria {group}")


if __name__ == "__main__":
    main()
