"""Matches between two kinds of player."""

from collections.abc import Callable
from statistics import NormalDist, fmean, stdev

from cardwright import Chooser, Game, run_batch
from cardwright.playtest.tally import Result

SEED = 2024
Z = NormalDist().inv_cdf(0.975)

Worth = Callable[[Result, int], float]
Player = str | Chooser


def won(result: Result, seat: int) -> int:
    return seat in result.winners


def share(result: Result, seat: int) -> float:
    """A tie counts half."""
    return seat in result.winners if result.winners else 0.5


def paid(result: Result, seat: int) -> int:
    return result.payoffs[seat]


def match(game: Game, player: Player, others: Player, games: int, worth: Worth) -> list[float]:
    """What each game was worth to `player`, who takes each side in turn, with any partners."""
    sides, found = game.rules.sides, []
    for side in range(sides):
        seats = [player if seat % sides == side else others for seat in range(game.players)]
        each = games // sides
        tally = run_batch(game, seats, each, SEED, first=side * each, detail=False, keep_games=True)
        if tally.games < each:
            raise KeyboardInterrupt
        found += [worth(result, side) for result in tally.results.values()]
    return found


def interval(values: list[float]) -> tuple[float, float]:
    return fmean(values), Z * stdev(values) / len(values) ** 0.5
