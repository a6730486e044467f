"""Counting the sets of cards whose numbers, none below 0, add up to a goal."""

from cardwright.interpreter.kernel.basics import Ints, given, scratch
from cardwright.interpreter.kernel.subsets import MANY

HIGHEST_SUM: int = given()

SUM_WAYS: Ints = scratch(HIGHEST_SUM + 1)  # by sum: how many sets of the cards so far have it


def clear_sums(goal: int) -> None:
    SUM_WAYS[0] = 1
    for total in range(1, goal + 1):
        SUM_WAYS[total] = 0


def add_to_sums(number: int, goal: int) -> None:
    while goal >= number:
        ways = SUM_WAYS[goal] + SUM_WAYS[goal - number]
        SUM_WAYS[goal] = ways if ways < MANY else MANY
        goal -= 1
