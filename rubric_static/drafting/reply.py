"""Cuts a model's reply into entries, so that a mistake in one costs no other."""

import re
from dataclasses import dataclass

from yaml import MappingNode, Node, ScalarNode

from rubric_static.answers.reasoning import without_reasoning
from rubric_static.checks.outcome import Verdict
from rubric_static.languages.yaml_nodes import BadYaml, compose
from rubric_static.rubric.mistakes import Gathering, Invalid, mistake
from rubric_static.rubric.typed_values import ValueBuilder
from rubric_static.submission.decoding import normalise

EXAMPLES: dict[str, Verdict] = {
    "meets": "pass",
    "reworded": "pass",
    "borderline": "pass",
    "misses": "fail",
    "decoy": "fail",
}
"""The kinds of example, each with its verdict. `decoy2` and the like add more."""

_NESTING = 30
_START = re.compile(r"""^criterion: *['"]?(\d{1,6})['"]? *(?:#.*)?$""", re.MULTILINE)
# An entry runs until a line at the margin that is neither one of its keys nor a comment.
_END = re.compile(r"^(?![ \t#]|$|[a-z_]+:(?: |$))", re.MULTILINE)


class UnusableEntryError(Exception):
    """The message says what the model has to mend."""


@dataclass(frozen=True)
class DraftedExample:
    name: str
    verdict: Verdict
    files: dict[str, str]


@dataclass(frozen=True)
class Proposal:
    check: Node
    examples: tuple[DraftedExample, ...]


def entries_in(reply: str) -> dict[int, str]:
    """The text of each entry, under its criterion's number. A later one replaces an earlier."""
    text = without_reasoning(normalise(reply))
    starts = list(_START.finditer(text))
    found = {}
    for start, following in zip(starts, [*starts[1:], None], strict=False):
        entry = text[start.start() : following.start() if following else None]
        end = _END.search(entry, len(start[0]))
        found[int(start[1])] = entry[: end.start() if end else None].rstrip() + "\n"
    return found


def proposal_in(entry: str) -> Proposal:
    values, errors = ValueBuilder({}), Gathering()
    try:
        root, *others = compose(entry, _NESTING)
        if others:
            raise mistake(others[0], "a second document starts inside the entry.")
        given = values.mapping(root, ("criterion", "check", "examples"), errors)
        errors.finish()
        if "check" not in given:
            raise mistake(root, "'check' is missing.")
        listed = values.mapping(given["examples"], None, errors) if "examples" in given else {}
        examples = tuple(errors.attempt(_example, name, node) for name, node in listed.items())
        errors.finish()
    except BadYaml as error:
        raise UnusableEntryError(f"line {error.line} is not valid YAML ({error.cause})") from error
    except Invalid as error:
        raise UnusableEntryError(" ".join(text for _, text in error.problems)) from error
    return Proposal(given["check"], examples)


def _example(name: str, node: Node) -> DraftedExample:
    verdict = EXAMPLES.get(name.rstrip("0123456789"))
    if verdict is None:
        raise mistake(node, f"'{name}' is no kind of example. Use {', '.join(EXAMPLES)}.")
    if isinstance(node, ScalarNode):
        return DraftedExample(name, verdict, {"answer.md": node.value})
    pairs = node.value if isinstance(node, MappingNode) else [(node, node)]
    if not all(isinstance(part, ScalarNode) for pair in pairs for part in pair):
        raise mistake(node, f"the example '{name}' is neither text nor a mapping of paths to text.")
    return DraftedExample(name, verdict, {path.value: text.value for path, text in pairs})
