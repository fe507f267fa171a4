import pytest

from rubric_static.suite.statistics import Difference, Range
from rubric_static.suite.wording import conclusion


@pytest.mark.parametrize(
    ("mean", "interval", "words"),
    [
        ((0.3, 0.3), (0.1, 0.5), "scores higher"),
        ((-0.3, -0.2), (-0.5, -0.1), "scores lower"),
        ((0.3, 0.3), (-0.1, 0.7), "do not prove"),
        ((-0.1, 0.3), (-0.4, 0.7), "Undecided points"),
        ((0.3, 0.3), (0.3, 0.3), "noise is unknown"),
        ((0, 0), (0, 0), "scores the same"),
        ((1, 1), None, "too few runs"),
    ],
)
def test_the_conclusion_claims_no_more_than_the_interval(mean, interval, words):
    found = Difference(3, Range(*mean), interval and Range(*interval), "paired")
    assert words in conclusion("new", "old", found)
