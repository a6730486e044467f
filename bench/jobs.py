"""Two jobs against one, in wall time. It needs two idle cores."""

import time
from collections.abc import Iterator

import cardwright
from bench.measuring import Row, rates
from cardwright.playtest.batch import run_batch


def measure() -> Iterator[Row]:
    yield _two_against_one("Cuttle games between bots", cardwright.load("cuttle"), "bot:200", 100)
    yield _two_against_one(
        "Random hands of Hearts", cardwright.load("hearts", settings={"hands": 1}), "random", 300_000
    )


def _two_against_one(name: str, game: cardwright.Game, seats: str, games: int) -> Row:
    def play(jobs: int, games: int = games) -> int:
        return run_batch(game, seats, games, 1, jobs).games

    play(1, 1)  # compiles
    two, one = rates(lambda: play(2), lambda: play(1), rounds=3, clock=time.perf_counter)
    return Row(f"{name} a second of wall time, two jobs", f"{two:,.0f}", f"{one:,.0f}, one job", two / one, least=1.7)
