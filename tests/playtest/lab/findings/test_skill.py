"""The verdict on chance and skill, from made-up matches."""

import math

import pytest

from cardwright.playtest.lab.measures.ladder import EXPERTS, ladder
from tests.playtest.lab.made_up import game, report, tally, wins
from tests.playtest.lab.small import RACE, order, race_with, said

SOLO = RACE.replace("players 2", "players 1")


def claiming(claim):
    return f"{RACE}block {claim}\n"


def rung(won, margins=None):
    """The stronger player wins so many of 100 games from each seat, on deals that have nothing in common."""

    def result(side, ahead):
        winner = side if ahead else 1 - side
        paid = margins and tuple(margins[ahead] * (1 if seat == winner else -1) for seat in (0, 1))
        return game(winner, paid=paid or ())

    return [tally([result(side, deal * step % 100 < won) for deal in range(100)]) for side, step in enumerate((1, 37))]


def judged(rules, weak, far, near, margins=None):
    found = ladder(order(rules), False, [*rung(weak, margins), *rung(far, margins), *rung(near, margins)])
    return found, said(report(wins(100, 100), rules, ladder=found), "skill")


def test_a_verdict_is_for_one_game_and_a_claim_gets_the_match_that_it_takes():
    found, text = judged(claiming("skill with luck"), 55, 60, 55)
    assert (found.verdict, found.agrees) == ("mostly chance", False)
    assert text.startswith('Over a single game of about 20 moves, bots find it "mostly chance"')
    games = found.matches[1].games
    assert f"Over a match of about {games} games (" in text and text.endswith('it would be "skill with luck".')
    ahead = sum(math.comb(games, n) * 0.6**n * 0.4 ** (games - n) for n in range(games // 2 + 1, games + 1))
    level = math.comb(games, games // 2) * 0.24 ** (games // 2) * (games % 2 == 0)
    assert ahead + level / 2 == pytest.approx(0.8, abs=0.02)


def test_no_match_is_promised_without_a_clear_edge():
    found, text = judged(claiming("skill with luck"), 50, 52, 50)
    assert [each.games for each in found.matches] == [None] * 3
    assert text.endswith("These games do not show that a longer match would change that.")


@pytest.mark.parametrize(
    ("shares", "words"),
    [
        ((55, 63, 55), "which these games do not rule out"),
        ((90, 95, 60), "which fits the gap between the two bots, but not that to random play"),
        ((90, 99, 95), "but skill counts for more than that"),
        ((60, 72, 60), "as its file says"),
    ],
)
def test_a_claim_is_contradicted_only_as_far_as_the_games_show(shares, words):
    assert words in judged(claiming("chance with mitigation"), *shares)[1]


def test_beating_a_weak_bot_that_plays_like_chance_shows_no_depth():
    assert [judged(RACE, weak, 99, 93)[0].verdict for weak in (52, 80)] == ["skill with luck", "mostly skill"]


def test_an_experts_lead_over_the_bot_shows_depth_only_beyond_doubt():
    found = [ladder(order(RACE), False, [*rung(95), *rung(100), *rung(near)], EXPERTS) for near in (86, 97)]
    assert [each.verdict for each in found] == ["skill with luck", "mostly skill"]
    assert "mostly skill" in found[0].possible and found[0].rungs[2].stronger == "expert"


def test_wide_margins_do_not_make_one_game_mostly_skill():
    found, _ = judged(RACE, 80, 95, 70, margins={True: 5, False: 1})
    assert found.rungs[2].ahead.value > 0.9 and found.verdict == "skill with luck"


@pytest.mark.parametrize("effect", ["loser is me", "winner is opponent", "eliminate me"])
def test_random_play_that_can_resign_is_no_yardstick(effect):
    found, text = judged(race_with(f'action resign "Give up"\n    {effect}\n'), 100, 100, 90)
    assert (found.verdict, found.withheld) == (None, "resigning") and '"Give up" lets a player give up' in text


@pytest.mark.parametrize(
    ("strong", "withheld"),
    [
        ([game(kind="shared loss", paid=(1,))] * 100, "always lost"),
        ([game(0, paid=(9,))] * 8 + [game(kind="shared loss", paid=(0,))] * 92, "mostly level"),
        ([game(0, paid=(9,))] * 60 + [game(kind="shared loss", paid=(0,))] * 40, None),
    ],
)
def test_a_solitaire_that_bots_cannot_play_gets_no_verdict(strong, withheld):
    poor = tally([game(kind="shared loss", paid=(0,))] * 100, 1)
    found = ladder(order(SOLO), True, [poor, poor, tally(strong, 1)])
    assert found.withheld == withheld and (found.verdict is None) == bool(withheld)
    text = said(report(tally(strong, 1), SOLO, ladder=found), "skill")
    assert text.startswith("There is no verdict") == bool(withheld)


def test_a_game_with_no_chance_in_it_is_never_mostly_chance():
    found, text = judged(RACE.replace("    shuffle deck\n", ""), 50, 50, 50)
    assert found.verdict is None and "nothing is shuffled or rolled" in text
