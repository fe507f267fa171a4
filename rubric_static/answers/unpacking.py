"""Sorts a submission's files: the solution's own, those that hold others, and the bystanders."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from rubric_static.answers.catalog import is_code, language_of_file
from rubric_static.answers.edit_log import EditLog, Side
from rubric_static.answers.formats import is_archive, is_notebook, is_patch
from rubric_static.answers.harness import harness_origin, is_transcript
from rubric_static.answers.lines import with_lines
from rubric_static.answers.originals import Originals, base_name
from rubric_static.facts.source import Diagnostic, Source
from rubric_static.submission import File, Refused, Submission


class Unpacked:
    def __init__(self, submission: Submission, baseline: Submission | None, side: Side) -> None:
        self.diagnostics: set[Diagnostic] = set()
        self.harness_files: list[Refused] = []
        self.set_aside: list[Source] = []
        self.files: list[Source] = []
        """Real files, and those that patches and notebooks stand for."""
        self.edits = EditLog(side)
        self._refused = list(submission.refused)
        given = baseline.files if baseline else ()
        self._given = {(base_name(file.path), file.text) for file in given}
        self.originals = Originals(self._source(file) for file in given if file.text is not None)
        own = tuple(file for file in submission.files if not self._is_withheld(file))
        self.handed_in = [self._source(file) for file in own if file.text is not None]
        patches = [file for file in self.handed_in if not file.unchanged and is_patch(file)]
        opened = set(patches)
        for file in self.handed_in:
            if file not in opened:
                self._add(file)
        has_code = any(is_code(file.language) and not file.unchanged for file in self.files)
        self.shows_the_project = has_code or baseline is not None
        if patches:
            self._apply(patches)
        self._note_what_hides_the_solution(own)
        refused = tuple(sorted(self._refused, key=lambda item: item.path))
        self.submission = with_fields(submission, files=own, refused=refused)
        """Without a harness's files, and with all that could not be read."""

    def _source(self, file: File) -> Source:
        text = file.text or ""
        is_given = (base_name(file.path), text) in self._given
        language = language_of_file(file.path, text)
        return Source(file.path, file.path, language, text, unchanged=is_given)

    def _is_withheld(self, file: File) -> bool:
        origin = harness_origin(file.path, file.text or "")
        if origin == "likely":
            cause = "an evaluation harness writes a file of this name; if it is yours, move it"
            self._refused.append(Refused(file.path, cause))
        elif origin == "sure":
            self.harness_files.append(Refused(file.path, "an evaluation harness wrote it"))
            message = "Left out, because an evaluation harness wrote it."
            self.diagnostics.add(Diagnostic("harness-file", message, file.path))
        return origin is not None

    def _add(self, file: Source) -> None:
        if is_notebook(file) and file.text.strip():
            self._add_notebook(file)
        elif not file.unchanged and is_transcript(file):
            self.set_aside.append(replace(file, role="transcript"))
        else:
            self.files.append(file)

    def _add_notebook(self, file: Source) -> None:
        from rubric_static.answers.notebooks import read_notebook

        if notebook := read_notebook(file):
            self.files += notebook.sources
            self.set_aside.append(notebook.rest)
        elif not file.unchanged:
            self._refuse(file, "it is not a notebook in the format of version 4")

    def _refuse(self, file: Source, cause: str) -> None:
        self._refused.append(Refused(file.path, cause, folder=True))
        self.set_aside.append(replace(file, role="aside"))

    def _apply(self, patches: list[Source]) -> None:
        from rubric_static.answers.patches import Patched, read_patch

        patched = Patched(self.originals, [f for f in self.files if not f.unchanged], self.edits)
        for patch in patches:
            edits, rest = read_patch(patch)
            if not edits and patch.text.strip():
                self._refuse(patch, "it is not a unified diff")
                continue
            self.set_aside.append(replace(patch, role="patch"))
            if any(line.text.strip() for line in rest):
                self.set_aside.append(with_lines(replace(patch, name="", role="aside"), rest))
            patched.add(patch, edits)
        disputed = patched.disputed
        self.files = [file for file in self.files if file.name not in disputed]
        for name, path in disputed.items():
            self._refused.append(Refused(name, f"{path} may or may not be meant to change it"))
        for sources in patched.files.values():
            for source in sources:
                if source.incomplete or not is_notebook(source):
                    self.files.append(source)
                else:
                    self._add(source)

    def _note_what_hides_the_solution(self, own: tuple[File, ...]) -> None:
        for file in own:
            is_new = (base_name(file.path), None) not in self._given
            if file.text is None and is_new and is_archive(file.path):
                self._refused.append(Refused(file.path, "it is an archive; unpack it", True))
        if all(file.unchanged for file in self.files) and not self.edits.places:
            cause = "it is a transcript, and no solution lies beside it"
            transcripts = (file for file in self.set_aside if file.role == "transcript")
            self._refused += [Refused(file.path, cause, True) for file in transcripts]
