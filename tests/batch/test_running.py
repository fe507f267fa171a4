import itertools
import json
import os
import shutil
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import closing
from importlib import import_module

import pytest

from rubric_static import BatchResult, RubricStaticError, Submission, Summary, check_many
from rubric_static.checks import registry
from tests.grading import (
    CHECKS,
    FULL_MARKS,
    GOOD,
    MIDDLING,
    POOR,
    RUBRIC,
    as_answer,
    graded,
    scenario,
    write,
)
from tests.support import ROOT

SAVED = ROOT / "tests/fixtures/stored/batch-v1.jsonl"
THREE = [("good", GOOD), ("middling", MIDDLING), ("poor", POOR)]
TROUBLE = [GOOD, {"crash": ""}, GOOD, {"hang": ""}, GOOD]


def run(submissions, **options):
    return list(check_many(submissions, RUBRIC, **{"checks": CHECKS, **options}))


def errors(results):
    return [result.error and result.error.code for result in results]


def saved(path):
    return [BatchResult.from_dict(json.loads(line)) for line in path.read_bytes().splitlines()]


class Counting(ThreadPoolExecutor):
    submitted = 0

    def submit(self, *arguments):
        self.submitted += 1
        return super().submit(*arguments)


@pytest.fixture(scope="module")
def misbehaving():
    import_module("tests.misbehaving_kind")
    yield {"version": 1, "criteria": {"Design": {"misbehave": {}}}}
    del registry._registered["misbehave"]


def test_results_are_checks_own_and_keep_the_order():
    submissions = [GOOD, MIDDLING, POOR] * 40
    results = run(iter(submissions), jobs=3)
    assert [result.id for result in results] == [str(n) for n in range(1, 121)]
    assert [result.report for result in results] == [graded(files) for files in submissions]


def test_a_kind_that_a_function_made_reaches_the_workers():
    import_module("tests.batch.made_kind")
    try:
        (result,) = run(
            [GOOD], checks={"version": 1, "criteria": {"Design": {"made": {"word": "x"}}}}
        )
    finally:
        del registry._registered["made"]
    assert "made looked for x" in [criterion.reason for criterion in result.report.criteria]


def test_every_form_of_input_and_every_bad_one_gets_one_result(tmp_path, monkeypatch):
    lines = [
        json.dumps({"id": 7, "answer": as_answer(GOOD)}),
        "",
        json.dumps({"files": GOOD}),
        "{cut off",
        json.dumps({"id": "silent", "answer": None}),
    ]
    monkeypatch.chdir(write(tmp_path, {"a.jsonl": "\ufeff" + "\r\n".join(lines)}))
    write(tmp_path / "work", GOOD)
    results = run(["a.jsonl", "work", "gone", Submission.load(GOOD), ("odd", lambda: 0)], jobs=1)
    assert [(r.id, r.error.code if r.error else r.report.score.low) for r in results] == [
        ("7", 6),
        ("a.jsonl:3", 6),
        ("a.jsonl:4", "unusable"),
        ("silent", "unusable"),
        ("work", 6),
        ("gone", "unusable"),
        ("4", 6),
        ("odd", "unusable"),
    ]


def test_options_reach_the_workers():
    [result] = run([GOOD], exclude=iter(["*.md"]), baseline={"main.py": GOOD["main.py"]})
    assert (result.report.score.low, result.report.score.high) == (1, 5)


def test_an_endless_input_is_read_only_a_little_ahead():
    drawn = itertools.count()
    with closing(check_many((GOOD for _ in drawn), RUBRIC, jobs=2)) as results:
        assert len(list(itertools.islice(results, 200))) == 200
    assert next(drawn) < 300


def test_a_crash_or_a_hang_costs_that_one_result(misbehaving):
    results = run(TROUBLE, checks=misbehaving, jobs=2, timeout=2)
    assert errors(results) == [None, "crash", None, "timeout", None]


def test_a_worker_killed_from_outside_costs_nothing(misbehaving, tmp_path):
    assert errors(run([{"killed-once": str(tmp_path / "mark")}], checks=misbehaving)) == [None]
    assert (tmp_path / "mark").exists()


def test_workers_are_reused_and_end_with_the_batch(misbehaving):
    results = run([GOOD] * 20, checks=misbehaving, jobs=2)
    workers = {int(result.report.criteria[0].reason) for result in results}
    assert len(workers) == 2
    for worker in workers:
        with pytest.raises(ProcessLookupError):
            os.kill(worker, 0)


def test_a_dask_cluster_gives_the_same_results_and_the_same_safety(misbehaving):
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        executor = client.get_executor(pure=False)
        assert run(THREE * 5, executor=executor) == run(THREE * 5)
        results = run(TROUBLE, checks=misbehaving, executor=executor, timeout=2)
    assert errors(results) == [None, "crash", None, "timeout", None]


def test_an_executors_own_failure_is_not_saved_as_a_result(tmp_path):
    class Broken(ThreadPoolExecutor):
        def submit(self, *arguments):
            def lost():
                raise BrokenExecutor

            return super().submit(lost)

    with Broken() as executor, pytest.raises(BrokenExecutor):
        run(THREE, executor=executor, output=tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_bytes() == b""


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    path = tmp_path_factory.mktemp("batch") / "whole.jsonl"
    run(THREE, output=path, jobs=1)
    return path.read_bytes()


@pytest.mark.parametrize("torn", [0, 5, 200])
def test_resume_neither_loses_nor_repeats(tmp_path, whole, torn):
    output = write(tmp_path, {"out": whole[: whole.index(b"\n") + 1 + torn]}) / "out"
    with Counting() as executor:
        results = run(THREE, output=output, resume=True, executor=executor)
    assert executor.submitted == 2
    assert [result.report for result in results] == [graded(files) for _, files in THREE]
    assert output.read_bytes() == whole


@pytest.mark.parametrize(
    ("submissions", "options", "message"),
    [
        (THREE, {"resume": False}, "not empty"),
        (THREE, {"answer_key": "reply"}, "another rubric, check file or options"),
        (THREE, {"judge": print}, "another rubric, check file or options"),
        (THREE, {"exclude": ["*.md"]}, "another rubric, check file or options"),
        (THREE, {"checks": None}, "another rubric, check file or options"),
    ],
)
def test_saved_results_are_never_overwritten_or_mixed(
    tmp_path, whole, submissions, options, message
):
    output = write(tmp_path, {"out": whole}) / "out"
    with pytest.raises(RubricStaticError, match=message):
        run(submissions, **{"output": output, "resume": True, **options})
    assert output.read_bytes() == whole


def test_resume_goes_by_id_and_content_in_any_order(tmp_path, whole):
    output = write(tmp_path, {"out": whole}) / "out"
    again = [("new", GOOD), ("poor", POOR), ("good", MIDDLING)]
    with Counting(1) as executor:
        results = run(again, output=output, resume=True, executor=executor)
    assert [(r.id, r.report) for r in results] == [(id, graded(files)) for id, files in again]
    assert executor.submitted == 2
    lows = [(result.id, result.report.score.low) for result in saved(output)]
    assert lows == [("middling", 5), ("poor", 0), ("new", 6), ("good", 5)]


def test_an_unusable_result_does_not_stand_in_for_another(tmp_path):
    options = {"output": tmp_path / "out", "resume": True, "jobs": 1}
    run([("a", GOOD), ("b", None)], **options)
    results = run([("a", GOOD), ("c", POOR), ("d", GOOD)], **options)
    assert [(r.id, r.report.score.low) for r in results] == [("a", 6), ("c", 0), ("d", 6)]


def test_a_folder_that_changed_is_checked_again(tmp_path):
    folder = write(tmp_path / "work", MIDDLING)
    options = {"output": tmp_path / "out", "resume": True, "jobs": 1}
    run([folder], **options)
    write(folder, GOOD)
    assert run([folder], **options) == saved(tmp_path / "out")
    assert [result.report.score.low for result in saved(tmp_path / "out")] == [6]


def test_a_folder_that_was_deleted_keeps_its_report(tmp_path):
    folder = write(tmp_path / "work", GOOD)
    options = {"output": tmp_path / "out", "resume": True, "jobs": 1}
    first = run([folder], **options)
    folder.rename(tmp_path / "elsewhere")
    assert run([folder], **options) == first == saved(tmp_path / "out")


def test_a_line_that_lost_its_answer_is_an_error(tmp_path):
    options = {"output": tmp_path / "out", "resume": True, "jobs": 1}
    for line, error in (('{"id": "a", "answer": "x"}', None), ('{"id": "a"}', "unusable")):
        assert errors(run(write(tmp_path, {"in.jsonl": line}) / "in.jsonl", **options)) == [error]


@pytest.mark.parametrize("change", [{"context": "Another."}, {"prompt": "Another task."}])
def test_resume_refuses_another_context_or_task(tmp_path, whole, change):
    output = write(tmp_path, {"out": whole}) / "out"
    with pytest.raises(RubricStaticError, match="another rubric"):
        list(check_many(THREE, RUBRIC | change, checks=CHECKS, output=output, resume=True))


def test_resume_refuses_another_query_file(tmp_path):
    checks = {
        "version": 1,
        "criteria": {"Code": {"query": {"language": "python", "match": "q.scm"}}},
    }
    folder = write(scenario(tmp_path, checks=checks), {"q.scm": "(call) @it"})
    list(check_many([GOOD], folder, output=tmp_path / "out", jobs=1))
    write(
        folder, {"q.scm": "(assignment) @it", "checks.yaml": (folder / "checks.yaml").read_text()}
    )
    with pytest.raises(RubricStaticError, match="another rubric"):
        list(check_many([GOOD], folder, output=tmp_path / "out", resume=True))


def test_a_repeated_id_is_noted_and_loses_nothing(tmp_path):
    twins = [("a", GOOD), ("a", POOR), ("a", GOOD)]
    for _ in range(2):
        results = run(twins, output=tmp_path / "out", resume=True, jobs=1)
        assert [result.report.score.low for result in results] == [6, 0, 6]
        codes = [[note.code for note in result.report.diagnostics] for result in results]
        assert codes == [[], ["repeated-id"], ["repeated-id"]]
        assert saved(tmp_path / "out") == results


def test_editing_the_check_file_does_not_reach_a_batch_under_way(tmp_path):
    folder = scenario(tmp_path)

    def submissions():
        write(folder, {"checks.yaml": "version: 1\ncriteria: {Design: {file: OTHER.md}}"})
        yield GOOD

    [result] = check_many(submissions(), folder, jobs=1)
    assert result.report == graded(GOOD)


@pytest.mark.parametrize("content", [b"my notes", b'{"id": 1, "answer": "text"}\n'])
def test_resume_leaves_somebody_elses_file_alone(tmp_path, content):
    output = write(tmp_path, {"out": content}) / "out"
    with pytest.raises(RubricStaticError, match="out:1: cannot resume"):
        run(THREE, output=output, resume=True)
    assert output.read_bytes() == content


def test_two_batches_cannot_share_a_file(tmp_path):
    with closing(check_many(THREE, RUBRIC, output=tmp_path / "out", jobs=1)) as first:
        next(first)
        with pytest.raises(RubricStaticError, match="another batch"):
            run(THREE, output=tmp_path / "out", resume=True)


@pytest.mark.parametrize(
    ("submissions", "options", "message"),
    [
        (GOOD, {}, "pairs"),
        ("missing.jsonl", {}, "missing.jsonl: No such file"),
        (THREE, {"resume": True}, "nothing to resume"),
        (THREE, {"jobs": 0}, "jobs"),
        (THREE, {"timeout": 0}, "timeout"),
        (THREE, {"exlude": []}, "Did you mean 'exclude'"),
        (THREE, {"checks": {"version": 9}}, "version"),
    ],
)
def test_bad_arguments_raise_at_the_call(submissions, options, message):
    with pytest.raises(RubricStaticError, match=message):
        check_many(submissions, RUBRIC, **options)


def test_the_summary_counts_what_the_judge_is_spared(whole):
    results = [BatchResult.from_dict(json.loads(line)) for line in whole.splitlines()]
    gated, ungated = Summary.of(results, 0.6), Summary.of(results)
    assert gated.gates == {"accept": 1, "judge": 1, "reject": 1}
    assert (gated.judge_calls_saved, gated.criteria_saved) == (2, 7)
    assert (ungated.judge_calls_saved, ungated.criteria_saved) == (0, 3)
    assert gated.verdicts[0] == ("Design", {"pass": 2, "fail": 1})


def test_progress_counts_on_standard_error(capsys):
    run(THREE, progress=True, jobs=1)
    assert "3/3" in capsys.readouterr().err


def test_a_version_1_batch_opens_whole_and_resumes(tmp_path):
    lines = [json.loads(line) for line in SAVED.read_bytes().splitlines()]
    good, broken = map(BatchResult.from_dict, lines)
    assert [good.to_dict(), broken.to_dict()] == lines
    assert good.report.merge(FULL_MARKS).score.low == 10
    output = shutil.copy(SAVED, tmp_path)
    resumed = run([("good", None), ("broken", None), ("new", POOR)], output=output, resume=True)
    assert errors(resumed) == [None, "unusable", None]


def test_a_version_1_result_is_checked_again_where_it_can_be(tmp_path):
    output = write(tmp_path, {"out": SAVED.read_bytes()}) / "out"
    [result] = run([("good", POOR)], output=output, resume=True, jobs=1)
    assert result.report == graded(POOR)
    assert [result.id for result in saved(output)] == ["broken", "good"]
