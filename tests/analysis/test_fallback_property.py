"""The analysis names the fallback that a generated program really has, or it abstains.

CI follows a quick share. For the whole, set `PROGRAMS=2000`, and run with `-s` to see how many it
names.
"""

import importlib
import os
import sys

from tests.analysis.generated_classifiers import STRANGER, TIERS, generate
from tests.support import result

PROGRAMS = int(os.environ.get("PROGRAMS", 250))
ROLE = {"returns": {tier: tier for tier in TIERS}, "field": "tier"}


def real_fallback(files, folder, monkeypatch):
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    with monkeypatch.context() as patch:
        patch.syspath_prepend(folder)
        try:
            decision = importlib.import_module("main").triage(STRANGER)
        except LookupError:
            return None
        finally:
            for name in files:
                sys.modules.pop(name.removesuffix(".py"), None)
    tier = decision["tier"] if isinstance(decision, dict) else decision.tier
    return None if tier is None else getattr(tier, "name", tier).lower()


def test_the_named_fallback_is_the_real_one(tmp_path, monkeypatch):
    named = 0
    for seed in range(PROGRAMS):
        files = generate(seed)
        real = real_fallback(files, tmp_path / str(seed), monkeypatch)
        # With no real tier, any tier that passed would be wrong.
        found = result({"fallback": {"of": ROLE, "one_of": real or list(TIERS)}}, files)
        right = "pass" if real else "fail"
        assert found.verdict in (right, "undecided"), f"{seed}: {found.reason}\n{files['main.py']}"
        named += found.verdict == right
    print(f"\nnamed the real fallback of {named} in {PROGRAMS} programs")
    assert named >= PROGRAMS * 0.85
