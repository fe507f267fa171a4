import subprocess
import sys

import pytest

from rubric_static.answers.catalog import language_of_file
from rubric_static.facts.source import Source
from rubric_static.languages.lexical import regions
from rubric_static.languages.parsing import Unparsable
from tests.support import ROOT

SAMPLES = {
    "a.ts": ("let a: string = `x${b}y`; // c\n", ["// c"], ["`x", "y`"]),
    "a.js": ('f("// no"); /* "c" */\n', ['/* "c" */'], ['"// no"']),
    "a.java": ('class A { String s = "é"; /* c */ }', ["/* c */"], ['"é"']),
    "a.go": ("package a\nvar s string = `x` // c\n", ["// c"], ["`x`"]),
    "a.sh": ("echo \"x $(ls)\" '#y' # c\n", ["# c"], ['"x ', '"', "'#y'"]),
    "a.tf": ('a = "x${b}" # c\n', ["# c"], ['"x', '"']),
    "a.py": ('"""doc"""\nf"x{g("y")}" + z # c\n', ['"""doc"""', "# c"], ['f"x', '"y"', '"']),
    "a.kt": ('/* a /* b */ */ val s = "x"\n', ["/* a /* b */ */"], ['"x"']),
    "a.rs": ('/// c\nfn f() { g(r#"x"#); }', ["/// c\n"], ['r#"x"#']),
    "a.sql": ("select 'x', 1 /* c */;\n", ["/* c */"], ["'x'"]),
    "a.xml": ('<a b="x"><!-- c --></a>', ["<!-- c -->"], ['"x"']),
    "a.yml": ('a: "x" # c\nb: y\n', ["# c"], ['"x"']),
}


def found(name, text):
    return regions(Source(name, name, language_of_file(name), text), 100)


@pytest.mark.parametrize("name", SAMPLES)
def test_comments_and_strings_are_told_from_code(name):
    text, comments, strings = SAMPLES[name]
    got = found(name, text)
    assert [span.text for span in got.comments] == comments
    assert [span.text for span in got.strings] == strings
    assert got.damage == ()


def test_a_syntax_error_and_an_embedded_script_are_damage():
    assert found("a.go", "package a\nfunc ) ) {").damage
    assert [s.text for s in found("a.html", "<script>// c</script>").damage] == ["// c"]


def test_a_language_without_a_grammar_is_refused():
    with pytest.raises(Unparsable, match="no grammar"):
        found("a.unknown", "x")


HOSTILE = r"""
from rubric_static.languages.parsing import Unparsable
from tests.languages.test_lexical import SAMPLES, found

def attempt(name, text):
    try:
        found(name, text)
    except Unparsable as error:
        return str(error)

for name in ("a.ts", "a.js", "a.java", "a.go", "a.sh", "a.tf", "a.py", "a.kt", "a.yml"):
    text = SAMPLES[name][0]
    for end in range(len(text)):
        attempt(name, text[:end])
    assert "nests" in attempt(name, 'x = "' + '${"' * 1100)
print(attempt("a.kt", 'val s = "' + '}${"' * 1500))
print(attempt("a.yml", "".join(" " * depth + "a:\n" for depth in range(700))))
# Whether this stalls depends on the release of tree-sitter. Either way it has to end.
attempt("a.py", "<!--" * 10000)
"""


def test_deep_and_truncated_input_neither_crashes_nor_hangs():
    run = subprocess.run(
        [sys.executable, "-c", HOSTILE], cwd=ROOT, capture_output=True, text=True, timeout=120
    )
    assert run.returncode == 0, run.stderr
    assert run.stdout.count("crashes or stalls") == 2
