"""Finds a kind of check by name: ours by file, and other packages' by entry point."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from rubric_static.checks.base import Check
from rubric_static.errors import UsageError

ENTRY_POINT_GROUP = "rubric_static.kinds"
COMBINATORS = ("all", "any", "not", "if", "parts", "necessary", "sufficient", "use")
COMPANIONS = {"requires": "parts", "with": "use", "count": "any", "then": "if", "else": "if"}
"""Keys that stand only beside a combinator."""
_RESERVED = (*COMBINATORS, "requires", "with")
FAMILIES = {
    "general": "Files and judgement",
    "document": "Text and documents",
    "data": "Data and dependencies",
    "code": "Declarations, calls and patterns",
    "flow": "Values and paths",
    "workflow": "Agent workflows",
    "koog": "Koog agents",
}
"""Each folder of kinds, with its title, from the most general to the most special."""

CheckClass = TypeVar("CheckClass", bound=type[Check])
_registered: dict[str, type[Check]] = {}


def kind(name: str) -> Callable[[CheckClass], CheckClass]:
    """Make a `Check` subclass available to check files under a name."""

    def register(cls: CheckClass) -> CheckClass:
        if not issubclass(cls, Check) or cls.run is Check.run or cls.describe is Check.describe:
            raise UsageError(f"Make {cls.__name__} a subclass of Check, with run() and describe().")
        owner = _bundled().get(name) or _registered.get(name, cls).__module__
        if name in _RESERVED or owner != cls.__module__:
            raise UsageError(f"The name '{name}' is taken. Give {cls.__name__} another one.")
        _registered[name] = cls
        return cls

    return register


@cache
def _bundled() -> dict[str, str]:
    return {
        file.stem.removesuffix("_"): f"{__package__}.{file.parts[-3]}.kinds.{file.stem}"
        for file in Path(__file__).parent.glob("*/kinds/[a-z]*.py")
    }


def find_kind(name: str) -> type[Check] | None:
    if name in _bundled():
        import_module(_bundled()[name])
    elif name not in _registered:
        from importlib.metadata import entry_points

        for entry in entry_points(group=ENTRY_POINT_GROUP, name=name):
            try:
                entry.load()
            except Exception as error:
                raise UsageError(
                    f"The kind '{name}' does not load from {entry.value}: {error}. "
                    "Mend or uninstall the package that provides it."
                ) from error
    return _registered.get(name)


def registered_name(cls: type) -> str | None:
    return next((name for name, found in _registered.items() if found is cls), None)


def bundled_kind_names() -> list[str]:
    return sorted(_bundled())


def kinds_in(family: str) -> list[str]:
    return sorted(name for name, module in _bundled().items() if f".{family}.kinds." in module)


def kind_names() -> list[str]:
    from importlib.metadata import entry_points

    return sorted({*_bundled(), *_registered, *entry_points(group=ENTRY_POINT_GROUP).names})
