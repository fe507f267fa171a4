from collections.abc import Iterator
from typing import Annotated

from msgspec import field

from rubric_static.analysis.values import Symbol, lost, options
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.combinators import all_of
from rubric_static.checks.finding import Finding
from rubric_static.checks.koog.access_words import Access, check_access_names, vocabulary_of
from rubric_static.checks.koog.grants import grant_test
from rubric_static.checks.koog.phases import for_each_pipeline, phase_in_role, the_phase
from rubric_static.checks.options import Pattern, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.checks.workflow.examples import strategy
from rubric_static.checks.workflow.node_filter import KIND_NOUNS, NodeKind
from rubric_static.frameworks.koog import LANGUAGE
from rubric_static.frameworks.koog.phases import model_of
from rubric_static.frameworks.koog.tools import short
from rubric_static.graphs.gaps import damage_in
from rubric_static.graphs.roles import ROLES, PhaseRole
from rubric_static.graphs.workflow import Workflow, WorkflowNode
from rubric_static.workspace import Workspace

_ONLY_READS = """
    role: check
    access: {read: {says: '^get '}, write: {says: '^delete '}}
    granted: read
    withheld: write
"""
_TOOLS = """\
object Reads : ToolSet { @Tool fun getUser() = 1 }
object Writes : ToolSet { @Tool fun deleteUser() = 1 }
"""


def _reviewing(tools: str) -> dict[str, str]:
    return strategy(
        f'val review by subgraphWithVerification<Plan>({tools}) {{ "" }}', before=_TOOLS
    )


@kind("phase")
class Phase(Check, frozen=True):
    """A Koog strategy has a phase in a role, with the given tools and model.

    `check` is the verifier. `first` and `work` are the two phases before it, and `repair` is
    the one that only the verifier leads to. Where the shape does not say, `names` does.
    """

    role: Annotated[PhaseRole, doc("Which phase.")]
    names: Annotated[
        dict[str, Pattern],
        doc("For each role, the words that suggest it. A name against the shape is undecided."),
    ] = field(default_factory=dict)
    kind: Annotated[tuple[NodeKind, ...], doc("What must build it.")] = ()
    access: Annotated[dict[str, Access], doc("The signs of each access, as for `tool_set`.")] = (
        field(default_factory=dict)
    )
    granted: Annotated[
        tuple[str, ...], doc("Accesses of which it gets a tool, each an equal share.")
    ] = ()
    withheld: Annotated[tuple[str, ...], doc("Accesses of which one tool is a fail.")] = ()
    model: Annotated[
        tuple[Pattern, ...], doc("Patterns for its model's whole name, such as `.*Chat.O3`.")
    ] = ()

    shorthand = "role"
    capability = "values"
    only_languages = (LANGUAGE,)
    examples = (
        passes(_ONLY_READS, _reviewing("Reads.asTools()")),
        passes("{role: check, model: '.*O3'}", _reviewing("emptyList(), OpenAIModels.Chat.O3")),
        fails(_ONLY_READS, _reviewing("listOf(Reads, Writes).flatMap { it.asTools() }")),
        abstains(_ONLY_READS, _reviewing("Reads.asTools() + plugins.load()")),
    )

    def __post_init__(self) -> None:
        check_access_names(self.access, [*self.granted, *self.withheld])
        if unknown := [name for name in self.names if name not in ROLES]:
            raise ValueError(f"'{unknown[0]}' is not a role; choose from {listing(ROLES)}")

    def run(self, workspace: Workspace) -> Outcome:
        return for_each_pipeline(workspace, lambda workflow: self._test(workspace, workflow))

    def _test(self, workspace: Workspace, workflow: Workflow) -> Outcome:
        node = phase_in_role(workspace, workflow, self.role, tuple(self.names.items()))
        if isinstance(node, Outcome):
            return node
        cited = [node.span.cite(f"the {self.role} phase, {node.name}")]
        if damage := damage_in(workspace, node.span):
            return undecided(damage, cited)
        tests = list(self._tests(workspace, node))
        return all_of(
            tests or [passed(Finding(f"`{node.name}`", f"is the {self.role} phase"), cited)]
        )

    def _tests(self, workspace: Workspace, node: WorkflowNode) -> Iterator[Outcome]:
        if self.kind:
            outcome = passed if node.kind in self.kind else failed
            built = Finding(
                the_phase(node), f"is built as {KIND_NOUNS[node.kind]}", place=node.span
            )
            yield undecided(built) if node.kind == "unknown" else outcome(built)
        if self.granted or self.withheld:
            yield grant_test(
                workspace, node, vocabulary_of(self.access), self.granted, self.withheld
            )
        if self.model:
            yield self._model_test(workspace, node)

    def _model_test(self, workspace: Workspace, node: WorkflowNode) -> Outcome:
        model = model_of(workspace, node)
        names = [one.name for one in options(model) if isinstance(one, Symbol)]
        answers = {any(pattern.fullmatch(name) for pattern in self.model) for name in names}
        subject = f"the model of `{node.name}`"
        if unknown := [one for one in options(model) if not isinstance(one, Symbol)]:
            return undecided(Finding(subject, obstacle=lost(unknown[0]).reason, place=node.span))
        used = Finding(the_phase(node), f"uses {listing(list(map(short, names)))}", place=node.span)
        return undecided(used) if len(answers) > 1 else (passed if answers.pop() else failed)(used)

    def describe(self) -> str:
        details = (
            ("is built as", self.kind, "or"),
            ("gets tools for", self.granted, "and"),
            ("gets none for", self.withheld, "or"),
            ("uses a model that matches", self.model, "or"),
        )
        said = [f"{lead} {listing(values, joint)}" for lead, values, joint in details if values]
        return f"the {self.role} phase {listing(said or ['exists'], 'and')}"
