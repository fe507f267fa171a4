"""The names that a call goes by, beyond the one that it resolves to."""

from collections.abc import Iterator

from rubric_static.facts import code
from rubric_static.facts.code import Attribute, Call, Class, Expr, Function, Import, Name
from rubric_static.graphs.calls import Type, calls
from rubric_static.graphs.hierarchy import hierarchy
from rubric_static.graphs.lambdas import given_as_parameter, given_as_this
from rubric_static.graphs.members import member_chain
from rubric_static.graphs.symbols import External, symbols
from rubric_static.languages import language_of
from rubric_static.workspace import Workspace, per_workspace


@per_workspace
def certain_names(workspace: Workspace, call: Call) -> list[str]:
    """What it resolves to, also without the companion object and as each overridden method."""
    index = calls(workspace)
    found = index.resolved_names(call)
    for callee in index.callees(call):
        if isinstance(callee, Function) and callee.receiver:
            found.append(f"{callee.receiver.name}.{callee.name}")
        elif isinstance(callee, Function) and (owner := index.symbols.owner_of(callee)):
            holders = [
                base
                for base in index.symbols.lineage(owner)
                if isinstance(base, Class) and index.symbols.member(base, callee.name)
            ]
            around = index.symbols.scopes.around[owner].node
            if "companion" in owner.modifiers and isinstance(around, Class):
                holders.append(around)
            found += [f"{index.symbols.full_name(base)}.{callee.name}" for base in holders]
    if companion := language_of(call).classes.companion:
        found += [name.replace(f".{companion}.", ".") for name in found]
    if scope := index.symbols.scopes.around.get(call):
        found += [other for name in found for other in scope.family.synonyms(name)]
    return list(dict.fromkeys(found))


def presumed_names(workspace: Workspace, call: Call) -> Iterator[str]:
    """Names that it has if such a function exists, which a check that spells one out implies."""
    index = calls(workspace)
    constructor = language_of(call).classes.constructor
    for callee in index.callees(call):
        if isinstance(callee, Class):
            yield f"{index.symbols.full_name(callee)}.{constructor}"
    for owner in _receiver_types(workspace, call):
        for base in index.symbols.lineage(owner) if isinstance(owner, Class) else [owner]:
            if base is owner or isinstance(base, External):
                yield (name := f"{index.symbols.full_name(base)}.{call.name}")
                if isinstance(base, External) and "." not in base.name:
                    yield from _with_wildcards(workspace, call, name)
    if is_undeclared(workspace, call.callee):
        yield from _with_wildcards(workspace, call, code.dotted(call.callee) or "")


def _with_wildcards(workspace: Workspace, call: Call, name: str) -> list[str]:
    """Where the compiler rejects a name that two wildcards bring, any one of them may be meant."""
    scope = symbols(workspace).scopes.around[call]
    libraries = symbols(workspace).outside_wildcards(scope.module)
    if implicit := scope.language.scoping.implicit_imports:
        return [f"{library}.{name}" for library in (*libraries, *implicit)]
    return [f"{libraries[0]}.{name}"] if len(libraries) == 1 else []


def _receiver_types(workspace: Workspace, call: Call) -> Iterator[Type]:
    index = calls(workspace)
    if call.receiver:
        # A variable that is declared as an interface may be given one implementation.
        held = index.aliases.held(call.receiver)
        yield from filter(None, (index.type_of(call.receiver), held and index.type_of(held)))
        return
    owners = {index.symbols.owner_of(f) for f in index.callees(call) if isinstance(f, Function)}
    for owner, _ in index.implicit_receivers(call.callee):
        if isinstance(owner, Class) and owners.intersection(index.symbols.lineage(owner)):
            yield owner
            return
        if is_undeclared(workspace, call.callee):
            if owner is None:
                return
            yield owner


def possible_names(workspace: Workspace, call: Call) -> Iterator[str]:
    """The methods that dispatch may choose for it, and the interfaces that it may serve."""
    index, classes = calls(workspace), hierarchy(workspace)
    methods = [callee for callee in index.callees(call) if isinstance(callee, Function)]
    owners = [index.symbols.owner_of(method) for method in methods]
    if call.receiver and isinstance(declared := index.type_of(call.receiver), Class):
        held = index.aliases.held(call.receiver) or call.receiver
        is_exact = isinstance(held, Call) and Class in map(type, index.callees(held))
        related = classes.fitted_interfaces(declared)
        related += [] if is_exact else classes.stand_ins(declared)
    else:
        related = [cls for owner in owners if owner for cls in classes.stand_ins(owner)]
    for cls in related:
        yield f"{index.symbols.full_name(cls)}.{call.name}"


@per_workspace
def written_names(workspace: Workspace, call: Call) -> list[str]:
    """How it is spelled, with the variables, imports and lambdas that hold a part spelled out."""
    names = symbols(workspace)
    callee = call.callee
    written = code.dotted(callee) or ""
    found = [written]
    for one in (callee, calls(workspace).aliases.unaliased(callee)):
        if isinstance(one, Attribute):
            found.append(member_chain(names, one))
    if (node := root_import(workspace, callee)) is not None:
        outside = names.scopes.around[node].family.outside_name(node)
        paths = [outside, node.qualified] if "/" in node.module else [outside]
        found += [".".join([path, *written.split(".")[1:]]) for path in paths]
    if (subject := _implied_receiver(workspace, call)) and (owner := code.dotted(subject)):
        found.append(f"{owner}.{call.name}")
    return [name for name in found if name]


def _implied_receiver(workspace: Workspace, call: Call) -> Expr | None:
    index = calls(workspace)
    scopes = index.symbols.scopes
    if isinstance(call.receiver, Name):
        return given_as_parameter(scopes, call.receiver)
    for owner, holder in () if call.receiver else index.implicit_receivers(call.callee):
        is_member = isinstance(owner, Class) and index.symbols.member(owner, call.name)
        if isinstance(holder, code.Lambda) and is_member:
            return given_as_this(scopes, holder)
        break
    return None


def root_import(workspace: Workspace, expr: Expr) -> Import | None:
    """The import that binds the first name of `a.b.c`."""
    root = (code.dotted(expr) or "").partition(".")[0]
    found = symbols(workspace).visible(root, expr) if root else []
    return next((d.node for d in reversed(found) if isinstance(d.node, Import)), None)


def is_undeclared(workspace: Workspace, expr: Expr) -> bool:
    """Whether `a.b.c` starts with a name that nothing in the submission binds."""
    written = code.dotted(expr)
    is_outside = written and symbols(workspace).resolve(expr) == [External(written)]
    return bool(is_outside) and root_import(workspace, expr) is None
