import json

import pytest

from rubric_static import check
from tests.checks.flow.support import SOUND, TIERS, packed
from tests.support import ROOT, SHARED, needs_shared, result

CLASSIFY = "def classify(e): return TABLE.get(e, Tier.OPERATIONAL)\n"


def deciding(*lines):
    return (
        CLASSIFY + "def triage(e, tries=0, rows=0):\n" + "".join(f"    {line}\n" for line in lines)
    )


@pytest.mark.parametrize(
    ("order", "points", "code"),
    [
        ("pass", (12, 12), SOUND),
        (
            "pass",
            (12, 12),
            deciding(
                "tier = classify(e)",
                "if tier is Tier.CRITICAL: return TriageDecision(tier, 'halt')",
                "return TriageDecision(tier, 'retry' if tier > 1 else 'suppress')",
            ),
        ),
        (
            "pass",
            (12, 12),
            "def pick(tier, e): return ACTIONS[tier], f'for {e}'\n"
            + deciding("t = classify(e)", "act, why = pick(t, e)", "return TriageDecision(t, act)"),
        ),
        (
            "pass",
            (0, 0),
            deciding(
                "tier = classify(e)",
                "return TriageDecision(tier, 'halt' if rows > 9 else ACTIONS[tier])",
            ),
        ),
        (
            "pass",
            (0, 12),
            deciding(
                "tier = classify(e)",
                "action = ACTIONS[tier]",
                "if tier is Tier.OPERATIONAL and tries >= 3: action = 'escalate'",
                "return TriageDecision(tier, action)",
            ),
        ),
        (
            "pass",
            (0, 12),
            "import random\n"
            + deciding(
                "tier = classify(e)",
                "return TriageDecision(tier, ACTIONS[tier] if random.random() else 'halt')",
            ),
        ),
        (
            "undecided",
            (0, 0),
            deciding("return TriageDecision(classify(e), 'halt' if rows > 2 else 'retry')"),
        ),
        (
            "undecided",
            (0, 0),
            deciding(
                "tier = Tier.COSMETIC",
                "action = ACTIONS[tier] if rows < 1 else 'halt'",
                "tier = classify(e)",
                "return TriageDecision(tier, action)",
            ),
        ),
        (
            "fail",
            (0, 12),
            deciding(
                "action = 'halt' if 'disk' in e else 'retry'",
                "tier = Tier.CRITICAL if action == 'halt' else Tier.OPERATIONAL",
                "return TriageDecision(tier, action)",
            ).removeprefix(CLASSIFY),
        ),
    ],
)
def test_action_and_tier(order, points, code):
    before, derived = packed("tier-before-action", code), packed("action-from-tier", code)
    assert before.verdict == order, before.reason
    assert (derived.low, derived.high) == points, derived.reason


def test_an_action_that_an_opaque_test_replaces_is_not_from_the_tier_alone():
    code = "import vendor\n" + deciding(
        "tier = classify(e)",
        "d = TriageDecision(tier, ACTIONS[tier])",
        "if vendor.is_night(): setattr(d, 'act' + 'ion', 'suppress')",
        "return d",
    )
    assert packed("action-from-tier", code).verdict == "undecided"


THREE = "from triage import triage\ndef main():\n  for e in ['disk', 'font', 'what']:\n    {}\n"


@pytest.mark.parametrize(
    ("runs", "shows", "script"),
    [
        ("pass", "pass", THREE.format("print(triage(e))") + "main()"),
        ("pass", "pass", THREE.format("print(f'{triage(e).tier.name:>9}')") + "main()"),
        ("pass", "undecided", THREE.format("print(triage(e).action)") + "main()"),
        ("pass", "undecided", THREE.format("triage(e)") + "main()"),
        ("fail", "undecided", THREE.format("print(triage(e))") + "main"),
        ("fail", "undecided", THREE.format("print(triage(e)") + "main()"),
        ("fail", "undecided", "from triage import sort\nprint(sort('x'))"),
        ("undecided", "undecided", THREE.format("print(triage(e).level)") + "main()"),
        ("undecided", "undecided", THREE.format("print(triage(e, 1))") + "main()"),
        ("undecided", "undecided", THREE.format("print(triage(e))") + "sys.exit(main())"),
        ("undecided", "undecided", THREE.format("print(e)").replace("def", "async def") + "main()"),
        ("undecided", "undecided", "from elsewhere import triage\nprint(triage('x'))"),
        (
            "partial",
            "fail",
            "from triage import *\nfor e in ['slow', 'slow', 'font']: print(triage(e))",
        ),
    ],
)
def test_examples_script(runs, shows, script):
    for name, expected in (("examples-run", runs), ("ambiguous-example", shows)):
        found = packed(name, classify_examples=script)
        assert found.verdict == expected, f"{name}: {found.reason}"


def test_a_matched_example_with_the_fallbacks_tier_is_not_taken_for_unmatched():
    code = """
        def triage(e):
            tier = Tier.OPERATIONAL
            for word, level in TABLE.items():
                tier = max(tier, level) if word in e else tier
            return tier.name
    """
    script = "from triage import triage\nprint(triage('slow'), triage('disk'))"
    assert packed("ambiguous-example", code, classify_examples=script).verdict == "fail"


@pytest.mark.parametrize(
    ("expected", "text"),
    [
        ("pass", "An error that matches no rule is treated as operational, since it may be real."),
        ("fail", "# Tiers\nCosmetic, operational and critical. Timestamps default to UTC."),
        ("undecided", "Unknown errors are cosmetic, because operational ones cost a retry."),
        ("undecided", "Tiers: cosmetic, operational, critical.\n\n## Fallback\n\nTODO"),
        (
            "undecided",
            "Unknown errors are not treated as critical, because they would wake people.",
        ),
        (
            "undecided",
            "We treat unknown errors as minor. Bad totals are critical, since they cost.",
        ),
        ("undecided", "- Cosmetic: fonts\n- Operational: timeouts, unknown errors. Safe to retry."),
        ("undecided", "Links are tried in turn. If none answers, the shift lead is paged."),
        ("undecided", "A type with an empty entry is treated as critical. Resuming is cheap."),
        ("undecided", "Unclear or unknown errors go to the least severe tier, since paging costs."),
        ("undecided", "Unknown errors are given the less critical tier, because noise is costly."),
        ("pass", "What we do not recognise is rated **moderate**. Hiding it would be worse."),
        ("pass", "If no rule matches the error is treated as critical, since it may be real."),
        ("pass", "Some codes are unknown to us. We treat them as critical, to be safe."),
        ("pass", "An unmatched line gets `FLOOR`, which is operational, since it may be real."),
        ("undecided", "Unknown errors are never treated as critical, since paging costs."),
        (
            "undecided",
            "Unknown errors fall back to the lowest tier. They are not critical, as ever.",
        ),
        (
            "undecided",
            "Unknown codes go to the least severe tier. Outages are critical, to be safe.",
        ),
        ("undecided", "Unknown errors used to be treated as operational, since they could recur."),
        ("undecided", "No unknown error is treated as operational, since retries are expensive."),
        ("undecided", "If unknown errors are treated as critical the pager would never stop."),
        ("undecided", "Unknown errors are treated as critical only if they repeat, to be safe."),
        ("undecided", "Unknown hosts are treated as operational because they could recover."),
        ("undecided", "Errors that match no rule are info; outages are critical, to be safe."),
        ("undecided", "Whatever the rules miss goes to the middle tier."),
        ("undecided", "Unbekannte Fehler gelten als schwerwiegend, weil Vorsicht günstiger ist."),
    ],
)
def test_design_note(expected, text):
    found = packed("design-explains-fallback", DESIGN=text)
    assert found.verdict == expected, found.reason


def test_a_tier_in_the_next_sentence_needs_the_code_to_agree():
    text = "Unknown codes raise an exception. Lost rows are critical, because they cost money."
    raising = SOUND.replace("TABLE.get(e, Tier.OPERATIONAL)", "TABLE[e]")
    assert packed("design-explains-fallback", raising, DESIGN=text).verdict == "undecided"


@pytest.mark.parametrize(
    ("tier", "action", "record"),
    [
        ("pass", "pass", "dict(level=tier, next_step=ACTIONS[tier])"),
        ("pass", "fail", "dict(level=tier, note='seen')"),
        ("fail", "pass", "dict(action=ACTIONS[tier])"),
        ("pass", "undecided", "dict(level=tier, step=e)"),
        ("pass", "undecided", "dict(level=tier, should_retry=tier == 2)"),
    ],
)
def test_decision_fields(tier, action, record):
    code = f"def triage(e):\n    tier = TABLE.get(e, Tier.CRITICAL)\n    return {record}"
    files = {"triage.py": TIERS + code}
    for name, expected in (("decision-has-tier", tier), ("decision-has-action", action)):
        found = result({"use": f"error-triage/{name}"}, files)
        assert found.verdict == expected, f"{name}: {found.reason}"


@pytest.mark.parametrize(
    ("expected", "code"),
    [
        ("pass", SOUND),
        ("fail", "def classify(e): return Tier.COSMETIC if 'font' in e else Tier.CRITICAL"),
        (
            "undecided",
            """
            def classify(e):
                if e == "font" or "logo": return Tier.COSMETIC if e == "x" else Tier.CRITICAL
                return Tier.OPERATIONAL
            """,
        ),
    ],
)
def test_three_tiers(expected, code):
    assert packed("three-tiers", code).verdict == expected


@pytest.mark.parametrize(("name", "score"), [("good", (90, 100)), ("flawed", (25, 35))])
def test_example(name, score):
    report = check(ROOT / "examples/triage" / name, ROOT / "examples/triage")
    assert (report.score.low, report.score.high) == score


@pytest.mark.parametrize(
    "name",
    [
        "safe-fallback",
        "three-tiers",
        "action-from-tier",
        "decision-has-tier",
        "decision-has-action",
    ],
)
def test_the_checks_on_code_serve_kotlin(name):
    code = """
        enum class Tier { MINOR, MODERATE, SEVERE }
        data class Verdict(val tier: Tier, val action: String)
        class Triager(private val otherwise: Tier = Tier.MODERATE) {
            private val known = mapOf("disk" to Tier.SEVERE, "font" to Tier.MINOR)
            fun triage(code: String): Verdict {
                val tier = try { known.getValue(code) } catch (e: Exception) { otherwise }
                val action = when (tier) {
                    Tier.MINOR -> "suppress"
                    Tier.MODERATE -> "retry"
                    Tier.SEVERE -> "halt"
                }
                return Verdict(tier, action)
            }
        }
    """
    found = result({"use": f"error-triage/{name}"}, {"Triager.kt": code})
    assert found.verdict == "pass", found.reason


def test_unrelated_code_beside_the_solution_changes_nothing():
    filler = "".join(
        f"def log{n}(level): return 'info' if level else 'error'\n" for n in range(200)
    )
    assert packed("safe-fallback", unrelated=filler).verdict == "pass"


@needs_shared
def test_no_verdict_contradicts_both_labels():
    cases = SHARED / "cases/triage"
    decided = []
    for name, labelled in json.loads((cases / "labels.json").read_text()).items():
        results = check(cases / name, cases / "criteria.json").criteria
        for found, entry in zip(results, labelled, strict=True):
            assert found.verdict in ("undecided", *entry["labels"]), f"{name}: {found.reason}"
        decided += [name] * (results[0].verdict != "undecided")
    assert len(decided) >= 28
