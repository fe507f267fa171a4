"""Code that its own function can never reach."""

from rubric_static.facts import code
from rubric_static.facts.code import Node
from rubric_static.graphs.scopes import scopes
from rubric_static.workspace import Workspace


def is_dead(workspace: Workspace, node: Node) -> bool:
    """Whether it follows a jump in its own block, or lies behind a constant false condition."""
    for above in scopes(workspace).ancestors(node):
        if isinstance(node, code.Stmt) and _follows_a_jump(above, node):
            return True
        if isinstance(above, code.Branch | code.While) and node in above.body:
            if _constant(above.test) is False and not getattr(above, "tests_last", False):
                return True
        elif isinstance(above, code.If):
            earlier = (branch for branch in above.branches if branch.span.end <= node.span.start)
            if any(_constant(branch.test) for branch in earlier):
                return True
        node = above
    return False


def _constant(test: code.Expr) -> bool | None:
    return bool(test.value) if isinstance(test, code.Constant) else None


def _follows_a_jump(holder: Node, statement: code.Stmt) -> bool:
    for name in ("body", "otherwise", "final"):
        body = getattr(holder, name, None)
        if isinstance(body, tuple) and statement in body:
            before = body[: body.index(statement)]
            return any(isinstance(one, code.Return | code.Raise | code.Jump) for one in before)
    return False
