import sys
import threading

import pytest

from rubric_static import CommandJudge, JudgeError, RubricStaticError, check_many
from tests.grading import CHECKS, GOOD, MIDDLING, POOR, RUBRIC, Generous


def lows(submissions, judge, **options):
    results = check_many(submissions, RUBRIC, checks=CHECKS, judge=judge, jobs=1, **options)
    return [result.report.score.low for result in results]


def test_only_what_is_new_is_paid_for(tmp_path):
    judge = Generous()
    assert lows([GOOD, POOR, GOOD], judge, cache=tmp_path) == [10, 4, 10]
    assert len(judge.requests) == 2
    assert lows([POOR, MIDDLING, GOOD], judge, cache=tmp_path) == [4, 9, 10]
    assert len(judge.requests) == 3
    judge.identity = "another model"
    lows([GOOD], judge, cache=tmp_path)
    assert len(judge.requests) == 4


def refuse(request):
    raise JudgeError("it is down")


@pytest.mark.parametrize(
    "reply", [refuse, lambda _: "Sorry.", lambda _: [{"name": "Tone", "score": 3}]]
)
def test_a_failed_reply_is_not_cached(tmp_path, reply):
    reply.identity = Generous.identity
    assert lows([GOOD], reply, cache=tmp_path) < [10]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("damage", ["", "[]", '{"schema_version": 1, "scores": [7]}'])
def test_a_damaged_reply_is_asked_for_again(tmp_path, damage):
    judge = Generous()
    lows([GOOD], judge, cache=tmp_path)
    [file] = tmp_path.iterdir()
    file.write_text(damage)
    assert (lows([GOOD], judge, cache=tmp_path), len(judge.requests)) == ([10], 2)


def test_a_resumed_batch_asks_again_only_where_the_judge_failed(tmp_path):
    steady = Generous()

    def flaky(request):
        return steady(request) if "main.py" in request.files else "Sorry."

    flaky.identity = steady.identity
    options = {"output": tmp_path / "out", "resume": True}
    assert lows([GOOD, POOR], flaky, **options) == [10, 0]
    assert (lows([GOOD, POOR], steady, **options), len(steady.requests)) == ([10, 4], 2)
    assert len((tmp_path / "out").read_bytes().splitlines()) == 2


def test_calls_run_at_once():
    together = threading.Barrier(3, timeout=30)

    def judge(request):
        together.wait()
        return Generous()(request)

    assert lows([GOOD, POOR, MIDDLING], judge, judge_jobs=3) == [10, 4, 9]


def test_a_settled_gate_needs_no_call():
    judge = Generous()
    assert (lows([POOR, GOOD], judge, threshold=0.7), len(judge.requests)) == ([0, 10], 1)


def test_a_bug_in_the_judge_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        lows([GOOD], lambda request: 1 / 0)


@pytest.mark.parametrize(("judge", "message"), [(None, "no judge"), (print, "judge.identity")])
def test_a_cache_needs_a_judge_with_an_identity(tmp_path, judge, message):
    with pytest.raises(RubricStaticError, match=message):
        lows([GOOD], judge, cache=tmp_path)


def test_a_file_is_no_cache(tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(RubricStaticError, match="Name a folder"):
        lows([GOOD], CommandJudge([sys.executable]), cache=tmp_path / "cache")
