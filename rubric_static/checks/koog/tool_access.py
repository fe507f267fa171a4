"""What a tool does (read, write, ...), from its body, name and description.

Signs in conflict give no answer.
"""

from collections.abc import Sequence

from msgspec import Struct

from rubric_static.checks.koog.access_words import AccessVocabulary, words_of
from rubric_static.checks.koog.tool_body import ToolBody, body_of
from rubric_static.checks.koog.tool_words import ToolWords, class_signs, tool_words
from rubric_static.facts.code import Function
from rubric_static.graphs.calls import calls
from rubric_static.workspace import Workspace, per_workspace


class ToolAccess(Struct, frozen=True):
    access: str | None
    reason: str
    candidates: frozenset[str] | None = None
    """Where the signs disagree, the accesses that they point to."""
    tool: str = ""

    def may_be(self, accesses: Sequence[str]) -> bool:
        if self.access:
            return self.access in accesses
        return bool(accesses) and not (self.candidates and self.candidates.isdisjoint(accesses))


class _Signs(Struct):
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
    words = tool_words(workspace, tool, vocabulary)
    body = body_of(calls(workspace), tool, vocabulary)
    signs = _signs(workspace, tool, body, vocabulary)
    _outvote_one_word(signs, words, vocabulary)
    said = set(filter(None, (signs.name, signs.description)))
    found = said | signs.body or signs.state or signs.delegate
    if not found:
        if hinted := _by_hints(signs, words, vocabulary):
            return _known(tool.name, hinted)
        return ToolAccess(None, f"nothing shows what {tool.name} does")
    against = _against_a_lone_sign(signs, words)
    fitting = [
        key
        for key in found
        if signs.name in (None, key) or key == signs.expected
        if found <= {key, *vocabulary.accesses[key].includes}
        if not (body.changes_state and vocabulary.accesses[key].state == "keeps")
    ]
    if not against and len(fitting) == 1 and _outweighs_its_class(fitting[0], signs, words):
        return _known(tool.name, fitting[0])
    reason = f"the name, description, body and class of {tool.name} disagree on what it does"
    candidates = (*found, *against, *signs.state, signs.expected)
    return ToolAccess(None, reason, frozenset(filter(None, candidates)))


def _signs(
    workspace: Workspace, tool: Function, body: ToolBody, vocabulary: AccessVocabulary
) -> _Signs:
    words = tool_words(workspace, tool, vocabulary)
    called = [words_of(one) for one in body.calls]
    shown = {
        *vocabulary.showing("calls", *called),
        *vocabulary.showing("parameters", *(words_of(one.name) for one in tool.parameters)),
        *vocabulary.showing("strings", *body.strings),
    }
    state = {key for key, access in vocabulary.accesses.items() if access.state == body.state}
    delegate = set(filter(None, map(vocabulary.said_by, called))) if len(called) == 1 else set()
    around = class_signs(workspace, tool, vocabulary)
    return _Signs(words.name.says, words.description.says, shown, state, delegate, *around)


def _outvote_one_word(signs: _Signs, words: ToolWords, vocabulary: AccessVocabulary) -> None:
    """One word may be a noun that looks like a verb, so two other signs outvote it."""
    expected = signs.expected
    if not expected or signs.name == signs.description:
        return
    is_hinted = words.name.hints == words.description.hints == {expected}
    if expected in (signs.name, signs.description):
        dissent = words.description if signs.name == expected else words.name
        if dissent.says not in signs.done and vocabulary.rests_on_one_word(dissent.words):
            signs.name = signs.description = expected
    elif signs.name and signs.name not in signs.done and is_hinted:
        signs.name = signs.description = expected


def _against_a_lone_sign(signs: _Signs, words: ToolWords) -> set[str]:
    """Where just one sign says what a tool does, the weaker ones that point elsewhere."""
    worded = [one for one in (signs.name, signs.description) if one]
    if len(worded) > 1 or signs.body or not (worded or signs.delegate):
        return set()
    [access] = worded or signs.delegate
    if access in (signs.expected, *signs.state) or (worded and access in signs.delegate):
        return set()
    hints = words.name.hints if signs.description else words.description.hints
    around = () if worded else filter(None, [signs.expected])
    return {*(() if access in hints else hints), *signs.done, *around} - {access}


def _by_hints(signs: _Signs, words: ToolWords, vocabulary: AccessVocabulary) -> str | None:
    """The access of a tool that says nothing certain, where two weak signs agree on it."""
    expected, named, described = signs.expected, words.name.hints, words.description.hints
    if len(described) == 1 and named == described and not words.echoes:
        [hinted] = described
        return hinted if expected in (None, hinted) else None
    if expected is None:
        return None
    is_named = signs.class_name is not None
    takes_any_verb = bool(vocabulary.accesses[expected].any_verb)
    if described:
        is_backed = described == {expected} or (is_named and expected in described)
    elif words.echoes:
        # The first word may be a verb, whatever the rest of the name looks like.
        is_backed = takes_any_verb and is_named
    elif named:
        is_backed = named == {expected} or (is_named and expected in named)
    else:
        is_backed = takes_any_verb and is_named and not words.description.words
    return expected if is_backed else None


def _outweighs_its_class(access: str, signs: _Signs, words: ToolWords) -> bool:
    """It takes the body to overrule the name of the class, and two signs for the other tools.

    Those count as much as the name of the class where the description is on their side.
    """
    if signs.expected in (None, access):
        return True
    if signs.class_name or signs.expected in (signs.description, *words.description.hints):
        return access in (signs.name, signs.description) and access in signs.body | signs.state
    return access in signs.done or signs.name == signs.description or not words.description.words


def access_by_name(name: str, vocabulary: AccessVocabulary) -> ToolAccess:
    """For a library's ready-made tool, which shows nothing else."""
    access = vocabulary.said_by(words_of(name))
    return _known(name, access) if access else ToolAccess(None, f"nothing shows what {name} does")


def _known(tool: str, access: str) -> ToolAccess:
    return ToolAccess(access, f"{tool} is a {access} tool", tool=tool)
