"""Carrying a move over to the true state from the one that was searched, whose copies have other indexes."""

from cardwright.interpreter.kernel.basics import Ints, Mask, bit, count, lowest, members, scratch
from cardwright.interpreter.kernel.looks import look, mixed
from cardwright.interpreter.kernel.memory import (
    APART,
    ARGS,
    ARGUMENTS,
    CARDS,
    COPIES,
    FIRST_STEP,
    FITTERS,
    HAS_LISTS,
    LISTS,
    PICKS,
    PICKS_CARD,
    SCREENS,
    TAKES_SET,
    now,
    work,
)
from cardwright.interpreter.kernel.moves import is_on_offer, offered

PICKED_KINDS: Ints = scratch(ARGUMENTS + CARDS)  # by level; then for each card of a set


def kind_of(card: int) -> int:
    return mixed(look(now.player, card) if APART[work.option] else 0, lowest(COPIES[card]))


def note_kinds() -> None:
    """Of the cards of the move in `work`."""
    option = work.option
    for level in range(PICKS[option]):
        if PICKS_CARD[FIRST_STEP[option] + level]:
            PICKED_KINDS[level] = kind_of(ARGS[level])
    if TAKES_SET[option]:
        at = ARGUMENTS
        for card in members(work.picked):
            PICKED_KINDS[at] = kind_of(card)
            at += 1


def first_of_kind(kind: int, pool: Mask) -> int:
    for card in members(pool):
        if kind_of(card) == kind:
            return card
    return -1


def find_kinds() -> int:
    """Put this state's cards in the move. Gives 0 if it is not legal then, as where a rule looks at what is hidden."""
    option = work.option
    for level in range(PICKS[option] - TAKES_SET[option]):
        choices = offered(option, level)
        if PICKS_CARD[FIRST_STEP[option] + level]:
            ARGS[level] = first_of_kind(PICKED_KINDS[level], choices)
        if not is_on_offer(level, choices):
            return 0
    if not TAKES_SET[option]:
        return 1
    pool = offered(option, PICKS[option] - 1)
    size = count(work.picked)
    work.picked = 0
    for at in range(ARGUMENTS, ARGUMENTS + size):
        card = first_of_kind(PICKED_KINDS[at], pool & ~work.picked)
        if card < 0:
            return 0
        work.picked |= bit(card)
    if HAS_LISTS and LISTS[option] and not FITTERS[option]():
        return 0
    return work.least <= size and size <= work.most and SCREENS[option]()
