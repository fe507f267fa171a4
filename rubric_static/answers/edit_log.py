"""What a submission's edits came to, whether they are in patch files or in an answer."""

from typing import Literal

from msgspec import Struct, field

from rubric_static.facts.source import Source

Side = Literal["shown", "before", "after"]
"""How edits without their originals are read: as the parts that they show of the new file, as
those of the old file, or as if the new parts were all there is."""


class EditLog(Struct):
    """A place is a source with the edited file's name, and the line of its first edit."""

    side: Side
    places: dict[str, Source] = field(default_factory=dict)
    deleted: dict[str, Source] = field(default_factory=dict)
    lacking_originals: list[Source] = field(default_factory=list)
    misfits: list[Source] = field(default_factory=list)
    """Edits that do not fit the file that they name."""

    def note(self, name: str, place: Source, *, is_deleted: bool) -> None:
        self.places[name] = place
        if is_deleted:
            self.deleted[name] = place
        else:
            self.deleted.pop(name, None)
