"""Comparing moves on the same deal of the unknown cards.

A hand that is played out is worth mostly what was dealt. So each deal serves several different moves, and what they
found on average beyond their usual worth is then taken off them all.
"""

from cardwright.interpreter.kernel.basics import Ints, scratch
from cardwright.interpreter.kernel.search.search import WORTHS, search
from cardwright.interpreter.kernel.search.tree import (
    MEAN_WORTH,
    NO_PROMISE,
    PATH,
    PATH_LIMIT,
    PATH_SEAT,
    VISITS,
    WORTH,
    tree,
)

MOST_PAIRED = 6  # simulations for each deal

TRIED_STEPS: Ints = scratch(MOST_PAIRED * PATH_LIMIT)  # the seat's, on this deal


class pairing:
    moves: int  # that each deal serves
    first: int  # what the first simulation was worth, which is usual until there is more to go by
    taken_off: int  # in all
    # Of this deal.
    uses: int
    steps: int
    surprise: int  # summed over the uses


def begin_pairing() -> None:
    """For a new search."""
    pairing.moves = 1
    pairing.first = NO_PROMISE
    pairing.taken_off = 0
    pairing.uses = 0
    pairing.steps = 0
    pairing.surprise = 0


def set_aside() -> None:
    """The steps of the simulation that the tree has just learnt of, so that the next on this deal takes others."""
    worth = WORTHS[search.seat]
    if pairing.first == NO_PROMISE:
        pairing.first = worth
    usual = pairing.first
    for at in range(tree.path):
        node = PATH[at]
        if PATH_SEAT[at] == search.seat:
            if VISITS[node] > 1 and not was_tried(node):
                usual = (WORTH[node] - worth) // (VISITS[node] - 1)
            MEAN_WORTH[node] = NO_PROMISE // 2
            TRIED_STEPS[pairing.steps] = node
            pairing.steps += 1
    pairing.uses += 1
    pairing.surprise += worth - usual


def was_tried(node: int) -> int:
    for at in range(pairing.steps):
        if TRIED_STEPS[at] == node:
            return 1
    return 0


def take_off_the_luck() -> None:
    """When a deal is done with."""
    for at in range(pairing.steps):
        add_worth(TRIED_STEPS[at], -pairing.surprise // pairing.uses)
    pairing.taken_off += pairing.surprise
    pairing.uses = 0
    pairing.steps = 0
    pairing.surprise = 0


def end_pairing() -> None:
    """Every move gets back the mean of all the luck, so that its worth can be set against that of a sure win."""
    take_off_the_luck()
    for node in range(2, tree.size):
        if VISITS[node]:
            add_worth(node, pairing.taken_off // search.done * VISITS[node])
    pairing.taken_off = 0


def add_worth(node: int, more: int) -> None:
    WORTH[node] += more
    MEAN_WORTH[node] = WORTH[node] // VISITS[node]
