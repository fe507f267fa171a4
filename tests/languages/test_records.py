import ast
import subprocess
import sys

import pytest

from rubric_static.languages import LANGUAGES, can, languages_with
from rubric_static.languages.captures import VOCABULARY
from tests.support import ROOT

QUERIES = sorted((ROOT / "queries").glob("*/*.scm"))


def test_a_language_without_a_record_can_do_nothing():
    assert not can("ruby", "declarations")
    assert "go" in languages_with("calls")
    assert "go" not in languages_with("values")


def test_records_load_no_front_end():
    program = "import sys, rubric_static.languages; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert "rubric_static.languages.go" in loaded
    assert [name for name in loaded if "front_end" in name or "tree_sitter" in name] == []


def patterns(text):
    """The captures of each top-level pattern, which starts at the margin."""
    found = []
    for line in text.splitlines():
        if line.startswith(("(", "[")):
            found.append(set())
        if not line.startswith(";") and found:
            words = line.replace(")", " ").replace("]", " ").split()
            found[-1] |= {word[1:] for word in words if word[0] == "@" and word[1] != "_"}
    return found


@pytest.mark.parametrize("file", QUERIES, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_queries_keep_to_the_vocabulary(file):
    found = patterns(file.read_text("utf-8"))
    assert found
    for captured in found:
        [construct] = [name for name in captured if "." in name]
        assert captured - {construct} <= set(VOCABULARY[construct].split())


# The catalogue tells files apart by name and content, and frameworks belong to one language.
MAY_NAME_A_LANGUAGE = ("languages/", "frameworks/", "checks/koog/", "answers/catalog.py")


def named_languages(tree):
    """Strings that are a language's name, and imports from a language's folder."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and node.value in list(LANGUAGES):
            yield node.lineno
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                parts = f"{node.module}.{alias.name}".lower().split(".")
                if parts[:2] == ["rubric_static", "languages"] and parts[2] in LANGUAGES:
                    yield node.lineno


def test_the_search_for_names_finds_them():
    text = "from rubric_static.languages import KOTLIN\nok = 'a go'\nif x == 'python': pass"
    assert sorted(named_languages(ast.parse(text))) == [1, 3]


def places_that_name_a_language():
    package = ROOT / "rubric_static"
    return [
        f"{name}:{line}"
        for file in sorted(package.rglob("*.py"))
        if not (name := file.relative_to(package).as_posix()).startswith(MAY_NAME_A_LANGUAGE)
        for line in named_languages(ast.parse(file.read_text("utf-8")))
    ]


def test_only_front_ends_and_frameworks_name_a_language():
    assert places_that_name_a_language() == []
