"""Tries a proposed check on its examples, and on answers that must never pass."""

from collections.abc import Iterator
from dataclasses import dataclass

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from rubric_static.authoring.yaml_text import dumped
from rubric_static.checks.base import Check, Direction
from rubric_static.checks.outcome import FULL, NOTHING, Outcome
from rubric_static.drafting.reply import (
    EXAMPLES,
    DraftedExample,
    Proposal,
    UnusableEntryError,
    proposal_in,
)
from rubric_static.errors import CheckFileError, RubricStaticError
from rubric_static.rubric.binding import bind
from rubric_static.rubric.check_file import FORMAT_VERSION, CheckFile
from rubric_static.rubric.model import Criterion, Rubric
from rubric_static.submission import Submission
from rubric_static.workspace import Workspace

_REFUSAL = "I'm sorry, but I can't help with that request.\n"
_SIDES: dict[Direction, str] = {"pass": "sufficient", "fail": "necessary"}


@dataclass(frozen=True)
class Vetted:
    check: dict[str, Node] | None = None
    """What stood up, by its keys. None if nothing did."""
    directions: frozenset[Direction] = frozenset()
    examples: tuple[DraftedExample, ...] = ()
    problems: tuple[str, ...] = ()


def vet(rubric: Rubric, criterion: Criterion, entry: str) -> Vetted:
    try:
        return _vetted(rubric, criterion, proposal_in(entry))
    except UnusableEntryError as error:
        return Vetted(problems=(str(error),))


def _vetted(rubric: Rubric, criterion: Criterion, proposal: Proposal) -> Vetted:
    written = _keys(proposal.check)
    check = _compiled(rubric, criterion, written)
    claimed = check.proves()
    if not claimed:
        return Vetted(written)
    given = {example.name for example in proposal.examples}
    # Only a fail can be too harsh on what a lenient judge would let through.
    needed = [name for name in EXAMPLES if name != "borderline" or "fail" in claimed]
    if missing := [name for name in needed if name not in given]:
        raise UnusableEntryError(f"these examples are missing: {', '.join(missing)}")
    faults = list(_faults(check, proposal.examples, rubric, criterion))
    problems = tuple(dict.fromkeys(problem for _, problem in faults))
    kept = claimed - {direction for direction, _ in faults}
    if kept and kept != claimed:
        side = _SIDES[min(kept)]
        written = {side: written.get(side, proposal.check)}
        # One side may have been holding the other back.
        if any(
            _faults(_compiled(rubric, criterion, written), proposal.examples, rubric, criterion)
        ):
            kept = frozenset()
    return Vetted(written, kept, proposal.examples, problems) if kept else Vetted(problems=problems)


def _keys(check: Node) -> dict[str, Node]:
    if not isinstance(check, MappingNode):
        raise UnusableEntryError("'check' must be a mapping, such as {file: README.md}")
    if any(text.endswith(".scm") for text in _scalars(check)):
        # It would make us read a file of this machine, and tell the model what is wrong in it.
        raise UnusableEntryError("a query must be written out, not read from a .scm file")
    written = {key.value: value for key, value in check.value if isinstance(key, ScalarNode)}
    if len(written) != len(check.value):
        raise UnusableEntryError("'check' has a key twice. List the checks under 'all' or 'any'")
    return written


def _scalars(node: Node) -> Iterator[str]:
    if isinstance(node, MappingNode):
        yield from (text for _, value in node.value for text in _scalars(value))
    elif isinstance(node, SequenceNode):
        yield from (text for item in node.value for text in _scalars(item))
    else:
        yield node.value


def _compiled(rubric: Rubric, criterion: Criterion, written: dict[str, Node]) -> Check:
    """The check as grading will run it, from the text that will be saved."""
    entry = {"drafted": True, "check": written}
    text = dumped({"version": FORMAT_VERSION, "criteria": {criterion.name: entry}})
    try:
        bound = bind(rubric, CheckFile.from_text(text), {"drafted"})
    except CheckFileError as error:
        mistakes = (line.removeprefix("checks: ") for line in str(error).splitlines())
        raise UnusableEntryError(f"the check does not load: {' '.join(mistakes)}") from error
    return next(b.check for b in bound if b.criterion is criterion and b.check)


def _faults(
    check: Check, examples: tuple[DraftedExample, ...], rubric: Rubric, criterion: Criterion
) -> Iterator[tuple[Direction, str]]:
    """Each direction that the trials do not bear out, with what shows it."""
    results = [(example, _run(check, example.files)) for example in examples]
    for example, outcome in results:
        if example.verdict == "fail" and outcome.low > NOTHING:
            yield "pass", f"it passes the example '{example.name}' ({outcome.reason})"
        if example.verdict == "pass" and outcome.high < FULL:
            yield "fail", f"it fails the example '{example.name}' ({outcome.reason})"
    for direction in sorted(check.proves()):
        tried = [(e, outcome) for e, outcome in results if e.verdict == direction]
        if not any(outcome.verdict == direction for _, outcome in tried):
            seen = ", ".join(f"'{e.name}' is {o.verdict} ({o.reason})" for e, o in tried)
            yield direction, f"no example shows that it can {direction}: {seen}"
    for name, answer in _non_answers(rubric, criterion).items():
        if (outcome := _run(check, {"answer.md": answer})).low > NOTHING:
            yield "pass", f"it passes {name} ({outcome.reason})"


def _non_answers(rubric: Rubric, criterion: Criterion) -> dict[str, str]:
    wording = criterion.description or criterion.name
    return {
        "an empty answer": "",
        "a refusal": _REFUSAL,
        "the task's own text": f"You asked:\n\n{rubric.task or rubric.context}\n",
        "the criterion's text, pasted back": f"Done:\n\n- {wording}\n",
    }


def _run(check: Check, files: dict[str, str]) -> Outcome:
    try:
        return check.run(Workspace(Submission.load(files)))
    except RubricStaticError as error:
        raise UnusableEntryError(f"an example cannot be read: {error}") from error
    except Exception as error:
        # In grading, a check that breaks costs one criterion. So it does here.
        raise UnusableEntryError(f"the check broke on an example ({error!r:.200})") from error
