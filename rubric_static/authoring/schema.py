"""The JSON Schema of check files, made from the same types that the compiler reads."""

import json
from collections.abc import Iterable
from inspect import cleandoc
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Meta, Struct

from rubric_static.checks.base import Check
from rubric_static.checks.options import Count
from rubric_static.checks.registry import COMPANIONS, find_kind
from rubric_static.rubric.check_file import FORMAT_VERSION, Calibration
from rubric_static.rubric.typed_values import VARIABLE, options_of

Schema = dict[str, Any]
_SCALARS = {bool: "boolean", int: "integer", float: "number"}
_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}
_WHAT = {"$ref": "#/$defs/text", "description": "What is checked, in words for the reason."}


def schema_text(kinds: Iterable[str]) -> str:
    """One definition a line, which keeps the file short and its changes easy to read."""
    top = _Builder().schema(list(kinds))
    definitions = ",\n".join(
        f"    {json.dumps(name)}: {json.dumps(part)}" for name, part in top.pop("$defs").items()
    )
    head = "".join(f"  {json.dumps(key)}: {json.dumps(part)},\n" for key, part in top.items())
    return f'{{\n{head}  "$defs": {{\n{definitions}\n  }}\n}}\n'


def _ref(name: str, description: str = "") -> Schema:
    return {"$ref": f"#/$defs/{name}"} | ({"description": description} if description else {})


def _one_or_more(item: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "minItems": 1, "items": item}]}


def _or_variable(*choices: Schema) -> Schema:
    return {"anyOf": [*choices, _ref("variable")]}


def _closed(properties: Schema, required: Iterable[str] = ()) -> Schema:
    needed = {"required": names} if (names := list(required)) else {}
    return {"type": "object", "properties": properties, "additionalProperties": False} | needed


def _named(values: Schema, description: str) -> Schema:
    return {"description": description, "type": ["object", "null"], "additionalProperties": values}


class _Builder:
    def __init__(self) -> None:
        self._names: dict[type, str] = {}
        self._definitions: Schema = {
            "variable": {"type": "string", "pattern": f"^{VARIABLE.pattern}$"},
            "text": {"type": ["string", "number", "boolean"]},
            "texts": _one_or_more(_ref("text")),
            "checks": _one_or_more(_ref("check")),
        }

    def schema(self, kinds: list[str]) -> Schema:
        keys = {
            "all": _ref("checks", "Every one of these passes."),
            "any": _ref("checks", "At least one of these passes."),
            "count": self._type(Count) | {"description": "With 'any': how many must pass."},
            "if": _ref("checks", "Chooses between 'then' and 'else'."),
            "then": _ref("checks", "With 'if': the check where that passes."),
            "else": {
                "description": "With 'if': the check or verdict where that fails.",
                "anyOf": [_ref("checks"), {"enum": ["pass", "fail"]}],
            },
            "what": _WHAT,
            "not": _ref("check", "This fails, where its subject was found and read."),
            "check": _ref("checks", "The same as 'all'."),
            "parts": _one_or_more(_ref("part")) | {"description": "Each earns a share."},
            "requires": _ref("checks", "With 'parts': if this fails, nothing is earned."),
            "necessary": _ref("checks", "Can prove a fail, and never a pass."),
            "sufficient": _ref("checks", "Can prove a pass, and never a fail."),
            "use": _ref("text", "A check under 'checks', or a pack's as PACK/NAME."),
            "with": {"type": "object", "description": "With 'use': values for its variables."},
        } | {name: self._type(find_kind(name)) for name in kinds}
        self._definitions["keys"] = {
            "type": "object",
            "properties": keys,
            "dependentRequired": {"if": ["then"]}
            | {key: [head] for key, head in COMPANIONS.items() if key not in kinds},
        }
        beside = {
            "check": {},
            "part": {"weight": _or_variable({"type": "number", "exclusiveMinimum": 0})},
            "criterion": {
                "digest": _ref("texts", "The wordings that the check was written for."),
                "drafted": {"type": "boolean", "description": "A model wrote the check."},
            },
            "named": {"digests": _ref("texts", "In a pack: the wordings that it applies to.")},
        }
        for name, extras in beside.items():
            check = {"properties": extras, "unevaluatedProperties": False, "minProperties": 1}
            self._definitions[name] = _or_variable(_ref("keys") | check)
        sections = {
            "version": {"const": FORMAT_VERSION},
            "vars": _named({}, "Values that an unquoted $name stands for."),
            "checks": _named(_ref("named"), "Checks that 'use' can name."),
            "criteria": _named(_ref("criterion"), "A check for each criterion, by its name."),
            "calibration": _named(self._type(Calibration), "What `calibrate` found, by criterion."),
        }
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "rubric-static check file",
            **_closed(sections, ["version"]),
            "$defs": self._definitions,
        }

    def _type(self, wanted: Any) -> Schema:
        origin, arguments = get_origin(wanted), get_args(wanted)
        if origin is Annotated:
            return self._type(arguments[0]) | _notes(arguments[1:])
        if origin in (Union, UnionType):
            return {"anyOf": [self._type(member) for member in arguments]}
        if origin is tuple:
            item = self._type(arguments[0])
            return _ref("texts") if item == _ref("text") else _one_or_more(item)
        if origin is dict:
            values = self._type(arguments[1])
            return _or_variable({"type": "object", "additionalProperties": values})
        if origin is Literal:
            return _or_variable({"enum": list(arguments)})
        if wanted is NoneType:
            return {"type": "null"}
        if wanted in _SCALARS:
            return _or_variable({"type": _SCALARS[wanted]})
        if wanted is Check:
            return _ref("check")
        return self._struct(wanted) if issubclass(wanted, Struct) else _ref("text")

    def _struct(self, struct: type[Struct]) -> Schema:
        if struct not in self._names:
            name = struct.__name__
            name += str(len(self._names)) if name in self._definitions else ""
            self._names[struct], self._definitions[name] = name, {}
            options = options_of(struct)
            properties = {key: self._type(option.type) for key, option in options.items()}
            required = [key for key, option in options.items() if option.required]
            forms = [_options(struct, properties)]
            if shorthand := getattr(struct, "shorthand", None):
                forms.append(properties[shorthand] | {"not": {"type": "object"}})
            if not required:
                forms.append({"type": "null"})
            described = {"description": cleandoc(struct.__doc__)} if struct.__doc__ else {}
            self._definitions[name] = described | _or_variable(*forms)
        return _ref(self._names[struct])


def _options(struct: type[Struct], properties: Schema) -> Schema:
    """A struct's options as a mapping, in which an alias serves for its option."""
    accepted = ({"what": _WHAT} if issubclass(struct, Check) else {}) | properties
    required, rules = [], list[Schema]()
    for key, option in options_of(struct).items():
        spellings = [{"required": [name]} for name in (key, *option.aliases)]
        for alias in option.aliases:
            accepted[alias] = properties[key] | {"description": f"The same as '{key}'."}
            rules.append({"not": {"required": [key, alias]}})
        if option.required and option.aliases:
            rules.append({"anyOf": spellings})
        elif option.required:
            required.append(key)
    return _closed(accepted, required) | ({"allOf": rules} if rules else {})


def _notes(annotations: Iterable[object]) -> Schema:
    return {
        keyword: value
        for meta in annotations
        if isinstance(meta, Meta)
        for attribute, keyword in ({"description": "description"} | _BOUNDS).items()
        if (value := getattr(meta, attribute)) is not None
    }
