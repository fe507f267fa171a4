"""Finds the code to put around a pattern so that it parses as its author means it.

ast-grep takes a pattern that does not parse without a word, and then matches nothing. So each
context is tried on a sample: the pattern with names for its metavariables, which must parse
without errors and must match the pattern.
"""

import re

from ast_grep_py import SgNode
from msgspec import Struct

from rubric_static.languages.patterns.trees import Rule, descendants, extent, find_all, parse

METAVARIABLE = re.compile(r"(\$\$\$|\$(?=[A-Z_]))([A-Z_][A-Z0-9_]*(?![\w$]))?(?![\w$])")
ANY_NUMBER = re.compile(r"\$\$\$\w*\s*,|(?:,\s*)?\$\$\$\w*")
# `a = b`, `a: b` and `int a` are written alike in many places, and parse differently in each.
_BINDING = re.compile(
    r"\w+_declaration|\w*field_definition|assignment(?:_expression)?|variable_declarator|pair"
    r"|required_parameter|property_signature|jsx_attribute|(?:keyword|value)_argument|keyed_element"
    r"|element_value_pair|formal_parameter"
)

_IN_CLASS = "class _ {\n%s\n}"
_IN_FUNCTION = ("void _() {\n%s;\n}", "%s", "void _() {\ntry {} %s\n}")
_SCRIPT = (
    "%s",
    "try {} %s",
    _IN_CLASS,
    "_ = {%s}",
    "%s\nclass _ {}",
    "let %s",
    "function _(%s) {}",
    "interface _ { %s }",
    "<a %s />",
)
_IN_CLASSES = ("%s;", "%s", "try {} %s", _IN_CLASS, "class _ {\n%s;\n}", "%s class _ {}")
_CONTEXTS = {
    "c": _IN_FUNCTION,
    "cpp": _IN_FUNCTION,
    "csharp": _IN_CLASSES,
    "css": ("_ { %s; }", "%s"),
    "dart": (*_IN_FUNCTION, _IN_CLASS),
    "go": ("func _() {\n%s\n}", "%s\n", "var _ = T{%s}\n"),
    "hcl": ("%s\n", "_ = %s\n"),
    "java": (*_IN_CLASSES, "@_(%s) class _ {}", "class _ { void f(%s) {} }"),
    "javascript": _SCRIPT,
    "json": ("%s", "{%s}"),
    "kotlin": ("%s\n", "try {} %s\n", "%s\nclass _\n", "_(%s)\n"),
    "php": ("%s;", "%s", "try {} %s", _IN_CLASS),
    "python": ("%s", "try: pass\n%s", "%s\ndef _(): pass", "_ = {%s}", "_(%s)"),
    "rust": ("fn _f() {\n%s;\n}", "%s"),
    "solidity": ("contract _ { function _() {\n%s;\n} }", "contract _ {\n%s\n}", "%s"),
    "tsx": _SCRIPT,
    "typescript": _SCRIPT,
    "zig": ("fn _() void {\n%s;\n}", "%s"),
}


class PatternParse(Struct, frozen=True):
    """One way to parse a pattern."""

    rule: Rule
    node: SgNode
    """The sample's node. Its offsets are the pattern's, plus `offset`."""
    offset: int
    variables: tuple[tuple[int, int], ...]
    """Where the sample has a name or a blank for a metavariable."""

    def is_variable(self, node: SgNode) -> bool:
        return extent(node) in self.variables

    def has_variable(self, node: SgNode) -> bool:
        start, end = extent(node)
        return any(start < last and first < end for first, last in self.variables)


def parses(language: str, pattern: str) -> list[PatternParse]:
    """The first that works; and for a binding, every other that is one too."""
    found: dict[str, PatternParse] = {}
    for context in _CONTEXTS.get(language, ("%s", "%s\n")):
        attempts = (_read(language, context, pattern, sample) for sample in _samples(pattern))
        parsed = next(filter(None, attempts), None)
        if parsed and _BINDING.fullmatch(parsed.node.kind()):
            found.setdefault(parsed.node.kind(), parsed)
        elif parsed and not found:
            return [parsed]
    return list(found.values())


def _samples(pattern: str) -> list[str]:
    """Texts of the pattern's length. Not every grammar takes a name where a metavariable is."""

    def named(text: str) -> str:
        return METAVARIABLE.sub(lambda found: found[0].replace("$", "z"), text)

    blanked = ANY_NUMBER.sub(lambda found: " " * len(found[0]), pattern)
    quoted = METAVARIABLE.sub(lambda found: f'"{"z" * (len(found[0]) - 2)}"', blanked)
    # A parameter in Java is two words.
    declared = ANY_NUMBER.sub(
        lambda found: found[0].replace("$$$", "z z") if "," in found[0] else " " * len(found[0]),
        pattern,
    )
    return list(dict.fromkeys([named(pattern), named(blanked), quoted, named(declared)]))


def _read(language: str, context: str, pattern: str, sample: str) -> PatternParse | None:
    before, _, after = context.partition("%s")
    root = parse(before + sample + after, language)
    nodes = list(descendants(root))
    if any(node.kind() == "ERROR" or _is_missing(node) for node in nodes[1:]):
        return None
    start, end = len(before), len(before) + len(sample.rstrip())
    ends = (end, end + 1) if after[:1] in (";", "\n") else (end,)
    spanning = [
        n for n in nodes[1:] if n.is_named() and extent(n)[0] == start and extent(n)[1] in ends
    ]
    # `name: value` is an entry far more often than it is a label.
    if not spanning or spanning[-1].kind() == "labeled_statement":
        return None
    node = spanning[-1]
    rule = {"pattern": {"context": before + pattern + after, "selector": node.kind()}}
    try:
        is_matched = any(extent(match) == extent(node) for match in find_all(root, rule))
    except RuntimeError:
        return None
    variables = tuple((start + f.start(), start + f.end()) for f in METAVARIABLE.finditer(pattern))
    return PatternParse(rule, node, start, variables) if is_matched else None


def _is_missing(node: SgNode) -> bool:
    """A token that the parser made up to get past an error."""
    return node.is_leaf() and not node.text() and node.kind() not in ("block", "statement_list")
