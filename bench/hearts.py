"""Single hands of Hearts, against OpenSpiel's."""

import json
import random
from collections.abc import Iterator

import cardwright
from bench import peer
from bench.measuring import Row, command, rates
from cardwright.playtest.batch import run_batch


def measure() -> Iterator[Row]:
    yield _random_hands()
    yield _search()
    yield from _stepping()


def _random_hands() -> Row:
    line = "playtest hearts --set hands=1 --seats random --games 1000000 --jobs 1 --json"
    ours, theirs = rates(lambda: json.loads(command(line))["games"], lambda: peer.random_hands(50_000), rounds=3)
    name = "Random hands of Hearts a second, through `playtest`, start-up included"
    return Row(name, f"{ours:,.0f}", f"{theirs:,.0f}, `evaluate_bots`", ours / theirs, least=5)


def _search() -> Row:
    game, generator = cardwright.load("hearts", settings={"hands": 1, "pass-cards": 0}), random.Random(1)

    def search() -> int:
        return run_batch(game, f"bot:{peer.SIMULATIONS}", 16, generator.getrandbits(32), detail=False).simulations

    ours, theirs = rates(search, lambda: peer.searched_hands(2, generator), rounds=7)
    name = f"Search simulations a second, Hearts without passing, {peer.SIMULATIONS} a move"
    return Row(name, f"{ours:,.0f}", f"{theirs:,.0f}, `ISMCTSBot`", ours / theirs, least=10)


def _stepping() -> Iterator[Row]:
    game, generator, hands = cardwright.load("hearts", settings={"hands": 1}), random.Random(1), 100

    def step() -> int:
        for _ in range(hands):
            state = game.start(seed=generator.getrandbits(32))
            while state.player is not None:
                state.play(generator.choice(state.legal_moves()))
        return hands

    peers = (lambda: peer.stepped_hands(hands, generator), lambda: peer.hands_stepped_alike(hands, generator))
    ours, usual, shortest = rates(step, *peers, rounds=21)
    name = "Hands of Hearts a second, stepped from Python"
    yield Row(name, f"{ours:,.0f}", f"{usual:,.0f}, dealing by `chance_outcomes`", ours / usual, least=0.25)
    yield Row(name, f"{ours:,.0f}", f"{shortest:,.0f}, dealing by `legal_actions`", ours / shortest)
