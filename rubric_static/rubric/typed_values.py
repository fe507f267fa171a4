"""Builds typed options from YAML nodes, gathering every mistake with its line."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from rubric_static.checks.base import Check
from rubric_static.checks.combinators import Labelled
from rubric_static.checks.options import Alias, Pattern, TextOption
from rubric_static.errors import did_you_mean
from rubric_static.languages.yaml_nodes import entries, scalar
from rubric_static.rubric.mistakes import Gathering, Invalid, mistake

VARIABLE = re.compile(r"\$([a-z][a-z0-9_]*)")
NO_DEFAULT = "has no value under 'vars'. Give it one there, or through 'with'."
_WORDS = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}
# A variable's patterns are built wherever it is used, and the same object is quick to compare.
_pattern = lru_cache(maxsize=1024)(Pattern)


class Option(msgspec.Struct, frozen=True):
    attribute: str
    type: Any
    required: bool

    @property
    def aliases(self) -> list[str]:
        return [note.name for note in get_args(self.type) if isinstance(note, Alias)]


class _FrozenDict(dict[str, Any]):
    """Lets a check be hashed, so that equal checks run once."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


@cache
def options_of(struct: type[msgspec.Struct]) -> dict[str, Option]:
    """A struct's fields, by the name that check files use."""
    hints = get_type_hints(struct, include_extras=True)
    return {
        field.name.removesuffix("_"): Option(field.name, hints[field.name], field.required)
        for field in msgspec.structs.fields(struct)
    }


class ValueBuilder:
    def __init__(
        self, variables: Mapping[str, Node], build_check: Callable[[Node], Check] | None = None
    ) -> None:
        self._variables = variables
        self._build_check = build_check
        self._structs: dict[tuple[Node, type], Any] = {}
        """A variable may hold a large vocabulary, and be used many times."""

    def resolve(self, node: Node) -> Node:
        """The node that an unquoted `$name` stands for."""
        for _ in range(len(self._variables) + 1):
            # A dict cannot quote, so in one that has no variables `$name` is only text.
            may_refer = self._variables or node.start_mark
            plain = may_refer and isinstance(node, ScalarNode) and not node.style
            if not plain or not (found := VARIABLE.fullmatch(node.value)):
                return node
            if found[1] not in self._variables:
                hint = did_you_mean(found[1], self._variables)
                raise mistake(
                    node, f"'{found[1]}' is not under 'vars'. {hint} Quote it if it is text."
                )
            if self._variables[found[1]].tag.endswith(":null"):
                raise mistake(node, f"'{found[1]}' {NO_DEFAULT}")
            node = self._variables[found[1]]
        raise mistake(node, "these variables refer to each other. Give one of them a value.")

    def mapping(
        self, node: Node, allowed: Collection[str] | None, errors: Gathering
    ) -> dict[str, Node]:
        """A mapping's values. An unknown or repeated key is a mistake, and is left out."""
        node = self.resolve(node)
        if not isinstance(node, MappingNode):
            raise mistake(node, f"expected keys and values, not {_shown(node)}.")
        found: dict[str, Node] = {}
        for key, value in entries(node):
            if not isinstance(key, ScalarNode):
                errors.problems.append((key, "a key must be text. Put it in quotes."))
            elif key.value in found:
                errors.problems.append((key, f"'{key.value}' is given twice. Keep one."))
            elif allowed is not None and key.value not in allowed:
                hint = did_you_mean(key.value, allowed)
                errors.problems.append((key, f"unknown key '{key.value}'. {hint}"))
            else:
                found[key.value] = value
        return found

    def items(self, node: Node) -> list[Node]:
        """A list's items, with variables spliced in. A single value is a list of one."""
        node = self.resolve(node)
        if not isinstance(node, SequenceNode):
            return [node]
        if not node.value:
            raise mistake(node, "the list is empty. Add an item, or remove the key.")
        spliced = [self.items(i) if self.resolve(i) is not i else [i] for i in node.value]
        return [item for group in spliced for item in group]

    def build(self, node: Node, wanted: Any) -> Any:
        node = self.resolve(node)
        origin, arguments = get_origin(wanted), get_args(wanted)
        if origin is Annotated:
            return self._constrained(node, wanted)
        if origin in (Union, UnionType):
            return self._union(node, arguments)
        if origin in (tuple, dict):
            errors = Gathering()
            if origin is tuple:
                built: Any = tuple(
                    errors.attempt(self.build, item, arguments[0]) for item in self.items(node)
                )
            else:
                built = _FrozenDict(
                    (key, errors.attempt(self.build, value, arguments[1]))
                    for key, value in self.mapping(node, None, errors).items()
                )
            errors.finish()
            return built
        if wanted is Check and self._build_check:
            return self._build_check(node)
        if origin is None and issubclass(wanted, msgspec.Struct):
            if (node, wanted) not in self._structs:
                self._structs[node, wanted] = self._struct(node, wanted)
            return self._structs[node, wanted]
        if origin is not Literal and not issubclass(origin or wanted, (*_WORDS, TextOption)):
            raise mistake(node, f"this option's type, {wanted}, cannot be read. Mend its kind.")
        return _scalar(node, wanted)

    def _constrained(self, node: Node, wanted: Any) -> Any:
        inner = get_args(wanted)[0]
        value = self.build(node, inner)
        try:
            return msgspec.convert(value, wanted) if inner in _WORDS else value
        except msgspec.ValidationError as error:
            raise mistake(node, f"{value!r} is out of range. {error}.") from error

    def _union(self, node: Node, members: tuple[Any, ...]) -> Any:
        if isinstance(node, ScalarNode):
            value = scalar(node)
            if type(value) in members or (type(value) is int and float in members):
                return value
        choices = [member for member in members if member is not NoneType]
        choices.sort(key=lambda member: not _has_shape(node, member))
        failures = []
        for member in choices:
            try:
                return self.build(node, member)
            except Invalid as error:
                failures.append(error)
        raise failures[0]

    def _struct(self, node: Node, wanted: type[msgspec.Struct]) -> Any:
        options = options_of(wanted)
        shorthand = getattr(wanted, "shorthand", None)
        errors = Gathering()
        if isinstance(node, ScalarNode) and scalar(node) is None:
            given = {}
        elif shorthand and not isinstance(node, MappingNode):
            given = {shorthand: node}
        else:
            given = self._by_option(node, wanted, errors)
        what = None if "what" in options else given.pop("what", None)
        if not errors.problems:
            missing = [
                key for key, option in options.items() if option.required and key not in given
            ]
            errors.problems += [(node, f"'{key}' is missing. Add it.") for key in missing]
        values = {
            options[key].attribute: errors.attempt(self.build, value, options[key].type)
            for key, value in given.items()
        }
        errors.finish()
        try:
            built: Any = wanted(**values)
        except ValueError as error:
            raise mistake(node, f"{error}.") from error
        return Labelled(built, self.build(what, str)) if what else built

    def _by_option(
        self, node: Node, wanted: type[msgspec.Struct], errors: Gathering
    ) -> dict[str, Node]:
        """A mapping's values, each under its option's own name."""
        options = options_of(wanted)
        names = {key: name for name, option in options.items() for key in (name, *option.aliases)}
        if issubclass(wanted, Check):
            names["what"] = "what"
        given: dict[str, Node] = {}
        for key, value in self.mapping(node, names, errors).items():
            if names[key] in given:
                errors.problems.append((value, f"'{key}' repeats an option. Keep '{names[key]}'."))
            given[names[key]] = value
        return given


def _has_shape(node: Node, wanted: Any) -> bool:
    origin = get_origin(wanted)
    if origin is tuple:
        return isinstance(node, SequenceNode)
    if origin is dict or (isinstance(wanted, type) and issubclass(wanted, msgspec.Struct)):
        return isinstance(node, MappingNode)
    return isinstance(node, ScalarNode)


def _scalar(node: Node, wanted: Any) -> Any:
    if not isinstance(node, ScalarNode) or (node.value == "" and not node.style):
        raise mistake(node, f"expected {_WORDS.get(wanted, 'text')}, not {_shown(node)}.")
    value = int(node.value) if node.value.isdecimal() and len(node.value) < 19 else scalar(node)
    if get_origin(wanted) is Literal:
        choices = {str(choice): choice for choice in get_args(wanted)}
        if node.value not in choices:
            raise mistake(
                node, f"unknown value '{node.value}'. {did_you_mean(node.value, choices)}"
            )
        return choices[node.value]
    if wanted is str:
        # As written, so that the version 1.10 does not become the number 1.1.
        return node.value
    if issubclass(wanted, TextOption):
        try:
            return _pattern(node.value) if wanted is Pattern else wanted(node.value)
        except ValueError as error:
            raise mistake(node, f"'{node.value}' cannot be used: {error}.") from error
    if type(value) is wanted or (wanted is float and type(value) is int):
        return value
    raise mistake(node, f"expected {_WORDS[wanted]}, not {_shown(node)}.")


def _shown(node: Node) -> str:
    if isinstance(node, ScalarNode):
        return f"'{node.value}'" if node.value else "nothing"
    return "a list" if isinstance(node, SequenceNode) else "keys and values"
