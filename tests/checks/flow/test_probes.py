import pytest

from tests.support import SHARED, needs_shared, result

RULES = "LONGEST = 50\ndef accept(person, strict=False):\n    return len(person) > 0"


@pytest.mark.parametrize(
    ("wanted", "script", "expected"),
    [
        ("values: {age: [true]}", "accept({'age': True})", "pass"),
        ("values: {age: [true]}", "accept({'age': 1, 'member': True})", "fail"),
        ("values: {age: [true]}", "accept({'age': 'True'})", "fail"),
        ("values: {age: [true]}", "accept({'age': 2})\n# accept({'age': True})", "fail"),
        ("values: {age: ['7', null]}", "for a in '7', None: accept(dict(age=a))", "pass"),
        ("values: {age: [65537]}", "def go(**k): accept({'a': 1, **k})\ngo(age=2**16 + 1)", "pass"),
        ("values: {strict: [true]}", "accept({}, strict=True)", "pass"),
        (
            "lengths: {name: [50, 51]}",
            "for d in 0, 1: accept({'name': 'x' * (LONGEST + d)})",
            "pass",
        ),
        (
            "values: {age: [1, 2]}",
            "p = {}\nfor a in 1, 2:\n    p['age'] = a\n    accept(p)",
            "pass",
        ),
        ("values: {age: [3]}", "p = {'age': 1}\naccept(p)\np['age'] = 3", "fail"),
        ("values: {age: [1, 2]}", "for a in 1, 2:\n  p = {}\n  p['age'] = a\n  accept(p)", "pass"),
        ("values: {age: [1]}", "import os\naccept({'age': os.getpid()})", "undecided"),
        ("values: {age: [1]}", "def test_it(): accept({'age': 1})", "undecided"),
        ("values: {age: [1]}", "accept({'age': 2})\ndef test_it(): accept({'age': 1})", "fail"),
    ],
)
def test_verdict(wanted, script, expected):
    files = {"rules.py": RULES, "probe.py": f"from rules import LONGEST, accept\n{script}"}
    found = result(f"probes: {{file: probe.py, function: accept, {wanted}}}", files)
    assert found.verdict == expected, found.reason


@needs_shared
def test_a_labelled_probe_script_reaches_each_edge():
    case = SHARED / "cases" / "verify" / "v15"
    files = {path.name: path.read_text("utf-8") for path in case.glob("*.py")}
    check = """
        probes:
          file: edge_cases.py
          function: validate_config
          values: {memory_mb: [63, 64, 65536, 65537, true], cpu_count: [0, 1, 1024, 1025]}
          lengths: {name: [50, 51]}
    """
    assert result(check, files).verdict == "pass"
