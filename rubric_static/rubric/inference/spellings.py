"""How code uses, imports or declares a term, in the check language.

The structural kinds resolve aliases but read few languages. So each stands beside a search of
the code's text, for the forms that languages share.
"""

import re

from rubric_static.languages import LANGUAGES
from rubric_static.rubric.inference.claims import Written, all_of, any_of, check, negated, provided
from rubric_static.rubric.inference.subjects import PROSE_FILES
from rubric_static.rubric.inference.terms import Term

CODE_FILES = ["*", *(f"!{pattern}" for pattern in PROSE_FILES)]
HAS_CODE = check("text", pattern=r"\w\(", scope="code", what="a call")
"""Without it, the submission may be only an account of code that was not saved."""
HAS_CODE_FILE = check("text", pattern=r"\w\(", files=CODE_FILES, scope="code", what="a call")
"""Without it, the code may be only the excerpts in such an account."""

_FUNCTION = r"\b(?:def|fun|func|function|fn)\s+(?:\([^()]*\)\s*)?NAME\b"
_CLASS = r"\b(?:class|struct)\s+NAME\b|\btype\s+NAME\s+struct\b"
_TYPE = rf"{_CLASS}|\b(?:type|interface|enum|trait)\s+NAME\b"
_VALUE = r"\b(?:const|let|var|val)\s+NAME\b|(?m:^)NAME\s*=[^=]"
DECLARATIONS = {
    "function": _FUNCTION,
    "method": _FUNCTION,
    "class": _CLASS,
    "struct": _CLASS,
    "type": _TYPE,
    "constant": _VALUE,
    "variable": _VALUE,
    "": f"{_FUNCTION}|{_TYPE}|{_VALUE}",
}
_IMPORT = (
    r"(?m:^)[ \t]*(?:import|from [\w.]+ import|#include)\b(?:[^\n;]*[^-\w\n])?NAME(?:[^-\w]|$)"
    r"|(?m:^)[ \t]*from NAME[\w.]*? import "
    r"|\b(?:from |require\(|library\()['\"]?NAME['\"/)]"
    r"|\bimport \([^()]*\"NAME\""
)
_RESOURCE_BLOCK = r"(?m:^)[ \t]*(?:async )?with\b|\btry\s*\(|\busing\b|\.(?:use|with\w+)\s*\{"
_NOT_A_USE = (
    rf"{_FUNCTION}|{_TYPE}|\bNAME\([^()]*\)[^\n;()]*\{{"
    r"|\b(?:import|use|using)\b(?:[^\n;]*|[^\n;]*[{(][^{}()]*)\bNAME\b|\bNAME\b[^\n;]*\brequire\("
)


def _code(pattern: str, name: str, files: list[str], what: str, **options: object) -> Written:
    filled = pattern.replace("NAME", re.escape(name))
    return check("text", pattern=filled, files=files, what=what, **{"scope": "code", **options})


def used(term: Term, files: list[str], as_member: bool = True) -> Written | None:
    """It is in the code, and not only where it is imported or declared.

    `as_member`: whether `model.eval()` counts for `eval()`.
    """
    if term.is_style:
        return None
    if not term.name:
        as_written = check("text", terms=term.text, files=files, scope="code")
        return any_of(as_written, imported(term.text, files)) if is_module(term) else as_written
    # A method that is named like a built-in function is seldom the one that is meant.
    is_builtin = any(term.name in language.builtins for language in LANGUAGES.values())
    edge = r"\b" if as_member and not is_builtin else r"(?:(?m:^)|[^\w.])"
    if term.name[0] in "@.":
        edge = ""
    ending = r"\s*(?:<[^<>()]*>)?\(" if term.is_call else r"\b"
    use, what = f"{edge}NAME{ending}", f"'{term.text}'"
    # An environment variable is read by its name in a string.
    scope = "code_and_strings" if term.name.isupper() and "_" in term.name else "code"
    found = _code(use, term.name, files, what, scope=scope)
    if not edge:
        return found
    introduced = _code(_NOT_A_USE, term.name, files, f"a declaration or import of {what}")
    in_text = any_of(
        _code(use, term.name, files, what, scope=scope, count=2), all_of(found, negated(introduced))
    )
    return any_of(*filter(None, [called(term, files), in_text]))


def called(term: Term, files: list[str]) -> Written | None:
    if term.is_call and re.fullmatch(r"\w[\w.]*", term.name):
        return check("call", name=term.name, files=files)
    return None


def is_module(term: Term) -> bool:
    return bool(re.fullmatch(r"(?a)@?\w[-\w./@:]*", term.text))


def imported(name: str, files: list[str]) -> Written:
    return _code(_IMPORT, name, files, f"an import of '{name}'", scope="code_and_strings")


def imported_from(name: str, module: str, files: list[str]) -> Written:
    what = f"an import of '{name}' from '{module}'"
    name, module = re.escape(name), re.escape(module)
    pattern = (
        rf"(?m)^[ \t]*import\b[^;'\"]*\b{name}\b[^;'\"]*\bfrom\s*['\"]{module}['\"]"
        rf"|^[ \t]*from {module} import (?:[^\n]*|\([^()]*)\b{name}\b"
    )
    return check("text", pattern=pattern, files=files, what=what, scope="code_and_strings")


def declared(name: str, noun: str, files: list[str]) -> Written:
    return _code(DECLARATIONS[noun], name, files, f"a declaration of '{name}'")


def trace(term: Term, files: list[str]) -> Written:
    """Its last name, in any letter case and any place, prose included."""
    return check("text", terms=term.last_name, files=files, ignore_case=True, whole_words=False)


def trace_of_a_call(term: Term, files: list[str]) -> Written:
    """A block that manages a resource makes calls without naming them, and which is not known."""
    block = _code(_RESOURCE_BLOCK, "", files, "a block that manages a resource")
    return {"any": [trace(term, files), block]}


def absent(word: str, files: list[str]) -> Written | None:
    """Code was read, and none has the word. Whether a comment counts, graders do not agree."""
    if files:
        return negated(check("text", terms=word, files=files))
    # A note beside the files may say that the word is gone.
    return provided(HAS_CODE, any_of(negated(check("text", terms=word)), absent(word, CODE_FILES)))


def set_to(key: str, value: str, files: list[str]) -> Written:
    pattern = (
        rf"(?m)(?:^|[^-\w.'\"]){_bare_or_quoted(key)}[ \t]*[:=][ \t]*"
        rf"{_bare_or_quoted(value)}[ \t]*(?:[,;)}}]|$)"
    )
    return check("text", pattern=pattern, files=files, scope="code", what=f"'{key}: {value}'")


def _bare_or_quoted(text: str) -> str:
    text = re.escape(text)
    return f"(?:{text}|'{text}'|\"{text}\")"


def called_with(term: Term, word: str, files: list[str]) -> Written:
    """A call that has the word among its arguments, or as the name that it is assigned to."""
    what = f"'{term.text}' with '{word}'"
    call, word = rf"\b{re.escape(term.name)}(?:\.new)?\(", rf"\b{re.escape(word)}\b"
    pattern = rf"{call}[^()]*{word}|{word}['\"]?[ \t]*[:=][ \t]*{call}"
    return check("text", pattern=pattern, files=files, scope="code", what=what)
