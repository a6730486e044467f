"""What a designer waits for: the default report, and the cost of its statistics."""

import os
import random
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from unittest.mock import patch

import cardwright
from bench import peer
from bench.measuring import Row, command, rates, seconds
from cardwright.playtest.batch import run_batch


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as cache, patch.dict(os.environ, XDG_CACHE_HOME=cache):
        command("playtest pig --games 1")  # the new cache gets the grammar's tables, and no lesson
        whole, bots, theirs = seconds(
            lambda: command("playtest cuttle"),
            lambda: command("playtest cuttle --no-experts"),
            lambda: peer.searched_hands(50, random.Random(1)),
            rounds=1,
        )
    name = "`playtest cuttle --no-experts`, start-up included"
    yield Row(name, f"{bots:.1f} s", f"{theirs:.1f} s, 50 hands between `ISMCTSBot`s", bots / theirs, most=1)
    name = "`playtest cuttle`, with the experts and their learning"
    yield Row(name, f"{whole:.1f} s", f"{bots:.1f} s with `--no-experts`", whole / bots, most=5)

    game = cardwright.load("cuttle")

    def play(detail: bool) -> int:
        return run_batch(game, "random", 50_000, 1, detail=detail).games

    counted, bare = rates(lambda: play(True), lambda: play(False), rounds=15)
    name = "Time for a random game of Cuttle, with statistics"
    yield Row(name, f"{1e6 / counted:.1f} µs", f"{1e6 / bare:.1f} µs without", bare / counted, most=1.15)
