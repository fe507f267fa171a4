"""Which of the submission's files a sentence is about."""

import re
from dataclasses import dataclass
from typing import Literal

from rubric_static.rubric.inference.claims import Written, check, provided
from rubric_static.rubric.inference.terms import Term

PROSE_FILES = ["*.md", "*.txt"]
_ANSWER = r"|(?:output|response|answer|reply|solution|submission)(?: text| file)?|file"
_CODE = r"code|source code|script|implementation|program|output code|command|query|html|css|sql"
_DOCUMENT = r"report|document|plan|review|documentation|guide|analysis"
# English has only so many of these. A phrase without them names a thing, and cannot deny,
# count, suppose or offer a choice.
_FUNCTION_WORDS = (
    "a an the no not none nothing never neither nor zero without only any anything all each every "
    "both either some one other another more most less least or and but if when unless where "
    "whether that which at in on of for to from with by as is are was were be does do did may "
    "might can cannot could should must optional"
)


@dataclass(frozen=True)
class Subject:
    form: Literal["answer", "code", "document", "file", "namesake"]
    """A `file` is given by its path. A `namesake` is a noun that some file may be named after."""
    own_file: str = ""
    """A pattern for the file that is surely meant, if the submission has it."""

    @property
    def files(self) -> list[str]:
        """Where a match counts. Empty for everywhere."""
        if self.form == "document":
            return PROSE_FILES
        return [self.own_file] if self.own_file else []

    def fails_without(self, content: Written) -> Written | None:
        """A check that fails only where the subject's own file is there and lacks the content."""
        return provided(check("file", files=self.own_file), content) if self.own_file else None


def file_subject(term: Term) -> Subject | None:
    return Subject("file", term.path) if term.path else None


def subject_called(words: str) -> Subject | None:
    noun = re.sub(r"^(?:generated|final|resulting|produced) ", "", words.casefold())
    if re.fullmatch(_ANSWER, noun):
        return Subject("answer")
    if re.fullmatch(_CODE, noun):
        return Subject("code")
    if re.fullmatch(_DOCUMENT, noun):
        return Subject("document", f"*{noun}.md")
    stems = [word.removesuffix("s") for word in re.sub(r" files?$", "", noun).split()]
    if is_noun_phrase(noun) and len(stems) <= 2 and all(len(stem) > 3 for stem in stems):
        return Subject("namesake", f"*{'*'.join(stems)}*")
    return None


def is_noun_phrase(words: str) -> bool:
    listed = words.casefold().split()
    has_adverb = any(word.endswith("ly") for word in listed)
    return not has_adverb and set(listed).isdisjoint(_FUNCTION_WORDS.split())
