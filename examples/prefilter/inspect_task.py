"""Scores saved answers under Inspect AI. Use Inspect's `generate()` to score a model's own."""

from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, json_dataset
from inspect_ai.model import ModelOutput
from inspect_ai.solver import solver

from rubric_static.integrations.inspect_ai import rubric_scorer

HERE = Path(__file__).parent


@solver
def saved_answer():
    async def solve(state, generate):
        state.output = ModelOutput.from_content("saved", state.input_text)
        return state

    return solve


@task
def parse_numbers(judge=True):
    return Task(
        dataset=json_dataset(str(HERE / "answers.jsonl"), FieldSpec(input="answer")),
        solver=saved_answer(),
        scorer=rubric_scorer(HERE, threshold=0.7, judge=judge),
    )
