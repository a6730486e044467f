"""The intervals against SciPy's, and against what they promise."""

import random

import pytest
from scipy import stats as scipy

from cardwright.playtest.lab import stats
from cardwright.playtest.tally import Ratio


@pytest.mark.parametrize(("count", "trials"), [(0, 1), (0, 200), (7, 20), (200, 200), (51_000, 100_000)])
def test_a_rate_has_wilsons_interval(count, trials):
    found, expected = stats.rate(count, trials), scipy.binomtest(count, trials).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("n", [2, 30, 101, 5000])
def test_paired_means_are_the_paired_t_test(n):
    generator = random.Random(n)
    before = [generator.randrange(50) for _ in range(n)]
    after = [each + generator.randrange(-9, 10) for each in before]
    found, expected = stats.paired_means(before, after), scipy.ttest_rel(after, before)
    assert found.p_value == pytest.approx(expected.pvalue, rel=0.002)
    assert (found.estimate.low, found.estimate.high) == pytest.approx(tuple(expected.confidence_interval()), abs=0.001)


@pytest.mark.parametrize("freedom", [1, 2, 7, 99, 199, 20_000, 10**6])
def test_students_distribution_is_scipys(freedom):
    for score in (0, 1e-6, 0.01, 1, 2.5, 12, 30, 36, 100, 1e6):
        assert stats._tails(score, freedom) == pytest.approx(2 * scipy.t.sf(score, freedom), rel=1e-8, abs=1e-300)
    assert stats._t(freedom) == pytest.approx(scipy.t.ppf(0.975, freedom), rel=1e-10 if freedom < 100 else 2e-4)


def test_too_few_values_give_no_interval_and_no_verdict():
    assert stats.rate(0, 0) == stats.mean_of([]) == stats.share(Ratio()) == stats.NOTHING
    assert stats.mean_of([4]) == stats.Estimate(4, None, None, 1)
    assert stats.paired_means([1], [9]).p_value == 1
    assert stats.paired_means([1, 1], [2, 2]).p_value > stats.ALPHA
    assert stats.paired_counts(3, 0, 3).p_value > stats.ALPHA
    assert stats.paired_means([1] * 20, [2] * 20).p_value < 0.001


def test_holm_steps_down_and_never_falls():
    assert stats.holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def _counts(games):
    return sum((Ratio(top, bottom, top**2, bottom**2, top * bottom) for top, bottom in games), Ratio())


def _paired(generator):
    pairs = generator.choices([1, -1, 0], [0.2, 0.1, 0.7], k=100)
    return stats.paired_counts(pairs.count(1), pairs.count(-1), 100).estimate


def _share(generator):
    """Within a game the trials mostly agree, so counting each as independent would cover far too seldom."""
    return stats.share(_counts((generator.choices([0, 8], [7, 1])[0], 10) for _ in range(80)))


def _ratio(generator):
    turns = [generator.randrange(1, 30) for _ in range(40)]
    return stats.ratio(_counts((sum(generator.random() < 0.1 for _ in range(n)), n) for n in turns), 40)


def _unpaired(generator):
    rates = (stats.rate(sum(generator.random() < chance for _ in range(80)), 80) for chance in (0.3, 0.4))
    return stats.unpaired(*rates).estimate


@pytest.mark.parametrize("estimate", [_paired, _share, _ratio, _unpaired])
def test_intervals_hold_the_truth_95_times_in_100(estimate):
    generator = random.Random(1)
    held = sum(each.low <= 0.1 <= each.high for each in (estimate(generator) for _ in range(600)))
    assert 0.92 <= held / 600 <= 0.98


def test_the_games_that_are_asked_for_settle_it_four_times_in_five():
    games = 200 + stats.more_needed(stats.paired_counts(110, 90, 200), stats.SLIGHT)
    wins = scipy.binom(games, 0.55).rvs(1000, random_state=1).tolist()
    settled = sum(stats.paired_counts(each, games - each, games).p_value < stats.ALPHA for each in wins)
    assert 750 <= settled <= 860
