"""The latest positions of self-play, each with what it turned out to be worth, and learning from them: TD(λ)."""

from cardwright.interpreter.kernel.arithmetic import larger, smaller
from cardwright.interpreter.kernel.basics import Ints, scratch
from cardwright.interpreter.kernel.chance import random_below
from cardwright.interpreter.kernel.learn.calm import DEALS_AFRESH
from cardwright.interpreter.kernel.learn.judgement import JUDGED, banked, judge_position, usual_gain, worth_unit
from cardwright.interpreter.kernel.learn.network import correct
from cardwright.interpreter.kernel.learn.senses import (
    INPUTS,
    LARGEST_SENSED,
    SENSE_COUNT,
    sense_position,
    sensing,
    survey,
)
from cardwright.interpreter.kernel.memory import ALL_SEATS, HAS_PAYOFF, PLAYERS, now
from cardwright.interpreter.kernel.search.evaluation import CERTAIN, SIDES
from cardwright.interpreter.kernel.search.search import POINT

KEPT_INPUTS = 0x200000
KEPT_POSITIONS = 0x10000
UNFORESEEN = -0x4000000000000000
LONGEST_RUN = 512  # positions, after which the network's own guess has to do for an outcome
RUN_STEPS = 14  # an outcome is passed back through a run in about so many steps
MOST_TRUST = 100  # in how the next position was judged, in 256ths
LEAST_TRUST = 16
RECENT = 4  # only the last of so many parts of self-play is learnt from, as the rest was played and judged worse
FEWEST_KEPT = 1000
REHEARSALS = 4  # for each new position and seat

# Rings, in which the newest takes the place of the oldest.
PAST_INPUTS: Ints = scratch(KEPT_INPUTS)
PAST_START: Ints = scratch(KEPT_POSITIONS)
PAST_LENGTH: Ints = scratch(KEPT_POSITIONS)
PAST_WORTH: Ints = scratch(KEPT_POSITIONS * PLAYERS)  # as judged then; once its run is closed, the output to learn

RUN_BANKED: Ints = scratch(LONGEST_RUN * PLAYERS)
RUN_STRAYED: Ints = scratch(LONGEST_RUN)  # a move after it was made at random, so what followed is no guide
RUN_FORESEEN: Ints = scratch(LONGEST_RUN * PLAYERS)  # what the move after it was worth before its luck, or UNFORESEEN


class past:
    inputs: int  # how many have ever been kept
    oldest: int
    closed: int  # the positions from this one on are of the run in play
    positions: int
    owed: int  # corrections


def keep_position() -> None:
    sense_position()
    judge_position(ALL_SEATS, 0)
    if past.positions - past.closed == LONGEST_RUN:
        close_run()
    at = past.positions % KEPT_POSITIONS
    for seat in range(PLAYERS):
        PAST_WORTH[at * PLAYERS + seat] = JUDGED[seat]
        RUN_BANKED[(past.positions - past.closed) * PLAYERS + seat] = banked(seat)
        RUN_FORESEEN[(past.positions - past.closed) * PLAYERS + seat] = UNFORESEEN
    RUN_STRAYED[past.positions - past.closed] = 0
    PAST_START[at] = past.inputs
    PAST_LENGTH[at] = sensing.inputs
    for each in range(sensing.inputs):
        PAST_INPUTS[(past.inputs + each) % KEPT_INPUTS] = INPUTS[each]
    past.inputs += sensing.inputs
    past.positions += 1
    past.oldest = larger(past.oldest, past.positions + 1 - KEPT_POSITIONS)
    past.oldest = larger(past.oldest, past.closed - FEWEST_KEPT - past.closed // RECENT)
    while PAST_START[past.oldest % KEPT_POSITIONS] < past.inputs - KEPT_INPUTS:
        past.oldest += 1


def note_stray() -> None:
    if past.positions > past.closed:
        RUN_STRAYED[past.positions - past.closed - 1] = 1


def note_foreseen(worth: int) -> None:
    """For the seat that decides in the position kept last. The luck of the move then need not blur what is learnt."""
    for seat in range(PLAYERS):
        at = (past.positions - past.closed - 1) * PLAYERS + seat
        if SIDES == 2 and not HAS_PAYOFF:
            RUN_FORESEEN[at] = worth if seat % 2 == now.player % 2 else CERTAIN - worth
        elif seat == now.player:
            RUN_FORESEEN[at] = worth


def close_run() -> None:
    """JUDGED holds the outcome. Each position is to be worth a blend of that and of how those after it were judged."""
    length = past.positions - past.closed
    trust = larger(smaller(256 * RUN_STEPS // (length + 1), MOST_TRUST), LEAST_TRUST)
    for seat in range(PLAYERS):
        worth = JUDGED[seat]
        following = worth
        for back in range(length):
            step = length - 1 - back
            at = (past.closed + step) % KEPT_POSITIONS * PLAYERS + seat
            then = PAST_WORTH[at]
            had = RUN_BANKED[step * PLAYERS + seat]
            if (HAS_PAYOFF or DEALS_AFRESH) and sensing.surveying:
                survey(SENSE_COUNT, larger(smaller((JUDGED[seat] - had) // POINT, LARGEST_SENSED), -LARGEST_SENSED))
            if RUN_FORESEEN[step * PLAYERS + seat] != UNFORESEEN:
                worth += RUN_FORESEEN[step * PLAYERS + seat] - following
            following = then
            worth = then if RUN_STRAYED[step] else worth
            PAST_WORTH[at] = (worth - had - usual_gain()) * CERTAIN // worth_unit()
            worth += (then - worth) * trust // 256
    past.closed = past.positions
    past.owed += length * REHEARSALS * smaller(PLAYERS, 4)


def drop_run() -> None:
    past.positions = past.closed


def forget_the_past() -> None:
    past.oldest = past.positions
    past.closed = past.positions
    past.owed = 0


def rehearse(boldness: int) -> None:
    """Learn from one position, for one seat."""
    past.owed -= 1
    at = (past.oldest + random_below(past.closed - past.oldest)) % KEPT_POSITIONS
    start = PAST_START[at]
    sensing.inputs = PAST_LENGTH[at]
    for each in range(sensing.inputs):
        INPUTS[each] = PAST_INPUTS[(start + each) % KEPT_INPUTS]
    seat = random_below(PLAYERS)
    correct(seat, PAST_WORTH[at * PLAYERS + seat], boldness)
