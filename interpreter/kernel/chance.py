"""The random generator, SplitMix64, and what the rules draw from it."""

from cardwright.interpreter.kernel.basics import Mask, bit, count, emit, lowest, rest, wrapadd, wrapmul
from cardwright.interpreter.kernel.codes import BAD_DIE, ROLLED
from cardwright.interpreter.kernel.flow import spend
from cardwright.interpreter.kernel.hooks import fail, fate_pick, fate_roll
from cardwright.interpreter.kernel.memory import CARDS, LINE, now

GOLDEN = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio, whose multiples are spread evenly


def scramble(value: int) -> int:
    value = wrapmul(value ^ value >> 30, 0xBF58476D1CE4E5B9)
    value = wrapmul(value ^ value >> 27, 0x94D049BB133111EB)
    return value ^ value >> 31


def random_below(limit: int) -> int:
    now.random = wrapadd(now.random, GOLDEN)
    drawn = scramble(now.random)
    if limit < 0x100000:
        return (drawn >> 22) * limit >> 42
    return (drawn >> 1) % limit


def quick_luck(luck: int) -> int:
    """One step of a congruential generator: half the work of `random_below`. Only the high half is fit to use."""
    return wrapadd(wrapmul(luck, 0x5851F42D4C957F2D), 0x14057B7EF767814F)


def nth(among: Mask, index: int) -> int:
    for _ in range(index):
        among = rest(among)
    return lowest(among)


def nth_evenly(among: Mask, index: int) -> int:
    """`nth` with fewer branches, which a processor cannot foresee when the index is random."""
    if CARDS > 64:
        return nth(among, index)
    while index > 3:
        among = rest(rest(rest(rest(among))))
        index -= 4
    among = rest(rest(among)) if index & 2 else among
    return lowest(rest(among) if index & 1 else among)


def random_member(among: Mask) -> int:
    return nth(among, random_below(count(among)))


def draw(type: int, among: Mask, how_many: int) -> Mask:
    drawn: Mask = 0
    while among and how_many > 0:
        one = bit(fate_pick(type, random_member(among), among))
        drawn |= one
        among ^= one
        how_many -= 1
    return drawn


def shuffle_line(length: int) -> None:
    for at in range(1, length):
        other = random_below(at + 1)
        card = LINE[at]
        LINE[at] = LINE[other]
        LINE[other] = card


def roll(dice: int, sides: int, place: int) -> int:
    if sides < 1:
        fail(BAD_DIE, place)
    total = 0
    for _ in range(dice):
        spend(place)
        face = fate_roll(random_below(sides) + 1, sides)
        emit(ROLLED, face)
        total += face
    return total
