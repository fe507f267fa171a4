from collections.abc import Iterator
from itertools import chain
from typing import Annotated

from msgspec.structs import replace

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.search import CodeSearch
from rubric_static.checks.code.value_filter import ANY_VALUE, ValueFilter, shown, tested, value_of
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import (
    AT_LEAST_ONE,
    Count,
    NameGlob,
    PathGlob,
    doc,
    how_often,
    listing,
    matches_name,
)
from rubric_static.checks.outcome import Outcome, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.facts.code import Assign, Attribute, Name
from rubric_static.graphs.dead_code import is_dead
from rubric_static.graphs.members import member_chain
from rubric_static.graphs.symbols import symbols
from rubric_static.languages import language_of
from rubric_static.workspace import Workspace


@kind("assignment")
class Assigned(Check, frozen=True):
    """A variable, constant or property is given a value.

    The value is traced, and so is the owner: after `font = cell.Font`, `font.Bold` is `Font.Bold`.
    It abstains where the name is a parameter or a named argument, which may set it too.
    """

    name: Annotated[tuple[NameGlob, ...], doc("What is assigned to; any one will do.")]
    value: Annotated[ValueFilter, doc("What the value must be. By default, anything.")] = ANY_VALUE
    min: Annotated[float | None, doc("Short for `value: {min: ...}`.")] = None
    max: Annotated[float | None, doc("Short for `value: {max: ...}`.")] = None
    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all.")] = ()
    count: Annotated[Count, doc("How many such assignments.")] = AT_LEAST_ONE

    capability = "values"
    shorthand = "name"
    examples = (
        passes(
            "{name: Font.Bold, value: true}", {"sheet.py": "font = cell.Font\nfont.Bold = True"}
        ),
        passes("Font.Bold", {"sheet.py": "font, size = cell.Font, 9\nfont.Bold = True"}),
        passes("{name: '*_MS', value: {max: 200}}", {"Pace.kt": "const val GAP_MS = 2 * 100"}),
        fails("{name: RETRIES, min: 3}", {"net.py": "ONCE = 1\nRETRIES = ONCE  # not 3"}),
        fails("Font.Bold", {"sheet.py": "print(cell.Font.Bold)"}),
        abstains("{name: RETRIES, min: 3}", {"net.py": "RETRIES = setting('retries')"}),
        abstains("Font.Bold", {"sheet.py": "def embolden(target):\n  target.Bold = True"}),
        abstains("Font.Bold", {"sheet.py": "setattr(cell.Font, style, True)"}),
        abstains("timeout", {"net.py": "client = Client(timeout=5)"}),
        passes("{name: Net.TRIES, value: 3}", {"Net.java": "interface Net { int TRIES = 1 + 2; }"}),
        fails("{name: tries, min: 3}", {"Net.java": "class Net { Net() { this.tries = 1; } }"}),
        abstains("{name: TRIES, min: 3}", {"Net.java": "interface Net { int TRIES = read(); }"}),
        passes("{name: TTL, max: 3600}", {"cache.ts": "export const TTL = (60 * 60) as Seconds;"}),
        fails("{name: PORT, value: 80}", {"app.js": "const [PORT] = [8080, 80];"}),
        abstains("{name: PORT, value: 80}", {"app.js": "const PORT = process.env.PORT ?? 80;"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = CodeSearch(workspace, self.files, capability=self.capability)
        candidates = [
            (node.span, outcome)
            for node in search.nodes(Assign)
            for target in _targets(node)
            if (outcome := self._test(workspace, node, target)) and not is_dead(workspace, node)
        ]
        gaps = chain(search.gaps(glob.word for glob in self.name), self._other_writes(search))
        return search.quantify(self._sought, candidates, gaps, self.count)

    @property
    def _wanted(self) -> ValueFilter:
        bounds = {"min": self.min, "max": self.max}
        return replace(self.value, **{key: at for key, at in bounds.items() if at is not None})

    def _ends_in(self, name: str) -> bool:
        return matches_name([NameGlob(str(glob).rpartition(".")[2]) for glob in self.name], name)

    def _test(self, workspace: Workspace, node: Assign, target: Name | Attribute) -> Outcome | None:
        if node.value is None or not self._ends_in(target.name):
            return None
        statement, wanted = f"`{node.span.excerpt()}`", self._wanted
        names = symbols(workspace)
        owner = names.scopes.around[node].node if node.declares else None
        as_member = [f"{names.full_name(owner)}.{target.name}"] if type(owner) is code.Class else []
        if not matches_name(self.name, member_chain(names, target), *as_member):
            obstacle = f"it is not known whose `{target.name}` is set by {statement}"
            return undecided(Finding(obstacle=obstacle, place=node.span))
        if wanted == ANY_VALUE:
            return passed(Finding(statement, f"sets `{target.name}`", place=node.span))
        if target not in node.targets or node.operator != "=" or node.delegated:
            obstacle = f"the value that {statement} gives `{target.name}` was not followed"
            return undecided(Finding(obstacle=obstacle, place=node.span))
        value = value_of(workspace, node.value)
        observed = f"is set to {shown(value, node.value.span)}"
        seen = Finding(f"`{target.name}`", observed, place=node.span)
        return tested(wanted.accepts(value), seen, wanted, value)

    def _other_writes(self, search: CodeSearch) -> Iterator[str]:
        for call in search.nodes(code.Call):
            if call.name in language_of(call).reflection.writes:
                yield f"{call.name} at {call.span} can set anything"
            noun = call.name.removeprefix("set")
            is_setter = noun != call.name and language_of(call).scoping.functions_apart
            if is_setter and self._ends_in(noun[:1].lower() + noun[1:]):
                yield f"{call.name} at {call.span} may set it"
        for argument in search.nodes(code.Argument):
            if argument.name and self._ends_in(argument.name):
                yield f"{argument.name} is passed as an argument at {argument.span}"
        for parameter in search.nodes(code.Parameter):
            if self._ends_in(parameter.name):
                yield f"{parameter.name} is a parameter at {parameter.span}"
        for one in (*search.nodes(code.Function), *search.nodes(code.EnumEntry)):
            if language_of(one).option_objects and self._ends_in(name := getattr(one, "name", "")):
                yield f"{name} is declared at {one.span}"
        for node in search.nodes(code.Import):
            if "=" in node.span.text and self._ends_in(name := node.alias or node.name or ""):
                yield f"{name} is given a module at {node.span}"
        for entry in search.nodes(code.Dictionary):
            for key in (one.key for one in entry.entries if language_of(entry).option_objects):
                if isinstance(key, code.Constant) and self._ends_in(str(key.value)):
                    yield f"{key.value} is a key of the object at {key.span}"

    @property
    def _sought(self) -> str:
        value = "" if self._wanted == ANY_VALUE else f" of {self._wanted}"
        return f"an assignment{value} to {listing(self.name)}"

    def describe(self) -> str:
        return f"the code has {self._sought}{how_often(self.count)}"


def _targets(node: Assign) -> Iterator[Name | Attribute]:
    pending = list(node.targets)
    while pending:
        target = pending.pop()
        if isinstance(target, code.Collection):
            pending += target.items
        elif isinstance(target, Name | Attribute):
            yield target
