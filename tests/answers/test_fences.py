import pytest

from tests.support import result, workspace


def fences(text, **files):
    return workspace({"answer.md": text, **files}).fences


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("### `app/main.py`\n```python\nx = 1\n```", "app/main.py"),
        ("## File: main.py\nIt starts everything.\n\n```python\nx = 1\n```", "main.py"),
        ("**main.py**\n```\nx = 1\n```", "main.py"),
        ("Save this as `main.py`:\n~~~py\nx = 1\n~~~", "main.py"),
        ("```python\n# main.py\nx = 1\n```", "main.py"),
        ('```python title="main.py"\nx = 1\n```', "main.py"),
        ("Running `main.py` prints:\n```\n1\n```", ""),
        ("### main.py\n```python\nx = 1\n```\n```python\ny = 2\n```", ""),
        ("This uses `User` from your existing `models.py`:\n```python\nx = 1\n```", ""),
        ("Both a.py and b.py do this:\n```python\nx = 1\n```", ""),
    ],
)
def test_the_last_fence_is_named_by_what_introduces_it(text, name):
    assert fences(text)[-1].name == name


@pytest.mark.parametrize(
    ("body", "language"),
    [
        ("fun main() {\n  val x = 1\n}", "kotlin"),
        ("def main():\n    return 1", "python"),
        ("implementation 'a:b:1'", "groovy"),
        ("$ python main.py\ndef: ok", "text"),
        ("start -> work (twice) -> finish", "text"),
        ("x = y", ""),
    ],
)
def test_an_untagged_fence_is_told_by_its_lines(body, language):
    assert fences(f"```\n{body}\n```")[0].language == language


def test_positions_are_those_of_the_real_file():
    answer = (
        "Intro\n\n1. Step\n   - Detail\n     ```kotlin\n     class A\n     class  B\n     ```\n"
    )
    [evidence] = result("class: B", {"answer.md": answer}).evidence
    assert (evidence.path, evidence.line, evidence.column) == ("answer.md", 7, 6)


def test_comments_split_one_fence_into_files():
    first, second = fences("```python\n# a.py\nx = 1\n\n# --- b.py ---\ny = 2\n```")
    assert (first.name, second.name, second.first_line) == ("a.py", "b.py", 5)


@pytest.mark.parametrize(
    ("caption", "role"),
    [
        ("Don't do this:", "counterexample"),
        ("## What not to do", "counterexample"),
        ("\u274c One big class", "counterexample"),
        ("Your current code:", "illustration"),
        ("You do **not** need this:", "illustration"),
        ("## Common pitfalls\n```python\nx = 0\n```\nAnd:", "illustration"),
        ("That was the wrong approach. Do this instead:", "solution"),
        ("This avoids the anti-pattern:", "solution"),
        ("Tools that don't change anything:", "solution"),
    ],
)
def test_a_caption_can_show_a_block_as_a_mistake(caption, role):
    assert fences(f"{caption}\n```python\nx = 1\n```")[-1].role == role


def test_a_snippet_beside_real_code_is_an_illustration():
    assert fences("```python\nx = 1\n```", **{"main.py": "y = 2"})[0].role == "illustration"


def test_cut_off_fences_and_diffs_are_incomplete():
    whole, diff, cut = fences(
        "```py\nx = 1\n```\n```diff\n-def a():\n+def b():\n```\n```py\ny = 2\n"
    )
    assert (whole.incomplete, diff.incomplete, cut.incomplete) == (False, True, True)
    assert (diff.language, diff.text) == ("python", "def b():\n")
