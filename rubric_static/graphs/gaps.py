"""Which declaration each elision and each damaged region belongs to."""

from collections import defaultdict

from rubric_static.facts import code
from rubric_static.facts.source import Source, Span
from rubric_static.graphs.scopes import scopes
from rubric_static.workspace import Workspace, per_workspace

Owner = code.Function | code.Class | code.Lambda | None


@per_workspace
def elisions(workspace: Workspace) -> dict[Owner, list[Span]]:
    """The elisions directly inside each function, class and lambda; under None, the top level."""
    marks = {module.source: module.elisions for module in workspace.modules() if module.elisions}
    index = scopes(workspace)
    holders: defaultdict[Source, list[tuple[Span, code.Node | None]]] = defaultdict(list)
    for node in (*index.inside, *index.all(code.Call)) if marks else ():
        holders[node.span.source].append((node.span, node))
    found: dict[Owner, list[Span]] = {}
    for source, spans in marks.items():
        around: list[code.Node] = []
        events = [*holders[source], *((span, None) for span in spans)]
        for span, opened in sorted(events, key=lambda event: (event[0].start, -event[0].end)):
            while around and around[-1].span.end <= span.start:
                around.pop()
            if opened:
                around.append(opened)
                continue
            owner = next((one for one in reversed(around) if not _is_in_chain(span, one)), None)
            if isinstance(owner, Owner):
                # In `f(a, ...)` it stands for more arguments, and for no statement.
                found.setdefault(owner, []).append(span)
    return found


def _is_in_chain(mark: Span, holder: code.Node) -> bool:
    """Between the links of `a.b().c()`, it stands for more calls."""
    return isinstance(holder, code.Call) and holder.callee.span.contains(mark)


def damage_in(workspace: Workspace, span: Span) -> str | None:
    """Says which region, if any, touches the span and was not understood."""
    regions = _damage(workspace).get(span.source, ())
    touching = (r for r in regions if r.start <= span.end and span.start <= r.end)
    return next((f"the code at {region} was not understood" for region in touching), None)


@per_workspace
def _damage(workspace: Workspace) -> dict[Source, tuple[Span, ...]]:
    return {module.source: module.damage for module in workspace.modules() if module.damage}


def gap_in(workspace: Workspace, owner: code.Function | code.Class | code.Lambda) -> str | None:
    """Why a declaration may hold more than was read."""
    if left_out := elisions(workspace).get(owner):
        return f"something is left out at {left_out[0]}"
    return damage_in(workspace, owner.span)
