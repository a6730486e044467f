"""The checks on a designer's numbers and sets."""

from cardwright.interpreter.kernel.basics import Mask, below, rest
from cardwright.interpreter.kernel.codes import DIVISION, NO_OWNER, OVERFLOW, SEVERAL, WIDE_RANGE
from cardwright.interpreter.kernel.hooks import fail
from cardwright.interpreter.kernel.memory import NUMBER_LIMIT, RANGE_LIMIT, work


def in_range(number: int, place: int) -> int:
    if number > NUMBER_LIMIT or number < -NUMBER_LIMIT:
        fail(OVERFLOW, place)
    return number


def divisor(number: int, place: int) -> int:
    if number == 0:
        fail(DIVISION, place)
    return number


def at_most_one(among: Mask, place: int) -> Mask:
    if rest(among):
        fail(SEVERAL, place)
    return among


def at_least_one(among: Mask, place: int) -> Mask:
    if not among:
        fail(NO_OWNER, place)
    return among


def smaller(first: int, second: int) -> int:
    return first if first < second else second


def larger(first: int, second: int) -> int:
    return first if first > second else second


def offer_numbers(least: int, most: int, place: int) -> Mask:
    work.base = least
    if most - least >= RANGE_LIMIT:
        fail(WIDE_RANGE, place)
    return below(larger(most - least + 1, 0))


def square_root(number: int) -> int:
    """Rounded down; 0 for a number below 0."""
    root = larger(number, 0)
    while root and root > number // root:
        root = (root + number // root) // 2
    return root
