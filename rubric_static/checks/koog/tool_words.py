"""What the name and the description of a tool say that it does, and those of its class."""

import re

from msgspec import Struct

from rubric_static.checks.koog.access_words import AccessVocabulary, words_of
from rubric_static.facts.code import Class, Function
from rubric_static.frameworks.koog.tools import annotation_text, tools_of
from rubric_static.graphs.symbols import symbols
from rubric_static.workspace import Workspace, per_workspace


class Wording(Struct, frozen=True):
    words: str
    says: str | None
    hints: frozenset[str]

    @property
    def first_word(self) -> str:
        return self.words.partition(" ")[0].removesuffix("s")


class ToolWords(Struct, frozen=True):
    name: Wording
    description: Wording
    """Its first sentence. Later ones give advice and limits."""

    @property
    def echoes(self) -> bool:
        """Whether the description begins as the name does, and so is no second sign."""
        return self.name.first_word == self.description.first_word

    @property
    def doubts_the_name(self) -> bool:
        """Whether the description only hints, and at something else than the name says."""
        hints = self.description.hints
        return (
            bool(self.name.says and hints)
            and self.name.says not in hints
            and not self.description.says
        )

    @property
    def leanings(self) -> frozenset[str]:
        said = frozenset(filter(None, (self.name.says, self.description.says)))
        if self.doubts_the_name or (not said and len(self.description.hints) > 1):
            return frozenset()
        return said or self.description.hints


@per_workspace
def tool_words(workspace: Workspace, tool: Function, vocabulary: AccessVocabulary) -> ToolWords:
    name = words_of(annotation_text(workspace, tool, "Tool") or tool.name)
    written = (annotation_text(workspace, tool, "LLMDescription") or "").strip()
    description = words_of(re.split(r"[.;!?]\s", written, maxsplit=1)[0])
    return ToolWords(_wording(name, vocabulary), _wording(description, vocabulary))


def _wording(words: str, vocabulary: AccessVocabulary) -> Wording:
    says, hints = vocabulary.said_by(words), vocabulary.showing("hints", words)
    if not says and not hints:
        hints = vocabulary.showing("any_verb", words)
    return Wording(words, says, frozenset(hints))


def class_signs(
    workspace: Workspace, tool: Function, vocabulary: AccessVocabulary
) -> tuple[str | None, str | None]:
    """The access that the name of its class suggests, and the one that its other tools agree on."""
    owner = symbols(workspace).scopes.enclosing(tool, Class)
    if owner is None:
        return None, None
    suggested, leaning = _of_class(workspace, owner, vocabulary)
    others = [access for access, tools in leaning.items() if tools != [tool]]
    return _only(suggested), _only(others)


@per_workspace
def _of_class(
    workspace: Workspace, cls: Class, vocabulary: AccessVocabulary
) -> tuple[list[str], dict[str, list[Function]]]:
    leaning: dict[str, list[Function]] = {}
    for tool in tools_of(workspace, cls):
        for access in tool_words(workspace, tool, vocabulary).leanings:
            leaning.setdefault(access, []).append(tool)
    return vocabulary.showing("sets", words_of(cls.name)), leaning


def _only(accesses: list[str]) -> str | None:
    return accesses[0] if len(accesses) == 1 else None
