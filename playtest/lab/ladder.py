"""The skill ladder: does thinking harder win more? And from that, a verdict on chance and skill."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import get_args

from cardwright.dsl.typed import queries
from cardwright.playtest.lab import stats
from cardwright.playtest.lab.report import Ladder, Rung, Verdict
from cardwright.playtest.runs.jobs import Order
from cardwright.playtest.seats import Seat
from cardwright.playtest.tally import Ratio, Result, Tally

STRONG, WEAK = Seat("bot", 100), Seat("bot", 10)
PLAYERS = {"random": Seat("random"), "weak bot": WEAK, "strong bot": STRONG}
RUNGS = (("weak bot", "random"), ("strong bot", "random"), ("strong bot", "weak bot"))
FEWEST_GAMES, MOST_GAMES = 120, 1000  # for one rung, which between these has half as many as the playtest

# The strong bot's share against random play, from which each verdict starts.
MITIGATION, SKILL, MOSTLY_SKILL = 0.65, 0.80, 0.95
DEPTH = 0.85  # and its share against the weak bot, which "mostly skill" needs as well
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


def ladder_orders(main: Order, shared: bool) -> list[Order]:
    """For each rung, the stronger player takes each side in turn, on the same deals.

    Where the table wins or loses as one, each kind of player has the table to itself instead.
    """
    players, count = len(main.seats), main.version.game.rules.sides
    games = min(main.games, max(FEWEST_GAMES, main.games // 2), MOST_GAMES)
    order = replace(main, games=games if shared else math.ceil(games / count), detail=False, keep_games=True)
    if shared:
        return [replace(order, seats=(seat,) * players) for seat in PLAYERS.values()]
    return [
        replace(order, seats=tuple(PLAYERS[stronger if seat % count == side else weaker] for seat in range(players)))
        for stronger, weaker in RUNGS
        for side in range(count)
    ]


def ladder(main: Order, shared: bool, tallies: Sequence[Tally]) -> Ladder:
    """From the tallies of `ladder_orders`."""
    game, rungs = main.version.game, []
    count, alone = game.rules.sides, dict(zip(PLAYERS, tallies, strict=False))
    for index, (stronger, weaker) in enumerate(RUNGS):
        played = (alone[stronger], alone[weaker]) if shared else tallies[index * count : (index + 1) * count]
        games = sum(tally.games for tally in played)
        ahead = stats.share(_totals(_tables(*played) if shared else _rivals(played)))
        rungs.append(Rung(stronger, weaker, games, replace(ahead, n=games)))
    merged = game.rules.merged
    chance, (_, skill, depth) = queries.has_chance(game.rules), (rung.ahead for rung in rungs)
    claim = next((block.palette.display for block in merged.blocks if block.palette.group.id == "chance-skill"), None)
    if not any(tally.length.count for tally in tallies):
        return Ladder(rungs, chance, None, [], claim, None)
    # When nothing told two players apart, neither was ahead.
    lowest, found, highest = (
        verdict(0.5 if far is None else far, 0.5 if near is None else near, chance)
        for far, near in ((skill.low, depth.low), (skill.value, depth.value), (skill.high, depth.high))
    )
    possible = [each for each in VERDICTS if VERDICTS.index(lowest) <= VERDICTS.index(each) <= VERDICTS.index(highest)]
    possible = possible if chance else list(dict.fromkeys((lowest, highest)))
    return Ladder(rungs, chance, found, possible, claim, claim == found if claim in VERDICTS else None)


def verdict(against_random: float, against_weak: float, chance: bool) -> Verdict:
    if against_random < MITIGATION:
        return "mostly chance"
    if not chance or (against_random >= MOSTLY_SKILL and against_weak >= DEPTH):
        return "mostly skill"
    return "skill with luck" if against_random >= SKILL else "chance with mitigation"


def _worth(result: Result, seat: int) -> int:
    return result.payoffs[seat] if result.payoffs else 2 * (seat in result.winners) + (result.kind == "tie")


def _rivals(tallies: Sequence[Tally]) -> Iterator[tuple[int, int]]:
    """Each deal's number, with by how much the stronger side finished ahead of one rival."""
    for side, tally in enumerate(tallies):
        for deal, result in tally.results.items():
            if result.kind not in ("unfinished", "fault"):
                yield from ((deal, _worth(result, side) - _worth(result, rival)) for rival in range(len(tallies)))


def _tables(stronger: Tally, weaker: Tally) -> Iterator[tuple[int, int]]:
    for deal, ours in stronger.results.items():
        if bool(ours.payoffs) == bool(weaker.results[deal].payoffs):
            yield deal, _worth(ours, 0) - _worth(weaker.results[deal], 0)


def _totals(margins: Iterable[tuple[int, int]]) -> Ratio:
    ahead: Counter[int] = Counter()
    apart: Counter[int] = Counter()
    unit = 0
    for deal, margin in margins:
        ahead[deal] += max(0, margin)
        apart[deal] += abs(margin)
        unit = math.gcd(unit, margin)
    deals = [(ahead[deal] // unit, apart[deal] // unit) for deal in apart if unit]
    return sum((Ratio(top, bottom, top**2, bottom**2, top * bottom) for top, bottom in deals), Ratio())
