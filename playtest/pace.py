"""Keeping each call into an engine short, so that Ctrl-C is heard."""

from time import perf_counter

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
