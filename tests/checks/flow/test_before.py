import pytest

from tests.support import verdict

ORDER = {"before": {"first": "check", "then": "save"}}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if (!u || !check(u)) return; save(u);", "pass"),
        ("if (u && check(u)) save(u);", "pass"),
        ("try { if (!u || !check(u)) throw e; save(u); } catch {}", "pass"),
        ("try { if (!u || !check(u)) throw e; } catch {} save(u);", "fail"),
        ("if (!u || check(u)) { save(u); return; }", "undecided"),
        ("if (u && !check(u)) return; save(u);", "undecided"),
        ("if (!u || !check(u)) log(u); save(u);", "undecided"),
    ],
)
def test_a_call_in_a_short_circuit(body, expected):
    assert verdict(ORDER, {"a.js": f"function f(u) {{ {body} }}"}) == expected


@pytest.mark.parametrize(("first", "expected"), [("check()", "pass"), ("pass", "undecided")])
def test_a_caller_on_an_unknown_object(first, expected):
    known = "class S:\n  def put(self): save()\ndef a():\n  check()\n  S().put()\n"
    assert verdict(ORDER, {"a.py": f"{known}def b(s):\n  {first}\n  s.put()"}) == expected
