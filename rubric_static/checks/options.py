"""Option types that kinds share."""

from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated
from unicodedata import normalize

import re2
from msgspec import Meta, Struct

from rubric_static.errors import UsageError
from rubric_static.submission.globs import path_matcher

CHECK_FILE_FOLDER: ContextVar[Path] = ContextVar("check_file_folder")
"""While a check file compiles, the folder that paths in its options start from."""


def doc(description: str) -> Meta:
    """An option's description, for the reference and the JSON Schema."""
    return Meta(description=description)


class Alias(Struct, frozen=True):
    """Marks another spelling that an option answers to: `Annotated[..., Alias("path")]`."""

    name: str


class TextOption:
    """An option written as text. A subclass raises ValueError for text it cannot use."""

    def __init__(self, written: str) -> None:
        self.written = written

    def __str__(self) -> str:
        return self.written

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and str(other) == self.written

    def __hash__(self) -> int:
        return hash(self.written)

    def __reduce__(self) -> tuple[type["TextOption"], tuple[str]]:
        return type(self), (self.written,)


class Pattern(TextOption):
    """A regular expression in RE2's syntax, which takes linear time on any text.

    `^` and `$` are the ends of the whole text; start with `(?m)` to make them the ends of a line.
    There is no look-around and no back-reference, and `{n}` goes up to 1,000.
    """

    def __init__(self, written: str) -> None:
        super().__init__(written)
        options = re2.Options()
        options.log_errors = False
        # Only whole matches are asked for, and finding groups takes a slower engine.
        options.never_capture = True
        # Text is searched with its accents composed, and some editors save them apart.
        composed = normalize("NFC", written)
        try:
            self._compiled = re2.compile(written, options)
            if composed != written:
                self._compiled = re2.compile(f"(?:{written})|(?:{composed})", options)
        except re2.error as error:
            cause = error.args[0].decode() if isinstance(error.args[0], bytes) else error.args[0]
            if "repetition size" in cause or "too large" in cause:
                hint = "RE2 allows at most 1,000 repeats, and nested ones multiply; see 'length'"
            else:
                hint = "patterns are RE2: no look-around, no \\1"
            raise ValueError(f"{cause} ({hint})") from error

    def on_each_line(self) -> "Pattern | None":
        """The pattern with `^` and `$` matching at every line. None if it has neither."""
        has_anchor = "^" in self.written.replace("[^", "") or "$" in self.written
        return Pattern(f"(?m){self.written}") if has_anchor else None

    def search(self, text: str) -> bool:
        # Given bytes, RE2 does not spend time on character offsets.
        return self._compiled.search(text.encode(errors="replace")) is not None

    def fullmatch(self, text: str) -> bool:
        return self._compiled.fullmatch(text.encode(errors="replace")) is not None

    def ranges(self, text: str) -> Iterator[tuple[int, int]]:
        return (match.span() for match in self._compiled.finditer(text))


class PathGlob(TextOption):
    """A path pattern as in .gitignore, with `{a,b}` for alternatives, in any letter case."""

    def __init__(self, written: str) -> None:
        super().__init__(written)
        try:
            path_matcher((written,))
        except UsageError as error:
            raise ValueError(str(error)) from error


def matches_path(globs: Sequence[PathGlob], path: str) -> bool:
    return path_matcher(tuple(glob.written for glob in globs))(path)


class NameGlob(TextOption):
    """A name, where `*` is any text. `Client.get` also matches `http.Client.get`."""

    def __init__(self, written: str) -> None:
        super().__init__(written.removeprefix("@").removesuffix("()"))

    def matches(self, qualified: str) -> bool:
        if "*" in self.written:
            return fnmatchcase(qualified, self.written) or fnmatchcase(qualified, f"*[./]{self}")
        return qualified == self.written or qualified.endswith((f".{self}", f"/{self}"))

    def names_declaration(self, qualified: str) -> bool:
        """`use*` is about the declaration's own name, and not about what is around it."""
        return self.matches(qualified if "." in self.written else qualified.rpartition(".")[2])

    @property
    def word(self) -> str:
        """Text that any source must contain to declare or use the name."""
        return max(self.written.removesuffix(".*").rpartition(".")[2].split("*"), key=len)


def matches_name(globs: Sequence[NameGlob], *names: str) -> bool:
    return any(glob.matches(name) for glob in globs for name in names)


class Count(Struct, frozen=True, kw_only=True):
    """How many. A bare number means at least that many."""

    min: Annotated[int, Meta(ge=0), doc("The fewest allowed.")] = 0
    max: Annotated[int | None, doc("The most allowed.")] = None

    shorthand = "min"

    def __post_init__(self) -> None:
        if self.max is not None and self.max < self.min:
            raise ValueError("'max' is below 'min'")
        if self.max is None and self.min == 0:
            raise ValueError("any number would do; give 'min' above 0, or 'max'")

    def allows(self, certain: int, possible: float) -> bool | None:
        """Whether a number between the two is allowed. None when that depends on which."""
        most = float("inf") if self.max is None else self.max
        if self.min <= certain and possible <= most:
            return True
        return False if possible < self.min or certain > most else None

    def __str__(self) -> str:
        if self.max is None:
            return f"at least {self.min}"
        if self.min == self.max:
            return f"exactly {self.min}"
        return f"{self.min} to {self.max}" if self.min else f"at most {self.max}"


AT_LEAST_ONE = Count(min=1)


def listing(items: Sequence[object], conjunction: str = "or") -> str:
    """`a, b or c`, for a message."""
    *first, last = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def files_in_words(globs: Sequence[PathGlob]) -> str:
    """`*.md except README.md`, for patterns of which some start with `!`."""
    left_out = [str(glob)[1:] for glob in globs if str(glob).startswith("!")]
    chosen = listing([glob for glob in globs if not str(glob).startswith("!")] or ["any file"])
    return f"{chosen} except {listing(left_out, 'and')}" if left_out else chosen


def how_often(count: Count) -> str:
    """For the end of a description. The usual count goes without saying."""
    return "" if count == AT_LEAST_ONE else f", {count} times"


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"
