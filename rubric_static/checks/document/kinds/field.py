import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.document import terms
from rubric_static.checks.document.documents import (
    MAY_BE_MEANT,
    Globs,
    mentioned_elsewhere,
    reports,
    unread_report,
)
from rubric_static.checks.document.sections import Heading, titled
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.english.field_values import FieldValue, field_value, opening_value
from rubric_static.english.stance import is_hypothetical, stance
from rubric_static.facts.document import Excerpt
from rubric_static.workspace import Workspace

_MOST_MENTIONS = 200


@kind("field")
class HasField(Check, frozen=True):
    """A labelled field of a report has one of some values.

    The value may follow the label on its line, on the next line, in a table or as a key's value.
    It abstains if the value is hedged, or if two fields of that label differ.
    """

    label: Annotated[tuple[Heading, ...], doc("The field's label; any one will do.")]
    one_of: Annotated[tuple[str, ...], doc("The values that pass.")]
    rivals: Annotated[tuple[str, ...], doc("Other values of the same scale, which fail.")] = ()
    also_label: Annotated[
        tuple[Heading, ...],
        doc("Vaguer labels, such as Status. They count only with a value from the scale."),
    ] = ()
    exact: Annotated[
        bool, doc("Whether the value must stand alone, in the letter case that is given.")
    ] = True
    files: Annotated[Globs, doc("The files to read. By default, the report.")] = ()

    examples = (
        passes("{label: Risk, one_of: [LOW, HIGH]}", {"risk.md": "## Risk\n**HIGH**, no backup."}),
        passes("{label: Risk, one_of: [LOW, HIGH]}", {"risk.json": '{"risk": "LOW"}'}),
        fails("{label: Risk, one_of: [LOW, HIGH]}", {"risk.md": "Risk: MOSTLY LOW"}),
        fails("{label: Risk, one_of: LOW}", {"risk.md": "Risk: HIGH. It is not LOW."}),
        abstains("{label: Risk, one_of: LOW}", {"risk.md": "Risk: LOW\n\nRisk: HIGH"}),
    )

    def __post_init__(self) -> None:
        if not all(value.strip() for value in (*self.one_of, *self.rivals)):
            raise ValueError("a value is blank")

    def run(self, workspace: Workspace) -> Outcome:
        vague = [value for value in self._values(workspace, self.also_label) if value.word]
        values = self._values(workspace, self.label) or vague or self._unlabelled(workspace)
        if not values:
            return self._without_field(workspace)
        answers = {self._allows(value) for value in values}
        cited = [value.place.cite(f"the {self._name} is given here") for value in values[:5]]
        if None in answers:
            return undecided(f"the {self._name} is not plainly one value", cited)
        if True in answers and len({value.place.text.casefold() for value in values}) > 1:
            return undecided(f"the report gives more than one {self._name}", cited)
        subject, observed = f"the {self._name}", f"is '{values[0].place.shortened()}'"
        if True in answers:
            against = self._mentions(workspace, self._spelled(self.rivals), ("asserted",))
        elif not self.rivals:
            # Without a scale to tell them apart, such words are the results of single tests.
            against = (value.place for value in vague if self._allows(value) is not False)
        elif values[0].word:
            against = self._mentions(workspace, self.one_of, ("asserted",))
        else:
            against = self._mentions(workspace, self._spelled(self.one_of), MAY_BE_MEANT)
        if mention := next(against, None):
            cited.append(mention.cite("this says otherwise"))
            return undecided(
                Finding(subject, observed, obstacle=f"{mention.span} also says {mention.text}"),
                cited,
            )
        if True in answers:
            return passed(Finding(subject, observed), cited)
        return failed(Finding(subject, observed, listing(self.one_of)), cited)

    @property
    def _name(self) -> str:
        return str(self.label[0]).casefold()

    def _spelled(self, words: tuple[str, ...]) -> tuple[str, ...]:
        lower = () if self.exact else map(str.lower, words)
        return (*words, *map(str.capitalize, words), *lower)

    @property
    def _scale(self) -> re.Pattern[str]:
        return terms.exact((*self.one_of, *self.rivals), True, True)

    def _values(self, workspace: Workspace, labels: Sequence[Heading]) -> list[FieldValue]:
        return [
            value
            for document in reports(workspace, self.files)
            for section in titled(workspace, document, labels)[:_MOST_MENTIONS]
            if not is_hypothetical(Excerpt(document, section.start, section.body))
            if (value := field_value(document, section, self._scale))
            if not workspace.is_set_apart(value.place.span)
        ]

    def _unlabelled(self, workspace: Workspace) -> list[FieldValue]:
        """Values as in "my verdict is PASS"; where the scale is known, also "this is CRITICAL"."""
        introductions = rf"{re.escape(self._name)} is "
        if self.rivals and not self.exact:
            introductions += r"|^\W*|\b(?:is|as) |: "
        introduced = re.compile(rf"(?:{introductions})$", re.IGNORECASE)
        return [
            opening_value(Excerpt(mention.document, mention.start, passage.end), self._scale)
            for mention in self._mentions(workspace, (*self.one_of, *self.rivals), ("asserted",))
            if (passage := mention.passage).kind in ("text", "heading")
            if introduced.search(mention.document.text[passage.start : mention.start][-80:])
        ]

    def _allows(self, value: FieldValue) -> bool | None:
        if value.form == "unclear" or (value.form == "in_sentence" and self.exact):
            return None
        if value.word is None:
            # PASSED for PASS is a near miss that a judge may accept.
            words = value.place.text.casefold()
            return None if any(wanted.casefold() in words for wanted in self.one_of) else False
        if value.word.casefold() not in map(str.casefold, self.one_of):
            return None if value.form == "extended" else False
        if value.form == "extended":
            return False if self.exact else None
        return True if value.word in self.one_of or not self.exact else None

    def _mentions(
        self, workspace: Workspace, words: tuple[str, ...], readings: Sequence[str]
    ) -> Iterator[Excerpt]:
        for document in reports(workspace, self.files) if words else ():
            matches = terms.exact(words, False, True).finditer(document.text)
            for match in islice(matches, _MOST_MENTIONS):
                if stance(mention := Excerpt(document, *match.span())) in readings:
                    yield mention

    def _without_field(self, workspace: Workspace) -> Outcome:
        if mention := next(
            self._mentions(workspace, self._spelled(self.one_of), MAY_BE_MEANT), None
        ):
            cited = [mention.cite(f"{mention.text} is said here")]
            return undecided(
                f"{mention.span} says {mention.text}, but not as the {self._name}", cited
            )
        doubt = unread_report(workspace, self.files) or mentioned_elsewhere(
            workspace, self.files, terms.exact(self.one_of, False, True)
        )
        if any(d.is_foreign for d in reports(workspace, self.files)) and self._name.isascii():
            doubt = doubt or "the report may give it in another language"
        return quantify(f"a field labelled '{self.label[0]}'", (), gaps=[doubt])

    def describe(self) -> str:
        return f"the report's {self._name} is {'exactly ' * self.exact}{listing(self.one_of)}"
