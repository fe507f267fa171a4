"""Whether a source is safe to parse, and whether it is Python at all.

The grammar tolerates Python 2 and wrong indentation, so a strict parser has the last word.
"""

import re
import symtable
import warnings
from collections.abc import Iterator
from itertools import accumulate

from tree_sitter import Node

from rubric_static import lazy_re
from rubric_static.facts.source import Source, Span
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.rules import passing

# Each closing quote is optional, so that no attempt fails after reading far ahead.
_STRING_OR_COMMENT = re.compile(
    r"#[^\n]*+"
    r'|"""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?'
    r"|'''(?:[^'\\]++|\\.|'(?!''))*+(?:''')?"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'(?:[^'\\\n]++|\\.)*+'?",
    re.DOTALL,
)
_STRING_OR_TOP_LINE = lazy_re.compile(
    rf"{_STRING_OR_COMMENT.pattern}|(?P<top>^(?=@|(?:async )?def |class ))",
    re.DOTALL | re.MULTILINE,
)
_BRACKET = re.compile(r"[][(){}]")
_DEEPER = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)
_MARGIN = re.compile(r"^[ \t]*+(?=[^\s#])", re.MULTILINE)
_FILE_NAME = "<rubric-static submission>"
_FLAT = frozenset({"module", "block", "list", "tuple", "set", "dictionary", "argument_list"})
_PIECE = 100_000
_LIBCST_DEPTH = 200
_LIBCST_CHARACTERS = 200_000


def guard_nesting(text: str, most: int) -> None:
    brackets = _BRACKET.findall(_STRING_OR_COMMENT.sub("", text))
    if max(accumulate(map(_DEEPER.__getitem__, brackets)), default=0) > most:
        raise Unparsable(f"its brackets nest more than {most} deep (limit: nesting)")
    margins = [0]
    for margin in _MARGIN.findall(text):
        width = len(margin) + 7 * margin.count("\t")
        while width < margins[-1]:
            margins.pop()
        if width > margins[-1]:
            margins.append(width)
            if len(margins) > most + 1:
                raise Unparsable(f"its blocks nest more than {most} deep (limit: nesting)")


def comments(source: Source) -> Iterator[Span]:
    for found in _STRING_OR_COMMENT.finditer(source.text) if "#" in source.text else ():
        if source.text[found.start()] == "#":
            yield Span(source, *found.span())


def boundaries(text: str) -> Iterator[int]:
    """Where a top-level function or class starts, with its decorators."""
    is_decorated = False
    for found in _STRING_OR_TOP_LINE.finditer(text):
        if found.lastgroup:
            start = found.start()
            # An `@` can also be an operator, on a line that continues another.
            is_decorator = text[start] == "@"
            if not is_decorated and (not is_decorator or text.endswith("\n\n", 0, start)):
                yield start
            is_decorated = is_decorator


def rejection(piece: Span, root: Node) -> tuple[Span | None, bool]:
    """The line that a strict parser rejects, and whether newer syntax has been ruled out."""
    source = piece.source
    # A fence may show a method with the indentation it has in its class.
    opening = "if 1:\n" if source.fenced and piece.text.lstrip("\r\n")[:1] in (" ", "\t") else ""
    text = opening + piece.text
    # A filter for our own file name, because `catch_warnings` is not safe across threads.
    warnings.filterwarnings("ignore", module=_FILE_NAME)
    try:
        if len(text) <= _PIECE or opening or not all(map(_is_accepted, _pieces(text, root))):
            symtable.symtable(text, _FILE_NAME, "exec")
    except (RecursionError, MemoryError):
        return None, False
    except (SyntaxError, ValueError) as error:
        lines_before = source.text.count("\n", 0, piece.start) - bool(opening)
        line = _line(source, lines_before + (getattr(error, "lineno", None) or 1))
        if isinstance(error, IndentationError | ValueError):
            return line, True
        if len(text) > _LIBCST_CHARACTERS or _is_too_deep_for_libcst(root):
            return line, False
        return (None, False) if _libcst_accepts(text) else (line, True)
    return None, False


def _pieces(text: str, root: Node) -> Iterator[str]:
    """Runs of whole statements, since the host's parser needs a hundred bytes a character."""
    start = 0
    for statement in passing(root):
        at = statement.start_byte
        if at - start > _PIECE and text[at - 1] == "\n":
            yield text[start:at]
            start = at
    yield text[start:]


def _is_accepted(text: str) -> bool:
    try:
        symtable.symtable(text, _FILE_NAME, "exec")
    except SyntaxError:
        return False
    return True


def _line(source: Source, number: int) -> Span:
    starts = [*source.line_starts, len(source.text)]
    row = min(max(number, 1), len(starts) - 1)
    return Span(source, starts[row - 1], starts[row])


def _is_too_deep_for_libcst(root: Node) -> bool:
    """LibCST nests what tree-sitter lists, such as `elif` and joined strings, and then crashes."""
    pending = [(root, 0)]
    while pending:
        node, depth = pending.pop()
        depth += 1 if node.type in _FLAT else node.child_count
        if depth > _LIBCST_DEPTH:
            return True
        pending += [(child, depth) for child in node.named_children]
    return False


def _libcst_accepts(text: str) -> bool:
    import libcst

    try:
        libcst.parse_module(text)
    except (libcst.ParserSyntaxError, libcst.CSTValidationError, SyntaxError):
        return False
    return True
