"""Syntax trees for untrusted text in any grammar of the language pack.

A grammar is native code. Some overflow a fixed buffer on deep input and some never finish, and
neither can be caught. So text is tried in another process first, unless it is known to be safe.
"""

import re
import sys
from functools import cache
from pathlib import Path
from typing import get_args

from tree_sitter import Tree

from rubric_static.facts.source import Source
from rubric_static.languages.parsing import Unparsable, one_byte_each, parse_tree

_BRACKET = re.compile(r"[(\[{]|([)\]}])")
# The scanners of these grammars keep no state that grows with the text.
_FIXED_STATE = frozenset(
    {"c", "cpp", "css", "go", "groovy", "java", "javascript", "json", "toml", "tsx", "typescript"}
)
# For these: what makes the state grow, and how often that may appear in safe text.
_GROWS_WITH = {
    "bash": (rb"<<", 0),
    "dockerfile": (rb"<<", 0),
    "hcl": (rb"[$%]\{|<<", 20),
    "kotlin": (rb"\$\{|@", 400),
    "python": (rb"\n[ \t\f]{200}", 0),
    "yaml": (rb"\n[ \t?:-]{80}", 0),
}
# A deadline cannot interrupt the work that follows the last read, so length is bounded too.
_SAFE_BYTES = 50_000
_TRIAL_SECONDS = 10


@cache
def grammar_names() -> frozenset[str]:
    from tree_sitter_language_pack import SupportedLanguage

    return frozenset(get_args(SupportedLanguage))


def guarded_tree(source: Source, nesting: int, masked: bytes | None = None) -> Tree:
    """The tree of the source, or of its masked text, in which a byte offset is a character offset.

    Raises `Unparsable`.
    """
    if source.language not in grammar_names():
        raise Unparsable("its language has no grammar")
    guard_brackets(source.text, nesting)
    data = one_byte_each(source.text) if masked is None else masked
    if not is_safe(source.language, data):
        _try_elsewhere(source.language, data)
    return parse_tree(source.language, data)


def guard_other_parser(language: str, text: str, nesting: int) -> None:
    """Raises `Unparsable` for text that ast-grep, which has its own copy of a grammar and no
    deadline, may crash or stall on."""
    guard_brackets(text, nesting)
    data = one_byte_each(text)
    if is_safe(language, data):
        parse_tree(language, data)
    else:
        _try_elsewhere(language, text.encode(), "--ast-grep")


def guard_brackets(text: str, nesting: int) -> None:
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth = max(0, depth - 1) if bracket[1] else depth + 1
        if depth > nesting:
            raise Unparsable(f"it nests more than {nesting} deep (limit: nesting)")


def is_safe(language: str, data: bytes) -> bool:
    if len(data) > _SAFE_BYTES or language not in _GROWS_WITH:
        return len(data) <= _SAFE_BYTES and language in _FIXED_STATE
    marker, most = _GROWS_WITH[language]
    return len(re.findall(marker, b"\n" + data)) <= most


def _try_elsewhere(language: str, data: bytes, *flags: str) -> None:
    import subprocess

    # -P keeps the working folder, which may be the submission, off the import path.
    command = [sys.executable, "-P", str(Path(__file__).with_name("trial_parse.py")), language]
    command += flags
    try:
        subprocess.run(command, input=data, capture_output=True, timeout=_TRIAL_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        raise Unparsable(f"the {language} grammar crashes or stalls on it") from error
    except OSError as error:
        raise Unparsable(f"no process could be started to parse it ({error.strerror})") from error
