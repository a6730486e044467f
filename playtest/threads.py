"""Sharing out the games of a batch among threads. An engine lets go of Python's lock while it runs."""

import threading

from cardwright.interpreter.runtime.errors import RunError
from cardwright.playtest.dealer import Dealer, Plan
from cardwright.playtest.ledger import Ledger
from cardwright.playtest.slices import Sliced

_LONGEST_SHARE = 16_384  # games that a thread takes at a time
_POLL = 0.1  # seconds
_GRACE = 0.3  # seconds to wait for a thread that is in the middle of a call


class Threads:
    def __init__(self, plan: Plan, ledger: Ledger, games: range, jobs: int) -> None:
        self.plan, self.ledger, self.left, self.jobs = plan, ledger, games, jobs
        self.lock = threading.Lock()
        self.closed = False
        self.ended = threading.Semaphore(0)
        self.running = 0
        self.dealers: list[Dealer] = []
        self.failure: Exception | None = None

    def play(self) -> Sliced[None]:
        """Yields now and then. Once it is closed, nothing is written in the ledger, even by a thread that lags."""
        try:
            for _ in range(self.jobs):
                threading.Thread(target=self._work, daemon=True).start()
                self.running += 1
            while self.running:
                self.running -= self.ended.acquire(timeout=_POLL)
                if self.failure is not None:
                    raise self.failure
                yield
        finally:
            with self.lock:
                self.closed = True
            while self.running and self.ended.acquire(timeout=_GRACE / self.jobs):
                self.running -= 1

    def _take(self, wanted: int) -> range:
        with self.lock:
            size = min(wanted, len(self.left) // (2 * self.jobs) + 1)
            share, self.left = self.left[:size], self.left[size:]
        return share

    def _enter(self, results: list[int], details: list[int], swings: list[int], fault: RunError | None) -> None:
        with self.lock:
            if not self.closed:
                self.ledger.enter(results, details, swings, fault)

    def _work(self) -> None:
        try:
            dealer, wanted = Dealer(self.plan, self._enter), 1
            self.dealers.append(dealer)
            while not self.closed and (share := self._take(wanted)):
                calls = 0
                for _ in dealer.play(share):
                    calls += 1
                    if self.closed:
                        return
                # Shares grow while they are quick, so that bots' games are shared evenly and random ones cheaply.
                wanted = min(2 * wanted, _LONGEST_SHARE) if calls <= 4 else max(1, wanted // 2)
        except Exception as error:
            self.failure = error
        finally:
            self.ended.release()
