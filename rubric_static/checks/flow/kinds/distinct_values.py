from typing import Annotated

from rubric_static.analysis.symbolic.exploration import NOTHING, Leaf
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.flow.classifier import Classifier
from rubric_static.checks.flow.classifiers import Found, classifiers, without_code
from rubric_static.checks.flow.function_roles import Role
from rubric_static.checks.options import Count, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.facts.source import Span
from rubric_static.workspace import Workspace

_SIZE = "def size(n):\n  if n > 99:\n    return 'large'\n  return 'small'\n"


@kind("distinct_values")
class DistinctValues(Check, frozen=True):
    """How many distinct values a function can yield. Values that are only declared do not count."""

    of: Annotated[Role, doc("The function.")]
    count: Annotated[Count, doc("How many values.")]

    examples = (
        passes("{of: size, count: 2}", {"size.py": _SIZE}),
        fails("{of: size, count: 3}", {"size.py": _SIZE + "  return 'medium'"}),
        abstains(
            "{of: size, count: 3}",
            {"size.py": "import ui\n" + _SIZE.replace("'small'", "ui.size(n)")},
        ),
    )

    def run(self, workspace: Workspace) -> Outcome:
        if absent := without_code(workspace, self.of):
            return absent
        found = classifiers(workspace, self.of)
        if not found.classifiers:
            return undecided(str(found.doubt))
        best = max(found.classifiers, key=lambda one: len(self._known(one.yielded())))
        known = self._known(best.yielded())
        is_enough = self.count.allows(len(known), float("inf")) is not None
        doubt = None if is_enough else found.doubt or self._doubt(found)
        allowed = self.count.allows(len(known), float("inf") if doubt else len(known))
        reason = f"{best.name} can yield {listing([leaf.shown for leaf in known][:8], 'and')}"
        evidence = [
            (leaf.span or best.function.span).cite(f"{leaf.shown} is yielded") for leaf in known
        ]
        if allowed is None:
            return undecided(f"{reason}, but {doubt}", evidence)
        return (
            passed(reason, evidence)
            if allowed
            else failed(f"{reason}, not {self.count} values", evidence)
        )

    def _known(self, values: list[Leaf]) -> list[Leaf]:
        return [leaf for leaf in values if self.of.classes_of(leaf)]

    def _doubt(self, found: Found) -> str | None:
        """Why the paths that were tried may have missed a value."""
        for one in found.classifiers:
            if len(one.yielded()) > len(self._known(one.yielded())):
                return f"{one.name} also yields values that are none of the classes"
            if unused := self._written_but_not_yielded(one):
                return f"`{unused.excerpt()}` at {unused} names another class, and is never reached"
            endings = one.every_ending
            leaves = [leaf for ending in endings for leaf in one.leaves(ending) if leaf]
            causes = [ending.doubt for ending in endings] + [leaf.doubt for leaf in leaves]
            tried = {leaf.shown for leaf in (*one.yielded(), NOTHING)}
            if any(leaf.shown not in tried and not leaf.doubt for leaf in leaves):
                causes.append(f"{one.name} yields more where several conditions match")
            if doubt := next(filter(None, causes), None):
                return doubt
        return None

    def _written_but_not_yielded(self, classifier: Classifier) -> Span | None:
        seen = {name.lower() for leaf in classifier.yielded() for name in leaf.names}
        functions = sorted(classifier.entered, key=lambda f: (f.span.source.path, f.span.start))
        for node in code.walk(*functions) if self.of.returns else ():
            if isinstance(node, code.Return | code.Assign) and node.value:
                name = node.value.span.text.rpartition(".")[2].strip("'\"")
                if name.lower() not in seen and self.of.classes_of(Leaf(name, (name,))):
                    return node.span
        return None

    def describe(self) -> str:
        return f"{self.of} can yield {self.count} distinct values"
