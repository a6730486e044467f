import pytest

from cardwright.playtest.lab.comparison import compare_each_rule, compare_pair, compare_sweep
from cardwright.playtest.render.comparison_tables import comparison_sheet
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from tests.playtest.lab.small import RACE, Counting, order, said


def pair(base, other):
    return finish(compare_pair(("old", "new"), base, other, Local(), Watcher()))


def test_the_same_game_on_the_same_deals_has_no_difference_at_all():
    report = pair(order(RACE), order(RACE))
    assert report.variants[0].identical and not report.clear_difference
    assert {change.difference.value for change in report.variants[0].changes} == {0}


def test_an_edit_moves_what_it_should():
    report = pair(order(RACE), order(RACE, goal=10))
    changes = {change.measure: change for change in report.variants[0].changes}
    assert changes["length"].clear and changes["length"].difference.high < 0
    assert "moves a game went from" in said(report, "change").lower()


def test_no_clear_difference_says_how_many_games_would_settle_it():
    report = pair(order(RACE, games=30), order(RACE, games=30, seed=1))
    assert said(report, "no-difference").startswith("With random players, there is no clear difference.")
    assert f"real, about {report.variants[0].biggest.more_games:,} more games" in said(report, "no-difference")


def test_each_rule_ranks_the_losses_and_reports_what_breaks():
    report = finish(compare_each_rule(order(RACE, "bot:3", 60), Local(), Watcher()))
    status = {each.name: each.status for each in report.variants}
    assert len(status) == 7
    assert (status["Turn"], status["Lay"], status["Wait"]) == ("invalid", "endless", "played")
    assert "does not always end without" in said(report, "endless")
    ranked = [each.biggest for each in report.variants if each.status == "played"]
    assert ranked[0].clear and ranked[0].size == max(each.size for each in ranked)
    changes = [change for each in report.variants for change in each.changes]
    nearest = min(changes, key=lambda change: change.p_value)
    assert nearest.adjusted_p_value == pytest.approx(nearest.p_value * len(changes), abs=0)
    assert [table.key for table in comparison_sheet(report).tables] == ["ranking", "broken"]


def test_a_rule_that_only_rare_games_need_is_not_called_spare():
    """Bots seldom pass, but some random games end only by the stalemate."""
    report = pair(order("cuttle", "bot:1", 1), order("cuttle", "bot:1", 1, without=("Stalemate",)))
    assert "random games had not ended" in said(report, "endless")


def test_an_interrupted_comparison_has_pairs():
    runner = Local()
    report = finish(compare_pair(("a", "b"), *[order(RACE, games=900)] * 2, runner, Counting(runner.stop, 200)))
    assert report.interrupted and report.variants[0].changes[0].difference.n == 100


def test_a_sweep_marks_the_fairest_and_survives_a_bad_value():
    report = finish(compare_sweep(order(RACE, games=2000), {"First-Hand": ["0", "2", "9", "many"]}, Local(), Watcher()))
    assert [each.name for each in report.variants if each.fairest] == ["first-hand=2"]
    assert [each.status for each in report.variants] == ["played", "played", "played", "invalid"]
    assert [each.fairness.best for each in report.variants[:3:2]] == [1, 0]
