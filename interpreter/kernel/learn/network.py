"""The network: a seat's inputs, one layer of hidden units, and what the position is worth to that seat.

A word holds the weights of two units, each in 32 bits, so that one addition serves both. Words are only ever added and
multiplied modulo 2**64, which both back ends do alike, and `>>` is only given what `wrapadd` gave.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller, square_root
from cardwright.interpreter.kernel.basics import Ints, given, scratch, table, wrapadd, wrapmul
from cardwright.interpreter.kernel.chance import random_below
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
MID_LANES = 0x8000000080000000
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
NUDGES: Ints = scratch(NET_WORDS)
ROW_USE: Ints = scratch(NET_ROWS)  # its squared amounts, summed over the latest corrections
ROW_RATE: Ints = scratch(NET_ROWS)  # a row that is seldom used learns more each time


class net:
    inputs: int  # in ROW_OF
    corrections: int
    effort: int  # the inputs that have gone through it, forwards or back


def weigh_inputs(seat: int) -> int:
    """The output before it is squashed."""
    inputs = 0
    for at in range(sensing.inputs):
        packed = INPUTS[at]
        away = SEAT_FROM[seat * OWNERS + packed // AMOUNTS % OWNERS]
        row = packed // (AMOUNTS * OWNERS) * PLAYERS + away
        ROW_OF[inputs] = row if row < NET_ROWS else row % NET_ROWS
        AMOUNT_OF[inputs] = packed % AMOUNTS - AMOUNTS // 2
        inputs += away >= 0
    net.inputs = inputs
    net.effort += inputs + sensing.inputs // 2 + UNITS // 4
    for quarter in range(NET_WORDS // 4):
        first = MID_LANES
        second = MID_LANES
        third = MID_LANES
        fourth = MID_LANES
        for at in range(inputs):
            word = ROW_OF[at] * NET_WORDS + 4 * quarter
            amount = AMOUNT_OF[at]
            first = wrapadd(first, wrapmul(WEIGHTS[word], amount))
            second = wrapadd(second, wrapmul(WEIGHTS[word + 1], amount))
            third = wrapadd(third, wrapmul(WEIGHTS[word + 2], amount))
            fourth = wrapadd(fourth, wrapmul(WEIGHTS[word + 3], amount))
        activate(8 * quarter, first)
        activate(8 * quarter + 2, second)
        activate(8 * quarter + 4, third)
        activate(8 * quarter + 6, fourth)
    total = 0
    for unit in range(UNITS):
        activity = larger(ACTIVITY[unit], ACTIVITY[unit] // LEAK)
        ACTIVITY[unit] = activity
        total += activity * OUT_WEIGHTS[unit]
    return total // OUT_ONE


def activate(unit: int, word: int) -> None:
    ACTIVITY[unit] = ((word & (LANE - 1)) - LANE // 2) // (WEIGHT_ONE * WHOLE // ACTIVE_ONE)
    ACTIVITY[unit + 1] = ((word >> 32) - LANE // 2) // (WEIGHT_ONE * WHOLE // ACTIVE_ONE)


def squash(total: int) -> int:
    """A winning chance. A payoff is left on a straight line, which has the same slope as the curve's middle."""
    if HAS_PAYOFF:
        return total * CERTAIN // (4 * ACTIVE_ONE)
    along = larger(smaller(total + 8 * ACTIVE_ONE, 16 * ACTIVE_ONE - 1), 0)
    below = LOGISTIC[along // 256]
    return below + (LOGISTIC[along // 256 + 1] - below) * (along % 256) // 256


def start_network() -> None:
    for word in range(NET_ROWS * NET_WORDS):
        reach = WEIGHT_ONE * FIRST_REACH // 256
        WEIGHTS[word] = (random_below(2 * reach) - reach) * LANE + random_below(2 * reach) - reach
    for unit in range(UNITS):
        OUT_WEIGHTS[unit] = (1 - unit % 2 * 2) * OUT_ONE * FIRST_OUT // 256
    for row in range(NET_ROWS):
        ROW_RATE[row] = 2 * RATE_ONE


def correct(seat: int, wanted: int, boldness: int) -> None:
    """One step of gradient descent, which closes about `boldness` 4,096ths of the gap."""
    error = larger(smaller(wanted - squash(weigh_inputs(seat)), CERTAIN), -CERTAIN)
    inputs = net.inputs
    net.effort += 2 * inputs + UNITS // 2
    energy = 8 * WHOLE * RATE_ONE
    for at in range(inputs):
        amount = AMOUNT_OF[at]
        ROW_USE[ROW_OF[at]] += amount * amount
        AMOUNT_OF[at] = (amount * ROW_RATE[ROW_OF[at]] + WHOLE // 2) // WHOLE
        energy += amount * AMOUNT_OF[at]
    step = error * boldness * 0x10000 // energy
    for word in range(NET_WORDS):
        NUDGES[word] = nudge(2 * word + 1, step) * LANE + nudge(2 * word, step)
    for quarter in range(NET_WORDS // 4):
        first = NUDGES[4 * quarter]
        second = NUDGES[4 * quarter + 1]
        third = NUDGES[4 * quarter + 2]
        fourth = NUDGES[4 * quarter + 3]
        for at in range(inputs):
            word = ROW_OF[at] * NET_WORDS + 4 * quarter
            amount = AMOUNT_OF[at]
            WEIGHTS[word] = wrapadd(WEIGHTS[word], wrapmul(first, amount))
            WEIGHTS[word + 1] = wrapadd(WEIGHTS[word + 1], wrapmul(second, amount))
            WEIGHTS[word + 2] = wrapadd(WEIGHTS[word + 2], wrapmul(third, amount))
            WEIGHTS[word + 3] = wrapadd(WEIGHTS[word + 3], wrapmul(fourth, amount))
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
    pull = step * OUT_WEIGHTS[unit] // (1 if ACTIVITY[unit] > 0 else LEAK)
    return (pull + 0x2000000000) // 0x4000000000


def rate_rows() -> None:
    """In inverse proportion to the root of its mean squared amount."""
    net.effort += NET_ROWS
    for row in range(NET_ROWS):
        ROW_USE[row] //= 2
        use = ROW_USE[row] * 16 // RATED_EVERY + RARE_USE
        ROW_RATE[row] = larger(square_root(RATE_ONE * RATE_ONE * 4096 // use), 2)
