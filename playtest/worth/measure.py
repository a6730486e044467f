"""Which games are played to weigh the cards, by whom, and how many."""

from dataclasses import replace

from cardwright.playtest.runs.jobs import Order
from cardwright.playtest.scales import Weighing
from cardwright.playtest.seats import Seat
from cardwright.playtest.tally import Tally

_SIMULATIONS = {"expert": 8, "bot": 10}  # at most: many quick games tell more than a few careful ones


def weighing_order(like: Order, games: int, first: int = 0, pilot: Tally | None = None) -> Order:
    """For the version and seeds of `like`, with its strongest player in every seat.

    Its tally goes to `estimate.worths`. Tallies of different games add up, if they had the same `pilot`: that is the
    tally of a few such games, which narrows the intervals where seats are uneven, and gives a solo game its par.
    """
    best = max(like.seats, key=lambda seat: (seat.kind == "expert", seat.simulations))
    seats = (Seat(best.kind, min(best.simulations, _SIMULATIONS.get(best.kind, 0))),) * len(like.seats)
    asked = replace(like, seats=seats, games=games, first=first, detail=False, keep_games=False, swings=False)
    return replace(asked, weighing=_weighing(like, pilot) if pilot else Weighing())


def _weighing(order: Order, pilot: Tally) -> Weighing:
    if not pilot.weighed or not pilot.length.count:
        return Weighing()
    if pilot.payoffs and order.version.game.rules.sides == 1:
        return Weighing(par=pilot.payoffs[0].total // pilot.payoffs[0].count)
    return Weighing(tuple(each.total // each.count for each in pilot.weighed.chances))
