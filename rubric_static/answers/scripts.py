"""The files and edits that a shell script hands in."""

from collections.abc import Sequence

from msgspec.structs import replace

from rubric_static.answers.blocks import CodeBlock
from rubric_static.answers.catalog import language_of_file
from rubric_static.answers.fenced_edits import edits_in
from rubric_static.answers.heredocs import heredocs
from rubric_static.answers.lines import AnswerLine, file_in, with_lines
from rubric_static.facts.source import Source


def script_blocks(script: Source, lines: Sequence[AnswerLine]) -> list[CodeBlock]:
    """The script without what it writes, then those files and edits. Empty if it writes none."""
    found: list[CodeBlock] = []
    rest = list(lines)
    for heredoc in heredocs(lines):
        is_cut_off = heredoc.end == len(lines)
        place = with_lines(replace(script, fenced=True, incomplete=False), [lines[heredoc.start]])
        edits = edits_in(heredoc.body, "", "") if heredoc.is_patch else []
        for edit in edits:
            language = language_of_file(edit.name)
            found.append(CodeBlock(replace(place, name=edit.name, language=language), edit=edit))
        if heredoc.name:
            file = file_in(place, heredoc.name, heredoc.body)
            found.append(CodeBlock(replace(file, incomplete=heredoc.appends or is_cut_off)))
        if edits or heredoc.name:
            rest[heredoc.start + 1 : heredoc.end] = [line.blanked() for line in heredoc.body]
    return [CodeBlock(with_lines(script, rest)), *found] if found else []
