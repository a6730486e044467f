"""A game for one player that ends with a count of points."""

import pytest

from cardwright import load
from cardwright.playtest.lab.comparison import compare_pair
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.seats import Seat
from cardwright.playtest.slices import finish
from cardwright.workbench.table.start import new_match
from tests.playtest.lab.small import order, played, said, version
from tests.support import source

# Of the four cards, the best two make 7 and the worst 3.
SOLO = """\
language 1
game "Two of four"
    players 1
cards custom deck
    attribute pips: 1 to 4
    add 1 of One with pips 1
    add 1 of Two with pips 2
    add 1 of Three with pips 3
    add 1 of Four with pips 4
zone hand: shared, face up, played from, starts with cards
zone table: shared, face up
track score: each player
setting laid = 2
value finished = count of table is at least laid
use take turns
block table
    action lay "Lay"
        play cards
        add card's pips to my score
        move card to table
"""
MOST = SOLO + "use most points\n"


def ending(*lines):
    return SOLO + '    ending "End"\n        when finished\n' + "".join(f"        {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("rules", "payoff", "meaning"),
    [
        (MOST, 7, "score"),
        (ending("winner is (everyone with lowest score) with highest laid"), -3, "minus score"),
    ],
    ids=["most", "fewest"],
)
def test_bots_play_for_the_score_and_the_report_leads_with_it(rules, payoff, meaning):
    report = played(rules, "bot:30", games=10)
    assert (report.payoffs[0].value, report.game.payoff_is) == (payoff, meaning)
    assert report.findings[0].text.startswith(f"With these bots, the score averages {abs(payoff)}.00 (")


def test_a_comparison_says_what_became_of_the_score():
    before, after = (order(MOST, games=100, laid=laid) for laid in (2, 4))
    report = finish(compare_pair(("two", "four"), before, after, Local(), Watcher()))
    assert "to 10.0, a clear change" in said(report, "change") and '"payoff" is the score' in said(report, "score")


def test_a_game_that_can_be_lost_is_played_to_win_and_the_report_says_how_to_get_the_score():
    report = played(
        SOLO + '    ending "Bust"\n        when score is 7\n        loser is me\nuse most points\n', games=30
    )
    assert not report.payoffs and report.game.payoff_is is None
    assert "`value payoff = score`" in said(report, "score")


def test_a_games_own_payoff_stays():
    report = played(MOST + "value payoff = 1\n", games=5)
    assert (report.payoffs[0].value, report.game.payoff_is, said(report, "score")) == (1, None, "")


def test_a_game_for_two_goes_by_wins():
    assert "payoff" not in version(MOST.replace("players 1", "players 2")).game.rules.values


@pytest.mark.parametrize(("block", "best"), [("most", ["Four", "Three"]), ("fewest", ["One", "Two"])])
def test_at_a_table_hints_and_a_bot_play_for_the_score_too(block, best):
    game = load(source(f"{SOLO}use {block} points\n"))
    match = new_match(game, (Seat("bot"),), 0)
    assert match.game_for_bots.machine.offsets == game.machine.offsets
    hints = match.hints()
    assert hints.best_first[0].move.split()[1] in best and "best score" in hints.measure
    while not match.over:
        match.play(match.automatic_move())
    assert sorted(match.state.cards("table")) == best and match.state.outcome.scores is None
