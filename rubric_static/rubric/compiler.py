"""Compiles the check language, from YAML nodes to checks."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Annotated

from msgspec import Meta
from yaml import Node, ScalarNode

from rubric_static.checks.base import Check, Direction
from rubric_static.checks.combinators import All, Any, Bounds, Labelled, Not, WeightedParts
from rubric_static.checks.conditional import IfThen
from rubric_static.checks.options import AT_LEAST_ONE, Count
from rubric_static.checks.registry import COMBINATORS, COMPANIONS, find_kind, kind_names
from rubric_static.checks.several import Several
from rubric_static.errors import did_you_mean
from rubric_static.languages.yaml_nodes import entries
from rubric_static.rubric.mistakes import Gathering, mistake
from rubric_static.rubric.typed_values import ValueBuilder

NamedCheck = Callable[[str, Mapping[str, Node], Node], Check]
"""Gives the check for a `use`: from its name, its variables, and the node to blame."""

_KEYS = (*COMBINATORS, *COMPANIONS, "check", "what")
_Weight = Annotated[float, Meta(gt=0, le=1e9)]


class Compiler:
    def __init__(self, variables: Mapping[str, Node], named_check: NamedCheck) -> None:
        self.values = ValueBuilder(variables, self.check)
        self._named_check = named_check

    def check(self, node: Node) -> Check:
        return self.with_extras(node, ())[0]

    def with_extras(self, node: Node, extras: tuple[str, ...]) -> tuple[Check, dict[str, Node]]:
        """The check in a mapping, and the values of the other keys that may stand beside it."""
        errors = Gathering()
        given = self.values.mapping(node, None, errors)
        beside = {key: given.pop(key) for key in extras if key in given}
        unknown = [k for k in given if k not in _KEYS and not find_kind(k)]
        for key, _ in entries(self.values.resolve(node)) if unknown else ():  # type: ignore[arg-type]
            if key.value in unknown:
                hint = did_you_mean(key.value, [*kind_names(), *_KEYS, *extras])
                errors.problems.append((key, f"unknown key '{key.value}'. {hint}"))
                given.pop(key.value, None)
        if unknown and not given:
            errors.finish()
        what = errors.attempt(self.values.build, given.pop("what"), str) if "what" in given else ""
        check: Check = errors.attempt(self._compile, node, given)
        errors.finish()
        return Labelled(check, what) if what else check, beside

    def _compile(self, node: Node, given: dict[str, Node]) -> Check:
        if not given:
            raise mistake(node, "there is no check here. Add one, such as 'file: README.md'.")
        heads = [key for key in given if key not in COMPANIONS or COMPANIONS[key] not in given]
        for key in heads:
            # A custom kind may have the name of a companion.
            if key in COMPANIONS and not find_kind(key):
                raise mistake(node, _alone(key))
        if len(heads) > 1 and set(heads) != {"necessary", "sufficient"}:
            keys = ", ".join(heads)
            raise mistake(node, f"one check has several keys ({keys}). List them under 'all'.")
        if "if" in given:
            return self._conditional(node, given)
        if "any" in given:
            return self._any(given)
        if "parts" in given:
            return self._parts(given)
        if "use" in given:
            return self._use(given)
        if given.keys() <= {"necessary", "sufficient"}:
            errors = Gathering()
            sides = {key: errors.attempt(self._conjunction, value) for key, value in given.items()}
            errors.finish()
            return Bounds(**sides)
        [(key, value)] = given.items()
        if key == "all":
            return All(self.values.build(value, tuple[Check, ...]))
        if key == "not":
            return Not(self.check(value))
        if key == "check":
            return self._conjunction(value)
        built: Check = self.values.build(value, find_kind(key))
        return built

    def _conjunction(self, node: Node) -> Check:
        checks: tuple[Check, ...] = self.values.build(node, tuple[Check, ...])
        return checks[0] if len(checks) == 1 else All(checks)

    def _any(self, given: dict[str, Node]) -> Check:
        checks = self.values.build(given["any"], tuple[Check, ...])
        count = self.values.build(given["count"], Count) if "count" in given else AT_LEAST_ONE
        if count.min > len(checks):
            raise mistake(given["count"], f"'any' lists only {len(checks)}. Lower the count.")
        return Any(checks) if count == AT_LEAST_ONE else Several(checks, count)

    def _conditional(self, node: Node, given: dict[str, Node]) -> Check:
        if "then" not in given:
            raise mistake(node, "'if' needs 'then' beside it.")
        errors = Gathering()
        condition = errors.attempt(self._conjunction, given["if"])
        then = errors.attempt(self._conjunction, given["then"])
        otherwise = errors.attempt(self._otherwise, given["else"]) if "else" in given else None
        errors.finish()
        return IfThen(condition, then, otherwise)

    def _otherwise(self, node: Node) -> Check | Direction:
        if not isinstance(self.values.resolve(node), ScalarNode):
            return self._conjunction(node)
        verdict: Direction = self.values.build(node, Direction)
        return verdict

    def _parts(self, given: dict[str, Node]) -> Check:
        errors = Gathering()
        parts = [errors.attempt(self._part, item) for item in self.values.items(given["parts"])]
        requires = errors.attempt(self._conjunction, given["requires"]) if len(given) > 1 else None
        errors.finish()
        return WeightedParts(tuple(parts), requires)

    def _part(self, node: Node) -> tuple[Fraction, Check]:
        check, beside = self.with_extras(node, ("weight",))
        weight = self.values.build(beside["weight"], _Weight) if beside else 1
        return Fraction(str(weight)), check

    def _use(self, given: dict[str, Node]) -> Check:
        errors = Gathering()
        overrides = self.values.mapping(given["with"], None, errors) if "with" in given else {}
        errors.finish()
        name = self.values.build(given["use"], str)
        resolved = {key: self.values.resolve(value) for key, value in overrides.items()}
        return self._named_check(name, resolved, given["use"])


def _alone(companion: str) -> str:
    message = f"'{companion}' needs '{COMPANIONS[companion]}' beside it."
    if companion == "count":
        return f"{message} A kind's own count goes inside its options."
    return message
