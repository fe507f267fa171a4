"""One pass over Kotlin text that finds its comments, strings and brackets."""

import re

from msgspec import Struct, field

from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.rules import Range

_CODE_TOKEN = re.compile(
    r'//[^\n]*|/\*|"""|"|\'(?:\\.[0-9a-fA-F]{0,4}|[^\'\n])\'|`[^`\n]+`|[(){}\[\]]'
)
_COMMENT_TOKEN = re.compile(r"/\*|\*/")
_STRING_TOKEN = {
    '"': re.compile(r'\\.|\$\{|"|\n'),
    '"""': re.compile(r'\$\{|"{3,}'),
}
_CLOSER = {"(": ")", "{": "}", "[": "]"}


class Scan(Struct):
    comments: list[Range] = field(default_factory=list)
    strings: list[Range] = field(default_factory=list)
    """The outermost strings, characters and quoted names."""
    closing: dict[int, int] = field(default_factory=dict)
    """For each opening bracket, the position of its partner."""
    bracketed: list[Range] = field(default_factory=list)
    """Stretches directly inside `(` or `[`, where a line break means nothing."""
    broken: list[Range] = field(default_factory=list)
    """Stray closing brackets, and strings that never end."""
    unclosed: list[int] = field(default_factory=list)

    def missing_closers(self, text: str) -> str:
        return "".join(_CLOSER[text[position]] for position in reversed(self.unclosed))


def scan(text: str, nesting: int) -> Scan:
    found = Scan()
    stack = found.unclosed
    position = 0
    while token := _CODE_TOKEN.search(text, position):
        start, end = token.span()
        if stack and text[stack[-1]] != "{":
            found.bracketed.append((position, start))
        word = token[0]
        if word in _CLOSER:
            stack.append(start)
            _guard(len(stack), nesting)
        elif word in ")}]":
            if stack and _CLOSER[text[stack[-1]]] == word:
                found.closing[stack.pop()] = start
            else:
                found.broken.append((start, end))
        elif word[0] == "/":
            end = _comment_end(text, end) if word == "/*" else end
            found.comments.append((start, end))
        elif word[0] in "'`":
            found.strings.append((start, end))
        else:
            end, closed = _string_end(text, end, word, nesting)
            while text[start - 1 : start] == "$":
                start -= 1
            (found.strings if closed else found.broken).append((start, end))
        position = end
    return found


def _guard(depth: int, nesting: int) -> None:
    # The grammar's scanner aborts the process on strings nested about a thousand deep.
    if depth > min(nesting, 500):
        raise Unparsable(f"it nests more than {min(nesting, 500)} deep (limit: nesting)")


def _comment_end(text: str, position: int) -> int:
    depth = 1
    for token in _COMMENT_TOKEN.finditer(text, position):
        depth += 1 if token[0] == "/*" else -1
        if not depth:
            return token.end()
    return len(text)


def _string_end(text: str, position: int, quote: str, nesting: int) -> tuple[int, bool]:
    """Where a string ends, with the templates inside it, and whether it was closed."""
    stack = [quote]
    while token := _STRING_TOKEN.get(stack[-1], _CODE_TOKEN).search(text, position):
        word, position = token[0], token.end()
        if word == "\n":
            return token.start(), False
        if stack[-1] != "{":
            if word[0] == '"':
                stack.pop()
            elif word == "${":
                stack.append("{")
        elif word == "}":
            stack.pop()
        elif word[0] in '{"':
            stack.append(word)
        if not stack:
            return position, True
        _guard(len(stack), nesting)
    return len(text), False
