import json
import math
import sys
from pathlib import Path

import pytest

from rubric_static import (
    CommandJudge,
    Limits,
    Report,
    Rubric,
    RubricStaticError,
    check_many,
    prefilter,
)
from rubric_static.integrations.promptfoo import get_assert
from tests.grading import FULL_MARKS, GOOD, MIDDLING, POOR, as_answer, python_command, scenario
from tests.support import ROOT

MARKS = json.dumps(FULL_MARKS)


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    """Runs real Inspect, whose mock model echoes each sample and whose grader gives full marks."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    from inspect_ai import Task, eval
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    from rubric_static.integrations.inspect_ai import rubric_scorer

    def mock(reply):
        def respond(messages, *_):
            output = ModelOutput.from_content("mockllm/model", reply(messages[-1].text))
            output.usage = ModelUsage()  # Or the mock downloads a tokenizer to count with.
            return output

        return get_model("mockllm/model", custom_outputs=respond, memoize=False)

    def run(samples, sandbox=None, **options):
        scorer = rubric_scorer(**{"rubric": scenario(tmp_path), **options})
        prompts = []

        def grade(prompt):
            prompts.append(prompt)
            return MARKS if "y = 2" in prompt else "I cannot say."

        task = Task(samples, scorer=scorer, sandbox=sandbox)
        [log] = eval(
            task,
            model=mock(lambda question: question),
            model_roles={"grader": mock(grade)},
            log_dir=str(tmp_path / "logs"),
            display="none",
        )
        assert log.status == "success", log.error
        scores = [score for sample in log.samples for score in sample.scores.values()]
        means = {name: item.value for name, item in log.results.scores[0].metrics.items()}
        return scores, means.get("mean", means), prompts

    return run


def test_inspect_judges_the_residue_and_leaves_the_undecided_unscored(evaluate):
    from inspect_ai.dataset import Sample

    samples = [Sample(as_answer(files)) for files in (GOOD, POOR, MIDDLING)]
    (good, poor, middling), mean, prompts = evaluate(samples, threshold=0.7)
    assert (good.value, poor.value, math.isnan(middling.value)) == (1, 0, True)
    assert mean == 0.5
    assert [score.metadata["judge_called"] for score in (good, poor, middling)] == [
        True,
        False,
        True,
    ]
    assert len(prompts) == 2
    assert not any("Explains itself" in prompt for prompt in prompts)
    assert Report.from_dict(good.metadata["report"]).criteria[2].source == "judge"


def test_inspect_reads_the_sandbox(evaluate):
    from inspect_ai.dataset import Sample

    files = {f"out/{name}": text for name, text in GOOD.items()}
    files["out/node_modules/lib.js"] = "let skipped"
    samples = [
        Sample("Write it.", files=files, setup="ln -s main.py out/link.py"),
        Sample("Write nothing."),
    ]
    (written, nothing), mean, prompts = evaluate(samples, sandbox="local", folder="out")
    assert (written.value, math.isnan(nothing.value), mean) == (1, True, 1)
    assert [d["path"] for d in written.metadata["report"]["diagnostics"]] == ["link.py"]
    assert "could not be listed" in nothing.explanation
    assert not any("let skipped" in prompt for prompt in prompts)


def test_inspect_without_a_judge_calls_none(evaluate):
    from inspect_ai.dataset import Sample

    [score], _, prompts = evaluate([Sample(as_answer(GOOD))], judge=False)
    assert (math.isnan(score.value), prompts) == (True, [])


def test_inspect_takes_a_rubric_for_each_sample_and_scores_each_criterion(evaluate, tmp_path):
    from inspect_ai.dataset import Sample

    other = {"rubric": ["Other"], "checks": {"version": 1, "criteria": {"Other": {"file": "*.py"}}}}
    samples = [
        Sample(as_answer(GOOD), metadata={"rubric": str(tmp_path / "scenario")}),
        Sample(as_answer(POOR), metadata={"rubric": str(tmp_path / "scenario")}),
        Sample(as_answer(POOR), metadata=other),
    ]
    (good, poor, own), means, _ = evaluate(samples, rubric=None, per_criterion=True)
    assert (good.value, own.value) == ({"Design": 1, "Code": 1, "Tone": 1}, {"Other": 1})
    assert poor.metadata["criteria"] == {"Design": 0, "Code": None, "Tone": None}
    assert means == {"Design": 0.5, "Code": 1, "Tone": 1, "Other": 1}


@pytest.mark.parametrize("as_rubric", [Path, Rubric.load])
def test_inspect_scores_its_own_log_again(evaluate, tmp_path, monkeypatch, as_rubric):
    from click.testing import CliRunner
    from inspect_ai._cli.score import score_command
    from inspect_ai.dataset import Sample
    from inspect_ai.log import read_eval_log

    options = {"exclude": ("util.py",), "limits": Limits(files=9), "threshold": 0.5, "judge": False}
    [first], _, _ = evaluate(
        [Sample(as_answer(GOOD))], rubric=as_rubric(scenario(tmp_path)), **options
    )
    [log] = (tmp_path / "logs").iterdir()
    monkeypatch.chdir(log.parent)
    arguments = [str(log), "--action", "append", "--overwrite", "--display", "none"]
    done = CliRunner().invoke(score_command, arguments, catch_exceptions=False)
    assert done.exit_code == 0
    scores = read_eval_log(log).samples[0].scores.values()
    assert [(score.value, score.metadata) for score in scores] == [(1, first.metadata)] * 2


@pytest.mark.parametrize(
    ("files", "judge_code", "passes", "score", "reason"),
    [
        (GOOD, f"print({MARKS!r})", True, 1, "accept"),
        (GOOD, None, False, 0.6, "judge"),
        (GOOD, "print('no idea')", False, 0.6, "judge"),
        (POOR, f"print({MARKS!r})", False, 0, "reject"),
    ],
)
def test_promptfoo_passes_only_what_is_shown(tmp_path, files, judge_code, passes, score, reason):
    config = {"rubric": str(scenario(tmp_path)), "threshold": 0.7}
    config["judge_command"] = judge_code and python_command(judge_code)
    graded = json.loads(json.dumps(get_assert(as_answer(files), {"config": config})))
    assert (graded["pass"], graded["score"]) == (passes, score)
    assert graded["reason"].startswith(reason)


def test_promptfoo_takes_a_function_as_the_judge(tmp_path):
    context = {"config": {"rubric": str(scenario(tmp_path)), "threshold": 1}}
    graded = get_assert(as_answer(GOOD), context, judge=lambda request: FULL_MARKS)
    assert graded["namedScores"] == {"Design": 1, "Code": 1, "Tone": 1}


def test_promptfoo_names_a_bad_config():
    with pytest.raises(RubricStaticError, match="Did you mean 'threshold'"):
        get_assert("", {"config": {"rubric": "criteria.json", "treshold": 1}})


def test_the_bundled_example_works_as_the_docs_say():
    example = ROOT / "examples/prefilter"
    judge = CommandJudge([sys.executable, str(example / "mock_judge.py")])
    assert prefilter(example / "good", example, judge, 0.7).score.low == 8
    results = check_many([example / "answers.jsonl", example / "flawed"], example, jobs=1)
    assert [result.report.gate(0.7) for result in results] == ["judge", "reject", "reject"]
