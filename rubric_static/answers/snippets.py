"""Which of an answer's blocks are the solution, judged by what else was handed in."""

import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from rubric_static.answers import captions
from rubric_static.answers.blocks import CodeBlock
from rubric_static.answers.catalog import is_build_script, is_program, is_test
from rubric_static.facts.source import Role

_DECLARATION = re.compile(
    r"^(?:[a-z]++ ){0,4}?"
    r"(?:class|interface|object|enum|struct|record|type|def|fun|func|function|fn)"
    r" (?:class |\([^()\n]{0,80}\) )?(\w++)",
    re.MULTILINE,
)
_LONGEST_SNIPPET = 15


def declared_names(text: str) -> set[str]:
    """Roughly, the top-level types and functions. It only ever weighs one block against another."""
    return set(_DECLARATION.findall(text))


def set_snippets_apart(blocks: Sequence[CodeBlock]) -> None:
    """Gives its role to each unnamed block of code that stands beside a named solution."""
    named: defaultdict[str, list[str]] = defaultdict(list)
    for block in blocks:
        source = block.source
        is_whole = source.role == "solution" and not (source.incomplete or block.edit)
        is_support = is_build_script(source.name) or is_test(source.name)
        if source.name and is_whole and is_program(source.language) and not is_support:
            named[source.language].append(source.text)
    solutions = {language: _Solution("".join(texts)) for language, texts in named.items()}
    for block in blocks:
        solution = solutions.get(block.source.language)
        is_open = block.source.role in ("solution", "illustration") and not block.edit
        if solution and is_open and not block.source.name:
            block.source = replace(block.source, role=solution.role_of(block))


class _Solution:
    def __init__(self, text: str) -> None:
        self._declared = declared_names(text)
        self._needed = set(re.findall(r"\w+", text)) - self._declared

    def role_of(self, snippet: CodeBlock) -> Role:
        source, caption = snippet.source, snippet.caption
        declared = declared_names(source.text)
        is_needed = not declared.isdisjoint(self._needed)
        if captions.shows_what_was_not_chosen(caption):
            return (
                "aside"
                if is_needed or captions.continues_the_solution(caption)
                else "counterexample"
            )
        if source.role != "solution" or captions.shows_alternative(caption):
            return "aside"
        is_module = source.text.count("\n") > _LONGEST_SNIPPET and declared - self._declared
        is_shown_in_use = captions.shows_example(caption)
        is_more = is_needed or (is_module and not is_shown_in_use)
        return "solution" if is_more or captions.continues_the_solution(caption) else "aside"
