"""Keeping each call into an engine short, so that Ctrl-C is heard."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, perf_counter

from cardwright.interpreter.runtime.engines import Engine

_SECONDS = 0.03
_MOST_FUEL = 200_000


class Pace:
    """Fuel is moves, real or imagined. What a call finds never depends on it."""

    def __init__(self) -> None:
        self.fuel = 1

    def call(self, engine: Engine, function: str, *args: int) -> int:
        """Call a function that takes fuel first, and gives 0 when that ran out."""
        start = perf_counter()
        finished = engine.call(function, self.fuel, *args)
        fitting = self.fuel * _SECONDS / max(perf_counter() - start, 1e-9)
        # A call that finished says nothing of how long the rest of its fuel would have lasted.
        self.fuel = max(1, int(min(fitting, self.fuel * (1 if finished else 4), _MOST_FUEL)))
        return finished


@contextmanager
def ctrl_c_held() -> Iterator[None]:
    """Raise KeyboardInterrupt after the block: inside, it could leave a game half entered, or be lost in ctypes."""
    ours = threading.current_thread() is threading.main_thread()
    if not ours or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    heard: list[float] = []

    def hear(*_: object) -> None:
        heard.append(monotonic())
        if heard[-1] - heard[0] > 1:  # another, a second later, does not wait
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, hear)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if heard:
        raise KeyboardInterrupt
