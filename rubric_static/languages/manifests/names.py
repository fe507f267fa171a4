"""The names of packages, compared by the rules of each ecosystem."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from rubric_static.facts.dependency import Dependency


def normalized(name: str) -> str:
    """As PEP 503 compares names."""
    return re.sub(r"[-_.]+", "-", name).casefold()


def split_extras(wanted: str) -> tuple[str, frozenset[str]]:
    """The name and the extras in `httpx[http2]`."""
    found = re.fullmatch(r"([\w.-]+)\[([\w., -]{2,})\]", wanted)
    if found is None:
        return wanted, frozenset()
    return found[1], frozenset(normalized(extra.strip()) for extra in found[2].split(","))


def is_named(dependency: Dependency, glob: str) -> bool:
    if dependency.ecosystem == "pypi":
        return fnmatchcase(normalized(dependency.name), normalized(split_extras(glob)[0]))
    name, glob = (text.casefold().replace("_", "-") for text in (dependency.name, glob))
    # `-jvm` names the JVM variant of the same module.
    modules = (name, name.removesuffix("-jvm"))
    return any(fnmatchcase(one, glob) for m in modules for one in (m, m.rpartition(":")[2]))


def mentions(text: str, word: str) -> Iterator[re.Match[str]]:
    """Where text may name a package. Dots count as dashes only in a name that stands whole."""
    parts = normalized(word).split("-")
    if not word or max(parts, key=len) not in text.casefold():
        return
    for found in re.finditer("[-_.]".join(map(re.escape, parts)), text, re.IGNORECASE):
        before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 2]
        is_whole = not re.match(r"[\w.-]", before) and not re.match(r"[\w-]|\.\w", after)
        if is_whole or found[0].count(".") == word.count("."):
            yield found


def distinctive_part(glob: str) -> str:
    """Text that a file must hold to name the package."""
    name = split_extras(glob)[0]
    return max(name.rpartition(":")[2].split("*"), key=len) or name.partition("*")[0]
