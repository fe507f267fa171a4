"""Gives each criterion its check: from a file, a pack or its prose, whichever applies first."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from rubric_static.checks.base import Check
from rubric_static.checks.trust import Contradicted, Drafted
from rubric_static.errors import UsageError, did_you_mean
from rubric_static.rubric.check_file import (
    Calibration,
    CheckFile,
    CriterionEntry,
    compile_check,
    load_pack,
    pack_check_for,
)
from rubric_static.rubric.model import Criterion, Rubric, normalised

CheckSource = Literal["file", "drafted", "pack", "inferred"]
ALL_SOURCES: tuple[CheckSource, ...] = get_args(CheckSource)
CALIBRATED = "calibrated"
"""Among the sources, it stands for the drafted checks that were compared with grades."""


class Binding(Struct, frozen=True):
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
    known = (*ALL_SOURCES, CALIBRATED)
    for source in sorted(map(str, chosen.difference(known))):
        raise UsageError(f"Unknown source '{source}'. {did_you_mean(source, known)}")
    return chosen


def bind(
    rubric: Rubric, check_file: CheckFile | None, sources: Collection[str] = ALL_SOURCES
) -> tuple[Binding, ...]:
    entries: dict[str, CriterionEntry] = {}
    calibrations: dict[str, Calibration] = {}
    if check_file is not None:
        calibrations = {item.digest: item for item in check_file.calibration.values()}
        if not {"file", "drafted", CALIBRATED}.isdisjoint(sources):
            entries = check_file.entries_for(rubric)
    bound = []
    for criterion in rubric.criteria:
        entry = entries.get(normalised(criterion.name))
        calibration = calibrations.get(criterion.digest)
        if entry and _is_chosen(entry, calibration, sources):
            binding = _from_entry(rubric, criterion, entry)
        else:
            binding = _from_wording(criterion, sources)
        if binding.check and calibration and calibration.contradicted:
            check = Contradicted(binding.check, frozenset(calibration.contradicted))
            binding = replace(binding, check=check)
        bound.append(binding)
    return tuple(bound)


def _is_chosen(
    entry: CriterionEntry, calibration: Calibration | None, sources: Collection[str]
) -> bool:
    if not entry.drafted:
        return "file" in sources
    is_calibrated = calibration is not None and calibration.compared > 0
    return "drafted" in sources or (CALIBRATED in sources and is_calibrated)


def _from_entry(rubric: Rubric, criterion: Criterion, entry: CriterionEntry) -> Binding:
    source: CheckSource = "drafted" if entry.drafted else "file"
    if entry.digests and criterion.digest not in entry.digests:
        return Binding(criterion, source, stale=True)
    if entry.drafted:
        return Binding(criterion, source, Drafted(entry.check, own_texts(rubric)))
    return Binding(criterion, source, entry.check)


def own_texts(rubric: Rubric) -> tuple[str, ...]:
    """What a submission may paste back: the task, and each criterion with or without its name."""
    texts = [rubric.task, rubric.context]
    for criterion in rubric.criteria:
        texts.append(criterion.description or criterion.name)
        if criterion.description not in ("", criterion.name):
            texts.append(f"{criterion.name} {criterion.description}")
    return tuple(dict.fromkeys(filter(None, texts)))


def _from_wording(criterion: Criterion, sources: Collection[str]) -> Binding:
    if "pack" in sources and (name := pack_check_for(criterion.digest)):
        return Binding(criterion, "pack", _pack_check(name), {"use": name})
    if "inferred" in sources:
        # Its patterns take time to compile, which a rubric that needs no inference is spared.
        from rubric_static.rubric.inference import infer

        if written := infer(criterion.description, criterion.name):
            return Binding(criterion, "inferred", compile_check(written), written)
    return Binding(criterion)


@cache
def _pack_check(name: str) -> Check:
    pack, _, short = name.partition("/")
    return load_pack(pack).named_check(short)
