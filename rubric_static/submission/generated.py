"""Folders that tools fill, which are nobody's work."""

from collections.abc import Collection

_ALWAYS = frozenset(
    {
        ".git",
        ".gradle",
        ".hg",
        ".idea",
        ".kotlin",
        ".mypy_cache",
        ".pytest_cache",
        ".ruff_cache",
        ".svn",
        ".tox",
        ".venv",
        "__MACOSX",
        "__pycache__",
        "node_modules",
        "site-packages",
    }
)
_OUTPUT = frozenset({"build", "dist", "out", "target"})
_BUILD_FILES = frozenset(
    {
        "Cargo.toml",
        "build.gradle",
        "build.gradle.kts",
        "package.json",
        "pom.xml",
        "pyproject.toml",
        "settings.gradle",
        "settings.gradle.kts",
        "setup.py",
    }
)
_OUTPUT_CONTENT = frozenset({"classes", "generated", "intermediates", "lib", "libs", "tmp"})


def is_generated(name: str, beside: Collection[str], inside: Collection[str]) -> bool:
    """Whether a folder is a tool's, given the names beside it and inside it."""
    if name in _ALWAYS or name.endswith(".egg-info"):
        return True
    if "pyvenv.cfg" in inside or "conda-meta" in inside:
        return True
    # A source package may be called `build` too, so the name alone is not enough.
    if name not in _OUTPUT or "__init__.py" in inside:
        return False
    return not _BUILD_FILES.isdisjoint(beside) or not _OUTPUT_CONTENT.isdisjoint(inside)
