"""What the grammars of Java and JavaScript spell alike."""

from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Expr, Stmt
from rubric_static.languages.lowering import Steps
from rubric_static.languages.queried.definitions import QueriedRules


class CStyleRules(QueriedRules):
    def on_ternary_expression(self, node: Node) -> Steps[Expr]:
        test = yield from self.expression_at(node, "condition")
        then = yield from self.expression_at(node, "consequence")
        otherwise = yield from self.expression_at(node, "alternative")
        return code.Conditional(self.span(node), test, then, otherwise)

    def on_while_statement(self, node: Node) -> Steps[Stmt]:
        test = yield from self.expression_at(node, "condition")
        body = yield from self.body_at(node, "body")
        return code.While(self.span(node), test, body, tests_last=node.type == "do_statement")

    on_do_statement = on_while_statement
