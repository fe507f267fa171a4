"""Which part of a submission a clause's subject stands for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rubric_static.languages.catalog import is_prose, language_of_file
from rubric_static.rubric.inference.english import GRAMMAR, has, one_of
from rubric_static.rubric.inference.spellings import file_glob, keyword_of, parts_of
from rubric_static.rubric.inference.terms import TERM, Term


@dataclass(frozen=True)
class Scope:
    subject: str
    medium: Literal["code", "prose"] = "code"
    files: tuple[str, ...] = ()
    whole: bool = False
    """The subject is all of those files, and not a function, a step or a section of them."""
    place: str = ""
    """The name of the block, function or key that is the subject."""


_CODE = one_of(
    """code script solution implementation program module file workflow config configuration
    schema yaml html css sql policy plugin command class shebang component app application
    project migration"""
)
_PROSE = one_of(
    """report response answer reply document documentation output agent plan review analysis
    summary proposal explanation findings? notes? instructions spec procedure audit readme
    section comments? docstrings? jsdoc javadoc message entry prompt description"""
)
_NAMED_BY_KIND = {
    "dockerfile": ("Dockerfile*", "*.dockerfile"),
    "makefile": ("Makefile", "*.mk"),
    "jenkinsfile": ("Jenkinsfile*",),
    "readme": ("README*",),
    **dict.fromkeys(["test class", "test file", "tests"], ("*test*", "*.spec.*")),
}
_RESULT = one_of("the generated produced resulting final output new updated corrected fixed")
_PART = one_of("block resource function method override job stage")
_FILLER = one_of(
    """the its their this one least property properties field key value list array call argument
    parameter option setting attribute declaration statement snippet line flag step section block
    annotations? assertion syntax form literal integer string api type build main base"""
)
_WHOLE_PROSE = one_of("report response answer reply document output")


def scope_of(subject: str, terms: Mapping[str, Term]) -> Scope:
    head = re.sub(rf"(?i)^(?:{_RESULT} )+", "", subject).lower()
    named = [terms[mask] for mask in re.findall(TERM, head) if terms[mask].shape == "file"]
    if len(named) == 1 and not has("or|and", head) and (glob := file_glob(named[0])):
        whole = re.fullmatch(rf"(?:file )?{TERM}(?: file)?", head) is not None
        in_prose = is_prose(language_of_file(glob)) or has(_PROSE, head)
        # Beside a file's name, other words may point outside the file: "tests for app.py".
        is_inside = whole or re.fullmatch(rf"{TERM} .*|.* in {TERM}", head)
        return Scope(subject, "prose" if in_prose else "code", (glob,) if is_inside else (), whole)
    if head in _NAMED_BY_KIND:
        return Scope(subject, "prose" if head == "readme" else "code", _NAMED_BY_KIND[head], True)
    if has(_PROSE, head) or any(is_prose(language_of_file(term.text)) for term in named):
        return Scope(subject, "prose", whole=re.fullmatch(_WHOLE_PROSE, head) is not None)
    if part := re.fullmatch(rf"(?:\w+file )?([a-z]+|{TERM}) {_PART}|({TERM})", head):
        term = terms.get(part[1] or part[2], Term(part[1], "name"))
        if name := re.fullmatch(r"([\w-]+)(?:\(\))?", term.text):
            return Scope(subject, place=name[1])
    # What was corrected has an earlier version, which may be in the submission too.
    is_revised = has("updated|corrected|fixed", subject)
    return Scope(subject, whole=bool(re.fullmatch(f"{_CODE}?", head)) and not is_revised)


def naming_words(phrase: str, terms: Mapping[str, Term]) -> list[str]:
    """The stems that code would have for a phrase: "the retry policy" has a "retry"."""
    words = [
        (keyword_of(terms[word]) or "") if word in terms else re.sub("(?:ing|s)$", "", word)[:5]
        for word in re.findall(rf"[a-z]{{3,}}|{TERM}", phrase.lower())
        if not re.fullmatch(rf"{_RESULT}|{_CODE}|{_PART}|{_FILLER}|{GRAMMAR}|\w+ed", word)
        if word not in terms or terms[word].shape != "file"
    ]
    return [word for word in words if len(word) > 2 and parts_of(word)]
