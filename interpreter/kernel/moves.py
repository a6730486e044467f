"""The legal moves, in a fixed order: by option, then by each pick in turn."""

from cardwright.interpreter.kernel.basics import Ints, Mask, bit, count, emit, members, scratch
from cardwright.interpreter.kernel.chance import nth, random_below
from cardwright.interpreter.kernel.codes import COMMITTED
from cardwright.interpreter.kernel.flow import spend
from cardwright.interpreter.kernel.memory import (
    ANNOUNCERS,
    ARGS,
    ARGUMENTS,
    COMMITTED_ARGS,
    COMMITTED_OPTION,
    COMMITTED_SET,
    FIRST_STEP,
    OPTIONS,
    PICKS,
    PLACE,
    PROMPT_OPTIONS,
    PROMPT_START,
    SCREENED,
    STEP_LIMIT,
    STEPS,
    TAKES_SET,
    now,
    work,
)
from cardwright.interpreter.kernel.subsets import MANY, walk_sets

MOVE_COUNTS: Ints = scratch(OPTIONS)


def offered(option: int, level: int) -> Mask:
    work.base = 0
    choices: Mask = STEPS[FIRST_STEP[option] + level]()
    return choices


def walk_moves(option: int, level: int, wanted: int) -> int:
    """Count the moves that go on from the picks in ARGS, up to and including number `wanted`, which is left there."""
    choices = offered(option, level)
    base = work.base
    if level + 1 >= PICKS[option]:
        if TAKES_SET[option]:
            return walk_sets(option, choices, wanted)
        if wanted >= count(choices):
            return count(choices)
        ARGS[level] = base + nth(choices, wanted)
        return wanted + 1
    found = 0
    for choice in members(choices):
        spend(PLACE[option])
        ARGS[level] = base + choice
        found += walk_moves(option, level + 1, wanted - found)
        if found > wanted:
            break
    return found


def can_move() -> int:
    for at in range(PROMPT_START[now.prompt], PROMPT_START[now.prompt + 1]):
        option = PROMPT_OPTIONS[at]
        if PICKS[option] > 1 or SCREENED[option]:
            if walk_moves(option, 0, 0):
                return 1
        elif TAKES_SET[option]:
            offered(option, 0)
            if work.least <= work.most:
                return 1
        elif offered(option, 0):
            return 1
    return 0


def prompt(seat: int, which: int, source: int) -> int:
    """Put a question to a seat, and say whether it has an answer."""
    now.player = seat
    now.prompt = which
    now.source = source
    return can_move()


def random_move() -> int:
    """Leave in `work` one of the legal moves, each as likely as the next. Gives how many there are."""
    work.steps = STEP_LIMIT
    first = PROMPT_START[now.prompt]
    total = 0
    for at in range(first, PROMPT_START[now.prompt + 1]):
        moves = walk_moves(PROMPT_OPTIONS[at], 0, MANY)
        MOVE_COUNTS[at - first] = moves
        total += moves
    if total:
        wanted = random_below(total)
        at = 0
        while wanted >= MOVE_COUNTS[at]:
            wanted -= MOVE_COUNTS[at]
            at += 1
        work.steps = STEP_LIMIT
        work.option = PROMPT_OPTIONS[first + at]
        walk_moves(work.option, 0, wanted)
    return total


def announce() -> None:
    ANNOUNCERS[work.option]()


def count_verb(verb: int) -> None:
    now.streak = now.streak + 1 if now.last_verb == verb else 1
    now.last_verb = verb


def commit() -> None:
    """Keep the move in `work` unseen until everyone has chosen."""
    seat = now.player
    option = work.option
    now.committed |= bit(seat)
    COMMITTED_OPTION[seat] = option
    COMMITTED_SET[seat] = work.picked if TAKES_SET[option] else 0
    for level in range(ARGUMENTS):
        COMMITTED_ARGS[seat * ARGUMENTS + level] = ARGS[level] if level < PICKS[option] - TAKES_SET[option] else 0
    emit(COMMITTED, seat)


def recall(seat: int) -> None:
    now.player = seat
    work.option = COMMITTED_OPTION[seat]
    work.picked = COMMITTED_SET[seat]
    for level in range(ARGUMENTS):
        ARGS[level] = COMMITTED_ARGS[seat * ARGUMENTS + level]


def unseal() -> None:
    now.sealed = 0
    for seat in members(now.committed):
        recall(seat)
        announce()


def release(seat: int) -> None:
    """Bring a seat's choice back into `work`, to take effect."""
    recall(seat)
    now.committed &= ~bit(seat)
    COMMITTED_OPTION[seat] = 0
    COMMITTED_SET[seat] = 0
    for level in range(ARGUMENTS):
        COMMITTED_ARGS[seat * ARGUMENTS + level] = 0
