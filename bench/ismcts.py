"""Hearts without passing, between Cardwright's players and OpenSpiel's search, on the same deals in both programs."""

import pyspiel

import cardwright
from bench.peer import SIMULATIONS
from cardwright import Bot, Game

_HEARTS = pyspiel.load_game("hearts", {"pass_cards": False})
_CARDS = [rank + suit for rank in [*"23456789", "10", *"JQKA"] for suit in "CDHS"]  # by OpenSpiel's numbers


def hearts() -> Game:
    return cardwright.load("hearts", settings={"hands": 1, "pass-cards": 0})


def points_saved(game: Game, player: Bot, deal: int) -> float:
    """How many fewer a hand the player takes than ISMCTS. Each has two seats, and then they change places."""
    return (_points_saved(game, player, deal, 0) + _points_saved(game, player, deal, 1)) / 2


def _points_saved(game: Game, player: Bot, deal: int, side: int) -> float:
    ours, theirs = game.start(deal), _HEARTS.new_initial_state()
    hands = [
        next(pile.cards for pile in ours.view(seat).piles if (pile.zone, pile.owner) == ("hand", seat))
        for seat in range(game.players)
    ]
    theirs.apply_action(0)  # no passing
    for cards in zip(*hands, strict=True):
        for card in cards:
            theirs.apply_action(_CARDS.index(str(card)))
    rival = pyspiel.ISMCTSBot(deal, pyspiel.RandomRolloutEvaluator(1, deal), 2.0, SIMULATIONS)
    while ours.player is not None:
        if len(moves := list(ours.legal_moves())) == 1:
            move = str(moves[0])
        elif ours.player % 2 == side:
            move = player.move(ours)
        else:
            move = f"play {_CARDS[rival.step(theirs)]}"
        if move.startswith("play"):
            assert theirs.current_player() == ours.player
            theirs.apply_action(_CARDS.index(move.split()[1]))
        ours.play(move)
    assert ours.outcome is not None and ours.outcome.scores is not None
    return sum(payoff if seat % 2 == side else -payoff for seat, payoff in enumerate(ours.outcome.scores)) / 2
