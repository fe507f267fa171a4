"""Only the final answer earns points or breaks bans."""

import pytest

from tests.support import result, verdict, workspace

UNSAFE = "def parse(s):\n    return eval(s)\n"
SAFE = "import json\n\ndef parse(s):\n    return json.loads(s)\n"
NO_EVAL = "not: {call: eval}"


def py(text, name=""):
    return f"```python\n{f'# {name}' + chr(10) if name else ''}{text}```\n\n"


def answer(*parts):
    return {"answer.md": "".join(parts)}


@pytest.mark.parametrize(
    "draft",
    [
        f"<think>\n{py(UNSAFE)}</think>\n",
        f"<reasoning>\n{py(UNSAFE)}</reasoning>",
        f"Maybe\n{py(UNSAFE)}no.\n</think>\n",
        f"Sure.\n<think>\n{py(UNSAFE)}</think>\n",
        "```thinking\nI could eval(s) it.\n```\n",
    ],
)
@pytest.mark.parametrize("check", [NO_EVAL, "not: {text: eval}"])
def test_reasoning_breaks_no_ban(draft, check):
    assert verdict(check, answer(draft, py(SAFE))) == "pass"


@pytest.mark.parametrize(
    "check",
    [
        "text: rollback",
        "section: Risks",
        "field: {label: Verdict, one_of: PASS}",
        "function: parse",
    ],
)
def test_reasoning_earns_nothing(check):
    draft = f"<think>\n## Risks\nA rollback.\n\nVerdict: PASS\n{py(SAFE)}</think>\n"
    assert verdict(check, answer(draft, "# Plan\n\nShip it on Friday.\n")) == "fail"


def test_an_answer_that_is_all_reasoning_passes_no_ban():
    assert verdict("not: {text: eval}", answer("<think>\nLet me see.")) == "undecided"


def test_what_follows_reasoning_keeps_its_place():
    [place] = result("text: Ship", answer("<think>a\nb</think> Ship it.")).evidence
    assert (place.line, place.column) == (2, 11)


@pytest.mark.parametrize(
    "text",
    [
        "<analysis>\nPlan a rollback.\n</analysis>\nShip it.",
        "Reply like this:\n\n<thinking>\nPlan a rollback.\n</thinking>\n",
    ],
)
def test_a_tag_that_may_be_content_is_a_doubt(text):
    assert verdict("text: rollback", {"prompt.md": text}) == "undecided"


@pytest.mark.parametrize(
    "parts",
    [
        (py(UNSAFE, "app.py"), py(SAFE, "app.py")),
        (py(UNSAFE, "app.py"), "That is unsafe. Final version:\n\n", py(SAFE)),
        (py(UNSAFE), "Here is the corrected code:\n\n", py(SAFE)),
        (py(UNSAFE, "src/app.py"), "The updated `app.py`:\n\n", py(SAFE)),
        (py("print(eval(input()))\n", "app.py"), "Let me redo that.\n\n", py(SAFE, "app.py")),
        (f'<file path="a.py">\n{UNSAFE}</file>\n', f'<file path="a.py">\n{SAFE}</file>\n'),
        (
            py(UNSAFE, "app.py"),
            "One change:\n\n```diff\n-    return eval(s)\n+    return int(s)\n```\n",
        ),
    ],
)
@pytest.mark.parametrize("check", [NO_EVAL, "not: {text: eval}"])
def test_a_superseded_version_breaks_no_ban(parts, check):
    assert verdict(check, answer(*parts)) == "pass"


def test_a_superseded_version_earns_nothing():
    files = answer(
        py(SAFE, "app.py"), "Final version:\n\n", py(UNSAFE.replace("eval", "int"), "app.py")
    )
    assert verdict("call: json.loads", files) == "fail"


@pytest.mark.parametrize(
    "later",
    [
        py("def dump(x):\n    return str(x)\n", "app.py"),
        "Add this to `app.py`:\n\n" + py("LIMIT = 3\n"),
        "Now the final piece, in `app.py`:\n\n" + py("def dump(x):\n    return str(x)\n"),
        "Here is the new version of the tests:\n\n" + py("def test_parse():\n    parse('1')\n"),
        py(SAFE, "tests/app.py"),
        "Alternatively:\n\n" + py(SAFE, "app.py"),
    ],
)
def test_more_code_does_not_supersede(later):
    assert verdict("call: eval", answer(py(UNSAFE, "app.py"), later)) == "pass"


@pytest.mark.parametrize("check", ["function: dump", NO_EVAL])
def test_a_file_that_may_be_replaced_in_part_is_a_doubt(check):
    first = py(UNSAFE + "\ndef dump(x):\n    return str(x)\n", "app.py")
    later = py("def parse(s):\n    return int(s)\n\n# ... rest unchanged\n", "app.py")
    assert verdict(check, answer(first, later)) == "undecided"


@pytest.mark.parametrize(
    ("caption", "expected"),
    [
        ("I decided against this:", "pass"),
        ("The previous implementation was:", "pass"),
        ("Something to think about:", "undecided"),
        ("You could also do:", "undecided"),
        ("Then add this at the bottom:", "fail"),
    ],
)
def test_an_unnamed_snippet_beside_the_named_solution(caption, expected):
    files = answer(py(SAFE, "app.py"), f"{caption}\n\n", py("eval(text)\n"))
    assert verdict(NO_EVAL, files) == expected
    assert verdict("not: {text: eval}", files) == ("fail" if expected == "fail" else "undecided")


def test_an_unnamed_block_that_the_named_file_needs_is_part_of_it():
    assert verdict("call: eval", answer(py("print(parse('1'))\n", "main.py"), py(UNSAFE))) == "pass"


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("# Report\n\nFill in this template:\n\n```md\n## Risks\n```\n\nLater.", "template"),
        ("# Report\n\nThe required format is:\n\n```\nVerdict: PASS\n```\n\nNot run.", "template"),
        ("Here is a template:\n```md\n## Risks\n" + "List each of them.\n" * 9 + "```", "solution"),
        ("I filled in the template:\n```md\n## Risks\nNone.\n```", "solution"),
        ("The starter code was:\n```python\ndef parse(s): ...\n```", "aside"),
    ],
)
def test_templates(text, role):
    assert workspace(answer(text)).fences[0].role == role


def test_a_document_that_is_asked_for_by_name_may_be_meant_to_show_old_code():
    files = {"guide.md": py(UNSAFE, "app.py") + py(SAFE, "app.py")}
    assert verdict("text: eval", files) == "fail"
    assert verdict("text: {terms: eval, files: guide.md}", files) == "undecided"


def test_unnamed_declarations_that_are_shown_again_count_where_they_last_stand():
    files = answer(py(SAFE), py("parse(1)\n"), py(SAFE), py("parse(1)\n"))
    roles = [block.role for block in workspace(files).fences]
    assert roles == ["superseded", "solution", "solution", "solution"]
    assert verdict("function: parse", files) == "pass"
