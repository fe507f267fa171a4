import gc
import re

import pytest

from rubric_static import check, lazy_re
from rubric_static.collector import seldom_collecting
from rubric_static.rubric.check_file import load_pack, pack_check_for, packs
from rubric_static.stack import with_room
from tests.grading import python
from tests.support import ROOT


def modules_loaded_by(example):
    script = (
        "import sys; from rubric_static import check\n"
        "check(sys.argv[1] + '/good', sys.argv[1]); print(*sys.modules)"
    )
    return set(python("-c", script, ROOT / "examples" / example).stdout.split())


@pytest.mark.parametrize("example", ["koog", "triage"])
def test_a_plain_check_imports_no_library_that_it_can_do_without(example):
    loaded = modules_loaded_by(example)
    assert "rubric_static.api" in loaded
    spared = {"charset_normalizer", "importlib.metadata", "libcst", "markdown_it", "networkx"}
    assert not loaded & spared


def test_each_digest_of_each_pack_leads_to_its_check():
    for pack, file in packs().items():
        for name in file.names:
            for digest in file.digests(name):
                assert pack_check_for(digest) == f"{pack}/{name}"


def test_only_the_pack_with_the_digest_is_parsed():
    [digest] = load_pack("error-triage").digests("three-tiers")
    load_pack.cache_clear()
    assert pack_check_for("0123456789abcdef") is None
    assert pack_check_for(digest) == "error-triage/three-tiers"
    assert load_pack.cache_info().currsize == 1


def test_a_lazy_pattern_is_compiled_when_it_is_used():
    assert lazy_re.compile("a+", re.IGNORECASE).findall("aA b a") == ["aA", "a"]
    broken = lazy_re.compile("(")
    with pytest.raises(re.error):
        broken.search("")


def test_the_collector_gets_its_settings_back():
    usual = gc.get_threshold()
    with seldom_collecting():
        check({"a.py": "x = 1\n"}, ["There is a file named a.py."])
        assert gc.get_threshold()[0] > usual[0]
    with pytest.raises(KeyError), seldom_collecting():
        raise KeyError
    assert gc.get_threshold() == usual


def test_recursion_that_has_room_maps_no_new_memory():
    resource = pytest.importorskip("resource")

    def descend(depth):
        return depth and descend(depth - 1)

    def page_faults():
        before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
        for _ in range(500):
            descend(400)
        return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before

    assert with_room(page_faults) < 200
