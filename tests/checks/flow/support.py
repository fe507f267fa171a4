from textwrap import dedent

from tests.support import result

TIERS = """
import re
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum

class Tier(IntEnum):
    COSMETIC = 1
    OPERATIONAL = 2
    CRITICAL = 3

TABLE = {"disk": Tier.CRITICAL, "slow": Tier.OPERATIONAL, "font": Tier.COSMETIC}
ACTIONS = {Tier.COSMETIC: "suppress", Tier.OPERATIONAL: "retry", Tier.CRITICAL: "halt"}
"""
DECISION = """
@dataclass
class TriageDecision:
    tier: Tier
    action: str
"""
SOUND = """
def triage(e):
    tier = TABLE.get(e, Tier.OPERATIONAL)
    return TriageDecision(tier, ACTIONS[tier])
"""


def packed(name, code=SOUND, **files):
    """The result of one of the pack's checks on code that follows `TIERS`."""
    text = TIERS + DECISION + dedent(code)
    more = {f"{stem}.md" if stem.isupper() else f"{stem}.py": body for stem, body in files.items()}
    return result({"use": f"error-triage/{name}"}, {"triage.py": text, **more})
