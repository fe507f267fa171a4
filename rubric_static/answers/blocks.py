"""One block of an answer: a file, a snippet or an edit, with the words that introduce it."""

from msgspec import Struct

from rubric_static.answers.edits import Edit
from rubric_static.facts.source import Source


class CodeBlock(Struct):
    source: Source
    caption: str = ""
    edit: Edit | None = None
    """Where it is one, `source` gives only its role, its language and its place."""
    is_part: bool = False
    """It is said to be an addition to a file, or a piece of one."""
