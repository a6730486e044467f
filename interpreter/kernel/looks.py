"""Telling copies of a card apart: by their pile, by the tracks that a seat can see, and by the piles on them.

A look is a digest of those, and holds no card's index, only names. `sight/copies.py` draws the same distinctions
in full, to number and spell them.
"""

from cardwright.interpreter.kernel.basics import Ints, Mask, bit, has, lowest, members, rest, scratch, wrapadd, wrapmul
from cardwright.interpreter.kernel.chance import GOLDEN, scramble
from cardwright.interpreter.kernel.codes import LOOK_DEPTH
from cardwright.interpreter.kernel.knowledge import swap_known
from cardwright.interpreter.kernel.memory import (
    ALL_SEATS,
    CARD_TRACKS,
    CARDS,
    COPIES,
    DOWN,
    EYES,
    HOLDS,
    HOST,
    KNOWN,
    NUMBERS,
    OPEN_NUMBERS,
    OPEN_SETS,
    ORDERED,
    PILES_ON_CARDS,
    PLAYERS,
    SETS,
    TRACK_EYES,
    TRACK_HOST,
    WHERE,
    now,
)

LOOKS: Ints = scratch(CARDS + 1)  # by card, for the player who decides; only as fresh as `note_looks`


def mixed(digest: int, value: int) -> int:
    return scramble(wrapadd(wrapmul(digest, GOLDEN), value + 2)) >> 2


def pooled(digest: int, value: int) -> int:
    """`mixed`, for values whose order must not matter."""
    return wrapadd(digest, value) & 0x3FFFFFFFFFFFFFFF


def can_place(seat: int, card: int) -> int:
    """Where nobody is watching, KNOWN is out of date."""
    return has(KNOWN[seat], card) or has(EYES[WHERE[card]], seat)


def face(seat: int, card: int) -> int:
    return lowest(COPIES[card]) if can_place(seat, card) else -1


def spot(card: int) -> int:
    """Its pile; for one on a card, only that pile's zone."""
    return WHERE[card] - HOST[WHERE[card]] if HOST[WHERE[card]] >= 0 else WHERE[card]


def counters(card: int) -> int:
    digest = 0
    for at in range(1, OPEN_NUMBERS[0] + 1):
        digest = mixed(digest, NUMBERS[OPEN_NUMBERS[at] + card])
    for at in range(1, OPEN_SETS[0] + 1):
        for member in members(SETS[OPEN_SETS[at] + card]):
            digest = mixed(digest, member)
        digest = mixed(digest, -1)
    return digest


def outline(seat: int, card: int) -> int:
    """As much of a card as shows where a track holds it."""
    return mixed(mixed(counters(card), spot(card)), face(seat, card)) if can_place(seat, card) else 0


def tokens(seat: int, card: int, unseen_too: int) -> int:
    """Its own tracks, and the tracks that hold it. `unseen_too` counts those on cards that the seat cannot place."""
    digest = counters(card)
    for at in range(1, CARD_TRACKS[0] + 1):
        slot = CARD_TRACKS[at]
        on = TRACK_HOST[at]
        if SETS[slot] and (has(TRACK_EYES[at], seat) or TRACK_EYES[at] == ALL_SEATS):
            if on == card:
                for held in members(SETS[slot]):
                    digest = pooled(digest, mixed(mixed(1, slot - on), outline(seat, held)))
            if has(SETS[slot], card):
                if on < 0:
                    digest = pooled(digest, mixed(2, slot))
                elif unseen_too or can_place(seat, on):
                    digest = pooled(digest, mixed(mixed(3, slot - on), outline(seat, on)))
    return digest


def marks(seat: int, card: int, depth: int) -> int:
    """All that is on a card."""
    digest = tokens(seat, card, 0)
    for at in range(1, PILES_ON_CARDS[0] + 1 if depth else 1):
        zone = PILES_ON_CARDS[at] + card
        pile = 0
        if ORDERED[zone]:
            above = DOWN[CARDS + zone]
            while above < CARDS:
                pile = mixed(pile, stacked(seat, above, depth - 1))
                above = DOWN[above]
        else:
            for above in members(HOLDS[zone]):
                pile = pooled(pile, stacked(seat, above, depth - 1))
        digest = mixed(digest, pile)
    return digest


def stacked(seat: int, card: int, depth: int) -> int:
    return mixed(marks(seat, card, depth) if can_place(seat, card) else 0, face(seat, card))


def look(seat: int, card: int) -> int:
    """The same for two copies exactly when the seat cannot tell them apart."""
    digest = 0
    for _ in range(LOOK_DEPTH):
        if card < 0 or not can_place(seat, card):
            break
        digest = mixed(mixed(digest, spot(card)), stacked(seat, card, LOOK_DEPTH))
        card = HOST[WHERE[card]]
    return digest


def note_looks(pool: Mask) -> None:
    """A card with no copy in the pool needs none."""
    for card in members(pool):
        LOOKS[card] = look(now.player, card) if rest(pool & COPIES[card]) else 0


def noted_alike(card: int, pool: Mask) -> Mask:
    alike: Mask = 0
    for other in members(pool & COPIES[card]):
        if LOOKS[other] == LOOKS[card]:
            alike |= bit(other)
    return alike


def alike_to(card: int, pool: Mask) -> Mask:
    """The copies of one of the pool's cards that the player who decides cannot tell from it."""
    note_looks(pool & COPIES[card])
    return noted_alike(card, pool)


def first_alike(pool: Mask) -> Mask:
    """After `note_looks`: the copies of the pool's first card that have one look, whatever their indexes."""
    least = lowest(pool)
    for card in members(pool & COPIES[least]):
        if LOOKS[card] < LOOKS[least]:
            least = card
    return noted_alike(least, pool)


def tell_apart(pool: Mask) -> Mask:
    """The first copy of each look."""
    note_looks(pool)
    firsts: Mask = 0
    while pool:
        firsts |= bit(lowest(pool))
        pool &= ~noted_alike(lowest(pool), pool)
    return firsts


def take_for_known(cards: Mask, seats: Mask, others: Mask) -> None:
    """Cards are about to be shown. A seat that knows of a like copy in the same pile takes the card to be that one.

    Otherwise it would learn that there are two. `others` are known to be none of the cards.
    """
    for card in members(cards):
        copies = COPIES[card] & HOLDS[WHERE[card]] & ~cards & ~others
        if copies:
            for seat in range(PLAYERS + 1):
                if (has(seats, seat) or seats == ALL_SEATS) and not has(KNOWN[seat], card):
                    mistake(seat, card, copies & KNOWN[seat])


def mistake(seat: int, card: int, known: Mask) -> None:
    for other in members(known):
        if marks(seat, other, LOOK_DEPTH) == marks(seat, card, LOOK_DEPTH):
            swap_known(seat, other, card)
            return


def take_drawn_for_known(cards: Mask, seats: Mask) -> None:
    """The same for cards drawn at random. In an ordered pile, a seat sees from which place each comes."""
    if now.watching:
        loose: Mask = 0
        for card in members(cards):
            if not ORDERED[WHERE[card]]:
                loose |= bit(card)
        take_for_known(loose, seats, 0)
