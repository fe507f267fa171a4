"""The RE2 patterns for a term.

`exact` is narrow, so that a match is the thing itself. `likeness` is wide, so that no match means
that a banned thing is not there in any spelling.
"""

import re

from rubric_static.rubric.inference.terms import Term

_QUOTES = "\"'`"
_QUOTE = f"[{_QUOTES}]"
_WORD = re.compile(r"[^\W\d]\w*(?:-\w+)*")
BLANK = re.compile(
    r"<[^<>]*>|\$?\{\w+\}|\.\.\.|\u2026|\bpath/to\b"
    r"|(?<![A-Za-z])(?:X{2,}|N+|YYYY|[XY]|(?:[A-Z]+_)*(?:NAME|VAR))(?![A-Za-z_])"
    r"|\b(?:foo|bar|(?:[Ss]ome|[Mm]y|[Yy]our)[A-Z_-]\w*|(?:snake|camel|[Pp]ascal|kebab).?[Cc]ase)\b"
)
"""What a writer puts where any text may stand."""
_ANY_ARGUMENTS = re.compile(r"\((?:\.\.\.|\u2026|_:(?:\w+:)*)?\)$")
_ANY_CONTENTS = re.compile(r"(?:(?<=\(\[)\.\.\.\]|(?<=\w\()\.\.\.\))\)$")
"""The end of `add([...])` or of `keep(last(...))`."""
_SELECTOR = re.compile(r"\((\w+:)(?:\w+:)*\)$")
"""Argument labels without their values, as in `move(from:to:)`."""
QUALIFIED = re.compile(r"(?:[a-z]\w*\.){2,}([A-Z][a-z]\w*|[A-Z]\w*[a-z]\w*)")
"""A class with its package."""
_RECEIVER = re.compile(r"^[a-z]+(\.(?:[A-Z]|\w*[a-z][A-Z]|\w+\([\w.]*[A-Z]_[A-Z]))")
"""Before a telling member or argument, the receiver is only a variable."""


def escaped(text: str) -> str:
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)


def parts_of(name: str) -> list[str]:
    return re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+", name)


def setting(term: Term) -> tuple[str, str]:
    """A setting's key and its value, without quotes. The value may be empty."""
    key, value = re.split(r"[\"']? ?[:=] ?", term.text, maxsplit=1)
    return key.strip("\"'"), value.strip("\"'")


def file_glob(term: Term) -> str | None:
    return None if BLANK.search(term.text) else term.text.removeprefix("./")


def keyword_of(term: Term) -> str | None:
    """The word that every way to write the term has. A receiver may go by any name."""
    if term.shape == "unclear" or re.fullmatch(r"-\w+", term.text):
        return None  # Short options can be joined and split in many ways.
    text = BLANK.sub(" ", term.text)
    is_pattern = text != term.text and (term.quoted or term.shape in ("name", "file", "path"))
    is_formula = re.search(r" (?:[-+*/%|]|[<>]=?|[=!]==?) ", text) is not None
    is_long_call = term.shape == "call" and len(parts_of(text.partition("(")[0])) > 1
    if is_pattern or (is_formula and not is_long_call):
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


def likeness(term: Term) -> str | None:
    """What any submission that has the banned term must contain."""
    if term.shape == "number":
        digits = term.text.lstrip("-")
        return rf"(?:^|\D){digits}(?:\D|$)" if digits.isdigit() else None
    if term.shape == "flag":
        return escaped(term.text)
    if family := re.fullmatch(r"(?:\w+\.)*(\w{3,})\.?\*", term.text):
        return rf"\b{family[1]}"
    if not (word := keyword_of(term)) or not parts_of(word):
        return None
    if term.shape == "path" and term.text == f"/{word}":
        return rf"(?i)[/{_QUOTES}]{word}"
    if term.shape == "setting" and re.fullmatch(r"(?i)true|false|\d+", value := setting(term)[1]):
        # The value may also come from a constant, or a truth value from any expression.
        other = {"true": r"[^\sf]", "false": r"[^\st]"}.get(value.lower(), "(?-i:[A-Z]{2})")
        return rf"(?i)\b{word}{_QUOTE}?\s*(?:[:=,]|to\b)\s*(?:{value}|{other})"
    if selector := _SELECTOR.search(term.text):
        return rf"\(\s*{selector[1]}" if selector[1] != "_:" else rf"\b{word}\b"
    if term.shape == "call" and re.search(rf"\b{word}\(", term.text):
        return rf"\b{word}\s*[({{<]|::{word}\b|\b{word}\s+as\b"
    is_cased = term.shape in ("name", "title", "call") and not word.isupper()
    return rf"\b{word}\b" if is_cased else "(?i)" + r"[\W_]?".join(parts_of(word))


def exact(term: Term) -> str | None:
    """What only a use of the term matches."""
    text = _ANY_ARGUMENTS.sub("(", _ANY_CONTENTS.sub("", term.text))
    if term.shape == "unclear" or BLANK.search(text):
        return None
    if term.shape == "number":
        is_rare = len(text) > 3 and not text.endswith("00")
        return rf"(?:^|[^\w.{_QUOTES}]){escaped(text)}(?:[^\w.]|$)" if is_rare else None
    text = _SELECTOR.sub(r"(\1", text)
    text = text if QUALIFIED.fullmatch(text) else _RECEIVER.sub(r"\1", text)
    if term.shape == "setting":
        return _assignment(Term(text, "setting"))
    if term.shape == "path":
        return (r"\S" if text[0] == "/" else "") + literal(text)
    if flag := re.fullmatch(r"(--[\w-]+) ([\w./-]+)", text):
        return rf"{flag[1]}[ =]{_QUOTE}?{literal(flag[2])}"
    if re.fullmatch(r"[\w.]+\([\w.]*[A-Z]_[A-Z_]+\)", text):
        return literal(text[:-1])  # A constant may be only the first of the arguments.
    if re.fullmatch(r"\w+\(", text):
        return _call(text[:-1])
    if term.shape in ("name", "title") and re.fullmatch(r"\w[\w.]*", text):
        return _reference(text)
    return literal(text)


def is_common(name: str) -> bool:
    """After a dot, as in `model.eval()`, a name of one word is some other thing of that name."""
    return len(parts_of(name)) == 1


def is_command(term: Term) -> bool:
    """Whether the term is a program with its arguments, and has no placeholder."""
    has_arguments = term.shape == "snippet" and re.match(r"[a-z][\w-]* [\w-]", term.text)
    return bool(has_arguments) and not BLANK.search(term.text)


def _call(name: str) -> str:
    """After a word or a type, the name is being declared, and after a quote it is a string."""
    punctuation = rf"[^\w\s>{_QUOTES}{'.' if is_common(name) else ''}]"
    keyword = r"\b(?:return|await|new|if|in|not|and|or|with|else)"
    return rf"(?m)(?:^|{punctuation}|[=-]>|{keyword})[ \t]*\b{name}\s*[({{]"


def _reference(name: str) -> str:
    """The name with punctuation beside it that an import does not have."""
    start, owner = (rf"(?:^|[^\w.{_QUOTES}])", "") if is_common(name) else (r"\b", r"(?:[\w.]+\.)?")
    name = escaped(name)
    before = r"(?:[=(:@<]|\b(?:extends|implements|package|new|return) )"
    after = r"[(<{\[]" if is_common(name) else r"[(<{\[=:]"
    opening = rf"^[ \t]*{name}[ .]|\A\s*{name}\s"
    return rf"(?m){start}{name}[ \t]*{after}|{before}[ \t]*{owner}{name}\b|{opening}"


def _assignment(term: Term) -> str:
    key, value = setting(term)
    name = escaped(key)
    start = name if key[0] == "." else rf"(?:(?:^|[^\w{_QUOTES}-]){name}|{_QUOTE}{name}{_QUOTE})"
    written = "_?".join(value) if value.isdigit() else escaped(value)
    end = rf"[ \t]*{_QUOTE}?{written}(?:{_QUOTE}|[^\w./-]|$)" if value else ""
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
