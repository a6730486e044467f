"""A playtest or a comparison that is played a little at a time."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cardwright.playtest.lab.comparison import compare_pair, compare_sweep
from cardwright.playtest.lab.measures import estimates
from cardwright.playtest.lab.measures.ladder import ladder_orders
from cardwright.playtest.lab.playtest import Invited, playtest, will_join
from cardwright.playtest.lab.report import Comparison, Failure, Playtest
from cardwright.playtest.runs.orders import Order, Version
from cardwright.playtest.runs.runner import Local, Played
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import Sliced, Timed
from cardwright.playtest.worth.measure import is_long
from cardwright.workbench.lab.progress import Tracker


@dataclass
class _Noting(Local):
    """Keeps the rules that failed in one version, of which a comparison's report has only a sentence."""

    version: Version | None = None
    failures: dict[tuple[str, int], Failure] = field(default_factory=dict)

    def play(self, orders: Sequence[Order], watcher: Watcher) -> Played:
        for played in super().play(orders, watcher):
            if played and orders[played[0]].version == self.version:
                self.failures |= {(each.file, each.line): each for each in estimates.failures(played[1])}
            yield played


class Run:
    """The very games and report of the commands. Time counts only while it is being advanced."""

    def __init__(
        self,
        order: Order,
        earlier: tuple[tuple[str, str], Order] | None = None,
        experts: Invited = "never",
        sweep: Mapping[str, list[str]] | None = None,
    ) -> None:
        """With `earlier`, which is the names of both versions and the first one's games, it is a comparison.

        So it is with a `sweep` of one card's price.
        """
        self.order = order
        self._runner = runner = _Noting(version=order.version)
        work: Sliced[Playtest | Comparison]
        if earlier:
            self.tracker = Tracker([earlier[1], order], self._seconds)
            work = compare_pair(*earlier, order, runner, self.tracker)
        elif sweep:
            versions = 1 + math.prod(map(len, sweep.values()))
            self.tracker = Tracker([order] * versions, self._seconds, weighs_cards=is_long(order))
            work = compare_sweep(order, sweep, runner, self.tracker)
        else:
            bots, joining = order.has_bots, will_join(order, experts)
            ladder = ladder_orders(order, shared=False) if bots else []
            self.tracker = Tracker(
                [order], self._seconds, ladder=ladder, experts_join=joining, weighs_cards=is_long(order)
            )
            work = playtest(order, runner, self.tracker, with_ladder=bots, pilot=bots, experts=experts)
        self._work: Timed[Playtest | Comparison] = Timed(work)

    @property
    def report(self) -> Playtest | Comparison | None:
        return self._work.result

    @property
    def failures(self) -> list[Failure]:
        return list(self._runner.failures.values())

    def proceed(self, seconds: float) -> None:
        """Play for about so long, or to the end, which sets `report`."""
        self._work.proceed(seconds)

    def stop(self) -> None:
        """Set `report` from the games that are finished. It says that it was interrupted, unless none was left."""
        self._runner.stop.set()
        self._work.proceed(math.inf)

    def _seconds(self) -> float:
        return self._work.seconds
