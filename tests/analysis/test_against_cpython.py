"""Each exact model of Python's library gives what CPython gives."""

import sys

import pytest

from rubric_static.analysis.driver import Thrown
from rubric_static.analysis.paths.machine import Machine
from rubric_static.analysis.values import Items, Known, Table
from rubric_static.languages.python.effects import EFFECTS
from tests.support import workspace

DATA = {
    "rules.json": '{"a": [1, 2.5, null, true], "b": "x"}',
    "rules.toml": 'n = 1\n[t]\nk = "v"\n',
    "rules.yaml": "a: [x, 2]\n404: gone\n",
    "pkg/__init__.py": "",
    "pkg/words.txt": "one two",
}
HEADER = """
import argparse, bisect, contextlib, copy, dataclasses, enum, fnmatch, functools, hashlib
import asyncio, logging, math
import importlib.resources, itertools, json, operator, os, re, sys, tomllib, types, typing, yaml
from collections import Counter, defaultdict
from pathlib import Path
class Color(enum.Enum):
    RED = enum.auto()
    BLUE = enum.auto()
class Word(str, enum.Enum):
    A = "a"
@dataclasses.dataclass
class Point:
    x: int
    tags: list = dataclasses.field(default_factory=list)
class Base:
    @property
    def size(self): return self._size
    @size.setter
    def size(self, value): self._size = value * 2
    @classmethod
    def make(cls): return object.__new__(cls)
class Heir(Base): pass
async def one(): return 1
async def both(): return await asyncio.gather(one(), one())
"""
PROGRAMS = """
r = [all([]), all([1, 0]), any(x > 1 for x in (1, 2)), any([]), bool([]), bool("a"), +True]
r = [len("ab"), len({1: 2}), len({1, 1.0, 2}), list(range(5, 0, -2)), sum([1, 2], 3), tuple("ab")]
r = [list(enumerate("ab", 1)), list(zip("ab", [1, 2, 3])), list(reversed([1, 2])), sorted({3, 1})]
r = [sorted([(1, "b"), (0, "z"), (1, "a")]), sorted(["bb", "a", "cc"], key=len, reverse=True)]
r = [max([1, 3, 2]), min("b", "a"), max(["aa", "bb"], key=len), max([], default=7)]
r = max([])
r = [next(iter([4])), next(iter([]), 5), list(map(str, [1])), list(filter(None, [0, 2]))]
r = next(x for x in [])
r = [functools.reduce(lambda a, b: a - b, [9, 1, 2]), list(itertools.chain([1], (2,)))]
r = [list(itertools.chain.from_iterable([[1], [2]])), bisect.bisect([1, 2], 2)]
r = [1, 3]; bisect.insort(r, 2); r += [bisect.bisect_left(r, 2)]
r = [3, 1]; r.append(2); r.extend((5,)); r.insert(0, 9); r.remove(1); r.sort(); r.append(r.pop(0))
r = [[1, 2, 1].count(1), [1, 2].index(2), [1, 2, 3][-2:], "abc"[::-1]]
r = [1].index(2)
r = [].pop()
r = [1].remove(2)
s = {1}; s.add(1); s.update([2]); s.discard(7); r = [sorted(s), s.isdisjoint([3]), s.issubset([1])]
r = [sorted({1, 2}.union([3])), sorted({1, 2} - {1}), sorted({1, 2}.intersection([2])), {1} < {1}]
d = dict([(1, 2)], a=3); d.update({1: 5}, b=6); r = [d, d.get(9), d.get(9, 0), list(d.items())]
d = {1: 2}; r = [d.setdefault(1, 0), d.setdefault(2, 7), d.pop(1), d.pop(1, None), list(d.values())]
r = [dict.fromkeys("ab", 0), list({1: 2}.keys()), {**{1: 2}, 1: 3}, {1: 2} | {3: 4}]
r = {}.pop(1)
c = Counter("abb"); r = [c["z"], len(c), c.most_common(1), dict(c)]
d = defaultdict(list); d[1].append(2); r = [d.get(5), dict(d)]
a = [[1]]; b = copy.deepcopy(a); c = a.copy(); a[0].append(2); r = [b, c]
r = ["a b".split(), " A ".strip().lower(), "ab".rfind("z"), "aa".count("a"), "x".ljust(3, ".")]
r = "ab".index("z")
r = ["ab".startswith(("z", "a")), "ab".endswith("a"), "-".join("ab"), "a-b".rpartition("-")]
r = ["{} {n:>3} {!r}".format(1, "a", n=2), "%s %03d %r" % ("a", 4, "b"), f"{0.5:.0%}{None}{True}"]
r = [str(Color.RED), repr("a"), str(KeyError("k")), str(Word.A), Word.A == "a", Word.A is "a"]
r = [int("12"), float("1.5"), round(2.5), abs(-1), -7 // 2, -7 % 3, 7 / 2, 2**5, "ab" * 2]
r = int("x")
r = 1 // 0
r = ["a.b".translate(str.maketrans("", "", ".")), hashlib.sha1("a".encode()).hexdigest()]
r = [bool(re.fullmatch("a{,2}", "aa")), bool(re.match("a$", "a\\n")), re.search("a(?!b)", "z")]
m = re.compile("(?P<k>A)(b)?", re.I).search("xa"); r = [m.group("k"), m.groups(), m.groupdict()]
r = [re.findall(r"\\d+", "1 22"), re.findall("(a)(b)?", "a"), re.sub(r"\\d", "N", "a1")]
r = [re.split(", ?", "a, b"), bool(re.search("a  b # c", "ab", re.X)), re.escape("a.b")]
r = [fnmatch.fnmatchcase("ab", "a*"), fnmatch.fnmatchcase("ab", "?")]
r = [Color(2).name, Color["RED"].value, [c.name for c in Color], list(Color.__members__)]
r = Color(9)
p = dataclasses.replace(Point(1), x=2); r = [dataclasses.asdict(p), vars(p), p == Point(2)]
r = [f.name for f in dataclasses.fields(Point)]
b = Heir.make(); b.size = 2; setattr(b, "k", 1); r = [b.size, b.k, getattr(b, "z", 3)]
r = [hasattr(Point(1), "y"), hasattr("a", "lower"), callable(Point), callable(1)]
a, b = [], []; r = [id(a) == id(a), id(a) == id(b)]
r = [isinstance(True, int), isinstance(Heir(), Base), issubclass(KeyError, (OSError, LookupError))]
r = [[c.__name__ for c in Heir.__mro__], type(1.0).__name__, len(Base.__subclasses__())]
e = OSError(2, "gone"); r = [type(e).__name__, e.errno, str(e), e.__cause__, e.args]
r = [functools.partial(max, 3)(1), operator.itemgetter(1)("ab"), operator.attrgetter("x")(Point(4))]
r = [typing.cast(int, 1), functools.lru_cache(maxsize=2)(lambda: 5)(), types.SimpleNamespace(a=1).a]
f = functools.singledispatch(lambda x: 0); f.register(int)(lambda x: 1); r = [f("a"), f(True)]
r = 1\\nwith contextlib.suppress(LookupError): {}[1]; r = 2
p = argparse.ArgumentParser(); p.add_argument("--n", type=int, default="3"); r = p.parse_args([]).n
r = sys.exit(1)
r = [json.load(open("rules.json")), json.loads("[1]"), yaml.safe_load(open("rules.yaml"))]
r = tomllib.loads((Path(__file__).resolve().parent / "rules.toml").read_text())
r = [Path(__file__).with_name("rules.json").exists(), len(Path("/a/b").parents)]
r = [(importlib.resources.files("pkg") / "words.txt").read_text(), os.getenv("NO_RULES_PATH", "x")]
r = json.loads("{")
r = json.dumps(Point(1))
r = json.dump(Color.RED, sys.stdout)
r = print("a")
r = [logging.info("a"), math.sqrt(4), os.path.splitext("a.b")]
r = [type(e).__name__ for e in ExceptionGroup("g", [OSError()]).exceptions]
f = functools.cache(lambda: []); f().append(1); r = f()
r = asyncio.run(both())
""".strip().split("\n")
NEEDS_A_PACKAGE = {"validator"}
WRITES_BY_NAME = {"reflection"}


def followed(program, machine_class=Machine):
    space = workspace({**DATA, "main.py": HEADER + program.replace("\\nwith", "\nwith")})
    [module] = [one for one in space.modules() if one.source.name == "main.py"]
    machine = machine_class(space, 100_000)
    machine.script = module.source
    try:
        return constant(machine.load(module).fields["r"])
    except Thrown as thrown:
        return thrown.name.rpartition(".")[2]


def constant(value):
    if isinstance(value, Items):
        return (tuple if value.kind == "tuple" else list)(map(constant, value.items))
    if isinstance(value, Table):
        return {constant(key): constant(item) for key, item in value.entries}
    return value.value if isinstance(value, Known) else value


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("program", PROGRAMS)
def test_the_result_is_cpythons(program, tmp_path, monkeypatch):
    (tmp_path / "pkg").mkdir()
    for name, text in DATA.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "pkg", raising=False)
    variables = {"__file__": str(tmp_path / "main.py"), "__name__": __name__}
    try:
        exec(HEADER + program.replace("\\nwith", "\nwith"), variables)
        real = variables["r"]
    except (Exception, SystemExit) as error:
        real = type(error).__name__
    assert repr(followed(program)) == repr(real)


def test_every_model_is_compared():
    used = set()

    class Watched(dict):
        def get(self, name):
            used.add(name)
            return super().get(name)

    class Watching(Machine):
        models = Watched(Machine.models)

    for program in PROGRAMS:
        followed(program, Watching)
    named = {effect.model for effect in EFFECTS.values() if effect.model}
    assert named - used == NEEDS_A_PACKAGE | WRITES_BY_NAME
