"""A submission whose files are fetched one by one: from git's index, or from a sandbox."""

from collections.abc import Iterable
from dataclasses import replace

from rubric_static.submission import File, Limits, Refused, Submission
from rubric_static.submission.decoding import decode
from rubric_static.submission.reading import Reader


class Listing(Reader):
    """Give it the paths; fetch those in `wanted`; `add` or `refuse` each of them."""

    def __init__(self, paths: Iterable[str], exclude: Iterable[str], limits: Limits | None) -> None:
        listed = dict.fromkeys(paths, b"")
        # Loading the bare names leaves out what is excluded, generated or past a limit.
        self._names = Submission.load(listed, exclude=exclude, limits=limits)
        super().__init__(self._names.limits, lambda path: False)
        self.refused += self._names.refused
        self.wanted = [file.path for file in self._names.files if file.path in listed]
        for file in self._names.files:
            if file.path not in listed:
                self.refuse(file.path, "its name has a backslash or is not UTF-8")

    def add(self, path: str, content: bytes) -> None:
        self.files.append(File(path, decode(content)))

    def refuse(self, path: str, cause: str, *, folder: bool = False) -> None:
        self.refused.append(Refused(path, cause, folder))

    def submission(self) -> Submission:
        return replace(
            self._names,
            files=tuple(sorted(self.files, key=lambda file: file.path)),
            refused=tuple(sorted(self.refused, key=lambda item: item.path)),
        )
