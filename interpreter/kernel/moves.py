"""The legal moves, in a fixed order: by option, then by each pick in turn."""

from cardwright.interpreter.kernel.basics import Ints, Mask, Masks, bit, count, emit, lowest, members, scratch
from cardwright.interpreter.kernel.chance import nth, nth_evenly, random_below
from cardwright.interpreter.kernel.codes import COMMITTED
from cardwright.interpreter.kernel.flow import spend
from cardwright.interpreter.kernel.hooks import refresh_sight
from cardwright.interpreter.kernel.memory import (
    ANNOUNCERS,
    ARGS,
    ARGUMENTS,
    COMMITTED_ARGS,
    COMMITTED_OPTION,
    COMMITTED_SET,
    FIRST_STEP,
    LAST_READER,
    NEEDS_KNOWLEDGE,
    OPTIONS,
    PICKS,
    PLACE,
    PLAIN,
    PROMPT_OPTIONS,
    PROMPT_START,
    SCREENED,
    STEP_LIMIT,
    STEPS,
    TAKES_SET,
    VERB_OF,
    now,
    work,
)
from cardwright.interpreter.kernel.sifting import SHORTLIST, SHORTLIST_END, SIFTS, end_of_options, option_at, sift
from cardwright.interpreter.kernel.subsets import MANY, walk_sets

# By option of the prompt, from the first that has a move.
MOVES_SO_FAR: Ints = scratch(OPTIONS)
OFFERS: Masks = scratch(OPTIONS)
OFFER_BASES: Ints = scratch(OPTIONS)


def offered(option: int, level: int) -> Mask:
    work.base = 0
    choices: Mask = STEPS[FIRST_STEP[option] + level]()
    return choices


def is_on_offer(level: int, choices: Mask) -> int:
    """Whether the pick in ARGS is among those that `offered` has just given."""
    found = 0
    for choice in members(choices):
        found |= work.base + choice == ARGS[level]
    return found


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
    if choices and LAST_READER[FIRST_STEP[option] + level] == level:
        return walk_like_branches(option, level, choices, wanted)
    found = 0
    for choice in members(choices):
        spend(PLACE[option])
        ARGS[level] = base + choice
        found += walk_moves(option, level + 1, wanted - found)
        if found > wanted:
            break
    return found


def walk_like_branches(option: int, level: int, choices: Mask, wanted: int) -> int:
    """`walk_moves`, where the same moves follow each choice, so that they need counting only once."""
    base = work.base
    ARGS[level] = base + lowest(choices)
    each = walk_moves(option, level + 1, wanted)
    if each > wanted:
        return each
    if wanted >= each * count(choices):
        return each * count(choices)
    ARGS[level] = base + nth(choices, wanted // each)
    walk_moves(option, level + 1, wanted % each)
    return wanted + 1


def can_move() -> int:
    return can_answer(now.prompt)


def can_answer(which: int) -> int:
    if SIFTS:
        sift(which)
    # `end_of_options` and `option_at`, written out, as stepping comes here after every move.
    for at in range(PROMPT_START[which], SHORTLIST_END[which] if SIFTS else PROMPT_START[which + 1]):
        option = SHORTLIST[at] if SIFTS else PROMPT_OPTIONS[at]
        if PLAIN[option]:
            choices = offered(option, 0)
            work.offer = choices
            work.offer_base = work.base
            found: int = choices != 0
        elif PICKS[option] > 1 or SCREENED[option]:
            found = walk_moves(option, 0, 0)
        else:
            offered(option, 0)
            found = work.least <= work.most
        if found:
            work.opening = at
            return 1
    return 0


def prompt(seat: int, which: int, source: int) -> int:
    """Put a question to a seat, and say whether it has an answer."""
    now.player = seat
    now.prompt = which
    now.source = source
    if NEEDS_KNOWLEDGE and now.watching:
        refresh_sight()
    return can_answer(which)


def random_move() -> int:
    """Leave in `work` one of the legal moves, each as likely as the next. Gives how many there are."""
    work.steps = STEP_LIMIT
    return next_random_move() if can_move() else 0


def next_random_move() -> int:
    """`random_move`, for a state that `advance`, `play` or `can_move` has just left waiting: it reuses their test."""
    option = option_at(work.opening)
    if not PLAIN[option] or work.opening + 1 < end_of_options(now.prompt):
        return random_among_options()
    total = count(work.offer)
    work.option = option
    luck = now.random
    ARGS[0] = nth_evenly(work.offer, random_below(total)) + work.offer_base
    drawn = now.random
    now.random = drawn if total > 1 else luck  # quicker than a branch round the draw
    return total


def random_among_options() -> int:
    work.steps = STEP_LIMIT
    first = work.opening
    total = 0
    for at in range(end_of_options(now.prompt) - first):
        option = option_at(first + at)
        if PLAIN[option]:
            OFFERS[at] = offered(option, 0) if at else work.offer
            OFFER_BASES[at] = work.base if at else work.offer_base
            total += count(OFFERS[at])
        else:
            total += walk_moves(option, 0, MANY)
        MOVES_SO_FAR[at] = total
    wanted = random_below(total) if total > 1 else 0
    at = 0
    while wanted >= MOVES_SO_FAR[at]:
        at += 1
    if at:
        wanted -= MOVES_SO_FAR[at - 1]
    work.option = option_at(first + at)
    if PLAIN[work.option]:
        ARGS[0] = OFFER_BASES[at] + nth(OFFERS[at], wanted)
    else:
        work.steps = STEP_LIMIT
        walk_moves(work.option, 0, wanted)
    return total


def announce() -> None:
    verb = VERB_OF[work.option]
    now.streak = now.streak + 1 if now.last_verb == verb else 1
    now.last_verb = verb
    if now.watching:
        tell_the_move()


def tell_the_move() -> None:
    ANNOUNCERS[work.option]()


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
