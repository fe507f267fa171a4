"""The names of packages, compared by the rules of each ecosystem."""

import re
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


def mentions(text: str, word: str) -> bool:
    """Whether text may name a package. Dots count as dashes only in a name that stands whole."""
    text, word = (one.casefold().replace("_", "-") for one in (text, word))
    if word in text:
        return True
    parts = list(map(re.escape, normalized(word).split("-")))
    whole = rf"(?<![\w.-]){'[-.]'.join(parts)}(?![\w-]|\.\w)"
    return len(parts) > 1 and parts[0] in text and re.search(whole, text) is not None


def distinctive_part(glob: str) -> str:
    """Text that a file must hold to name the package."""
    name = split_extras(glob)[0]
    return max(name.rpartition(":")[2].split("*"), key=len) or name.partition("*")[0]
