"""How large a game may be. The language reference states each of these."""

import sys
import threading
from contextlib import AbstractContextManager

FILE_BYTES = 1_000_000
NESTING = 100
CARDS = 1024
SECTIONS = 2_048  # `card` and `every` sections
ABILITIES = 2_048
CARD_LINES = 12_000  # under the sections
ATTRIBUTES = 256  # that the sections give
LIST_ROWS = 2_500  # of a card list, not counting empty ones
LIST_COLUMNS = 256
WORKBOOK_BYTES = 5_000_000  # unpacked
PLAYERS = 12
ROW = 64  # piles that one owner has in a zone
REMIX_LEVELS = 16
NUMBER = 1_000_000_000  # so that the product of two numbers fits in 64 bits
NUMBERS_OFFERED = 256  # by one pick
EXPANSION = 500_000  # pieces, once every value and procedure is written out where it is used
ON_CARDS = 20_000_000  # numbers of the state: one for each track on each card
PILE = 6  # the numbers that a pile on a card counts as, for the memory that it takes
STEPS = 100_000  # loop passes between two decisions
PATTERN = 200  # parts of a combination or a ranking, once those that it is made of are written out
MATCHES = 20_000  # of one combination, where they have to be listed
MATCH_TRIES = 200_000  # starts of a match, in one search
CHAIN = 32  # actions and answers waiting on one another
OPTIONS = 32  # under one `choose one`
TRIGGERS = 2_000  # abilities and checks that set one another off
MOVES = 5_000  # unless the game has a setting called move-limit
_FRAMES = 200 * NESTING


class _Room:
    """The recursion limit is the whole process's, so the first thread in raises it and the last one out restores it."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._inside = 0
        self._before = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._before = sys.getrecursionlimit()
                sys.setrecursionlimit(max(self._before, _FRAMES))
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            # A limit that the program has set meanwhile stands.
            if not self._inside and sys.getrecursionlimit() == _FRAMES:
                sys.setrecursionlimit(self._before)


_ROOM = _Room()


def room_to_nest() -> AbstractContextManager[None]:
    """Let the recursive passes reach NESTING levels, at several Python frames a level."""
    return _ROOM
