from typing import Annotated

from rubric_static.analysis.tracing.values import Symbol, lost
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.options import Count, Pattern, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.checks.workflow.examples import strategy
from rubric_static.checks.workflow.workflows import workflow_search
from rubric_static.frameworks.koog.phases import (
    AGENTS_MODEL,
    agent_model,
    model_of,
    names_other_models,
)
from rubric_static.frameworks.koog.tools import short
from rubric_static.workspace import Workspace


def _using(first: str, second: str) -> dict[str, str]:
    return strategy(
        f"val a by subgraphWithTask<String, Plan>(llmModel = {first}) {{ it }}",
        f'val b by subgraphWithTask<Plan, Plan>(llmModel = {second}) {{ "" }}',
        before="val cheap = OpenAIModels.Chat.GPT4oMini\n",
    )


@kind("phase_models")
class PhaseModels(Check, frozen=True):
    """The phases of a Koog strategy use a number of different models."""

    distinct: Annotated[Count, doc("How many. A phase that names none keeps the agent's.")]

    matching: Annotated[
        tuple[Pattern, ...], doc("Count only the models whose whole name matches a pattern.")
    ] = ()

    shorthand = "distinct"
    examples = (
        passes("2", _using("cheap", "OpenAIModels.Chat.O3")),
        fails("2", _using("cheap", "OpenAIModels.Chat.GPT4oMini")),
        abstains("2", _using("cheap", "settings.load()")),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = workflow_search(workspace)
        phases = [
            n
            for flow in search.workflows
            for n in flow.nodes
            if n.kind in ("task", "verify", "judge", "subgraph")
        ]
        if not phases:
            return self._without_phases(workspace, search.doubt)
        models = {node: model_of(workspace, node) for node in phases}
        names = {node: one.name for node, one in models.items() if isinstance(one, Symbol)}
        unknown = [lost(model).reason for node, model in models.items() if node not in names]
        known = sorted({short(name) for name in names.values() if self._counts(name)})
        doubt = search.doubt
        # Phases that keep the agent's model share one, even where it is not shown.
        others = sum(cause != AGENTS_MODEL for cause in unknown) + (AGENTS_MODEL in unknown)
        most = float("inf") if doubt else len(known) + others
        allowed = self.distinct.allows(len(known), most)
        evidence = [
            node.span.cite(f"{node.name} uses {names.get(node, 'a model that is not shown')}")
            for node in phases
        ]
        if allowed is None:
            cause = doubt or unknown[0]
            return undecided(f"not every phase's model is settled: {cause}", evidence)
        used = listing(sorted(set(map(short, names.values()))) or ["the agent's model"], "and")
        reason = f"the phases use {'only ' * (not allowed and most < self.distinct.min)}{used}"
        return (passed if allowed else failed)(reason, evidence)

    def _without_phases(self, workspace: Workspace, doubt: str | None) -> Outcome:
        model = agent_model(workspace)
        if (
            doubt
            or not isinstance(model, Symbol)
            or model.span.source.unchanged
            or names_other_models(workspace, model)
        ):
            return undecided("there are no subgraphWithTask phases to look at")
        reason = f"the agent has no phases, and uses only {short(model.name)}"
        number = int(self._counts(model.name))
        outcome = passed if self.distinct.allows(number, number) else failed
        return outcome(reason, [model.span.cite(reason)])

    def _counts(self, model: str) -> bool:
        return not self.matching or any(pattern.fullmatch(model) for pattern in self.matching)

    def describe(self) -> str:
        matching = f" that match {listing(self.matching)}" if self.matching else ""
        return f"the phases use {self.distinct} different models{matching}"
