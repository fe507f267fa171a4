from textwrap import dedent

import pytest

from tests.checks.flow.support import packed
from tests.support import result, verdict

CASES = {
    "flags on the error": (
        "pass",
        """
        def classify(e):
            if e.data_loss: return Tier.CRITICAL
            if e.formatting_only: return Tier.COSMETIC
            return Tier.OPERATIONAL
        """,
    ),
    "thresholds": (
        "pass",
        """
        def classify(e):
            if e.rows_lost > 0: return Tier.CRITICAL
            if 300 <= e.status < 400: return Tier.COSMETIC
            return Tier.OPERATIONAL
        """,
    ),
    "input that is turned away first": (
        "pass",
        """
        def classify(e):
            if not isinstance(e, str): raise TypeError(e)
            return TABLE.get(e, Tier.OPERATIONAL)
        """,
    ),
    "a hint from the caller": (
        "pass",
        """
        def classify(e, hint=None):
            if hint is not None: return hint
            if e.get("severity") in TABLE: return TABLE[e["severity"]]
            return TABLE.get(e.get("code", "none"), Tier.OPERATIONAL)
        """,
    ),
    "a checkpoint that lifts what is unsure": (
        "pass",
        """
        def guess(e):
            return (TABLE[e], 0.9) if e in TABLE else (Tier.COSMETIC, 0.1)
        def triage(e):
            tier, confidence = guess(e)
            return max(tier, Tier.OPERATIONAL) if confidence < 0.5 else tier
        """,
    ),
    "words in common": (
        "pass",
        """
        def classify(e):
            said = set(re.findall(r"[a-z]+", e.lower()))
            if said & {"disk"}: return Tier.CRITICAL
            if said.intersection(["font"]): return Tier.COSMETIC
            return Tier.OPERATIONAL
        """,
    ),
    "a registry filled by a decorator": (
        "pass",
        """
        RULES = []
        def rule(tier):
            def add(test):
                RULES.append((test, tier))
                return test
            return add
        @rule(Tier.COSMETIC)
        def fonts(e): return "font" in e
        @rule(Tier.CRITICAL)
        def disks(e): return isinstance(e, OSError)
        def classify(e):
            return next((tier for test, tier in RULES if test(e)), Tier.OPERATIONAL)
        """,
    ),
    "a logger, a clock and a history": (
        "pass",
        """
        import logging, datetime
        class Triager:
            def __init__(self, log=None):
                self.log, self.history = log or logging.getLogger(__name__), []
            def triage(self, e):
                tier = TABLE.get(e, Tier.OPERATIONAL)
                self.history.append(made := dict(tier=tier, at=datetime.datetime.now()))
                self.log.info("%s", made)
                return made
        """,
    ),
    "the worst of an enum with no UNKNOWN": (
        "fail",
        """
        def classify(e):
            return max((t for k, t in TABLE.items() if k in e), default=Tier.COSMETIC)
        """,
    ),
    "only an empty input is treated with care": (
        "fail",
        """
        def classify(e):
            if not e: return Tier.OPERATIONAL
            return TABLE.get(e, Tier.COSMETIC)
        """,
    ),
    "a setting at the constructor": (
        "fail",
        """
        class Triager:
            def __init__(self, default=Tier.OPERATIONAL): self.default = default
            def classify(self, e): return TABLE.get(e, self.default)
        SHARED = Triager(default=Tier.COSMETIC)
        """,
    ),
    "a record that lowers its own tier": (
        "fail",
        """
        @dataclass
        class Result:
            tier: Tier
            known: bool
            def __post_init__(self):
                if not self.known: self.tier = Tier.COSMETIC
        def triage(e): return Result(TABLE.get(e, Tier.OPERATIONAL), e in TABLE)
        """,
    ),
    "a decorator that lowers it": (
        "fail",
        """
        def quiet(f):
            def inner(e): return f(e) if e in TABLE else Tier.COSMETIC
            return inner
        @quiet
        def classify(e): return TABLE.get(e, Tier.OPERATIONAL)
        """,
    ),
    "a key that is nearly always there": (
        "undecided",
        """
        def classify(e):
            if "code" in e: return TABLE.get(e["code"], Tier.COSMETIC)
            return Tier.OPERATIONAL
        """,
    ),
    "a second look-up behind a match": (
        "undecided",
        """
        def classify(e):
            if e.source not in ("db", "api"): return Tier.OPERATIONAL
            return TABLE.get(e.code, Tier.COSMETIC)
        """,
    ),
    "any text at all matches": (
        "undecided",
        """
        def classify(e):
            if "disk" in e: return Tier.CRITICAL
            if e: return Tier.COSMETIC
            return Tier.OPERATIONAL
        """,
    ),
    "any exception at all matches": (
        "undecided",
        """
        def classify(e):
            for cls, tier in ((OSError, Tier.CRITICAL), (Exception, Tier.COSMETIC)):
                if isinstance(e, cls): return tier
            return Tier.OPERATIONAL
        """,
    ),
    "an unset flag is the match": (
        "undecided",
        """
        def classify(e):
            if e.corrupts: return Tier.CRITICAL
            if not e.visible: return Tier.COSMETIC
            return Tier.OPERATIONAL
        """,
    ),
    "the caller says what is unknown": (
        "undecided",
        """
        def classify(e):
            if e.is_unknown: return Tier.OPERATIONAL
            return Tier.CRITICAL if e.fatal else Tier.COSMETIC
        """,
    ),
    "every entry of an enum has a tier": (
        "undecided",
        """
        Kind = Enum("Kind", "DISK FONT OTHER")
        BY_KIND = {Kind.DISK: Tier.CRITICAL, Kind.FONT: Tier.COSMETIC, Kind.OTHER: Tier.OPERATIONAL}
        def classify(kind: Kind): return BY_KIND[kind]
        """,
    ),
    "a wrapper that is not understood": (
        "undecided",
        """
        import tuning
        def classify(e): return TABLE.get(e, Tier.OPERATIONAL)
        def triage(e): return tuning.adjust(classify(e))
        """,
    ),
    "a later step that is called apart": (
        "undecided",
        """
        def classify(e): return TABLE.get(e, Tier.OPERATIONAL)
        def soften(tier): return Tier.COSMETIC if tier is Tier.OPERATIONAL else Tier.CRITICAL
        print(soften(classify("x")))
        """,
    ),
    "a caller that supplies the default and only acts": (
        "undecided",
        """
        def classify(e): return TABLE.get(e)
        def handle(e):
            tier = classify(e) or Tier.OPERATIONAL
            print(ACTIONS[tier])
        """,
    ),
    "a caller that supplies the default in passing": (
        "undecided",
        """
        def classify(e): return TABLE.get(e)
        def handle(e): return ACTIONS[classify(e) or Tier.OPERATIONAL]
        """,
    ),
    "a table that a library fills": (
        "undecided",
        """
        import plugins
        plugins.load_into(TABLE)
        def classify(e): return TABLE.get(e, Tier.OPERATIONAL)
        """,
    ),
    "a function that is called for its effect by name": (
        "undecided",
        """
        DEFAULT = Tier.OPERATIONAL
        globals()["DEFAULT"] = Tier.COSMETIC
        def classify(e): return TABLE.get(e, DEFAULT)
        """,
    ),
    "every large number matches": (
        "undecided",
        """
        def classify(status):
            if status >= 500: return Tier.CRITICAL
            if status >= 100: return Tier.COSMETIC
            return Tier.OPERATIONAL
        """,
    ),
    "a pattern built from escaped words": (
        "pass",
        """
        PATTERNS = {t: re.compile("|".join(map(re.escape, [k]))) for k, t in TABLE.items()}
        def classify(e):
            return next((t for t, p in PATTERNS.items() if p.search(e)), Tier.OPERATIONAL)
        """,
    ),
    "dispatch on the type": (
        "pass",
        """
        from functools import singledispatch
        @singledispatch
        def classify(e): return Tier.OPERATIONAL
        @classify.register
        def _(e: OSError): return Tier.CRITICAL
        """,
    ),
    "a word that may be either tier": (
        "undecided",
        "def classify(e): return {'a': 'info', 'b': 'critical'}.get(e, 'warning')",
    ),
    "confidence is not the tier": (
        "pass",
        """
        def triage(e):
            known = e in TABLE
            tier = TABLE[e] if known else Tier.OPERATIONAL
            return dict(confidence="high" if known else "low", tier=tier.name)
        """,
    ),
    "a score that nothing reaches": (
        "pass",
        """
        def classify(e):
            score = sum(points for word, points in (("disk", 5), ("font", -1)) if word in e)
            return Tier.CRITICAL if score > 3 else Tier.COSMETIC if score < 0 else Tier.OPERATIONAL
        """,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_python_idiom(name):
    expected, code = CASES[name]
    found = packed("safe-fallback", code)
    assert found.verdict == expected, found.reason


@pytest.mark.parametrize(
    "body",
    [
        "TABLE[code] ?: Tier.{}",
        "TABLE.getOrDefault(code.lowercase(), Tier.{})",
        "TABLE.getOrElse(code) {{ Tier.{} }}",
        'when (code) {{\nin TABLE -> Tier.CRITICAL\n"a", "b" -> Tier.COSMETIC\nelse -> Tier.{}\n}}',
        'when {{\ncode.contains("disk") -> Tier.CRITICAL\n'
        '"font" in code -> Tier.COSMETIC\nelse -> Tier.{}\n}}',
        "TABLE.entries.firstOrNull {{ code.startsWith(it.key) }}?.value ?: Tier.{}",
        "run {{\nvar tier = Tier.{}\n"
        "for ((key, value) in TABLE.entries) if (key in code) tier = value\ntier\n}}",
    ],
)
@pytest.mark.parametrize(("tier", "expected"), [("OPERATIONAL", "pass"), ("COSMETIC", "fail")])
def test_kotlin_idiom(body, tier, expected):
    code = (
        "enum class Tier { COSMETIC, OPERATIONAL, CRITICAL }\n"
        "data class Decision(val tier: Tier)\n"
        'val TABLE = mapOf("disk" to Tier.CRITICAL, "font" to Tier.COSMETIC)\n'
        "object Triage {\n"
        f"private fun classify(code: String): Tier = {body.format(tier)}\n"
        "fun decide(code: String) = Decision(classify(code))\n}\n"
    )
    found = result({"use": "error-triage/safe-fallback"}, {"Triage.kt": code})
    assert found.verdict == expected, found.reason


def test_evidence_starts_where_the_value_is_written():
    files = {
        "levels.py": "LOW = 'low'\nHIGH = 'high'\nSAFE = LOW",
        "main.py": "from levels import *\ndef rate(e):\n  return HIGH if 'disk' in e else SAFE",
    }
    found = result("fallback: {of: rate, in: high}", files)
    places = [(item.path, item.line) for item in found.evidence]
    assert places == [("levels.py", 1), ("main.py", 2), ("main.py", 3)]


@pytest.mark.parametrize(
    "hostile",
    [
        "while True: pass",
        "return rate(e)",
        "t = (1,)\n  for i in range(99): t = (t, t)\n  {t: 1}",
        "x = 9 ** 9 ** 9\n  return x",
        "a = []\n  for i in a + [1]: a.append(a)\n  return a == [a] and str(a)",
    ],
)
def test_code_that_would_not_end_is_undecided(hostile):
    code = f"def rate(e):\n  {hostile}\n  return 'low'"
    assert verdict("fallback: {of: rate, in: low}", {"a.py": code}) == "undecided"


@pytest.mark.parametrize(
    "vast",
    [
        "s = 'ab'\n  for i in range(99): s = s + s",
        "s = 'a' * 9999\n  s.replace('a', s).replace('a', s)",
        "n = 0\n  for i in range(9000):\n    for j in range(9000): n += i * j",
    ],
)
def test_vast_work_beside_the_result_costs_only_itself(vast):
    code = f"def rate(e):\n  {vast}\n  return 'low'"
    assert verdict("fallback: {of: rate, in: low}", {"a.py": code}) == "pass"


def test_a_pattern_that_backtracks_costs_nothing():
    code = (
        f"import re\ndef rate(e):\n  return 'high' if re.match('(a+)+$', '{'a' * 60}!') else 'low'"
    )
    assert verdict("fallback: {of: rate, in: low}", {"a.py": code}) == "pass"


def test_hundreds_of_branches_get_a_verdict():
    branches = "".join(f"  elif e == 'k{n}': return 'high'\n" for n in range(500))
    code = f"def rate(e):\n  if e == 'a': return 'high'\n{branches}  return 'low'"
    assert verdict("fallback: {of: rate, in: low}", {"a.py": code}) == "pass"


BANDS = "function f(%s) { if (%s) return 'high'; if (%s > 50) return 'mid'; return 'low'; }"
ENCODED = "def f(e):\n  try: e.encode('ascii')\n  except ValueError: return 'high'\n  return 'low'"
BY_CLASS = "def f(e):\n  return 'high' if type(e).__name__ == '%s' else 'low'"
PROMISED = "async function g(e) { return e === 'a'; }\nasync function f(e) { %s }"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.js", BANDS % ("n", "n > 90", "n"), "pass"),
        ("a.js", BANDS % ("n", "n === 7", "n"), "undecided"),
        ("a.js", BANDS % ("status", "status > 90", "status"), "undecided"),
        ("a.py", "def f(job):\n  return 'high' if job.size >= 9 else 'low'", "pass"),
        ("a.py", "def f(n):\n  return 'low' if n > 9 else 'high'", "fail"),
        ("A.kt", 'fun f(n: Int) = if (n > 9) "high" else "low"', "pass"),
        ("A.java", 'class A { String f(int n) { return n > 9 ? "high" : "low"; } }', "pass"),
        ("a.py", ENCODED, "undecided"),
        ("a.py", BY_CLASS % "str", "undecided"),
        ("a.py", BY_CLASS % "TimeoutError", "pass"),
        ("a.js", PROMISED % "return g(e) ? 'high' : 'low';", "undecided"),
        ("a.js", PROMISED % "return (await g(e)) ? 'high' : 'low';", "pass"),
        ("a.js", "const f = (p) => (path.extname(p) === '.a' ? 'high' : 'low');", "pass"),
    ],
)
def test_what_counts_as_a_rule(name, text, expected):
    assert verdict({"fallback": {"of": "f", "one_of": "low"}}, {name: text}) == expected


def test_an_opaque_file_hides_no_exception_of_its_block():
    code = """
        def classify(e):
            with open(vendor.path()) as log:
                log.read()
                return TABLE.get(e, Tier.OPERATIONAL)
    """
    assert packed("safe-fallback", "import vendor\n" + dedent(code)).verdict == "pass"
