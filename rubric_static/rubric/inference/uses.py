"""Searches that pass only where a term is really used, and in the place that is named."""

import re
from collections.abc import Sequence

from rubric_static.rubric.inference import spellings
from rubric_static.rubric.inference.scopes import Scope
from rubric_static.rubric.inference.signs import Written, all_of, any_of, one_or_list, text
from rubric_static.rubric.inference.terms import Term

_DECLARING = "def|fun|func|fn|function|class|interface|struct|enum|record|type|table|sequence"
_BLOCK = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_MAY_BE_FILE = re.compile(
    r"(?:[\w.-]+/)*([\w.-]*\.[a-z][a-z\d_-]*|[A-Z][A-Z_]+|[A-Z][a-z]+|\.?\w[\w.-]*(?=/))/?"
)
_ARGUMENT = re.compile(r"(?:(\w+) ?= ?)?(?:[\"']([^\"'*]+)[\"']|(-?[\d.]+|[A-Z][\w.]*))")


def used(term: Term, scope: Scope) -> Written | None:
    """No comment satisfies it, nor a string unless such a term belongs in one."""
    pattern = spellings.exact(term)
    if pattern and term.text.startswith("#!"):
        return text([rf"\A{pattern}"], "anywhere", scope.files)
    found = [_in_code(pattern, term, scope), _resolved_call(term, scope)]
    if re.fullmatch(r"[\w@.]*[-/][\w@./-]+", term.text) and pattern and not scope.place:
        # A package's name, or an argument in a list, is written as a whole string.
        found.append(text([rf"[\"']{spellings.escaped(term.text)}[\"']"], "code", scope.files))
    if term.shape == "setting" and re.fullmatch(r"\w+=\w+", term.text) and not scope.place:
        found.append(text([rf"[?&]{term.text}\b"], "strings", scope.files))
    return any_of(filter(None, found))


def _in_code(pattern: str | None, term: Term, scope: Scope) -> Written | None:
    where = "code_and_strings" if term.shape == "path" else "code"
    anywhere = text([pattern], where, scope.files)
    if not (scope.place and pattern):
        return anywhere
    # Inner blocks may open and close, but the one after the place's name may not close.
    braced = rf"\b{spellings.escaped(scope.place)}\b[^{{}};\n]*\{{(?:[^}}]|{_BLOCK})*?(?:{pattern})"
    return all_of([anywhere, text([braced], where, scope.files)])


def _resolved_call(term: Term, scope: Scope) -> Written | None:
    """Sees through aliases and constants, in the languages that have a front end."""
    call = re.fullmatch(r"\.?(\w+(?:\.\w+)*)\((?:([^()]*)\))?", term.text)
    if call is None or term.shape != "call" or spellings.exact(term) is None:
        return None
    if spellings.is_common(call[1]):
        return None  # Any method of so common a name would match.
    options: Written = {"name": call[1]}
    for position, written in enumerate(filter(None, re.split(r", ?|\.\.\.", call[2] or ""))):
        if (argument := _ARGUMENT.fullmatch(written)) is None:
            return None
        options.setdefault("args", {})[argument[1] or str(position)] = argument[2] or argument[3]
    if scope.place:
        options["inside"] = scope.place
    if scope.files:
        options["files"] = one_or_list(scope.files)
    return {"call": options}


def or_as_file(search: Written | None, terms: Sequence[Term]) -> Written | None:
    """`.gitignore`, `LICENSE` and `assets/` are missing only if no file has the name either."""
    names = [match[1] for term in terms if (match := _MAY_BE_FILE.fullmatch(term.text))]
    return any_of([search, {"file": one_or_list(names)}]) if names else search


def imported(
    term: Term, scope: Scope, origin: Term | None = None, *, unindented: bool = False
) -> Written | None:
    start = "(?m)^" if unindented else r"(?m)^[ \t]*"
    name = spellings.literal(term.text.removesuffix("()"))
    pattern = rf"{start}(?:import|from|using|use)\b.*{name}"
    if origin:
        module = spellings.escaped(origin.text)
        pattern = (
            rf"{start}(?:from {module} import\b.*{name}"
            rf"|import\b[\w\s{{,]*{name}[\w\s,}}]*from [\"']{module}[\"'])"
        )
    return text([pattern], "code", scope.files)


def declared(term: Term, scope: Scope) -> Written | None:
    name = re.fullmatch(r"(\w+)(?:\(\))?", term.text)
    return name and _in_code(rf"\b(?i:{_DECLARING})\s+{name[1]}\b", term, scope)


def inherited(term: Term, scope: Scope) -> Written | None:
    name = spellings.escaped(term.text)
    pattern = rf"\b(?:extends|implements)\s+{name}\b|\bclass\s+\w+\s*[:(]\s*{name}\b"
    return None if scope.place else text([pattern], "code", scope.files)


def assigned(term: Term, scope: Scope) -> Written | None:
    return _in_code(rf"{spellings.literal(f'{term.text} =')}[^=]", term, scope)


def read_from_environment(term: Term, scope: Scope) -> Written | None:
    name = spellings.escaped(term.text)
    pattern = rf"(?i:env)\w*(?:\(\))?(?:\.get)?\W{{1,3}}{name}\b"
    return None if scope.place else text([pattern], "code_and_strings", scope.files)


def worded(term: Term, scope: Scope) -> Written | None:
    """The wording is in the document, whatever is made of it there."""
    is_heading = term.text.startswith("#")
    pattern = ("(?m)^" if is_heading else "") + spellings.literal(term.text)
    return text([pattern], "anywhere" if scope.files or is_heading else "prose", scope.files)


def affirmed(term: Term, scope: Scope) -> Written:
    """The document speaks of the term, and not to reject it or to suppose it."""
    files = {"files": one_or_list(scope.files)} if scope.files else {}
    return {"text": {"terms": term.text, "stance": "asserted", **files}}
