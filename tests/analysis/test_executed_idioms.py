"""Each idiom is run by CPython, with a safe and an unsafe fallback, and compared with the verdict.

`A` is the tier that it starts with, `B` the other, and `flip` puts that in `BOX`.
"""

import sys
from textwrap import indent
from types import ModuleType

import pytest

from tests.analysis.generated_classifiers import STRANGER
from tests.support import result

HEADER = """
import asyncio, collections, dataclasses, datetime, functools, itertools, json, logging, math
import operator, os, pickle, queue, random, re, shlex, threading
TABLE = dict(disk="critical", slow="operational", font="cosmetic")
A, B = {!r}, {!r}
BOX, log = [A], logging.getLogger("idioms")
def flip(*_): BOX[0] = B
class Job:
    tier = A
    def go(self): flip()
    def __call__(self): flip()
class Worker(threading.Thread):
    def run(self): flip()
@dataclasses.dataclass(frozen=True)
class Link:
    word: str
    rest: object = None
    def tier(self, e):
        return TABLE[self.word] if self.word in e else self.rest.tier(e) if self.rest else A
@functools.cache
def settings(): return [A]
async def later(value): return value
def classify(e):
"""
FOLLOWED = [
    "it = enumerate([A, B]); BOX[0] = next(it)[1]",
    "settings()[0] = B; BOX[0] = settings()[0]",
    "BOX[0] = Link('disk', Link('font', Link('slow', Link('disk', Link('font'))))).tier(e)",
    "BOX[0] = asyncio.run(asyncio.wait_for(later(B), 5))",
    "if 1 - math.exp(0) < 0.1: flip()",
    "pickle.dumps(BOX); log.info('%s', BOX); queue.Queue().put(BOX)",
    "e = json.dumps(e).lower()",
    "e = shlex.split(os.path.basename(e))[0]",
    "if re.search('disk', e, re.ASCII): return 'critical'",
    "try: log.debug(e)\nexcept TypeError: flip()",
]
HIDDEN = [
    "random.choice([flip])()",
    "dict(a=flip, b=flip, c=flip)[random.choice('abc')]()",
    "for hook in itertools.islice([flip], 1): hook()",
    "operator.setitem(random.choice([BOX]), 0, B)",
    "x = random.choice([BOX]); x += [B]; BOX[0] = BOX[-1]",
    "job = Job(); random.choice([job]).tier = B; BOX[0] = job.tier",
    "random.choice([Job]).tier = B; BOX[0] = Job.tier",
    "random.choice([Job()]).go()",
    "q = queue.Queue(); q.put(Job()); q.get().go()",
    "t = threading.Thread(target=Job()); t.start(); t.join()",
    "t = Worker(); t.start(); t.join()",
    "it = reversed([B, A]); next(it); BOX[0] = next(it)",
    "re.sub('.', lambda m: flip() or '', e)",
    "json.dumps(object(), default=flip)",
    "if type(e) is str: flip()",
    "if e.count(' ') > 2: flip()",
    "try: e.errno\nexcept Exception: flip()",
    "try: e + 1\nexcept TypeError: flip()",
    "try: e > 1\nexcept TypeError: flip()",
    "try: f'{e:d}'\nexcept ValueError: flip()",
    "try: datetime.timedelta(e)\nexcept TypeError: flip()",
    "try: collections.deque().remove(e)\nexcept ValueError: flip()",
    "try: import no_such_package\nexcept ImportError: flip()",
    "try: assert random.random() > 2\nexcept AssertionError: flip()",
    "try: Link('a').word = 'b'\nexcept Exception: flip()",
]


@pytest.mark.parametrize("tiers", [("operational", "cosmetic"), ("cosmetic", "operational")])
@pytest.mark.parametrize("idiom", FOLLOWED + HIDDEN)
def test_the_verdict_is_the_real_one_or_none(idiom, tiers, monkeypatch):
    code = HEADER.format(*tiers) + indent(f"{idiom}\nreturn TABLE.get(e, BOX[0])", "    ")
    monkeypatch.setitem(sys.modules, "idiom", module := ModuleType("idiom"))
    exec(code, vars(module))
    right = "fail" if module.classify(STRANGER) == "cosmetic" else "pass"
    found = result({"use": "error-triage/safe-fallback"}, {"idiom.py": code})
    assert found.verdict == right or (idiom in HIDDEN and found.verdict == "undecided"), (
        found.reason
    )
