"""What cards' abilities and the checks between effects need."""

from cardwright.interpreter.kernel.basics import Mask
from cardwright.interpreter.kernel.codes import CHAIN_BASE, ENDLESS_CHAIN, FAULT_KINDS
from cardwright.interpreter.kernel.hooks import fail
from cardwright.interpreter.kernel.memory import HOLDS, SETS

NAMING_RUN = 50  # the rules of this many last links of an endless chain are named, up to four of them


def note_entering(cards: Mask, to: int, first_pile: int, piles: int, first_slot: int) -> None:
    if first_pile <= to and to < first_pile + piles:
        SETS[first_slot + to - first_pile] |= cards & ~HOLDS[to]


def note_leaving(cards: Mask, to: int, first_pile: int, piles: int, first_slot: int) -> None:
    for owner in range(piles):
        if first_pile + owner != to:
            SETS[first_slot + owner] |= cards & HOLDS[first_pile + owner]


def chain_on(named: int, links_left: int, rule: int, place: int) -> int:
    """One more rule has been set off. Gives the rules that are to be named if there is no end to it."""
    if links_left < 0:
        fail(ENDLESS_CHAIN + FAULT_KINDS * named, place)
    if links_left > NAMING_RUN or rule + 1 >= CHAIN_BASE or named >= CHAIN_BASE * CHAIN_BASE * CHAIN_BASE:
        return named
    others = named
    while others:
        if others % CHAIN_BASE == rule + 1:
            return named
        others //= CHAIN_BASE
    return named * CHAIN_BASE + rule + 1
