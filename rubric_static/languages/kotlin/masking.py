"""Rewrites Kotlin, character for character, into text that the grammar reads correctly.

Positions stay the same, so names and strings are always read from the original.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator

from msgspec import Struct, field

from rubric_static.answers.elisions import stands_for_code
from rubric_static.languages.kotlin.scanning import Scan, scan
from rubric_static.languages.parsing import one_byte_each
from rubric_static.languages.rules import Range

_ANNOTATION = re.compile(
    rb"@(?<!return@)(?<!this@)(?<!super@)(?<!break@)(?<!continue@)(?:(\w+):\s?)?([A-Za-z_][\w.]*)"
)
_ANNOTATION_GROUP = re.compile(rb"@(?:(\w+):\s?)?\[")
_GROUPED = re.compile(rb"\s*+([A-Za-z_][\w.]*+)")
_CONSTRUCTOR_BELOW = re.compile(
    rb"\bclass [\w`]++(?:<[^(){}\n]{1,200}>)?[ \t\r]*+\n\s*+(?:\w++\s++)??constructor\s*+\("
)
_ELISION = re.compile(r"\.{3,}|\u2026")
_WANTS_VALUE = re.compile(rb"(?:[=(,+\[]|->|\?:|&&|\|\||\breturn|\bby|\bto)\s*$")
_DECLARED_PARAMETERS = re.compile(
    rb"\b(?:fun\b[^(){}=\n]{0,120}|class\b[^(){}=:\n]{0,120}|constructor\s*)\("
)
_TRAILING_COMMA = re.compile(rb"[ \t]*,")
_TRAILING_WORDS = re.compile(rb"(?:[ \t]+[A-Za-z][\w ,'-]*(?:\.{3})?)(?=\n|$)")
_CONTEXT = re.compile(rb"^[ \t]*(context\()", re.MULTILINE)
_AFTER_CONTEXT = re.compile(rb"\s*(?:\w+\s+){0,4}?(?:fun|val|var|class)\b")
_GUARD = re.compile(
    rb"^[ \t]*(?:!?i[sn] )?(?!return\b)([\w.<>?*]+)[ \t]+(if)\b[^\n{]{1,200}->", re.MULTILINE
)
_OPERATOR_ENTRY = re.compile(rb"\n[ \t]*!?i[sn] [^\n{]{1,200}->")
_DELEGATION = re.compile(
    rb"(va[lr] \w+ ?)?[:,]\s*[\w.]+(?:<[\w\s,.<>?*]{1,100}>)?\s+(by [\w.]+(?:\([^()\n]*\))?)\s*[{,]"
)
_PLAIN_TEXT = re.compile(rb'\("[^"$\\]*"\)')
_NEXT_DECLARATION = re.compile(rb"\s*\n(?=(?:\w+ ){0,3}(?:class|fun|interface|object|val) )")
_CLOSERS_IN_A_ROW = re.compile(rb"(?<=\}) (?= *+\})")
_NEXT_CODE = re.compile(rb"\S")


class WrittenAnnotation(Struct):
    start: int
    name: Range
    target: str | None
    end: int
    applies_at: int = 0
    """Where the code after it starts."""


class Masked(Struct):
    code: bytearray
    annotation_calls: bytes = b""
    """The annotations that have more than one plain string as arguments, written as calls."""
    annotations: list[WrittenAnnotation] = field(default_factory=list)
    elisions: list[Range] = field(default_factory=list)
    dropped_elisions: list[Range] = field(default_factory=list)
    """Those that stand for statements or declarations, and so are not in the tree."""
    damage: list[Range] = field(default_factory=list)
    closing: dict[int, int] = field(default_factory=dict)

    def boundaries(self) -> Iterator[int]:
        """Where a top-level declaration starts, after one that ends in a bracket."""
        reached = 0
        for opening, closing in sorted(self.closing.items()):
            if opening >= reached:
                reached = closing
                if following := _NEXT_DECLARATION.match(self.code, closing + 1):
                    yield following.end()


def _blank(data: bytearray, start: int, end: int) -> None:
    data[start:end] = b" " * (end - start)


def mask(text: str, nesting: int) -> Masked:
    found = scan(text, nesting)
    masked = Masked(bytearray(one_byte_each(text).replace(b"\0", b" ")), damage=list(found.broken))
    masked.closing = {} if found.unclosed else found.closing
    for start, end in (*found.comments, *found.broken):
        _blank(masked.code, start, end)
    # The same without strings, for the searches below.
    bare = bytearray(masked.code)
    for start, end in found.strings:
        bare[start:end] = b'"' * (end - start)
        if text[start] == "$":
            masked.code[start:end] = masked.code[start:end].replace(b"$", b" ")
    _mask_elisions(text, bare, found, masked)
    _mask_newer_syntax(bare, found, masked)
    for start, end in found.bracketed:
        masked.code[start:end] = masked.code[start:end].replace(b"\n", b" ")
    for closers in _CLOSERS_IN_A_ROW.finditer(bare) if b"object" in bare else ():
        # The grammar does not end a nested object at the brace of the class around it.
        masked.code[closers.start()] = ord("\n")
    _lift_annotations(bare, found, masked)
    _join_constructors(masked.code)
    if found.unclosed:
        masked.damage.append((len(text.rstrip()) - 1, len(text)))
    masked.code += f"\n{found.missing_closers(text)}\n".encode()
    return masked


def _mask_elisions(text: str, bare: bytearray, found: Scan, masked: Masked) -> None:
    dropped = [(start, end) for start, end in found.comments if stands_for_code(text[start:end])]
    marks = [mark.span() for mark in _ELISION.finditer(text) if bare[mark.start()] not in b' "']
    openings = [m.end() - 1 for m in _DECLARED_PARAMETERS.finditer(bare)] if marks else []
    for start, end in marks:
        index = bisect_left(openings, start)
        in_parameters = index > 0 and found.closing.get(openings[index - 1], 0) > start
        wants_value = _WANTS_VALUE.search(bare[max(0, start - 200) : start])
        is_default = wants_value is not None and wants_value[0].startswith(b"=")
        if wants_value and (is_default or not in_parameters):
            masked.code[start:end] = b"x" * (end - start)
            masked.elisions.append((start, end))
        else:
            extra = _TRAILING_COMMA.match(bare, end) or _TRAILING_WORDS.match(bare, end)
            _blank(masked.code, start, extra.end() if extra else end)
            dropped.append((start, end))
    masked.dropped_elisions = sorted(dropped)
    masked.elisions = sorted(masked.elisions + dropped)


def _mask_newer_syntax(bare: bytearray, found: Scan, masked: Masked) -> None:
    for context in _CONTEXT.finditer(bare) if b"context(" in bare else ():
        end = found.closing.get(context.end() - 1, -1) + 1
        if end and _AFTER_CONTEXT.match(bare, end):
            _blank(masked.code, context.start(1), end)
    for guard in _GUARD.finditer(bare) if b"when" in bare else ():
        # The guard is parsed as one more condition, and told apart by the original text.
        masked.code[guard.start(2) : guard.end(2)] = b", "
        if guard[1] == b"else":
            masked.code[guard.start(1) : guard.end(1)] = b"xxxx"
    for entry in _OPERATOR_ENTRY.finditer(bare) if b"when" in bare else ():
        # Otherwise the entry continues the expression on the line before it.
        if bare[max(0, entry.start() - 200) : entry.start()].rstrip()[-1:] not in b"{,;":
            masked.code[entry.start()] = ord(";")
    for delegation in _DELEGATION.finditer(bare) if b" by " in bare else ():
        # Otherwise the class body becomes a lambda passed to the delegate.
        if not delegation[1]:
            _blank(masked.code, *delegation.span(2))


def _join_constructors(code: bytearray) -> None:
    """The grammar ends a class at a line break before its primary constructor."""
    for header in list(_CONSTRUCTOR_BELOW.finditer(code)) if b"constructor" in code else ():
        code[header.start() : header.end()] = header[0].replace(b"\n", b" ")


def _ungroup_annotations(bare: bytearray, found: Scan, masked: Masked) -> dict[int, str]:
    """Rewrites `@[A B]` as ` @A@B `, and gives the use-site target of each that has one."""
    targets = {}
    for group in list(_ANNOTATION_GROUP.finditer(bare)):
        target, position = (group[1] or b"").decode(), group.end()
        if (closing := found.closing.get(position - 1)) is None:
            continue
        for data in (bare, masked.code):
            _blank(data, group.start(), position)
            _blank(data, closing, closing + 1)
        while item := _GROUPED.match(bare, position, closing):
            bare[item.start(1) - 1] = ord("@")
            targets[item.start(1) - 1] = target
            position = found.closing.get(item.end(), item.end() - 1) + 1
    return targets


def _lift_annotations(bare: bytearray, found: Scan, masked: Masked) -> None:
    """The grammar reads `@A(x)` as an annotated `(x)`, so annotations are parsed apart."""
    calls = bytearray(b" " * len(bare))
    targets = _ungroup_annotations(bare, found, masked)
    end = 0
    for written in _ANNOTATION.finditer(bare) if b"@" in bare else ():
        if written.start() < end:
            continue
        end = found.closing.get(written.end(), 0) + 1 if bare.startswith(b"(", written.end()) else 0
        if end > 1 and not _PLAIN_TEXT.fullmatch(masked.code, written.end(), end):
            calls[written.start()] = ord(";")
            calls[written.end() - 1 : end] = b"a" + masked.code[written.end() : end]
        end = max(end, written.end())
        target = written[1].decode() if written[1] else targets.get(written.start()) or None
        masked.annotations.append(WrittenAnnotation(written.start(), written.span(2), target, end))
        _blank(masked.code, written.start(), end)
    next_code = next_annotation = len(bare)
    for annotation in reversed(masked.annotations):
        code = _NEXT_CODE.search(masked.code, annotation.end, next_annotation)
        next_code = annotation.applies_at = code.start() if code else next_code
        next_annotation = annotation.start
    masked.annotation_calls = bytes(calls.replace(b";", b" ", 1).rstrip())
