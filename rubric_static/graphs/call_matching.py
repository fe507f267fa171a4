"""Which calls are calls of a named function: by what they resolve to, not by their spelling."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Protocol

from msgspec import Struct

from rubric_static.facts import code
from rubric_static.facts.code import Attribute, Call, Class, Name
from rubric_static.facts.source import Span
from rubric_static.graphs import call_names, implicit_calls
from rubric_static.graphs.calls import calls
from rubric_static.graphs.namesakes import Answer, as_module_function, as_written, by_customary_name
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.symbols import External, symbols
from rubric_static.languages import language_of
from rubric_static.workspace import Workspace


class NamePattern(Protocol):
    """A dotted name that may hold `*`, and that prints as it is written."""

    def matches(self, qualified: str) -> bool: ...

    @property
    def word(self) -> str: ...


class CallMatch(Struct, frozen=True):
    call: Call
    """For a decorator, an operator or an accessor, the call that it stands for."""
    doubt: str | None
    """Why it may be a call of something else."""


def find_calls(workspace: Workspace, patterns: Sequence[NamePattern]) -> list[CallMatch]:
    """The calls that are, or may be, calls of something that a pattern names."""
    found: dict[Call, Answer] = {}
    written = [*symbols(workspace).scopes.all(Call), *implicit_calls.unwritten(workspace)]
    for pattern in patterns:
        answers = [(call, _answer(workspace, call, pattern)) for call in written]
        for call, answer in (*answers, *_by_other_syntax(workspace, pattern)):
            if answer != "no" and found.get(call) != "yes":
                found[call] = answer
    return [
        CallMatch(call, None if answer == "yes" else _doubt(call)) for call, answer in found.items()
    ]


def _doubt(call: Call) -> str:
    return f"it is not known whose {call.name or 'function'} is called at {call.span}"


def _ending(pattern: NamePattern) -> str:
    return str(pattern).rpartition(".")[2]


def _answer(workspace: Workspace, call: Call, pattern: NamePattern) -> Answer:
    wanted, ending, language = str(pattern), _ending(pattern), language_of(call)
    certain = call_names.certain_names(workspace, call)
    if "*" in wanted and "." not in wanted and calls(workspace).callees(call):
        # `use*` is about the function's own name, and not about what is around it.
        certain = [name.rpartition(".")[2] for name in certain]
    if any(map(pattern.matches, certain)):
        is_builtin = wanted in language.builtins
        return "maybe" if is_builtin and _is_namesake(workspace, call, wanted) else "yes"
    callee = calls(workspace).aliases.unaliased(call.callee)
    last_names = {call.name, callee.name if isinstance(callee, Name | Attribute) else ""}
    is_same_name = ending != "*" and any(fnmatchcase(name, ending) for name in last_names)
    if not is_same_name and "*" not in ending and ending != language.classes.constructor:
        return "no"
    if "*" not in ending and any(map(pattern.matches, call_names.presumed_names(workspace, call))):
        return "maybe" if wanted in language.builtins else "yes"
    if any(map(pattern.matches, call_names.written_names(workspace, call))):
        return as_written(workspace, call, wanted)
    if not is_same_name:
        return "no"
    if calls(workspace).callees(call):
        may_be = any(map(pattern.matches, call_names.possible_names(workspace, call)))
        return "maybe" if may_be else "no"
    if (answer := by_customary_name(workspace, call, wanted)) != "no":
        return answer
    if _is_another_import(workspace, call, wanted):
        return "no"
    return as_module_function(workspace, call, wanted)


def _is_namesake(workspace: Workspace, call: Call, builtin: str) -> bool:
    """`model.eval()` is not the built-in `eval`, and neither is a parameter of that name."""
    index = calls(workspace)
    match index.aliases.targets(call.callee):
        case [External(name=name)]:
            family = index.symbols.scopes.around[call.callee].family
            if builtin in (name, *family.synonyms(name)[:1]):
                return False
    return bool(call.receiver) or not index.callees(call)


def _is_another_import(workspace: Workspace, call: Call, wanted: str) -> bool:
    """Whether the callee's full name is known, so that it is certainly something else."""
    node = call_names.root_import(workspace, call.callee)
    targets = symbols(workspace).resolve(call.callee)
    if not targets or not all(isinstance(t, External) for t in targets):
        return False
    scope = symbols(workspace).scopes.around[node or call]
    if not (scope.family.is_understood(node, scope.module) if node else _is_on_a_class(call)):
        return False
    receiver = call.receiver
    if not isinstance(receiver, Name | Attribute) or (
        isinstance(receiver, Name) and node and not node.name
    ):
        return True
    # What is imported may be an instance of the class that is asked for.
    wants_method = wanted.rpartition(".")[0].rpartition(".")[2][:1].isupper()
    return not wants_method or (receiver.name[:1].isupper() and not receiver.name.isupper())


def _is_on_a_class(call: Call) -> bool:
    """One that needs no import of its own, as `System` does not."""
    root = (code.dotted(call.callee) or "").partition(".")[0]
    is_class = root[:1].isupper() and not root.isupper() and call.receiver is not None
    return is_class and bool(language_of(call).scoping.implicit_imports)


def _by_other_syntax(workspace: Workspace, pattern: NamePattern) -> Iterator[tuple[Call, Answer]]:
    """Operators and properties, which are certain only where the receiver's type is known."""
    index = calls(workspace)
    owner, _, method = str(pattern).rpartition(".")
    is_class_or_any = not owner or owner.rpartition(".")[2][:1].isupper()
    for call, is_certain in implicit_calls.of_method(workspace, method):
        answer = _answer(workspace, call, pattern)
        if answer == "yes":
            yield call, "yes" if is_certain else "maybe"
        elif answer == "maybe" and (is_class_or_any or index.callees(call)):
            yield call, answer


def indirect_uses(
    workspace: Workspace, patterns: Sequence[NamePattern]
) -> Iterator[tuple[Span, str]]:
    """The places where such a function may be called without a call that shows it, and how."""
    names = symbols(workspace)
    for call in names.scopes.all(Call):
        if _may_reach_by_name(call, patterns):
            yield call.span, f"{call.name} at {call.span} can reach any function"
        elif _may_reach_by_key(workspace, call, patterns):
            yield call.span, f"the name of what is called at {call.span} is computed"
    words = {pattern.word for pattern in patterns}
    spellings = words | {node.alias for node in names.scopes.all(code.Import) if node.alias}
    followed = {call.callee for call in implicit_calls.unwritten(workspace)}
    used: list[Name | Attribute] = [*names.scopes.all(Name), *names.scopes.all(Attribute)]
    for node in used:
        is_value = node.name in spellings and not names.scopes.is_callee(node)
        is_value = is_value and not isinstance(names.scopes.parent.get(node), code.Export)
        if is_value and node not in followed and _may_be_function(workspace, node, patterns):
            yield node.span, f"{node.name} is used at {node.span}, and may be called through that"
    for mark in names.scopes.all(code.Annotation):
        endings = {name.rpartition(".")[2] for name in (mark.name, *names.names(mark))}
        if not mark.is_call and endings & words:
            yield mark.span, f"{mark.name} is used at {mark.span}, and may be called through that"
    for cls in names.scopes.all(Class):
        bases = [name for supertype in cls.supertypes for name in names.names(supertype)]
        if any(name.rpartition(".")[2] in words for name in bases):
            yield cls.span, f"{cls.name} at {cls.span} extends it"
        if cls.name in words and any(
            type(one) is code.EnumEntry and one.arguments for one in cls.body
        ):
            yield cls.span, f"the entries of {cls.name} at {cls.span} construct it"


def _may_reach_by_name(call: Call, patterns: Sequence[NamePattern]) -> bool:
    language = language_of(call)
    if call.name not in language.reflection.calls or any(p.matches(call.name) for p in patterns):
        return False
    if call.name in language.builtins and call.receiver and not call.arguments:
        return False
    position = language.reflection.calls[call.name]
    if position is None or position >= len(call.arguments):
        return True
    named = call.arguments[position].value
    if not isinstance(named, code.Constant):
        return True
    return any(fnmatchcase(str(named.value), _ending(pattern)) for pattern in patterns)


def _may_reach_by_key(workspace: Workspace, call: Call, patterns: Sequence[NamePattern]) -> bool:
    """As `console[level]()` may. A literal holds only functions that are named in it."""
    if not language_of(call).reflection.subscripts:
        return False
    aliases, scopes = calls(workspace).aliases, symbols(workspace).scopes
    callee = aliases.unaliased(call.callee)
    if not isinstance(callee, code.Index) or isinstance(callee.index, code.Constant):
        return False
    owner = aliases.unaliased(callee.target)
    literal = aliases.held(owner) or owner
    is_global = call_names.is_undeclared(workspace, owner)
    for pattern in patterns:
        if str(pattern) in language_of(call).builtins and not is_global:
            continue
        if isinstance(literal, code.Collection | code.Dictionary):
            if pattern.word in literal.span.text:
                return True
        else:
            member = scopes.adopt(Attribute(callee.span, callee.target, pattern.word), callee)
            if _answer(workspace, scopes.adopt(Call(call.span, member), call), pattern) != "no":
                return True
    return False


def _may_be_function(
    workspace: Workspace, node: Name | Attribute, patterns: Sequence[NamePattern]
) -> bool:
    names = symbols(workspace)
    is_passed = isinstance(names.scopes.parent.get(node), code.Argument)
    callable_kinds = ("function", "class") if is_passed else ("function",)
    own = [t for t in names.resolve(node) if isinstance(t, Definition)]
    if own and all(definition.kind not in callable_kinds for definition in own):
        return False
    call = names.scopes.adopt(Call(node.span, node), node)
    if any(node.name == pattern.word for pattern in patterns if "*" in _ending(pattern)):
        return True
    return any(_answer(workspace, call, pattern) != "no" for pattern in patterns)
