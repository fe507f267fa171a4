from typing import Annotated

from rubric_static.analysis.values import Symbol, lost
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.finding import Finding
from rubric_static.checks.koog.phases import NO_PHASES, the_phase
from rubric_static.checks.options import Alias, Count, Pattern, doc, listing
from rubric_static.checks.outcome import Outcome, failed, findings, passed, undecided
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.checks.workflow.examples import strategy
from rubric_static.checks.workflow.search import workflow_search
from rubric_static.facts.source import Span
from rubric_static.frameworks.koog import LANGUAGE
from rubric_static.frameworks.koog.agents import agent_model, names_other_models
from rubric_static.frameworks.koog.phases import AGENTS_MODEL, model_of
from rubric_static.frameworks.koog.tools import short
from rubric_static.graphs.roles import phases_of
from rubric_static.graphs.workflow import WorkflowNode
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

    count: Annotated[
        Count, doc("How many. A phase that names none keeps the agent's."), Alias("distinct")
    ]
    matching: Annotated[
        tuple[Pattern, ...], doc("Count only the models whose whole name matches a pattern.")
    ] = ()

    shorthand = "count"
    capability = "values"
    only_languages = (LANGUAGE,)
    examples = (
        passes("2", _using("cheap", "OpenAIModels.Chat.O3")),
        fails("2", _using("cheap", "OpenAIModels.Chat.GPT4oMini")),
        abstains("2", _using("cheap", "settings.load()")),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = workflow_search(workspace)
        phases = [n for flow in search.workflows for n in phases_of(flow) if n.kind != "llm"]
        if phases:
            models = self._of_phases(workspace, phases)
        else:
            model = agent_model(workspace)
            is_sole = isinstance(model, Symbol) and not names_other_models(workspace, model)
            if not isinstance(model, Symbol) or not is_sole or model.span.source.unchanged:
                return undecided(NO_PHASES)
            models = [self._used("the agent", model, model.span)]
        read = [item for outcome in models for item in outcome.evidence]
        result = quantify(
            "a distinct model of that kind" if self.matching else "a distinct model",
            models,
            gaps=search.gaps(),
            searched=read,
            count=self.count,
            within="among the phases",
        )
        if self.matching or result.verdict == "undecided":
            return result
        wanted = f"{self.count} different models" if result.verdict == "fail" else ""
        at_most = "at most " if any(one.verdict == "undecided" for one in models) else ""
        number = "one model" if len(models) == 1 else f"{at_most}{len(models)} models"
        used = Finding("the code", f"uses {number}", wanted, children=findings(models))
        return Outcome(result.low, result.high, used, result.evidence, result.subject)

    def _of_phases(self, workspace: Workspace, phases: list[WorkflowNode]) -> list[Outcome]:
        """One outcome for each different model."""
        found: dict[object, Outcome] = {}
        for node in phases:
            model = model_of(workspace, node)
            if isinstance(model, Symbol):
                found.setdefault(short(model.name), self._used(the_phase(node), model, node.span))
            else:
                cause = lost(model).reason
                unknown = Finding(f"the model of `{node.name}`", obstacle=cause, place=node.span)
                # Phases that keep the agent's model share one, even where it is not shown.
                found.setdefault(cause if cause == AGENTS_MODEL else node, undecided(unknown))
        return list(found.values())

    def _used(self, user: str, model: Symbol, place: Span) -> Outcome:
        counts = not self.matching or any(one.fullmatch(model.name) for one in self.matching)
        return (passed if counts else failed)(
            Finding(user, f"uses {short(model.name)}", place=place)
        )

    def describe(self) -> str:
        matching = f" that match {listing(self.matching)}" if self.matching else ""
        return f"the phases use {self.count} different models{matching}"
