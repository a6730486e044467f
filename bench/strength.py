"""How well the bot and the expert play: `python -m bench.strength [GAME…]`. It exits with 1 if a target is missed.

The seeds are fixed, so the results are the same on every machine.
"""

import argparse
from statistics import fmean

import cardwright
from bench import experts
from bench.matches import SEED, interval, match, paid, won
from cardwright.dsl.source import bundled_games
from cardwright.playtest.batch import run_batch
from cardwright.playtest.seats import DEFAULT_SIMULATIONS

FEWEST_GAMES, MOST_GAMES = 40, 4000
YARDSTICKS = {"cuttle": experts.cuttle, "pig": experts.pig, "hearts": experts.hearts}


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
    return gain > margin or not experts.has_real_choices(name)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help="by default, every bundled game and the Cuttle duels")
    parser.add_argument("--decisions", type=int, default=20_000, help="about how many to play of each game")
    parser.add_argument("--only", choices=("bot", "yardsticks", "expert"), help="one of the three parts")
    options = parser.parse_args()
    names = options.games or list(bundled_games())
    met = {}
    if options.only in (None, "bot") and not options.games:
        met["90% against random play"] = cuttle_duel("bot", "random", 1000, 0.9)
        met["ten times the simulations"] = cuttle_duel(f"bot:{10 * DEFAULT_SIMULATIONS}", "bot", 300, 0.5)
    if options.only in (None, "bot"):
        print("\n| Game | Players | Games | Measure | Bot | Random | Gain |\n|---|---|---|---|---|---|---|")
        met |= {name: beats_random(name, options.decisions) for name in names}
    if options.only in (None, "yardsticks"):
        met |= {target: holds for name in YARDSTICKS if name in names for target, holds in YARDSTICKS[name]()}
    if options.only in (None, "expert"):
        met |= dict(experts.against_bots(names, options.decisions))
    missed = [name for name, holds in met.items() if not holds]
    if missed:
        print("\nMissed:", ", ".join(missed))
    return int(bool(missed))


if __name__ == "__main__":
    raise SystemExit(main())
