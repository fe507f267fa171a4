from collections.abc import Hashable, Iterable
from typing import Annotated

from rubric_static.analysis.dependence import Origins, origins, reaching
from rubric_static.analysis.filled_fields import Filling, fillings, variable_fillings
from rubric_static.analysis.forks import Question
from rubric_static.analysis.paths.endings import Ending, Leaf
from rubric_static.answers.catalog import is_test
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.finding import Finding
from rubric_static.checks.flow.classifier import Classifier
from rubric_static.checks.flow.classifiers import classifiers, without_code
from rubric_static.checks.flow.function_filter import FunctionFilter, best_named, rank, words
from rubric_static.checks.options import doc
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.facts.code import Expr
from rubric_static.graphs.control_flow import guards
from rubric_static.graphs.gaps import damage_in
from rubric_static.graphs.scopes import scopes
from rubric_static.languages import can
from rubric_static.workspace import Workspace, per_workspace

Words = tuple[str, ...]
_CHECK = "{value: fee, from: plan, only: true, of: {name: bill, field: plan}}"
_SCRIPT = """
    function bill(user) {
      const plan = user.seats > 5 ? 'team' : 'solo';
      return { plan, fee: FEE };
    }
"""
_BILL = """
def bill(user):
    plan = "team" if user.seats > 1 else "solo"
    fee = {}
    return dict(plan=plan, fee=fee)
"""
_BILLING = """
    record Bill(String plan, int fee) {}
    class Billing {
        Bill bill(User user) {
            String plan = user.seats() > 1 ? "team" : "solo";
            int fee = %s;
            return new Bill(plan, fee);
        }
    }
"""


@kind("derived")
class Derived(Check, frozen=True):
    """A field's value is worked out from another's, by data or by the tests that choose it.

    It fails only on two paths that give the same source and different values, so that needs `of`.
    """

    value: Annotated[tuple[str, ...], doc("Words for the field that is derived, best first.")]
    from_: Annotated[tuple[str, ...], doc("Words for the field or variable it comes from.")]
    only: Annotated[bool, doc("Whether it must depend on nothing else.")] = False
    of: Annotated[
        FunctionFilter | None, doc("The function that yields the source and the value.")
    ] = None
    counters: Annotated[
        tuple[str, ...],
        doc("Words for counts, such as of retries. What they alone change is no fail."),
    ] = ()

    capability = "paths"
    examples = (
        passes(_CHECK, {"bill.py": _BILL.format("{'team': 30, 'solo': 5}[plan]")}),
        fails(_CHECK, {"bill.py": _BILL.format("0 if user.country == 'NO' else 5")}),
        abstains(_CHECK, {"bill.py": "import api" + _BILL.format("api.fee(plan)")}),
        passes(_CHECK, {"Billing.java": _BILLING % 'plan.equals("team") ? 30 : 5'}),
        fails(_CHECK, {"Billing.java": _BILLING % 'user.country().equals("NO") ? 0 : 5'}),
        abstains(_CHECK, {"Billing.java": _BILLING % "Api.fee(plan)"}),
        passes(_CHECK, {"bill.ts": _SCRIPT.replace("FEE", "{ team: 30, solo: 5 }[plan]")}),
        fails(_CHECK, {"bill.js": _SCRIPT.replace("FEE", "user.country === 'NO' ? 0 : 5")}),
        abstains(_CHECK, {"bill.js": _SCRIPT.replace("FEE", "api.fee(plan)")}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        if self.of and (absent := without_code(workspace, self.of)):
            return absent
        found = classifiers(workspace, self.of) if self.of else None
        known = found.classifiers if found else []
        places = _places(workspace, self.value)
        if found:
            index = scopes(workspace)
            inside = [
                p for p in places if {p.site, index.enclosing(p.site, code.Function)} & found.inner
            ]
            places = inside or places
        # Whatever the field that holds the class is called, it is a source.
        held = (words(slot[-1]) for one in known for slot in one.slots if slot)
        is_class = self.of is not None and self.from_[0] in self.of.field
        from_ = (*self.from_, *(said[-1] for said in held if said and is_class))
        traced = [(place, _origins(workspace, place, self.value, from_)) for place in places]
        derived = [(place, reads) for place, reads in traced if reads.sources]
        evidence = [
            reads.sources[0].span.cite(f"`{place.name}` is worked out from this")
            for place, reads in derived
        ]
        is_clean = derived and all(r.sources and not (self.only and r.others) for _, r in traced)
        # Trying every rule is slow, and a trace that is clean leaves little for it to find.
        endings = [(one, one.samples if is_clean else one.sample) for one in known]
        conflict = next(filter(None, (self._conflict(*pair) for pair in endings)), None)
        if conflict and (self.only or not derived):
            return conflict
        if not derived:
            asked = f"whether `{self.value[0]}` is worked out from `{self.from_[0]}`"
            return undecided(f"it could not be traced {asked}")
        is_consistent = known and not conflict and not any(one.sample.is_cut for one in known)
        for place, reads in traced:
            if damage := damage_in(workspace, place.site.span.source.whole()):
                return undecided(
                    Finding(f"where `{place.name}` comes from", obstacle=damage), evidence
                )
            # A constant beside a constant is harmless if no path shows it to be out of line.
            is_written_out = (
                _is_written_out(place) and is_consistent and not self._is_counted(known)
            )
            is_overwrite = isinstance(place.site, code.Assign) and not self.only
            if (not reads.sources or (self.only and reads.others)) and not (
                is_written_out or is_overwrite
            ):
                other = (reads.others or place.values)[0].span
                reason = f"`{place.name}` at {place.site.span} may depend on `{other.excerpt(40)}`"
                return undecided(reason, [*evidence, other.cite(f"{place.name} reads this")])
        if self.only and (doubt := next(filter(None, map(self._unsteady, known)), None)):
            return undecided(Finding(f"where `{self.value[0]}` comes from", obstacle=doubt))
        place, reads = derived[0]
        source = f"`{reads.sources[0].span.excerpt(40)}`" + (" alone" if self.only else "")
        return passed(Finding(f"`{place.name}`", f"is worked out from {source}"), evidence)

    def _unsteady(self, classifier: Classifier) -> str | None:
        """Why one path has several values, though its source is known."""
        for ending in classifier.samples:
            value, source = ending.slots.get((self.value[0],)), classifier.leaves(ending)[0]
            if value and value.options and source and not source.doubt:
                return value.doubt
        return None

    def _counts(self, ending: Ending) -> frozenset[Question]:
        """The tests on counts that came out the unusual way."""
        turned = (fork.question for fork in ending.path.forks if fork.answer)
        return frozenset(one for one in turned if one.given and rank(one.given.name, self.counters))

    def _is_counted(self, known: list[Classifier]) -> bool:
        return any(self._counts(ending) for one in known for ending in one.sample)

    def _conflict(self, classifier: Classifier, endings: Iterable[Ending]) -> Outcome | None:
        """Two paths with the same source and different values."""
        slots = {slot for ending in classifier.samples for slot in ending.slots}
        name = best_named((slot[0] for slot in slots if len(slot) == 1), self.value)
        if not name or not rank(name, self.value[:1]):
            return None
        first: dict[Hashable, Leaf] = {}
        for ending in endings:
            value, source = ending.slots.get((name,)), classifier.leaves(ending)[0]
            if ending.doubt or not value or not source or source.doubt:
                continue
            # Two sentences may well describe the same thing.
            if value.doubt or " " in value.shown:
                continue
            earlier = first.setdefault((source.shown, self._counts(ending)), value)
            if earlier.shown != value.shown:
                both = f"{earlier.shown} on one path and {value.shown} on another"
                reason = Finding(classifier.name, f"gives {source.shown} the {name} {both}")
                place = classifier.function.span
                return failed(
                    reason,
                    [
                        (one.span or place).cite(f"{source.shown} gets {one.shown}")
                        for one in (earlier, value)
                    ],
                )
        return None

    def describe(self) -> str:
        return f"{self.value[0]} is worked out from {self.from_[0]}{' alone' if self.only else ''}"


@per_workspace
def _places(workspace: Workspace, value: Words) -> list[Filling]:
    def pick(names: list[str]) -> str | None:
        return best_named(names, value)

    index = scopes(workspace)
    places = [
        place
        for place in fillings(workspace, pick) or variable_fillings(workspace, pick)
        if not place.site.span.source.unchanged and not is_test(place.site.span.source.name)
        if isinstance(place.site, code.Function) or index.enclosing(place.site, code.Function)
        if can(place.site.span.source.language, "paths") and not _copies(workspace, place)
    ]
    word = next((w for w in value if any(rank(place.name, [w]) for place in places)), "")
    return [place for place in places if rank(place.name, [word])]


@per_workspace
def _origins(workspace: Workspace, place: Filling, value: Words, from_: Words) -> Origins:
    name = best_named((other for other in place.beside if other != place.name), from_)
    source = _bare(place.beside[name]) if name else None

    def is_source(expr: Expr) -> bool:
        if source is None:
            return _is_named_as_source(expr, value, from_)
        if isinstance(expr, code.Name) and isinstance(source, code.Name):
            return reaching(workspace, expr) == reaching(workspace, source) != []
        return type(expr) is type(source) and expr.span.text == source.span.text

    if not isinstance(place.site, code.Assign):
        found = origins(workspace, place.values, is_source)
        if found.sources or found.others:
            return found
    # A constant, or a later change, depends on the tests that lead to it.
    tests = (test for _, test in guards(workspace, place.site))
    return origins(workspace, [*place.values, *tests], is_source)


def _is_named_as_source(expr: Expr, value: Words, from_: Words) -> bool:
    if isinstance(expr, code.Index) and isinstance(expr.index, code.Constant):
        name = str(expr.index.value)
    else:
        name = expr.name if isinstance(expr, code.Name | code.Attribute) else ""
    fit = rank(name, from_) if name.islower() else None
    return fit is not None and fit[0] < 2 and not rank(name, value)


def _bare(expr: Expr) -> Expr:
    """`tier` for `tier.value`."""
    is_label = isinstance(expr, code.Attribute) and expr.name in ("name", "value", "__name__")
    return expr.target if is_label and isinstance(expr, code.Attribute) else expr


def _is_constant(expr: Expr) -> bool:
    return isinstance(expr, code.Constant) or (code.dotted(expr) or "")[:1].isupper()


def _is_written_out(place: Filling) -> bool:
    others = [expr for name, expr in place.beside.items() if name != place.name]
    return _is_constant(place.values[0]) and any(map(_is_constant, others))


def _copies(workspace: Workspace, place: Filling) -> bool:
    """It takes the field from a finished record that it was given, as `to_dict` does."""
    match _bare(place.values[0]):
        case code.Attribute(target=code.Name() as record, name=name) if (
            name.strip("_") == place.name
        ):
            is_given = all(d.kind == "parameter" for d in reaching(workspace, record))
            return is_given and (record.name == "self" or isinstance(place.site, code.Dictionary))
    return False
