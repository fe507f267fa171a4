"""The expected intervals were computed with SciPy."""

import itertools
import statistics

import pytest

from rubric_static.suite.statistics import Range, difference, estimate, t_quantile


def arm(*scenarios):
    return {
        str(name): [Range(*s) if isinstance(s, tuple) else Range(s, s) for s in scores]
        for name, scores in enumerate(scenarios)
        if scores
    }


def ends(found):
    return pytest.approx((found.low, found.high), abs=1e-4)


def compare(ours, theirs, is_verdict=False):
    return difference(ours, theirs, is_verdict=is_verdict)


@pytest.mark.parametrize(
    ("freedom", "t"),
    [(1, 12.706205), (1.05, 11.361908), (2, 4.302653), (7.3, 2.345067), (4999, 1.960439)],
)
def test_students_t(freedom, t):
    assert t_quantile(freedom) == pytest.approx(t, abs=1e-4)


def test_unbalanced_arms_are_paired_by_scenario_and_an_unpaired_one_is_left_out():
    ours = arm([1, 0.8], [0.6, 0.7, 0.9], [0.5], [1, 1], [0.0])
    found = compare(ours, arm([0.5, 0.7, 0.6], [0.6], [0.2, 0.4], [0.9, 0.5], [], [1]))
    assert (found.method, found.scenarios) == ("paired", 4)
    assert (ends(found.mean), ends(found.interval)) == ((0.23333, 0.23333), (0.10341, 0.36326))


def test_more_runs_of_the_same_scenarios_do_not_pass_for_more_scenarios():
    ours, theirs = [[0.9], [0.5], [0.7]], [[0.4], [0.5], [0.6]]
    repeated = [[scores * 50 for scores in one] for one in (ours, theirs)]
    assert compare(arm(*ours), arm(*theirs)) == compare(arm(*repeated[0]), arm(*repeated[1]))
    assert estimate(arm(*ours)).interval == estimate(arm(*repeated[0])).interval


def test_undecided_points_widen_the_difference_at_both_ends():
    found = compare(arm([(0.6, 0.8)], [0.7], [(0.8, 0.9)]), arm([(0.4, 0.5)], [0.5], [(0.5, 0.7)]))
    assert (ends(found.mean), ends(found.interval)) == ((0.13333, 0.33333), (-0.01009, 0.62018))


def test_nothing_decided_tells_nothing():
    nothing = arm([(0, 1)], [(0, 1)])
    assert compare(nothing, nothing).interval == Range(-1, 1)
    assert estimate(nothing).mean == estimate(nothing).interval == Range(0, 1)


def test_one_scenario_compares_its_runs():
    found = compare(arm([0.9, 0.8, 0.85, 0.7]), arm([0.5, 0.7, 0.45]))
    assert (found.method, ends(found.interval)) == ("welch", (-0.00487, 0.52987))


@pytest.mark.parametrize(
    ("ours", "theirs", "is_verdict", "interval"),
    [
        ([1] * 9 + [0], [1] * 3 + [0] * 7, True, (0.10129, 0.83867)),
        ([1, 1], [0, 0], True, (-0.13439, 1)),
        ([1, 1], [0, 0], False, (-0.13439, 1)),
    ],
)
def test_verdicts_and_runs_that_never_differ_are_proportions(ours, theirs, is_verdict, interval):
    found = compare(arm(ours), arm(theirs), is_verdict)
    assert (found.method, ends(found.interval)) == ("newcombe", interval)


def test_too_few_runs_give_no_interval():
    assert compare(arm([1]), arm([0, 0.5])).interval is None
    assert compare(arm([1]), arm([], [1])) is None
    assert (estimate(arm([0.5])).sd, estimate(arm([0.5])).interval) == (None, None)


def test_an_arms_mean_is_over_runs_and_its_interval_over_scenarios():
    found = estimate(arm([0.5, 0.7, 0.6], [0.6], [0.2, 0.4], [0.9, 0.5]))
    assert (ends(found.mean), ends(found.interval)) == ((0.55, 0.55), (0.27248, 0.82752))
    found = estimate(arm([0.5, 0.7, 0.45, 0.55]))
    assert (ends(found.sd), ends(found.interval)) == ((0.10801, 0.10801), (0.37813, 0.72187))


def test_the_spread_holds_whatever_a_judge_decides():
    ranges = [(0, 0.2), (0.5, 0.6), (0.9, 1), (0.3, 0.3)]
    sd = estimate(arm(ranges)).sd
    assert all(sd.low <= statistics.stdev(s) <= sd.high for s in itertools.product(*ranges))
    assert sd.high - sd.low < 0.15
