"""How large a game may be. The language reference states each of these."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

FILE_BYTES = 1_000_000
NESTING = 100
CARDS = 1024
PLAYERS = 12
REMIX_LEVELS = 16
NUMBER = 1_000_000_000  # so that the product of two numbers fits in 64 bits
NUMBERS_OFFERED = 256  # by one pick
EXPANSION = 500_000  # pieces, once every value and procedure is written out where it is used
STEPS = 100_000  # loop passes between two decisions
CHAIN = 32  # actions and answers waiting on one another
MOVES = 5_000  # unless the game has a setting called move-limit


@contextmanager
def room_to_nest() -> Iterator[None]:
    """Let the recursive passes reach NESTING levels, at several Python frames a level."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, 200 * NESTING))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
