from typing import Annotated

from rubric_static.analysis.paths.endings import Slot
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.finding import Finding
from rubric_static.checks.flow.classifier import Classifier
from rubric_static.checks.flow.classifiers import classifiers, without_code
from rubric_static.checks.flow.function_filter import FunctionFilter, rank, words
from rubric_static.checks.options import doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.graphs.scopes import scopes
from rubric_static.workspace import Workspace

_CHECK = "{of: quote, field: currency}"
_SHOP = "record Quote(%s) {}\nclass Shop { Quote quote(String item) { return %s; } }"


@kind("result_field")
class ResultField(Check, frozen=True):
    """The record that a function returns has a field, whether it is an object or a mapping."""

    of: Annotated[FunctionFilter, doc("The function.")]
    field: Annotated[
        tuple[str, ...],
        doc("Words for its name. Any but the first needs a value from `holding` too."),
    ]
    holding: Annotated[
        tuple[str, ...], doc("Words for its values. A field that holds two of them counts too.")
    ] = ()

    capability = "paths"
    examples = (
        passes(_CHECK, {"shop.py": "def quote(item):\n  return dict(price=3, currency='EUR')"}),
        fails(_CHECK, {"shop.py": "def quote(item):\n  return {'price': 3}  # currency"}),
        abstains(_CHECK, {"shop.py": "import api\ndef quote(item):\n  return api.quote(item)"}),
        passes(
            _CHECK, {"Shop.java": _SHOP % ("int price, String currency", 'new Quote(3, "EUR")')}
        ),
        fails(_CHECK, {"Shop.java": _SHOP % ("int price", "new Quote(3)")}),
        abstains(
            _CHECK,
            {"Shop.java": "class Shop { Api.Quote quote(String item) { return Api.ask(item); } }"},
        ),
        passes(_CHECK, {"shop.ts": "const quote = (currency) => ({ price: 3, currency });"}),
        fails(_CHECK, {"shop.js": "const quote = (item) => ({ price: 3 });"}),
        abstains(_CHECK, {"shop.js": "const quote = (item) => ({ price: 3, ...lookUp(item) });"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        if absent := without_code(workspace, self.of):
            return absent
        found = classifiers(workspace, self.of)
        outcomes = [
            self._test(workspace, one)
            for one in found.classifiers
            if any(ending.record for ending in one.samples)
        ]
        if best := next((outcome for outcome in outcomes if outcome.verdict != "fail"), None):
            return best
        if found.doubt or not outcomes:
            return undecided(found.doubt or f"{self.of} returns no record with named fields")
        return outcomes[0]

    def _test(self, workspace: Workspace, classifier: Classifier) -> Outcome:
        endings = [ending for ending in classifier.samples if ending.record]
        record = endings[0].record or classifier.function.span
        held: dict[Slot, set[str]] = {}
        for ending in endings:
            for slot, leaf in ending.slots.items():
                said = (word for name in leaf.names[:1] if " " not in name for word in words(name))
                held.setdefault(slot, set()).update(word for word in said if word in self.holding)
        owner = f"the result of {classifier.name}"
        for slot, values in held.items():
            if (
                slot
                and all(slot in ending.slots for ending in endings)
                and self._is_it(classifier, slot, values)
            ):
                role = "" if rank(slot[0], self.field[:1]) else f", taken as the {self.field[0]}"
                return passed(Finding(owner, f"has the field `{slot[0]}`{role}", place=record))
        names = list(dict.fromkeys(f"`{slot[0]}`" for slot in held if slot))
        finding = Finding(owner, f"has only {listing(names, 'and')}", f"`{self.field[0]}`", record)
        if doubt := self._doubt(workspace, classifier, held):
            return undecided(
                Finding(f"whether {owner} has `{self.field[0]}`", place=record, obstacle=doubt)
            )
        return failed(finding)

    def _is_it(self, classifier: Classifier, slot: Slot, values: set[str]) -> bool:
        if slot in classifier.slots and set(self.field) & set(classifier.wanted.field):
            return True
        fit = rank(slot[0], self.field)
        if fit and (values or (fit[0] < 2 and fit[1] == 0)):
            return True
        return len(values) > 1 and slot not in classifier.slots

    def _doubt(
        self, workspace: Workspace, classifier: Classifier, held: dict[Slot, set[str]]
    ) -> str | None:
        if unknown := next(
            (e.slots[("?",)] for e in classifier.samples if ("?",) in e.slots), None
        ):
            return unknown.doubt or f"{classifier.name} returns a field whose name is not known"
        related = (*self.field, *self.holding)
        for slot, values in held.items():
            if (values and slot not in classifier.slots) or any(
                rank(name, related) for name in slot
            ):
                return f"`{'.'.join(slot)}` may be that field"
        for cls in scopes(workspace).all(code.Class):
            members: list[code.Field | code.Function] = [
                *cls.fields,
                *(method for method in cls.methods if len(method.parameters) < 2),
            ]
            is_record = any(ending.record == cls.span for ending in classifier.samples)
            for member in members:
                if rank(member.name, self.field if is_record else self.field[:1]):
                    return f"{cls.name} has `{member.name}`"
        return next((ending.lost for ending in classifier.samples if ending.lost), None)

    def describe(self) -> str:
        return f"what {self.of} returns has a field for {self.field[0]}"
