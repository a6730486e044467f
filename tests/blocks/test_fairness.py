"""Every library block, on a table of doubled cards, gives the same result when the seats are turned round."""

import random
import textwrap
from functools import cache
from pathlib import Path

import pytest

from cardwright import Game, load
from cardwright.blocks import palette
from cardwright.dsl.load import Variant
from cardwright.export.incoming.starter import starter
from tests.blocks.pairs import LIBRARY, design_of
from tests.support import on_a_table, played_out, source

PLAYERS = 4
# Few kinds of card, small goals and a move that scores for all, so that ties are common.
TABLE = """
language 1
game "Level"
    players {players}
cards standard deck
    keep Two plus Five plus King
    copies 2
zone deck: shared, face down, ordered, starts with cards
zone discards: shared, face up
zone hand: each player, face down, played from
track score: each player
setting goal = 10
setting team-goal = 30
setting purse = 2
setting games-to-win = 1
value finished = turn-number is above 9
setup "Deal"
    shuffle deck
    as each player
        move top 3 of deck to my hand
{uses}
block table
    action lay "Lay"
        play cards
        add card's rank to my score
        move card to discards
    action share "Share"
        add 5 to everyone's score
    ending "Time"
        when turn-number is above 10
        winner is everyone with highest score
"""


@cache
def table(id, players=PLAYERS, more=""):
    block = palette.blocks()[id]
    turns = [] if block.group.id == "timing" and id != "extra-turn" else ["use take turns"]
    uses = "\n".join([f"use {palette.used(block)}", *turns, more])
    return load(source(TABLE.format(players=players, uses=uses)))


def result(game, seed, turn):
    """One game between the same four people, who sit `turn` seats further on. All is told by person, not by seat."""
    deal, cards = random.Random(seed), [card for card in game.cards if not card.isdigit()]  # less dice
    deal.shuffle(cards)
    seats = [(person + turn) % PLAYERS for person in range(PLAYERS)]
    hands = [cards[3 * seats.index(seat) :][:3] for seat in range(PLAYERS)]
    state = game.start(seed, position={"hand": hands, "deck": cards[3 * PLAYERS :], "turn": turn})
    minds = [random.Random(f"{seed} {person}") for person in range(PLAYERS)]

    def by_person(move):
        picks = game.machine.program.options[move.option].picks
        people = [at for at, pick in enumerate(picks) if pick.var.type.kind == "players"]
        return move.option, [seats.index(pick) if at in people else pick for at, pick in enumerate(move.picks)]

    while state.player is not None:
        state.play(minds[seats.index(state.player)].choice(sorted(state.legal_moves(), key=by_person)))
    winners, losers = state.outcome.winners, state.outcome.losers
    return [(seat in winners, seat in losers, state.value("score", seat)) for seat in seats]


@pytest.mark.parametrize("id", LIBRARY)
def test_turning_the_seats_round_turns_the_result(id):
    game = table(id)
    for seed in range(8):
        first = result(game, seed, 0)
        assert [result(game, seed, turn) for turn in range(1, PLAYERS)] == [first] * (PLAYERS - 1), seed


@pytest.mark.parametrize("id", LIBRARY)
def test_a_block_plays_from_its_setup_with_a_doubled_deck(id):
    game = table(id)
    for seed in range(8):
        state = played_out(game, seed)
        assert not state.outcome.unfinished


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("leader", range(PLAYERS))
@pytest.mark.parametrize(("trick", "taker"), [("KS KS 2S 5S", 0), ("2S KS 5S KS", 1), ("2S 5C 5S 5S", 2)])
def test_of_two_equal_cards_the_first_played_takes_the_trick(trick, taker, leader, backwards):
    reverse = 'before turn "Back"\n    when turn-number is 1\n    reverse direction'
    game = tricks(reverse if backwards else "")
    order = [(leader + (-at if backwards else at)) % PLAYERS for at in range(PLAYERS)]
    hands = [[trick.split()[order.index(seat)]] for seat in range(PLAYERS)]
    state = game.start(1, position={"hand": hands, "turn": leader})
    for card in trick.split():
        state.play(f"play {card}")
    assert state.value("tricks", order[taker]) == 1 and state.player == order[taker]


def tricks(rules):
    return table("trick-taking", more="block table\n" + textwrap.indent(rules, "    "))


@pytest.mark.parametrize(
    ("given", "scores", "winners"),
    [
        ("", [5, 7, 0], (1,)),
        ("", [7, 7, 0], (0, 1)),
        ("value arrived = score is 10 or score is 12", [5, 7, 9], (1,)),
        ("value race-lead = 0 - score", [5, 7, 0], (0,)),
    ],
)
def test_the_race_breaks_a_tie_by_score(given, scores, winners):
    state = table("race-to-finish", 3, given).start(1, position={"score": scores})
    state.play("share")
    assert state.outcome.winners == winners


@pytest.mark.parametrize("score", ["", "zone score: each player", "value score = card's rank"])
def test_a_race_with_no_points_is_shared_and_gains_no_track(score):
    text = f"""
        language 1
        game "Walk"
            players 3
        cards standard deck
        track steps: each player
        {score}
        use take turns
        use race to finish
            value arrived = steps is above 0
        block table
            action walk "Walk"
                add 1 to (me plus left)'s steps
        """
    state = load(source(text)).start(1)
    state.play("walk")
    assert state.outcome.winners == (0, 1) and list(state.game.rules.tracks) == ["steps"]


@pytest.mark.parametrize("score", ["", "track points: each player\nvalue score = points"])
def test_the_race_breaks_a_tie_by_a_score_that_is_a_default_or_a_value(score):
    track = "points" if score else "score"
    share = f"        add 30 to everyone's {track}\n        add 1 to left's {track}"
    rules = f'block table\n    action share "Share"\n{share}'
    state = load(on_a_table(f"{score}\nuse race to finish\n{rules}")).start(1)
    state.play("share")
    assert state.outcome.winners == (1,)


def test_in_a_starter_cards_chosen_at_once_have_no_lead():
    draft = starter(design_of(("trick-taking", "everyone-at-once")), "Test", Path("test.rules"))
    game = Game.open(draft.source, Variant(2))
    for cards, taker in (("5C", "9H"), 1), (("9H", "5C"), 0), (("9C", "9H"), 1), (("9H", "9C"), 0):
        state = game.start(1, position={"hand": [[card] for card in cards], "deck": ["2C", "3C", "4C"]})
        for card in cards:
            state.play(f"play {card}")
        assert state.value("tricks", taker) == 1
