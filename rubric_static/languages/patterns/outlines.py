"""A loose rule for code that looks like a pattern, where no name can prove it absent."""

import re
from collections.abc import Sequence

from ast_grep_py import SgNode

from rubric_static.languages.patterns.contexts import PatternParse
from rubric_static.languages.patterns.trees import Rule, descendants, exactly

_PUNCTUATION = frozenset("()[]{},;:'\"`")
_EMPTY_BRACKETS = re.compile(r"\{\s*\}|\(\s*\)")


def outline(parses: Sequence[PatternParse]) -> Rule:
    """Code with more parts or another order, or with the first keyword in another construct."""
    rules = [_parts(one.node, one) or {"kind": one.node.kind()} for one in parses]
    leads = [next(node for node in descendants(one.node) if node.is_leaf()) for one in parses]
    if not leads[0].is_named() and leads[0].text().isalpha():
        usual = [{"kind": parent.kind()} for lead in leads if (parent := lead.parent())]
        rules.append({"regex": exactly(leads[0].text()), "not": {"inside": {"any": usual}}})
    return {"any": rules}


def _parts(node: SgNode, parsed: PatternParse) -> Rule | None:
    """None where the pattern has only metavariables and punctuation."""
    text, has_variable = node.text(), parsed.has_variable(node)
    if parsed.is_variable(node) or not text or text in _PUNCTUATION:
        return None
    if node.is_leaf():
        return None if has_variable else {"regex": exactly(text)}
    if _EMPTY_BRACKETS.fullmatch(text) and not has_variable:
        return {"kind": node.kind(), "regex": r"^.\s*.$"}
    parts = [{"has": part} for child in node.children() if (part := _parts(child, parsed))]
    return {"kind": node.kind(), "all": parts} if parts else None
