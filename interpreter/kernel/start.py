"""The state before setup."""

from cardwright.interpreter.kernel.basics import members
from cardwright.interpreter.kernel.hooks import refresh_sight
from cardwright.interpreter.kernel.knowledge import drop_hints, forget_dice
from cardwright.interpreter.kernel.memory import (
    ALL_CARDS,
    ALL_SEATS,
    ALWAYS_SEEN,
    CARDS,
    DICE,
    DOWN,
    EYES,
    HOLDS,
    KNOWN,
    NUMBER_SLOTS,
    NUMBERS,
    PLAYERS,
    SET_SLOTS,
    SETS,
    SPARE_ZONE,
    START_NUMBERS,
    START_SETS,
    START_ZONE,
    UP,
    ZONES,
    now,
)
from cardwright.interpreter.kernel.zones import put


def lay_out() -> None:
    """Turn a state of zeros into the one from which `advance` runs the setup. Only the seed is left to give."""
    now.block = 1
    now.phase = -1
    now.everyone = ALL_SEATS
    now.watching = 1
    for node in range(CARDS + ZONES):
        UP[node] = node
        DOWN[node] = node
    for zone in range(ZONES):
        EYES[zone] = ALWAYS_SEEN[zone]
    for card in range(CARDS):
        put(card, START_ZONE[card])
    for seat in range(PLAYERS + 1):
        KNOWN[seat] = ALL_CARDS
    if DICE:
        forget_dice(HOLDS[SPARE_ZONE])
    for slot in range(NUMBER_SLOTS):
        NUMBERS[slot] = START_NUMBERS[slot]
    for slot in range(SET_SLOTS):
        SETS[slot] = START_SETS[slot]


def know_only_what_is_seen() -> None:
    for seat in range(PLAYERS + 1):
        KNOWN[seat] = 0
    if DICE:
        forget_dice(DICE)
    look_around()
    if DICE:
        for seat in range(PLAYERS):
            drop_hints(seat, KNOWN[seat])


def look_around() -> None:
    for zone in range(ZONES):
        if HOLDS[zone]:
            for seat in members(ALWAYS_SEEN[zone]):
                KNOWN[seat] |= HOLDS[zone]
            if ALWAYS_SEEN[zone] == ALL_SEATS:
                KNOWN[PLAYERS] |= HOLDS[zone]
    refresh_sight()
