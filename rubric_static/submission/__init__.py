"""A submission's files, read once and never run."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from rubric_static.errors import SubmissionError
from rubric_static.submission.globs import path_matcher
from rubric_static.submission.limits import Limits
from rubric_static.submission.reading import File, Reader, Refused

__all__ = ["File", "Limits", "Refused", "Submission", "SubmissionLike"]


@dataclass(frozen=True, kw_only=True)
class Submission:
    """Make one with `load` or `from_text`."""

    files: tuple[File, ...]
    refused: tuple[Refused, ...] = ()
    generated: tuple[str, ...] = ()
    """Folders of build output and the like, which are skipped."""
    root: Path | None = None
    limits: Limits = field(default_factory=Limits)

    @classmethod
    def load(
        cls,
        submission: "SubmissionLike",
        *,
        exclude: Iterable[str] = (),
        limits: Limits | None = None,
    ) -> "Submission":
        """Read a folder, a file, or a mapping from relative paths to text or bytes."""
        excluded = path_matcher((exclude,) if isinstance(exclude, str) else tuple(exclude))
        if isinstance(submission, Submission):
            return replace(
                submission,
                files=tuple(file for file in submission.files if not excluded(file.path)),
                refused=tuple(item for item in submission.refused if not excluded(item.path)),
                limits=limits or submission.limits,
            )
        limits = limits or Limits()
        reader = Reader(limits, excluded)
        root = None
        if isinstance(submission, Mapping):
            reader.read_mapping(submission)
        elif isinstance(submission, str | os.PathLike) and submission != "":
            reader.read_path(Path(submission))
            root = Path(submission).resolve()
        else:
            raise SubmissionError(
                f"A submission is a path, a mapping of paths to text, or a Submission, "
                f"not {submission!r:.60}."
            )
        return cls(
            files=tuple(sorted(reader.files, key=lambda file: file.path)),
            refused=tuple(sorted(reader.refused, key=lambda item: item.path)),
            generated=tuple(sorted(reader.generated)),
            root=root,
            limits=limits,
        )

    @classmethod
    def from_text(cls, answer: str, *, limits: Limits | None = None) -> "Submission":
        """A chat answer. Evidence cites it as `answer.md`."""
        return cls.load({"answer.md": answer}, limits=limits)

    def relative(self, path: Path) -> str | None:
        """What the submission calls a file on disk, or None if the file lies outside it."""
        real = path.parent.resolve() / path.name
        if self.root is None or not real.is_relative_to(self.root):
            return None
        return real.name if real == self.root else real.relative_to(self.root).as_posix()


SubmissionLike = Submission | str | os.PathLike[str] | Mapping[str, str | bytes]
