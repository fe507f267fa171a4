"""The structured data of a submission, parsed once."""

from collections.abc import Sequence

from rubric_static.answers.catalog import is_prose
from rubric_static.answers.elisions import stands_for_code
from rubric_static.checks.options import PathGlob
from rubric_static.checks.selection import Selection, select
from rubric_static.facts.source import Source
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.structured import (
    DATA_LANGUAGES,
    FRONT_MATTER_LANGUAGE,
    DataValue,
    Malformed,
    data_in,
    documents,
)
from rubric_static.workspace import Workspace, per_workspace


def select_data(
    workspace: Workspace, files: Sequence[PathGlob], languages: Sequence[str] = DATA_LANGUAGES
) -> Selection:
    """Unless it is asked for by name, prose counts only where some opens with data."""
    prose = {FRONT_MATTER_LANGUAGE} if files else set()
    for source in workspace.sources:
        if is_prose(source.language) and (found := data_in(source)) and found[0] in languages:
            prose.add(source.language)
    return select(workspace, files, (*languages, *sorted(prose)))


@per_workspace
def parsed(workspace: Workspace, source: Source) -> list[DataValue] | Unparsable:
    try:
        return documents(source, workspace.limits.nesting)
    except Unparsable as error:
        if not isinstance(error, Malformed):
            workspace.warn("file-refused", f"Not parsed, because {error}.", source.path)
        return error


def is_abridged(source: Source) -> bool:
    if not source.fenced or source.language not in DATA_LANGUAGES:
        return False
    lines = (line.strip() for line in source.text.split("\n"))
    return any(
        line.rstrip(",]} ").endswith(("...", "\u2026"))
        or (line.startswith(("#", "//")) and stands_for_code(line))
        for line in lines
    )
