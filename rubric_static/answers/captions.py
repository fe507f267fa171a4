"""What the text around a fence says about it: its file name, and whether it is the solution."""

import re

from rubric_static.answers.catalog import language_of_file
from rubric_static.facts.source import Role

_FILE_NAME = re.compile(
    r"(?<![\w./@:-])(?:\./)?((?:[\w.-]+/){0,12}"
    r"(?:[\w.-]*\.[A-Za-z]\w{0,9}|Dockerfile|Makefile))(?![\w/(-]|\.\w)"
)
_NAMING_COMMENT = re.compile(
    r"\s*(?://+|#+|--|/\*+|<!--)[\s=*-]*(?:(?:file(?:name)?|path)\s*:?\s*)?(\S+?)"
    r"(?:[\s=*-]*(?:\*/|-->)?\s*$|(?::|\s+[-\u2013\u2014(]).*$)",
    re.IGNORECASE,
)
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
_ONLY_REFERRED_TO = re.compile(
    r"\b(?:from|existing|imports?|uses?|see|than)(?: your| the)?(?: existing)?[ `*]+[\w./-]+",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?])[*_]*\s+")
_LONGEST_CAPTION = 600


def file_names(caption: str, language: str) -> list[str]:
    """The file names in a caption that a fence in this language could have."""
    text = _ONLY_REFERRED_TO.sub(" ", caption[-_LONGEST_CAPTION:].replace("\\_", "_"))
    names = dict.fromkeys(_FILE_NAME.findall(text))
    return [name for name in names if _fits(name, language)]


def name_in_comment(line: str, language: str) -> str:
    """The name in a line such as `// src/Tools.kt` or `# --- file: main.py ---`."""
    comment = _NAMING_COMMENT.match(line[:200])
    names = file_names(comment[1], language) if comment else []
    return names[0] if names else ""


def _fits(name: str, language: str) -> bool:
    named = language_of_file(name)
    if not language:
        return bool(named)
    # Build scripts are often tagged with the other script language.
    return named == language or (".gradle" in name and language in ("kotlin", "groovy"))


def role_from(caption: str) -> Role | None:
    """What a caption says of the next block. One that only casts doubt makes an illustration."""
    text = " ".join(caption[-_LONGEST_CAPTION:].replace("\u2019", "'").split())
    for sentence in reversed(_SENTENCE_END.split(text)[-2:]):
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
