import pytest

from rubric_static import Rubric, RubricStaticError
from tests.grading import write

SCENARIO = """\
# Café menu

## Task

Write a menu with:

- tea
- cake

## 2. Success Criteria (all must hold)

- [ ] Lists `tea`
- [x] Gives prices (2.5 points)
  - in euros

```
- not an item
```

### Must not

1. Mentions beer

## Failure criteria

- Is empty
"""


def load(tmp_path, text, name="rubric.md"):
    return Rubric.load(write(tmp_path, {name: text}) / name)


def test_the_list_under_the_heading_is_the_rubric(tmp_path):
    rubric = load(tmp_path, SCENARIO)
    assert [(c.name, c.description, c.max_score) for c in rubric.criteria] == [
        ("Lists `tea`", "Lists `tea`", 1),
        ("Gives prices - in euros", "Gives prices\n- in euros", 2.5),
        ("Mentions beer", "Must not: Mentions beer", 1),
    ]
    assert rubric.task == "## Task\n\nWrite a menu with:\n\n- tea\n- cake"
    assert "Is empty" in rubric.context
    assert Rubric.load(tmp_path).criteria == rubric.criteria


def test_a_task_file_with_a_checklist_is_its_own_task(tmp_path):
    rubric = load(tmp_path, "Write a menu.\n\n## Acceptance criteria\n\n* Lists tea\n", "task.md")
    assert (rubric.task, rubric.criteria[0].name) == ("Write a menu.", "Lists tea")


@pytest.mark.parametrize(
    "text",
    [
        "- One\n- Two\n",
        "# Menus\n\n1. One\n2. Two\n",
        "Intro.\n\n- aside\n\n**Success criteria**\n\n- One\n- Two\n\nNotes:\n\n- aside\n",
        "Intro.\n\nSuccess criteria:\n- One\n- Two\n",
        "# Rubric\n\n## Setup\n\n- aside\n\n## Criteria\n\n- One\n- Two\n",
        "# Rubric\n\n## Task\n\n- aside\n\n## Layout\n\n- One\n\n## Tone\n\n- Two\n",
        "# Menus\n\nIntro.\n\n- aside\n\n## 成功标准\n\n- [ ] One\n- [ ] Two\n",
        "Checklist\r\n---\r\n\r\n+ One\r\n\r\n+ Two\r\n",
    ],
)
def test_layouts(tmp_path, text):
    assert [criterion.name for criterion in load(tmp_path, text).criteria] == ["One", "Two"]


@pytest.mark.parametrize("text", ["", "# Shop\n\nIt sells:\n\n- tea\n", "## Criteria\n\nBe good."])
def test_a_page_without_a_checklist_is_refused(tmp_path, text):
    with pytest.raises(RubricStaticError, match=r"rubric\.md: there are no criteria"):
        load(tmp_path, text)
