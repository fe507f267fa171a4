from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.declarations import annotated_with, has
from rubric_static.checks.combinators import all_of, any_of
from rubric_static.checks.finding import Finding
from rubric_static.checks.koog.phases import TYPED_PHASES, for_each_pipeline, the_phase
from rubric_static.checks.options import NameGlob, doc, listing
from rubric_static.checks.outcome import FULL, Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.checks.workflow.examples import DRAFT, strategy
from rubric_static.checks.workflow.search import cite_edges
from rubric_static.facts.code import Class, TypeRef, walk
from rubric_static.frameworks.koog import LANGUAGE
from rubric_static.frameworks.koog.builders import type_name
from rubric_static.frameworks.koog.strategies import builders
from rubric_static.graphs.gaps import gap_in
from rubric_static.graphs.symbols import Symbols, symbols
from rubric_static.graphs.workflow import CRITIC_FLAG, SAME, Condition, Workflow, WorkflowNode
from rubric_static.workspace import Workspace, per_workspace

_UNTYPED = frozenset(
    {"Any", "Boolean", "Double", "HashMap", "Int", "JsonElement", "JsonObject", "Long", "Map"}
    | {"MutableMap", "String", "Unit"}
)
_PROPERTY_TARGETS = (None, "property", "param", "all")
_DESCRIBED = "{fields_annotated: LLMDescription}"


@kind("handoff")
class Handoff(Check, frozen=True):
    """What the phases of a Koog strategy hand on: each task's output, and what is verified.

    A last task that only puts the verified result into words is left out.
    """

    typed: Annotated[
        Literal["all", "some"] | None, doc("How many are classes, and not strings or maps.")
    ] = None
    consistent: Annotated[
        bool, doc("Whether each phase must take the type that the one before it gives.")
    ] = False
    annotated: Annotated[tuple[NameGlob, ...], doc("Annotations on each such class.")] = ()
    fields_annotated: Annotated[tuple[NameGlob, ...], doc("Annotations on each property.")] = ()

    capability = "values"
    only_languages = (LANGUAGE,)
    examples = (
        passes(
            _DESCRIBED, strategy(DRAFT, before='class Plan(@LLMDescription("id") val id: Int)\n')
        ),
        fails(_DESCRIBED, strategy(DRAFT, before="class Plan(val id: Int)\n")),
        fails("{typed: all}", strategy(DRAFT, before="typealias Plan = String\n")),
        abstains(_DESCRIBED, strategy(DRAFT)),
    )

    def __post_init__(self) -> None:
        if not (self.typed or self.consistent or self.annotated or self.fields_annotated):
            raise ValueError("there is nothing to test; give at least one option")

    def run(self, workspace: Workspace) -> Outcome:
        return for_each_pipeline(workspace, lambda flow: all_of(list(self._tests(workspace, flow))))

    def _tests(self, workspace: Workspace, workflow: Workflow) -> Iterator[Outcome]:
        names = symbols(workspace)
        phases = [node for node in workflow.nodes if node.kind in TYPED_PHASES]
        types = {node: builders(workspace)[node].types for node in phases}
        handed = {
            node: types[node][-1] if node.output else None
            for node in phases
            if not _words_the_result(workflow, node)
        }
        if self.typed:
            outcomes = [_is_typed(workspace, workflow, node, one) for node, one in handed.items()]
            yield all_of(outcomes) if self.typed == "all" else any_of(outcomes)
        if self.consistent:
            yield _is_consistent(workflow, phases)
        if self.annotated or self.fields_annotated:
            classes = _classes_in(names, handed.values())
            yield from (self._test_class(workspace, cls) for cls in classes)
            inputs = (types[node][0] for node in phases if types[node])
            yield from self._open_questions(workspace, classes, _classes_in(names, inputs))
            unseen = [node for node, one in handed.items() if not _classes_in(names, [one])]
            if not classes or any(
                _is_typed(workspace, workflow, n, handed[n]).high for n in unseen
            ):
                yield undecided("not every class that the phases hand on is shown")

    def _test_class(self, workspace: Workspace, cls: Class) -> Outcome:
        own = self._annotations(workspace, cls)
        is_plain = cls.kind == "class" and not cls.modifiers & {"sealed", "abstract"}
        return own if is_plain or own.low == FULL else own.but(f"{cls.name} is no plain class")

    def _open_questions(
        self, workspace: Workspace, handed: list[Class], taken: list[Class]
    ) -> Iterator[Outcome]:
        """Judges differ on subclasses, classes inside a hand-off, and those only taken as input."""
        names = symbols(workspace)
        heirs = [c for c in names.scopes.all(Class) if any(b in handed for b in names.lineage(c))]
        inner = _classes_in(names, (field.type for cls in heirs for field in cls.fields))
        for cls in dict.fromkeys([*heirs, *inner, *taken]):
            if cls not in handed and cls.kind == "class":
                outcome = self._annotations(workspace, cls)
                if outcome.low < FULL:
                    yield outcome.but(f"{cls.name} is not itself handed on")

    def _annotations(self, workspace: Workspace, cls: Class) -> Outcome:
        names = symbols(workspace)
        gap = gap_in(workspace, cls)
        tests = [
            has(
                bool(annotated_with(names, cls.annotations, glob)),
                cls.name,
                f"@{glob}",
                cls.span,
                gap,
            )
            for glob in self.annotated
        ]
        for glob in self.fields_annotated:
            for field in cls.fields:
                found = annotated_with(names, field.annotations, glob)
                counts = any(one.target in _PROPERTY_TARGETS for one in found)
                doubt = "it has one on another target" if found else None
                if not counts:
                    tests.append(
                        has(False, f"{cls.name}.{field.name}", f"@{glob}", field.span, doubt)
                    )
            is_shown = bool(cls.fields) and (not gap or "left out" in gap)
            tests.append(
                has(is_shown or not gap, cls.name, f"@{glob} on each property", cls.span, gap)
            )
        return all_of(tests)

    def describe(self) -> str:
        said = [f"{self.typed} hand-offs between phases are classes"] if self.typed else []
        said += ["each phase takes what the one before it gives"] * self.consistent
        said += [f"each hand-off class has @{glob}" for glob in self.annotated]
        said += [f"each hand-off property has @{glob}" for glob in self.fields_annotated]
        return listing(said, "and")


def _words_the_result(workflow: Workflow, node: WorkflowNode) -> bool:
    """A task that turns what was verified into text for the caller hands nothing on."""
    if node.kind != "task" or node.output != "String" or node.input in _UNTYPED:
        return False
    arriving = [edge for edge in workflow.live_edges if edge.target is node]
    is_after_success = all(Condition(CRITIC_FLAG) in edge.conditions for edge in arriving)
    targets = {edge.target for edge in workflow.leaving[node]}
    return bool(arriving) and is_after_success and targets == {workflow.finish}


def _classes_in(names: Symbols, types: Iterable[TypeRef | None]) -> list[Class]:
    mentioned = (node for node in walk(*filter(None, types)) if isinstance(node, TypeRef))
    return list(dict.fromkeys(filter(None, map(names.class_of, mentioned))))


@per_workspace
def _is_typed(
    workspace: Workspace, workflow: Workflow, node: WorkflowNode, written: TypeRef | None
) -> Outcome:
    if written is None:
        return undecided(Finding(f"the types of `{node.name}`", "are not written", place=node.span))
    names = symbols(workspace)
    name = type_name(names, written)
    verb = "checks" if node.kind == "verify" else "returns"
    handed = Finding(the_phase(node), f"{verb} the type `{name}`", place=node.span)
    if name.partition("<")[0] in _UNTYPED:
        targets = {edge.target.kind for edge in workflow.live_edges if edge.source is node}
        # The last phase's answer goes to the caller, and not to another phase.
        is_answer = node.kind == "task" and targets == {"finish"} and len(workflow.nodes) > 3
        has_typed_input = node.input is not None and node.input not in _UNTYPED
        if is_answer and has_typed_input:
            return failed(handed).but(f"the output of `{node.name}` goes to the caller")
        return failed(handed)
    cls = names.class_of(written)
    if cls and not any(f.type and type_name(names, f.type).endswith(", Any>") for f in cls.fields):
        return passed(handed)
    return passed(handed).but(f"{name} is not shown to be a class with typed properties")


def _is_consistent(workflow: Workflow, phases: list[WorkflowNode]) -> Outcome:
    tests = [
        passed(
            "the phases' types line up", [node.span.cite(node.span.excerpt()) for node in phases]
        )
    ]
    for edge in workflow.live_edges:
        gives, takes = edge.source.output, edge.target.input
        if edge.source.kind == "task" and edge.target in phases and edge.transform == SAME:
            if gives is None or takes is None:
                tests.append(undecided(f"the types at {edge.span} are not written"))
            elif gives != takes:
                observed = f"passes {gives} to `{edge.target.name}`"
                tests.append(
                    failed(Finding(the_phase(edge.source), observed, takes), cite_edges([edge]))
                )
    return all_of(tests)
