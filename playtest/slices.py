"""Long work that is done a little at a time, so that a front end with one thread can draw and listen in between."""

from collections.abc import Generator
from time import perf_counter
from typing import Generic, TypeVar

T = TypeVar("T")

# Each `next` does a slice of the work, which is some hundredths of a second once the game has been compiled.
# The result is the value of the StopIteration.
Sliced = Generator[None, None, T]


def finish(work: Sliced[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result


class Timed(Generic[T]):
    """Work that is advanced for some time at a go. To cancel it, stop asking it to proceed."""

    def __init__(self, work: Sliced[T]) -> None:
        self._work = work
        self.seconds = 0.0  # spent in the slices so far
        self.result: T | None = None

    def proceed(self, seconds: float) -> None:
        """Do one slice, and more for about so long, or to the end, which sets `result`."""
        until = self.seconds + seconds
        while self.result is None:
            start = perf_counter()
            try:
                next(self._work)
            except StopIteration as end:
                self.result = end.value
            self.seconds += perf_counter() - start
            if self.seconds >= until:
                break
