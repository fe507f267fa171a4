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
        ("**.editorconfig**\n```ini\nx = 1\n```", ".editorconfig"),
        ("Create `docs/a.md`:\n````\n# A\n```py\ndef f(): pass\n```\n````", "docs/a.md"),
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


@pytest.mark.parametrize(
    ("caption", "name", "is_part"),
    [
        ("Here is the code for `cart.py`:", "cart.py", False),
        ("Put this in `cart.py`:", "cart.py", False),
        ("The cart (`cart.py`) keeps the items:", "cart.py", False),
        ("`cart.py` keeps the items, which come from `db.py`:", "cart.py", False),
        ("Add this to `cart.py`:", "cart.py", True),
        ("Append the following method to the class in cart.py:", "cart.py", True),
        ("In `cart.py`, change the total:", "cart.py", True),
        ("See `cart.py:12-30`:", "", False),
        ("Put this at the end of `cart.py`:", "cart.py", True),
        ("`cart.py` also needs this:", "cart.py", True),
        ("Add this to your module:", "", True),
        ("A migration that updates the table defined in `cart.py`:", "", False),
        ("Unit tests covering `cart.py`:", "", False),
        ("### Tests `test_cart.py`", "test_cart.py", False),
        ("Here is a test for `cart.py`:", "", False),
        ("### Tests for cart.py", "", False),
        ("A script that drives `cart.py`:", "", False),
        ("Nobody should have to read cart.py to follow what happens here:", "", False),
    ],
)
def test_only_wording_that_gives_a_file_names_the_fence(caption, name, is_part):
    [block] = fences(f"{caption}\n```python\nx = 1\n```")
    assert (block.name, block.incomplete) == (name, is_part)


@pytest.mark.parametrize(
    "body",
    [
        'HELP = """\n```\nrun\n```\n"""\n',
        "HELP = '''Reply as:\n```json\n{}\n```\n'''\n",
        'def f():\n    """Use:\n\n```\nf()\n```\n    """\n',
        'QUOTES = \'"""\'\n',
        "# Wrap it in ```\nx = 1\n",
    ],
)
def test_a_fence_inside_a_string_does_not_close_the_code(body):
    first, second = fences(f"```python\n{body}```\n\nThen:\n\n```python\n{body}```\n")
    assert first.text == second.text == body


@pytest.mark.parametrize("inner", ["```sh\nmake\n```\n", "Run:\n```\nmake\n```\n"])
def test_a_fence_inside_a_document_does_not_close_it(inner):
    body = f"# Shop\n\n{inner}\n## Licence\nMIT\n"
    readme, code = fences(f"README.md\n```markdown\n{body}```\n\n```python\nx = 1\n```\n")
    assert (readme.name, readme.text, code.text) == ("README.md", body, "x = 1\n")


@pytest.mark.parametrize(
    "text",
    [
        "```python\nx = 1\ny = 2```\n\nDone.\n\n```\nout\n```\n",
        "Here is `a.py`:```python\nx = 1\ny = 2\n```\n",
        '<file path="a.py">\nx = 1\ny = 2</file>\n',
        '<file name="a.py">\n<![CDATA[\nx = 1\ny = 2\n]]>\n</file>\n',
        '<file path="a.py">\n```python\nx = 1\ny = 2\n```\n</file>\n',
        "<write_to_file>\n<path>a.py</path>\n<content>\nx = 1\ny = 2\n</content>\n</write_to_file>",
        "cat > a.py <<EOF\nx = 1\ny = 2\nEOF\n",
        "```bash\ncat <<'PY' > ./a.py\nx = 1\ny = 2\nPY\n```\n",
    ],
)
def test_blocks_as_models_mark_them(text):
    [block] = [block for block in fences(text) if block.language == "python"]
    assert (block.text, block.incomplete) == ("x = 1\ny = 2\n", False)
    assert block.name == ("a.py" if "a.py" in text else "")
    assert text.split("\n")[block.first_line - 1] == "x = 1"


def test_a_here_document_that_writes_no_file_is_not_one():
    script = "kubectl apply -f - <<EOF\na: 1\nEOF\ncat > $HOME/b.yml <<EOF\nb: 2\nEOF\n"
    assert [block.text for block in fences(f"```bash\n{script}```")] == [script]


def test_a_forgotten_closer_does_not_turn_prose_into_code():
    first, second = fences("```python\nx = 1\n\nNever eval(x). Next:\n```python\ny = 2\n```\n")
    assert (first.text.strip(), second.text) == ("x = 1", "y = 2\n")


@pytest.mark.parametrize(
    ("caption", "expected"),
    [("A test for `cart.py`:", "fail"), ("A script that becomes `cart.py`:", "undecided")],
)
def test_a_file_that_is_only_spoken_of_is_not_given(caption, expected):
    answer = {"answer.md": f"{caption}\n```python\nx = 1\n```"}
    assert result("file: cart.py", answer).verdict == expected
