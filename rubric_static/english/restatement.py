"""Whether a phrase is about something that the text around it also names."""

from collections import Counter
from collections.abc import Iterable

from rubric_static import lazy_re

_PHRASE = lazy_re.compile(r"""\w*+ ["']?([\w '/-]{0,200})""")
_NEXT_CLAUSE = lazy_re.compile(
    r" (?:-|and|as|although|because|but|so|that|though|when|whereas|which|while|yet)(?: |$)"
)
_POINTS_BACK = lazy_re.compile(r"(?:\w+ing )?(?:on )?(?:it|them|(?:the|that) (?:very )?same)\b")
_WORD = lazy_re.compile(r"[^\W_]+")
_SMALL_WORDS = frozenset({"a", "an", "the", "all", "to", "of", "on", "in", "for", "with", "again"})
_STEM = 4


def is_restated(text: str, openings: Iterable[int]) -> bool:
    """Whether the phrase after some opening is a pronoun, or has only words used outside it."""
    phrases = [
        _NEXT_CLAUSE.split(found[1].lower())[0]
        for opening in openings
        if (found := _PHRASE.match(text, opening))
    ]
    # A phrase that is quoted twice, each time after an opening, restates nothing.
    outside = Counter(_stems(text.lower())) - Counter(_stems(" ".join(phrases)))
    subjects = filter(None, map(_subject, phrases))
    return any(map(_POINTS_BACK.match, phrases)) or any(
        all(stem in outside for stem in subject) for subject in subjects
    )


def _stems(text: str) -> list[str]:
    return [word.removesuffix("s")[:_STEM] for word in _WORD.findall(text)]


def _subject(phrase: str) -> list[str]:
    """The stems of what a phrase is about: in "writing the parser", only the parser."""
    words = [word for word in _WORD.findall(phrase) if word not in _SMALL_WORDS]
    has_verb = len(words) > 1 and words[0].endswith("ing")
    return _stems(" ".join(words[has_verb:]))
