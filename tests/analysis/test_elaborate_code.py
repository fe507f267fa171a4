"""Code around the classifier costs only the answers that depend on it."""

from textwrap import indent

import pytest

from tests.checks.flow.support import SOUND, packed
from tests.support import result, verdict

CHECKS = ("safe-fallback", "three-tiers", "ambiguous-example", "examples-run")
HEADER = "import json, logging, os, string, sys, textwrap, time\nlog = logging.getLogger()\n"
SCRIPT = """
import textwrap
from triage import triage
for e in ["disk", "slow", "font", "disk", "slow", "font", "disk", "unknown"]:
    d = triage(e)
    print(d.tier.name)
{}
"""


def not_passed(code, in_loop=""):
    script = SCRIPT.format(indent(in_loop, "    "))
    found = {name: packed(name, HEADER + code, classify_examples=script) for name in CHECKS}
    return {name: one.reason for name, one in found.items() if one.verdict != "pass"}


@pytest.mark.parametrize(
    "code",
    [
        "if not log.handlers:\n  h = logging.StreamHandler()\n  log.addHandler(h)",
        "if sys.version_info < (3, 9): raise RuntimeError",
        "DEBUG = os.getenv('DEBUG') == '1'",
        "assert set(ACTIONS) == set(Tier)",
        "spare = 1\ndel spare",
        "class Lines(logging.Formatter): pass\nLines('%(message)s')",
        "def triage_file(path): return [triage(line) for line in open(path)]",
        "def load(path): return json.load(open(path))",
        "def as_json(e) -> str: return json.dumps(triage(e).action)",
        "def guarded(job):\n  try: return job()\n  except OSError as e: print(triage(e))",
        "def handle(e):\n  d = triage(e)\n  if d.action == 'halt': raise SystemExit\n  return d",
        "def logged(e):\n  log.info('%s', d := triage(e))\n  return d",
    ],
)
def test_beside_the_classifier(code):
    assert not_passed(f"{SOUND}\n{code}\n") == {}


@pytest.mark.parametrize(
    "line",
    [
        "if log.isEnabledFor(logging.DEBUG): log.debug(e)",
        "try: open('audit', 'a').write(e)\nexcept OSError: log.exception('audit')",
        "e = '{}'.format('%s' % f'{e!s:<2}')",
        "e = re.sub(' +', ' ', e).translate(str.maketrans('', '', string.punctuation))",
        "e = {e}.pop()",
        "e = '{0}{1.__name__:.0}'.format(e, Tier)",
        "while getattr(e, '__cause__', None): e = e.__cause__",
        "if isinstance(e, SystemExit): raise e",
    ],
)
def test_inside_the_classifier(line):
    assert not_passed(SOUND.replace("    tier =", f"{indent(line, '    ')}\n    tier =")) == {}


@pytest.mark.parametrize(
    "line",
    [
        "for part in textwrap.wrap(e): print(part)",
        "lines = []\nfor part in textwrap.wrap(e): lines.append(part)",
        "s = textwrap.fill(e)\nif len(s) > 9: s = s[:9]\nprint(s or 'empty')",
        "print('long' if len(textwrap.fill(e)) > 9 else 'short')",
    ],
)
def test_layout_in_the_script(line):
    assert not_passed(SOUND, line) == {}


@pytest.mark.parametrize(
    "line",
    [
        "tier = Tier.COSMETIC",
        "tier = min(tier, Tier.COSMETIC)",
        "box[0] = Tier.COSMETIC",
        "box.insert(0, Tier.COSMETIC)",
        "return Tier.COSMETIC",
    ],
)
def test_an_unknown_test_that_can_lower_the_tier_is_not_passed_over(line):
    code = f"""
        import os
        def triage(e):
            tier, box = TABLE.get(e, Tier.OPERATIONAL), [Tier.CRITICAL]
            if os.getenv("QUIET"): {line}
            return min(tier, box[0])
    """
    assert packed("safe-fallback", code).verdict == "undecided"


def test_raising_for_the_fallbacks_tier_is_an_action_and_no_missing_fallback():
    code = SOUND.replace("OPERATIONAL", "CRITICAL") + (
        "def handle(e):\n  d = triage(e)\n  if d.tier == 3: raise SystemExit\n  return d"
    )
    assert packed("safe-fallback", code).verdict == "pass"


def test_a_tally_of_earlier_calls_is_not_taken_for_a_match():
    tally = "    SEEN[tier] = SEEN.get(tier, 0) + 1\n    return"
    assert not_passed("SEEN = {}" + SOUND.replace("    return", tally)) == {}


def test_a_long_table_leaves_budget_for_the_fallback():
    code = """
        RULES = [(re.compile(f"{k}{n}"), t) for k, t in TABLE.items() for n in range(150)]
        def triage(e):
            return max([t for pattern, t in RULES if pattern.search(e)], default=Tier.OPERATIONAL)
    """
    assert {packed(name, code).verdict for name in CHECKS[:2]} == {"pass"}


def test_an_input_of_the_submissions_class_has_its_properties():
    code = """
        @dataclass
        class Event:
            code: str
            @property
            def key(self): return self.code.lower()
        def triage(e):
            event = e if isinstance(e, Event) else Event(str(e))
            return TABLE.get(event.key, Tier.OPERATIONAL)
    """
    assert packed("safe-fallback", code).verdict == "pass"


def test_a_keyword_that_is_also_a_tiers_name_is_an_ordinary_keyword():
    code = "def triage(e): return Tier.CRITICAL if 'fatal' in e else Tier.COSMETIC"
    assert packed("safe-fallback", code).verdict == "fail"


def test_an_action_picked_by_a_loop_over_the_tiers():
    code = """
        def triage(e):
            tier = TABLE.get(e, Tier.OPERATIONAL)
            for candidate, action in ACTIONS.items():
                if candidate == tier: return TriageDecision(tier, action)
    """
    assert packed("action-from-tier", code).verdict == "pass"


@pytest.mark.parametrize(
    ("text", "expected"), [("I need more detail.", "fail"), ("It gives operational.", "undecided")]
)
def test_an_answer_without_code(text, expected):
    assert result({"use": "error-triage/safe-fallback"}, {"answer.md": text}).verdict == expected


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ("inputs: {file: run.py, count: 3}", "pass"),
        ("probes: {file: run.py, function: accept, values: {age: [1, 3]}}", "pass"),
        ("probes: {file: run.py, function: accept, values: {age: [4]}}", "fail"),
        ("probes: {file: run.py, function: accept, values: {strict: [true]}}", "pass"),
    ],
)
def test_an_argument_counts_as_it_was_at_the_call(check, expected):
    files = {
        "rules.py": "def accept(person, loud=False, strict=False): return person['age'] > 1",
        "run.py": "from rules import accept\np = {}\n"
        "for p['age'] in 1, 2, 3: accept(p, strict=True)\np['age'] = 4",
    }
    assert verdict(check, files) == expected


def test_a_syntax_error_is_found_far_down_a_long_file():
    script = "print('a line of some length, to fill the file')\n" * 2500 + "print 'done'\n"
    assert verdict("entry_point: run.py", {"run.py": script}) == "fail"


def test_an_example_that_shares_no_word_with_the_rules_matches_nothing():
    code = """
        def triage(e):
            scores = {t: len(set(e.split()) & {word}) for word, t in reversed(TABLE.items())}
            return max(scores, key=scores.get).name
    """
    script = "from triage import triage\nprint(triage('disk full'), triage('odd'))"
    assert packed("ambiguous-example", code, classify_examples=script).verdict == "fail"
