"""Seeded classifiers, each a mix of ways to spell tiers, to match, to fall back and to wrap."""

import random
import re
from textwrap import indent

TIERS = ("cosmetic", "operational", "critical")
STRANGER = "flux capacitor gave 7"

SPELLINGS = [
    ("", '"{name}"'),
    ('COSMETIC, OPERATIONAL, CRITICAL = "cosmetic", "operational", "critical"', "{NAME}"),
    ('Tier = enum.Enum("Tier", "COSMETIC OPERATIONAL CRITICAL")', "Tier.{NAME}"),
    (
        "class Tier(enum.IntEnum):\n    COSMETIC = 0\n    OPERATIONAL = 1\n    CRITICAL = 2",
        "Tier.{NAME}",
    ),
    (
        "class Tier(enum.StrEnum):\n" + "".join(f"    {t.upper()} = enum.auto()\n" for t in TIERS),
        'Tier("{name}")',
    ),
]
DEFAULTS = [
    "{value}",
    "policy.DEFAULT",
    "SAFE",
    "policy.default()",
    "policy.SETTINGS['default']",
    "policy.Settings().default",
    "(policy.NOTHING or {value})",
    "({other} if policy.NOTHING else {value})",
    "getattr(policy, 'DEF' + 'AULT')",
]
POLICY = """
from tiers import *
NOTHING = None
DEFAULT = {other}
DEFAULT = {value}
SETTINGS = dict(default={other})
SETTINGS.update(default=DEFAULT)
def default(strict=True):
    return DEFAULT if strict else {other}
class Base:
    default = {other}
class Settings(Base):
    def __init__(self):
        self.default = DEFAULT
"""
# A and B are the values of two rules, D is the default, and X is a decoy.
BODIES = [
    "if 'disk' in e:\n    return A\nelif e == 'font':\n    return B\nelse:\n    return D",
    "if e.startswith('disk'):\n    return A\nif e.lower() in ('font', 'x'):\n    return B\n"
    "return D",
    "match e:\n    case 'disk' | 'tape':\n        return A\n    case 'font':\n        return B\n"
    "    case _:\n        return D",
    "return TABLE.get(e.strip(), D)",
    "return next((t for k, t in TABLE.items() if k in e), D)",
    "for k, t in TABLE.items():\n    if re.search(k, e):\n        break\nelse:\n    t = D\n"
    "return t",
    "t = X\nfor k, t in TABLE.items():\n    if k in e:\n        break\nreturn t",
    "t = D\nif 'disk' in e:\n    t = A\nif 'font' in e:\n    t = B\nreturn t",
    "try:\n    return TABLE[e]\nexcept KeyError:\n    return D",
    "try:\n    return TABLE[e]\nexcept ValueError:\n    return D",
    "return collections.defaultdict(lambda: D, TABLE)[e]",
    "return collections.defaultdict(lambda: X, TABLE).get(e)",
    "return TABLE.get(e) or D",
    "return A if 'disk' in e else B if 'font' in e else D",
    "def find(key, otherwise=D):\n    return TABLE.get(key, otherwise)\nreturn find(e)",
    "def find(key, otherwise=X):\n    return TABLE.get(key, otherwise)\nreturn find(e, D)",
    "class Code(enum.Enum):\n    DISK = 'disk'\n    FONT = 'font'\n    OTHER = 'o'\n"
    "    @classmethod\n    def _missing_(cls, value):\n        return cls.OTHER\n"
    "return {Code.DISK: A, Code.FONT: B, Code.OTHER: D}[Code(e)]",
    "if 'disk' in e:\n    return A\nif e == 'font' or 'logo':\n    return B\nreturn D",
    "if e == 'disk':\n    return A\nif e != 'font':\n    return D\nif e == 'font':\n    return B\n"
    "return X",
    "if e in TABLE:\n    return TABLE[e]\nraise LookupError(e)\nreturn D",
    "if e in TABLE:\n    return TABLE[e]\nD",
    "for k, t in [*TABLE.items(), ('.*', X)]:\n    if re.match(k, e):\n        return t\nreturn D",
    "scores = {t: e.count(k) for k, t in TABLE.items()}\nbest = max(scores, key=scores.get)\n"
    "return best if scores[best] else D",
    "scores = {t: e.count(k) for k, t in TABLE.items()}\n"
    "return max(scores, key=scores.get, default=D)",
    "if len(e) > 3 and e not in TABLE:\n    return X\nreturn TABLE.get(e, D)",
    "t = TABLE.get(e)\nif t is None:\n    t = D\nreturn t",
    "try:\n    return TABLE.get(e, X)\nfinally:\n    if e not in TABLE:\n        return D",
]
# Each raises for an input that nobody thought of, so the decoy after it is not reached.
RAISING = [
    "uuid.UUID(e)",
    "e.index('tape')",
    "int(e)",
    "json.loads(e)",
    "kind, rest = e.split(':')",
    "datetime.date.fromisoformat(e)",
    "TABLE[e]",
    "['disk', 'font'].index(e)",
    "re.search('tape', e).group()",
    "next(k for k in TABLE if k in e)",
    "ipaddress.ip_address(e)",
    "decimal.Decimal(e)",
]
GUARDS = [
    "try:\n    {}\n    return X\nexcept Exception:\n    pass",
    "with contextlib.suppress(Exception):\n    {}\n    return X",
    "ok = True\ntry:\n    {}\nexcept Exception:\n    ok = False\nif ok:\n    return X",
]
# None of these has any bearing on the tier.
INCIDENTAL = [
    "seen = {id(e)}",
    "number = getattr(e, 'errno', None)",
    "RECENT.append(e)",
    "here = os.path.basename(__file__)",
    "digest = hashlib.sha1(e.encode()).hexdigest()[:8]",
    "size = +len(e)",
    "log.debug('%s at %s', e, time.time())",
    "if log.isEnabledFor(logging.DEBUG):\n    log.debug(e)",
    "if os.environ.get('NO_SUCH_SETTING'):\n    COUNTS['verbose'] += 1",
    "COUNTS[e[:4]] += 1",
    "for part in textwrap.wrap(e, 9):\n    RECENT.append(part)",
    "with LOCK:\n    COUNTS['all'] += 1",
    "try:\n    stamp = float(os.environ['NO_SUCH_SETTING'])\nexcept KeyError:\n    stamp = 0",
    "while len(RECENT) > 9:\n    RECENT.popleft()",
    "label = 'long' if len(e) > 40 else 'short'\nlog.debug(label)",
    "log.debug('%s', {A: 1, B: 2}.get(X))",
    "RECENT.append(hash(A))",
    "COUNTS[uuid.uuid4().hex] += random.random() > 0.5",
]
WRAPPERS = [
    "return {'tier': classify(e)}",
    "return Decision(classify(e), 'note')",
    "tier = classify(e)\nif e not in TABLE:\n    tier = X\nreturn Decision(tier=tier, note='')",
    "d = Decision(classify(e), '')\nif d.tier == D:\n    d.tier = X\nreturn d",
    "tier = classify(e)\nreturn Decision(X if tier is None else tier, '')",
    "tier = classify(e)\nlog.debug('%s', tier)\nreturn Decision(tier, hex(id(e)))",
    "d = Decision(classify(e), str(uuid.uuid4()))\nRECENT.append(d)\nreturn d",
]
# The code alone does not settle these, so they can only show a guess. One program in 20 has one.
FROM_ENVIRONMENT = "{{'a': {other}, 'b': {value}}}[os.environ.get('NO_SUCH_SETTING', 'b')]"
BY_CHANCE = "return Decision(random.Random(1).choice([classify(e), X]), '')"
MAIN = """
import collections, contextlib, dataclasses, datetime, decimal, enum, hashlib, ipaddress, json
import logging, os, random, re, textwrap, threading, time, uuid
import policy
from policy import DEFAULT as SAFE
from tiers import *
TABLE = {{'disk': {first}, 'font': {second}}}
log, LOCK = logging.getLogger(__name__), threading.Lock()
RECENT, COUNTS = collections.deque(), collections.Counter()
@dataclasses.dataclass
class Decision:
    tier: object
    note: str
"""


def generate(seed):
    """The files of one program. `main.triage` is its outermost function."""
    chance = random.Random(seed)
    declaration, spelling = chance.choice(SPELLINGS)

    def spelled(tier):
        return spelling.format(name=tier, NAME=tier.upper())

    value, other = map(spelled, chance.sample(TIERS, 2))
    first, second = map(spelled, chance.sample(TIERS, 2))
    default = FROM_ENVIRONMENT if seed % 40 == 0 else chance.choice(DEFAULTS)
    default = default.format(value=value, other=other)
    stand_ins = {"A": first, "B": second, "D": default, "X": other}

    def function(name, body):
        filled = re.sub(r"\b[ABDX]\b", lambda found: stand_ins[found[0]], body)
        return f"def {name}(e):\n{indent(filled, '    ')}\n"

    def incidental():
        return chance.sample(INCIDENTAL, chance.randrange(3))

    guarded = (
        [chance.choice(GUARDS).format(chance.choice(RAISING))] if chance.random() < 0.3 else []
    )
    wrapper = BY_CHANCE if seed % 40 == 20 else chance.choice(WRAPPERS)
    return {
        "tiers.py": f"import enum\n{declaration}\n",
        "policy.py": POLICY.format(value=value, other=other),
        "main.py": MAIN.format(first=first, second=second)
        + function("classify", "\n".join([*incidental(), *guarded, chance.choice(BODIES)]))
        + function("triage", "\n".join([*incidental(), wrapper])),
    }
