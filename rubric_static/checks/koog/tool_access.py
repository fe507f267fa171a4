"""What a tool does (read, write, ...), from its body, name and description.

Signs in conflict give no answer.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rubric_static.checks.koog.access_words import AccessVocabulary, words_of
from rubric_static.checks.koog.tool_body import body_of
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


@per_workspace
def access_of(workspace: Workspace, tool: Function, vocabulary: AccessVocabulary) -> ToolAccess:
    accesses = vocabulary.accesses
    name, description = _texts(workspace, tool)
    body = body_of(calls(workspace), tool, vocabulary)
    effects = [words_of(called) for called in body.calls]
    shown = {
        *vocabulary.showing("calls", *effects),
        *vocabulary.showing("parameters", *(words_of(one.name) for one in tool.parameters)),
        *vocabulary.showing("strings", *body.strings),
    }
    by_state = {key for key, access in accesses.items() if access.state == body.state}
    # A tool that only passes the call on is what it calls.
    delegated = set(filter(None, [vocabulary.said_by(effects[0])])) if len(effects) == 1 else set()
    owner = calls(workspace).symbols.scopes.enclosing(tool, Class)
    filed = _filed_under(workspace, owner, vocabulary) if owner else None
    expected = filed or _access_of_the_others(workspace, tool, owner, vocabulary)

    named, described = vocabulary.said_by(name), vocabulary.said_by(description)
    if named != described and expected and expected in (named, described):
        # One word may be a noun that looks like a verb, so the other two signs outvote it.
        dissent, text = (described, description) if named == expected else (named, name)
        if dissent not in shown | by_state | delegated and vocabulary.rests_on_one_word(text):
            named = described = expected
    said = set(filter(None, (named, described)))
    hinted = vocabulary.showing("hints", name, description) if not said else []
    is_backed = expected in hinted and (filed is not None or len(hinted) == 1)
    signs = (
        said | shown or by_state or delegated or ({expected} if expected and is_backed else set())
    )
    fitting = [
        key
        for key in signs
        if named in (None, key) or key == expected
        if signs <= {key, *accesses[key].includes}
        if not (body.changes_state and accesses[key].state == "keeps")
    ]
    # It takes the body to overrule the class.
    if len(fitting) == 1 and (filed in (None, *fitting) or fitting[0] in said & (shown | by_state)):
        return _known(tool.name, fitting[0])
    if not signs:
        return ToolAccess(None, f"nothing shows what {tool.name} does")
    reason = f"the name, description, body and class of {tool.name} disagree on what it does"
    return ToolAccess(None, reason, frozenset(filter(None, (*signs, *by_state, filed))))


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
def _filed_under(workspace: Workspace, cls: Class, vocabulary: AccessVocabulary) -> str | None:
    """The one access that the name of a class suggests."""
    suggested = vocabulary.showing("sets", words_of(cls.name))
    return suggested[0] if len(suggested) == 1 else None


def _access_of_the_others(
    workspace: Workspace, tool: Function, owner: Class | None, vocabulary: AccessVocabulary
) -> str | None:
    """What the other tools of its class say that they do, if they agree."""
    saying = _tools_by_what_they_say(workspace, owner, vocabulary) if owner else {}
    found = [access for access, tools in saying.items() if tools != [tool]]
    return found[0] if len(found) == 1 else None


@per_workspace
def _tools_by_what_they_say(
    workspace: Workspace, cls: Class, vocabulary: AccessVocabulary
) -> dict[str, list[Function]]:
    found: dict[str, list[Function]] = {}
    for tool in tools_of(calls(workspace).symbols, cls):
        for access in set(filter(None, map(vocabulary.said_by, _texts(workspace, tool)))):
            found.setdefault(access, []).append(tool)
    return found
