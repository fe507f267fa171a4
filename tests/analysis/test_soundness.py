"""Code whose real fallback is the lowest tier must not pass, however it gets there."""

from textwrap import indent

import pytest

from tests.checks.flow.support import packed
from tests.support import result

HEADER = """
import collections, contextlib, functools, heapq, os, threading, vendor
DEFAULT = [Tier.OPERATIONAL]
class Box:
    tier = Tier.OPERATIONAL
def lower(*_): DEFAULT[0] = Tier.COSMETIC
@contextlib.contextmanager
def quietly():
    try: yield
    except Exception: lower()
"""


@pytest.mark.parametrize(
    "lines",
    [
        "threading.Thread(target=lower).start()",
        "vendor.on_start(functools.partial(lower))",
        "vendor.tune(DEFAULT)",
        "vendor.tune({'levels': DEFAULT})",
        "for _ in vendor.plugins(): lower()",
        "[lower() for _ in vendor.plugins()]",
        "while vendor.more(): lower()",
        "list(map(lower, vendor.plugins()))",
        "sorted(vendor.plugins(), key=lower)",
        "vendor.ready() and lower()",
        "with quietly(): vendor.check(e)",
        "with quietly(): TABLE[e]",
        "with vendor.lenient():\n  return TABLE[e]\nlower()",
        "q = collections.deque([DEFAULT])\nq[0][0] = Tier.COSMETIC",
        "q = collections.deque()\nq.append(DEFAULT)\nq.pop().insert(0, Tier.COSMETIC)",
        "heapq.heappush(DEFAULT, Tier.COSMETIC)",
        "DEFAULT[vendor.index()] = Tier.COSMETIC",
        "alias = DEFAULT if vendor.on() else []\nalias.insert(0, Tier.COSMETIC)",
        "a = b = DEFAULT[0]\nfor _ in vendor.all():\n  DEFAULT[0] = a; a = b; b = Tier.COSMETIC",
        "d = dict(a=0, b=0)\nfor _ in vendor.all():\n  if d['a']: lower()\n  d['a'] = 1",
        "d = {}\nfor _ in vendor.all():\n  if 'a' in d: lower()\n  d['a'] = 1",
        "d = [0]\nfor _ in vendor.all():\n  if d[0]: lower()\n  d[0] = 1",
        "a = b = c = vendor.new()\nfor _ in vendor.all():\n  a.clear(); a, b, c = b, c, DEFAULT",
        "b = Box()\nfor _ in vendor.all():\n  DEFAULT[0] = b.tier; b.tier = Tier.COSMETIC",
        "b = Box()\nif vendor.on(): b.tier = Tier.COSMETIC\nDEFAULT[0] = b.tier",
        "b = Box()\nvendor.tune(b)\nDEFAULT[0] = b.tier",
        "b = Box()\nvars(b)['tier'] = Tier.COSMETIC\nDEFAULT[0] = b.tier",
        "b = Box()\nsetattr(b, vendor.name(), Tier.COSMETIC)\nDEFAULT[0] = b.tier",
        "vendor.tune(Box)\nDEFAULT[0] = Box.tier",
        "d = {'t': Tier.OPERATIONAL}\nd[vendor.key()] = Tier.COSMETIC\nDEFAULT[0] = d['t']",
        "d = {'t': Tier.OPERATIONAL, **vendor.settings()}\nDEFAULT[0] = d['t']",
        "d = {'t': Tier.OPERATIONAL, vendor.key(): Tier.COSMETIC}\nDEFAULT[0] = d['t']",
        "note = {'disk': 'full'}[e]",
        "print(TABLE.get(e).name)",
        "if not vendor.knows(e): raise LookupError(e)",
        "exec('lower()')",
        "if 'error' in f'error: {e}'.lower(): lower()",
    ],
)
def test_what_can_lower_the_fallback_keeps_it_from_passing(lines):
    body = indent(f"{lines}\nreturn TABLE.get(e, DEFAULT[0])", "    ")
    found = packed("safe-fallback", f"{HEADER}def classify(e):\n{body}")
    assert found.verdict != "pass", found.reason


@pytest.mark.parametrize(
    ("expected", "lines"),
    [
        ("pass", "if not e.strip(): return Tier.COSMETIC"),
        ("pass", "if e is None: return Tier.COSMETIC"),
        ("pass", "if e.returncode == 0: return Tier.COSMETIC"),
        ("pass", "if e.status < 400: return Tier.COSMETIC"),
        ("undecided", "if e.attempt == 0: return Tier.COSMETIC"),
        ("undecided", "if not e.code: return Tier.COSMETIC"),
        ("pass", "if os.getenv('STRICT'): return Tier.CRITICAL"),
        ("pass", "try: vendor.audit(e)\nexcept Exception: return Tier.CRITICAL"),
    ],
)
def test_an_early_return_is_told_from_the_fallback(expected, lines):
    body = indent(f"{lines}\nreturn TABLE.get(e, Tier.OPERATIONAL)", "    ")
    found = packed("safe-fallback", f"{HEADER}def classify(e):\n{body}")
    assert found.verdict == expected, found.reason


def test_a_loop_that_does_not_settle_proves_nothing():
    names = [f"v{n}" for n in range(12)]
    shifts = "; ".join(f"v{n} = v{n + 1}" for n in range(11))
    lines = (
        f"{' = '.join(names)} = Tier.OPERATIONAL\n"
        f"for _ in vendor.rounds(): {shifts}; v11 = Tier.COSMETIC\n"
        "return TABLE.get(e, v0)"
    )
    found = packed("safe-fallback", f"{HEADER}def classify(e):\n{indent(lines, '    ')}")
    assert found.verdict == "undecided", found.reason


@pytest.mark.parametrize(
    ("wrong", "lines"),
    [
        ("pass", "try { e.toInt() } catch (x: NumberFormatException) { return Tier.MINOR }"),
        ("pass", "try { e.substring(40) } catch (x: Exception) { return Tier.MINOR }"),
        ("pass", "try { e.toBigDecimal() } catch (x: Exception) { return Tier.MINOR }"),
        ("pass", "tiers.add(0, Tier.MINOR)"),
        ("fail", "tiers[0] = (listOf(Tier.SEVERE, Tier.SEVERE, Tier.MINOR) - Tier.SEVERE)[0]"),
    ],
)
def test_kotlin_library_calls_give_no_wrong_verdict(wrong, lines):
    code = f"""
        enum class Tier {{ MINOR, MODERATE, SEVERE }}
        fun classify(e: String): Tier {{
            val tiers = mutableListOf(Tier.MODERATE)
            {lines}
            return mapOf("disk" to Tier.SEVERE, "font" to Tier.MINOR)[e] ?: tiers[0]
        }}
    """
    assert result({"use": "error-triage/safe-fallback"}, {"A.kt": code}).verdict != wrong


NUMBERED = """
import enum
Sev = enum.IntEnum("Sev", "SEV1 SEV2 SEV3")
STEPS = dict(zip(Sev, {}))
def triage(e):
    severity = {{"disk": Sev.SEV1, "slow": Sev.SEV2, "font": Sev.SEV3}}.get(e, Sev.{})
    return dict(severity=severity, action=STEPS[severity])
"""


@pytest.mark.parametrize(
    ("steps", "default", "expected"),
    [
        (["halt", "retry", "ignore"], "SEV2", "pass"),
        (["halt", "retry", "ignore"], "SEV3", "fail"),
        (["ignore", "retry", "halt"], "SEV3", "pass"),
        (["a", "b", "c"], "SEV3", "undecided"),
        (["halt", "ignore", "halt"], "SEV3", "undecided"),
    ],
)
def test_numbered_tiers_are_placed_by_what_they_lead_to(steps, default, expected):
    found = result({"use": "error-triage/safe-fallback"}, {"a.py": NUMBERED.format(steps, default)})
    assert found.verdict == expected, found.reason


@pytest.mark.parametrize(("default", "expected"), [("operational", "pass"), ("cosmetic", "fail")])
@pytest.mark.parametrize(
    ("name", "load", "text"),
    [
        ("r.json", "json.load(f)", '{"other": "%s", "known": {"a": "critical", "b": "cosmetic"}}'),
        ("r.toml", "tomllib.load(f)", 'other = "%s"\nknown = {a = "critical", b = "cosmetic"}'),
        ("r.yaml", "yaml.safe_load(f)", "other: %s\nknown: {a: critical, b: cosmetic}"),
    ],
)
def test_rules_in_a_data_file(name, load, text, default, expected):
    code = f"""
        import json, os, tomllib, yaml
        with open(os.path.join(os.path.dirname(__file__), "{name}"), "rb") as f:
            RULES = {load}
        def classify(e): return RULES["known"].get(e, RULES["other"])
    """
    files = {"app/a.py": code, f"app/{name}": text % default}
    found = result({"use": "error-triage/safe-fallback"}, files)
    assert found.verdict == expected, found.reason


@pytest.mark.parametrize(
    ("declaration", "ranks"),
    [
        ("Impact = enum.Enum('Impact', 'ITCH DRAG OUTAGE')", "Impact"),
        ("", "['P3', 'P2', 'P1']"),
        (
            "class Minor: pass\nclass Moderate: pass\nclass Severe: pass",
            "[Minor, Moderate, Severe]",
        ),
    ],
)
@pytest.mark.parametrize(("default", "expected"), [("A", "fail"), ("B", "pass")])
def test_tiers_of_other_shapes(declaration, ranks, default, expected):
    code = f"""import enum\n{declaration}\nA, B, C = {ranks}
def triage(e):
    impact = dict(disk=C, slow=B, font=A).get(e, {default})
    return dict(impact=impact, action={{A: "ignore", B: "retry", C: "halt"}}[impact])
"""
    found = result({"use": "error-triage/safe-fallback"}, {"a.py": code})
    assert found.verdict == expected, found.reason


def test_numbers_are_placed_though_an_opaque_test_picks_among_them():
    code = """
        import vendor
        def triage(e):
            sev = {"disk": 1, "font": 3}.get(e, 2)
            if sev == 2 and vendor.is_frequent(e): sev = 1
            return dict(severity=sev, action=("halt", "retry", "ignore")[sev - 1])
    """
    assert result({"use": "error-triage/safe-fallback"}, {"a.py": code}).verdict == "pass"


def test_a_tier_that_needs_a_further_keyword_is_reached():
    code = """
        def triage(e, **context):
            if context.get("stream") == "console": return Tier.COSMETIC
            return Tier.CRITICAL if "disk" in e else Tier.OPERATIONAL
    """
    assert packed("three-tiers", code).verdict == "pass"


def test_a_global_that_is_never_read_is_never_worked_out():
    code = """
        VAST = [a * b for a in range(9000) for b in range(9000)]
        def classify(e): return TABLE.get(e, Tier.OPERATIONAL)
    """
    assert packed("safe-fallback", code).verdict == "pass"
