"""A whole playtest: the games, the ladder and the findings."""

from dataclasses import replace

from cardwright.playtest.lab.estimates import is_shared, summary
from cardwright.playtest.lab.ladder import ladder, ladder_orders
from cardwright.playtest.lab.playtest_findings import remarks
from cardwright.playtest.lab.remarks import as_findings
from cardwright.playtest.lab.report import Playtest
from cardwright.playtest.runs.jobs import Aside, Order, Runner, Watcher, is_endless, play_all
from cardwright.playtest.slices import Sliced


def playtest(
    order: Order, runner: Runner, watcher: Watcher, *, with_ladder: bool, pilot: bool = False
) -> Sliced[Playtest]:
    """With `pilot`, a game that random players cannot finish is reported as they played it, without the bots."""
    if pilot and is_endless((yield from play_all(runner, [order.pilot()], Aside(watcher)))[0]):
        order, with_ladder = replace(order, seats=order.pilot().seats), False
    foreseen = _games(ladder_orders(order, shared=False)) if with_ladder else 0
    watcher.expect(order.games + foreseen)
    [tally] = yield from play_all(runner, [order], watcher)
    climbed, whole = None, tally.games == order.games
    if with_ladder and whole and tally.length.count:
        shared = is_shared(order.version.game, tally)
        orders = ladder_orders(order, shared)
        watcher.expect(_games(orders) - foreseen)
        tallies = yield from play_all(runner, orders, watcher)
        whole = sum(each.games for each in tallies) == _games(orders)
        climbed = ladder(order, shared, tallies) if whole else None
    report = summary(order, tally, climbed, not whole)
    return replace(report, findings=as_findings(remarks(report, order)))


def _games(orders: list[Order]) -> int:
    return sum(order.games for order in orders)
