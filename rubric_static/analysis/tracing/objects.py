"""The variables whose object may be changed in place, where a literal's keys are members."""

from collections.abc import Iterator

from rubric_static.analysis.library.effects import effect_of
from rubric_static.analysis.tracing.writes import is_writing, writes
from rubric_static.facts import code
from rubric_static.facts.code import Attribute, Call, Expr, Function, Index, Name, Node
from rubric_static.graphs.calls import calls
from rubric_static.graphs.scopes import Definition
from rubric_static.languages import language_of
from rubric_static.workspace import Workspace, per_workspace


@per_workspace
def changed_in_place(workspace: Workspace) -> set[Definition]:
    """From each change, back through all that may hold the same object or one around it."""
    index, stores = calls(workspace), dict(writes(workspace).by_member)
    pending: list[Node] = list(_changed(workspace))
    found: set[Definition] = set()
    seen: set[Node] = set()
    while pending:
        if (node := pending.pop()) in seen:
            continue
        seen.add(node)
        for variable in _variables(workspace, node):
            if variable not in found:
                found.add(variable)
                pending += _given(workspace, variable)
        for function in writes(workspace).argument_holders(node):
            sites = index.sites(function) if isinstance(function, Function) else []
            pending += [argument for site in sites for argument in site.arguments]
        if isinstance(node, Attribute):
            pending += [node.target, *(a.value for _, a in stores.pop(node.name, ()) if a.value)]
        elif isinstance(node, Call):
            pending += [*index.callees(node), *filter(None, [node.receiver])]
        elif isinstance(node, Function):
            pending += [one for one in code.walk(node) if isinstance(one, code.Return)]
        elif not isinstance(node, code.Class | code.Lambda):
            pending += code.children(node)
    return found


def _changed(workspace: Workspace) -> Iterator[Expr]:
    """What `Writes.changes` does not follow step by step."""
    symbols = calls(workspace).symbols
    for assign in filter(_has_objects, symbols.scopes.all(code.Assign)):
        match assign.targets[0]:
            case Attribute(target=holder):
                yield holder
            case Index(target=holder) if not isinstance(holder, Name):
                yield holder
    for call in filter(_has_objects, symbols.scopes.all(Call)):
        if call.receiver and not isinstance(call.receiver, Name) and is_writing(call):
            yield call.receiver
        effect = effect_of(call.span.source.language, code.dotted(call.callee) or "")
        if effect and effect.writes and not effect.model and call.arguments:
            yield call.arguments[0].value


def _variables(workspace: Workspace, node: Node) -> list[Definition]:
    index = calls(workspace)
    if isinstance(node, Attribute) and isinstance(cls := index.type_of(node.target), code.Class):
        return index.symbols.member(cls, node.name)
    return index.variables(node) if isinstance(node, Name | Attribute) else []


def _given(workspace: Workspace, variable: Definition) -> Iterator[Expr]:
    index, owner = calls(workspace), variable.scope.node
    if variable.value:
        yield variable.value
    if variable.kind == "parameter" and isinstance(owner, Function):
        for site in index.sites(owner):
            yield from (index.bind(site, owner) or {}).get(variable.name, ())


def _has_objects(node: Node) -> bool:
    return language_of(node).option_objects
