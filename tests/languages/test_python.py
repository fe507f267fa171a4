import importlib
import keyword
import warnings
from pathlib import Path

import libcst
import pytest
from libcst import metadata

from rubric_static.facts import code
from rubric_static.graphs.symbols import symbols
from tests.support import workspace


def parsed(text):
    [module] = workspace({"a.py": text}).modules()
    return module


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("def f():\nreturn 1", 2),
        ('print "x"', 1),
        ("x = 1\nf(a=1, 2)", 2),
        ("x = 1\n  y = 2", 2),
        ("print(1\nx = 2", 1),
    ],
)
def test_what_cannot_run_is_a_syntax_error(text, line):
    assert parsed(text).syntax_error.line == line


@pytest.mark.parametrize("text", ["type Id[T] = list[T]", 'x = f"{d["k"]}"', "class A[T]: pass"])
def test_newer_syntax_is_valid(text):
    module = parsed(text)
    assert (module.syntax_error, module.damage) == (None, ())


def test_a_doubtful_escape_neither_warns_nor_fails():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("error")
        assert parsed(r"x = '\d'").syntax_error is None
    assert caught == []


@pytest.mark.parametrize(
    "text", ["x=" + "+".join("1" * 20_000), "x=" + "'a' " * 500, "x = " + "not " * 5000 + "y"]
)
@pytest.mark.parametrize("ending", ["", "\ntype T = int"])
def test_long_chains_are_read_and_not_called_invalid(text, ending):
    module = parsed(text + ending)
    assert isinstance(module.body[0], code.Assign)
    assert module.syntax_error is None


@pytest.mark.parametrize(
    "text", ["x = " + "[" * 600 + "]" * 600, "".join(" " * n + "if x:\n" for n in range(600))]
)
def test_deep_nesting_is_refused(text):
    space = workspace({"a.py": text})
    assert space.modules() == []
    assert "nest more than 100" in space.unread()[0].cause


def test_columns_count_characters():
    target = parsed('m = "é🙂"; tier = 1').body[1].targets[0]
    assert target.span.source.position(target.span.start) == (1, 11)


@pytest.mark.parametrize(
    "text",
    [
        "@dataclass\nclass A:\n  a: int\n  b: str = ''\n  LIMIT: ClassVar[int] = 3",
        "class A(BaseModel):\n  model_config = {}\n  a: int = Field(...)\n  b: str",
        "class A:\n  a = attr.ib()\n  @property\n  def b(self): return 1",
        "class A:\n  def __init__(me, other):\n    me.a, me.b = 1, 2\n    other.c = 3",
        "class A:\n  __slots__ = ('a', 'b')",
        "A = namedtuple('A', 'a, b')",
        "A = NamedTuple('A', [('a', int), ('b', str)])",
        "A = TypedDict('A', {'a': int, 'b': str})",
    ],
)
def test_fields(text):
    module = parsed(text)
    assert [field.name for field in module.body[0].fields] == ["a", "b"]
    assert module.elisions == ()


def test_imports():
    body = parsed("import a.b as c, d\nfrom ..e import (f as g, h)\nfrom . import *").body
    assert [(i.module, i.name, i.alias, i.level) for i in body] == [
        ("a.b", None, "c", 0),
        ("d", None, None, 0),
        ("e", "f", "g", 2),
        ("e", "h", None, 2),
        ("", "*", None, 1),
    ]


def test_only_dots_that_stand_for_code_are_elisions():
    text = """
        class P(Protocol):
            def f(self) -> tuple[int, ...]: ...
        def g(x: tuple[int, ...]):
            ...
            # same for the others
    """
    assert [span.line for span in parsed(text).elisions] == [5, 6]


class Uses(libcst.CSTVisitor):
    """For each name that is read, the name of the function or class that defines it."""

    METADATA_DEPENDENCIES = (metadata.ScopeProvider, metadata.PositionProvider)

    def __init__(self):
        self.owners = {}

    def visit_Name(self, node):
        scope = self.get_metadata(metadata.ScopeProvider, node, None)
        for access in scope.accesses[node.value] if scope else ():
            owners = {assignment.scope for assignment in access.referents}
            if access.node is node and len(owners) == 1 and not keyword.iskeyword(node.value):
                start = self.get_metadata(metadata.PositionProvider, node).start
                self.owners[start.line, start.column + 1] = getattr(owners.pop(), "name", None)


@pytest.mark.parametrize("name", ["textwrap", "contextlib", "functools", "shlex"])
def test_names_resolve_as_in_libcst(name):
    text = Path(importlib.import_module(name).__file__).read_text("utf-8")
    metadata.MetadataWrapper(libcst.parse_module(text)).visit(uses := Uses())
    names = symbols(workspace({"module.py": text.encode()}))
    ours = {}
    for kind in (code.Name, code.TypeRef, code.Annotation):
        for node in names.scopes.all(kind):
            found = names.visible(node.name.partition(".")[0], node)
            owner = found[0].scope.node if found else None
            start = node.span.start + (kind is code.Annotation)
            ours[node.span.source.position(start)] = getattr(owner, "name", None)
    assert len(uses.owners) > 200
    assert {place: ours.get(place, "missed") for place in uses.owners} == uses.owners
