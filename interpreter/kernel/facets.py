"""The cards that are being searched for a combination, sorted by whatever it asks about: rank, suit, a number."""

from cardwright.interpreter.kernel.basics import Ints, Mask, Masks, given, members, scratch
from cardwright.interpreter.kernel.memory import CARDS

FACETS: int = given()  # the most that one search has
SHELVES: int = given()  # the most keys that one facet has

# A shelf holds the cards with one key. Those of a facet start at SHELVES times its number, lowest key first.
SHELF_KEY: Ints = scratch(FACETS * SHELVES)
SHELF_CARDS: Masks = scratch(FACETS * SHELVES)
SHELVES_END: Ints = scratch(FACETS)
CARD_NUMBERS: Ints = scratch(FACETS * CARDS)  # by facet and card, where it is added up or compared


def clear_shelves(facet: int) -> None:
    SHELVES_END[facet] = facet * SHELVES


def shelve(facet: int, key: int, cards: Mask) -> None:
    end = SHELVES_END[facet]
    at = end
    while at > facet * SHELVES and SHELF_KEY[at - 1] > key:
        at -= 1
    if at > facet * SHELVES and SHELF_KEY[at - 1] == key:
        SHELF_CARDS[at - 1] |= cards
        return
    SHELVES_END[facet] = end + 1
    while end > at:
        SHELF_KEY[end] = SHELF_KEY[end - 1]
        SHELF_CARDS[end] = SHELF_CARDS[end - 1]
        end -= 1
    SHELF_KEY[at] = key
    SHELF_CARDS[at] = cards


def shelve_again(facet: int, key: int, other: int) -> None:
    """The cards with one key have another too."""
    for at in range(facet * SHELVES, SHELVES_END[facet]):
        if SHELF_KEY[at] == key:
            shelve(facet, other, SHELF_CARDS[at])
            return


def shelve_twice(facet: int, period: int) -> None:
    """Let a row go on from the highest key to the lowest."""
    for at in range(facet * SHELVES, SHELVES_END[facet]):
        shelve(facet, SHELF_KEY[at] + period, SHELF_CARDS[at])


def sharing(first: int, end: int, cards: Mask) -> Mask:
    """The cards that have a key in common with any of these, in the facets from `first` up to `end`."""
    found: Mask = 0
    for facet in range(first, end):
        for at in range(facet * SHELVES, SHELVES_END[facet]):
            if SHELF_CARDS[at] & cards:
                found |= SHELF_CARDS[at]
    return found


def added_up(facet: int, cards: Mask) -> int:
    total = 0
    for card in members(cards):
        total += CARD_NUMBERS[facet * CARDS + card]
    return total
