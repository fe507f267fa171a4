"""What a node is. Grammars share no vocabulary, but they name these things much alike."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

from ast_grep_py import SgNode

from rubric_static import lazy_re
from rubric_static.facts.code import Constant
from rubric_static.facts.source import Span

Usage = Literal["import", "declaration", "type", "other"]

WORD = lazy_re.compile(r"[^\W\d][\w$]*")
_KEYWORD_VALUES = {"true": True, "false": False, "null": None, "none": None, "nil": None}
_NUMBER = lazy_re.compile(
    r"(-?(?:0[xX][\da-fA-F]+|(?:0|[1-9]\d*)?\.?\d+(?:[eE][-+]?\d+)?))[lLfFdDuU]?"
)
_PLAIN_STRING = lazy_re.compile(r"""(["'`])((?:(?!\1|[$#]\{|\\).)*)\1""")
_STRING_PART = lazy_re.compile(r"string_(?:fragment|content)|\w+_string_literal_content")
_DECLARATION = lazy_re.compile(r"\w+_(?:declaration|definition|item|signature)|method|class")
_FUNCTION = lazy_re.compile(
    r"\w*(?:function|method|constructor)(?:_declaration|_definition|_item)?"
)
_BLOCK = lazy_re.compile(r"\w*(?:block|body|statements|statement_list|compound_statement)")
_IMPORT = lazy_re.compile(r"import_\w+|use_declaration|using_directive")
_NAME_FIELDS = ("name", "attribute", "property", "field", "method")
_NAME_HOLDERS = ("navigation_suffix", "function_declaration", "class_declaration")


def constant(node: SgNode, span: Span) -> Constant | None:
    """A plain literal's value. One with escapes or interpolation is left to a front end."""
    text, kind = node.text(), node.kind()
    if not node.is_named() or "identifier" in kind or is_string_part(node):
        return None
    if text.casefold() in _KEYWORD_VALUES:
        return Constant(span, _KEYWORD_VALUES[text.casefold()])
    if (string := _PLAIN_STRING.fullmatch(text)) and _is_plain(node):
        return Constant(span, string[2])
    number = _NUMBER.fullmatch(text.replace("_", ""))
    if not number or len(text) > 40 or re.match(r"-?0\d", text):
        return None
    is_whole = "x" in number[1].lower() or number[1].lstrip("-").isdecimal()
    return Constant(span, int(number[1], 0) if is_whole else float(number[1]))


def _is_plain(string: SgNode) -> bool:
    return all(is_string_part(part) for part in string.named_children())


def is_string_part(node: SgNode) -> bool:
    return _STRING_PART.fullmatch(node.kind()) is not None


def is_label(node: SgNode) -> bool:
    """Whether it stands for its own text and has no value: a member's, type's or declared name."""
    kind, parent = node.kind(), node.parent()
    if is_string_part(node) or kind.endswith(("_type", "type_identifier", "property_identifier")):
        return True
    if parent is None or not node.is_leaf():
        return False
    if any(is_field(parent, field, node) for field in _NAME_FIELDS):
        return True
    return parent.kind() in _NAME_HOLDERS


def usage(name: SgNode, text_after: str) -> Usage:
    """How a name is used. Only `other` can call the thing, or hand it on under another name."""
    around = list(islice(_ancestors(name), 6))
    if not around:
        return "other"
    imports = [node for node in around if _IMPORT.fullmatch(node.kind())]
    if imports:
        statement = imports[-1].text()
        is_only_a_path = is_string_part(name) and statement.count(name.text()) == 1
        is_renamed = re.match(r"\s+as\b", text_after) or "=" in statement or is_only_a_path
        return "other" if is_renamed else "import"
    if _DECLARATION.fullmatch(around[0].kind()) and is_field(around[0], "name", name):
        return "declaration"
    is_extended = any(
        re.search("super|heritage|extends|delegation|alias", n.kind()) for n in around[:3]
    )
    is_built = any(re.search("creation|new_|composite|struct_expr", n.kind()) for n in around[:3])
    is_type = name.kind() == "type_identifier" and not is_extended and not is_built
    return "type" if is_type else "other"


def parameter_name(parameter: SgNode) -> str | None:
    plain = (child for child in parameter.named_children() if "identifier" in child.kind())
    name = parameter.field("name") or parameter.field("pattern") or next(plain, None)
    return name.text() if name else None


def statement_of(node: SgNode) -> SgNode:
    for around in _ancestors(node):
        if _BLOCK.fullmatch(around.kind()) or around.parent() is None:
            break
        node = around
    return node


def function_names(nodes: Iterable[SgNode]) -> Iterator[str]:
    """The names of those that are functions. One without a name may have that of a variable."""
    for node in nodes:
        if _FUNCTION.fullmatch(node.kind()):
            for holder in filter(None, (node, node.parent())):
                names = (c for c in holder.named_children() if c.kind() == "simple_identifier")
                if name := holder.field("name") or next(names, None):
                    yield name.text()
                    break


def variable_names(nodes: Iterable[SgNode]) -> Iterator[str]:
    """The names that those among the nodes that are assignments give a value to."""
    for node in nodes:
        if re.search("declarator|assignment|(?:property|var|let)_declaration", node.kind()):
            yield from WORD.findall(node.text()[:200].partition("=")[0].partition(":")[0])[-1:]


def _ancestors(node: SgNode) -> Iterator[SgNode]:
    parent = node.parent()
    while parent is not None:
        yield parent
        parent = parent.parent()


def is_field(parent: SgNode, field: str, node: SgNode) -> bool:
    held = parent.field(field)
    return held is not None and held.range() == node.range()
