"""Groups of places that have just as many cards to share, such as a player's own deck. Dealing one is a shuffle."""

from cardwright.interpreter.kernel.basics import Ints, Mask, Masks, count, members, scratch
from cardwright.interpreter.kernel.chance import shuffle_line
from cardwright.interpreter.kernel.knowledge import could_be
from cardwright.interpreter.kernel.memory import CARDS, HINTED, LINE
from cardwright.interpreter.kernel.places import BECOMES, PLACES

HAS_GROUPS = CARDS > 64  # fewer cards are quickly dealt one by one
LEAST_GROUP = 16
TRIES = 32

GROUP_CARDS: Masks = scratch(TRIES)
GROUP_START: Ints = scratch(TRIES)  # in PLACES


class groups:
    found: int


def set_groups_apart(viewer: int, length: int) -> int:
    """Move the places of each group to the end of PLACES, and give how many others there are."""
    groups.found = 0
    tries = 0
    at = 0
    before: Mask = 0
    while HINTED[viewer] and at < length and tries < TRIES:
        cards = could_be(viewer, PLACES[at])
        if cards != before and count(cards) >= LEAST_GROUP:
            tries += 1
            length = try_group(viewer, cards, length)
        else:
            at += 1
        before = cards
    return length


def try_group(viewer: int, cards: Mask, length: int) -> int:
    alike = 0
    for at in range(length):
        alike += could_be(viewer, PLACES[at]) == cards
    if alike != count(cards):
        return length
    others = 0
    for at in range(length):
        if could_be(viewer, PLACES[at]) == cards:
            LINE[at - others] = PLACES[at]
        else:
            PLACES[others] = PLACES[at]
            others += 1
    for at in range(alike):
        PLACES[others + at] = LINE[at]
    GROUP_CARDS[groups.found] = cards
    GROUP_START[groups.found] = others
    groups.found += 1
    return others


def deal_groups() -> Mask:
    """Gives the cards that it has dealt."""
    dealt: Mask = 0
    for group in range(groups.found):
        dealt |= GROUP_CARDS[group]
        for at in range(shuffled(GROUP_CARDS[group])):
            BECOMES[PLACES[GROUP_START[group] + at]] = LINE[at]
    return dealt


def shuffled(cards: Mask) -> int:
    """Leave them in LINE, and give how many there are."""
    length = 0
    for card in members(cards):
        LINE[length] = card
        length += 1
    shuffle_line(length)
    return length
