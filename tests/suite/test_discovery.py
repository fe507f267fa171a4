import json

import pytest

from rubric_static import RubricStaticError
from rubric_static.rubric.companions import check_file_beside
from rubric_static.suite.discovery import find_suite
from tests.grading import RUBRIC, write
from tests.suite.workspaces import ASSERTIONS, metadata

CRITERIA = json.dumps(RUBRIC)
EVALS = json.dumps(
    {
        "evals": [
            {"id": 1, "name": "Post card", "prompt": "One.", "assertions": ASSERTIONS},
            {"id": 2, "prompt": "Two.", "assertions": ["Rhymes"]},
        ]
    }
)


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)


def found(path, runs=None):
    return [
        (run.id, run.outputs and run.outputs.as_posix(), run.grading.as_posix())
        for run in find_suite(path, runs).runs
    ]


def first_criteria(path, runs=None):
    return {
        run.scenario.name: run.scenario.rubric and run.scenario.rubric.criteria[0].name
        for run in find_suite(path, runs).runs
    }


@pytest.mark.parametrize(
    ("name", "outputs", "grading"),
    [
        ("card/with_skill/1", "card/with_skill/outputs", "card/with_skill/grading.json"),
        ("card/terse/1", "card/terse/outputs", "card/terse/outputs/grading.json"),
        ("card/terse/run-2", "card/terse/run-2/outputs", "card/terse/run-2/grading.json"),
        ("card/terse/run-1", "card/terse/outputs", "card/terse/run-1/grading.json"),
        ("card/terse/run-1", "card/terse/run-1/outputs", "card/terse/grading.json"),
        ("card/terse/1", "card/terse/outputs", "card/grading_terse.json"),
        ("card/terse/1", "card/terse", "card/terse/grading.json"),
        ("card/with_skill/1", "with_skill/card/outputs", "with_skill/card/grading.json"),
        ("eval-4/terse/1", "terse/eval-4/outputs", "terse/eval-4/grading.json"),
        ("3/with_skill/1", "3/with_skill/outputs", "3/with_skill/grading.json"),
        ("card/default/1", "card/outputs", "card/grading.json"),
        ("mail/card/terse/1", "mail/card/terse/outputs", "mail/card/terse/grading.json"),
    ],
)
def test_each_layout(tmp_path, name, outputs, grading):
    write(tmp_path / "w", {f"{outputs}/card.md": "Hello", grading: "{}"})
    assert found("w") == [(name, f"w/{outputs}", f"w/{grading}")]


def test_runs_that_share_a_folder(tmp_path):
    write(tmp_path, {"w/terse/eval-1-output.md": "Hello", "w/terse/eval-1-grading.json": "{}"})
    assert found("w") == [
        ("eval-1/terse/1", "w/terse/eval-1-output.md", "w/terse/eval-1-grading.json")
    ]


def test_a_run_that_left_nothing_is_still_a_run(tmp_path):
    files = {
        "a/terse/run-1/outputs/card.md": "Hello",
        "a/terse/run-2/timing.json": "{}",
        "a/terse/run-10/outputs/grading.json": "{}",
        "a/without_skill/inputs/start.md": "Not the agent's work",
        "b/eval_metadata.json": metadata(),
    }
    suite = find_suite(write(tmp_path / "w", files))
    assert [(run.id, bool(run.outputs)) for run in suite.runs] == [
        ("a/terse/run-1", True),
        ("a/terse/run-2", False),
        ("a/terse/run-10", False),
        ("a/without_skill/1", False),
    ]
    assert [(item.name, bool(item.rubric)) for item in suite.scenarios] == [
        ("a", False),
        ("b", True),
    ]


def test_iterations_are_not_pooled_and_one_eval_is_a_suite(tmp_path):
    write(tmp_path, {f"w/iteration-{n}/card/with_skill/outputs/a.md": "Hi" for n in (1, 2)})
    assert [run.arm for run in find_suite("w").runs] == [
        "iteration-1/with_skill",
        "iteration-2/with_skill",
    ]
    assert [run.id for run in find_suite("w/iteration-2/card").runs] == ["card/with_skill/1"]


def test_what_an_agent_wrote_is_neither_a_run_nor_a_rubric(tmp_path):
    files = {"criteria.json": CRITERIA, "x/with_skill/outputs/a.md": "Hi"}
    write(tmp_path / "w/card/with_skill/outputs", files)
    assert first_criteria("w") == {"card": None}


def test_assertions_come_from_the_skills_evals(tmp_path):
    folders = ["eval-002-poem", "eval-post-card", "by-prompt", "eval-7"]
    write(tmp_path / "pen-workspace/iteration-1", {f"{f}/a/outputs/a.md": "Hi" for f in folders})
    write(
        tmp_path,
        {
            "pen/evals/evals.json": EVALS,
            "pen-workspace/iteration-1/by-prompt/eval_metadata.json": metadata([], prompt="Two."),
        },
    )
    assert first_criteria("pen-workspace/iteration-1") == {
        "by-prompt": "Rhymes",
        "eval-002-poem": "Rhymes",
        "eval-7": None,
        "eval-post-card": ASSERTIONS[0],
    }


def test_folders_that_count_from_zero_are_not_ids_that_count_from_one(tmp_path):
    write(tmp_path, {"w/evals.json": EVALS} | {f"w/eval-{n}/a/outputs/a.md": "." for n in (0, 1)})
    assert first_criteria("w") == {"eval-0": None, "eval-1": None}


def test_a_copy_of_an_eval_uses_the_originals_check_file(tmp_path):
    files = {"evals/evals.json": EVALS, "evals/checks.1.yaml": "version: 1"}
    write(tmp_path, files | {"w/x/eval_metadata.json": metadata(), "w/x/a/outputs/a.md": "Hi"})
    [scenario] = find_suite("w").scenarios
    assert check_file_beside(scenario.rubric).name == "checks.1.yaml"


def test_a_pattern_over_a_tree(tmp_path):
    scenarios = {f"evals/{name}/criteria.json": CRITERIA for name in ("a", "deep/b", "unused")}
    runs = {f"runs[1]/{name}/new/1/main.py": "" for name in ("a", "deep/b", "stray")}
    write(tmp_path, scenarios | runs | {"runs[1]/a/new/notes.txt": ""})
    pattern = "./runs[1]/{scenario}/{arm}/{run}/"
    assert [name for name, *_ in found("evals", pattern)] == [
        "a/new/1",
        "deep/b/new/1",
        "stray/new/1",
    ]
    assert first_criteria("evals", pattern) == {"a": "Design", "deep/b": "Design", "stray": None}
    assert [item.name for item in find_suite("evals").scenarios] == ["a", "deep/b", "unused"]


def test_a_pattern_of_files_over_evals(tmp_path):
    write(tmp_path, {"evals.json": EVALS, "out/2-no-tools.md": "Hi", "out/1-new.md": "Hi"})
    assert found("evals.json", "out/{scenario}-{arm}.md") == [
        ("1/new/1", "out/1-new.md", "out/1-new-grading.json"),
        ("2/no-tools/1", "out/2-no-tools.md", "out/2-no-tools-grading.json"),
    ]


def test_a_workspace_can_be_the_runs_of_other_evals(tmp_path):
    write(tmp_path, {"far/evals.json": EVALS, "w/eval-2/a/outputs/a.md": "Hi"})
    assert first_criteria("far/evals.json", "w") == {"eval-2": "Rhymes"}


def test_evals_without_assertions_get_them_from_the_runs_metadata(tmp_path):
    files = {"w/eval-1/eval_metadata.json": metadata(), "w/eval-1/a/outputs/a.md": "Hi"}
    write(tmp_path, files | {"evals.json": json.dumps([{"id": 1, "prompt": "One."}])})
    for runs in ("w", "w/{scenario}/{arm}/outputs"):
        assert first_criteria("evals.json", runs) == {"eval-1": ASSERTIONS[0]}


def test_a_projects_own_outputs_folder_is_not_all_of_it(tmp_path):
    write(tmp_path, {"a/criteria.json": CRITERIA, "r/1/train.py": "", "r/1/outputs/loss.csv": ""})
    write(tmp_path, {"r/2/transcript.md": "", "r/2/outputs/train.py": ""})
    assert [outputs for _, outputs, _ in found("a", "r/{run}")] == ["r/1", "r/2/outputs"]


def test_a_link_that_loops_ends(tmp_path):
    write(tmp_path, {"w/card/a/outputs/a.md": "Hi"})
    (tmp_path / "w/card/again").symlink_to("..")
    assert len(found("w")) == 1


@pytest.mark.parametrize(
    ("path", "runs", "message"),
    [
        ("gone", None, "no such file"),
        ("empty", None, "there is no criteria.json"),
        ("broken/evals.json", None, "not valid JSON"),
        ("evals.json", "out/{scenaro}", "Did you mean 'scenario'"),
        ("evals.json", "out/{scenario}", "No run matches"),
        ("evals.json", "empty/{arm}", "Put {scenario} in it"),
    ],
)
def test_what_cannot_be_found_is_named(tmp_path, path, runs, message):
    write(tmp_path, {"evals.json": EVALS, "empty/a.txt": "", "broken/evals.json": "{"})
    with pytest.raises(RubricStaticError, match=message):
        find_suite(path, runs)
