from collections.abc import Iterator
from typing import Annotated

from msgspec import field

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.absence import CodeSearch
from rubric_static.checks.code.passed_arguments import argument_test
from rubric_static.checks.combinators import all_of
from rubric_static.checks.options import (
    AT_LEAST_ONE,
    Count,
    NameGlob,
    PathGlob,
    doc,
    listing,
    matches_name,
)
from rubric_static.checks.outcome import FULL, Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.facts.code import Call, Function
from rubric_static.graphs.calls import Calls, calls
from rubric_static.graphs.dead_code import is_dead
from rubric_static.graphs.members import member_chain
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.symbols import External
from rubric_static.workspace import Workspace

_PYTHON_BUILTINS = frozenset({"compile", "eval", "exec", "input", "open", "print"})
_REFLECTION = frozenset({"eval", "exec", "getattr", "getMethod", "getDeclaredMethod", "globals"})


@kind("call")
class Called(Check, frozen=True):
    """A function, method or constructor is called, in Kotlin or Python.

    Aliases are resolved, and arguments are traced to their values. A call that cannot be
    reached within its function does not count.
    """

    name: Annotated[tuple[NameGlob, ...], doc("What is called; any one will do.")]
    args: Annotated[
        dict[str, tuple[str, ...]],
        doc("For a parameter's name or 0-based position, the allowed values. `*` is any."),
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

    shorthand = "name"
    examples = (
        passes(
            "{name: HttpClient, args: {0: CIO}}", {"Api.kt": "val e = CIO\nval c = HttpClient(e)"}
        ),
        passes(
            "{name: httpx.get, args: {timeout: 5}}",
            {"api.py": "from httpx import get as fetch\nWAIT = 5\nfetch(url, timeout=WAIT)"},
        ),
        fails(
            "{name: wait, args: {0: 5}, every: true}", {"Poll.kt": "fun f() { wait(5); wait(0) }"}
        ),
        fails("close", {"db.py": "def stop(db):\n  return\n  db.close()"}),
        fails("{name: HttpClient, args: {0: CIO}}", {"Api.kt": "val c = HttpClient(OkHttp)"}),
        abstains("close", {"db.py": "def stop(db, how):\n  getattr(db, how)()"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = CodeSearch(workspace, self.files)
        index = calls(workspace)
        named = [(call, self._is_named(index, call)) for call in search.nodes(Call)]
        named += self._decorators(index, search)
        candidates = []
        for call, outcome in named:
            if outcome and (
                call not in index.symbols.scopes.around or not is_dead(workspace, call)
            ):
                tests = all_of([outcome, *self._tests(workspace, call)])
                is_open = outcome.low < FULL and self.every and tests.verdict == "fail"
                candidates.append((call.span, outcome if tests.low == FULL or is_open else tests))
        doubt = search.doubt(glob.word for glob in self.name) or self._indirect(index, search)
        enough = search.counted(candidates, self.count, self._what, doubt)
        if not self.every or not candidates:
            return enough
        hidden = [undecided(f"there may be more calls, because {doubt}")] if doubt else []
        return all_of([enough, *(outcome for _, outcome in candidates), *hidden])

    def _decorators(self, index: Calls, search: CodeSearch) -> Iterator[tuple[Call, Outcome]]:
        """In Python, `@route("/")` is a call."""
        for one in search.nodes(code.Annotation):
            if _is_decorator_call(one) and matches_name(
                self.name, one.name, *index.symbols.names(one)
            ):
                call = Call(one.span, code.Name(one.span, one.name), one.arguments)
                yield call, passed(f"`{one.span.excerpt()}` is called", [one.span.cite(one.name)])

    def _is_named(self, index: Calls, call: Call) -> Outcome | None:
        names = [*index.names(call), code.dotted(call.callee) or ""]
        if isinstance(call.callee, code.Attribute):
            names.append(member_chain(index.symbols, call.callee))
        is_match = matches_name(self.name, *names)
        endings = (str(glob).rpartition(".")[2] for glob in self.name)
        last_parts = (NameGlob(ending) for ending in endings if ending != "*")
        if not is_match and not any(glob.matches(call.name) for glob in last_parts):
            return None
        evidence = [call.span.cite(call.span.excerpt())]
        # `model.eval()` is not Python's `eval`.
        is_namesake = call.receiver and call.name in _PYTHON_BUILTINS.intersection(
            map(str, self.name)
        )
        if is_match and not is_namesake:
            return passed(f"`{call.span.excerpt()}` is called", evidence)
        if not is_match and (index.callees(call) or _is_from_an_import(index, call)):
            return None
        return undecided(f"it is not known whose {call.name} is called at {call.span}", evidence)

    def _tests(self, workspace: Workspace, call: Call) -> Iterator[Outcome]:
        for parameter, allowed in self.args.items():
            yield argument_test(workspace, call, parameter, allowed, self.parameters)
        if self.inside:
            yield self._is_inside(calls(workspace), call)

    def _is_inside(self, index: Calls, call: Call) -> Outcome:
        evidence = [call.span.cite(call.span.excerpt())]
        is_used_elsewhere = False
        for around in index.symbols.scopes.ancestors(call):
            names = []
            if isinstance(around, Function):
                names = [index.symbols.full_name(around)]
                is_used_elsewhere |= bool(index.sites(around))
            elif isinstance(around, Call | code.With):
                held = code.walk(*around.items) if isinstance(around, code.With) else [around]
                names = [name for one in held if isinstance(one, Call) for name in index.names(one)]
            if matches_name(self.inside, *names):
                return passed(f"it is inside {listing(self.inside)}", evidence)
        reason = f"the call at {call.span} is not written inside {listing(self.inside)}"
        if is_used_elsewhere:
            return undecided(f"{reason}, but its function may be called from there", evidence)
        return failed(reason, evidence)

    def _indirect(self, index: Calls, search: CodeSearch) -> str | None:
        callees = set()
        for call in search.nodes(Call):
            callees.add(call.callee)
            if call.name in _REFLECTION and not matches_name(self.name, call.name):
                named = call.arguments[1].value if len(call.arguments) > 1 else None
                if not isinstance(named, code.Constant) or any(
                    g.word == named.value for g in self.name
                ):
                    return f"{call.name} at {call.span} can reach any function"
        words = {glob.word for glob in self.name}
        used: list[code.Name | code.Attribute | code.Annotation] = [
            *search.nodes(code.Name),
            *search.nodes(code.Attribute),
            *(one for one in search.nodes(code.Annotation) if not _is_decorator_call(one)),
        ]
        for node in used:
            if node.name.rpartition(".")[2] in words and node not in callees:
                targets = index.symbols.resolve(node)
                if not any(isinstance(t, Definition) and t.kind != "function" for t in targets):
                    return f"{node.name} is used at {node.span}, and may be called through that"
        for cls in search.nodes(code.Class):
            if any(supertype.name.rpartition(".")[2] in words for supertype in cls.supertypes):
                return f"{cls.name} at {cls.span} extends it"
        return None

    @property
    def _what(self) -> str:
        given = [f"{key} as {listing(values)}" for key, values in self.args.items()]
        with_arguments = f" with the argument {listing(given, 'and')}" if given else ""
        inside = f" inside {listing(self.inside)}" if self.inside else ""
        return f"call of {listing(self.name)}{with_arguments}{inside}"

    def describe(self) -> str:
        return f"the code has {self.count} {self._what}{', and none without' * self.every}"


def _is_decorator_call(annotation: code.Annotation) -> bool:
    return annotation.span.source.language == "python" and bool(annotation.arguments)


def _is_from_an_import(index: Calls, call: Call) -> bool:
    """Whether the callee's full name is known, so that it is certainly something else."""
    root = (code.dotted(call.callee) or "").partition(".")[0]
    is_imported = any(d.kind == "import" for d in index.symbols.visible(root, call))
    return is_imported and any(isinstance(t, External) for t in index.symbols.resolve(call.callee))
