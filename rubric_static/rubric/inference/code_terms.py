"""What a sentence about code asks of each of its terms."""

from rubric_static.rubric.inference import spellings
from rubric_static.rubric.inference.claims import Written
from rubric_static.rubric.inference.subjects import Subject
from rubric_static.rubric.inference.templates import (
    ARTICLE,
    DOES,
    NOUN,
    SUBJECT,
    Sentence,
    listed,
)
from rubric_static.rubric.inference.terms import TERM, Term

THING = rf"{ARTICLE}{TERM}(?: {NOUN})?"
THINGS = rf"(?:both )?{listed(THING)}"
USE = r"(?P<verb>use|call|invoke|import)s?"
SAYS = rf"{SUBJECT}{DOES}"


def as_asked(sentence: Sentence, term: Term) -> Term:
    """To call `f` is to use `f()`."""
    is_called = sentence.groups.get("verb", "").casefold().startswith(("call", "invoke"))
    return Term(f"{term.name}()", term.is_quoted) if is_called and term.name else term


def _is_import(sentence: Sentence) -> bool:
    return sentence.groups.get("verb", "").casefold().startswith("import")


def is_code(term: Term, sentence: Sentence) -> bool:
    """Whether code must be meant. A bare name may be a tool that the agent used, or a product."""
    if not term.name or not term.is_exact or term.path:
        return False
    if sentence.subject.form in ("code", "file"):
        return term.is_quoted or not term.name.isalnum() or term.is_call
    is_shaped = term.is_call or term.name[0] == "@"
    return is_shaped or (term.is_quoted and ("." in term.name or _is_import(sentence)))


def asked_use(
    sentence: Sentence, term: Term, files: list[str], as_member: bool = True
) -> Written | None:
    if not _is_import(sentence):
        return spellings.used(as_asked(sentence, term), files, as_member)
    name = term.name.lstrip("@") or term.text
    return spellings.imported(name, files) if spellings.is_module(Term(name)) else None


def code_files(subject: Subject) -> list[str]:
    """A document's code is in its fences, which have no name to choose them by."""
    return [] if subject.form == "document" else subject.files
