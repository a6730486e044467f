"""Playing orders: what any runner does, and the one for this computer."""

import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Protocol

from cardwright.playtest.lessons import Lesson
from cardwright.playtest.runs.ahead import Ahead
from cardwright.playtest.runs.orders import Order
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import Sliced
from cardwright.playtest.tally import Tally

_MOST_AHEAD = 12  # lessons, of which only so many are remembered

Played = Iterator[tuple[int, Tally] | None]  # each order's index and tally, as it is finished; None between slices


class Runner(Protocol):
    stop: threading.Event
    jobs: int  # on this computer

    def play(self, orders: Sequence[Order], watcher: Watcher) -> Played:
        """Once `stop` is set, a tally may be short or missing."""
        ...


def play_all(runner: Runner, orders: Sequence[Order], watcher: Watcher) -> Sliced[list[Tally]]:
    tallies = [Tally()] * len(orders)
    for played in runner.play(orders, watcher):
        if played:
            tallies[played[0]] = played[1]
        yield
    return tallies


def learn_ahead(orders: Sequence[Order], ahead: Ahead, jobs: int) -> None:
    """Begin the lessons of as many of these orders as there are jobs, unless there is only one."""
    for order in orders[: min(jobs, _MOST_AHEAD)] if jobs > 1 else ():
        if order.has_experts:
            ahead.begin(order.lesson_key, order.learning)


def learn_for(
    order: Order, stop: threading.Event, watcher: Watcher, ahead: Ahead | None = None
) -> Generator[None, None, Lesson | None]:
    """Gives None if there are no experts, or once `stop` is set."""
    if not order.has_experts:
        return None
    for share in ahead.wait(order.lesson_key, stop) if ahead else ():
        watcher.learning(share)
        yield
    learning = order.learning()
    while not stop.is_set() and learning.advance():
        watcher.learning(learning.progress)
        yield
    if learning.lesson:
        watcher.learnt(learning.lesson)
    return learning.lesson


@dataclass
class Local:
    """With one job, it starts no thread."""

    jobs: int = 1
    stop: threading.Event = field(default_factory=threading.Event)

    def play(self, orders: Sequence[Order], watcher: Watcher) -> Played:
        with closing(Ahead()) as ahead:
            yield from self._play(orders, watcher, ahead)

    def _play(self, orders: Sequence[Order], watcher: Watcher, ahead: Ahead) -> Played:
        for index, order in enumerate(orders):
            learn_ahead(orders[index : index + self.jobs], ahead, self.jobs)
            lesson = yield from learn_for(order, self.stop, watcher, ahead)
            if self.stop.is_set():
                return
            told = 0
            with closing(order.batch(self.jobs, lesson)) as batch:
                while not self.stop.is_set() and batch.advance():
                    finished = batch.finished
                    watcher.advance(finished - told)
                    watcher.playing(finished - told, batch.moves_in_play)
                    told = finished
                    yield None
            watcher.advance(batch.finished - told)
            yield index, batch.tally()
