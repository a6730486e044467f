"""Experts in a playtest: when they join, and that they change nothing else."""

from dataclasses import replace

import pytest

from cardwright.playtest.lab.playtest import playtest
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from tests.playtest.lab.small import lessons_that, order, said


def run(watcher=None, runner=None, games=30, experts="if worth the wait"):
    asked = order("pig", "bot:5", games, goal=15)
    return finish(playtest(asked, runner or Local(), watcher or Watcher(), with_ladder=True, experts=experts))


@pytest.fixture(scope="module")
def whole():
    with lessons_that(help=True):
        yield run()


def test_experts_join_after_the_bots_and_change_none_of_their_figures(whole):
    experts, alone = whole.expert, run(experts="never")
    assert replace(whole, expert=None, findings=[]) == replace(alone, findings=[])
    assert experts.report.games == 30 and experts.report.game.seats == ["expert:40"] * 2
    assert experts.report.ladder.rungs[0] == alone.ladder.rungs[1]
    assert experts.report.ladder.rungs[2] == experts.against_bot
    assert experts.leads == (experts.against_bot.ahead.value > 0.5)
    assert "expert bots find it" in said(experts.report, "skill")
    assert "a short lesson" in said(whole, "experts")


def test_neither_the_cache_nor_the_jobs_change_the_report(whole):
    with lessons_that(help=True):
        assert run(runner=Local(2)) == whole


def test_a_lesson_that_does_not_help_seats_no_expert():
    with lessons_that(help=False):
        found = run()
    assert (found.expert.absent, found.expert.report) == ("no help", None)
    assert "did no better than the plain bots" in said(found, "experts")


@pytest.mark.parametrize("at", ["first_results", "learnt"])
def test_first_results_come_before_the_lesson_and_a_stop_keeps_the_bots_games(at, whole):
    runner, watcher, heard = Local(), Watcher(), []
    setattr(watcher, at, lambda *told: (heard.append(told), runner.stop.set()))
    found = run(watcher, runner)
    assert found.interrupted and found.wins == whole.wins and found.expert.absent == "interrupted"
    assert "The expert bots had not played yet" in said(found, "interrupted")
    assert (found.ladder is None) == (at == "first_results")
    assert at == "learnt" or [topic for topic, _ in heard[0][0]] == ["fairness", "length"]


def test_seated_experts_are_named_as_such_and_top_the_ladder(whole):
    found = finish(playtest(order("pig", "expert:5", 2, goal=15), Local(), Watcher(), with_ladder=True))
    assert found.expert is None and found.ladder.rungs[-1].stronger == "expert"
    assert said(found, "length").startswith("With these expert bots")


def test_experts_are_left_out_where_they_would_not_be_worth_the_wait(whole, monkeypatch):
    assert run(games=2).expert.absent == "too few games"
    assert run(games=2, experts="always").expert.report.games == 2
    monkeypatch.setattr("cardwright.playtest.lab.playtest.runs_as_python", lambda _: True)
    assert "without WebAssembly. --experts adds them" in said(run(), "experts")
