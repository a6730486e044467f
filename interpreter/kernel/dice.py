"""Rolling dice that lie in zones. A die is the card of the face that it shows, and trades places with a spare one."""

from cardwright.interpreter.kernel.basics import Mask, bit, emit_with, lowest, members
from cardwright.interpreter.kernel.chance import random_below
from cardwright.interpreter.kernel.codes import DICE_ROLLED
from cardwright.interpreter.kernel.hooks import fate_pick
from cardwright.interpreter.kernel.knowledge import drop_hints, forget_dice, hint, tidy_hints
from cardwright.interpreter.kernel.memory import (
    ALL_SEATS,
    CARDS,
    COPIES,
    DICE,
    DIE_SIDES,
    EYES,
    HINTED,
    HOLDS,
    KNOWN,
    MAYBE,
    PLAYERS,
    SPARE_ZONE,
    now,
)
from cardwright.interpreter.kernel.places import BECOMES
from cardwright.interpreter.kernel.resample import rename_cards
from cardwright.interpreter.kernel.zones import first_card, first_zone


def roll_dice(dice: Mask, type: int) -> Mask:
    """Gives the cards that BECOMES has renamed. Whatever held a die, or lay on it, follows it to its new face."""
    dice &= DICE & ~HOLDS[SPARE_ZONE]
    for card in range(CARDS):
        BECOMES[card] = card
    free = HOLDS[SPARE_ZONE] | dice
    shown: Mask = 0
    left = dice
    while left:
        die = first_card(left)
        left ^= bit(die)
        side = fate_pick(type, DIE_SIDES[1 + random_below(DIE_SIDES[0])], DICE)
        BECOMES[die] = lowest(free & COPIES[side])
        free ^= bit(BECOMES[die])
        shown |= bit(BECOMES[die])
    gone = dice & ~shown
    for spare in members(shown & ~dice):
        BECOMES[spare] = lowest(gone)
        gone ^= bit(lowest(gone))
    rename_cards(dice | shown)
    if now.watching and dice:
        watch_roll(dice | shown, shown)
    return dice | shown


def watch_roll(changed: Mask, shown: Mask) -> None:
    for seat in range(PLAYERS):
        loosen_hints(seat)
    forget_dice(changed)
    while shown:
        zone = first_zone(shown)
        here = shown & HOLDS[zone]
        shown ^= here
        for seat in members(EYES[zone]):
            drop_hints(seat, here)
            KNOWN[seat] |= here
        if EYES[zone] == ALL_SEATS:
            KNOWN[PLAYERS] |= here
        emit_with(KNOWN, DICE_ROLLED, here, zone)


def loosen_hints(seat: int) -> None:
    """Copies of a face come and go unseen, so from here on a hint can only be about faces."""
    tidy_hints(seat)
    for card in members(HINTED[seat]):
        possible = MAYBE[seat * CARDS + card]
        for at in range(1, DIE_SIDES[0] + 1):
            if possible & COPIES[DIE_SIDES[at]]:
                possible |= COPIES[DIE_SIDES[at]]
        hint(seat, card, possible)
