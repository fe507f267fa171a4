"""The errors a caller can cause."""

from collections.abc import Iterable


class RubricStaticError(Exception):
    """Base of every error that comes from the caller's input."""


class SubmissionError(RubricStaticError):
    """The submission or the baseline cannot be opened."""


class RubricError(RubricStaticError):
    """The rubric cannot be read as a weighted checklist."""


class CheckFileError(RubricStaticError):
    """A check file has mistakes. The message lists all of them, one a line."""


class UsageError(RubricStaticError):
    """An option has a value that makes no sense."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest spelling, or every choice when none is near."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in sorted(choices)}
    if nearest := get_close_matches(word.casefold(), by_folded, n=1):
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    if not by_folded:
        return "There are none to choose from."
    return f"Choose from: {', '.join(by_folded.values())}."
