"""The classic games: random play against OpenSpiel's C++, and the cost of `validate` against Cuttle's."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import NamedTuple

import pyspiel

import cardwright
from bench.measuring import Row, command, rates, seconds
from cardwright.playtest.batch import run_batch


class Peer(NamedTuple):
    name: str
    settings: dict[str, int]  # that make our game as long as OpenSpiel's
    games: int  # of theirs, in one round of measuring


GAMES: dict[str, Peer | None] = {
    "cribbage": Peer("cribbage", {}, 1_000),
    "gin-rummy": Peer("gin_rummy", {"goal": 1, "void-limit": 1}, 100),
    "holdem": None,
    "klondike": None,
    "blackjack": None,
    "euchre": Peer("euchre", {"goal": 1}, 5_000),
    **dict.fromkeys(("president", "liars-dice", "last-card-out", "paper-auction")),
    **dict.fromkeys(("raja-mantri-chor-sipahi", "all-or-nothing")),
}
_LARGER_BATCH = 10


def measure() -> Iterator[Row]:
    yield from (_random_decisions(name, peer) for name, peer in GAMES.items() if peer)
    cuttle, *others = seconds(*(partial(command, f"validate {name}") for name in ("cuttle", *GAMES)), rounds=3)
    for name, taken in zip(GAMES, others, strict=True):
        yield Row(f"`validate {name}`, CPU seconds", f"{taken:.2f}", f"{cuttle:.2f}, Cuttle", taken / cuttle, most=5)


def _random_decisions(name: str, peer: Peer) -> Row:
    game, rules, seeds = cardwright.load(name, settings=peer.settings), pyspiel.load_game(peer.name), count()
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(rules.num_players())]

    def their_game(seed: int) -> pyspiel.State:
        state = rules.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        return state

    # Counting their decisions is slow, so it is done beforehand, on a sample.
    sample = [sum(each.player >= 0 for each in their_game(seed).full_history()) for seed in range(500)]

    def theirs() -> float:
        for seed in range(peer.games):
            their_game(seed)
        return peer.games * sum(sample) / len(sample)

    def ours() -> int:
        return run_batch(game, "random", _LARGER_BATCH * peer.games, next(seeds), detail=False).decisions

    ours()  # compiles the game
    our_rate, their_rate = rates(ours, theirs, rounds=5)
    title = f"Random decisions a second, {game.title}"
    return Row(title, f"{our_rate:,.0f}", f"{their_rate:,.0f}, `evaluate_bots`", our_rate / their_rate, least=3)
