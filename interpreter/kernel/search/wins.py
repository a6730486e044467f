"""Making sure of a win. The same moves have to win in every one of many imagined worlds, whatever the others reply."""

from cardwright.interpreter.kernel.arithmetic import smaller
from cardwright.interpreter.kernel.memory import now
from cardwright.interpreter.kernel.search.breadth import END_WORTH, LINE_MOVES, NO_WIN, breadth, worth_of_win
from cardwright.interpreter.kernel.search.lines import (
    TRAIL,
    fetch_legal_move,
    lines,
    open_world,
    play_with_replies,
    trail_to,
)
from cardwright.interpreter.kernel.search.search import search

WIN_TRIALS = 256


class winning:
    unsorted: int  # the entries from this one on may hold wins that have yet to be tried
    entry: int  # that is on trial, or 0
    trials: int
    least: int  # that it has been worth in them
    sure: int  # the best entry that has passed, or 0
    worth: int


def begin_wins() -> None:
    winning.unsorted = 1
    winning.entry = 0
    winning.sure = 0


def take_up_a_win() -> int:
    """The best of the new ones, and of equals the one that leaves the others fewest moves. Gives 0 if there is none."""
    best = 0
    for entry in range(winning.unsorted, lines.size):
        worth = END_WORTH[entry]
        if worth != NO_WIN and (not winning.sure or worth > winning.worth):
            shorter = best and worth == END_WORTH[best] and LINE_MOVES[entry] < LINE_MOVES[best]
            if not best or worth > END_WORTH[best] or shorter:
                best = entry
    if best:
        winning.least = END_WORTH[best]
        END_WORTH[best] = NO_WIN
    else:
        winning.unsorted = lines.size
    winning.entry = best
    winning.trials = 0
    return best


def try_the_win() -> None:
    entry = winning.entry
    winning.entry = 0  # so that a fault refutes it
    winning.trials += 1
    breadth.in_world = 0
    open_world(winning.trials)
    length = trail_to(entry)
    for back in range(length):
        if now.player >= 0:
            if now.player != search.seat or not fetch_legal_move(TRAIL[length - 1 - back]):
                return
            play_with_replies()
    winning.least = smaller(winning.least, worth_of_win())
    if winning.least == NO_WIN or (winning.sure and winning.least <= winning.worth):
        return
    if winning.trials < WIN_TRIALS:
        winning.entry = entry
    else:
        winning.sure = entry
        winning.worth = winning.least
