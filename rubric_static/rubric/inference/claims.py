"""What a sentence claims, as the checks that prove it and disprove it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Written = dict[str, Any]
"""A check, as a check file spells it."""


@dataclass(frozen=True)
class Claim:
    """False if it can prove nothing."""

    sufficient: Written | None = None
    necessary: Written | None = None

    def __bool__(self) -> bool:
        return bool(self.sufficient or self.necessary)

    def written(self) -> Written:
        if self.sufficient and self.sufficient == self.necessary:
            return self.sufficient
        sides = {"sufficient": self.sufficient, "necessary": self.necessary}
        return {side: check for side, check in sides.items() if check}


def each_of(claims: Sequence[Claim]) -> Claim:
    """A judge gives points for any one of them, so it fails only when all do."""
    return Claim(all_of(*(c.sufficient for c in claims)), any_of(*(c.necessary for c in claims)))


def one_of(claims: Sequence[Claim]) -> Claim:
    enough = filter(None, (claim.sufficient for claim in claims))
    return Claim(any_of(*enough), any_of(*(claim.necessary for claim in claims)))


def none_broken(bans: Sequence[Claim]) -> Claim:
    needed = filter(None, (ban.necessary for ban in bans))
    return Claim(all_of(*(ban.sufficient for ban in bans)), all_of(*needed))


def all_of(*checks: Written | None) -> Written | None:
    return _joined("all", checks)


def any_of(*checks: Written | None) -> Written | None:
    return _joined("any", checks)


def _joined(key: str, checks: Sequence[Written | None]) -> Written | None:
    """None if a part is missing, since the rest would then say something else."""
    if not checks or None in checks:
        return None
    return checks[0] if len(checks) == 1 else {key: list(checks)}


def check(kind: str, **options: object) -> Written:
    """A check of one kind, without the options that are empty."""
    return {kind: {name: value for name, value in options.items() if value not in ("", [], None)}}


def provided(condition: Written, written: Written | None) -> Written | None:
    """Undecided unless the condition holds."""
    return {"if": condition, "then": written} if written else None


def whole(written: Written | None) -> Written | None:
    """For what must also hold of the files that are unchanged from the baseline."""
    return check("whole", check=written) if written else None


def negated(written: Written | None) -> Written | None:
    return {"not": written} if written else None
