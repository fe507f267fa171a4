"""Damaged input is read without an error and cited truly, and large input in linear time."""

import random
import time
import timeit

import pytest

from rubric_static import Submission
from rubric_static.workspace import Workspace
from tests.answers.forms import FORMS, diff, notebook, replacement

PROJECT = {"app.py": "import os\n\ndef main():\n    os.exit(1)\n", "README.md": "# T\n\nText.\n"}
DEBRIS = ["```", "</think>", "@@", "+++ /dev/null", "=======", "</file>", "END", '"', "\\", " ", ""]


def assert_cited_truly(files, baseline=None):
    space = Workspace(Submission.load(files), baseline and Submission.load(baseline))
    for view in (space, *(space.before_and_after or ())):
        for source in view.files + view.fences + view.set_aside:
            real = files[source.path].split("\n")
            for line, column in map(source.position, source.line_starts):
                assert 1 <= column <= len(real[line - 1]) + 1


@pytest.mark.parametrize("form", FORMS)
def test_damage(form):
    chance = random.Random(form)
    files, baseline = FORMS[form](PROJECT)
    for _ in range(20):
        damaged = {}
        for path, text in files.items():
            start = chance.randrange(len(text))
            end = start + chance.choice([0, 1, 20, len(text)])
            damaged[path] = f"{text[:start]}\n{chance.choice(DEBRIS)}\n{text[end:]}"
        assert_cited_truly(damaged, baseline)


def test_a_blank_line_shorter_than_the_indentation_of_its_edit():
    assert_cited_truly({"answer.md": "a.py\n" + replacement("    a()\n", "    b()\n \n    c()\n")})


def test_a_fence_that_opens_in_a_quotation_and_closes_outside_it():
    assert_cited_truly({"answer.md": "> ```python\na\n```  b()\nc = 1\n```\n"})


def each(pattern, count):
    return "".join(pattern.replace("#", str(number)) for number in range(count))


LARGE = {
    "fences": lambda n: {"a.md": each("`m.py`:\n```python\ndef f#(): pass\n```\n", n)},
    "open fences": lambda n: {"a.md": each("```python\nx\n", n)},
    "reasoning": lambda n: {"a.md": each("<think>a</think>b <think> c\n", n)},
    "open tags": lambda n: {"a.md": each('<file path="a.py">\n```py\nx\n```\n', n) + "</file>"},
    "open here-documents": lambda n: {"a.md": each("cat > a <<END#\n", n)},
    "edit blocks": lambda n: {"a.md": each("a.py\n" + replacement("x# = 1\n", "x# = 2\n"), n)},
    "patch": lambda n: {"a.patch": diff({}, {f"m{i}.py": "x = 1\n" for i in range(n)})},
    "notebook": lambda n: {"a.ipynb": notebook(*[("code", "x = 1\ny = 2")] * n, indent=None)},
}


@pytest.mark.parametrize("shape", LARGE)
def test_time_grows_with_the_input_and_not_with_its_square(shape):
    def seconds(count):
        files = Submission.load(LARGE[shape](count))
        baseline = Submission.load({"a.py": each("x# = 1\n", count)})
        # timeit turns off the garbage collector, whose pauses depend on the other tests.
        return timeit.timeit(
            lambda: Workspace(files, baseline).sources, timer=time.process_time, number=1
        )

    seconds(10)
    assert seconds(2000) < 35 * seconds(200)
