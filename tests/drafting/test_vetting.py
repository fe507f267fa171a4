from pathlib import Path

import pytest

from rubric_static import Rubric
from rubric_static.checks.registry import bundled_kind_names
from rubric_static.drafting import prompt
from rubric_static.drafting.reply import entries_in
from rubric_static.drafting.vetting import vet
from tests.drafting.support import BACKOFF, BACKOFF_EXAMPLES, CRITERIA, GOOD_REPLY, TASK, entry

RUBRIC = Rubric.load({"prompt": TASK, "assertions": list(CRITERIA.values())})


def vetted(text):
    return vet(RUBRIC, RUBRIC.criteria[0], text)


def kept(check, **examples):
    return set(vetted(entry(1, check, BACKOFF_EXAMPLES | examples)).directions)


def test_a_sound_check_keeps_both_directions():
    assert kept(BACKOFF) == {"pass", "fail"}


def test_a_keyword_that_passes_the_decoy_can_only_fail():
    assert kept({"text": "exponential backoff"}) == {"fail"}


def test_a_check_that_fails_other_words_can_only_pass():
    assert kept(BACKOFF, reworded="Double the wait after each try.") == {"pass"}


def test_a_check_that_fails_what_a_lenient_judge_accepts_can_only_pass():
    assert kept(BACKOFF, borderline="Wait a little longer each time.") == {"pass"}


def test_only_a_check_that_can_fail_needs_a_borderline_example():
    examples = {name: text for name, text in BACKOFF_EXAMPLES.items() if name != "borderline"}
    assert vetted(entry(1, {"sufficient": BACKOFF}, examples)).directions == {"pass"}
    assert vetted(entry(1, BACKOFF, examples)).problems == (
        "these examples are missing: borderline",
    )


def test_a_direction_that_no_example_shows_is_dropped():
    sides = {"sufficient": {"text": "unheard of"}, "necessary": {"text": "backoff"}}
    assert kept(sides) == {"fail"}


def test_a_ban_that_passes_a_refusal_can_only_fail():
    examples = BACKOFF_EXAMPLES | {"decoy": "Backoff is no use. Get a router."}
    found = vetted(entry(1, {"not": {"text": "router"}}, examples))
    assert found.directions == {"fail"}
    for name in ("a refusal", "the task's own text", "the criterion's text"):
        assert any(problem.startswith(f"it passes {name}") for problem in found.problems)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (entry(1, BACKOFF), "examples are missing: meets, reworded, borderline, misses, decoy"),
        (entry(1, {"txet": "a"}, BACKOFF_EXAMPLES), "Did you mean 'text'"),
        (entry(1, {"text": {"pattern": "(?=a)"}}, BACKOFF_EXAMPLES), "RE2"),
        (entry(1, BACKOFF | {"drafted": False}, BACKOFF_EXAMPLES), "unknown key 'drafted'"),
        (entry(1, {"query": {"language": "go", "match": "/x.scm"}}), "written out"),
        (entry(1, "README.md"), "must be a mapping"),
        (entry(1, BACKOFF, BACKOFF_EXAMPLES | {"meets": ["a"]}), "neither text nor"),
        (entry(1, BACKOFF, BACKOFF_EXAMPLES | {"other": "a"}), "no kind of example"),
        ("criterion: 1\ncheck: {text: [a\n", "not valid YAML"),
        ("criterion: 1\n", "'check' is missing"),
        ("criterion: 1\ncheck: &a {not: *a}\n", "contains itself"),
    ],
)
def test_an_unusable_entry_says_why(text, problem):
    found = vetted(text)
    assert found.check is None
    assert problem in found.problems[0]


@pytest.mark.parametrize(
    "dressed",
    [
        "Here it is:\n\n```yaml\n{}```\n\nAsk if you need more.",
        "<think>\ncriterion: 9\ncheck: {{judge: a first thought}}\n</think>\n{}",
        "{}...\n",
    ],
)
def test_a_reply_is_read_through_its_dressing(dressed):
    assert entries_in(dressed.format(GOOD_REPLY)) == entries_in(GOOD_REPLY)
    assert entries_in(GOOD_REPLY.replace("\n", "\r\n")) == entries_in(GOOD_REPLY)


def test_the_entries_that_the_prompt_shows_stand_up():
    shown = entries_in(Path(prompt.__file__).with_name("instructions.md").read_text("utf-8"))
    assert {vetted(text).problems for text in shown.values()} == {()}


def test_the_prompt_holds_the_task_and_the_kinds_that_can_apply():
    plain = prompt.drafting_prompt(RUBRIC, [1], [])
    koog = prompt.drafting_prompt(Rubric.load(["Builds a Koog strategy."]), [1], [])
    assert TASK in plain
    assert "# tool_set\n" not in plain
    assert [name for name in bundled_kind_names() if f"# {name}\n" not in koog] == []


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        ("criterion:1\ncheck: {file: a}\n", "not valid YAML"),
        ("criterion: 1\ncheck: {file: a}\x85---\x85a: b\n", "a second document"),
        ("criterion: 1\ncheck: {file: a\ud800}\n", "examples are missing"),
    ],
    ids=["no space", "hidden line break", "lone surrogate"],
)
def test_a_garbled_entry_goes_back_with_its_cause(reply, problem):
    [cause] = vetted(entries_in(reply)[1]).problems
    assert problem in cause
