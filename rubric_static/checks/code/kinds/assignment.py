from collections.abc import Iterator
from typing import Annotated

from rubric_static.analysis.tracing.tracer import tracer
from rubric_static.analysis.tracing.values import Known, Value, options
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.absence import CodeSearch
from rubric_static.checks.code.passed_arguments import is_allowed
from rubric_static.checks.options import (
    AT_LEAST_ONE,
    Count,
    NameGlob,
    PathGlob,
    doc,
    listing,
    matches_name,
)
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.facts.code import Assign, Attribute, Name
from rubric_static.graphs.dead_code import is_dead
from rubric_static.graphs.members import member_chain
from rubric_static.graphs.symbols import symbols
from rubric_static.workspace import Workspace


@kind("assignment")
class Assigned(Check, frozen=True):
    """A variable, constant or property is given a value, in Kotlin or Python, at least once.

    The value is traced, and so is the owner: after `font = cell.Font`, `font.Bold` is `Font.Bold`.
    """

    name: Annotated[tuple[NameGlob, ...], doc("What is assigned to; any one will do.")]
    value: Annotated[tuple[str, ...], doc("The allowed literals or constants' names.")] = ()
    min: Annotated[float | None, doc("The value is a number no lower than this.")] = None
    max: Annotated[float | None, doc("The value is a number no higher than this.")] = None
    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all.")] = ()
    count: Annotated[Count, doc("How many such assignments.")] = AT_LEAST_ONE

    shorthand = "name"
    examples = (
        passes(
            "{name: Font.Bold, value: true}", {"sheet.py": "font = cell.Font\nfont.Bold = True"}
        ),
        passes("Font.Bold", {"sheet.py": "font, size = cell.Font, 9\nfont.Bold = True"}),
        passes("{name: '*_MS', max: 200}", {"Pace.kt": "const val GAP_MS = 2 * 100"}),
        fails("{name: RETRIES, min: 3}", {"net.py": "ONCE = 1\nRETRIES = ONCE  # not 3"}),
        fails("Font.Bold", {"sheet.py": "print(cell.Font.Bold)"}),
        abstains("{name: RETRIES, min: 3}", {"net.py": "RETRIES = setting('retries')"}),
        abstains("Font.Bold", {"sheet.py": "def embolden(target):\n  target.Bold = True"}),
        abstains("Font.Bold", {"sheet.py": "setattr(cell.Font, style, True)"}),
        abstains("timeout", {"net.py": "client = Client(timeout=5)"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = CodeSearch(workspace, self.files)
        candidates = [
            (node.span, outcome)
            for node in search.nodes(Assign)
            for target in _targets(node)
            if (outcome := self._test(workspace, node, target)) and not is_dead(workspace, node)
        ]
        doubt = search.doubt(glob.word for glob in self.name) or self._set_otherwise(search)
        return search.counted(candidates, self.count, self._what, doubt)

    def _ends_in(self, name: str) -> bool:
        return matches_name([NameGlob(str(glob).rpartition(".")[2]) for glob in self.name], name)

    def _test(self, workspace: Workspace, node: Assign, target: Name | Attribute) -> Outcome | None:
        if node.value is None or not self._ends_in(target.name):
            return None
        shown = f"`{node.span.excerpt()}`"
        evidence = [node.span.cite(node.span.excerpt())]
        if not matches_name(self.name, member_chain(symbols(workspace), target)):
            return undecided(f"it is not known whose {target.name} is set by {shown}", evidence)
        if not self.value and self.min is None and self.max is None:
            return passed(f"{shown} sets {target.name}", evidence)
        is_whole = target in node.targets and node.operator == "=" and not node.delegated
        values = options(tracer(workspace).value(node.value)) if is_whole else ()
        answers = set(map(self._accepts, values))
        if answers == {True}:
            return passed(f"{shown} sets {target.name}", evidence)
        if answers == {False}:
            return failed(f"{shown} gives another value", evidence)
        return undecided(f"the value in {shown} was not followed", evidence)

    def _accepts(self, value: Value) -> bool | None:
        allowed = is_allowed(value, self.value) if self.value else True
        if not allowed or (self.min is None and self.max is None):
            return allowed
        if not isinstance(value, Known) or not isinstance(number := value.value, int | float):
            return None
        return (self.min is None or self.min <= number) and (self.max is None or number <= self.max)

    def _set_otherwise(self, search: CodeSearch) -> str | None:
        for call in search.nodes(code.Call):
            if call.name == "setattr":
                return f"setattr at {call.span} can set anything"
            if any(self._ends_in(argument.name) for argument in call.arguments if argument.name):
                return f"it is passed as an argument at {call.span}"
        for parameter in search.nodes(code.Parameter):
            if self._ends_in(parameter.name):
                return f"it is a parameter at {parameter.span}"
        return None

    @property
    def _what(self) -> str:
        values = [
            listing(self.value) if self.value else "",
            "" if self.min is None else f"at least {self.min:g}",
            "" if self.max is None else f"at most {self.max:g}",
        ]
        given = " and ".join(filter(None, values))
        return f"assignment {f'of {given} ' if given else ''}to {listing(self.name)}"

    def describe(self) -> str:
        return f"the code has {self.count} {self._what}"


def _targets(node: Assign) -> Iterator[Name | Attribute]:
    pending = list(node.targets)
    while pending:
        target = pending.pop()
        if isinstance(target, code.Collection):
            pending += target.items
        elif isinstance(target, Name | Attribute):
            yield target
