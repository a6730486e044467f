"""Another state that one seat cannot tell from this one.

The result depends only on what the viewer knows and on `now.random`: the unknown cards' places are put in an order that
says nothing of the cards in them, and those cards are dealt to the places anew.
"""

from cardwright.interpreter.kernel.basics import Ints, Mask, Masks, bit, has, lowest, members, scratch
from cardwright.interpreter.kernel.chance import quick_luck, random_below, random_member
from cardwright.interpreter.kernel.groups import HAS_GROUPS, deal_groups, set_groups_apart, shuffled
from cardwright.interpreter.kernel.hidden_dice import roll_unseen
from cardwright.interpreter.kernel.hooks import redraw_secrets
from cardwright.interpreter.kernel.knowledge import could_be, drop_hints, hint, tidy_hints
from cardwright.interpreter.kernel.looks import mixed, take_for_known
from cardwright.interpreter.kernel.memory import (
    ALL_CARDS,
    ALL_SEATS,
    ARGUMENTS,
    CARD_TRACKS,
    CARD_VARIABLES,
    CARDS,
    COMMITTED_ARGS,
    COMMITTED_OPTION,
    COMMITTED_SET,
    COPIES,
    DICE,
    DOWN,
    HINTED,
    HOLDS,
    HOST,
    KNOWN,
    LINE,
    MAYBE,
    NUMBERS,
    NUMBERS_ON_CARDS,
    ORDERED,
    PILES_ON_CARDS,
    PLAYERS,
    SETS,
    SETS_ON_CARDS,
    STEP_LIMIT,
    UP,
    WHERE,
    ZONES,
    now,
    work,
)
from cardwright.interpreter.kernel.moves import can_move, commit, random_move, release
from cardwright.interpreter.kernel.places import BECOMES, PLACES, commits_card, line_up, order_places
from cardwright.interpreter.kernel.start import look_around

ATTEMPTS = 100
SWEEPS = 3  # in each, every place is offered a swap

DEALT_TO: Ints = scratch(CARDS + 1)  # the inverse of BECOMES, while dealing
OLD: Ints = scratch(CARDS + ZONES)
OLD_MASKS: Masks = scratch(CARDS + ZONES)


class dealing:
    free: Mask
    tried: Mask


def resample(viewer: int) -> None:
    """Deal again until the seats that have chosen, or have to, hold a legal move."""
    tidy_hints(viewer)
    stuck: Mask = 0
    for _ in range(ATTEMPTS):
        forget_commitments(viewer)
        unknown = ALL_CARDS & ~KNOWN[viewer]
        deal_places(viewer, unknown, places_to_deal(viewer, unknown))
        rename_cards(unknown)
        if now.watching:
            rename_knowledge(viewer)
        redraw_secrets(viewer)
        work.steps = STEP_LIMIT
        stuck = redraw_commitments(viewer)
        if not stuck and (now.player < 0 or now.player == viewer or can_move()):
            break
    for seat in members(stuck):
        deciding = now.player
        release(seat)
        now.player = deciding


def forget_commitments(viewer: int) -> None:
    if now.sealed:
        for seat in members(now.committed & ~bit(viewer)):
            COMMITTED_SET[seat] = 0
            COMMITTED_OPTION[seat] = -1


def sort_copies(viewer: int) -> None:
    """Before `resample`: give the copies of each card the indexes that follow from what the viewer knows of them."""
    take_for_known(KNOWN[PLAYERS], bit(viewer), 0)
    tidy_hints(viewer)
    forget_commitments(viewer)
    line_up(viewer, ALL_CARDS)
    free: Mask = ALL_CARDS
    for card in range(CARDS):
        OLD[card] = 0
    before: Mask = 0
    for at in range(CARDS):
        card = PLACES[at]
        if has(KNOWN[viewer], card):
            BECOMES[card] = lowest(free & COPIES[card])
            free ^= bit(BECOMES[card])
        elif has(HINTED[viewer], card) and could_be(viewer, card) != before:
            before = could_be(viewer, card)
            for possible in members(before):
                OLD[possible] = mixed(OLD[possible], at)
    # An unknown copy is told from another only by the places in which it could be.
    left = ALL_CARDS & ~KNOWN[viewer]
    while left:
        card = lowest(left)
        for other in members(left & COPIES[card]):
            if OLD[other] < OLD[card]:
                card = other
        BECOMES[card] = lowest(free & COPIES[card])
        free ^= bit(BECOMES[card])
        left ^= bit(card)
    rename_cards(ALL_CARDS)
    hinted = HINTED[viewer]
    before = 0
    after: Mask = 0
    for at in range(CARDS):
        card = PLACES[at]
        if has(hinted, card):
            if MAYBE[viewer * CARDS + card] != before:  # a whole pile often has the same hint
                before = MAYBE[viewer * CARDS + card]
                after = renamed(before, ALL_CARDS)
            OLD_MASKS[card] = after
    drop_hints(viewer, hinted)
    for card in members(hinted):
        hint(viewer, BECOMES[card], OLD_MASKS[card])
    for seat in range(PLAYERS + 1):
        KNOWN[seat] = renamed(KNOWN[seat], ALL_CARDS)


def fit(viewer: int, place: int) -> int:
    """Give a place a card that suits what is known of it, taking one from another place if that can find a new one."""
    suits = could_be(viewer, place)
    free = suits & dealing.free
    card = random_member(free) if free else -1
    while card < 0 and suits & ~dealing.tried:
        card = random_member(suits & ~dealing.tried)
        dealing.tried |= bit(card)
        if not fit(viewer, DEALT_TO[card]):
            card = -1
    if card < 0:
        return 0
    dealing.free &= ~bit(card)
    BECOMES[place] = card
    DEALT_TO[card] = place
    return 1


def places_to_deal(viewer: int, unknown: Mask) -> int:
    """Get PLACES ready for any number of deals, and give the length that `deal_places` takes."""
    length = order_places(viewer, unknown)
    return set_groups_apart(viewer, length) if HAS_GROUPS else length


def deal_places(viewer: int, unknown: Mask, length: int) -> None:
    for card in range(CARDS):
        BECOMES[card] = card
    dealt: Mask = deal_groups() if HAS_GROUPS else 0
    dealing.free = unknown & ~dealt
    told: Mask = 0
    if HINTED[viewer]:
        for at in range(length):
            if could_be(viewer, PLACES[at]) != unknown:
                told |= bit(PLACES[at])
                dealing.tried = dealt
                fit(viewer, PLACES[at])
    left = shuffled(dealing.free)
    for at in range(length):
        if not has(told, PLACES[at]):
            left -= 1
            BECOMES[PLACES[at]] = LINE[left]
    if told:
        even_out(viewer, length)
    if DICE:
        roll_unseen(viewer, unknown)


def even_out(viewer: int, length: int) -> None:
    """Fitting favours the places that come first. Random swaps that keep every fact true wear that away."""
    for at in range(length):
        OLD[at] = BECOMES[PLACES[at]]
        OLD_MASKS[at] = could_be(viewer, PLACES[at])
    luck = random_below(0x4000000000000000)
    for _ in range(SWEEPS):
        for at in range(length):
            luck = quick_luck(luck)
            other = (luck >> 32) * length >> 32
            card = OLD[at]
            change = (OLD[other] - card) * (has(OLD_MASKS[at], OLD[other]) & has(OLD_MASKS[other], card))
            OLD[at] = card + change
            OLD[other] -= change
    for at in range(length):
        BECOMES[PLACES[at]] = OLD[at]


def renamed(cards: Mask, unknown: Mask) -> Mask:
    result = cards & ~unknown
    for card in members(cards & unknown):
        result |= bit(BECOMES[card])
    return result


def rename_cards(unknown: Mask) -> None:
    """Apply BECOMES to every slot that holds cards. What lies on a card, or is counted on it, stays with its place."""
    ordered = 1
    if PILES_ON_CARDS[0]:
        rename_with_piles(unknown)
    else:
        ordered = rename_in_zones(unknown)
    if ordered:
        for node in range(CARDS + ZONES):
            OLD[node] = DOWN[node]
        for node in range(CARDS + ZONES):
            DOWN[BECOMES[node]] = BECOMES[OLD[node]]
            UP[BECOMES[OLD[node]]] = BECOMES[node]
    if now.source:
        now.source = BECOMES[CARDS + now.source - 1] - CARDS + 1
    rename_slots(unknown)


def rename_in_zones(unknown: Mask) -> int:
    """Gives whether any of the cards is in a zone with an order."""
    ordered = 0
    for zone in range(ZONES):
        BECOMES[CARDS + zone] = CARDS + zone
        if HOLDS[zone] & unknown:
            ordered |= ORDERED[zone]
            cards = HOLDS[zone] & ~unknown
            for card in members(HOLDS[zone] & unknown):
                becomes = BECOMES[card]
                cards |= bit(becomes)
                WHERE[becomes] = zone
            HOLDS[zone] = cards
    return ordered


def rename_with_piles(unknown: Mask) -> None:
    filled = 0
    for zone in range(ZONES):
        BECOMES[CARDS + zone] = CARDS + zone + (BECOMES[HOST[zone]] - HOST[zone] if HOST[zone] >= 0 else 0)
        if HOLDS[zone]:
            OLD[filled] = BECOMES[CARDS + zone] - CARDS
            OLD_MASKS[filled] = HOLDS[zone]
            HOLDS[zone] = 0
            filled += 1
    for at in range(filled):
        HOLDS[OLD[at]] = renamed(OLD_MASKS[at], unknown)
    for card in range(CARDS):
        OLD[card] = WHERE[card]
    for card in range(CARDS):
        WHERE[BECOMES[card]] = BECOMES[CARDS + OLD[card]] - CARDS


def rename_slots(unknown: Mask) -> None:
    for at in range(1, CARD_TRACKS[0] + 1):
        SETS[CARD_TRACKS[at]] = renamed(SETS[CARD_TRACKS[at]], unknown)
    for at in range(1, CARD_VARIABLES[0] + 1):
        for slot in range(CARD_VARIABLES[at], CARD_VARIABLES[at] + now.depth + 1):
            SETS[slot] = renamed(SETS[slot], unknown)
    for seat in members(now.committed):
        COMMITTED_SET[seat] = renamed(COMMITTED_SET[seat], unknown)
        for level in range(ARGUMENTS):
            if commits_card(seat, level):
                COMMITTED_ARGS[seat * ARGUMENTS + level] = BECOMES[COMMITTED_ARGS[seat * ARGUMENTS + level]]
    for at in range(1, NUMBERS_ON_CARDS[0] + 1):
        for card in range(CARDS):
            OLD[card] = NUMBERS[NUMBERS_ON_CARDS[at] + card]
        for card in range(CARDS):
            NUMBERS[NUMBERS_ON_CARDS[at] + BECOMES[card]] = OLD[card]
    for at in range(1, SETS_ON_CARDS[0] + 1):
        rename_sets(SETS_ON_CARDS[at])


def rename_sets(first: int) -> None:
    filled = 0
    for card in range(CARDS):
        if SETS[first + card]:
            OLD[filled] = first + BECOMES[card]
            OLD_MASKS[filled] = SETS[first + card]
            SETS[first + card] = 0
            filled += 1
    for at in range(filled):
        SETS[OLD[at]] = OLD_MASKS[at]


def rename_knowledge(viewer: int) -> None:
    """The others keep only what was shown to all and what they now see: the rest would speak of the true past."""
    hinted = HINTED[viewer]
    for card in members(hinted):
        OLD_MASKS[card] = MAYBE[viewer * CARDS + card]
    KNOWN[PLAYERS] &= KNOWN[viewer]
    for seat in range(PLAYERS):
        drop_hints(seat, ALL_CARDS)
    for card in members(hinted):
        hint(viewer, BECOMES[card], OLD_MASKS[card])
    for seat in members(ALL_SEATS & ~bit(viewer)):
        KNOWN[seat] = KNOWN[PLAYERS]
    look_around()
    if DICE != 0 and DICE != ALL_CARDS:
        for seat in members(ALL_SEATS & ~bit(viewer)):
            for die in members(DICE & ~KNOWN[seat]):
                hint(seat, die, DICE)


def redraw_commitments(viewer: int) -> Mask:
    """Nothing has moved since the others chose unseen, so each can choose again. Gives those who cannot."""
    stuck: Mask = 0
    deciding = now.player
    if now.sealed:
        for seat in members(now.committed & ~bit(viewer)):
            now.player = seat
            if random_move():
                commit()
            else:
                stuck |= bit(seat)
    now.player = deciding
    return stuck
