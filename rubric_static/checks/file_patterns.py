"""Whether a file is one that a check names."""

from collections.abc import Sequence

from rubric_static.checks.options import PathGlob, matches_path


def in_files(globs: Sequence[PathGlob], path: str) -> bool:
    # The whole submission may sit in one more folder than the pattern expects.
    return matches_path(globs, path) or matches_path(globs, path.partition("/")[2])
