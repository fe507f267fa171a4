"""Which of the definitions of a name in one scope a use of it can mean."""

from bisect import bisect_left

from rubric_static.facts import code
from rubric_static.facts.code import Node
from rubric_static.graphs.scopes import Definition, Scope, Scopes


def in_reach(index: Scopes, found: list[Definition], at: Node) -> list[Definition]:
    """Where blocks are scopes: the innermost declaration around the use, and the writes to it."""
    declared = [d for d in found if d.declares and _reaches(index, d, at)]
    if not declared or declared[-1].kind == "function":
        return declared
    innermost = max(declared, key=lambda d: (_block(index, d)[0], d.node.span.start))
    return [innermost, *(d for d in found if not d.declares)]


def _reaches(index: Scopes, definition: Definition, at: Node) -> bool:
    start, end = _block(index, definition)
    node = definition.node
    if isinstance(node, code.Assign) and definition.scope.language.scoping.locals != "block":
        start = node.span.end
    return start <= at.span.start and at.span.end <= end


def _block(index: Scopes, definition: Definition) -> tuple[int, int]:
    """The range of the block that declares it."""
    node = definition.node
    if definition.kind in ("loop", "opaque") and not isinstance(node, code.Assign | code.Clause):
        return node.span.start, node.span.end
    holder = index.parent.get(node)
    if holder is None or not isinstance(node, code.Assign) or node.hoisted:
        return 0, len(node.span.source.text)
    bodies: list[code.Body | None] = []
    if isinstance(holder, code.Try):
        bodies = [holder.body, holder.otherwise, holder.final]
    elif isinstance(holder, code.If):
        bodies = [holder.otherwise]
    for body in bodies:
        if body and body[0].span.start <= node.span.start < body[-1].span.end:
            return body[0].span.start, body[-1].span.end
    return holder.span.start, holder.span.end


def not_replaced(index: Scopes, found: list[Definition], at: Node | None) -> list[Definition]:
    """Without what is certainly bound again before the use, where an import is among them.

    With no use, they are seen as an importer sees them: after their module has run.
    """
    if len(found) < 2 or all(d.kind != "import" for d in found):
        return found
    scope = found[0].scope
    own = [d for d in found if index.around[d.node] is scope]
    moment = float("inf") if at is None else _earliest_run(index, at, scope)
    settled = [d.node.span.start for d in own if _always_binds(index, d, moment)]
    replaced = {d for d in own if settled and d.node.span.start < max(settled)}
    if at and settled and index.around[at] is scope and not _is_in_loop(index, at):
        replaced.update(d for d in own if d.node.span.start >= at.span.end)
    return [d for d in found if d not in replaced]


def _always_binds(index: Scopes, definition: Definition, moment: float) -> bool:
    node = definition.node
    if index.parent.get(node) is not definition.scope.node or node.span.end > moment:
        return False
    if isinstance(node, code.Assign):
        return node.operator == "=" and node.value is not None
    return definition.kind != "loop"


def _earliest_run(index: Scopes, at: Node, scope: Scope) -> float:
    """A function's body cannot run before the scope around it has made some call."""
    inner = index.around[at]
    while inner is not scope and inner.parent:
        if isinstance(inner.node, code.Function) and not inner.node.annotations:
            starts = index.call_positions.get(scope, [])
            later = bisect_left(starts, inner.node.span.end)
            return starts[later] if later < len(starts) else float("inf")
        inner = inner.parent
    return at.span.start


def _is_in_loop(index: Scopes, at: Node) -> bool:
    return any(isinstance(above, code.For | code.While) for above in index.ancestors(at))
