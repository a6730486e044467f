"""Playing an imagined game on at random.

A playout takes any kind of move that is open, then any first pick, and so on. That is quicker than counting the moves,
and a kind of move with thousands of forms does not crowd out the others.
"""

from cardwright.interpreter.kernel.arithmetic import larger
from cardwright.interpreter.kernel.basics import Ints, Mask, bit, count, given, lowest, scratch
from cardwright.interpreter.kernel.chance import nth_evenly, quick_luck, random_below, random_member
from cardwright.interpreter.kernel.codes import COMBINATIONS
from cardwright.interpreter.kernel.flow import play, spend
from cardwright.interpreter.kernel.hooks import fail
from cardwright.interpreter.kernel.looks import alike_to
from cardwright.interpreter.kernel.memory import (
    APART,
    ARGS,
    COPIES,
    HAS_COPIES,
    HAS_PAYOFF,
    PICKS,
    PLACE,
    PLAIN,
    PLAYERS,
    SCREENED,
    STEP_LIMIT,
    TAKES_SET,
    TELLS_APART,
    now,
    work,
)
from cardwright.interpreter.kernel.moves import offered
from cardwright.interpreter.kernel.search.evaluation import HAS_STANDING, IS_RACE, standing
from cardwright.interpreter.kernel.sifting import end_of_options, option_at
from cardwright.interpreter.kernel.subsets import number_sets, numbering, screen_set

HAS_SCREENS: int = given()  # some option is SCREENED

# The moves that an imagined game may take. Where the standings can judge it, it is better cut short than blurred.
HORIZON = 120 if HAS_STANDING else 1000
LONG_ROUND = 24  # moves; where rounds are as long as this, each is a whole hand, judged once it is scored
STRETCH = 6 * PLAYERS
TOIL = STEP_LIMIT  # passes through loops, after which an imagined game is judged where it stands
TESTED_SETS = 4096  # sets of cards that one move may test as a matter of course
TOIL_A_SET = 4  # the passes that each further one counts as

FIRST_STANDINGS: Ints = scratch(PLAYERS)


class horizon:
    moves: int
    round: int
    round_moves: int
    toil: int  # passes through loops in this imagined game
    lingerer: int  # the seat that has made all of its moves so far, or -1
    lingered: int  # how many it made


def set_horizon() -> None:
    horizon.moves = now.moves + HORIZON
    horizon.round = now.round_number + 1
    horizon.round_moves = now.round_number * LONG_ROUND


def within_horizon() -> int:
    if HAS_STANDING and now.round_number == horizon.round and now.moves >= horizon.round_moves:
        return 0
    return now.player >= 0 and now.moves < horizon.moves and horizon.toil < TOIL


def play_on() -> None:
    if not HAS_PAYOFF:
        horizon.lingerer = now.player if now.player == horizon.lingerer else -1
        horizon.lingered += horizon.lingerer >= 0
    play()
    horizon.toil += STEP_LIMIT - work.steps
    if HAS_SCREENS:
        horizon.toil += TOIL_A_SET * larger(numbering.tested - TESTED_SETS, 0)
        numbering.tested = 0


def play_out() -> None:
    """From a state that `play` has just left, or in which `can_move` has just found a move."""
    while within_horizon():
        any_move()
        play_on()


def play_a_stretch() -> None:
    """The same, but in a race only until the standings have had time to show what the moves before were worth."""
    if not IS_RACE:
        play_out()
    while IS_RACE and within_horizon():
        for _ in range(STRETCH):
            any_move()
            play_on()
            if not within_horizon():
                return
        if standings_have_moved():
            return


def standings_have_moved() -> int:
    work.steps = STEP_LIMIT
    for seat in range(PLAYERS):
        if standing(seat) != FIRST_STANDINGS[seat]:
            return 1
    return 0


def note_standings() -> None:
    for seat in range(PLAYERS * IS_RACE):
        FIRST_STANDINGS[seat] = standing(seat)


def any_move() -> None:
    option = option_at(work.opening)
    if PLAIN[option] and work.opening + 1 == end_of_options(now.prompt):
        work.option = option
        ARGS[0] = any_member(work.offer) + work.offer_base
    else:
        any_of_the_options()


def any_of_the_options() -> None:
    first = work.opening
    options = end_of_options(now.prompt) - first
    while 1:
        work.steps = STEP_LIMIT
        at = random_below(options) if options > 1 else 0
        option = option_at(first + at)
        work.option = option
        if not at and PLAIN[option]:
            ARGS[0] = work.offer_base + any_member(work.offer)
            return
        if any_picks(option, 0) or not at:
            return


def any_member(among: Mask) -> int:
    now.random = quick_luck(now.random)
    return nth_evenly(among, (now.random >> 32) * count(among) >> 32)


def any_picks(option: int, level: int) -> int:
    choices = offered(option, level)
    last = level + 1 >= PICKS[option]
    if last and TAKES_SET[option]:
        return any_screened_set(option, choices) if SCREENED[option] else any_set(option, choices)
    base = work.base
    while choices:
        choice = any_member(choices)
        ARGS[level] = base + choice
        if last or any_picks(option, level + 1):
            return 1
        spend(PLACE[option])
        choices ^= bit(choice)
    return 0


def any_set(option: int, pool: Mask) -> int:
    if work.least > work.most:
        return 0
    work.picked = 0
    for _ in range(work.least + random_below(work.most - work.least + 1)):
        card = random_member(pool)
        if HAS_COPIES:
            card = lowest(alike_to(card, pool) if TELLS_APART and APART[option] else pool & COPIES[card])
        work.picked |= bit(card)
        pool ^= bit(card)
    return 1


def sets_to_screen(option: int, pool: Mask) -> int:
    """`number_sets`, for sets that each have to be tested."""
    total = number_sets(option, pool)
    if total > STEP_LIMIT:
        fail(COMBINATIONS, PLACE[option])
    return total


def any_screened_set(option: int, pool: Mask) -> int:
    total = sets_to_screen(option, pool)
    start = random_below(total) if total else 0
    for index in range(start, start + total):
        if screen_set(option, index % total):
            return 1
    return 0
