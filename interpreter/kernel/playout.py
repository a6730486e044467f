"""Playing an imagined game on at random.

A playout takes any kind of move that is open, then any first pick, and so on. That is quicker than counting the moves,
and a kind of move with thousands of forms does not crowd out the others.
"""

from cardwright.interpreter.kernel.basics import Mask, bit, lowest
from cardwright.interpreter.kernel.chance import random_below, random_member
from cardwright.interpreter.kernel.codes import COMBINATIONS
from cardwright.interpreter.kernel.flow import play, spend
from cardwright.interpreter.kernel.hooks import fail
from cardwright.interpreter.kernel.memory import (
    ARGS,
    COPIES,
    HAS_COPIES,
    PICKS,
    PLACE,
    PROMPT_OPTIONS,
    PROMPT_START,
    SCREENED,
    SCREENS,
    STEP_LIMIT,
    TAKES_SET,
    now,
    work,
)
from cardwright.interpreter.kernel.moves import offered, random_move
from cardwright.interpreter.kernel.prospects import HAS_STANDING
from cardwright.interpreter.kernel.subsets import number_sets, numbered_set

# The moves that an imagined game may take. Where the standings can judge it, it is better cut short than blurred.
HORIZON = 120 if HAS_STANDING else 1000
LONG_ROUND = 24  # moves; a round as long as this is a whole hand, and is judged when it has been scored


class horizon:
    moves: int
    round: int
    round_moves: int


def set_horizon() -> None:
    horizon.moves = now.moves + HORIZON
    horizon.round = now.round_number + 1
    horizon.round_moves = now.moves_before_round + LONG_ROUND


def within_horizon() -> int:
    if HAS_STANDING and now.round_number == horizon.round and now.moves_before_round >= horizon.round_moves:
        return 0
    return now.player >= 0 and now.moves < horizon.moves


def play_out() -> None:
    while within_horizon() and any_move():
        play()


def any_move() -> int:
    """Leave a legal move in `work`, if there is one."""
    first = PROMPT_START[now.prompt]
    options = PROMPT_START[now.prompt + 1] - first
    for _ in range(2 * options):
        work.steps = STEP_LIMIT
        option = PROMPT_OPTIONS[first + random_below(options) if options > 1 else first]
        if any_picks(option, 0):
            work.option = option
            return 1
    return random_move()


def any_picks(option: int, level: int) -> int:
    choices = offered(option, level)
    last = level + 1 >= PICKS[option]
    if last and TAKES_SET[option]:
        return any_screened_set(option, choices) if SCREENED[option] else any_set(choices)
    base = work.base
    while choices:
        choice = random_member(choices)
        ARGS[level] = base + choice
        if last or any_picks(option, level + 1):
            return 1
        spend(PLACE[option])
        choices ^= bit(choice)
    return 0


def any_set(pool: Mask) -> int:
    if work.least > work.most:
        return 0
    work.picked = 0
    for _ in range(work.least + random_below(work.most - work.least + 1)):
        card = random_member(pool)
        if HAS_COPIES:
            card = lowest(pool & COPIES[card])
        work.picked |= bit(card)
        pool ^= bit(card)
    return 1


def sets_to_screen(option: int, pool: Mask) -> int:
    total = number_sets(pool)
    if total > STEP_LIMIT:
        fail(COMBINATIONS, PLACE[option])
    return total


def any_screened_set(option: int, pool: Mask) -> int:
    total = sets_to_screen(option, pool)
    start = random_below(total) if total else 0
    for index in range(start, start + total):
        work.picked = numbered_set(index % total)
        if SCREENS[option]():
            return 1
    return 0
