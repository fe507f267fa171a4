from collections.abc import Iterable, Iterator
from typing import Annotated

from rubric_static.analysis.paths.endings import NOTHING, Ending, Leaf
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.finding import Finding
from rubric_static.checks.flow.classifier import Classifier
from rubric_static.checks.flow.classifiers import Found, classifiers, without_code
from rubric_static.checks.flow.function_filter import FunctionFilter
from rubric_static.checks.options import Count, doc
from rubric_static.checks.outcome import Outcome, passed, undecided
from rubric_static.checks.quantifier import counted, quantify
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.facts.source import Span
from rubric_static.workspace import Workspace

_SIZE = "def size(n):\n  if n > 99:\n    return 'large'\n  return 'small'\n"
_BOX = 'class Box { String size(int n) { return n > 9 ? "large" : %s; } }'


@kind("distinct_values")
class DistinctValues(Check, frozen=True):
    """How many distinct values a function can yield. Values that are only declared do not count."""

    of: Annotated[FunctionFilter, doc("The function.")]
    count: Annotated[Count, doc("How many values.")]

    capability = "paths"
    examples = (
        passes("{of: size, count: 2}", {"size.py": _SIZE}),
        fails("{of: size, count: 3}", {"size.py": _SIZE + "  return 'medium'"}),
        abstains(
            "{of: size, count: 3}",
            {"size.py": "import ui\n" + _SIZE.replace("'small'", "ui.size(n)")},
        ),
        passes("{of: size, count: 2}", {"Box.java": _BOX % '"small"'}),
        fails("{of: size, count: 3}", {"Box.java": _BOX % '"small"'}),
        abstains("{of: size, count: 3}", {"Box.java": _BOX % "Ui.label(n)"}),
        passes("{of: size, count: 2}", {"size.ts": "const size = (n) => (n > 9 ? 'L' : 'S');"}),
        fails("{of: size, count: 3}", {"size.js": "const size = (n) => (n > 9 ? 'L' : 'S');"}),
        abstains("{of: size, count: 3}", {"size.js": "const size = (n) => (n > 9 ? 'L' : ui(n));"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        if absent := without_code(workspace, self.of):
            return absent
        found = classifiers(workspace, self.of)
        if not found.classifiers:
            return undecided(str(found.doubt))
        best = max(found.classifiers, key=lambda one: len(_classes(one, one.samples)))
        leaves = _classes(best, best.samples)
        if len(leaves) < self.count.min or self.count.max is not None:
            leaves = _classes(best, best.sample)
        candidates = [
            passed(
                Finding(best.name, f"yields {leaf.shown}", place=leaf.span or best.function.span)
            )
            for leaf in leaves
        ]
        outcome = quantify(
            "a distinct value",
            candidates,
            gaps=self._gaps(found),
            searched=[best.function.span.cite(best.name)],
            count=self.count,
            within=f"in what {best.name} yields",
        )
        return counted(outcome, best.name, "can yield", "distinct value")

    def _gaps(self, found: Found) -> Iterator[str | None]:
        """Why the paths that were tried may have missed a value."""
        yield found.doubt
        for one in found.classifiers:
            yielded = one.yielded(one.sample)
            if other := next((leaf for leaf in yielded if not one.classes_of(leaf)), None):
                yield f"{one.name} also yields {other.shown}, which is none of the classes"
            endings = one.every_ending
            leaves = [leaf for ending in endings for leaf in one.leaves(ending) if leaf]
            yield from (ending.doubt for ending in endings)
            yield from (leaf.doubt for leaf in leaves)
            if {leaf.shown for leaf in leaves} - {leaf.shown for leaf in (*yielded, NOTHING)}:
                yield f"{one.name} yields more where several conditions match"
            if unused := self._written_but_not_yielded(one):
                yield f"`{unused.excerpt()}` at {unused} names another class, and is never reached"

    def _written_but_not_yielded(self, classifier: Classifier) -> Span | None:
        """Where the code that it uses gives another class, and does not only test for it."""
        yielded = classifier.yielded(classifier.sample)
        missing = {name.lower() for name in self.of.returns or ()}
        missing -= {name for leaf in yielded for name in self.of.classes_of(leaf)[:1]}
        index = classifier.caller.state.symbols.scopes
        used = sorted(classifier.entered, key=lambda f: (f.span.source.path, f.span.start))
        text = " ".join(function.span.text for function in used)
        for assign in index.all(code.Assign):
            name = code.dotted(assign.targets[0])
            is_table = isinstance(assign.value, code.Collection | code.Dictionary)
            if name and is_table and index.around[assign].node is None and name in text:
                used.append(assign)
        for node in code.walk(*used):
            name = str(node.value) if isinstance(node, code.Constant) else getattr(node, "name", "")
            user = index.parent.get(node)
            is_tested = (
                isinstance(user, code.Operation | code.Case) or getattr(user, "key", None) is node
            )
            is_other = missing.intersection(self.of.classes_of(Leaf(name, (name,))) if name else ())
            if (
                isinstance(node, code.Constant | code.Name | code.Attribute)
                and is_other
                and not is_tested
                and not index.is_callee(node)
            ):
                return node.span
        return None

    def describe(self) -> str:
        return f"{self.of} can yield {self.count} distinct values"


def _classes(classifier: Classifier, endings: Iterable[Ending]) -> list[Leaf]:
    return [leaf for leaf in classifier.yielded(endings) if classifier.classes_of(leaf)]
