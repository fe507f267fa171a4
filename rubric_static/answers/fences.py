"""The fenced blocks of a Markdown text, as sources that keep their real positions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rubric_static.answers.captions import (
    file_names,
    is_disowned,
    name_in_comment,
    role_from,
)
from rubric_static.answers.catalog import (
    guess_language,
    is_code,
    is_prose,
    language_of_file,
    language_of_tag,
)
from rubric_static.facts.source import Role, Source

if TYPE_CHECKING:
    from markdown_it.token import Token

_TAG = re.compile(r"[{.]*([\w+#-]*)")
_ARROW_OR_BOX = re.compile(r"->|[\u2190-\u21ff\u2500-\u25ff]")
_DEPENDENCY_LINE = re.compile(r"^[ \t]*(?:implementation|api)\(\"", re.MULTILINE)
_COMMENT = re.compile(r"\s*(?://|#)(.*)")
_MAY_HOLD_CODE = re.compile(r"```|~~~|^(?: {4}|\t)", re.MULTILINE)


def may_have_fences(text: str) -> bool:
    return _MAY_HOLD_CODE.search(text) is not None


def fences(document: Source, tokens: list[Token]) -> list[Source]:
    lines = document.text.split("\n")
    found: list[Source] = []
    section = heading = caption = ""
    for index, token in enumerate(tokens):
        if token.type == "inline":
            if tokens[index - 1].type == "heading_open":
                section, heading, caption = token.content, token.content, ""
            else:
                caption = token.content
        elif token.type in ("fence", "code_block") and token.content.strip():
            block = _block(document, lines, token)
            if token.type == "fence" or is_code(block.language):
                following = "".join(later.content for later in tokens[index + 2 : index + 3])
                role = _role(block, (caption, heading), section, following)
                name = _name(block.language, token.info, _first_line(block), heading, caption)
                language = language_of_file(name) if name else block.language
                if not language and _is_diagram(block.text):
                    language = "text"
                pieces = list(_split(replace(block, name=name, language=language, role=role)))
                found += pieces
                # A heading introduces the first block under it that it can describe.
                if is_code(block.language) or any(piece.name for piece in pieces):
                    heading = ""
            caption = ""
    return found


def _block(document: Source, lines: list[str], token: Token) -> Source:
    assert token.map is not None
    fenced = token.type == "fence"
    first = token.map[0] + fenced
    content = token.content.removesuffix("\n").split("\n")
    margins = [len(real) - len(line) for real, line in zip(lines[first : token.map[1]], content)]  # noqa: B905
    incomplete = fenced and first + len(content) >= token.map[1]
    tag = tag_match[1] if (tag_match := _TAG.match(token.info.strip())) else ""
    language = language_of_tag(tag)
    is_marked = is_code(language) and {"- ", "+ "} <= {line[:2] for line in content}
    if is_diff := is_marked or tag.casefold() in ("diff", "patch"):
        content = [_after_patch(line) for line in content]
        margins = [margin + 1 for margin in margins]
        incomplete, tag = True, tag if is_marked else ""
    text = "\n".join(content) + "\n"
    language = language if tag else guess_language(text)
    if is_diff and language == "kotlin" and _DEPENDENCY_LINE.search(text):
        # What it leaves out is build script. As Kotlin, it would put every absence in doubt.
        language = "groovy"
    return Source(
        path=document.path,
        name="",
        language=language,
        text=text,
        fenced=True,
        first_line=document.first_line + first,
        margins=tuple(margins),
        incomplete=incomplete,
        unchanged=document.unchanged,
    )


def _after_patch(line: str) -> str:
    return line[1:] if line.startswith((" ", "+")) and not line.startswith("+++") else ""


def _is_diagram(text: str) -> bool:
    return _ARROW_OR_BOX.search(text) is not None and not any(sign in text for sign in "={};")


def _first_line(block: Source) -> str:
    return block.text.lstrip("\n").partition("\n")[0]


def _role(block: Source, captions: tuple[str, ...], section: str, following: str) -> Role:
    comment = _COMMENT.match(_first_line(block)) if is_code(block.language) else None
    said = next(filter(None, map(role_from, captions)), None)
    if said == "counterexample":
        return said
    # A block that opens with a bad example often goes on to the good one.
    doubted = (comment and role_from(comment[1]) == "counterexample") or (
        not said and role_from(section) not in (None, "solution")
    )
    return "illustration" if doubted or is_disowned(block.text, following) else said or "solution"


def _name(language: str, info: str, first_line: str, heading: str, caption: str) -> str:
    if names := file_names(info.replace(":", " "), language):
        return names[0]
    if not is_prose(language) and (name := name_in_comment(first_line, language)):
        return name
    for text in (caption.rpartition("\n")[2], caption, heading):
        names = file_names(text, language)
        is_label = len(text.split()) <= 4
        # "Running main.py prints:" introduces output, which is untagged or plain text.
        if len(names) == 1 and (language not in ("", "text") or (is_label and text is heading)):
            return names[0]
        if len(names) == 1 and len(re.findall(r"\w+", text.replace(names[0], ""))) <= 1:
            return "" if re.search(r"(?i)output|run|python|\$", text) else names[0]
    return ""


def _split(block: Source) -> Iterator[Source]:
    """One source for each file, where comments name several in a single block."""
    lines = block.text.split("\n")[:-1]
    starts = {0: block.name}
    if is_code(block.language):
        for row, line in enumerate(lines):
            after_gap = row > 0 and not lines[row - 1].strip(" -=#/*")
            is_label = after_gap and line.startswith(("#", "//"))
            if is_label and (name := name_in_comment(line, block.language)):
                starts[row] = name
    if len(starts) == 1:
        yield block
        return
    for start, end in pairwise([*starts, len(lines)]):
        yield replace(
            block,
            name=starts[start],
            language=language_of_file(starts[start]) if starts[start] else block.language,
            text="\n".join(lines[start:end]) + "\n",
            first_line=block.first_line + start,
            margins=block.margins[start:end],
            incomplete=block.incomplete and end == len(lines),
        )
