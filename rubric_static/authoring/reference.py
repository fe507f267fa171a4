"""Writes docs/kinds.md and docs/checks.schema.json from the kinds. Run it in a checkout."""

import re
from collections.abc import Iterable
from inspect import cleandoc
from pathlib import Path
from textwrap import dedent
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import yaml
from msgspec import NODEFAULT, Meta, Struct, structs

from rubric_static.authoring.schema import schema_text
from rubric_static.checks.base import Check, Example
from rubric_static.checks.registry import bundled_kind_names, find_kind
from rubric_static.rubric.typed_values import options_of

_HEAD = """\
# Kinds of check

<!-- Made by `python -m rubric_static.authoring.reference`. Edit the kinds, not this page. -->

[Check files](check-files.md) says how to combine these. Options in **bold** are required. One
marked \\* can stand alone: `file: README.md` means `file: {path: README.md}`. Where the type is a
list, one value will do too. Each example is run as a test, and ⏎ in it is a line break.
"""
_PLAIN = {str: "text", int: "integer", float: "number", bool: "true or false", Check: "check"}
_VERDICTS = get_args(get_type_hints(Example)["verdict"])


def pages() -> dict[str, str]:
    return {
        "kinds.md": _Reference().text(),
        "checks.schema.json": schema_text(bundled_kind_names()),
    }


def families_text(families: Iterable[str]) -> str:
    """The reference for some families' kinds, without what only a reader of the page needs."""
    modules = {name: find_kind(name).__module__ for name in bundled_kind_names()}
    names = [name for family in families for name in modules if f".{family}." in modules[name]]
    return re.sub(r"\[(\w+)\]\(#\w+\)", r"\1", _Reference().kinds(names))


class _Reference:
    def __init__(self) -> None:
        self._types: list[type] = []

    def text(self) -> str:
        names = bundled_kind_names()
        links = " · ".join(f"[{name}](#{name})" for name in names)
        return f"{_HEAD}\n{links}\n\n{self.kinds(names)}"

    def kinds(self, names: list[str]) -> str:
        blocks = []
        for name in names:
            kind = find_kind(name)
            assert kind is not None
            blocks += [f"## {name}\n", *self._body(kind), _examples(kind.examples)]
        blocks.append("## Types of option\n")
        # The list grows on the way, as one type's options name others.
        for shared in self._types:
            blocks += [f"### {shared.__name__}\n", *self._body(shared)]
        return "\n".join(blocks)

    def _body(self, described: type) -> list[str]:
        about = [cleandoc(described.__doc__) + "\n"] if described.__doc__ else []
        if not issubclass(described, Struct) or not options_of(described):
            return about
        defaults = {field.name: field.default for field in structs.fields(described)}
        rows = ["| Option | Type | Meaning |", "|---|---|---|"]
        for name, option in options_of(described).items():
            label = f"**`{name}`**" if option.required else f"`{name}`"
            label += "\\*" * (name == getattr(described, "shorthand", None))
            notes = [m.description for m in get_args(option.type) if isinstance(m, Meta)]
            meaning = " ".join(filter(None, [*notes, _default(defaults[option.attribute])]))
            rows.append(_row(label, self._type(option.type), meaning))
        return [*about, "\n".join(rows) + "\n"]

    def _type(self, wanted: Any) -> str:
        origin, arguments = get_origin(wanted), get_args(wanted)
        if origin is Annotated:
            return self._type(arguments[0])
        if origin in (Union, UnionType):
            return " or ".join(self._type(member) for member in arguments if member is not NoneType)
        if origin is tuple:
            return f"list of {self._type(arguments[0])}"
        if origin is dict:
            return f"mapping to {self._type(arguments[1])}"
        if origin is Literal:
            return ", ".join(f"`{choice}`" for choice in arguments)
        if wanted in _PLAIN:
            return _PLAIN[wanted]
        if wanted not in self._types:
            self._types.append(wanted)
        return f"[{wanted.__name__}](#{wanted.__name__.lower()})"


def _default(value: object) -> str:
    """Defaults that mean "not given" go without saying."""
    if value is NODEFAULT or not value or value == _blank(value):
        return ""
    listed = ", ".join(map(str, value)) if isinstance(value, tuple) else value
    return f"Default: {'true' if value is True else listed}."


def _blank(value: object) -> object:
    try:
        return type(value)() if isinstance(value, Struct) else None
    except (TypeError, ValueError):
        return None


def _examples(examples: tuple[Example, ...]) -> str:
    """The first example of each verdict."""
    first = {example.verdict: example for example in reversed(examples)}
    rows = ["| Verdict | Options | Submission |", "|---|---|---|"]
    for example in (first[verdict] for verdict in _VERDICTS if verdict in first):
        options = yaml.safe_load(dedent(example.check))
        flow = yaml.safe_dump([options], default_flow_style=True, sort_keys=False, width=10**6)
        files = [f"{path}: {_code(text)}" for path, text in example.files.items()]
        rows.append(_row(example.verdict, _code(flow.strip()[1:-1]), "<br>".join(files)))
    return "\n".join(rows) + "\n"


def _code(text: str) -> str:
    line = dedent(text).strip().replace("\n", "⏎")
    return f"```` {line} ````" if "`" in line else f"`{line}`"


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


if __name__ == "__main__":
    for page, content in pages().items():
        Path("docs", page).write_text(content, encoding="utf-8")
