"""Putting the places of the cards in an order that depends only on what one seat knows of them."""

from cardwright.interpreter.kernel.basics import Ints, Mask, bit, has, highest, lowest, members, scratch
from cardwright.interpreter.kernel.codes import LOOK_DEPTH
from cardwright.interpreter.kernel.knowledge import could_be
from cardwright.interpreter.kernel.looks import face, mixed, pooled, tokens
from cardwright.interpreter.kernel.memory import (
    ALL_CARDS,
    ARGUMENTS,
    CARD_VARIABLES,
    CARDS,
    COMMITTED_ARGS,
    COMMITTED_OPTION,
    COMMITTED_SET,
    COPIES,
    DOWN,
    FIRST_STEP,
    HAS_COPIES,
    HINTED,
    HOLDS,
    HOST,
    KNOWN,
    ORDERED,
    PICKS,
    PICKS_CARD,
    PILES_ON_CARDS,
    PLAYERS,
    SETS,
    UNLISTED_TRACKS,
    WHERE,
    ZONES,
    now,
)

PLACES: Ints = scratch(CARDS + 1)  # cards, each standing for its place
BECOMES: Ints = scratch(CARDS + ZONES)  # by node: the one that is to take its place
ROLE: Ints = scratch(CARDS + 1)  # by card: a digest of its tracks, and of the slots that hold it
WEIGHT: Ints = scratch(CARDS + 1)  # by card: that, with what is known of it and of the piles on it


def order_places(viewer: int, unknown: Mask) -> int:
    """Leave the unknown cards in PLACES, and give how many there are."""
    if not PILES_ON_CARDS[0]:
        return line_up(viewer, unknown)
    length = 0
    for at in range(line_up(viewer, ALL_CARDS)):
        if has(unknown, PLACES[at]):
            PLACES[length] = PLACES[at]
            length += 1
    return length


def line_up(viewer: int, cards: Mask) -> int:
    """Zone by zone; then the piles on cards, by the places of those cards, whose names may be unknown."""
    mark_roles(viewer, cards)
    for card in members(cards):
        if not ORDERED[WHERE[card]]:
            WEIGHT[card] = weight(viewer, card, LOOK_DEPTH) if HAS_COPIES or PILES_ON_CARDS[0] else ROLE[card]
    length = 0
    for zone in range(ZONES):
        if HOST[zone] < 0:
            length = line_up_zone(viewer, zone, cards, length)
    host = 0
    while PILES_ON_CARDS[0] and host < length:
        for at in range(1, PILES_ON_CARDS[0] + 1):
            length = line_up_zone(viewer, PILES_ON_CARDS[at] + PLACES[host], cards, length)
        host += 1
    return length


def line_up_zone(viewer: int, zone: int, cards: Mask, start: int) -> int:
    length = start
    if HOLDS[zone] & cards and ORDERED[zone]:
        card = DOWN[CARDS + zone]
        while card < CARDS:
            if has(cards, card):
                PLACES[length] = card
                length += 1
            card = DOWN[card]
    else:
        for card in members(HOLDS[zone] & cards):
            at = length
            while at > start and comes_before(viewer, card, PLACES[at - 1]):
                PLACES[at] = PLACES[at - 1]
                at -= 1
            PLACES[at] = card
            length += 1
    return length


def comes_before(viewer: int, first: int, second: int) -> int:
    if WEIGHT[first] != WEIGHT[second] or not HINTED[viewer]:
        return WEIGHT[first] < WEIGHT[second]
    differ = could_be(viewer, first) ^ could_be(viewer, second)
    return differ != 0 and has(could_be(viewer, second), highest(differ))


def weight(viewer: int, card: int, depth: int) -> int:
    digest = mixed(mixed(ROLE[card], face(viewer, card)), has(KNOWN[PLAYERS] & KNOWN[viewer], card))
    if has(HINTED[viewer], card):
        for possible in members(could_be(viewer, card)):
            digest = mixed(digest, lowest(COPIES[possible]))
    for at in range(1, PILES_ON_CARDS[0] + 1 if depth else 1):
        zone = PILES_ON_CARDS[at] + card
        if ORDERED[zone]:
            above = DOWN[CARDS + zone]
            while above < CARDS:
                digest = mixed(mixed(digest, at), weight(viewer, above, depth - 1))
                above = DOWN[above]
        else:
            for above in members(HOLDS[zone]):
                digest = pooled(digest, mixed(weight(viewer, above, depth - 1), at))
    return digest


def mark_roles(viewer: int, cards: Mask) -> None:
    """Tracks that the viewer cannot see play no part: they are drawn anew."""
    for card in members(cards):
        ROLE[card] = tokens(viewer, card, 1)
    for at in range(1, UNLISTED_TRACKS[0] + 1):
        mark(SETS[UNLISTED_TRACKS[at]] & cards, UNLISTED_TRACKS[at])
    for at in range(1, CARD_VARIABLES[0] + 1):
        for slot in range(CARD_VARIABLES[at], CARD_VARIABLES[at] + now.depth + 1):
            mark(SETS[slot] & cards, slot)
    for seat in members(now.committed):
        mark(COMMITTED_SET[seat] & cards, -2 - seat)
        for level in range(ARGUMENTS):
            if commits_card(seat, level):
                mark(bit(COMMITTED_ARGS[seat * ARGUMENTS + level]) & cards, -2 - seat - PLAYERS * (level + 1))


def mark(cards: Mask, slot: int) -> None:
    for card in members(cards):
        ROLE[card] = mixed(ROLE[card] + 1, slot)


def commits_card(seat: int, level: int) -> int:
    option = COMMITTED_OPTION[seat]
    return option >= 0 and level < PICKS[option] and PICKS_CARD[FIRST_STEP[option] + level]
