"""The places that give a field its value, with the other fields filled beside it."""

from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct

from rubric_static.analysis.dependence import returned
from rubric_static.facts import code
from rubric_static.facts.code import Expr, Function, Node
from rubric_static.graphs.calls import Calls, calls
from rubric_static.graphs.scopes import scopes
from rubric_static.graphs.symbols import symbols
from rubric_static.workspace import Workspace, per_workspace

_MOST_LIFTS = 3


class Filling(Struct, frozen=True, eq=False):
    name: str
    site: Node
    values: list[Expr]
    beside: Mapping[str, Expr]


def fillings(workspace: Workspace, pick: Callable[[list[str]], str | None]) -> list[Filling]:
    """`pick` chooses the field from those that one place fills."""
    found: list[Filling] = []
    for site, fields in _sites(workspace):
        if name := pick(list(fields)):
            found += _lifted(workspace, Filling(name, site, [fields[name]], fields), _MOST_LIFTS)
    index = scopes(workspace)
    for function in index.all(Function):
        owner = index.around[function].node
        is_property = any(mark.name.endswith("property") for mark in function.annotations)
        if (
            is_property
            and isinstance(owner, code.Class)
            and owner.kind != "enum"
            and pick([function.name])
        ):
            values = [value for value, _ in returned(workspace, function)]
            found.append(Filling(function.name, function, values, {}))
    return found


def variable_fillings(
    workspace: Workspace, pick: Callable[[list[str]], str | None]
) -> list[Filling]:
    """Where a function returns a variable of such a name, alone or in a tuple."""
    found = []
    for statement in scopes(workspace).all(code.Return):
        value = statement.value
        items = value.items if isinstance(value, code.Collection) else ()
        fields: dict[str, Expr] = {item.name: item for item in items if isinstance(item, code.Name)}
        if name := pick(list(fields)):
            found.append(Filling(name, statement, [fields[name]], fields))
    return found


@per_workspace
def _sites(workspace: Workspace) -> list[tuple[Node, dict[str, Expr]]]:
    return [(site, fields) for site, fields in _candidates(workspace) if fields]


def _passed(call_index: Calls, call: code.Call) -> dict[str, Expr]:
    match call_index.callees(call), call.arguments:
        case [code.Class() as cls], _:
            return {name: given[0] for name, given in (call_index.bind(call, cls) or {}).items()}
        case _ if call.name in ("dict", "replace", "_replace", "copy", "update", "cls"):
            return {argument.name: argument.value for argument in call.arguments if argument.name}
        case _, [_, code.Argument(value=code.Constant(value=str(name))), argument]:
            return {name: argument.value} if call.name in ("setattr", "__setattr__") else {}
    return {}


def _candidates(workspace: Workspace) -> Iterator[tuple[Node, dict[str, Expr]]]:
    index, call_index = scopes(workspace), calls(workspace)
    yield from (
        (call, _passed(call_index, call)) for call in index.all(code.Call) if call.arguments
    )
    for mapping in index.all(code.Dictionary):
        keyed = ((entry.key, entry.value) for entry in mapping.entries)
        yield mapping, {str(key.value): v for key, v in keyed if isinstance(key, code.Constant)}
    for assign in index.all(code.Assign):
        pairs = [(target, assign.value) for target in assign.targets]
        match pairs:
            case [(code.Collection(items=targets), code.Collection(items=values))]:
                pairs = list(zip(targets, values, strict=False))
        yield assign, {name: value for target, value in pairs if value and (name := _field(target))}


def _field(target: Expr) -> str | None:
    match target:
        case code.Attribute(name=name) | code.Index(index=code.Constant(value=str(name))):
            return name
    return None


def _lifted(workspace: Workspace, filling: Filling, lifts: int) -> Iterator[Filling]:
    """Where a helper only passes a parameter on, the places that call the helper."""
    function = scopes(workspace).enclosing(filling.site, Function)
    passed = {
        field: name
        for field, expr in filling.beside.items()
        if (name := _parameter(workspace, expr))
    }
    if function is None or filling.name not in passed or not lifts:
        yield filling
        return
    # A constructor's calls are places of their own.
    for call in () if function.name == "__init__" else calls(workspace).sites(function):
        bound = calls(workspace).bind(call, function) or {}
        fields = {field: bound[name][0] for field, name in passed.items() if name in bound}
        if filling.name in fields:
            outer = Filling(filling.name, call, [fields[filling.name]], fields)
            yield from _lifted(workspace, outer, lifts - 1)


def _parameter(workspace: Workspace, expr: Expr) -> str | None:
    found = symbols(workspace).visible(expr.name, expr) if isinstance(expr, code.Name) else []
    return found[0].name if len(found) == 1 and found[0].kind == "parameter" else None
