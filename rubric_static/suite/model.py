"""What a suite holds: scenarios, and the runs that answer them."""

from dataclasses import dataclass
from pathlib import Path

from rubric_static.rubric.model import Rubric

SCHEMA_VERSION = 1
ONLY_ARM = "default"
ONLY_RUN = "1"


@dataclass(frozen=True)
class Scenario:
    name: str
    rubric: Rubric | None
    """It is worth some points."""
    problem: str = ""
    """Why there is no rubric."""
    is_broken: bool = False
    """There is a rubric's file, and it cannot be read."""


@dataclass(frozen=True)
class Run:
    scenario: Scenario
    """Runs of one name may differ in their rubric, as between iterations."""
    arm: str
    name: str
    outputs: Path | None
    """A folder or a file. None if the run left nothing."""
    grading: Path
    """Where its grading file lies, or would be written."""

    @property
    def id(self) -> str:
        return f"{self.scenario.name}/{self.arm}/{self.name}"


@dataclass(frozen=True)
class Suite:
    name: str
    scenarios: tuple[Scenario, ...]
    runs: tuple[Run, ...]
