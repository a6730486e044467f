"""Long work that is done a little at a time, so that a front end with one thread can draw and listen in between."""

from collections.abc import Generator
from typing import TypeVar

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
