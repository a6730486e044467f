"""What each seat knows of the cards.

A seat can place a card (KNOWN), or knows what it could be (HINTED and MAYBE), or knows nothing of it. Every change
here depends only on what that seat has seen, so that knowledge itself gives nothing away.
"""

from cardwright.interpreter.kernel.basics import Mask, bit, count, emit, emit_with, has, highest, lowest, members, rest
from cardwright.interpreter.kernel.codes import REVEALED, TOLD
from cardwright.interpreter.kernel.draws import draws, log_draw
from cardwright.interpreter.kernel.memory import (
    ALL_CARDS,
    ALL_SEATS,
    CARDS,
    COPIES,
    DICE,
    DOWN,
    EYES,
    HAS_COPIES,
    HINTED,
    HOLDS,
    KNOWN,
    MAYBE,
    ORDERED,
    PLAYERS,
    WHERE,
    now,
)


def could_be(seat: int, card: int) -> Mask:
    """What a card that the seat cannot place could be."""
    return (MAYBE[seat * CARDS + card] if has(HINTED[seat], card) else ALL_CARDS) & ~KNOWN[seat]


def hint(seat: int, card: int, possible: Mask) -> None:
    MAYBE[seat * CARDS + card] = possible
    HINTED[seat] |= bit(card)


def drop_hints(seat: int, cards: Mask) -> None:
    for card in members(cards & HINTED[seat]):
        MAYBE[seat * CARDS + card] = 0
    HINTED[seat] &= ~cards


def tidy_hints(seat: int) -> None:
    """Hints keep stale bits for cards placed since, which depend on more than the seat saw."""
    for card in members(HINTED[seat]):
        if could_be(seat, card) == ALL_CARDS & ~KNOWN[seat]:
            drop_hints(seat, bit(card))
        else:
            hint(seat, card, could_be(seat, card))


def show(cards: Mask, seats: Mask) -> None:
    for seat in range(PLAYERS):
        if has(seats, seat):
            if HINTED[seat]:
                for card in members(cards & ~KNOWN[seat]):
                    identify(seat, card)
            KNOWN[seat] |= cards
    if seats == ALL_SEATS:
        KNOWN[PLAYERS] |= cards


def identify(seat: int, card: int) -> None:
    """In a zone with no order, a seat cannot tell which of the unknown cards has just been shown to it."""
    zone = WHERE[card]
    if HAS_COPIES and rest(COPIES[card] & ~KNOWN[seat]):
        confuse_copies(seat, COPIES[card], bit(card) if ORDERED[zone] else HOLDS[zone] & ~KNOWN[seat])
    if HOLDS[zone] & HINTED[seat] and not ORDERED[zone]:
        alike: Mask = 0
        tightest: Mask = ALL_CARDS
        for other in members(HOLDS[zone] & ~KNOWN[seat]):
            if has(could_be(seat, other), card):
                alike |= bit(other)
                tightest &= could_be(seat, other)
        stand_in = -1
        for other in members(alike):
            if could_be(seat, other) == tightest:
                stand_in = other
        # Taking it to be the one that most was known of leaves every possibility open.
        if stand_in < 0:
            blur(seat, alike)
        elif has(HINTED[seat], card):
            hint(seat, stand_in, MAYBE[seat * CARDS + card])
        else:
            drop_hints(seat, bit(stand_in))
    drop_hints(seat, bit(card))
    KNOWN[seat] |= bit(card)


def confuse_copies(seat: int, copies: Mask, places: Mask) -> None:
    """One of these copies turns up in one of these places. The seat cannot tell which, so no hint may depend on it."""
    possible: Mask = 0
    for place in members(places):
        possible |= could_be(seat, place) & copies
    for card in members(HINTED[seat]):
        if MAYBE[seat * CARDS + card] & possible:
            MAYBE[seat * CARDS + card] |= possible


def swap_known(seat: int, known: int, unknown: int) -> None:
    """Two copies change places in all that a seat knows."""
    both = bit(known) | bit(unknown)
    KNOWN[seat] ^= both
    if seat == PLAYERS:
        return
    if has(HINTED[seat], unknown):
        hint(seat, known, MAYBE[seat * CARDS + unknown])
        drop_hints(seat, bit(unknown))
    for card in members(HINTED[seat]):
        before = MAYBE[seat * CARDS + card]
        MAYBE[seat * CARDS + card] = before | both if has(before, unknown) else before & ~both


def blur(seat: int, cards: Mask) -> None:
    """The seat loses track of which of these cards is which."""
    if not rest(cards):
        return
    tidy_hints(seat)
    possible: Mask = ALL_CARDS
    if not cards & ~KNOWN[seat] & ~HINTED[seat]:
        possible = cards & KNOWN[seat]
        for card in members(cards & HINTED[seat]):
            possible |= MAYBE[seat * CARDS + card]
    KNOWN[seat] &= ~cards
    KNOWN[PLAYERS] &= ~cards
    if possible == ALL_CARDS:
        drop_hints(seat, cards)
    else:
        for card in members(cards):
            hint(seat, card, possible)


def forget_dice(dice: Mask) -> None:
    """All that anybody knows of these is that they are dice."""
    KNOWN[PLAYERS] &= ~dice
    for seat in range(PLAYERS):
        KNOWN[seat] &= ~dice
        drop_hints(seat, dice)
        for die in members(dice if DICE != ALL_CARDS else 0):
            hint(seat, die, DICE)


def blur_zone(zone: int, seats: Mask) -> None:
    for seat in members(seats & ~EYES[zone]):
        blur(seat, HOLDS[zone])


def pick_unseen(cards: Mask, seats: Mask) -> None:
    """These seats did not see which cards were picked out of their zones."""
    while cards:
        zone = WHERE[highest(cards)]
        if HOLDS[zone] & ~cards:
            blur_zone(zone, seats)
        cards &= ~HOLDS[zone]


def pick_among(piles: Mask, cards: Mask, seats: Mask) -> None:
    """`pick_unseen`, where they did not see either which of some piles the cards are in."""
    if cards and piles & ~HOLDS[WHERE[highest(cards)]]:
        while piles:
            zone = WHERE[highest(piles)]
            blur_zone(zone, seats)
            piles &= ~HOLDS[zone]
    else:
        pick_unseen(cards, seats)


def hide_order(cards: Mask) -> None:
    """A loop takes the cards of a pile that has no order in the order of the deck.

    When a card that a seat knows came up would tell it about those that it does not, so it loses track.
    """
    while cards:
        zone = WHERE[lowest(cards)]
        if rest(cards & HOLDS[zone]) and not ORDERED[zone]:
            for seat in members(ALL_SEATS & ~EYES[zone]):
                if cards & HOLDS[zone] & ~KNOWN[seat]:
                    blur(seat, HOLDS[zone])
            if cards & HOLDS[zone] & ~KNOWN[PLAYERS]:
                KNOWN[PLAYERS] &= ~HOLDS[zone]
        cards &= ~HOLDS[zone]


def watch_move(cards: Mask, source: int, to: int, blind: int) -> None:
    if draws.wanted:
        log_draw(cards, source, to, blind)
    if blind:
        pick_unseen(cards, ALL_SEATS & ~EYES[to])
    if ORDERED[to] and not ORDERED[source] and rest(cards):
        # They land in the order of the deck, which would tell a seat about the neighbours of a card that it knows.
        for seat in members(ALL_SEATS & ~EYES[to]):
            if cards & ~KNOWN[seat]:
                blur(seat, cards)
        if cards & ~KNOWN[PLAYERS]:
            KNOWN[PLAYERS] &= ~cards
    if EYES[to] & ~EYES[source]:
        show(cards, EYES[to])


def grant(zone: int, seats: Mask) -> None:
    EYES[zone] |= seats
    show(HOLDS[zone], EYES[zone])


def reveal(cards: Mask, seats: Mask) -> None:
    if now.watching and cards:
        show(cards, seats)
        emit_with(HOLDS, REVEALED, cards, seats)


def tell(seats: Mask, zone: int, matching: Mask, type: int, asked: Mask) -> None:
    """The seats learn which of the zone's cards are among `matching`."""
    if not now.watching:
        return
    for seat in members(seats):
        for card in members(HOLDS[zone] & ~KNOWN[seat]):
            before = MAYBE[seat * CARDS + card] if has(HINTED[seat], card) else ALL_CARDS
            hint(seat, card, before & matching if has(matching, card) else before & ~matching)
    positions: Mask = 0
    card = DOWN[CARDS + zone]
    position = 0
    while card < CARDS:
        if has(matching, card):
            positions |= bit(position)
        position += 1
        card = DOWN[card]
    emit(TOLD, seats, zone, count(HOLDS[zone] & matching), positions, type, asked)
