"""What a tool does (read, write, ...), from its body, name and description.

Signs in conflict give no answer.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rubric_static.checks.koog.access_words import AccessVocabulary, words_of
from rubric_static.checks.koog.tool_body import ToolBody, body_of
from rubric_static.facts.code import Class, Function
from rubric_static.frameworks.koog.tools import annotation_text, tools_of
from rubric_static.graphs.calls import calls
from rubric_static.workspace import Workspace, per_workspace


@dataclass(frozen=True)
class ToolAccess:
    access: str | None
    reason: str
    candidates: frozenset[str] | None = None
    """Where the signs disagree, the accesses that they point to."""
    tool: str = ""

    def may_be(self, accesses: Sequence[str]) -> bool:
        if self.access:
            return self.access in accesses
        return bool(accesses) and not (self.candidates and self.candidates.isdisjoint(accesses))


@dataclass
class _Signs:
    """The accesses that each thing about a tool points to."""

    name: str | None
    description: str | None
    body: set[str]
    """By its calls, parameters and strings."""
    state: set[str]
    delegate: set[str]
    """By the name of the one function that it passes the call on to."""
    class_name: str | None
    neighbours: str | None
    """What the other tools of its class say, if they agree."""

    @property
    def expected(self) -> str | None:
        return self.class_name or self.neighbours

    @property
    def done(self) -> set[str]:
        return self.body | self.state | self.delegate


@per_workspace
def access_of(workspace: Workspace, tool: Function, vocabulary: AccessVocabulary) -> ToolAccess:
    name, description = _texts(workspace, tool)
    body = body_of(calls(workspace), tool, vocabulary)
    signs = _signs(workspace, tool, body, vocabulary)
    worded = (signs.name, signs.description)
    if signs.name != signs.description and signs.expected and signs.expected in worded:
        # One word may be a noun that looks like a verb, so the other two signs outvote it.
        dissent = description if signs.name == signs.expected else name
        if vocabulary.said_by(dissent) not in signs.done and vocabulary.rests_on_one_word(dissent):
            signs.name = signs.description = signs.expected
    said = set(filter(None, (signs.name, signs.description)))
    found = said | signs.body or signs.state or signs.delegate
    if not found:
        if signs.expected and _is_hinted(signs, name, description, vocabulary):
            return _known(tool.name, signs.expected)
        return ToolAccess(None, f"nothing shows what {tool.name} does")
    fitting = [
        key
        for key in found
        if signs.name in (None, key) or key == signs.expected
        if found <= {key, *vocabulary.accesses[key].includes}
        if not (body.changes_state and vocabulary.accesses[key].state == "keeps")
    ]
    if len(fitting) == 1 and _outweighs_its_class(fitting[0], signs, bool(description)):
        return _known(tool.name, fitting[0])
    reason = f"the name, description, body and class of {tool.name} disagree on what it does"
    return ToolAccess(None, reason, frozenset(filter(None, (*found, *signs.state, signs.expected))))


def _signs(
    workspace: Workspace, tool: Function, body: ToolBody, vocabulary: AccessVocabulary
) -> _Signs:
    name, description = map(vocabulary.said_by, _texts(workspace, tool))
    called = [words_of(one) for one in body.calls]
    shown = {
        *vocabulary.showing("calls", *called),
        *vocabulary.showing("parameters", *(words_of(one.name) for one in tool.parameters)),
        *vocabulary.showing("strings", *body.strings),
    }
    state = {key for key, access in vocabulary.accesses.items() if access.state == body.state}
    delegate = set(filter(None, map(vocabulary.said_by, called))) if len(called) == 1 else set()
    owner = calls(workspace).symbols.scopes.enclosing(tool, Class)
    filed, saying = _class_signs(workspace, owner, vocabulary) if owner else (None, {})
    others = [access for access, tools in saying.items() if tools != [tool]]
    neighbours = others[0] if len(others) == 1 else None
    return _Signs(name, description, shown, state, delegate, filed, neighbours)


def _is_hinted(signs: _Signs, name: str, description: str, vocabulary: AccessVocabulary) -> bool:
    """Whether a tool that says nothing certain looks like what its class suggests."""
    assert signs.expected is not None
    hinted = set(vocabulary.showing("hints", name, description))
    if signs.class_name and signs.expected in hinted:
        return True
    against = set(vocabulary.showing("hints", description)) if signs.class_name else hinted
    is_plausible = signs.expected in hinted or vocabulary.accesses[signs.expected].any_verb
    return is_plausible and against <= {signs.expected}


def _outweighs_its_class(access: str, signs: _Signs, is_described: bool) -> bool:
    """It takes the body to overrule the name of the class, and two signs for the other tools."""
    if signs.expected in (None, access):
        return True
    if signs.class_name:
        return access in (signs.name, signs.description) and access in signs.body | signs.state
    return access in signs.done or signs.name == signs.description or not is_described


def access_by_name(name: str, vocabulary: AccessVocabulary) -> ToolAccess:
    """For a library's ready-made tool, which shows nothing else."""
    access = vocabulary.said_by(words_of(name))
    return _known(name, access) if access else ToolAccess(None, f"nothing shows what {name} does")


def _known(tool: str, access: str) -> ToolAccess:
    return ToolAccess(access, f"{tool} is a {access} tool", tool=tool)


@per_workspace
def _texts(workspace: Workspace, tool: Function) -> tuple[str, str]:
    """Its name, and the first sentence of its description. Later ones give advice and limits."""
    description = (annotation_text(workspace, tool, "LLMDescription") or "").strip()
    name = annotation_text(workspace, tool, "Tool") or tool.name
    return words_of(name), words_of(re.split(r"[.;!?]\s", description, maxsplit=1)[0])


@per_workspace
def _class_signs(
    workspace: Workspace, cls: Class, vocabulary: AccessVocabulary
) -> tuple[str | None, dict[str, list[Function]]]:
    """The one access that the name of a class suggests, and its tools by what they say."""
    suggested = vocabulary.showing("sets", words_of(cls.name))
    saying: dict[str, list[Function]] = {}
    for tool in tools_of(calls(workspace).symbols, cls):
        for access in set(filter(None, map(vocabulary.said_by, _texts(workspace, tool)))):
            saying.setdefault(access, []).append(tool)
    return suggested[0] if len(suggested) == 1 else None, saying
