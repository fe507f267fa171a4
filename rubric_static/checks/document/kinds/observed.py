from itertools import islice
from typing import Annotated

from msgspec import Meta

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.document.documents import (
    MAY_BE_MEANT,
    cite_read,
    documents,
    said,
    unread_report,
)
from rubric_static.checks.document.sections import Heading, near_title, quoted, titled
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import Alias, Pattern, doc, listing
from rubric_static.checks.outcome import Outcome, passed, undecided
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.english.observations import Observation, is_script, observations
from rubric_static.facts.document import Document, Excerpt
from rubric_static.workspace import Workspace, per_workspace

_MOST_OUTPUTS = 2000


@kind("observed")
class Observed(Check, frozen=True):
    """A report or a log pairs inputs with their recorded output.

    Output that is only expected, predicted or asserted in code does not count. Files cannot
    prove that the output is real.
    """

    output: Annotated[Pattern, doc("What any recorded output looks like.")]
    inputs: Annotated[
        tuple[Pattern, ...],
        doc("Patterns for the text that leads up to an output. 65,536 is read as 65536."),
    ]
    count: Annotated[
        Annotated[int, Meta(ge=1)] | None,
        doc("How many different inputs must match a pattern. By default, each pattern needs one."),
        Alias("at_least"),
    ] = None
    gives: Annotated[Pattern | None, doc("What the output of these inputs must match.")] = None
    section: Annotated[tuple[Heading, ...], doc("Look only under one of these titles.")] = ()
    unless: Annotated[
        tuple[Pattern, ...],
        doc("Disclaimers. Unless the report denies or quotes one, a match is undecided."),
    ] = ()

    examples = (
        passes(
            r"{output: 'HTTP \d+', inputs: [/health, /admin]}",
            {"report.md": "- `/health` gave HTTP 200\n- `/admin` gave HTTP 403"},
        ),
        fails(
            r"{output: 'HTTP \d+', inputs: /health}",
            {"report.md": "The route `/health` should give HTTP 200."},
        ),
        abstains(
            r"{output: 'HTTP \d+', inputs: /health, unless: from memory}",
            {"report.md": "This is from memory.\n\n- `/health` gave HTTP 200"},
        ),
    )

    def run(self, workspace: Workspace) -> Outcome:
        recorded = [self._recorded(workspace, document) for document in documents(workspace)]
        if not any(recorded):
            return self._without_output(workspace)
        # A report often repeats its log in another layout, so each document is counted alone.
        matched = max((self._matched(found) for found in recorded), key=len)
        needed = self.count or len(self.inputs)
        shown = dict.fromkeys(matched.values())
        cited = [t.output.cite(f"the output for '{t.given.strip()[-60:]}'") for t in shown]
        if len(matched) < needed:
            share = f"only {len(matched)} of the {needed}" if matched else "none of the"
            return undecided(f"recorded output was recognised for {share} inputs sought", cited)
        inputs = "an input" if needed == 1 else f"{needed} inputs"
        finding = Finding(cited[0].path, f"records the output for {inputs} of the kind sought")
        if doubt := _disclaimer(workspace, self.unless):
            cited.insert(0, doubt.cite("this may disclaim the output"))
            return passed(finding, cited).but(f"{doubt.span} says '{doubt.shortened()}'")
        return passed(finding, cited)

    def _recorded(self, workspace: Workspace, document: Document) -> list[Observation]:
        found = _observations(workspace, document, self.output)
        if not self.section:
            return found
        sections = titled(workspace, document, self.section)[:20]
        return [t for t in found if any(s.body <= t.output.start < s.end for s in sections)]

    def _matched(self, found: list[Observation]) -> dict[str, Observation]:
        """An observation for each pattern; with `count`, for each different input."""
        matched: dict[str, Observation] = {}
        unmet = list(self.inputs)
        for observation in found:
            if len(matched) >= (self.count or len(self.inputs)):
                break
            if self.gives and not self.gives.search(observation.output.text):
                continue
            for pattern in list(unmet):
                if place := next(pattern.ranges(observation.given), None):
                    words = " ".join(observation.given[slice(*place)].split())[:200]
                    if self.count:
                        matched.setdefault(words, observation)
                        break
                    matched[str(pattern)] = observation
                    unmet.remove(pattern)
        return matched

    def _without_output(self, workspace: Workspace) -> Outcome:
        within = f"under {listing(quoted(self.section))}" if self.section else None
        found = documents(workspace)
        doubt = unread_report(workspace, ())
        if self.section and any(
            _observations(workspace, document, self.output) for document in found
        ):
            doubt = "there is output outside that section"
        elif self.section and not any(titled(workspace, d, self.section) for d in found):
            doubt = near_title(workspace, self.section, ())
        return quantify(
            "a record of output", (), gaps=[doubt], searched=cite_read(found), within=within
        )

    def describe(self) -> str:
        which = f"{self.count} inputs that match" if self.count else "an input for each of"
        where = f" under {listing(self.section)}" if self.section else ""
        patterns = listing([f"/{p}/" for p in self.inputs], "or" if self.count else "and")
        return f"recorded output{where} is shown for {which} {patterns}"


@per_workspace
def _disclaimer(workspace: Workspace, patterns: tuple[Pattern, ...]) -> Excerpt | None:
    return next(said(documents(workspace), patterns, (*MAY_BE_MEANT, "hypothetical")), None)


@per_workspace
def _observations(workspace: Workspace, document: Document, output: Pattern) -> list[Observation]:
    scripts = {
        line
        for block in workspace.fences
        if block.path == document.source.path
        if is_script(block)
        for line in block.real_lines
    }
    found = observations(document, islice(output.ranges(document.text), _MOST_OUTPUTS))
    return [
        observation for observation in found if observation.output.passage.span.line not in scripts
    ]
