"""What a designer waits for: the default report, and the cost of its statistics."""

import random
from collections.abc import Iterator

import cardwright
from bench import peer
from bench.measuring import Row, command, rates, seconds
from cardwright.playtest.batch import run_batch


def measure() -> Iterator[Row]:
    ours, theirs = seconds(
        lambda: command("playtest cuttle"), lambda: peer.searched_hands(50, random.Random(1)), rounds=1
    )
    name = "`playtest cuttle`, start-up included"
    yield Row(name, f"{ours:.1f} s", f"{theirs:.1f} s, 50 hands between `ISMCTSBot`s", ours / theirs, most=1)

    game = cardwright.load("cuttle")

    def play(detail: bool) -> int:
        return run_batch(game, "random", 50_000, 1, detail=detail).games

    counted, bare = rates(lambda: play(True), lambda: play(False), rounds=15)
    name = "Time for a random game of Cuttle, with statistics"
    yield Row(name, f"{1e6 / counted:.1f} µs", f"{1e6 / bare:.1f} µs without", bare / counted, most=1.15)
