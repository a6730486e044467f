"""Two states that differ only in what a seat has not seen give it the same view, menu and resample."""

import random
from collections import Counter

import pytest

import cardwright
from cardwright.playtest.bots import Bot
from tests.interpreter.sight.twins import ENDING, game_of, generated, twins
from tests.interpreter.tables import after
from tests.support import source

BURYING = """
zone tucked: each card, face down
block hand management
    action wait "Wait"
    action bury "Bury"
        pick base: my hand, secretly
        move top of deck to base's tucked
    action dig "Dig"
        move my hand's tucked under deck
"""


def check(game, seat, seed, moves, bot=None):
    """Gives how many pairs of truly different states were compared."""
    pairs = 0
    for first, *others in twins(game, seat, seed, moves):
        view, imagined = first.view(seat), first.resample(seat, 7)
        check_true(first, view)
        assert imagined.view(seat) == view, first.history
        for twin in others:
            which = (first.history, twin.history)
            assert twin.view(seat) == view, which
            if first.player == seat:
                assert list(twin.legal_moves()) == list(first.legal_moves()), which
                assert bot is None or bot.estimates(twin) == bot.estimates(first), which
            other = twin.resample(seat, 7)
            assert other.slots == imagined.slots and other.history == imagined.history, which
            assert other.view(None) == imagined.view(None), which
            pairs += truth(twin) != truth(first)
    return pairs


def truth(state):
    hands = [state.cards("hand", seat) for seat in range(state.game.players)]
    return state.history, state.cards("deck"), hands


def check_true(state, view):
    """Hiding is easy if a view may lie."""
    for pile in (pile for pile in view.piles if pile.belongs_to != "card"):
        cards = state.cards(pile.zone, pile.owner)
        assert len(cards) == len(pile.cards) and not Counter(filter(None, pile.cards)) - Counter(cards)
        for card, named, could_be in zip(cards, pile.cards, pile.could_be, strict=True):
            if pile.ordered:
                assert named in (card, None)
                assert could_be is None or card in [state.game.cards[at] for at in could_be]


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.long
def test_in_a_generated_game(seed):
    game = generated(random.Random(seed))
    assert sum(check(game, seat, seed, [None] * 12) for seat in (0, 1)) >= 10


@pytest.mark.long
@pytest.mark.parametrize(
    "verbs",
    [
        "peek lay",
        "peek renounce wait draw peek lay",
        "expose single steal sneak",
        "peek wait peek",
        "peek wait steal",
        "expose stow",
        "peek bin",
        "peek spread",
        "wait bury wait bury",
        "wait lay peek scheme",
        "spread bank",
        "wait bin mix draw wait lay",
        "peek hide wait fetch wait lay",
        "peek trade lay",
        "peek rotate peek",
        "peek switch draw",
        "peek palm draw wait lay",
        "wait banish peek conjure wait lay",
    ],
)
def test_after_these_moves(verbs):
    game = game_of({verb: None for verb in verbs.split() if verb != "wait"}, dealt=3)
    assert sum(check(game, seat, seed, verbs.split()) for seed in range(3) for seat in (0, 1)) >= 10


@pytest.mark.parametrize(
    "ability",
    [
        "after this enters my hand\n        draw 1 to my stash",
        "after this leaves my field\n        draw 1",
        "after this enters my stash\n        move this to my field",
        "after my turn while this is in my stash\n        move this to scrap",
        "after this is played\n        pick target: everyone's field plus everyone\n        draw 1",
    ],
)
def test_with_abilities(ability):
    game = game_of(
        ["lay", "peek", "draw", "hide", "bounce", "steal"], copies=(4, 4, 4), more=f"card Bee\n    {ability}"
    )
    assert sum(check(game, seat, seed, [None] * 8) for seed in range(2) for seat in (0, 1)) >= 10


def test_a_bot_thinks_the_same_of_them():
    game = game_of(["lay", "peek", "zap", "cull", "tuck", "dip", "hide"])
    text = game.rules.merged.source.text + ENDING
    assert sum(check(cardwright.load(source(text)), 0, seed, [None] * 12, Bot(20, seed)) for seed in (1, 2)) >= 10


@pytest.mark.parametrize("seed", range(5))
def test_a_pile_on_a_hidden_card_is_resampled_alike_whatever_that_card_is(seed):
    position = {"hand": [["AS", "2C", "KH"], ["3C", "4D"]], "deck": ["5H", "6H", "7H"]}
    states = [after(BURYING, f"bury {mine}", "bury 3C", **position) for mine in ("AS", "2C", "KH")]
    assert len({tuple(state.resample(1, seed).slots) for state in states}) == 1


def test_the_order_in_which_piles_leave_hidden_cards_does_not_tell_which_is_higher():
    position = {"hand": [["AS", "KH"], ["3C"]], "deck": ["5H", "6H", "7H"]}
    moves = "bury {0},wait,bury {0},wait,bury {1},wait,dig"
    first, second = (after(BURYING, *moves.format(*two).split(","), **position) for two in (("AS", "KH"), ("KH", "AS")))
    assert first.view(1) == second.view(1)
