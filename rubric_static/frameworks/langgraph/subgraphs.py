"""A compiled graph that serves as a node joins the workflow around it."""

from msgspec.structs import replace

from rubric_static.frameworks.langgraph.builder import Graph
from rubric_static.graphs.workflow import WorkflowEdge, WorkflowNode

_MOST_NODES = 1000


def embed(outer: Graph, holder: WorkflowNode, inner: Graph) -> None:
    """Both graphs are complete. The inner one stays a workflow of its own too."""
    workflow = outer.workflow
    if len(workflow.nodes) + len(inner.workflow.nodes) > _MOST_NODES:
        workflow.doubts.append(f"the subgraph at {holder.span} is too large to be followed")
        return
    end = holder.new_end()
    copies = {inner.workflow.start: holder, inner.workflow.finish: end}
    for node in inner.workflow.nodes[2:]:
        parent = copies.get(node.parent, holder) if node.parent else holder
        copies[node] = replace(node, parent=parent, is_copy=True)
    workflow.nodes += [node for node in copies.values() if node is not holder]
    edges = [replace(e, source=end) if e.source is holder else e for e in workflow.edges]
    for edge in inner.workflow.edges:
        edges.append(replace(edge, source=copies[edge.source], target=copies[edge.target]))
    for link in inner.parent_links:
        if link.source in inner.nodes and link.target in outer.nodes:
            source = copies[inner.nodes[link.source]]
            edges.append(WorkflowEdge(source, outer.nodes[link.target], link.span))
    if inner.workflow.doubts:
        # Whatever is not known of its inside, the run goes on after it.
        edges.append(WorkflowEdge(holder, end, holder.span))
    workflow.edges[:] = edges
