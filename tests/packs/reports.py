from functools import cache

from rubric_static.rubric.check_file import packs
from tests.support import workspace


@cache
def _checks(pack):
    file = packs()[pack]
    return {name: file.named_check(name) for name in file.names if file.digests(name)}


def verdicts(pack, text):
    """The verdict of each check of a pack that stands for a criterion."""
    read = workspace({"report.md": text})
    return {name: check.run(read).verdict for name, check in _checks(pack).items()}
