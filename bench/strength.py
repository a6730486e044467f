"""How well the bot plays: `python -m bench.strength [GAME…]`. It exits with 1 if a target is missed.

The seeds are fixed, so the results are the same on every machine.
"""

import argparse
import os
from collections.abc import Callable
from statistics import NormalDist, fmean, stdev

import cardwright
from cardwright.dsl.source import bundled_games
from cardwright.interpreter.game import Game
from cardwright.playtest.batch import run_batch
from cardwright.playtest.seats import DEFAULT_SIMULATIONS
from cardwright.playtest.tally import Result

SEED = 2024
Z = NormalDist().inv_cdf(0.975)
FEWEST_GAMES, MOST_GAMES = 40, 4000

Worth = Callable[[Result, int], int]


def won(result: Result, seat: int) -> int:
    return seat in result.winners


def paid(result: Result, seat: int) -> int:
    return result.payoffs[seat]


def match(game: Game, player: str, others: str, games: int, worth: Worth) -> list[int]:
    """What each game was worth to `player`, who takes each side in turn, with any partners."""
    sides, found = game.rules.sides, []
    for side in range(sides):
        seats = ",".join(player if seat % sides == side else others for seat in range(game.players))
        share, jobs = games // sides, os.cpu_count() or 1
        tally = run_batch(game, seats, share, SEED, jobs, first=side * share, detail=False, keep_games=True)
        if tally.games < share:
            raise KeyboardInterrupt
        found += [worth(result, side) for result in tally.results.values()]
    return found


def interval(values: list[int]) -> tuple[float, float]:
    return fmean(values), Z * stdev(values) / len(values) ** 0.5


def cuttle_duel(player: str, others: str, games: int, target: float) -> bool:
    mean, margin = interval(match(cardwright.load("cuttle"), player, others, games, won))
    print(f"Cuttle, {player} against {others}: wins {mean:.1%} ± {margin:.1%} of {games} games", flush=True)
    return mean - margin > target


def beats_random(name: str, decisions: int) -> bool:
    """On the same deals as a random player in its place. A game that says it is mostly chance is only reported."""
    game = cardwright.load(name)
    length = run_batch(game, "random", 100, SEED, detail=False).decisions / 100
    games = min(MOST_GAMES, max(FEWEST_GAMES, round(decisions / length)))
    worth = paid if "payoff" in game.rules.values else won
    bot, chance = (match(game, player, "random", games, worth) for player in ("bot", "random"))
    gain, margin = interval([ours - theirs for ours, theirs in zip(bot, chance, strict=True)])
    measure, form = ("payoff", ".2f") if worth is paid else ("wins", ".0%")
    cells = [name, game.players, len(bot), measure, *(format(fmean(each), form) for each in (bot, chance))]
    print("|", " | ".join(map(str, cells)), f"| {gain:+{form}} ± {margin:{form}} |", flush=True)
    return gain > margin or any(block.palette.display == "mostly chance" for block in game.rules.merged.blocks)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help="by default, every bundled game and the Cuttle duels")
    parser.add_argument("--decisions", type=int, default=20_000, help="about how many to play of each game")
    options = parser.parse_args()
    met = {}
    if not options.games:
        met["90% against random play"] = cuttle_duel("bot", "random", 1000, 0.9)
        met["ten times the simulations"] = cuttle_duel(f"bot:{10 * DEFAULT_SIMULATIONS}", "bot", 300, 0.5)
    print("\n| Game | Players | Games | Measure | Bot | Random | Gain |\n|---|---|---|---|---|---|---|")
    met |= {name: beats_random(name, options.decisions) for name in options.games or bundled_games()}
    missed = [name for name, holds in met.items() if not holds]
    if missed:
        print("\nMissed:", ", ".join(missed))
    return int(bool(missed))


if __name__ == "__main__":
    raise SystemExit(main())
