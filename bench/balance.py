"""Whether `balance --vary cost` mends planted cards: `python -m bench.balance [CASE…]`. It exits with 1 if one fails.

The seeds are fixed, so all but the times are the same on every machine. Lessons in your cache make a run quicker.
"""

import argparse
import time

from bench.worth import equal
from cardwright.dsl.load import Variant
from cardwright.dsl.source import Source
from cardwright.playtest.balance.findings import figures
from cardwright.playtest.balance.search import GAMES, SEAT, Task, balance
from cardwright.playtest.runs.orders import Version
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish

MOST_SECONDS = 600  # for skirmish
# The base, and each planted card with its lines and what should become of it.
PLANTED = {
    "skirmish": {
        "Titan": ("cost 1, attack 7, health 7, tags Creature", "mended"),
        "Dud One": ("cost 1, tags Spell", "named"),
        "Dud Five": ("cost 5, attack 0, health 1, tags Creature", "named"),
    },
    "market-town": {
        "Mill": ("cost 1, fame 6, tags Idle", "mended"),
        "Folly": ("cost 9, fame 3, tags Idle", "mended"),
        "Dud": ("cost 5, tags Idle", "named"),
    },
}


def rules(case: str) -> str:
    if case == "equal":
        return equal("skirmish")
    cards = (f'card "{name}", 2 copies\n    {lines}\n' for name, (lines, _) in PLANTED[case].items())
    return f'language 1\nremix "Planted" of {case}\n{"".join(cards)}'


def passes(case: str, games: int, seed: int) -> bool:
    start, version = time.process_time(), Version.open(Source("planted.rules", rules(case)), Variant())
    task = Task.read(version, ["cost"], [], (SEAT,) * version.game.players, games, seed)
    report = finish(balance(task, Local(), Watcher()))
    seconds, (before, after) = time.process_time() - start, figures(report.measures[0])
    print(f"{case}: {seconds:.0f} s, {len(report.changes)} changes, typical distance {before} -> {after}")
    prices = {each.card: f"cost {each.before} -> {each.after}" for each in report.changes}
    named, planted = {each.card for each in report.unmendable}, PLANTED.get(case, {})
    good = seconds <= MOST_SECONDS or case != "skirmish"
    for card in (each for each in report.cards if each.card in planted):
        mended = card.card in prices and card.verdict_after not in ("strong", "weak")
        became = "named" if card.card in named else "mended" if mended else "missed"
        worth = " -> ".join(f"{100 * (each.value or 0):+.1f}" for each in (card.before, card.after))
        print(f"  {card.card}: {prices.get(card.card, 'same cost')}, worth {worth} pts: {became}", flush=True)
        good &= became == planted[card.card][1]
    return good and (report.improved if planted else len(report.changes) <= 1)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.balance")
    parser.add_argument("cases", nargs="*", metavar="CASE", help="skirmish, market-town or equal; by default, all")
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    if unknown := [case for case in asked.cases if case not in (*PLANTED, "equal")]:
        parser.error(f"there is no case called {unknown[0]}")
    results = [passes(case, asked.games, asked.seed) for case in asked.cases or [*PLANTED, "equal"]]
    return int(not all(results))


if __name__ == "__main__":
    raise SystemExit(main())
