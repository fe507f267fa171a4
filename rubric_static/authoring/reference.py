"""Writes docs/kinds.md and docs/checks.schema.json from the kinds. Run it in a checkout."""

from collections.abc import Iterable
from inspect import cleandoc
from pathlib import Path
from textwrap import dedent
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import yaml
from msgspec import NODEFAULT, Meta, Struct, structs

from rubric_static.authoring.explanation import titles
from rubric_static.authoring.schema import schema_text
from rubric_static.checks.base import Check, Example, Files
from rubric_static.checks.options import listing
from rubric_static.checks.registry import FAMILIES, bundled_kind_names, find_kind, kinds_in
from rubric_static.languages import languages_with
from rubric_static.rubric.typed_values import options_of

_HEAD = """\
# Kinds of check

<!-- Made by `python -m rubric_static.authoring.reference`. Edit the kinds, not this page. -->

[Check files](check-files.md) says how to combine these. Options in **bold** are required. One
marked \\* can stand alone: `file: README.md` means `file: {files: README.md}`. Where the type is a
list, one value will do too. Every kind also takes [`what`](check-files.md#reasons). A kind that
names the languages it reads abstains where code in another could change its answer. Each example
is run as a test, and ⏎ in it is a line break.
"""
_ALIASES = """\
## Aliases

These spellings mean the same as the option beside them, in every release.

| In | Alias | Option |
|---|---|---|
"""
_PLAIN = {str: "text", int: "integer", float: "number", bool: "true or false", Check: "check"}
_VERDICTS = get_args(get_type_hints(Example)["verdict"])


def pages() -> dict[str, str]:
    reference = _Reference(has_links=True)
    body = reference.families(FAMILIES)
    return {
        "kinds.md": "\n".join([_HEAD, _contents(), body, _ALIASES + "".join(reference.aliases)]),
        "checks.schema.json": schema_text(bundled_kind_names()),
    }


def families_text(families: Iterable[str]) -> str:
    """The kinds of some families and the types of their options, for a prompt."""
    return _Reference(has_links=False).families(families)


def _contents() -> str:
    rows = ["| Family | Kinds |", "|---|---|"]
    for family, title in FAMILIES.items():
        rows.append(_row(title, " · ".join(f"[{name}](#{name})" for name in kinds_in(family))))
    return "\n".join(rows) + "\n"


class _Reference:
    def __init__(self, *, has_links: bool) -> None:
        self.aliases: list[str] = []
        self._has_links = has_links
        self._types: list[type] = []

    def families(self, families: Iterable[str]) -> str:
        blocks = []
        for family in families:
            blocks.append(f"## {FAMILIES[family]}\n")
            for name in kinds_in(family):
                kind = find_kind(name)
                assert kind is not None
                blocks += [f"### {name}\n", *self._body(kind, name), _examples(kind.examples)]
        blocks.append("## Types of option\n")
        # The list grows on the way, as one type's options name others.
        for shared in self._types:
            blocks += [f"### {shared.__name__}\n", *self._body(shared, shared.__name__)]
        return "\n".join(blocks)

    def _body(self, described: type, title: str) -> list[str]:
        about = [cleandoc(described.__doc__) + "\n"] if described.__doc__ else []
        if issubclass(described, Check) and described.capability:
            languages = described.only_languages or languages_with(described.capability)
            about.append(f"It reads {listing(titles(languages), 'and')}.\n")
        if not issubclass(described, Struct) or not options_of(described):
            return about
        defaults = {field.name: field.default for field in structs.fields(described)}
        rows = ["| Option | Type | Meaning |", "|---|---|---|"]
        for name, option in options_of(described).items():
            label = f"**`{name}`**" if option.required else f"`{name}`"
            if name == getattr(described, "shorthand", None):
                label += "\\*"
            notes = [m.description for m in get_args(option.type) if isinstance(m, Meta)]
            meaning = " ".join(filter(None, [*notes, _default(defaults[option.attribute])]))
            rows.append(_row(label, self._type(option.type), meaning))
            for alias in option.aliases:
                self.aliases.append(_row(self._link(title), f"`{alias}`", f"`{name}`") + "\n")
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
        return self._link(wanted.__name__)

    def _link(self, heading: str) -> str:
        return f"[{heading}](#{heading.lower()})" if self._has_links else heading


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
        files = _files(example.files)
        if example.baseline is not None:
            files += ["*From the baseline:*", *(_files(example.baseline) or ["no files"])]
        rows.append(_row(example.verdict, _code(flow.strip()[1:-1]), "<br>".join(files)))
    return "\n".join(rows) + "\n"


def _files(files: Files) -> list[str]:
    return [f"{path}: {_code(text)}" for path, text in files.items()]


def _code(text: str) -> str:
    line = dedent(text).strip().replace("\n", "⏎")
    return f"```` {line} ````" if "`" in line else f"`{line}`"


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


if __name__ == "__main__":
    for page, content in pages().items():
        Path("docs", page).write_text(content, encoding="utf-8")
