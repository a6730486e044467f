"""Rows of piles, a card's place in its pile, and cards that are turned face up in a face-down zone.

`slot` is where SETS keeps those that are turned.
"""

from cardwright.interpreter.kernel.basics import Ints, Mask, bit, emit, highest, members, table
from cardwright.interpreter.kernel.codes import TURNED_OVER
from cardwright.interpreter.kernel.knowledge import show
from cardwright.interpreter.kernel.memory import ALL_SEATS, CARDS, DOWN, HOLDS, ORDERED, SETS, UP, WHERE, now
from cardwright.interpreter.kernel.zones import depth_of, first_zone

FIRST_PILE: Ints = table()  # by zone: the first of those that have its name
LIES_FACE_UP: Ints = table()  # by zone


def lying_in(first: int, piles: int) -> Mask:
    cards: Mask = 0
    for zone in range(first, first + piles):
        cards |= HOLDS[zone]
    return cards


def next_to(card: Mask, upwards: int) -> Mask:
    if not card or not ORDERED[WHERE[highest(card)]]:
        return 0
    other = UP[highest(card)] if upwards else DOWN[highest(card)]
    return bit(other) if other < CARDS else 0


def and_beyond(card: Mask, upwards: int) -> Mask:
    cards: Mask = 0
    while card:
        cards |= card
        card = next_to(card, upwards)
    return cards


def position_of(card: Mask) -> int:
    return depth_of(highest(card)) + 1 if card and ORDERED[WHERE[highest(card)]] else 0


def turn_over(cards: Mask, up: int, slot: int) -> int:
    """Gives whether that changes anything."""
    cards = cards & ~SETS[slot] if up else cards & SETS[slot]
    changed = 0
    while cards:
        zone = first_zone(cards)
        part = cards & HOLDS[zone]
        cards ^= part
        if not LIES_FACE_UP[zone]:
            changed = 1
            SETS[slot] ^= part
            if now.watching:
                show(part, ALL_SEATS)
                emit(TURNED_OVER, part, zone, up)
    return changed


def carry_facing(cards: Mask, to: int, slot: int) -> None:
    """Before a move: a card stays turned only within its zone."""
    for card in members(cards & SETS[slot]):
        if FIRST_PILE[WHERE[card]] != FIRST_PILE[to]:
            SETS[slot] ^= bit(card)


def note_row(cards: Mask, to: int, first: int, piles: int, slot: int, entering: int) -> None:
    """As `note_entering` and `note_leaving`, for one owner's row. Going from pile to pile is neither."""
    if first <= to and to < first + piles:
        if entering:
            SETS[slot] |= cards & ~lying_in(first, piles)
    elif not entering:
        SETS[slot] |= cards & lying_in(first, piles)
