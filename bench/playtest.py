"""What a designer waits for: the default report, and the cost of its statistics."""

import os
import random
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from unittest.mock import patch

import cardwright
from bench import peer
from bench.measuring import Row, command, rates, seconds
from cardwright.dsl.load import Variant
from cardwright.dsl.source import find
from cardwright.playtest.batch import run_batch
from cardwright.playtest.lab.measures.ladder import STRONG, ladder_orders
from cardwright.playtest.runs.orders import Order, Version
from cardwright.playtest.runs.runner import Local, play_all
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish


def _as_released() -> None:
    """The default playtest of release 1.0: its pilot, the bots' games and their ladder. It has less to start up."""
    version = Version.open(find("cuttle"), Variant())
    order = Order(version, (STRONG,) * version.game.players, 200, 0)
    finish(play_all(Local(), [order.pilot(), order, *ladder_orders(order, shared=False)], Watcher()))


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as cache, patch.dict(os.environ, XDG_CACHE_HOME=cache):
        command("playtest pig --games 1")  # the new cache gets the grammar's tables, and no lesson
        whole, bots, released, theirs = seconds(
            lambda: command("playtest cuttle --jobs 1"),
            lambda: command("playtest cuttle --no-experts --jobs 1"),
            _as_released,
            lambda: peer.searched_hands(50, random.Random(1)),
            rounds=1,
        )
    name = "`playtest cuttle --no-experts`, start-up included"
    yield Row(name, f"{bots:.1f} s", f"{theirs:.1f} s, 50 hands between `ISMCTSBot`s", bots / theirs, most=1)
    name = "`playtest cuttle`, with the experts, their learning and the cards"
    yield Row(name, f"{whole:.1f} s", f"{released:.1f} s for the games of release 1.0's", whole / released, most=5)

    game = cardwright.load("cuttle")

    def play(detail: bool) -> int:
        return run_batch(game, "random", 50_000, 1, detail=detail).games

    counted, bare = rates(lambda: play(True), lambda: play(False), rounds=15)
    name = "Time for a random game of Cuttle, with statistics"
    yield Row(name, f"{1e6 / counted:.1f} µs", f"{1e6 / bare:.1f} µs without", bare / counted, most=1.15)
