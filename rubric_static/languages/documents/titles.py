"""What makes a line a title or a label, and when two titles are the same."""

import re

from rubric_static import lazy_re
from rubric_static.languages.documents.characters import plain

_NUMBERING = (
    r"(?:(?i:step|section|part|check) \d{1,2}\b"
    r"|\d{1,2}(?:\.\d{1,2}){0,3}|(?:[IVX]{1,4}|[A-H])(?=[.)]))"
)
# Chinese and Japanese count with characters of their own, and put no space after a number.
_CJK_NUMBER = r"(?:\d{1,2}|[\u4e00\u4e8c\u4e09\u56db\u4e94\u516d\u4e03\u516b\u4e5d\u5341]{1,3})"
_CJK_NUMBERING = (
    rf"{_CJK_NUMBER}(?:[\u3001\uff09\uff0e]|[.)](?=[^\0-\x7f]))"
    rf"|\u7b2c{_CJK_NUMBER}\w{{1,2}}[\uff1a: ]"
)
_PREFIX = lazy_re.compile(
    rf"(?:\[[ xX]\]|[^\w\"'\[{{]){{0,80}}"
    rf"(?:{_NUMBERING}[.):\u20e3]?(?: [-\u2013\u2014])? |{_CJK_NUMBERING})?"
    rf"[^\w\"'\[{{]{{0,8}}"
)
_LABEL = lazy_re.compile(
    r"""["']?(?P<title>[^\W\d][\w '/&,-]{0,70}?(?: \([^()]{1,60}\))?)["']?"""
    r"(?P<mark> ?:(?= |$|[^\0-\x7f])|\uff1a|\?(?= |$)"
    r"| (?:--?|=|[-=]>|[\u2013\u2192])(?= )| ?\u2014| ?\.{4,80})"
    r"(?: |(?<=[\u2014.:\uff1a])|$)"
)
_BOLD_OPENING = lazy_re.compile(r"[^\w*]{0,8}(\*\*|__|<b>|<strong>)(.{1,90}?)(?:\1|</b>|</strong>)")
_RULED = lazy_re.compile(r"[=#*~\u2500\u2501\u2550-]{2,} ?\w|\[[\w ]{1,40}\]$")
_NOT_IN_A_TITLE = lazy_re.compile(
    r"[=\[\]{}|;,>]|[.!:] |[.!:]$|[\u3002\uff0c]|\b(?:is|not|the|a|of|to|and|as|be)$"
)
_REMARK = lazy_re.compile(r"[(\uff08][^()\uff08\uff09]{0,80}[)\uff09]")
# An id or class for the heading, a tag, a link's opening, a footnote, or an emoji by name.
_UNSHOWN = lazy_re.compile(
    r"\{:? ?[#.][^{}]{0,200}\}|</?\w[^<>]{0,200}>|\[(?=[^\]]{0,80}\]\()"
    r"|\[\^\w{1,20}\]|^:\w{1,40}:"
)
_WORD = lazy_re.compile(r"[^\W_]+")
_CAMEL_JOINT = lazy_re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")


def after_prefix(line: str) -> int:
    """Where the words of a line start, after any emoji, checkbox and numbering."""
    found = _PREFIX.match(line)
    return found.end() if found else 0


def label(masked: str) -> re.Match[str] | None:
    """The `Label:`, `Label -` or `Question?` that opens a line."""
    found = _LABEL.match(masked, after_prefix(masked))
    most_words = 10 if found and found["mark"] == "?" else 5
    return (
        found if found and _REMARK.sub("", found["title"]).strip().count(" ") < most_words else None
    )


def has_colon(found: re.Match[str]) -> bool:
    """Whether a label ends in a colon, which is the surest sign of one."""
    return found["mark"][-1] in ":\uff1a"


def bold_opening(written: str) -> str:
    found = _BOLD_OPENING.match(written)
    return found[2] if found else ""


def is_styled_title(written: str, text: str) -> bool:
    """Whether a line is all bold, all capitals, or set between rules."""
    words = text[after_prefix(text) :]
    if not words or len(words.split()) > 12 or words.endswith((":", "\uff1a")):
        return False
    if words.endswith(".") and len(words.split()) > 3:
        return False
    if (bold := _BOLD_OPENING.match(written)) and not _WORD.search(written, bold.end()):
        return True
    shouts = _REMARK.sub("", words).isupper() and is_plain_title(text)
    return shouts or _RULED.match(text) is not None


def is_plain_title(text: str) -> bool:
    """Whether a line is a few words that start with a capital and are not a sentence."""
    words = text[after_prefix(text) :]
    return words[:1].isupper() and len(words.split()) <= 5 and not _NOT_IN_A_TITLE.search(words)


def title_words(title: str) -> tuple[str, ...]:
    """What is left of a title without its case, numbering, punctuation and remarks."""
    title = _UNSHOWN.sub("", plain(title))
    bare = _REMARK.sub(" ", title[after_prefix(title) :]).replace("&", " and ")
    words = _WORD.findall(_CAMEL_JOINT.sub(" ", bare).casefold())
    return tuple(words[1:] if words[:1] == ["the"] else words)
