"""What a tool does (read, write, ...), from its body, name and description.

Signs in conflict give no answer.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rubric_static.checks.access_words import Vocabulary
from rubric_static.facts import code
from rubric_static.facts.code import Call, Class, Function
from rubric_static.frameworks.koog.tools import annotation_text
from rubric_static.graphs.calls import calls
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.standard_library import CHANGING_METHODS
from rubric_static.graphs.symbols import Symbols
from rubric_static.workspace import Workspace, per_workspace

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_MOST_HELPERS = 12
_WITHOUT_EFFECT = frozenset(
    {"filter", "find", "first", "firstOrNull", "get", "getOrDefault", "getValue", "ifEmpty"}
    | {"joinToString", "let", "map", "orEmpty", "sortedBy", "sumOf", "take", "takeLast", "toString"}
)


@dataclass(frozen=True)
class Finding:
    access: str | None
    reason: str


@per_workspace
def access_of(workspace: Workspace, tool: Function, vocabulary: Vocabulary) -> Finding:
    accesses = vocabulary.accesses
    name = _words(annotation_text(workspace, tool, "Tool") or tool.name)
    description = _words(annotation_text(workspace, tool, "LLMDescription") or "")
    named, described = vocabulary.said_by(name), vocabulary.said_by(description)
    body = _body(workspace, tool)
    shown = vocabulary.showing("calls", *map(_words, body.called))
    shown += vocabulary.showing("strings", *body.strings)
    signs = [*filter(None, (named, described)), *shown]
    owner = calls(workspace).symbols.scopes.enclosing(tool, Class)
    filed = vocabulary.showing("sets", _words(owner.name)) if owner else []
    if not signs and len(filed) == 1 and filed[0] in vocabulary.showing("hints", name, description):
        signs = filed
    fitting = [
        key
        for key in ([named] if named else dict.fromkeys(signs))
        if {key, *accesses[key].includes}.issuperset(signs)
        if not (body.changes_state and accesses[key].state == "keeps")
    ]
    if not signs:
        state = "changes" if body.changes_state else "keeps" if body.only_looks else None
        fitting = signs = [key for key, access in accesses.items() if access.state == state]
    if len(fitting) != 1:
        cause = "the signs disagree on" if signs else "nothing shows"
        return Finding(None, f"{cause} what {tool.name} does")
    [access] = fitting
    # Names are often nouns that look like verbs, so one word does not overrule the class.
    is_lone = signs.count(access) == 1 and not shown and not body.changes_state
    if len(filed) == 1 and filed != fitting and is_lone and description:
        return Finding(None, f"the signs disagree on what {tool.name} does")
    return Finding(access, f"{tool.name} is {access}")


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
