"""The RE2 patterns for a term.

Finding and missing need different ones. `exact` is narrow, so that a match is the thing itself.
`trace` and `likeness` are wide, so that no match means the thing is not there in any spelling.
"""

import re

from rubric_static.rubric.inference.terms import Term

_QUOTES = "\"'`"
_QUOTE = f"[{_QUOTES}]"
_WORD = re.compile(r"[^\W\d]\w*(?:-\w+)*")
_BLANK = re.compile(
    r"<[^<>]*>|\$?\{\w+\}|\.\.\.|\u2026|\bpath/to\b"
    r"|(?<![A-Za-z])(?:X{2,}|N+|YYYY|[XY]|(?:[A-Z]+_)*(?:NAME|VAR))(?![A-Za-z_])"
    r"|\b(?:foo|bar|(?:[Ss]ome|[Mm]y|[Yy]our)[A-Z_-]\w*|(?:snake|camel|[Pp]ascal|kebab).?[Cc]ase)\b"
)
"""What a writer puts where any text may stand."""
_ANY_ARGUMENTS = re.compile(r"\((?:\.\.\.|\u2026|_:(?:\w+:)*)?\)$")
_SELECTOR = re.compile(r"\((\w+:)(?:\w+:)*\)$")
"""Argument labels without their values, as in `move(from:to:)`."""
_RECEIVER = re.compile(r"^[a-z]+(\.(?:[A-Z]|\w*[a-z][A-Z]|\w+\([\w.]*[A-Z]_[A-Z]))")
"""Before a telling member or argument, the receiver is only a variable."""

_IMPLIED_BY_SYNTAX = frozenset(
    "close dispose release acquire lock unlock get set contains equals iterator toString".split()  # noqa: SIM905
)
"""A `with` block, an operator or a loop calls these without naming them."""


def escaped(text: str) -> str:
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)


def parts_of(name: str) -> list[str]:
    return re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+", name)


def setting(term: Term) -> tuple[str, str]:
    """A setting's key and its value, without quotes. The value may be empty."""
    key, value = re.split(r"[\"']? ?[:=] ?", term.text, maxsplit=1)
    return key.strip("\"'"), value.strip("\"'")


def file_glob(term: Term) -> str | None:
    return None if _BLANK.search(term.text) else term.text.removeprefix("./")


def _keyword(term: Term) -> str | None:
    """The word that every way to write the term has. A receiver may go by any name."""
    if term.shape == "unclear" or re.fullmatch(r"-\w+", term.text):
        return None  # Short options can be joined and split in many ways.
    text = _BLANK.sub(" ", term.text)
    is_pattern = text != term.text and (term.quoted or term.shape in ("name", "file", "path"))
    is_formula = re.search(r" (?:[-+*/%|]|[<>]=?|[=!]==?) ", text) is not None
    if is_pattern or is_formula:
        return None
    if constant := re.fullmatch(r"\w+\(([A-Z]{3,})\)", text):
        return constant[1]
    if term.shape in ("name", "title", "call", "setting"):
        words = _WORD.findall(re.split(r"[(=<]|: ", text.replace("().", "."))[0])
        words = words if text.startswith(".") or len(words) < 2 else words[1:]
    elif called := re.findall(r"(\w+)\(", text):
        words = called  # The other words of an expression may be variables.
    else:
        # Folders and file endings vary more than the names between them.
        names = " ".join(map(_last_name, re.sub(r"[\"'].*[\"']", " ", text).split()))
        words = _WORD.findall(re.sub(r"\.\w{1,4}\b", " ", names))
    return max(reversed(words), key=lambda word: (len(parts_of(word)), len(word)), default=None)


def _last_name(path: str) -> str:
    return next((step for step in reversed(path.split("/")) if re.search(r"[^\W\d]{2}", step)), "")


def trace(term: Term) -> str | None:
    """What any submission that has the wanted term must contain."""
    if term.shape == "number":
        return _figure(term.text)
    if not (word := _keyword(term)) or len(word) < 3 or not parts_of(word):
        return None
    if word in _IMPLIED_BY_SYNTAX:
        return None
    parts = parts_of(word)
    if term.quoted or word.isupper() or term.shape == "path":
        parts = [max(parts, key=len)]  # A string can be put together from pieces.
    before = "[/\"'`]" if term.shape == "path" and re.fullmatch(r"/\w+", term.text) else ""
    return f"(?i){before}" + r"[\W_]?".join(parts)


def _figure(number: str) -> str | None:
    """Only a number that is not round: a round one is soon given in another unit."""
    if re.fullmatch(r"0\.\d+[1-9]", number):
        return rf"\.{number[2:]}|\b{number[2:]} ?%"
    return "[,_]?".join(number) if re.fullmatch(r"\d{5,}[1-9]", number) else None


def likeness(term: Term) -> str | None:
    """What any submission that has the banned term must contain."""
    if term.shape == "number":
        digits = term.text.lstrip("-")
        return rf"\b{digits}\b" if digits.isdigit() else None
    if term.shape == "flag":
        return escaped(term.text)
    if term.shape == "path":
        return trace(term)
    if not (word := _keyword(term)) or not parts_of(word):
        return None
    if term.shape == "setting" and re.fullmatch(r"(?i)true|false|\d+", value := setting(term)[1]):
        # The value may also come from a constant, or a truth value from any expression.
        other = {"true": r"[^\sf]", "false": r"[^\st]"}.get(value.lower(), "(?-i:[A-Z]{2})")
        return rf"(?i)\b{word}{_QUOTE}?\s*(?:[:=,]|to\b)\s*(?:{value}|{other})"
    if term.shape == "call" and re.search(rf"\b{word}\(", term.text):
        return rf"\b{word}\s*[({{<]|::{word}\b|\b{word}\s+as\b"
    is_cased = term.shape in ("name", "title", "call") and not word.isupper()
    return rf"\b{word}\b" if is_cased else "(?i)" + r"[\W_]?".join(parts_of(word))


def exact(term: Term) -> str | None:
    """What only a use of the term matches."""
    text = _ANY_ARGUMENTS.sub("(", term.text)
    if term.shape == "unclear" or _BLANK.search(text):
        return None
    if term.shape == "number":
        is_rare = len(text) > 3 and not text.endswith("00")
        return rf"(?:^|[^\w.{_QUOTES}]){escaped(text)}(?:[^\w.]|$)" if is_rare else None
    text = _RECEIVER.sub(r"\1", _SELECTOR.sub(r"(\1", text))
    if term.shape == "setting":
        return _assignment(Term(text, "setting"))
    if term.shape == "path":
        return (r"\S" if text[0] == "/" else "") + literal(text)
    if flag := re.fullmatch(r"(--[\w-]+) ([\w./-]+)", text):
        return rf"{flag[1]}[ =]{_QUOTE}?{literal(flag[2])}"
    if re.fullmatch(r"\w+\(", text):
        return _call(text[:-1])
    if term.shape in ("name", "title") and re.fullmatch(r"\w[\w.]*", text):
        return _reference(text)
    return literal(text)


def is_common(name: str) -> bool:
    """After a dot, as in `model.eval()`, a name of one word is some other thing of that name."""
    return len(parts_of(name)) == 1


def _call(name: str) -> str:
    """After a word or a type, the name is being declared, and after a quote it is a string."""
    punctuation = rf"[^\w\s>{_QUOTES}{'.' if is_common(name) else ''}]"
    keyword = r"\b(?:return|await|new|if|in|not|and|or|with|else)"
    return rf"(?m)(?:^|{punctuation}|[=-]>|{keyword})[ \t]*\b{name}\s*[({{]"


def _reference(name: str) -> str:
    """The name with punctuation beside it that an import does not have."""
    start, owner = (rf"(?:^|[^\w.{_QUOTES}])", "") if is_common(name) else (r"\b", r"(?:[\w.]+\.)?")
    name = escaped(name)
    return rf"(?m){start}{name}[ \t]*[(<{{\[]|[=(:@<][ \t]*{owner}{name}\b|^[ \t]*{name}[ .]"


def _assignment(term: Term) -> str:
    key, value = setting(term)
    name = escaped(key)
    start = name if key[0] == "." else rf"(?:(?:^|[^\w{_QUOTES}-]){name}|{_QUOTE}{name}{_QUOTE})"
    end = rf"[ \t]*{_QUOTE}?{escaped(value)}(?:{_QUOTE}|[^\w./-]|$)" if value else ""
    return rf"{start}[ \t]*[:=]{end}"


def literal(text: str) -> str:
    """The text as whole words, however it is spaced and whichever quotes it has."""
    pattern = ""
    for token in re.findall(r"\s+|\w+|.", text):
        if token.isspace():
            pattern += r"\s+" if pattern[-1:].isalnum() else r"\s*"
        elif token in "(),=":
            pattern = pattern.removesuffix(r"\s+").removesuffix(r"\s*") + rf"\s*{escaped(token)}\s*"
        else:
            pattern += _QUOTE if token in "\"'" else escaped(token)
    start = r"\b" if re.match(r"\w", text, re.A) else ""
    end = r"(?:[^\w-]|$)" if re.search(r"\w$", text, re.A) else ""
    return start + pattern.replace(r"\s*\s*", r"\s*").removesuffix(r"\s*") + end
