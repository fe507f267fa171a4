"""What a tool does (read, write, ...), from its body, name and description.

Signs in conflict give no answer.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rubric_static.analysis.tracing.standard_library import CHANGING_METHODS
from rubric_static.checks.koog.access_words import Vocabulary
from rubric_static.facts import code
from rubric_static.facts.code import Call, Class, Function
from rubric_static.frameworks.koog.tools import annotation_text
from rubric_static.graphs.calls import calls
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.symbols import Symbols
from rubric_static.workspace import Workspace, per_workspace

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_MOST_HELPERS = 12
_WITHOUT_EFFECT = frozenset(
    {"createStatement", "filter", "find", "first", "firstOrNull", "get", "getOrDefault", "getValue"}
    | {"ifEmpty", "joinToString", "let", "map", "orEmpty", "removePrefix", "removeSuffix"}
    | {"sortedBy", "sumOf", "take", "takeLast", "toString"}
)


@dataclass(frozen=True)
class Finding:
    access: str | None
    reason: str
    candidates: frozenset[str] | None = None
    """Where the signs disagree, the accesses that they point to."""

    def may_be(self, accesses: Sequence[str]) -> bool:
        if self.access:
            return self.access in accesses
        return bool(accesses) and not (self.candidates and self.candidates.isdisjoint(accesses))


@per_workspace
def access_of(workspace: Workspace, tool: Function, vocabulary: Vocabulary) -> Finding:
    accesses = vocabulary.accesses
    name = _words(annotation_text(workspace, tool, "Tool") or tool.name)
    description = _words(annotation_text(workspace, tool, "LLMDescription") or "")
    named = vocabulary.said_by(name)
    said = {sign for sign in (named, vocabulary.said_by(description)) if sign}
    body = _body(workspace, tool)
    effects = [_words(called) for called in body.called - _WITHOUT_EFFECT]
    shown = {
        *vocabulary.showing("calls", *effects),
        *vocabulary.showing("parameters", *(_words(one.name) for one in tool.parameters)),
        *vocabulary.showing("strings", *body.strings),
    }
    state = "changes" if body.changes_state else "keeps" if body.only_looks else None
    by_state = {key for key, access in accesses.items() if access.state == state}
    owner = calls(workspace).symbols.scopes.enclosing(tool, Class)
    filed = vocabulary.showing("sets", _words(owner.name)) if owner else []
    home = filed[0] if len(filed) == 1 else None
    hinted = {home} if home and home in vocabulary.showing("hints", name, description) else set()
    # A tool that only passes the call on is what it calls.
    delegate = vocabulary.said_by(effects[0]) if len(effects) == 1 else None
    signs = said | shown or by_state or set(filter(None, [delegate])) or hinted
    fitting = [
        key
        for key in signs
        if named in (None, key) or key == home
        if signs <= {key, *accesses[key].includes}
        if not (body.changes_state and accesses[key].state == "keeps")
    ]
    # Names are often nouns that look like verbs, so it takes the body to overrule the class.
    if len(fitting) == 1 and (home in (None, *fitting) or fitting[0] in said & (shown | by_state)):
        return Finding(fitting[0], f"{tool.name} is {fitting[0]}")
    if not signs:
        return Finding(None, f"nothing shows what {tool.name} does")
    candidates = frozenset({*signs, *by_state, *filed})
    return Finding(None, f"the signs disagree on what {tool.name} does", candidates)


def access_by_name(name: str, vocabulary: Vocabulary) -> Finding:
    """For a library's ready-made tool, which shows nothing else."""
    access = vocabulary.said_by(_words(name))
    return Finding(access, f"{name} is {access}" if access else f"nothing shows what {name} does")


def _words(text: str) -> str:
    return " ".join(_WORD.findall(text[:400])).casefold()


@dataclass
class _Body:
    called: set[str] = field(default_factory=set)
    strings: set[str] = field(default_factory=set)
    changes_state: bool = False
    looks_up: bool = False
    """It indexes, or calls something on, a property or a top-level variable."""

    @property
    def only_looks(self) -> bool:
        return self.looks_up and self.called <= _WITHOUT_EFFECT


def _body(workspace: Workspace, tool: Function) -> _Body:
    names = calls(workspace).symbols
    body = _Body()
    for function, node in _nodes_run_by(workspace, tool):
        if isinstance(node, Call):
            body.called.add(node.name)
            if node.receiver and _is_outside(names, node.receiver, function):
                body.changes_state |= node.name in CHANGING_METHODS
                body.looks_up = True
        elif isinstance(node, code.Constant) and isinstance(node.value, str):
            body.strings.add(node.value)
        elif isinstance(node, code.Assign) and not node.declares:
            body.changes_state |= _is_outside(names, node.targets[0], function)
        elif isinstance(node, code.Operation) and node.operator in ("++", "--"):
            body.changes_state |= _is_outside(names, node.operands[0], function)
        elif isinstance(node, code.Index):
            body.looks_up |= _is_outside(names, node, function)
    return body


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
