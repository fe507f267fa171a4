"""Finds the code that a result cannot depend on, so that it need not be followed."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from rubric_static.analysis.driver import semantics_of
from rubric_static.analysis.library.effects import effect_of
from rubric_static.analysis.values import Code, Frame, Known, Symbol, Value
from rubric_static.facts import code
from rubric_static.graphs.symbols import External, symbols
from rubric_static.languages import language_of
from rubric_static.languages.semantics import Effect
from rubric_static.workspace import Workspace, per_workspace

_WORD = re.compile(r"[^\W\d]\w*")
_QUIET_NODES = frozenset(
    {code.Argument, code.Branch, code.Clause, code.Collection, code.Comprehension, code.Conditional}
    | {code.Constant, code.Dictionary, code.Entry, code.Evaluate, code.For, code.If, code.Index}
    | {code.Spread, code.Template, code.TypeRef}
)
_LOUD_OPERATORS = ("assert", "await", "del", "yield", "yield from")
_LEAVING = ("raise", "require")


def outside_slice(
    workspace: Workspace, function: code.Function, watched: Callable[[str], object]
) -> list[code.Stmt]:
    """The statements that only report, or set variables that only such statements read."""
    quiet: dict[code.Stmt, tuple[set[str], set[str]]] = {}
    needed: set[str] = set()
    own = symbols(workspace).scopes.inside[function].definitions
    pending: list[code.Node] = list(function.body)
    for node in pending:
        if isinstance(node, code.If | code.For | code.Evaluate | code.Assign) and not _leaves(node):
            nodes = list(code.walk(node))
            written = set(_written(nodes))
            if written <= own.keys() and all(_is_quiet(workspace, inner) for inner in nodes):
                quiet[node] = ({n.name for n in nodes if type(n) is code.Name}, written)
                continue
        if isinstance(node, code.Expr | code.Function | code.Class):
            needed.update(_WORD.findall(node.span.text))
        else:
            pending += code.children(node)
    needed.update(name for name in own if watched(name))
    while wanted := [node for node, (_, written) in quiet.items() if written & needed]:
        for statement in wanted:
            needed |= quiet.pop(statement)[0]
    return list(quiet)


def _leaves(node: code.Stmt) -> bool:
    """A quick look, which spares most branches the full one."""
    body = node.branches[0].body if isinstance(node, code.If) else ()
    return bool(body) and isinstance(body[-1], code.Return | code.Raise | code.Jump)


def _written(nodes: list[code.Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, code.Assign | code.For):
            for target in node.targets if isinstance(node, code.Assign) else (node.target,):
                parts = target.items if isinstance(target, code.Collection) else (target,)
                yield from (part.name if isinstance(part, code.Name) else "" for part in parts)


def _is_quiet(workspace: Workspace, node: code.Node) -> bool:
    if type(node) in _QUIET_NODES:
        return True
    if isinstance(node, code.Name | code.Attribute):
        return node.name not in _callables(workspace)
    if isinstance(node, code.Operation):
        return node.operator not in _LOUD_OPERATORS
    if not isinstance(node, code.Call):
        return isinstance(node, code.Assign) and node.operator == "="
    language = node.span.source.language
    match symbols(workspace).resolve(node.callee):
        case [External(name=name)]:
            return _is_harmless(effect_of(language, name))
    return node.receiver is not None and node.name in _harmless_methods(language)


def _is_harmless(effect: Effect | None) -> bool:
    return effect is not None and not effect.writes and effect.model not in _LEAVING


@cache
def _harmless_methods(language: str) -> frozenset[str]:
    table = semantics_of(language).effects
    kinds = ("text.", "items.", "table.", "opaque.")
    harmless = {n.partition(".")[2] for n in table if n.startswith(kinds)}
    return frozenset(harmless - _loud_names(language))


@cache
def _loud_names(language: str) -> frozenset[str]:
    table = semantics_of(language).effects
    return frozenset(
        n.rpartition(".")[2] for n, effect in table.items() if not _is_harmless(effect)
    )


@per_workspace
def _callables(workspace: Workspace) -> set[str]:
    return {function.name for function in symbols(workspace).scopes.all(code.Function)}


def can_wait(statement: code.Stmt, top: Frame) -> bool:
    """Whether a module's statement sets one variable, to the same value whenever it runs."""
    if not isinstance(statement, code.Assign) or isinstance(statement.value, code.Constant | None):
        return False
    assert top.scope is not None
    defined, (target, *more) = top.scope.definitions, statement.targets
    if more or not isinstance(target, code.Name) or len(defined.get(target.name, ())) != 1:
        return False
    text = statement.value.span.text
    words = set(_WORD.findall(text))
    if "*" in defined or statement.operator != "=" or ":=" in text:
        return False
    if words & {*language_of(target).reflection.writes, *language_of(target).reflection.calls}:
        return False
    return all(
        len(defined[word]) == 1 and _is_stable(top.fields.get(word), f"{word}." in text)
        for word in words & defined.keys()
    )


def _is_stable(value: Value | None, is_looked_into: bool) -> bool:
    """A constant, a library's name, an enum, or a class whose constructor is not written out."""
    if not (isinstance(value, Code) and isinstance(cls := value.node, code.Class)):
        return isinstance(value, Known | Symbol)
    constructor = language_of(cls).classes.constructor
    is_bare = not any(m.name == constructor or m.name.startswith("_") for m in cls.methods)
    return cls.kind == "enum" or (is_bare and not cls.supertypes and not is_looked_into)
