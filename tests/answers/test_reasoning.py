import json

import pytest

from rubric_static.answers.reasoning import without_reasoning
from rubric_static.judging.reply import JudgeError, scores_in

DRAFT = json.dumps([{"name": "Tone", "score": 0}])
FINAL = json.dumps([{"name": "Tone", "score": 2}])


@pytest.mark.parametrize(
    "reply",
    [
        "<think>draft</think>final",
        "<THINKING>\ndraft\n```\nan open fence\n</THINKING>\nfinal",
        "draft\n</think>\n\nfinal",
        "final\n<think>\ndraft, cut off",
        "<think>draft</think><reasoning>draft</reasoning>final",
        "<think>I must not write `</think>` yet. draft</think>final",
        "<seed:think>draft</seed:think>final",
        "[THINK]draft[/THINK]final",
        "\u25c1think\u25b7draft\u25c1/think\u25b7final",
        "<|begin_of_thought|>draft<|end_of_thought|>final",
        "<|channel|>analysis<|message|>draft<|end|><|channel|>final<|message|>final",
        "<details>\n<summary>Thinking</summary>\ndraft\n</details>\nfinal",
    ],
)
def test_reasoning_is_removed(reply):
    assert without_reasoning(reply).strip() == "final"


@pytest.mark.parametrize(
    "reply",
    [
        "Strip the `<think>` tag, up to `</think>`.",
        "Models open with a <think> tag, and go on.",
        "They open with <think> and `never` stop.\n\n<think> is the usual tag.",
        "```xml\n<think>\nan example\n</think>\n```\nfinal",
        '[{"why": "it has <think>"},\n{"why": "and </think>"}]',
        "<details>\n<summary>Logs</summary>\nall well\n</details>",
    ],
)
def test_a_tag_that_is_spoken_of_stays(reply):
    assert without_reasoning(reply) == reply


@pytest.mark.parametrize(
    "reply",
    [
        f"<think>\n```json\n{DRAFT}\n```\n</think>\n{FINAL}",
        f"<think>{DRAFT}</think>```json\n{FINAL}\n```",
        f"{DRAFT} is too harsh.</think>{FINAL}",
        f"<thinking>{DRAFT}</thinking>\nMy scores:\n```json\n{FINAL}\n```",
    ],
)
def test_a_judge_is_taken_at_its_final_word(reply):
    assert scores_in(reply) == json.loads(FINAL)


@pytest.mark.parametrize(
    "reply", [f"<think>\n```json\n{DRAFT}\n```\n", f"<think>\n```json\n{DRAFT}\n```\n</think>\nHm."]
)
def test_a_draft_score_is_no_score(reply):
    with pytest.raises(JudgeError):
        scores_in(reply)
