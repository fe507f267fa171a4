"""Models of reading the submission's own data files. A path is relative to the submission."""

import posixpath
import re

from msgspec.structs import replace

from rubric_static.analysis import inputs
from rubric_static.analysis.driver import IF_EXPECTED, Driver, Model, Unmodelled
from rubric_static.analysis.library.constants import NotFound, constant, typed
from rubric_static.analysis.tables import table_of
from rubric_static.analysis.texts import as_text
from rubric_static.analysis.values import (
    Code,
    Input,
    Instance,
    Items,
    Known,
    Native,
    Symbol,
    Value,
    contents,
)
from rubric_static.facts.source import Source, Span
from rubric_static.languages.parsing import Unparsable
from rubric_static.workspace import Workspace, per_workspace

ROOT = "/submission"
"""Stands for wherever the submission lies, which is also taken as the working folder."""
_NAMES_A_FILE = re.compile(r"(?:^|_)(?:PATH|FILE|DIR|CONFIG|RULES)$")


@per_workspace
def _sources(workspace: Workspace) -> dict[str, Source]:
    return {posixpath.join(ROOT, one.name): one for one in workspace.sources if one.name}


def _source(driver: Driver, path: Value) -> Source:
    """A file that is not there may be made by something else, so it is opaque and not absent."""
    path = driver.settle(path)
    name = (
        path.data if isinstance(path, Native) and path.kind == "file" else typed(driver, path, str)
    )
    found = _sources(driver.workspace).get(posixpath.normpath(posixpath.join(ROOT, name)))
    if found is None or found.incomplete:
        raise Unmodelled
    return found


def _path(driver: Driver, *parts: Value) -> Value:
    return Native(driver.at, "path", posixpath.join("", *(typed(driver, p, str) for p in parts)))


def _parent(driver: Driver, path: Value) -> Value:
    return Native(driver.at, "path", posixpath.dirname(typed(driver, path, str)))


def _parents(driver: Driver, path: Value) -> Value:
    found = [path]
    for _ in range(typed(driver, path, str).count("/")):
        found.append(_parent(driver, found[-1]))
    return Items(driver.at, found[1:], "tuple")


def _package_path(driver: Driver, package: Value) -> Value:
    if isinstance(package, Known):
        ending = f"/{package.value}/".replace(".", "/")
        folders = {
            name.partition(ending)[0] for name in _sources(driver.workspace) if ending in name
        }
        if len(folders) == 1:
            return Native(driver.at, "path", folders.pop() + ending[:-1])
    raise Unmodelled


def _open(driver: Driver, path: Value, mode: Value | None = None, **_: Value) -> Value:
    if mode and not set(typed(driver, mode, str)) <= set("rbt"):
        raise Unmodelled
    return Native(driver.at, "file", _source(driver, path).name)


def _read(driver: Driver, path: Value, /, *_: Value, **__: Value) -> Value:
    source = _source(driver, path)
    return Known(source.whole(), source.text)


def _load(driver: Driver, data: Value, form: str) -> Value:
    from rubric_static.languages.structured import DataValue, documents

    data = driver.settle(data)
    if isinstance(data, Native):
        data = _read(driver, data)
    text, source = typed(driver, data, str), data.span.source
    is_file = source.text == text
    driver.spend(len(text) // 50)

    def value_of(found: DataValue) -> Value:
        span = Span(source, found.span.start, found.span.end) if is_file else data.span
        if isinstance(found.content, list):
            return Items(span, [value_of(item) for item in found.content])
        if isinstance(found.content, dict):
            pairs = ((_key(Known(span, k), form), value_of(v)) for k, v in found.content.items())
            return table_of(driver, pairs, "record" if is_object else "table")
        # YAML's versions disagree on these.
        is_unclear = form == "yaml" and found.text.lower() in ("yes", "no", "on", "off")
        return driver.unknown() if is_unclear else Known(span, found.content)

    is_object = driver.semantics.dictionaries_are_objects
    try:
        parsed = documents(
            replace(source, language=form, text=text), driver.workspace.limits.nesting
        )
    except Unparsable:
        if is_file or form != "json":
            raise Unmodelled from None
        raise NotFound from None
    if len(parsed) != 1:
        raise Unmodelled
    return value_of(parsed[0])


def _key(key: Known, form: str) -> Value:
    is_number = form == "yaml" and re.fullmatch(r"[1-9]\d{0,17}|0", str(key.value))
    return Known(key.span, int(str(key.value))) if is_number else key


def _serialise(driver: Driver, value: Value, **options: Value) -> Value:
    """Opaque text that shows the value. An object needs to be told how it is written."""
    if isinstance(value, Input):
        return inputs.view(driver, value, "serialised")
    pending = [] if {"default", "cls"} & options.keys() else [value]
    for item in pending:
        driver.spend()
        if isinstance(item, Instance) and item.traits.isdisjoint(("scalar", "tuple", "open")):
            driver.fail("type")
        pending += () if isinstance(item, Instance) and item.entry else contents(item)
    driver.clobber(*(one for one in options.values() if isinstance(one, Code)))
    driver.may_raise(IF_EXPECTED)
    return driver.unknown(value, origin="json.dumps", is_scalar=True)


def _dump(driver: Driver, value: Value, file: Value, **options: Value) -> Value:
    if not (isinstance(file, Symbol) and file.name.endswith("stdout")):
        raise Unmodelled
    driver.output([as_text(driver, _serialise(driver, value, **options))])
    return driver.absent()


def _environment(driver: Driver, name: Value, default: Value | None = None) -> Value:
    """A variable that can only name another file is taken as unset. Any other is opaque."""
    if not _NAMES_A_FILE.search(str(constant(driver, name))):
        raise Unmodelled
    return default or driver.absent()


MODELS: dict[str, Model] = {
    "dump": _dump,
    "environment": _environment,
    "exists": lambda driver, path: Known(driver.at, bool(_source(driver, path))),
    "load": _load,
    "open": _open,
    "package_path": _package_path,
    "parent": _parent,
    "parents": _parents,
    "path": _path,
    "read": _read,
    "serialise": _serialise,
    "sibling": lambda driver, path, name: _path(driver, _parent(driver, path), name),
}
