"""The network: a seat's inputs, one layer of hidden units, and what the position is worth to that seat.

A word holds the weights of two units, each in a lane of 32 bits that is added and multiplied modulo 2**32. So
WebAssembly can take four at a time, and Python still gets the same numbers.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller, square_root
from cardwright.interpreter.kernel.basics import Ints, given, scratch, table, wrapmul
from cardwright.interpreter.kernel.chance import random_below
from cardwright.interpreter.kernel.learn.calm import has_short_hands
from cardwright.interpreter.kernel.learn.senses import (
    AMOUNTS,
    INPUTS,
    MOST_INPUTS,
    OWNERS,
    WHOLE,
    sensing,
)
from cardwright.interpreter.kernel.memory import HAS_PAYOFF, PLAYERS
from cardwright.interpreter.kernel.search.evaluation import CERTAIN

NET_ROWS: int = given()  # one for each feature and seat; in a game with very many, some share one
SEAT_FROM: Ints = table()  # by viewer * OWNERS + owner: how far to the viewer's left, 0 if shared, -1 to leave out
LOGISTIC: Ints = table()  # chances, for sums from -8 to 8 in sixteenths

UNITS = 32
NET_WORDS = UNITS // 2
LANE = 0x100000000
ACTIVE_ONE = 4096  # what 1 is, for a unit's activity and for the sum of them all
WEIGHT_ONE = 0x400000
OUT_ONE = 0x1000000
LEAK = 8  # below 0, a unit is so many times less active
RATE_ONE = 4
RATED_EVERY = 4096  # corrections
RARE_USE = 64  # in 4,096ths; a row that is used less than this learns no faster for it
FIRST_REACH = 8  # of the weights that it starts with, in 256ths
FIRST_OUT = 64  # the same of the units' own weights
OUT_PACE = 16  # how fast those learn beside the others, in 64ths

WEIGHTS: Ints = scratch(NET_ROWS * NET_WORDS)
OUT_WEIGHTS: Ints = scratch(UNITS)

ROW_OF: Ints = scratch(MOST_INPUTS)  # by input, for the seat in hand
AMOUNT_OF: Ints = scratch(MOST_INPUTS)
ACTIVITY: Ints = scratch(UNITS)
UNIT_SUMS: Ints = scratch(NET_WORDS)
NUDGES: Ints = scratch(NET_WORDS)
ROW_USE: Ints = scratch(NET_ROWS)  # its squared amounts, summed over the latest corrections
ROW_RATE: Ints = scratch(NET_ROWS)  # a row that is seldom used learns more each time


class net:
    corrections: int
    effort: int  # the inputs that have gone through it, forwards or back


def weigh_inputs(seat: int) -> int:
    """The output before it is squashed."""
    inputs = sensing.inputs
    for at in range(inputs):
        packed = INPUTS[at]
        away = SEAT_FROM[seat * OWNERS + packed // AMOUNTS % OWNERS]
        row = packed // (AMOUNTS * OWNERS) * PLAYERS + larger(away, 0)
        ROW_OF[at] = row if row < NET_ROWS else row % NET_ROWS
        AMOUNT_OF[at] = (packed % AMOUNTS - AMOUNTS // 2) * (away >= 0)
    net.effort += inputs + inputs // 2 + UNITS // 2
    add_up_rows(inputs)
    total = 0
    for word in range(NET_WORDS):
        sums = UNIT_SUMS[word]
        total += activate(2 * word, sums & (LANE - 1)) + activate(2 * word + 1, sums >> 32)
    return total // OUT_ONE


def add_up_rows(inputs: int) -> None:
    """Each times its amount. backends/lanes.py has the same for WebAssembly."""
    for word in range(NET_WORDS):
        low = 0
        high = 0
        for at in range(inputs):
            weights = WEIGHTS[ROW_OF[at] * NET_WORDS + word]
            low += (weights & (LANE - 1)) * AMOUNT_OF[at]
            high += (weights >> 32) * AMOUNT_OF[at]
        UNIT_SUMS[word] = in_lanes(low, high)


def nudge_rows(inputs: int) -> None:
    """Each by NUDGES times its amount. backends/lanes.py has the same."""
    for word in range(NET_WORDS):
        low = NUDGES[word] & (LANE - 1)
        high = NUDGES[word] >> 32
        for at in range(inputs):
            place = ROW_OF[at] * NET_WORDS + word
            weights = WEIGHTS[place]
            WEIGHTS[place] = in_lanes(weights + low * AMOUNT_OF[at], (weights >> 32) + high * AMOUNT_OF[at])


def in_lanes(low: int, high: int) -> int:
    return wrapmul(high, LANE) | low & (LANE - 1)


def activate(unit: int, lane: int) -> int:
    """Gives what it adds to the output."""
    activity = ((lane ^ LANE // 2) - LANE // 2) // (WEIGHT_ONE * WHOLE // ACTIVE_ONE)
    activity = larger(activity, activity // LEAK)
    ACTIVITY[unit] = activity
    return activity * OUT_WEIGHTS[unit]


def judges_gain() -> int:
    """Whether the output is what a seat has yet to gain, and not its chance of winning."""
    return HAS_PAYOFF or has_short_hands()


def squash(total: int) -> int:
    """A winning chance. A gain is left on a straight line, which has the same slope as the curve's middle."""
    if judges_gain():
        return total * CERTAIN // (4 * ACTIVE_ONE)
    along = larger(smaller(total + 8 * ACTIVE_ONE, 16 * ACTIVE_ONE - 1), 0)
    below = LOGISTIC[along // 256]
    return below + (LOGISTIC[along // 256 + 1] - below) * (along % 256) // 256


def start_network() -> None:
    for word in range(NET_ROWS * NET_WORDS):
        reach = WEIGHT_ONE * FIRST_REACH // 256
        WEIGHTS[word] = in_lanes(random_below(2 * reach) - reach, random_below(2 * reach) - reach)
    for unit in range(UNITS):
        OUT_WEIGHTS[unit] = (1 - unit % 2 * 2) * OUT_ONE * FIRST_OUT // 256
    for row in range(NET_ROWS):
        ROW_RATE[row] = 2 * RATE_ONE


def correct(seat: int, wanted: int, boldness: int) -> None:
    """One step of gradient descent, which closes about `boldness` 4,096ths of the gap."""
    error = larger(smaller(wanted - squash(weigh_inputs(seat)), CERTAIN), -CERTAIN)
    inputs = sensing.inputs
    net.effort += 2 * inputs + UNITS // 2
    energy = 8 * WHOLE * RATE_ONE
    for at in range(inputs):
        amount = AMOUNT_OF[at]
        row = ROW_OF[at]
        rated = (amount * ROW_RATE[row] + WHOLE // 2) // WHOLE
        ROW_USE[row] += amount * amount
        AMOUNT_OF[at] = rated
        energy += amount * rated
    step = error * boldness * 0x10000 // energy
    for word in range(NET_WORDS):
        NUDGES[word] = in_lanes(nudge(2 * word, step), nudge(2 * word + 1, step))
    nudge_rows(inputs)
    energy = 2 * ACTIVE_ONE * ACTIVE_ONE
    for unit in range(UNITS):
        energy += ACTIVITY[unit] * ACTIVITY[unit]
    step = error * boldness * OUT_PACE * 0x1000000 // energy
    for unit in range(UNITS):
        weight = OUT_WEIGHTS[unit] + step * ACTIVITY[unit] // 0x100000
        OUT_WEIGHTS[unit] = larger(smaller(weight, 2 * OUT_ONE), -2 * OUT_ONE)
    net.corrections += 1
    if net.corrections % RATED_EVERY == 0:
        rate_rows()


def nudge(unit: int, step: int) -> int:
    pull = step * OUT_WEIGHTS[unit]
    pull = pull if ACTIVITY[unit] > 0 else pull // LEAK
    return (pull + 0x2000000000) // 0x4000000000


def rate_rows() -> None:
    """In inverse proportion to the root of its mean squared amount."""
    net.effort += NET_ROWS
    for row in range(NET_ROWS):
        ROW_USE[row] //= 2
        use = ROW_USE[row] * 16 // RATED_EVERY + RARE_USE
        ROW_RATE[row] = larger(square_root(RATE_ONE * RATE_ONE * 4096 // use), 2)
