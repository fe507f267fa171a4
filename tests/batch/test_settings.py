import pickle

import pytest
import yaml

from rubric_static.api import Grader
from rubric_static.batch.settings import digests, packed
from rubric_static.checks.registry import bundled_kind_names, find_kind


@pytest.mark.parametrize("name", bundled_kind_names())
def test_every_kind_reaches_a_worker_as_it_was_bound(name):
    for example in find_kind(name).examples:
        checks = {"version": 1, "criteria": {"it": {name: yaml.safe_load(example.check)}}}
        grader = Grader([{"name": "it", "max_score": 1}], checks=checks)
        arrived = pickle.loads(packed(grader))
        assert arrived.bound[0].check == grader.bound[0].check
        assert digests(arrived) == digests(grader)
