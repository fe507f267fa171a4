"""Models of regular expressions and globs. They come from a submission, so only RE2 runs them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from rubric_static.analysis import inputs
from rubric_static.analysis.driver import LONGEST_TEXT, Driver, Model, Unmodelled
from rubric_static.analysis.forks import Question
from rubric_static.analysis.library.constants import constant, lifted, typed
from rubric_static.analysis.texts import text_of
from rubric_static.analysis.values import Input, Items, Known, Native, Symbol, Value

_FLAGS = {
    **dict.fromkeys(("I", "IGNORECASE", "IGNORE_CASE", "CASE_INSENSITIVE", "i"), "i"),
    **dict.fromkeys(("S", "DOTALL", "DOT_MATCHES_ALL", "s"), "s"),
    **dict.fromkeys(("M", "MULTILINE", "m"), "m"),
    **dict.fromkeys(("X", "VERBOSE", "COMMENTS", "x"), "x"),
    **dict.fromkeys(("U", "UNICODE", "u", "A", "ASCII"), ""),
}
# A pattern that matches one of these may match an input that nobody thought of.
_ARBITRARY = ("qzj", "QZJ", "Qzj vxk wpf", "qzj_vxk: 'wpf' (zq), 97531864.", "QZJ-VXK", "qzj 799")
_COST = 10
_ODD = re.compile(r"[^ -~\t\n\r]")
_TOKEN = r"\\u[0-9a-fA-F]{4}|\\.|\[\^?\]?(?:\\.|[^\]\\])*+\]|\(\?<?[=!]|\{,\d+\}|[()]"
_LAYOUT = r"#[^\n]*+|\s"


def _pattern(driver: Driver, pattern: Value, flags: Value | None = None) -> str:
    pattern = driver.settle(pattern)
    if isinstance(pattern, Native) and pattern.kind == "regex":
        return str(pattern.data)
    letters = "".join(sorted(set(_letters(driver, flags)))) if flags else ""
    written = typed(driver, pattern, str)
    return f"(?{letters}){written}" if letters else str(written)


def _letters(driver: Driver, flags: Value) -> Iterator[str]:
    if isinstance(flags, Items):
        yield from (letter for flag in flags.items for letter in _letters(driver, flag))
        return
    names = (
        [flags.name.rpartition(".")[2]] if isinstance(flags, Symbol) else constant(driver, flags)
    )
    if names and (isinstance(names, int) or not set(names) <= _FLAGS.keys()):
        raise Unmodelled
    yield from (_FLAGS[name] for name in names or ())


def _translated(pattern: str) -> tuple[str, bool]:
    """The pattern for RE2, and whether it is exact. Without its lookarounds, it matches more."""
    header = re.match(r"\(\?([ims]*)x([ims]*)\)", pattern)
    if header:
        letters = header[1] + header[2]
        pattern = (f"(?{letters})" if letters else "") + pattern[header.end() :]
    pieces = re.split(f"({_TOKEN}|{_LAYOUT})" if header else f"({_TOKEN})", pattern)
    kept, depth, is_exact = [], 0, True
    for at, piece in enumerate(pieces):
        is_token = at % 2 == 1
        if is_token and (piece.startswith("(?") or (depth and piece in "()")):
            depth += -1 if piece == ")" else 1
            is_exact = False
        elif depth or (is_token and (piece.isspace() or piece[0] == "#")):
            continue
        elif is_token and piece.startswith(("{,", "\\u")):
            kept.append(f"{{0{piece[1:]}" if piece[0] == "{" else f"\\x{{{piece[2:]}}}")
        else:
            kept.append("\\z" if piece == "\\Z" else piece)
    return "".join(kept), is_exact


@lru_cache(maxsize=2048)
def _engine(pattern: str) -> tuple[Any, bool]:
    import re2

    options = re2.Options()
    options.log_errors = False
    options.max_mem = 1 << 20
    translated, is_exact = _translated(pattern)
    try:
        # RE2 reads `[[:alpha:]]` as a class, and not every language does.
        return (None if "[:" in pattern else re2.compile(translated, options)), is_exact
    except (re2.error, UnicodeError):
        return None, False


@lru_cache(maxsize=2048)
def _breadth(pattern: str, how: str) -> str:
    """Whether it matches `all` arbitrary texts, `some` or `none`."""
    engine, is_exact = _engine(pattern)
    found = [bool(getattr(engine, how)(text)) for text in _ARBITRARY]
    return "all" if all(found) and is_exact else "some" if any(found) else "none"


def _for_text(driver: Driver, pattern: str, text: str) -> Any:
    """The engine, unless RE2's narrower classes of characters could make a difference."""
    engine = _engine(pattern)[0]
    odd = _ODD.findall(text)
    is_wide = any(
        letter.isalnum() or letter.isspace() or "\ud800" <= letter <= "\udfff" for letter in odd
    )
    if engine is None or (is_wide and re.search(r"\\[wdsbWDSB]|[\ud800-\udfff]", pattern + text)):
        raise Unmodelled
    driver.spend(_COST + len(text) // 50)
    return engine


def _search(
    driver: Driver,
    pattern: Value,
    text: Value,
    flags: Value | None = None,
    how: str = "search",
    boolean: bool = False,
) -> Value:
    written, text = _pattern(driver, pattern, flags), driver.settle(text)
    is_listing = how.startswith("find")
    if isinstance(text, Input):
        found = [_matched_input(driver, written, text, "search" if is_listing else how)]
    else:
        found = _matches(driver, written, typed(driver, text, str), how)
    matches = [match for match in found if match]
    driver.mark(bool(matches))
    if boolean:
        return Known(driver.at, bool(matches))
    if how == "findall":
        return Items(driver.at, [_found_text(driver, match) for match in matches])
    return Items(driver.at, matches) if is_listing else next(iter(matches), Known(driver.at, None))


def _matched_input(driver: Driver, pattern: str, text: Input, how: str) -> Value | None:
    if _engine(pattern)[0] is None:
        raise Unmodelled
    driver.spend()
    breadth, wanted = _breadth(pattern, how), Known(driver.at, pattern)
    if breadth == "all" and not inputs.is_blank(driver, text):
        # What fails this is the special case.
        is_match = not driver.path.ask(
            "match", driver.at, Question(text, "unlike", pattern), wanted
        )
    else:
        fixed = inputs.fixed_texts(text)
        is_broad = breadth != "none" or any(getattr(_engine(pattern)[0], how)(t) for t in fixed)
        is_match = inputs.matches(driver, text, how, wanted, is_broad=is_broad)
    return (
        Native(driver.at, "match", inputs.part(driver, text, "group", pattern))
        if is_match
        else None
    )


def _matches(driver: Driver, pattern: str, text: str, how: str) -> list[Value | None]:
    engine, is_listing = _for_text(driver, pattern, text), how.startswith("find")

    def run(whole: str) -> list[Any]:
        return list(
            engine.finditer(whole) if is_listing else filter(None, [getattr(engine, how)(whole)])
        )

    found = run(text)
    if "$" in pattern and text.endswith("\n") and driver.semantics.dollar_before_newline:
        if is_listing or "\\Z" in pattern:
            raise Unmodelled
        found = (run(text[:-1]) if how != "fullmatch" else []) or found
    if found and not _engine(pattern)[1]:
        raise Unmodelled
    driver.spend(len(found))
    return [Native(driver.at, "match", match) for match in found]


def _found_text(driver: Driver, match: Value) -> Value:
    assert isinstance(match, Native)
    if isinstance(match.data, Input):
        return match.data
    groups = tuple(group or "" for group in match.data.groups())
    return lifted(
        driver, groups if len(groups) > 1 else groups[0] if groups else match.data.group()
    )


def _group(driver: Driver, match: Native, *names: Value) -> Value:
    keys = tuple(constant(driver, name) for name in names)
    if isinstance(match.data, Input):
        return inputs.view(driver, match.data, keys)
    try:
        return lifted(driver, match.data.group(*keys))
    except (IndexError, TypeError):
        raise Unmodelled from None


def _groups(driver: Driver, match: Native, named: bool = False) -> Value:
    if isinstance(match.data, Input):
        return match.data
    return lifted(driver, match.data.groupdict() if named else match.data.groups())


def _exact(driver: Driver, pattern: Value, text: Value, flags: Value | None) -> tuple[Any, str]:
    written, whole = _pattern(driver, pattern, flags), typed(driver, text, str)
    engine = _for_text(driver, written, whole)
    if not _engine(written)[1] or engine.search("") or ("$" in written and "\n" in whole):
        raise Unmodelled
    return engine, whole


def _substitute(
    driver: Driver, pattern: Value, new: Value, text: Value, *, flags: Value | None = None
) -> Value:
    engine, whole = _exact(driver, pattern, text, flags)
    replacement = typed(driver, new, str)
    if "\\" in replacement or len(replacement) * len(whole) > LONGEST_TEXT:
        raise Unmodelled
    return Known(driver.at, engine.sub(replacement, whole))


def _split(driver: Driver, pattern: Value, text: Value) -> Value:
    engine, whole = _exact(driver, pattern, text, None)
    return lifted(driver, engine.split(whole))


def _glob(driver: Driver, text: Value, pattern: Value) -> Value:
    written = typed(driver, pattern, str)
    if "[" in written:
        raise Unmodelled
    regex = "".join({"*": ".*", "?": "."}.get(letter) or re.escape(letter) for letter in written)
    return _search(driver, Known(pattern.span, f"(?s){regex}"), text, how="fullmatch", boolean=True)


def _regex(driver: Driver, pattern: Value, flags: Value | None = None) -> Value:
    written = _pattern(driver, pattern, flags)
    return Native(driver.at, "regex", written, {"pattern": pattern} if text_of(pattern) else {})


MODELS: dict[str, Model] = {
    "glob": _glob,
    "group": _group,
    "groups": _groups,
    "regex": _regex,
    "search": _search,
    "split": _split,
    "substitute": _substitute,
}
