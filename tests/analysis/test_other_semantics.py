"""The rules that neither Python nor Kotlin has, tried on Python's syntax."""

import pytest
from msgspec.structs import replace

from rubric_static.analysis import driver
from rubric_static.analysis.paths.machine import Machine
from rubric_static.analysis.values import Undefined, label
from rubric_static.languages.python.semantics import SEMANTICS
from tests.support import workspace

SCRIPTING = replace(
    SEMANTICS,
    operators={"==": "loosely ==", "@": "??"},
    errors={"null": "TypeError"},
    false_when_empty=("text", "number"),
    literals=("true", "false", "null"),
    undefined="undefined",
    builtins=None,
    division="real",
    plus_converts=True,
    negative_indexes=False,
    dictionaries_are_objects=True,
    checks_arity=False,
)


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("r = 1 if [] else 2", "1"),
        ("r = '' or 0 or 'last'", "last"),
        ("r = 0 @ 5", "0"),
        ("r = {'a': 1}.b @ 5", "5"),
        ("r = {'a': 1}.a", "1"),
        ("r = {404: 'gone'}['404']", "gone"),
        ("o = {}\no.a = 2\nr = o['a']", "2"),
        ("r = [1][-1]", "undefined"),
        ("r = (undefined == None, undefined is None)[0]", "True"),
        ("r = undefined is None", "False"),
        ("r = 1 == '1'", None),
        ("r = 'n' + 4 / 2 + True", "n2true"),
        ("r = -7 % 3", "-1"),
        ("def f(a, b): return b\nr = f(1)", "undefined"),
        ("def f(a=3): return a\nr = f(undefined, 9)", "3"),
    ],
)
def test_value(program, expected, monkeypatch):
    monkeypatch.setattr(driver, "semantics_of", lambda language: SCRIPTING)
    space = workspace({"main.py": program})
    machine = Machine(space, 1000)
    value = machine.forced(machine.load(space.modules()[0]).fields["r"])
    assert ("undefined" if isinstance(value, Undefined) else label(value)) == expected
