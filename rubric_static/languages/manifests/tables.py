"""Manifests that are JSON or TOML: `package.json`, `pyproject.toml`, `Pipfile`, PEP 723."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from msgspec.structs import replace

from rubric_static.facts.dependency import UNKNOWN, Dependency, DependencyScope, Ecosystem
from rubric_static.facts.source import Source, Span
from rubric_static.languages.manifests.names import normalized
from rubric_static.languages.manifests.requirements import extra_scopes, group_scopes, requirement
from rubric_static.languages.structured import DataValue

# Where dependencies are listed, and their scope. A `*` is the name of a group.
_PLACES: dict[Ecosystem, dict[str, DependencyScope | None]] = {
    "npm": {
        "dependencies": "runtime",
        "peerDependencies": "runtime",
        "optionalDependencies": "optional",
        "devDependencies": "dev",
    },
    "pypi": {
        "dependencies": "runtime",
        "packages": "runtime",
        "dev-packages": "dev",
        "build-system/requires": "build",
        "project/dependencies": "runtime",
        "project/optional-dependencies/*": "optional",
        "dependency-groups/*": "dev",
        "tool/uv/dev-dependencies": "dev",
        "tool/rye/dev-dependencies": "dev",
        "tool/pdm/dev-dependencies/*": "dev",
        "tool/hatch/envs/*/dependencies": "dev",
        "tool/hatch/envs/*/extra-dependencies": "dev",
        "tool/poetry/dependencies": "runtime",
        "tool/poetry/dev-dependencies": "dev",
        "tool/poetry/group/*/dependencies": "dev",
        "tool/pixi/dependencies": "runtime",
        "tool/pixi/pypi-dependencies": "runtime",
        "tool/pixi/feature/*/dependencies": None,
        "tool/pixi/feature/*/pypi-dependencies": None,
    },
}
_DECLARES_NOTHING = r"(?i)(?:constraint|override)[\w-]*|resolutions?|\w+Meta|scripts|engines"
_INLINE_METADATA = r"(?m)^# /// script[ \t]*\n((?:#(?! /// script).*\n)+)# ///[ \t]*$"
_WITH_A_VERSION = r"(?<![\w.-])([A-Za-z][\w.-]*+)(?:\[[\w,-]*\])? ?[<>=~]= ?\d"
_SOUNDS_LIKE_A_LIST = r"(?i)dep(?:s|endenc)|require[sm]|packages|install"


def dependencies(top: DataValue, ecosystem: Ecosystem) -> Iterator[Dependency]:
    pending: list[tuple[tuple[str, ...], DataValue]] = [((), top)]
    for path, value in pending:
        scopes = _scopes_at(path, ecosystem)
        if scopes is not None:
            yield from _listed(value, ecosystem, scopes)
        elif path and re.fullmatch(_DECLARES_NOTHING, path[-1]):
            continue
        else:
            yield from _possible(path, value, ecosystem)
            pending += [((*path, key), inner) for key, inner in value.members().items()]


def _scopes_at(path: tuple[str, ...], ecosystem: Ecosystem) -> tuple[DependencyScope, ...] | None:
    for place, scope in _PLACES[ecosystem].items():
        steps = place.split("/")
        if len(steps) == len(path) and all(map(fnmatchcase, path, steps)):
            named = group_scopes(path[steps.index("*")]) if "*" in steps else ()
            return (scope, *named) if scope else named
    return None


def _listed(
    listed: DataValue, ecosystem: Ecosystem, scopes: tuple[DependencyScope, ...]
) -> Iterator[Dependency]:
    for name, entry in listed.members().items():
        if isinstance(listed.content, list):
            if isinstance(entry.content, str):
                yield requirement(entry.span, entry.content, scopes)
            continue
        details = entry.members()
        version = details.get("version", entry).text
        extras = frozenset(normalized(extra.text) for extra in _members(entry, "extras").values())
        is_optional = "optional" in details and details["optional"].content is True
        declared = Dependency(
            entry.span,
            ecosystem,
            name,
            version or None,
            ("optional",) if is_optional else scopes,
            extras,
        )
        if alias := re.fullmatch(r"npm:(@?[^@]+)@?(.*)", version):
            yield replace(declared, name=alias[1], version=alias[2] or None)
            declared = replace(declared, version=None, certain=False)
        yield declared


def _possible(
    path: tuple[str, ...], value: DataValue, ecosystem: Ecosystem
) -> Iterator[Dependency]:
    """What a tool that is not known here may take as a dependency."""
    is_in_a_list = any(re.search(_SOUNDS_LIKE_A_LIST, step) for step in path[:-1])
    if path[:3] in (("tool", "setuptools", "dynamic"), ("tool", "setuptools", "packages")):
        return
    if is_in_a_list:
        names = [path[-1], *re.findall(r"^@?\w[\w./-]*", value.text)]
    else:
        names = re.findall(_WITH_A_VERSION, value.text)
    for name in names:
        if not name.isdigit():
            yield Dependency(value.span, ecosystem, name, certain=False)


def dynamic_lists(top: DataValue) -> Iterator[tuple[Span, str, tuple[DependencyScope, ...]]]:
    """The files that `pyproject.toml` leaves its lists to. UNKNOWN where it does not say which."""
    for field in _members(top, "project", "dynamic").values():
        if not field.text.endswith("dependencies") or _members(top, "tool", "poetry"):
            continue
        table = _members(top, "tool", "setuptools", "dynamic").get(field.text, field)
        is_runtime = field.text == "dependencies"
        for group, entry in ({} if is_runtime else table.members()).items() or [("", table)]:
            named = entry.members().get("file")
            paths = [file.text for file in named.members().values() or [named]] if named else []
            for path in paths or [UNKNOWN]:
                yield entry.span, path, ("runtime",) if is_runtime else extra_scopes(group)


def _members(value: DataValue, *path: str) -> dict[str, DataValue]:
    found = value.members()
    for key in path:
        found = found[key].members() if key in found else {}
    return found


def inline_metadata(script: Source) -> Source | None:
    """A script's PEP 723 block as TOML, with all else blanked so that places stay the same."""
    block = re.search(_INLINE_METADATA, script.text)
    if block is None:
        return None
    before = re.sub(r".", " ", script.text[: block.start(1)])
    return replace(script, language="toml", text=before + re.sub(r"(?m)^#", " ", block[1]))
