"""A bound on work. It counts what is done and not the time taken, so every computer stops at the same place."""

from collections.abc import Iterator
from contextlib import contextmanager

UNLIMITED = 1 << 62


class OutOfWork(Exception):
    """A meter has run out. A state that was being played is not to be used again."""


class Meter:
    """Games that are opened with one meter share it. See ir/metering.py for the unit."""

    __slots__ = ("left",)

    def __init__(self, work: int = UNLIMITED) -> None:
        self.left = work

    def charge(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OutOfWork

    def afford(self, work: int) -> None:
        """`charge` for work that has yet to start, and so costs nothing if it is refused."""
        if work > self.left:
            raise OutOfWork
        self.left -= work

    @contextmanager
    def sharing(self, parts: int) -> Iterator[None]:
        """Let the block use only one of so many equal parts of what is left."""
        reserve = self.left - self.left // parts
        self.left -= reserve
        try:
            yield
        finally:
            self.left += reserve
