"""Whether a playtest finds planted cards: `python -m bench.worth`. It exits with 1 if a target is missed.

The cards are weighed just as the default playtest does once its experts lead, without its other games. The seeds are
fixed, so the results are the same on every machine.
"""

import argparse
import re
import time
from collections.abc import Iterator

from cardwright.dsl.load import Variant
from cardwright.dsl.source import GAMES, Source
from cardwright.playtest.lab.measures.ladder import EXPERT
from cardwright.playtest.learning import Learning
from cardwright.playtest.runs.orders import Order, Version
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.seats import Seat
from cardwright.playtest.slices import finish
from cardwright.playtest.worth import measure as weighing
from cardwright.playtest.worth.estimate import Worth

# For each game, a far too strong card and a useless one: with the useless one cheap, and with it dear.
PLANTED = {
    "skirmish": [
        ("cost 1, attack 7, health 7, tags Creature", "cost 1, tags Spell"),
        ("cost 5, attack 12, health 12, tags Creature, Swift", "cost 7, attack 0, health 1, tags Creature"),
    ],
    "market-town": [
        ("cost 2, fame 20, tags Idle", "cost 1, tags Idle"),
        ("cost 6, income 9, fame 6, tags Money", "cost 5, tags Person"),
    ],
}
# Each equal card has an ability of its own, so the experts have to learn each by itself, and may favour some.
_CREATURE = "cost 3, attack 3, health 3, tags Creature\n    after this is played\n        add 1 to my life"
_WARE = "cost 3, income 1, fame 1, tags Person\n    after this is played\n        add 1 to my coins"


def planted(game: str, strong: str, useless: str) -> str:
    cards = f'card "Strong", 2 copies\n    {strong}\ncard "Useless", 2 copies\n    {useless}\n'
    return f'language 1\nremix "Planted" of {game}\n{cards}'


def equal(game: str) -> str:
    text = (GAMES / f"{game}.rules").read_text(encoding="utf-8").partition("\nexample ")[0]
    if game == "skirmish":
        cards = "".join(f'card "Equal {name}", 2 copies\n    {_CREATURE}\n' for name in "ABCDEFGHIJKLMNOPQRSTUV")
        cards += 'card "Spare"\n    power 1, tags Token, Guard, Swift\n'
        return text.partition('card "Lamplighter"')[0].replace('cards from "skirmish.csv"', cards)
    cards = "".join(f'card "Equal {name}", 3 copies\n    {_WARE}\n' for name in "ABCDEFGHIJKLMNOP")
    text = re.sub(r'card "Shilling".*?(?=zone stock)', cards, text, flags=re.DOTALL)
    return text.replace("tags Idle", "tags Idle, Building")


def reports(rules: str, seat: Seat, seeds: range) -> Iterator[dict[str, Worth]]:
    version = Version.open(Source("planted.rules", rules), Variant())
    if seat == EXPERT:
        Learning(version.game).finish()
    for seed in seeds:
        order, start = Order(version, (seat,) * 2, weighing.USUAL_GAMES, seed), time.process_time()
        found = finish(weighing.measure(order, Local(), Watcher()))
        if seat == EXPERT:
            print(
                f"  seed {seed}: {found.games:,} games by {found.seat} in {time.process_time() - start:.0f} s", end=""
            )
        yield {each.words[0]: each for each in found.worths}


def finds_planted(game: str, seeds: int) -> bool:
    named, kinds = 0, PLANTED[game]
    for first, cards in enumerate(kinds):
        print(f"{game}, with Strong ({cards[0]}) and Useless ({cards[1]})", flush=True)
        for found in reports(planted(game, *cards), EXPERT, range(first, seeds, len(kinds))):
            strong, useless = found["Strong"], found["Useless"]
            named += (strong.verdict, useless.verdict) == ("strong", "weak")
            print(f"; {_figure(strong)}; {_figure(useless)}", flush=True)
    print(f"{game}: both planted cards are named for {named} of {seeds} seeds; the target is 9 in 10", flush=True)
    return named >= 0.9 * seeds


def is_calm(game: str, seat: Seat, seeds: int) -> bool:
    alarms = 0
    for found in reports(equal(game), seat, range(seeds)):
        called = [each for each in found.values() if each.verdict in ("strong", "weak")]
        alarms += bool(called)
        if seat == EXPERT:
            furthest = max(found.values(), key=lambda each: abs(each.effect))
            print(f"; furthest from ordinary: {_figure(furthest)}", flush=True)
    print(
        f"{game} with equal cards, {seat}: {alarms} false alarms in {seeds} reports; the target is 1 in 10", flush=True
    )
    return alarms <= 0.1 * seeds


def _figure(worth: Worth) -> str:
    return f"{worth.words[0]} {100 * worth.effect:+.1f} ± {100 * (worth.high - worth.effect):.1f}, {worth.verdict}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.worth", description=__doc__)
    parser.add_argument("--game", choices=[*PLANTED], help="by default, both")
    parser.add_argument(
        "--only", choices=["planted", "equal", "random"], help="random is equal cards, played at random"
    )
    parser.add_argument("--seeds", type=int, default=10, help="random play gets five times as many")
    asked, met = parser.parse_args(), []
    for game in [asked.game] if asked.game else PLANTED:
        if asked.only in (None, "planted"):
            met.append(finds_planted(game, asked.seeds))
        if asked.only in (None, "equal"):
            met.append(is_calm(game, EXPERT, asked.seeds))
        if asked.only in (None, "random"):
            met.append(is_calm(game, Seat("random"), 5 * asked.seeds))
    raise SystemExit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
