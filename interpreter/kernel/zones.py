"""Where cards are, and moving them."""

from cardwright.interpreter.kernel.basics import Mask, bit, emit, emit_with, has, highest, lowest, members, rest
from cardwright.interpreter.kernel.chance import shuffle_line
from cardwright.interpreter.kernel.codes import MOVED, ON_ITSELF, SHUFFLED
from cardwright.interpreter.kernel.hooks import fail, fate_order
from cardwright.interpreter.kernel.knowledge import blur_zone, watch_move
from cardwright.interpreter.kernel.memory import (
    ALL_SEATS,
    CARDS,
    COPIES,
    DOWN,
    HOLDS,
    HOST,
    KNOWN,
    LINE,
    ORDERED,
    OWNER,
    UP,
    WHERE,
    now,
)


def link_below(card: int, above: int) -> None:
    beneath = DOWN[above]
    UP[card] = above
    DOWN[card] = beneath
    DOWN[above] = card
    UP[beneath] = card


def unlink(card: int) -> None:
    above = UP[card]
    beneath = DOWN[card]
    DOWN[above] = beneath
    UP[beneath] = above
    UP[card] = card
    DOWN[card] = card


def put(card: int, zone: int) -> None:
    """Lay a card at the bottom of a zone, unseen and unlogged: for setting up."""
    unlink(card)
    HOLDS[WHERE[card]] &= ~bit(card)
    HOLDS[zone] |= bit(card)
    WHERE[card] = zone
    if ORDERED[zone]:
        link_below(card, UP[CARDS + zone])


def first_zone(cards: Mask) -> int:
    """Zones are taken in the order of their lines, so that the order says nothing of what the cards are."""
    first = WHERE[highest(cards)]
    cards &= ~HOLDS[first]
    while cards:
        zone = WHERE[highest(cards)]
        cards &= ~HOLDS[zone]
        if zone < first:
            first = zone
    return first


def first_card(cards: Mask) -> int:
    if not rest(cards):
        return highest(cards)
    zone = first_zone(cards)
    if not ORDERED[zone]:
        return lowest(cards & HOLDS[zone])
    card = DOWN[CARDS + zone]
    while not has(cards, card):
        card = DOWN[card]
    return card


def move(cards: Mask, to: int, ordered: int, under: int, blind: int) -> None:
    """The cards keep their order. `ordered` is ORDERED[to], and `blind` says that nobody chose them in the open."""
    if ordered or now.watching:
        move_in_order(cards, to, under, blind)
    else:
        gather(cards, to)


def move_card(card: int, to: int, ordered: int, under: int, blind: int) -> None:
    source = WHERE[card]
    if now.watching:
        watch_move(bit(card), source, to, blind)
        emit_with(KNOWN, MOVED, bit(card), source, to, under)
    HOLDS[source] ^= bit(card)
    HOLDS[to] |= bit(card)
    WHERE[card] = to
    if ORDERED[source]:
        unlink(card)
    if ordered:
        link_below(card, UP[CARDS + to] if under else CARDS + to)


def gather(cards: Mask, to: int) -> None:
    """Move cards to a zone that has no order, with nobody watching."""
    left = cards
    while left:
        card = highest(left)
        left ^= bit(card)
        source = WHERE[card]
        HOLDS[source] ^= bit(card)
        WHERE[card] = to
        if ORDERED[source]:
            unlink(card)
    HOLDS[to] |= cards


def move_in_order(cards: Mask, to: int, under: int, blind: int) -> None:
    length = 0
    while cards:
        source = WHERE[highest(cards)]
        if cards & ~HOLDS[source]:
            source = first_zone(cards)
        part = cards & HOLDS[source]
        cards ^= part
        if now.watching:
            watch_move(part, source, to, blind)
            emit_with(KNOWN, MOVED, part, source, to, under)
        whole = part == HOLDS[source]
        HOLDS[source] ^= part
        HOLDS[to] |= part
        if ORDERED[source] and whole and ORDERED[to]:
            card = DOWN[CARDS + source]
            while card < CARDS:
                WHERE[card] = to
                LINE[length] = card
                length += 1
                card = DOWN[card]
            UP[card] = card
            DOWN[card] = card
        elif ORDERED[source]:
            card = DOWN[CARDS + source]
            while part:
                beneath = DOWN[card]
                if has(part, card):
                    part ^= bit(card)
                    WHERE[card] = to
                    LINE[length] = card
                    length += 1
                    unlink(card)
                card = beneath
        else:
            for card in members(part):
                WHERE[card] = to
                LINE[length] = card
                length += 1
    if ORDERED[to]:
        lay_line(length, UP[CARDS + to] if under else CARDS + to)


def lay_line(length: int, above: int) -> None:
    beneath = DOWN[above]
    for at in range(length):
        card = LINE[at]
        UP[card] = above
        DOWN[above] = card
        above = card
    DOWN[above] = beneath
    UP[beneath] = above


def exchange(first: int, second: int) -> None:
    """Each card takes the other's place."""
    here = WHERE[first]
    there = WHERE[second]
    first_depth = depth_of(first)
    second_depth = depth_of(second)
    move_card(first, there, 0, 0, 0)
    move_card(second, here, 0, 0, 0)
    if first_depth < second_depth:
        slide_in(second, first_depth)
    slide_in(first, second_depth)
    if first_depth >= second_depth:
        slide_in(second, first_depth)


def depth_of(card: int) -> int:
    """How many cards lie above it."""
    above = 0
    while ORDERED[WHERE[card]] and UP[card] < CARDS:
        card = UP[card]
        above += 1
    return above


def slide_in(card: int, depth: int) -> None:
    if ORDERED[WHERE[card]]:
        above = CARDS + WHERE[card]
        for _ in range(depth):
            above = DOWN[above]
        link_below(card, above)


def not_onto_itself(cards: Mask, to: int, place: int) -> None:
    while HOST[to] >= 0:
        if has(cards, HOST[to]):
            fail(ON_ITSELF, place)
        to = WHERE[HOST[to]]


def shuffle(zone: int) -> None:
    if ORDERED[zone]:
        length = 0
        for card in members(HOLDS[zone]):
            LINE[length] = card
            length += 1
        shuffle_line(length)
        fate_order(length)
        UP[CARDS + zone] = CARDS + zone
        DOWN[CARDS + zone] = CARDS + zone
        lay_line(length, CARDS + zone)
    if now.watching:
        blur_zone(zone, ALL_SEATS)
        emit(SHUFFLED, zone)


def top(zone: int, how_many: int) -> Mask:
    cards: Mask = 0
    card = DOWN[CARDS + zone]
    while how_many > 0 and card < CARDS:
        cards |= bit(card)
        card = DOWN[card]
        how_many -= 1
    return cards


def bottom(zone: int, how_many: int) -> Mask:
    cards: Mask = 0
    card = UP[CARDS + zone]
    while how_many > 0 and card < CARDS:
        cards |= bit(card)
        card = UP[card]
        how_many -= 1
    return cards


def card_at(zone: int, position: int) -> Mask:
    return top(zone, position) & ~top(zone, position - 1)


def holder(cards: Mask) -> Mask:
    seats: Mask = 0
    for card in members(cards):
        zone = WHERE[card]
        while HOST[zone] >= 0:
            zone = WHERE[HOST[zone]]
        seats |= OWNER[zone]
    return seats


def host(cards: Mask) -> Mask:
    hosts: Mask = 0
    for card in members(cards):
        if HOST[WHERE[card]] >= 0:
            hosts |= bit(HOST[WHERE[card]])
    return hosts


def distinct(cards: Mask) -> Mask:
    """The first copy of each."""
    firsts: Mask = 0
    while cards:
        firsts |= bit(lowest(cards))
        cards &= ~COPIES[lowest(cards)]
    return firsts
