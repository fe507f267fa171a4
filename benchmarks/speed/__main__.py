"""Prints the figures of the chosen measures."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.speed.axes import AXES
from benchmarks.speed.inputs import SETS, bundled_cases
from benchmarks.speed.measures import Bench

MEASURES = ("cold", "overhead", "scaling", "batch")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.speed")
    known = [*MEASURES, *AXES]
    parser.add_argument("names", nargs="*", metavar="MEASURE", help=f"any of: {', '.join(known)}")
    parser.add_argument("--cases", type=Path, help="a folder with the sets koog and triage")
    parser.add_argument("--tools", type=Path, help="where semgrep and ast-grep are, if not on PATH")
    parser.add_argument("--cpu", action="store_true", help="processor time, not elapsed time")
    parser.add_argument("--quick", action="store_true", help="tiny inputs, to see that it works")
    given = parser.parse_intermixed_args()
    if unknown := [name for name in given.names if name not in known]:
        parser.error(f"there is no measure '{unknown[0]}'. Choose from: {', '.join(known)}")
    if given.cases and not all((given.cases / name).is_dir() for name in SETS):
        parser.error(f"{given.cases} lacks the sets koog and triage")
    with tempfile.TemporaryDirectory() as scratch:
        cases = given.cases or bundled_cases(Path(scratch, "cases"))
        bench = Bench(cases, Path(scratch), given.tools, given.cpu, given.quick)
        for name in given.names or MEASURES:
            for line in bench.scaling([name]) if name in AXES else getattr(bench, name)():
                print(line, flush=True)


if __name__ == "__main__":
    main()
