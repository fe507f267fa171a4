from collections.abc import Iterator
from typing import Annotated, cast

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.search import CodeSearch
from rubric_static.checks.combinators import all_of
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import NameGlob, PathGlob, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.facts.code import Call, Function
from rubric_static.graphs.call_matching import find_calls, indirect_uses
from rubric_static.graphs.callers import callers
from rubric_static.graphs.calls import calls
from rubric_static.graphs.control_flow import EXIT, Step, control_flow, guards, place_of
from rubric_static.graphs.gaps import gap_in
from rubric_static.graphs.scopes import Scope, scopes
from rubric_static.workspace import Workspace

_CHECK = "{first: validate, then: save}"
_DEEPEST = 4
_MOST_CALLS = 50


@kind("before")
class Before(Check, frozen=True):
    """One call comes before another on every path.

    A helper that always makes the first call counts as it, and so does a call in every caller.
    """

    first: Annotated[tuple[NameGlob, ...], doc("The call that must come first; any one will do.")]
    then: Annotated[tuple[NameGlob, ...], doc("The calls that it must come before.")]
    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all.")] = ()

    capability = "paths"
    examples = (
        passes(_CHECK, {"Form.kt": "fun submit(f: Form) {\n  validate(f)\n  if (f.ok) save(f)\n}"}),
        fails(_CHECK, {"form.py": "def submit(f):\n  if f.is_new:\n    validate(f)\n  save(f)"}),
        abstains(
            _CHECK, {"form.py": "def submit(all):\n  for f in all:\n    validate(f)\n  save(all)"}
        ),
        passes(
            _CHECK,
            {"Form.java": "class Form { void f() { try (var v = validate()) { save(); } } }"},
        ),
        fails(
            _CHECK,
            {"Form.java": "class Form { void f() { switch (n) { case 1: validate(); } save(); } }"},
        ),
        abstains(_CHECK, {"Form.java": "class Form { void f() { assert validate(); save(); } }"}),
        passes(_CHECK, {"form.js": "const submit = (f) => validate(f).then(() => save(f));"}),
        fails(_CHECK, {"form.ts": "app.post('/', (f) => {\n  save(f);\n  validate(f);\n});"}),
        abstains(_CHECK, {"form.js": "app.post('/', validate, (f) => save(f));"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = CodeSearch(workspace, self.files, capability=self.capability)
        later = [
            match
            for match in find_calls(workspace, self.then)
            if search.covers(match.call.span) and _is_reachable(workspace, match.call)
        ]
        then, gaps = listing(self.then), search.gaps((one.word for one in self.then), (Function,))
        if len(later) > _MOST_CALLS:
            return undecided(f"there are more than {_MOST_CALLS} calls of {then} to follow")
        if not later:
            return undecided(Finding(f"a call of {then}", found=0, obstacle=next(gaps, "")))
        order = _Order(workspace, self.first)
        candidates = []
        for match in later:
            outcome = order.precedes(match.call, _DEEPEST)
            is_doubtful = match.doubt and (outcome.verdict == "fail" or len(later) == 1)
            candidates.append(outcome.but(match.doubt) if match.doubt and is_doubtful else outcome)
        sought = f"a call of {then} after {listing(self.first)}"
        return quantify(sought, candidates, gaps=gaps, searched=search.read(), every=True)

    def describe(self) -> str:
        return f"{listing(self.first)} is called before {listing(self.then)} on every path"


class _Order:
    def __init__(self, workspace: Workspace, first: tuple[NameGlob, ...]) -> None:
        self._workspace = workspace
        self._first = first
        self._matches = {match.call: match for match in find_calls(workspace, first)}
        self._calls = calls(workspace)
        self._callers = callers(workspace)
        self._handed_on = [at for at, _ in indirect_uses(workspace, first)][:_MOST_CALLS]
        self._makes: dict[Function, bool | None] = {}
        self._outcomes: dict[tuple[Call, int], Outcome] = {}

    def precedes(self, call: Call, depth: int) -> Outcome:
        if (call, depth) not in self._outcomes:
            self._outcomes[call, depth] = self._precedes(call, depth)
        return self._outcomes[call, depth]

    def _precedes(self, call: Call, depth: int) -> Outcome:
        scope, flow, step = place_of(self._workspace, call)
        first, here = listing(self._first), call.span.cite(f"{call.name}() is called here")
        sure, possible = self._steps(scope, depth, call)
        if step in sure or step not in flow.routes(avoiding=sure):
            cited = [earlier.span.cite(f"{first} is called here") for earlier in sure.values()]
            return passed(
                Finding(first, f"is called before {call.name}() on every path"), [here, *cited]
            )
        owner = scope.node
        is_open = step not in possible and step in flow.routes(avoiding=possible)
        if isinstance(owner, Function) and depth and (sites := self._calls.sites(owner)):
            outer = all_of([self.precedes(site, depth - 1) for site in sites[:_MOST_CALLS]])
            others = self._callers.possible_sites(owner)
            is_settled = is_open
            if outer.verdict == "pass":
                earlier = (self.precedes(site, depth - 1) for site in others[:_MOST_CALLS])
                is_settled = all(one.verdict == "pass" for one in earlier)
            if len(sites) + len(others) <= _MOST_CALLS and is_settled:
                return outer
            is_open = False
        taker = scopes(self._workspace).enclosing(owner, Call) if owner and depth else None
        if taker and scope.parent is scopes(self._workspace).around[taker]:
            # A callback cannot run before the call that it is written in.
            outer = self.precedes(taker, depth - 1)
            if outer.verdict == "pass":
                return outer
        if not (is_open and depth and self._starts_afresh(scope)):
            return undecided(
                f"{first} may or may not come before {call.name}() at {call.span}", [here]
            )
        return failed(
            Finding(f"{call.name}() at {call.span}", f"can be reached without {first}"), [here]
        )

    def _starts_afresh(self, scope: Scope) -> bool:
        """Whether nothing that is not followed can have made the first call before it runs."""
        owner, index = scope.node, scopes(self._workspace)
        if owner is None:
            return not self._handed_on
        if not isinstance(owner, Function | code.Lambda):
            return False
        around = [one.node for one in scope.chain() if isinstance(one.node, Function | code.Lambda)]
        if any(getattr(one, "annotations", ()) or gap_in(self._workspace, one) for one in around):
            return False
        if any(map(owner.span.contains, self._handed_on)):
            return False
        elsewhere = [call for call in self._matches if not owner.span.contains(call.span)]
        holder = index.parent.get(owner)
        is_named = isinstance(owner, Function) and isinstance(holder, code.Class | None)
        function = cast(Function, owner)
        if (
            not is_named
            or self._callers.is_handed_on(function)
            or self._callers.possible_sites(function)
        ):
            return not self._handed_on and not elsewhere
        methods = holder.methods if isinstance(holder, code.Class) else []
        made_by = [one for one in methods if one.name == scope.language.classes.constructor]
        return not any(one.span.contains(call.span) for one in made_by for call in elsewhere)

    def _steps(
        self, scope: Scope, depth: int, later: Call | None = None
    ) -> tuple[dict[Step, Call], set[Step]]:
        """The steps that certainly make the first call, and those after which it may have been."""
        sure: dict[Step, Call] = {}
        possible: set[Step] = set()
        later_tests = _tested_names(self._workspace, later) if later else set()
        for call in _calls_in(scope):
            makes = self._is_first(call, depth) if call is not later else False
            if makes is False:
                continue
            inner_scope, _, step = place_of(self._workspace, call)
            if (
                later
                and step is place_of(self._workspace, later)[2]
                and call.span.end > later.span.end
            ):
                continue
            if inner_scope is not scope:
                holder = inner_scope.node or call
                possible.add(place_of(self._workspace, holder)[2])
            elif makes and not _may_be_skipped(self._workspace, call, step, later):
                sure[step] = call
            possible.add(step)
            # The graph has a way round an assignment or a function inside an expression.
            for block in scopes(self._workspace).ancestors(call):
                if isinstance(block, code.Block) and [s.span for s in block.body] == [block.span]:
                    possible.add(place_of(self._workspace, block)[2])
            # A loop may be known to turn, and two tests on one variable may agree.
            for outer, test in guards(self._workspace, call):
                if isinstance(outer, code.For | code.While) or _names(test) & later_tests:
                    possible.add(outer.branches[0] if isinstance(outer, code.If) else outer)
        return sure, possible

    def _is_first(self, call: Call, depth: int) -> bool | None:
        if match := self._matches.get(call):
            return None if match.doubt else True
        answers = {
            self._always_makes(f, depth)
            for f in self._calls.callees(call)
            if isinstance(f, Function)
        }
        return answers.pop() if len(answers) == 1 else None if answers else False

    def _always_makes(self, function: Function, depth: int) -> bool | None:
        if function not in self._makes:
            self._makes[function] = None
            scope = scopes(self._workspace).inside[function]
            if depth and not gap_in(self._workspace, function):
                sure, possible = self._steps(scope, depth - 1)
                flow = control_flow(self._workspace, scope)
                raises = (step for step in flow.successors if isinstance(step, code.Raise))
                is_certain = bool(sure) and EXIT not in flow.routes(avoiding={*sure, *raises})
                self._makes[function] = True if is_certain else None if possible else False
        return self._makes[function]


def _is_reachable(workspace: Workspace, call: Call) -> bool:
    _, flow, step = place_of(workspace, call)
    return step in flow.reachable


def _calls_in(scope: Scope) -> Iterator[Call]:
    node = scope.node
    pending: list[code.Node] = list(code.children(node) if node else scope.module.body)
    for inner in pending:
        if isinstance(inner, Call):
            yield inner
        if not isinstance(inner, Function | code.Class) or getattr(inner, "owner", None):
            pending += code.children(inner)


def _may_be_skipped(workspace: Workspace, call: Call, step: Step, later: Call | None) -> bool:
    inner: code.Node = call
    for outer in scopes(workspace).ancestors(call):
        match outer:
            case _ if inner is step:
                break
            case code.Operation() if later and _runs_whole_before(workspace, outer, later):
                pass
            case code.Operation(operator="and" | "or" | "?:" | "??") if (
                inner is not outer.operands[0]
            ):
                return True
            case code.Conditional() if inner is not outer.test:
                return True
            case code.Assign(operator="and=" | "or=" | "??="):
                return True
            case Call(callee=code.Attribute(null_safe=True)) if inner is not outer.callee:
                return True
            case code.Comprehension():
                return True
        inner = outer
    return isinstance(call.callee, code.Attribute) and call.callee.null_safe


def _runs_whole_before(workspace: Workspace, test: code.Operation, later: Call) -> bool:
    """Whether the later call is reached only where the test has worked out all its operands."""
    index = scopes(workspace)
    branch = index.parent.get(test)
    if not isinstance(branch, code.Branch) or test.span.contains(later.span):
        return False
    is_inside = any(one is branch for one in index.ancestors(later))
    if test.operator == "and":
        return is_inside
    leaves = bool(branch.body) and isinstance(branch.body[-1], code.Return | code.Raise)
    jumps = any(isinstance(one, code.Jump) for one in code.walk(*branch.body))
    # A handler or a `finally` may go on from a body that leaves.
    bodies = (one.body for one in index.ancestors(branch) if isinstance(one, code.Try))
    is_caught = not all(any(one.span.contains(later.span) for one in body) for body in bodies)
    return test.operator == "or" and leaves and not (is_inside or jumps or is_caught)


def _names(test: code.Expr) -> set[str]:
    return {node.name for node in code.walk(test) if isinstance(node, code.Name)}


def _tested_names(workspace: Workspace, call: Call) -> set[str]:
    return {name for _, test in guards(workspace, call) for name in _names(test)}
