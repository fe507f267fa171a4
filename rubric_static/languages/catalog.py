"""The catalog's former place. Import it from `rubric_static.answers.catalog`."""

from rubric_static.answers.catalog import (
    dialects,
    guess_language,
    is_code,
    is_prose,
    is_test,
    language_of_file,
    language_of_tag,
)

__all__ = [
    "dialects",
    "guess_language",
    "is_code",
    "is_prose",
    "is_test",
    "language_of_file",
    "language_of_tag",
]
