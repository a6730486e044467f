from dataclasses import replace

import pytest

from cardwright.playtest.lab.comparison import compare_each_rule, compare_pair, compare_sweep
from cardwright.playtest.lab.measures.rule_diff import differences
from cardwright.playtest.lab.sweep import SweepError, UnknownSetting, combinations, read_sweep
from cardwright.playtest.render.comparison_tables import comparison_sheet
from cardwright.playtest.runs.cache import Stored
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from tests.playtest.lab.small import RACE, order, said, version


def pair(base, other):
    return finish(compare_pair(("old", "new"), base, other, Local(), Watcher()))


def changed(before, after):
    found = differences(version(before).game.rules, version(after).game.rules)
    return [(each.name, each.change, each.removed, each.added) for each in found]


def test_differences_are_of_meaning_not_of_layout():
    assert changed(RACE, RACE.replace("setting goal = 30", "Setting  GOAL=30  # why not")) == []
    assert changed(RACE, RACE.replace("goal = 30", "goal = 9")) == [
        ("goal", "changed", ["setting goal = 30"], ["setting goal = 9"])
    ]
    assert changed(RACE, RACE + '        says "Win."') == [("Goal", "reworded", [], ['says "Win."'])]
    assert [each[:2] for each in changed(RACE, RACE.replace('wait "Wait"', 'wait "Rest"'))] == [
        ("Wait", "removed"),
        ("Rest", "added"),
    ]
    wait = '    action wait "Wait"\n'
    assert changed(RACE, RACE.replace(wait, "").replace("block race\n", f"block race\n{wait}")) == [
        ("Wait", "moved", [], [])
    ]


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


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a=5..7", ["5", "6", "7"]),
        (" a = 1..-1 ", ["1", "0", "-1"]),
        ("a=10..35:10", ["10", "20", "30"]),
        ("a=1,4..5,4,Hearts", ["1", "4", "5", "Hearts"]),
        ("a=21,14;25,15", ["21,14", "25,15"]),
    ],
)
def test_a_sweep_takes_ranges_and_lists(text, values):
    assert read_sweep([text]) == {"a": values}


@pytest.mark.parametrize(
    "texts", ["a", "a=", "=1", "a=1..", "a=1..x", "a=1..5:0", "a=1..999999999", "a=1 A=2", "a=1..40 b=1..40", "a=1,b=2"]
)
def test_a_bad_sweep_is_refused(texts):
    with pytest.raises(SweepError):
        read_sweep(texts.split())


def test_several_settings_make_every_combination():
    found = combinations({"A": ["1", "2"], "b": ["3", "4"]}, ["a", "b"])
    assert [(each["a"], each["b"]) for each in found] == [("1", "3"), ("1", "4"), ("2", "3"), ("2", "4")]
    with pytest.raises(UnknownSetting, match='did you mean "goal"'):
        combinations({"gaol": ["1"]}, ["goal"])


class Counting(Watcher):
    def __init__(self, stop=None, after=None):
        self.played, self.stop, self.after = 0, stop, after

    def advance(self, games):
        self.played += games
        if self.stop and self.played >= self.after:
            self.stop.set()


def test_an_interrupted_sweep_resumes_to_the_same_report(tmp_path):
    base, axes = order(RACE, games=50), {"goal": ["10", "20", "40"]}
    whole = finish(compare_sweep(base, axes, Local(), Watcher()))
    runner = Local()
    part = finish(compare_sweep(base, axes, Stored(runner, tmp_path), Counting(runner.stop, 100)))
    assert part.interrupted and len(part.variants) == 1

    def again(**options):
        watcher = Counting()
        assert finish(compare_sweep(base, axes, Stored(Local(), tmp_path, **options), watcher)) == whole
        return watcher.played

    assert [again(), again(), again(fresh=True)] == [100, 0, 200]
    one, other, *_ = tmp_path.iterdir()
    one.write_text(one.read_text().replace('"games": 50', '"games": 51'))
    other.write_bytes(b"\xff")
    assert again() == 100


def test_a_store_that_cannot_be_written_loses_no_results(tmp_path):
    (tmp_path / "file").touch()
    stored = Stored(Local(), tmp_path / "file")
    assert finish(compare_sweep(order(RACE, games=50), {"goal": ["10"]}, stored, Watcher())).variants[0].games == 50
    assert stored.trouble


def test_the_key_changes_with_all_that_matters(tmp_path):
    base = order(RACE)
    others = [order(RACE, "bot"), order(RACE, "bot:7"), order(RACE, games=9), order(RACE, seed=1), order(RACE, goal=9)]
    others += [
        order(RACE, without=("Wait",)),
        replace(base, first=1),
        replace(base, detail=False),
        replace(base, swings=False),
    ]
    (tmp_path / "remix.rules").write_text('language 1\nremix "R" of "race.rules"\n')
    for text in (RACE, RACE.replace("30", "31")):
        (tmp_path / "race.rules").write_text(text)
        others.append(replace(base, version=version.__wrapped__(tmp_path / "remix.rules")))
    assert len({each.key for each in (base, *others)}) == 12
    assert replace(base, version=version.__wrapped__(RACE)).key == base.key
