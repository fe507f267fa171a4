"""What a check saw, as data. `report.reasons` turns it into words."""

from msgspec import Struct

from rubric_static.facts.source import Evidence, Span


class Finding(Struct, frozen=True):
    """One fact about a submission. It is not a verdict, so it reads as well under `not`."""

    subject: str = ""
    """What it is about, such as "`wait(0)`". With only `children`, it is their label."""
    observed: str = ""
    """What holds of the subject, starting with a verb: "passes 0 for delay"."""
    expected: str = ""
    """What was wanted in its place: "at least 5"."""
    place: Span | Evidence | None = None
    children: tuple["Finding", ...] = ()
    """The findings that make it so, the most telling first."""
    obstacle: str = ""
    """The one thing that keeps it from being settled, as a clause that can stand alone."""
    found: int | None = None
    """For a search: how often the subject was found."""
    within: str = ""
    """For a search: where it looked, such as "in app.py"."""
    background: tuple["Finding", ...] = ()
    """Findings that did not decide. They are given as evidence, and never in the reason."""
    caveat: str = ""
    """What the children leave open or rule out, to follow them: "which is not enough"."""
    is_minor: bool = False
    """It says only that a thing is there, so in a pass it gives way to findings that say more."""
