"""What a tool does (read, write, ...), from its body, name and description.

The words for each access are data in the check file. Signs in conflict give no answer.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Struct

from rubric_static.checks.options import Pattern, doc
from rubric_static.errors import did_you_mean
from rubric_static.facts import code
from rubric_static.facts.code import Call, Function
from rubric_static.frameworks.koog.tools import annotation_text
from rubric_static.graphs.calls import calls
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.standard_library import CHANGING_METHODS
from rubric_static.graphs.symbols import Symbols
from rubric_static.workspace import Workspace, per_workspace

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_MOST_HELPERS = 12


class Access(Struct, frozen=True, kw_only=True):
    """The signs of one kind of access. Names are matched as lower-case words: `get balance`."""

    says: Annotated[tuple[Pattern, ...], doc("Patterns for a tool's name and description.")]
    calls: Annotated[
        tuple[Pattern, ...], doc("Patterns for the names of what its body calls.")
    ] = ()
    strings: Annotated[
        tuple[Pattern, ...], doc("Patterns for strings in its body, such as SQL.")
    ] = ()
    state: Annotated[
        Literal["changes", "may change", "keeps"],
        doc("Whether such a tool assigns to variables and collections outside itself."),
    ] = "may change"
    includes: Annotated[tuple[str, ...], doc("Other accesses that it may show along the way.")] = ()


Vocabulary = tuple[tuple[str, Access], ...]


@dataclass(frozen=True)
class Finding:
    access: str | None
    reason: str


@per_workspace
def access_of(workspace: Workspace, tool: Function, vocabulary: Vocabulary) -> Finding:
    accesses = dict(vocabulary)
    name = annotation_text(workspace, tool, "Tool") or tool.name
    named = _best(accesses, _words(name)) or _best(accesses, _words(tool.name))
    described = _best(accesses, _words(annotation_text(workspace, tool, "LLMDescription") or ""))
    shown, changes_state = _body_signs(workspace, tool, accesses)
    said = {sign for sign in (named, described) if sign}
    signs = said | shown
    if not signs and changes_state:
        signs = {name for name, access in vocabulary if access.state == "changes"}
    fitting = [
        candidate
        for candidate in ([named] if named else sorted(said or signs))
        if signs <= {candidate, *accesses[candidate].includes}
        if not (changes_state and accesses[candidate].state == "keeps")
    ]
    if len(fitting) == 1:
        return Finding(fitting[0], f"{tool.name} is {fitting[0]}")
    if signs:
        return Finding(None, f"the name, description and body of {tool.name} disagree")
    return Finding(None, f"nothing shows what {tool.name} does")


def access_by_name(name: str, vocabulary: Vocabulary) -> Finding:
    """For a library's ready-made tool, which shows nothing else."""
    access = _best(dict(vocabulary), _words(name))
    return Finding(access, f"{name} is {access}" if access else f"nothing shows what {name} does")


def check_access_names(accesses: Mapping[str, Access], used: Sequence[str]) -> None:
    included = [name for access in accesses.values() for name in access.includes]
    for name in (*used, *included):
        if name not in accesses:
            raise ValueError(f"'{name}' is not under 'access'. {did_you_mean(name, accesses)[:-1]}")


def _words(text: str) -> str:
    return " ".join(_WORD.findall(text[:400])).casefold()


def _best(accesses: Mapping[str, Access], words: str) -> str | None:
    """The access with the longest match, since `refund status` says more than `refund`."""
    lengths = {
        name: max((end - start for p in access.says for start, end in p.ranges(words)), default=0)
        for name, access in accesses.items()
    }
    longest = [name for name, length in lengths.items() if length == max(lengths.values()) > 0]
    return longest[0] if len(longest) == 1 else None


def _body_signs(
    workspace: Workspace, tool: Function, accesses: Mapping[str, Access]
) -> tuple[set[str], bool]:
    names = calls(workspace).symbols
    called, strings, changes_state = set(), set(), False
    for function, node in _nodes_run_by(workspace, tool):
        if isinstance(node, Call):
            called.add(_words(node.name))
            if node.name in CHANGING_METHODS and node.receiver:
                changes_state |= _is_outside(names, node.receiver, function)
        elif isinstance(node, code.Constant) and isinstance(node.value, str):
            strings.add(node.value)
        elif isinstance(node, code.Assign) and not node.declares:
            changes_state |= _is_outside(names, node.targets[0], function)
    shown = {
        name
        for name, access in accesses.items()
        for patterns, texts in ((access.calls, called), (access.strings, strings))
        if any(pattern.search(text) for pattern in patterns for text in texts)
    }
    return shown, changes_state


def _nodes_run_by(workspace: Workspace, tool: Function) -> Iterator[tuple[Function, code.Node]]:
    """The tool's body, and the bodies of the submission's functions that it calls."""
    functions = [tool]
    for function in functions:
        for node in code.walk(*function.body):
            yield function, node
            if isinstance(node, Call) and len(functions) < _MOST_HELPERS:
                reached = calls(workspace).callees(node)
                functions += [f for f in reached if isinstance(f, Function) and f not in functions]


def _is_outside(names: Symbols, target: code.Expr, function: Function) -> bool:
    """Whether a place belongs to a property or a top-level variable."""
    while isinstance(target, code.Attribute | code.Index):
        target = target.target
    return any(
        isinstance(found, Definition) and not function.span.contains(found.node.span)
        for found in names.resolve(target)
    )
