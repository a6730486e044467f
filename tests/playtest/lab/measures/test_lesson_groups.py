import random
import threading
from dataclasses import replace

import pytest

from cardwright.playtest.lab import stats
from cardwright.playtest.lab.comparison import compare_pair, compare_sweep
from cardwright.playtest.lab.measures.lesson_groups import Groups
from cardwright.playtest.runs.cache import Stored
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from tests.playtest.lab.small import RACE, lessons_that, order, said


@pytest.mark.parametrize(("games", "count"), [(1, 1), (3, 3), (50, 5), (200, 6), (10**6, 12)])
def test_the_lessons_share_out_the_deals_and_another_seed_has_others(games, count):
    one, other = (Groups.of(each).split(each) for each in (order(RACE, "expert", games, seed) for seed in (0, 1)))
    assert [each.first for each in one] == [0, *(each.first + each.games for each in one[:-1])]
    assert sum(each.games for each in one) == games and len(one) == count
    assert len({each.learning_seed for each in one + other}) == 2 * count


def test_lessons_that_differ_raise_false_alarms_one_time_in_twenty():
    luck, groups, plain, allowed = random.Random(1), Groups(6, 60), 0, 0
    for _ in range(400):
        habits = [luck.gauss(0, 1) for _ in range(6)]
        after = [habits[deal // 10] + luck.gauss(0, 1) for deal in range(60)]
        found = stats.mean_of(after)
        plain += not found.low < 0 < found.high
        found = groups.mean(found, dict(enumerate(after)))
        allowed += not found.low < 0 < found.high
    assert plain > 120 and 10 <= allowed <= 30


def test_a_large_gap_on_which_too_few_lessons_agree_is_never_called_slight():
    found = Groups(5, 500).paired([0] * 500, [10 + deal // 100 * 3 for deal in range(500)])
    assert found.p_value * 100 > stats.ALPHA and stats.more_needed(found, 1, 100) == 500


def test_the_games_of_one_lesson_alone_have_no_interval():
    found = Groups(6, 60).paired([0] * 10, range(10))
    assert (found.estimate.low, found.p_value) == (None, 1)


class Learnt(Watcher):
    def __init__(self):
        self.seeds = []

    def learnt(self, lesson):
        self.seeds.append(lesson.seed)


def test_a_comparison_learns_each_version_several_times():
    base, watcher = order("pig", "expert:5", 20, goal=15), Learnt()
    found = finish(compare_pair(("a", "b"), base, replace(base, seed=1), Local(), watcher))
    assert len(set(watcher.seeds)) == 10 and found.baseline.game.lessons == 5 and "learnt 5 times" in found.caveat
    assert found.variants[0].games == 20 and not found.clear_difference


def test_lessons_learnt_side_by_side_give_the_same_report_and_a_stop_leaves_no_thread():
    base, stopped, watcher = order("pig", "expert:5", 3, goal=15), Local(2), Watcher()
    watcher.learning, threads, found = lambda _: stopped.stop.set(), threading.active_count(), []
    for runner, heard in ((Local(), Watcher()), (Local(3), Watcher()), (stopped, watcher)):
        with lessons_that(help=True):
            found.append(finish(compare_pair(("a", "b"), base, replace(base, seed=1), runner, heard)))
    assert found[0] == found[1] and found[2].interrupted and threading.active_count() <= threads


def test_a_stored_sweep_resumes_without_learning_and_still_says_that_it_did_not_help(tmp_path):
    base, watcher = order("pig", "expert:5", 5, goal=15), Learnt()
    with lessons_that(help=False):
        first = finish(compare_sweep(base, {"goal": ["15"]}, Stored(Local(), tmp_path), Watcher()))
    store = Stored(Local(), tmp_path)
    assert finish(compare_sweep(base, {"goal": ["15"]}, store, watcher)) == first
    assert (watcher.seeds, store.reused) == ([], 2)
    assert "did not help" in said(first, "experts") and "expert bots" not in said(first, "no-difference")
