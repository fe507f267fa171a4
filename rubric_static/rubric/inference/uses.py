"""Searches that pass only where a term is really used, and in the place that is named."""

import re
from collections.abc import Sequence

from rubric_static.rubric.inference import spellings
from rubric_static.rubric.inference.scopes import Scope
from rubric_static.rubric.inference.signs import Written, all_of, any_of, one_or_list, text
from rubric_static.rubric.inference.terms import Term

_DECLARING = "def|fun|func|fn|function|class|interface|struct|enum|record|type|table|sequence"
_BLOCK = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_ADVISING = (
    r"(?:\b(?:Use|Add|Try|Adopt|Switch to)"
    r"|\bshould (?:use|add|adopt|switch to)"
    r"|\b(?:I|[Ww]e) (?:recommend|suggest)(?: using)?)"
    r" (?:an? |the )?"
)
_ARGUMENT = re.compile(r"(?:(\w+) ?= ?)?(?:[\"']([^\"'*]+)[\"']|(-?[\d.]+|[A-Z][\w.]*))")


def used(term: Term, scope: Scope) -> Written | None:
    """No comment satisfies it, nor a string unless such a term belongs in one."""
    pattern = spellings.exact(term)
    if pattern and term.text.startswith("#!"):
        return text([rf"\A{pattern}"], "anywhere", scope.files, f"'{term.text}' at the start")
    found = [_in_code(pattern, term, scope), _resolved_call(term, scope)]
    if term.shape == "setting" and pattern and " = " in term.text:
        found.append(_resolved_assignment(*spellings.setting(term), scope))
    if re.fullmatch(r"[\w@.]*[-/][\w@./-]+", term.text) and pattern and not scope.place:
        # A package's name, or an argument in a list, is written as a whole string.
        found.append(_whole_string(term, scope))
    if qualified := spellings.QUALIFIED.fullmatch(term.text):
        found.append(all_of([imported(term, scope), used(Term(qualified[1], "name"), scope)]))
    if (
        term.quoted
        and re.fullmatch(r"\w[\w.:]*", term.text)
        and len(term.text) > 9
        and not scope.place
    ):
        found.append(_whole_string(term, scope))
    if term.shape == "setting" and re.fullmatch(r"\w+=\w+", term.text) and not scope.place:
        found.append(
            text([rf"[?&]{term.text}\b"], "strings", scope.files, f"the query '{term.text}'")
        )
    return any_of(filter(None, found))


def _whole_string(term: Term, scope: Scope) -> Written | None:
    pattern = rf"[\"']{spellings.escaped(term.text)}[\"']"
    return text([pattern], "code", scope.files, f"the string '{term.text}'")


def _in_code(pattern: str | None, term: Term, scope: Scope) -> Written | None:
    where = "code_and_strings" if term.shape == "path" else "code"
    anywhere = text([pattern], where, scope.files, f"a use of '{term.text}'")
    if not (scope.place and pattern):
        return anywhere
    # Inner blocks may open and close, but the one after the place's name may not close.
    braced = rf"\b{spellings.escaped(scope.place)}\b[^{{}};\n]*\{{(?:[^}}]|{_BLOCK})*?(?:{pattern})"
    return all_of([anywhere, text([braced], where, scope.files, f"'{term.text}' in {scope.place}")])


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


def _resolved_assignment(name: str, value: str, scope: Scope) -> Written | None:
    """Sees through a variable that stands for the owner, or for the value."""
    member = re.fullmatch(r"(?:[a-z]*\.)?([A-Z][\w.]*)", name)
    if member is None or "." not in name or scope.place:
        return None
    options: Written = {"name": member[1], **({"value": value} if value else {})}
    if scope.files:
        options["files"] = one_or_list(scope.files)
    return {"assignment": options}


def beside(term: Term, words: Sequence[str], scope: Scope) -> Written | None:
    """One of the words is on the term's line, or on the line before it."""
    is_number = term.shape == "number"
    pattern = (
        rf"[=:<>] ?{spellings.escaped(term.text)}(?:[^\d.]|$)"
        if is_number
        else spellings.exact(term)
    )
    word = f"(?i:{'|'.join(words)})"
    near = pattern and rf"{word}(?:.*\n)??.*?(?:{pattern})|(?:{pattern}).*?{word}"
    return text([near], "code_and_strings", scope.files, f"'{term.text}' beside '{words[0]}'")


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
    return text([pattern], "code", scope.files, f"an import of '{term.text}'")


def declared(term: Term, scope: Scope) -> Written | None:
    name = re.fullmatch(r"(\w+)(?:\(\))?", term.text)
    return name and _in_code(rf"\b(?i:{_DECLARING})\s+{name[1]}\b", term, scope)


def implemented(term: Term, scope: Scope) -> Written | None:
    """A function with a body, which may be a member of an object."""
    name = re.fullmatch(r"([\w.]+?)(?:\(\))?", term.text)
    if name is None or scope.place:
        return None
    key = rf"(?m)^[ \t]*(?:async )?[\"']?{spellings.escaped(name[1])}[\"']?"
    member = rf"{key}(?:: *(?:async|function)\b|: *\(.*\) *=> *\{{|\([^()]*\) *\{{)"
    as_member = text([member], "code", scope.files, f"a function '{name[1]}'")
    return any_of(filter(None, [declared(term, scope), as_member]))


def inherited(term: Term, scope: Scope) -> Written | None:
    name = spellings.escaped(term.text)
    pattern = rf"\b(?:extends|implements)\s+{name}\b|\bclass\s+\w+\s*[:(]\s*{name}\b"
    return (
        text([pattern], "code", scope.files, f"a subtype of '{term.text}'")
        if not scope.place
        else None
    )


def assigned(term: Term, scope: Scope) -> Written | None:
    written = _in_code(rf"{spellings.literal(f'{term.text} =')}[^=]", term, scope)
    return any_of(filter(None, [written, _resolved_assignment(term.text, "", scope)]))


def read_from_environment(term: Term, scope: Scope) -> Written | None:
    name = spellings.escaped(term.text)
    pattern = rf"(?i:env)\w*(?:\(\))?(?:\.get)?\W{{1,3}}{name}\b"
    what = f"a read of '{term.text}' from the environment"
    return None if scope.place else text([pattern], "code_and_strings", scope.files, what)


def worded(term: Term, scope: Scope) -> Written | None:
    """The wording is in the document, whatever is made of it there."""
    is_heading = term.text.startswith("#")
    pattern = ("(?m)^" if is_heading else "") + spellings.literal(term.text)
    where = "anywhere" if scope.files or is_heading else "prose"
    return text([pattern], where, scope.files, f"the wording '{term.text}'")


def advised(term: Term, scope: Scope) -> Written:
    """The document tells its reader to take the term up, and nowhere speaks against it."""
    files = {"files": one_or_list(scope.files)} if scope.files else {}
    name = spellings.literal(term.text.removesuffix("()"))
    advice = {"what": f"advice to use '{term.text}'", "pattern": f"{_ADVISING}{name}"}
    return {"text": {**advice, "stance": "asserted", **files}}


def affirmed(term: Term, scope: Scope) -> Written:
    """The document speaks of the term, and not to reject it or to suppose it."""
    files = {"files": one_or_list(scope.files)} if scope.files else {}
    return {"text": {"terms": term.text, "stance": ["asserted", "listed"], **files}}
