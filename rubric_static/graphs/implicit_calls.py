"""Calls that are not written as calls: decorators, threads, operators and properties."""

import re
from collections.abc import Iterator, Sequence

from rubric_static.facts import code
from rubric_static.facts.code import Argument, Assign, Attribute, Call, Class, Expr, Name, Node
from rubric_static.graphs.call_names import root_import
from rubric_static.graphs.calls import Calls, calls
from rubric_static.graphs.scopes import Definition, Scopes
from rubric_static.graphs.symbols import External
from rubric_static.languages import LANGUAGES, language_of
from rubric_static.workspace import Workspace, per_workspace

_ACCESSOR = re.compile(r"(get|set|is)([A-Z]\w*)")
Use = tuple[Node, str, Expr, Sequence[Expr]]
"""Where an operator is used, its sign, its receiver and its arguments."""


@per_workspace
def unwritten(workspace: Workspace) -> list[Call]:
    """Decorators with parentheses, and the functions that a library is told to run."""
    index = calls(workspace)
    scopes = index.symbols.scopes
    found = [_decorator(scopes, mark) for mark in scopes.all(code.Annotation) if mark.is_call]
    called = {call.name for call in scopes.all(Call)}
    for call in scopes.all(Call):
        runners = language_of(call).implicit_calls.runners
        for name in index.resolved_names(call) if runners and call.arguments else ():
            runner = runners.get(name)
            if runner and (not runner.started_by or runner.started_by in called):
                named = [a for a in call.arguments if a.name == runner.keyword]
                placed = [a for a in call.arguments[runner.position :][:1] if a.name is None]
                found += [_run_by(scopes, call, argument.value) for argument in named or placed]
    return found


def _decorator(scopes: Scopes, mark: code.Annotation) -> Call:
    first, *rest = mark.name.split(".")
    callee: Expr = scopes.adopt(Name(mark.span, first), mark)
    for name in rest:
        callee = scopes.adopt(Attribute(mark.span, callee, name), mark)
    # It runs where the declaration stands, and not inside it.
    return scopes.adopt(Call(mark.span, callee, mark.arguments), scopes.parent[mark])


def _run_by(scopes: Scopes, runner: Call, function: Expr) -> Call:
    hidden = code.Spread(runner.span, scopes.adopt(code.Opaque(runner.span), runner))
    arguments = (Argument(runner.span, scopes.adopt(hidden, runner)),)
    return scopes.adopt(Call(runner.span, function, arguments), runner)


@per_workspace
def of_method(workspace: Workspace, method: str) -> list[tuple[Call, bool]]:
    """The operators and properties that may call a method, each with whether it surely does."""
    index = calls(workspace)
    scopes = index.symbols.scopes
    found = list(_accessors(workspace, method))
    tables = (language.implicit_calls.operators for language in LANGUAGES.values())
    if any(method in methods for table in tables for methods in table.values()):
        for node, sign, receiver, given in _operators(index):
            if method in language_of(node).implicit_calls.operators.get(sign, ()):
                call = _method_call(scopes, node, receiver, method, given)
                found.append((call, bool(index.callees(call))))
    return found


def _method_call(
    scopes: Scopes, at: Node, receiver: Expr, method: str, given: Sequence[Expr]
) -> Call:
    callee = scopes.adopt(Attribute(at.span, receiver, method), at)
    arguments = tuple(Argument(value.span, value) for value in given)
    return scopes.adopt(Call(at.span, callee, arguments), at)


def _operators(index: Calls) -> Iterator[Use]:
    scopes = index.symbols.scopes
    for operation in scopes.all(code.Operation):
        sign, operands = operation.operator, operation.operands
        if len(operands) == 1:
            yield operation, f"unary {sign}", operands[0], ()
        elif sign in ("in", "not in"):
            yield operation, sign, operands[-1], operands[:1]
        elif operands:
            yield operation, sign, operands[0], operands[1:2]
            # The receiver of each further one is a result, of no known type.
            for later in operands[2:]:
                yield operation, sign, scopes.adopt(code.Opaque(later.span), operation), (later,)
    for item in scopes.all(code.Index):
        user = scopes.parent.get(item)
        if isinstance(user, Assign) and item in user.targets and user.value:
            yield user, "[]=", item.target, (item.index, user.value)
        if not isinstance(user, Assign) or item not in user.targets or user.operator != "=":
            yield item, "[]", item.target, (item.index,)
    for node in scopes.all(Assign):
        if node.value and node.operator != "=":
            yield node, node.operator, node.targets[0], (node.value,)
    loops: list[code.For | code.Clause] = [*scopes.all(code.For), *scopes.all(code.Clause)]
    yield from ((loop.iterable, "for", loop.iterable, ()) for loop in loops)
    for block in scopes.all(code.With):
        values = (item.value for item in block.items if isinstance(item, Assign | code.Evaluate))
        yield from ((value, "with", value, ()) for value in values if value)
    for call in scopes.all(Call):
        if _calls_an_object(index, call):
            yield call, "()", call.callee, [argument.value for argument in call.arguments]


def _calls_an_object(index: Calls, call: Call) -> bool:
    match index.callees(call):
        case [Class() as cls]:
            return cls.kind == "object"
        case []:
            targets = index.symbols.resolve(call.callee)
            is_variable = any(isinstance(target, Definition) for target in targets)
            return is_variable or not call.name or index.type_of(call.callee) is not None
    return False


def _accessors(workspace: Workspace, method: str) -> Iterator[tuple[Call, bool]]:
    if (accessor := _ACCESSOR.fullmatch(method)) is None:
        return
    index = calls(workspace)
    scopes = index.symbols.scopes
    verb, noun = accessor[1], accessor[2].casefold()
    spellings = {"get": [noun], "is": [f"is{noun}"], "set": [noun, f"is{noun}"]}[verb]
    used: list[Name | Attribute] = [*scopes.all(Attribute), *scopes.all(Name)]
    for node in used:
        if node.name.casefold() not in spellings or not node.name[0].islower():
            continue
        if not language_of(node).implicit_calls.accessors or scopes.is_callee(node):
            continue
        user = scopes.parent.get(node)
        write = user if isinstance(user, Assign) and node in user.targets else None
        is_read = write is None or write.operator != "="
        if not (write if verb == "set" else is_read) or _is_own_property(index, node):
            continue
        at = write if write and verb == "set" else node
        given = [write.value] if write and at is write and write.value else []
        if write and given and is_read:
            given = [scopes.adopt(code.Opaque(at.span), at)]
        if isinstance(node, Attribute):
            owner = node.target
        else:
            owner = scopes.adopt(code.Opaque(node.span), node)
        call = _method_call(scopes, at, owner, method, given)
        yield call, bool(index.callees(call)) or _is_a_librarys(workspace, owner)


def _is_own_property(index: Calls, node: Name | Attribute) -> bool:
    found = [t for t in index.symbols.resolve(node) if isinstance(t, Definition)]
    if isinstance(node, Attribute) and isinstance(cls := index.type_of(node.target), Class):
        found += index.symbols.member(cls, node.name)
    return any(d.declares and d.scope.language.implicit_calls.accessors for d in found)


def _is_a_librarys(workspace: Workspace, owner: Expr) -> bool:
    """Whether it is of a library's class, or is what a library's own function gave."""
    index = calls(workspace)
    if isinstance(index.type_of(owner), External):
        return True
    owner = index.aliases.held(owner) or owner
    if not isinstance(owner, Call) or root_import(workspace, owner.callee) is None:
        return False
    is_outside = any(isinstance(t, External) for t in index.symbols.resolve(owner.callee))
    return is_outside and not owner.arguments and not owner.type_arguments
