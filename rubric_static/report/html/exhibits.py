"""What a page shows of a submission: the cited lines, and its workflows."""

from typing import NamedTuple

from rubric_static.facts.source import Evidence
from rubric_static.report.html.drawing import Drawing, draw
from rubric_static.report.model import Report
from rubric_static.workspace import Workspace

_MOST_EXCERPTS = 6
_LINES_BEFORE, _LINES_AFTER = 2, 3
_WIDEST = 400

Token = tuple[str, str]
"""A CSS class, which may be empty, and its text."""


class ShownLines(NamedTuple):
    first_line: int
    lines: tuple[tuple[Token, ...], ...]


class Exhibits(NamedTuple):
    excerpts: dict[tuple[str, int], ShownLines]
    """By the path and the line that are cited."""
    drawings: list[Drawing]


def exhibits_of(report: Report, workspace: Workspace) -> Exhibits:
    cited = {
        (item.path, item.line): item
        for result in report.criteria
        for item in result.evidence[:_MOST_EXCERPTS]
    }
    paths = {path for path, _ in cited}
    files = {
        file.path: file.text.removesuffix("\n").split("\n")
        for file in workspace.submission.files
        if file.text and file.path in paths
    }
    excerpts = {
        place: _excerpt(item, files[item.path], _language(workspace, item))
        for place, item in cited.items()
        if 0 < item.line <= len(files.get(item.path, ()))
    }
    return Exhibits(excerpts, _drawings(workspace))


def _language(workspace: Workspace, cited: Evidence) -> str:
    """That of the fence around the place, or else of its file."""
    for source in (*workspace.fences, *workspace.files):
        if source.path == cited.path:
            first, last = source.position(0)[0], source.position(len(source.text))[0]
            if first <= cited.line <= last:
                return source.language
    return ""


def _excerpt(cited: Evidence, lines: list[str], language: str) -> ShownLines:
    first = max(1, cited.line - _LINES_BEFORE)
    shown = [
        _clipped(line, cited.column if number == cited.line else 1)
        for number, line in enumerate(lines[first - 1 : cited.line + _LINES_AFTER], first)
    ]
    return ShownLines(first, _highlighted(shown, language))


def _clipped(line: str, column: int) -> str:
    start = 0 if column < _WIDEST * 3 // 4 else column - _WIDEST // 4
    part = line[start : start + _WIDEST]
    # Control and direction characters are spelled out, or they could disguise the code.
    visible = "".join(c if c.isprintable() or c.isspace() else ascii(c)[1:-1] for c in part)
    before, after = "…" if start else "", "…" if len(line) > start + _WIDEST else ""
    return before + " ".join(visible.expandtabs(4).splitlines()) + after


def _highlighted(lines: list[str], language: str) -> tuple[tuple[Token, ...], ...]:
    from pygments import token
    from pygments.lexers import TextLexer, get_lexer_by_name
    from pygments.util import ClassNotFound

    classes = {
        token.Comment: "comment",
        token.Keyword: "keyword",
        token.Operator.Word: "keyword",
        token.String: "string",
        token.Number: "number",
        token.Name.Function: "name",
        token.Name.Class: "name",
        token.Name.Tag: "name",
        token.Name.Decorator: "number",
        token.Generic.Heading: "name",
        token.Generic.Subheading: "name",
    }
    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        lexer = TextLexer(stripnl=False)
    rows: list[list[Token]] = [[]]
    for kind, text in lexer.get_tokens("".join(f"{line}\n" for line in lines)):
        style = next((classes[parent] for parent in kind.split() if parent in classes), "")
        for index, piece in enumerate(text.split("\n")):
            if index:
                rows.append([])
            if rows[-1] and rows[-1][-1][0] == style:
                rows[-1][-1] = (style, rows[-1][-1][1] + piece)
            elif piece:
                rows[-1].append((style, piece))
    # The real text matters more than its colours, should a lexer drop any of it.
    if ["".join(text for _, text in row) for row in rows[: len(lines)]] != lines:
        rows = [[("", line)] for line in lines]
    return tuple(map(tuple, rows[: len(lines)]))


def _drawings(workspace: Workspace) -> list[Drawing]:
    from rubric_static.frameworks import workflows

    try:
        return [draw(workflow.graph()) for workflow in workflows(workspace) if workflow.nodes]
    except Exception:
        # A picture must not cost a grade that is ready.
        return []
