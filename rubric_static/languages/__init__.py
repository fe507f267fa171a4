"""Front ends. Whatever a grammar gets wrong is mended here, and nothing above sees its nodes."""

from importlib import import_module
from typing import Protocol

from rubric_static.facts.code import Module
from rubric_static.facts.source import Source

STRUCTURAL_LANGUAGES = ("kotlin", "python")


class FrontEnd(Protocol):
    def parse(self, source: Source, nesting: int) -> Module:
        """Raises `parsing.Unparsable` for a source that is unsafe to parse."""
        ...


def front_end(language: str) -> FrontEnd:
    module: FrontEnd = import_module(f"{__name__}.{language}")
    return module
