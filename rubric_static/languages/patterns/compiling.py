"""A pattern's text as rules for ast-grep, with the names that code must have to match it."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement, count

from ast_grep_py import SgNode
from msgspec import Struct

from rubric_static.facts.code import Scalar
from rubric_static.facts.source import Source
from rubric_static.languages.guarded import guard_brackets
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.patterns import tokens
from rubric_static.languages.patterns.contexts import ANY_NUMBER, METAVARIABLE, PatternParse, parses
from rubric_static.languages.patterns.names import PatternName, pattern_names
from rubric_static.languages.patterns.outlines import outline
from rubric_static.languages.patterns.trees import Rule, descendants, extent, span_of

_LONGEST = 1000
_DEEPEST = 20
_MOST_PAIRS = 7
_ANY_PAIRS = "$_KEYS = $_VALUES"
_NAMED_ANNOTATION = re.compile(r"@[\w.$]+\([^()=]*=[^()]*\)")
_OTHER_QUOTES = str.maketrans("'\"", "\"'")


class CodePattern(Struct, frozen=True, eq=False):
    text: str
    language: str
    rule: Rule
    outline: Rule
    """Also matches code that has more parts than the pattern, or has them in another order."""
    variables: Mapping[str, str]
    """Each metavariable of the rule, with the one that it stands for in the text."""
    literals: Mapping[str, Scalar]
    """The rule's other metavariables: they stand for literals, which are compared by value."""
    names: tuple[PatternName, ...]
    kinds: frozenset[str]
    """Of the nodes in the pattern."""


@lru_cache(maxsize=512)
def code_pattern(language: str, text: str) -> CodePattern:
    """Raises ValueError for a text that is not one piece of code in the language."""
    text = text.strip()
    if len(text) > _LONGEST:
        raise ValueError(f"a pattern has at most {_LONGEST} characters. Shorten it")
    if METAVARIABLE.fullmatch(text):
        raise ValueError(f"`{text}` would match anything. Write the code around it")
    readable = text
    try:
        guard_brackets(text, _DEEPEST)
        found = parses(language, text) or parses(language, readable := _with_pairs(text))
    except Unparsable as error:
        raise ValueError(f"the pattern cannot be used, because {error}") from error
    if not found:
        raise ValueError(
            f"`{text}` does not parse as one expression, statement or declaration in {language}. "
            "Write $NAME for one part and $$$ for any number, and use 'has' for a second statement"
        )
    first = found[0]
    names = tuple(dict.fromkeys(pattern_names(first, readable)))
    lifted, literals = readable, dict[str, Scalar]()
    if names:
        lifted, literals = _lift_literals(language, readable, first)
    separate, variables = _separate_variables(lifted, literals)
    rules = [one.rule for spelling in _spellings(separate) for one in parses(language, spelling)]
    return CodePattern(
        text,
        language,
        {"any": rules},
        outline(found),
        variables,
        literals,
        names,
        frozenset(node.kind() for one in found for node in descendants(one.node)),
    )


def _with_pairs(text: str) -> str:
    """Java's grammar takes no `$$$` beside an annotation's named arguments, so a pair stands in."""

    def paired(arguments: re.Match[str]) -> str:
        return re.sub(r"\$\$\$(?!\w)", _ANY_PAIRS, arguments[0])

    return _NAMED_ANNOTATION.sub(paired, text)


def _pair_spellings(text: str) -> Iterator[str]:
    """With each number of pairs in the place of those that stand in."""
    first, *pieces = re.split(rf"{re.escape(_ANY_PAIRS)}\s*,?", text)
    most = _MOST_PAIRS if len(pieces) < 3 else 2
    for numbers in _shares(most, len(pieces)):
        filled = ("$_ = $_," * n + piece for n, piece in zip(numbers, pieces, strict=True))
        spelled = first + "".join(filled)
        yield re.sub(r",\s*\)", ")", spelled) if pieces else spelled


def _shares(most: int, places: int) -> Iterator[list[int]]:
    for total in range(most + 1):
        for taken in combinations_with_replacement(range(places), total):
            yield [taken.count(place) for place in range(places)]


def _spellings(text: str) -> list[str]:
    """With either quotes, and without the comma that a `$$$` for nothing would leave."""
    texts = [text]
    listed = [found for found in ANY_NUMBER.finditer(text) if "," in found[0]]
    for found in reversed(listed[:3]):
        texts += [one[: found.start()] + one[found.end() :] for one in texts]
    texts = [spelled for one in texts for spelled in _pair_spellings(one)]
    return list(dict.fromkeys([*texts, *(one.translate(_OTHER_QUOTES) for one in texts)]))


def _separate_variables(text: str, literals: Mapping[str, Scalar]) -> tuple[str, dict[str, str]]:
    """Gives each use a name of its own, so that code where two of them differ is still found."""
    variables: dict[str, str] = {}
    numbers = count()

    def rename(found: re.Match[str]) -> str:
        dollars, name = found[1], found[2]
        if not name or name.startswith("_") or name in literals:
            return found[0]
        renamed = f"V{next(numbers)}"
        variables[renamed] = name
        return f"{dollars}{renamed}"

    return METAVARIABLE.sub(rename, text), variables


def _lift_literals(language: str, text: str, parsed: PatternParse) -> tuple[str, dict[str, Scalar]]:
    """Puts a metavariable for each literal, so that `wait(5)` also finds `wait(FIVE)`."""
    literals: dict[str, Scalar] = {}
    for node, value in reversed(list(_literals(parsed))):
        name = f"LITERAL__{len(literals)}"
        start, end = (offset - parsed.offset for offset in extent(node))
        changed = f"{text[:start]}${name}{text[end:]}"
        if any(one.node.kind() == parsed.node.kind() for one in parses(language, changed)):
            text, literals[name] = changed, value
    return text, literals


def _literals(parsed: PatternParse) -> Iterator[tuple[SgNode, Scalar]]:
    """But for keys and operands: `$A == null` is not about what else may be null."""
    source = Source("", "", "", "")
    pending = list(reversed(parsed.node.children()))
    while pending:
        node = pending.pop()
        literal = tokens.constant(node, span_of(node, source))
        parent = node.parent()
        if literal is None or parent is None:
            pending += reversed(node.children())
        elif (
            not parsed.has_variable(node)
            and not _is_operation(parent)
            and not _is_key(node, parent)
        ):
            yield node, literal.value


def _is_operation(node: SgNode) -> bool:
    return any(word in node.kind() for word in ("binary", "comparison", "equality", "import"))


def _is_key(node: SgNode, parent: SgNode) -> bool:
    return tokens.is_field(parent, "key", node)
