"""What the words around a fence say of it: the solution, a mistake, a template, a revision."""

import re

from rubric_static.facts.source import Role

_SHOWN_AS_WRONG = re.compile(
    r"\b(?:do not|don't|never|shouldn't|should not|wouldn't|would not) "
    r"(?:do|write|use|build|copy|structure|model|add|want)"
    r"(?: (?:it|something|anything|code))?(?: like)? (?:this|that|these|the following)\b"
    r"|\b(?:what|how) not to\b|\banti-?pattern|\bavoid (?:\w+ )?(?:this|the following)\b"
    r"|\b(?:wrong|bad|naive|incorrect|broken|tempting) "
    r"(?:way|version|approach|example|design|attempt|code)\b"
    r"|^\W*(?:bad|wrong|incorrect|avoid|don't|do not|before|instead of(?: this)?|not this)"
    r"\W*(?:$|[:(\u2013\u2014])|^\W*[\u274c\U0001f6ab\u2717\u2718]",
    re.IGNORECASE,
)
_SHOWN_AS_RIGHT = re.compile(
    r"\binstead\b(?! of)|\b(?:correct(?:ed)?|right|better|fixed|good|proper) "
    r"(?:way|version|approach|code|design)\b|^\W*(?:good|after|correct|do)\W*$|\u2705"
    r"|\b(?:avoids|fixes|replaces|prevents|unlike|rather than|to avoid)\b",
    re.IGNORECASE,
)
_MAY_BE_WRONG = re.compile(
    r"\b(?:current|original|old|previous|legacy|vulnerable) (?:code|version|implementation)\b"
    r"|\b(?:you had|tempted|pitfalls?|mistakes?|most people|older (?:posts|tutorials|guides))\b"
    r"|\b(?:replace|remove|delete|change) (?:this|these|it|that)(?: lines?)?\W*$"
    r"|\b(?:do not|don't|do \W+not\W+) ?need (?:this|these|it)\b|\bproblem is (?:this|here)\b"
    r"|^\W*(?:old|change|replace|from)\W*$",
    re.IGNORECASE,
)
_MARKED_BAD = re.compile(r"(?:#|//)[ \t]*(?:BAD\b|WRONG\b|\u274c|(?i:(?:don't|never) do this))")
_TAKES_BACK = re.compile(
    r"\W*(?:(?:don't|do not|never) do (?:this|that)[.!*]|skip (?:it|that)|actually,|scratch that"
    r"|(?:this|that)(?: is|'s) (?:wrong|a mistake)|(?:this|that) (?:won't|will not) work)",
    re.IGNORECASE,
)
_SHOWN_AS_TEMPLATE = re.compile(
    r"\b(?:template|skeleton|boilerplate)s?\b|\bfill (?:in|out)\b|\bstarter code\b"
    r"|\b(?:required|expected|requested|given|provided) (?:\w+ )?(?:format|structure|layout|form)\b"
    r"|\b(?:format|structure|layout) (?:is|was|should|must|would)\b",
    re.IGNORECASE,
)
_FILLED_IN = re.compile(
    r"\b(?:filled|completed|using|following|based on|follows?|per|from)\b.{0,30}"
    r"\b(?:template|skeleton|boilerplate|format|structure|layout|form)|\bfilled\b",
    re.IGNORECASE,
)
_SHOWN_AS_EXAMPLE = re.compile(
    r"\b(?:example|sample|for instance|e\.g\.)|\b(?:would|might|could|should) (?:look|read|be)\b",
    re.IGNORECASE,
)
_OFFERED = re.compile(
    r"\b(?:here(?: is| are|'s)|below is|I(?:'ve| have)? (?:made|wrote|written|created|drafted)"
    r"|my|you can (?:use|copy|paste)|ready)\b",
    re.IGNORECASE,
)
_CONTINUES = re.compile(
    r"^\W*(?:and|then|next|now|finally|also)\b|\b(?:add|append|insert|continued|same file)\b",
    re.IGNORECASE,
)
_SHOWS_USE = re.compile(r"\b(?:usage|use it|try|run|call it|test it|your own)\b", re.IGNORECASE)
_NOT_CHOSEN = re.compile(
    r"\b(?:avoided|rejected|considered|dropped|discarded|removed|ruled out|decided against"
    r"|(?:did not|didn't|do not|don't|never|not) (?:do|use|go|choose|pick|take|call)\w*"
    r"|(?:could|would) have|used to|previously|originally|for (?:comparison|contrast)"
    r"|(?:old|previous|original|earlier|former) \w+)\b",
    re.IGNORECASE,
)
_ALTERNATIVE = re.compile(
    r"\b(?:alternative(?:ly)?|option [B-D2-4]|if you (?:prefer|want|would rather)"
    r"|you (?:could|can) also)\b",
    re.IGNORECASE,
)
_REVISION = re.compile(
    r"\b(?:final|updated?|revised|corrected|fixed|rewritten|improved|complete|full)\b"
    r"(?: [\w`*]+){0,3} [`*]*(?:version|file|code|script|answer|solution|[\w/]+\.\w+)\b"
    r"|\b(?:instead(?! of)|again|rewrite|redo|scratch that|on reflection|correction)\b"
    r"|\b(?:new|better|safer|second) (?:version|attempt)\b"
    r"|^\W*(?:final|fixed|updated|corrected|revised|after|actually|wait|oops)\b",
    re.IGNORECASE | re.MULTILINE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?])[*_]*\s+")
_LONGEST_CAPTION = 600
_WORDS_OF_AN_INTRODUCTION = 14


def role_from(caption: str) -> Role | None:
    """What a caption says of the next block. One that only casts doubt makes an illustration."""
    for sentence in reversed(_last_sentences(caption)):
        if _SHOWN_AS_RIGHT.search(sentence):
            return "solution"
        if _SHOWN_AS_WRONG.search(sentence):
            return "counterexample"
        if _MAY_BE_WRONG.search(sentence):
            return "illustration"
    return None


def is_disowned(block: str, following: str) -> bool:
    """Whether a comment in a block, or the text straight after it, takes it back."""
    return bool(_MARKED_BAD.search(block) or _TAKES_BACK.match(following.replace("\u2019", "'")))


def shows_template(caption: str) -> bool:
    sentence = _last_sentences(caption)[-1]
    # A long sentence may speak of a template, and introduce something else.
    is_short = len(sentence.split()) <= _WORDS_OF_AN_INTRODUCTION
    return (
        is_short and bool(_SHOWN_AS_TEMPLATE.search(sentence)) and not _FILLED_IN.search(sentence)
    )


def shows_example(caption: str) -> bool:
    return _SHOWN_AS_EXAMPLE.search(_last_sentences(caption)[-1]) is not None


def offers_the_block(caption: str) -> bool:
    """Whether the author presents it as their work, as when a template is what was asked for."""
    return _OFFERED.search(_last_sentences(caption)[-1]) is not None


def continues_the_solution(caption: str) -> bool:
    sentence = _last_sentences(caption)[-1]
    is_example = _SHOWS_USE.search(sentence) or _SHOWN_AS_EXAMPLE.search(sentence)
    return bool(_CONTINUES.search(sentence)) and not is_example


def shows_what_was_not_chosen(caption: str) -> bool:
    sentence = _last_sentences(caption)[-1]
    return bool(_NOT_CHOSEN.search(sentence)) and not _SHOWN_AS_RIGHT.search(sentence)


def shows_alternative(caption: str) -> bool:
    return _ALTERNATIVE.search(_last_sentences(caption)[-1]) is not None


def shows_revision(caption: str) -> bool:
    return _REVISION.search(caption[-_LONGEST_CAPTION:]) is not None


def shows_whole_file(caption: str) -> bool:
    return re.search(r"(?i)\b(?:final|full|complete|whole|entire)\b", caption) is not None


def _last_sentences(caption: str) -> list[str]:
    text = " ".join(caption[-_LONGEST_CAPTION:].replace("\u2019", "'").split())
    return _SENTENCE_END.split(text)[-2:]
