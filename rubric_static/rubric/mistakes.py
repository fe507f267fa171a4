"""Mistakes in a YAML file, gathered so that all show at once, each with its line."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from yaml import Node


class Invalid(Exception):
    """Mistakes, each with the node that holds it."""

    def __init__(self, problems: list[tuple[Node, str]]) -> None:
        super().__init__(problems)
        self.problems = problems


def mistake(node: Node, message: str) -> Invalid:
    return Invalid([(node, message)])


def located(problems: list[tuple[Node, str]], path: Path | None) -> str:
    """The mistakes in the order of the file, one a line."""
    lines = {(node.start_mark.line + 1 if node.start_mark else 0, text) for node, text in problems}
    return "\n".join(
        f"{path}:{line}: {text}" if path else f"checks: {text}" for line, text in sorted(lines)
    )


class Gathering:
    """Lets several steps fail before anything is raised, so all mistakes show at once."""

    def __init__(self) -> None:
        self.problems: list[tuple[Node, str]] = []

    def attempt(self, step: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return step(*arguments)
        except Invalid as error:
            self.problems += error.problems
            return None

    def finish(self) -> None:
        if self.problems:
            raise Invalid(self.problems)
