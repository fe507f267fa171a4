"""Which file a fence is, by its info string, its first comment or the words before it."""

import re
from typing import NamedTuple

from rubric_static import lazy_re
from rubric_static.answers.catalog import (
    could_be_in,
    is_build_script,
    is_code,
    is_program,
    is_prose,
    is_test,
    language_of_file,
)

_NAME = (
    r"(?:[\w.@-]+/){0,12}"
    r"(?:[\w.-]*\.[A-Za-z]\w{0,15}|Dockerfile|Makefile|Procfile|Gemfile|LICENSE|CODEOWNERS)"
)
_FILE_NAME = lazy_re.compile(rf"(?<![\w./@:-])(?:\./)?({_NAME})(?![\w/(-]|\.\w)")
_NAMING_COMMENT = lazy_re.compile(
    r"\s*(?://+|#+|--|/\*+|<!--)[\s=*-]*(?:(?:file(?:name)?|path)\s*:?\s*)?(\S+?)"
    r"(?:[\s=*-]*(?:\*/|-->)?\s*$|(?::|\s+[-\u2013\u2014(]).*$)",
    re.IGNORECASE,
)
_DECLARED_NAME = lazy_re.compile(r"\b(?:path|file(?:name)?|title)=[\"']?(?:\./)?([^\s\"']+)")
_ADJECTIVES = (
    r"(?:(?:the|a|an|your|my|our|this|new|full|complete|whole|entire|final|updated|revised|fixed"
    r"|corrected|resulting|finished|file|script|module|called|named) )*"
)
# Each is matched against the words just before a name.
_GIVES_THE_FILE = lazy_re.compile(
    r"(?:^|[.:;,(\u2013\u2014]|\s-|\b(?:and|then|now|next|finally|first|as|called|named|file"
    r"|create[ds]?|creating|write|wrote|rewr[io]te|make|add|added|here is|here's|this is|below is"
    r"|new|full|complete|final|updated|revised|fixed|corrected"
    r"|(?:replace|overwrite)(?: (?:the contents?|all) of)?"
    r"|(?:code|contents?|source|version|listing|implementation) (?:of|for)"
    r"|(?:save[ds]?|put|place[ds]?|write|written|go(?:es)?|lives?|belongs?)"
    r"(?: \w+){0,3} (?:in|to|at|into)"
    rf")) ?{_ADJECTIVES}$"
)
_GIVES_A_PART = lazy_re.compile(
    r"(?:(?:^|[.:;,(] ?|\b(?:this|these|following|now|then|and|tests) )(?:in|inside|within)"
    r"|\b(?:update[ds]?|modify|edit|change[ds]?|patch|extend|(?:top|end|bottom|start) of)"
    r"|\b(?:add|append|prepend|insert|paste|change|edit|appl[yi]|fix|diff|patch|update|replace)"
    r"(?:ed|s)?(?: \S+){0,8} (?:to|of|for|on|into|(?<!ed )in|inside))"
    rf" {_ADJECTIVES}(?:existing )?$"
)
_SPEAKS_OF_ANOTHER = lazy_re.compile(
    r"\b(?:(?:tests?|specs?|client|wrapper|caller|mock|stub|benchmark|demo|driver|usage)"
    r"(?: \w+)? (?:for|of|covering)|(?:defined|declared) in|against|unlike|alongside"
    r"|(?:that|which|to) (?:(?:talk|connect|work|depend)s? (?:to|with|on)"
    r"|(?:test|call|exercise|drive|wrap|run|use|import|load|check|cover)s?)"
    rf"|imports|importing|calls|calling|testing) {_ADJECTIVES}(?:existing )?$"
)
_SAYS_ADDITION = lazy_re.compile(
    r"\b(?:add(?:ing)?|append|prepend|insert|paste)\b(?: \S+){0,6} (?:to|into|in|at|after|before)\b"
    r"|\b(?:add(?:ing)? (?:this|these|the following)|(?:top|end|bottom|start) of)\b"
)
_SAYS_PART = lazy_re.compile(
    rf"{_SAYS_ADDITION.pattern}|\.\w+:\d|\blines? ~?\d"
    r"|\b(?:append\w*|additions?|excerpt|snippet|fragment|partial|continued|relevant|modify"
    r"|existing|(?:also )?(?:needs?|gains?|gets?) (?:this|these|an?|one)"
    r"|(?:replace|update|change) (?:the|this|that|your) (?:\S+ )?(?:function|method|class|line))\b"
)
_SAYS_WHOLE = lazy_re.compile(r"\b(?:full|complete|whole|entire|new file|create)\b")
_INTRODUCES_OUTPUT = lazy_re.compile(r"output|\brun|prints?\b|\$|usage|\bresults?\b|\blogs?\b")
_MARKUP = lazy_re.compile(r"[`*\"#>\[\]]|(?<!\w)_+|_+(?!\w)")
_LONGEST_CAPTION = 600
_LONGEST_LABEL = 4


class Naming(NamedTuple):
    name: str = ""
    is_part: bool = False
    """The fence is said to be an addition to the file, or a piece of it."""
    other_than: tuple[str, ...] = ()


def naming(language: str | None, info: str, first_line: str, heading: str, caption: str) -> Naming:
    """The language is empty for a fence that may be output, and None for an edit of any file."""
    caption = caption[-_LONGEST_CAPTION:]
    heading = heading[-_LONGEST_CAPTION:]
    found = Naming(_name_in_info(info[:_LONGEST_CAPTION], language))
    if not found.name and not is_prose(language or ""):
        found = Naming(name_in_comment(first_line, language))
    comment = first_line[:200] if found.name and found.name in first_line[:200] else ""
    others: tuple[str, ...] = ()
    for text in (caption.rpartition("\n")[2], caption, heading):
        if not found.name:
            found = _named_by(text, language, others, is_heading=text is heading)
            others += found.other_than
    if not found.name:
        return Naming("", _SAYS_ADDITION.search(_plain(caption[-200:])) is not None, others)
    said = _plain(f"{heading if found.name in heading else ''} {caption[-200:]} {comment}")
    says_part = found.is_part or _SAYS_PART.search(said) is not None
    return Naming(found.name, says_part and not _SAYS_WHOLE.search(said))


def name_in_comment(line: str, language: str | None) -> str:
    """The name in a line such as `// src/Tools.kt` or `# --- file: main.py ---`."""
    comment = _NAMING_COMMENT.match(line[:200])
    names = _FILE_NAME.findall(comment[1]) if comment else []
    return next((name for name in names if _fits(name, language)), "")


def name_on_line(line: str) -> str:
    """The name on a line that holds nothing else."""
    found = re.fullmatch(rf"(?:file: )?(?:\./)?({_NAME}):?", line[:300].strip(" \t`*#"), re.I)
    return found[1] if found else ""


def _name_in_info(info: str, language: str | None) -> str:
    declared = _DECLARED_NAME.search(info)
    if declared and not declared[0].startswith("title"):
        return declared[1]
    names = _FILE_NAME.findall(info.replace(":", " "))
    return next((name for name in names if _fits(name, language)), "")


def _named_by(
    text: str, language: str | None, others: tuple[str, ...], *, is_heading: bool
) -> Naming:
    """Only wording that is known to give a file names the fence."""
    text = text.replace("\\_", "_")
    label = name_on_line(text)
    # No extension tells the language of a dotfile, or of a Procfile.
    has_no_extension = "." not in label.rpartition("/")[2][1:]
    if label and (
        not is_code(language or "") if has_no_extension else not language and "/" in label
    ):
        return Naming(label)
    given: dict[str, bool] = {}
    spoken_of, unexplained = [], set()
    for found in _FILE_NAME.finditer(text):
        if found[1] in others or not _fits(found[1], language):
            continue
        before = _plain(text[max(0, found.start() - 120) : found.start()])
        is_label = len(re.findall(r"\w+", text.replace(found[1], ""))) < _LONGEST_LABEL
        if _GIVES_THE_FILE.search(before) and not re.search(r"\b(?:such|same) as $", before):
            given.setdefault(found[1], False)
        elif _GIVES_A_PART.search(before):
            given.setdefault(found[1], True)
        elif _SPEAKS_OF_ANOTHER.search(before) and _is_module(found[1]):
            spoken_of.append(found[1])
        elif (is_label or is_heading) and not re.search(r"\b(?:for|from|to|of|see) $", before):
            given.setdefault(found[1], False)
        elif not re.search(r"\b(?:from|see|existing) (?:the |your )?$", before):
            unexplained.add(found[1])
    if len(given) != 1 or unexplained - given.keys():
        return Naming(other_than=tuple(spoken_of))
    [(name, is_part)] = given.items()
    if language in ("", "text") and not _introduces_content(text.replace(name, "")):
        return Naming()
    return Naming(name, is_part)


def _is_module(name: str) -> bool:
    """Only then is a file that is spoken of surely not the one shown."""
    return is_program(language_of_file(name)) and not is_test(name) and not is_build_script(name)


def _introduces_content(caption: str) -> bool:
    """An untagged fence after "main.py prints:" is output, and not that file."""
    words = _plain(caption)
    if _INTRODUCES_OUTPUT.search(words):
        return False
    is_label = len(re.findall(r"\w+", words)) < _LONGEST_LABEL
    return (
        is_label
        or re.search(r"\b(?:create|save|write|put|add|contents?|here)\b", words) is not None
    )


def _plain(text: str) -> str:
    return re.sub(r"\s+", " ", _MARKUP.sub("", text.replace("\u2019", "'"))).casefold().lstrip()


def _fits(name: str, language: str | None) -> bool:
    if language:
        return could_be_in(name, language)
    return bool(language_of_file(name)) or name.rpartition("/")[2].startswith(".")
