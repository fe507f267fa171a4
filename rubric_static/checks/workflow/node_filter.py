"""The option that picks nodes of a workflow."""

from typing import Annotated, Literal

from msgspec import Struct

from rubric_static.checks.options import NameGlob, doc, listing, matches_name
from rubric_static.graphs.roles import PhaseRole, phases_of, roles_by_shape
from rubric_static.graphs.workflow import FINISH, START, Workflow, WorkflowNode
from rubric_static.workspace import Workspace, per_workspace

NodeKind = Literal["start", "finish", "task", "verify", "judge", "subgraph", "llm", "node"]
KIND_NOUNS = {
    "start": "the start",
    "finish": "the finish",
    "task": "a task",
    "verify": "a verifier",
    "judge": "a judge",
    "subgraph": "a subgraph",
    "llm": "a model call",
    "node": "a plain node",
    "unknown": "a node of an unknown kind",
}


def all_hold(*answers: bool | None) -> bool | None:
    return False if False in answers else None if None in answers else True


class NodeFilter(Struct, frozen=True, kw_only=True):
    """Picks workflow nodes. A bare name stands for `name`; the ends are `start` and `finish`."""

    name: Annotated[tuple[NameGlob, ...], doc("The node's name; any one will do.")] = ()
    kind: Annotated[tuple[NodeKind, ...], doc("What builds it; any one will do.")] = ()
    input: Annotated[tuple[NameGlob, ...], doc("The type it takes.")] = ()
    output: Annotated[tuple[NameGlob, ...], doc("The type it gives.")] = ()
    role: Annotated[PhaseRole | None, doc("Its place in a work, check and repair loop.")] = None

    shorthand = "name"

    def test(self, workspace: Workspace, workflow: Workflow, node: WorkflowNode) -> bool | None:
        if node.is_end and node.parent:
            node = node.parent
        answers: list[bool | None] = []
        if self.name:
            answers.append(matches_name(self.name, node.name))
        if self.kind:
            is_inner = not set(self.kind) <= {START, FINISH}
            answers.append(None if node.kind == "unknown" and is_inner else node.kind in self.kind)
        for wanted, written in ((self.input, node.input), (self.output, node.output)):
            if wanted:
                answers.append(None if written is None else matches_name(wanted, written))
        if self.role:
            answers.append(_role_holders(workspace, workflow, self.role).get(node, False))
        return all_hold(*answers)

    def __str__(self) -> str:
        nouns = [KIND_NOUNS[kind] for kind in self.kind]
        nouns[1:] = [noun.removeprefix("a ") for noun in nouns[1:]]
        if self.role:
            head = f"the {self.role} phase" + (f" as {listing(nouns)}" if nouns else "")
        elif nouns or not self.name:
            head = listing(nouns or ["a node"])
        elif not (self.input or self.output):
            ends = {end: KIND_NOUNS[end] for end in (START, FINISH)}
            return listing([ends.get(str(name), f"`{name}`") for name in self.name])
        else:
            head = "a node"
        details = (("named", self.name), ("that takes", self.input), ("that gives", self.output))
        return " ".join([head, *(f"{lead} {listing(value)}" for lead, value in details if value)])


ANY_NODE = NodeFilter()


@per_workspace
def _role_holders(
    workspace: Workspace, workflow: Workflow, role: PhaseRole
) -> dict[WorkflowNode, bool | None]:
    """Where the shape does not settle a role, any phase without another one may have it."""
    roles = roles_by_shape(workflow)
    if role in roles:
        return {roles[role]: True}
    return dict.fromkeys(node for node in phases_of(workflow) if node not in roles.values())
