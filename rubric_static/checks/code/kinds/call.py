from itertools import chain, pairwise
from typing import Annotated

from msgspec import field

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.arguments import argument_test, role_of
from rubric_static.checks.code.search import CodeSearch
from rubric_static.checks.code.value_filter import ValueFilter
from rubric_static.checks.combinators import all_of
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
from rubric_static.checks.outcome import FULL, Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.facts.code import Call, Function
from rubric_static.graphs.call_matching import CallMatch, find_calls, indirect_uses
from rubric_static.graphs.calls import calls
from rubric_static.graphs.dead_code import is_dead
from rubric_static.languages import can
from rubric_static.workspace import Workspace, per_workspace


@kind("call")
class Called(Check, frozen=True):
    """A function, method or constructor is called.

    Aliases are resolved, and arguments are traced to their values. A call that cannot be
    reached within its function does not count. It abstains where the callee is not known, as
    through reflection or a function that is passed around, and where an argument's value is not.
    """

    name: Annotated[tuple[NameGlob, ...], doc("What is called; any one will do.")]
    args: Annotated[
        dict[str, ValueFilter],
        doc("For a parameter's name or 0-based position, what its value must be."),
    ] = field(default_factory=dict)
    parameters: Annotated[
        tuple[str, ...],
        doc("A library function's leading parameters, so that names and positions both match."),
    ] = ()
    inside: Annotated[
        tuple[NameGlob, ...], doc("A function it is written in, or a call or `with` around it.")
    ] = ()
    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all.")] = ()
    count: Annotated[Count, doc("How many such calls.")] = AT_LEAST_ONE
    every: Annotated[
        bool, doc("Whether every call of it must have the `args` and be `inside`.")
    ] = False

    capability = "calls"
    shorthand = "name"
    examples = (
        passes(
            "{name: HttpClient, args: {0: CIO}}", {"Api.kt": "val e = CIO\nval c = HttpClient(e)"}
        ),
        passes(
            "{name: httpx.get, args: {timeout: 5}}",
            {"api.py": "from httpx import get as fetch\nWAIT = 5\nfetch(url, timeout=WAIT)"},
        ),
        passes(
            "{name: get, args: {0: {glob: '*/notes'}, timeout: {max: 8}}}",
            {"api.py": "usual = {'timeout': 2 * 4}\nget('https://example.org/notes', **usual)"},
        ),
        fails("{name: Pool, args: {0: {max: 8}}}", {"Jobs.kt": "val n = 16\nval p = Pool(n)"}),
        fails(
            "{name: wait, args: {0: 5}, every: true}", {"Poll.kt": "fun f() { wait(5); wait(0) }"}
        ),
        fails("close", {"db.py": "def stop(db):\n  return\n  db.close()"}),
        fails("{name: HttpClient, args: {0: CIO}}", {"Api.kt": "val c = HttpClient(OkHttp)"}),
        abstains("close", {"db.py": "def stop(db, how):\n  getattr(db, how)()"}),
        abstains("{name: Pool, args: {0: {max: 8}}}", {"jobs.py": "Pool(cpu_count())"}),
        passes("Mailer.send", {"Job.java": "class Job { Mailer m; void f() { all(m::send); } }"}),
        fails("System.out.println", {"Log.java": "class Log { { System.err.println(1); } }"}),
        abstains(
            "{name: sleep, args: {0: 5}}",
            {"Job.java": 'class Job { @Value("${gap}") int gap = 5; void f() { sleep(gap); } }'},
        ),
        passes(
            "{name: fs.mkdir, args: {recursive: true}}",
            {"out.ts": "import { mkdir } from 'fs/promises';\nmkdir(to, { recursive: true });"},
        ),
        fails("console.log", {"app.js": "console.error(Math.log(2));"}),
        abstains(
            "{name: connect, args: {retries: 3}}", {"db.ts": "connect({ retries: 3, ...given });"}
        ),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = CodeSearch(workspace, self.files, capability=self.capability)
        candidates = [
            (match.call.span, self._test(workspace, match.call, named))
            for match in find_calls(workspace, self.name)
            if search.covers(match.call.span) and (named := _is_called(workspace, match))
        ]
        indirect = (how for at, how in indirect_uses(workspace, self.name) if search.covers(at))
        gaps = chain(search.gaps(glob.word for glob in self.name), indirect)
        return search.quantify(self._sought, candidates, gaps, self.count, every=self.every)

    def _test(self, workspace: Workspace, call: Call, named: Outcome) -> Outcome:
        tests = [
            argument_test(workspace, call, parameter, wanted, self.parameters)
            for parameter, wanted in self.args.items()
        ]
        if self.inside:
            tests.append(self._is_inside(workspace, call))
        if not tests:
            return named
        outcome = all_of(tests)
        if named.low < FULL and (self.every or outcome.verdict != "fail"):
            return named
        return outcome

    def _is_inside(self, workspace: Workspace, call: Call) -> Outcome:
        index = calls(workspace)
        subject, wanted = f"`{call.span.excerpt(50)}`", listing(self.inside)
        is_used_elsewhere = False
        for inner, around in pairwise([call, *index.symbols.scopes.ancestors(call)]):
            names = []
            is_argument = isinstance(around, code.Argument | Call)
            is_used_elsewhere |= isinstance(inner, code.Lambda) and not is_argument
            if isinstance(around, Function):
                names = [index.symbols.full_name(around)]
                is_used_elsewhere |= bool(index.sites(around)) or around.name in _used(workspace)
            elif isinstance(around, Call | code.With):
                held = code.walk(*around.items) if isinstance(around, code.With) else [around]
                names = [name for one in held if isinstance(one, Call) for name in index.names(one)]
            if name := next((one for one in names if matches_name(self.inside, one)), None):
                inside = f"is inside `{name.rpartition('.')[2]}`"
                return passed(Finding(subject, inside, place=call.span))
        if is_used_elsewhere:
            obstacle = f"{subject} is not directly inside {wanted}, but may be reached from there"
            return undecided(Finding(obstacle=obstacle, place=call.span))
        return failed(Finding(subject, f"is not inside {wanted}", place=call.span))

    @property
    def _sought(self) -> str:
        given = [f"{wanted} {role_of(parameter)}" for parameter, wanted in self.args.items()]
        passing = f" with {listing(given, 'and')}" if given else ""
        inside = f" inside {listing(self.inside)}" if self.inside else ""
        return f"a call of {listing(self.name)}{passing}{inside}"

    def describe(self) -> str:
        only = ", and no other call of it" if self.every else ""
        return f"the code has {self._sought}{how_often(self.count)}{only}"


@per_workspace
def _used(workspace: Workspace) -> set[str]:
    """The names that are read anywhere: a function may be handed on without being called."""
    scopes = calls(workspace).symbols.scopes
    return {node.name for node in scopes.all(code.Name)} | {
        node.name for node in scopes.all(code.Attribute)
    }


def _is_called(workspace: Workspace, match: CallMatch) -> Outcome | None:
    span, doubt = match.call.span, match.doubt
    if is_dead(workspace, match.call):
        if can(span.source.language, "paths"):
            return None
        doubt = f"the call at {span} may never be reached"
    if doubt:
        return undecided(Finding(obstacle=doubt, place=span))
    return passed(Finding(f"`{span.excerpt()}`", "is called", place=span))
