"""The skill ladder: does thinking harder win more? And from that, a verdict on chance and skill."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import get_args

from cardwright.dsl.typed import queries
from cardwright.playtest.lab import stats
from cardwright.playtest.lab.measures.blind_spots import resignations
from cardwright.playtest.lab.measures.estimates import has_ended
from cardwright.playtest.lab.report import Ladder, Match, Rung, Verdict, Withheld
from cardwright.playtest.runs.orders import Order
from cardwright.playtest.seats import Seat
from cardwright.playtest.tally import Ratio, Result, Tally

STRONG, WEAK = Seat("bot", 100), Seat("bot", 10)
QUICK = Seat("bot", 30)  # for many variants
EXPERT = Seat("expert", 40)  # its games tend to be longer, and have to be paid for along with its lesson
PLAYERS = {"random": Seat("random"), "weak bot": WEAK, "strong bot": STRONG, "expert": EXPERT}

Steps = tuple[str, str, str]  # a ladder's players, from the weakest
BOTS: Steps = ("random", "weak bot", "strong bot")
EXPERTS: Steps = ("random", "strong bot", "expert")
FEWEST_GAMES, MOST_GAMES = 120, 1000  # for one rung, which between these has half as many as the playtest

# The top player's share against random play, from which each verdict starts.
MITIGATION, SKILL, MOSTLY_SKILL = 0.65, 0.80, 0.95
DEPTH = 0.85  # and its share against the one below it, which "mostly skill" needs as well
_HOPELESS = 0.98  # of its games lost, by a table of the top player
_FEWEST_APART = 0.2  # of the results of two sides, that have to tell them apart
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)

Margins = list[tuple[int, int]]  # a deal's number, and by how much the stronger finished ahead of one rival


def ladder_orders(main: Order, shared: bool, steps: Steps = BOTS) -> list[Order]:
    if shared:
        return [*match_orders(main, shared, *steps[:2]), match_orders(main, shared, *steps[1:])[1]]
    return [order for stronger, weaker in _pairs(steps) for order in match_orders(main, shared, weaker, stronger)]


def _pairs(steps: Steps) -> list[tuple[str, str]]:
    low, middle, top = steps
    return [(middle, low), (top, low), (top, middle)]


def match_orders(main: Order, shared: bool, weaker: str, stronger: str) -> list[Order]:
    """For one rung: the stronger player takes each side in turn, on the same deals.

    Where the table wins or loses as one, each kind of player has the table to itself instead.
    """
    players, count = len(main.seats), main.version.game.rules.sides
    games = min(main.games, max(FEWEST_GAMES, main.games // 2), MOST_GAMES)
    order = replace(main, games=games if shared else math.ceil(games / count), detail=False, keep_games=True)
    if shared:
        return [replace(order, seats=(seat,) * players) for seat in (PLAYERS[weaker], PLAYERS[stronger])]
    return [
        replace(order, seats=tuple(PLAYERS[stronger if seat % count == side else weaker] for seat in range(players)))
        for side in range(count)
    ]


def rung(shared: bool, weaker: str, stronger: str, tallies: Sequence[Tally]) -> tuple[Rung, Margins]:
    """From the tallies of `match_orders`."""
    games = sum(tally.games for tally in tallies)
    margins = list(_tables(*tallies) if shared else _rivals(tallies))
    return Rung(stronger, weaker, games, replace(stats.share(_totals(margins)), n=games)), margins


def ladder(main: Order, shared: bool, tallies: Sequence[Tally], steps: Steps = BOTS) -> Ladder:
    """From the tallies of `ladder_orders`."""
    rules, rungs, margins = main.version.game.rules, [], []
    count, alone = rules.sides, dict(zip(steps, tallies, strict=False))
    for index, (stronger, weaker) in enumerate(_pairs(steps)):
        played = (alone[weaker], alone[stronger]) if shared else tallies[index * count : (index + 1) * count]
        climbed, by = rung(shared, weaker, stronger, played)
        rungs.append(climbed)
        margins.append(by)
    blocks, chance = rules.merged.blocks, queries.has_chance(rules)
    claim = next((block.palette.display for block in blocks if block.palette.group.id == "chance-skill"), None)
    undecided = Ladder(rungs, chance, None, [], claim, None)
    if not any(tally.length.count for tally in tallies):
        return undecided
    if ways_out := resignations(rules):
        return replace(undecided, withheld="resigning", resigning_rules=ways_out)
    # A few wide margins must not make a single game look certain, so the depth is also counted game by game.
    often = stats.share(_totals((deal, (margin > 0) - (margin < 0)) for deal, margin in margins[2]))
    shares = [*(rung.ahead for rung in rungs), often]
    lowest, found, highest = (
        _verdict_at([getattr(share, end) for share in shares], chance) for end in ("low", "value", "high")
    )
    # An expert's lead over the bot is partly the bot's bad habits, so it counts as depth only beyond doubt.
    if steps == EXPERTS and chance and found == "mostly skill" != lowest:
        found = "skill with luck"
    if why := _withheld(found, chance, margins[1], alone[steps[-1]] if shared else None, count):
        return replace(undecided, withheld=why)
    possible = [each for each in VERDICTS if VERDICTS.index(lowest) <= VERDICTS.index(each) <= VERDICTS.index(highest)]
    possible = possible if chance else list(dict.fromkeys((lowest, highest)))
    matches = [_match(each, margins, rungs[0]) for each in VERDICTS[VERDICTS.index(found) + 1 :]]
    return Ladder(rungs, chance, found, possible, claim, claim == found if claim in VERDICTS else None, matches)


def _verdict_at(shares: Sequence[float | None], chance: bool) -> Verdict:
    # When nothing told two players apart, neither was ahead.
    weak, far, *near = (0.5 if each is None else each for each in shares)
    # To beat a weak bot that plays no better than chance is only to beat random play again.
    return verdict(far, min(near) if weak >= MITIGATION else 0.5, chance)


def _withheld(found: Verdict, chance: bool, margins: Margins, table: Tally | None, sides: int) -> Withheld | None:
    """`table` is the top player's, where they play as one."""
    if table and table.choices.total and table.shared_losses >= _HOPELESS * table.games:
        return "always lost"
    if found == "mostly chance":
        return None if chance else "no edge"
    # At a large table with one winner, most pairs of players are level in any case.
    apart = sum(margin != 0 for _, margin in margins)
    return "mostly level" if apart < _FEWEST_APART * len(margins) * 2 / max(2, sides) else None


def _match(wanted: Verdict, margins: Sequence[Margins], weak: Rung) -> Match:
    _, far, near = margins
    needs = [_lengths(far, (MITIGATION, SKILL, MOSTLY_SKILL)[VERDICTS.index(wanted) - 1])]
    if wanted == "mostly skill":
        needs.append(_lengths(near, DEPTH) if (weak.ahead.low or 0) > 0.5 else [])
    if not all(needs):
        return Match(wanted, None, None, None)
    return Match(wanted, *(max(2, *each) for each in zip(*needs, strict=True)))


def _lengths(margins: Margins, chance: float) -> list[int]:
    """Of the match that the stronger wins so often: the likeliest, the least and the most. Empty with no clear edge."""
    deals: dict[int, list[int]] = {}
    for deal, margin in margins:
        deals.setdefault(deal, []).append(margin)
    edge = stats.mean_of([sum(each) / len(each) for each in deals.values()])
    if edge.value is None or edge.low is None or edge.high is None or edge.low <= 0:
        return []
    spread = stats.deviation(stats.mean_of([margin for _, margin in margins]))
    return [stats.games_to_lead(each, spread, chance) for each in (edge.value, edge.high, edge.low)]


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
        rivals = [rival for rival in range(len(tallies)) if rival != side]
        for deal, result in tally.results.items():
            if has_ended(result):
                yield from ((deal, _worth(result, side) - _worth(result, rival)) for rival in rivals)


def _tables(weaker: Tally, stronger: Tally) -> Iterator[tuple[int, int]]:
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
