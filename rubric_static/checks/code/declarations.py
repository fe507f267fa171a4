"""Tests that the kinds about classes and functions share."""

from collections.abc import Sequence

from rubric_static.checks.combinators import all_of
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import NameGlob, listing
from rubric_static.checks.outcome import FULL, Outcome, failed, passed, undecided
from rubric_static.facts.code import Annotation, Block, Class, Function, Name, walk
from rubric_static.facts.source import Span
from rubric_static.graphs.symbols import Symbols

EXPORTING = frozenset({"default", "export"})
_ANY_ONE = ("named", "returning")


def has(found: bool, subject: str, what: str, span: Span, gap: str | None = None) -> Outcome:
    """The outcome for "`subject` has `what`", where a gap may hide it."""
    subject = f"`{subject}`"
    if found:
        return passed(Finding(subject, f"has {what}"), [span.cite(f"{subject} has {what}")])
    if gap:
        finding = Finding(f"whether {subject} has {what}", obstacle=gap)
        return undecided(finding, [span.cite(subject)])
    return failed(Finding(subject, f"lacks {what}"), [span.cite(f"{subject} lacks {what}")])


def generating(cls: Class, member: NameGlob) -> str | None:
    """Says so, if the class may have such a member though its code does not show it."""
    last = NameGlob(str(member).rpartition(".")[2])
    if "*" in cls.generated or any(map(last.matches, cls.generated)):
        return f"{last} may be generated for {cls.name} at {cls.span}"
    return None


def annotated_with(
    names: Symbols, annotations: Sequence[Annotation], wanted: NameGlob
) -> list[Annotation]:
    return [
        annotation
        for annotation in annotations
        if any(map(wanted.matches, (annotation.name, *names.names(annotation))))
    ]


def annotation_tests(
    names: Symbols, declaration: Class | Function, wanted: Sequence[NameGlob], gap: str | None
) -> list[Outcome]:
    return [
        has(
            bool(annotated_with(names, declaration.annotations, glob)),
            declaration.name,
            f"@{glob}",
            declaration.span,
            gap,
        )
        for glob in wanted
    ]


def exported_within(names: Symbols, declaration: Class | Function) -> str | None:
    """As in `export default memo(Button)`, which may or may not count as exporting it."""
    for export in names.scopes.of_module[names.scopes.around[declaration].module].exports.values():
        value = export[0].value
        for node in walk(value) if value and not isinstance(value, Name | Block) else ():
            if isinstance(node, Name) and node.name == declaration.name:
                return f"{node.name} is a part of what is exported at {node.span}"
    return None


def verdict_on(declaration: Class | Function, tests: Sequence[Outcome]) -> Outcome:
    declared = [declaration.span.cite(declaration.name)]
    if not tests:
        return passed(Finding(f"`{declaration.name}`", "is declared", is_minor=True), declared)
    combined = all_of(tests)
    return passed(combined.finding, declared) if combined.low == FULL else combined


def phrase(noun: str, **qualities: Sequence[object]) -> str:
    """`class named A extending B`, from the options that were given."""
    given = [
        f"{lead.replace('_', ' ')} {listing(values, 'or' if lead in _ANY_ONE else 'and')}"
        for lead, values in qualities.items()
        if values
    ]
    return " ".join([noun, *given])
