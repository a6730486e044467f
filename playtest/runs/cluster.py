"""Playing batches on a Dask cluster. A game depends only on the seed and its number, so the tallies are the same."""

import logging
import math
import queue
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardwright.dsl.shell import install_line
from cardwright.playtest.lessons import Lesson
from cardwright.playtest.runs.ahead import Ahead
from cardwright.playtest.runs.orders import Order, engine_digest
from cardwright.playtest.runs.runner import Played, learn_ahead, learn_for
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.tally import Tally

if TYPE_CHECKING:
    from distributed import Client, Future

_CONNECT_SECONDS = 10
_WORKERLESS_SECONDS = 60
_GAMES_A_TASK = {True: 10, False: 5000}  # with bots, and without
_MOST_TASKS = 256  # for one batch


class ClusterError(Exception):
    """The cluster cannot be used, for a reason that a person can mend."""


@contextmanager
def connect(address: str, stop: threading.Event, jobs: int = 1) -> Iterator["Cluster"]:
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise ClusterError(f"--cluster needs Dask: run `{install_line('cluster')}`") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its tracebacks would bury the message
    try:
        get_address_host_port(address, strict=True)  # a Client that fails on this hangs as Python exits
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError, IndexError) as error:
        hint = "an address looks like tcp://HOST:8786"
        raise ClusterError(f'no Dask scheduler answers at "{address}" ({error}); {hint}') from None
    try:
        yield Cluster(client, stop, jobs)
    finally:
        client.close()


def _play(order: Order, engine: str, lesson: Lesson | None = None) -> Tally:
    """Runs on a worker."""
    if engine != engine_digest():
        raise ClusterError("a worker has another version of Cardwright, whose results could differ")
    batch = order.batch(lesson=lesson)
    while batch.advance():
        pass
    return batch.tally()


def _parts(order: Order) -> list[Order]:
    return order.split(max(_GAMES_A_TASK[order.has_bots], math.ceil(order.games / _MOST_TASKS)))


@dataclass
class Cluster:
    client: "Client"
    stop: threading.Event
    jobs: int = 1  # for learning, which is done here

    def play(self, orders: Sequence[Order], watcher: Watcher) -> Played:
        """Dask plays a lost worker's parts again, and each part is counted once, when its tally arrives."""
        ready: queue.SimpleQueue[Future[Tally]] = queue.SimpleQueue()
        waiting, tallies = {}, {index: Tally() for index in range(len(orders))}
        ahead = Ahead()
        try:
            for index, order in enumerate(orders):
                learn_ahead(orders[index : index + self.jobs], ahead, self.jobs)
                lesson = yield from learn_for(order, self.stop, watcher, ahead)  # or each worker would learn the same
                for part in () if self.stop.is_set() else _parts(order):
                    # Earlier orders go first, so that an interruption leaves whole ones behind.
                    future = self.client.submit(_play, part, engine_digest(), lesson, pure=False, priority=-index)
                    future.add_done_callback(ready.put)
                    waiting[future] = index
            while waiting and (done := self._next(ready)):
                try:
                    tally = done.result(timeout=0.5)
                except TimeoutError:  # its worker went away with the result, or is slow to send it
                    ready.put(done)
                    continue
                index = waiting.pop(done)
                done.release()
                tallies[index] += tally
                watcher.advance(tally.games)
                if tallies[index].games == orders[index].games:
                    yield index, tallies.pop(index)
        except (Exception, CancelledError) as error:  # a worker can raise anything, and so can a lost connection
            raise ClusterError(f"the cluster could not play the games: {str(error) or type(error).__name__}") from error
        finally:
            ahead.close()
        yield from tallies.items()

    def _next(self, ready: "queue.SimpleQueue[Future[Tally]]") -> "Future[Tally] | None":
        staffed = time.monotonic()
        while not self.stop.is_set():
            try:
                return ready.get(timeout=0.3)
            except queue.Empty:
                if self.client.nthreads():
                    staffed = time.monotonic()
                elif time.monotonic() - staffed > _WORKERLESS_SECONDS:
                    raise ClusterError(f"it has had no workers for {_WORKERLESS_SECONDS} seconds") from None
        return None
