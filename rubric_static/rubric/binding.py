"""Gives each criterion its check: from a file, a pack or its prose, whichever applies first."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_args

from rubric_static.checks.base import Check
from rubric_static.errors import UsageError, did_you_mean
from rubric_static.rubric.check_file import CheckFile, Entry, compile_check, packs
from rubric_static.rubric.model import Criterion, Rubric, normalised

CheckSource = Literal["file", "pack", "inferred"]
ALL_SOURCES: tuple[CheckSource, ...] = get_args(CheckSource)


@dataclass(frozen=True)
class Binding:
    criterion: Criterion
    source: CheckSource | Literal["none"] = "none"
    check: Check | None = None
    written: Mapping[str, Any] | None = None
    """A pack's or an inferred check, as a check file would spell it."""
    stale: bool = False
    """The check file pins another wording of the criterion."""


def chosen_sources(sources: Iterable[str] | None) -> frozenset[str]:
    if sources is None:
        return frozenset(ALL_SOURCES)
    chosen = frozenset([sources] if isinstance(sources, str) else sources)
    for source in sorted(map(str, chosen.difference(ALL_SOURCES))):
        raise UsageError(f"Unknown source '{source}'. {did_you_mean(source, ALL_SOURCES)}")
    return chosen


def bind(
    rubric: Rubric, check_file: CheckFile | None, sources: Collection[str] = ALL_SOURCES
) -> tuple[Binding, ...]:
    entries = check_file.entries_for(rubric) if check_file and "file" in sources else {}
    return tuple(
        _bind(criterion, entries.get(normalised(criterion.name)), sources)
        for criterion in rubric.criteria
    )


def _bind(criterion: Criterion, entry: Entry | None, sources: Collection[str]) -> Binding:
    if entry is not None:
        if entry.digests and criterion.digest not in entry.digests:
            return Binding(criterion, "file", stale=True)
        return Binding(criterion, "file", entry.check)
    if "pack" in sources and (name := _pack_checks().get(criterion.digest)):
        return Binding(criterion, "pack", _pack_check(name), {"use": name})
    if "inferred" in sources:
        # Its patterns take time to compile, which a rubric that needs no inference is spared.
        from rubric_static.rubric.inference import infer

        if written := infer(criterion.description, criterion.name):
            return Binding(criterion, "inferred", compile_check(written), written)
    return Binding(criterion)


@cache
def _pack_checks() -> dict[str, str]:
    return {
        digest: f"{pack}/{name}"
        for pack, file in packs().items()
        for name in file.names
        for digest in file.digests(name)
    }


@cache
def _pack_check(name: str) -> Check:
    pack, _, short = name.partition("/")
    return packs()[pack].named_check(short)
