"""How players tend to lay a card to a trick, as seen in self-play.

The network judges a position as if all play well from there. If the rest of the trick were imagined at random, every
risk would seem cheaper now than later. A habit is a weight for a card, by its place in the trick and by how it stands
to the cards that lie there.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller
from cardwright.interpreter.kernel.basics import Ints, Mask, count, has, members, rest, scratch
from cardwright.interpreter.kernel.chance import random_below
from cardwright.interpreter.kernel.learn.calm import FLEETING, PILE_COUNT, PILES, has_tricks
from cardwright.interpreter.kernel.learn.senses import FELLOWS, STRONGER, TALLIES, TALLIES_OF, TALLY_START
from cardwright.interpreter.kernel.memory import (
    ARGS,
    CARDS,
    FIRST_STEP,
    HOLDS,
    OWNER,
    PICKS_CARD,
    PLAIN,
    PLAYERS,
    TEAM,
    WHERE,
    now,
    work,
)
from cardwright.interpreter.kernel.moves import offered

# How a card stands to the trick.
UNLIKE = 0
ABOVE = 1
UNDER_RIVAL = 2
UNDER_PARTNER = 3
STANDS = 4
PLACES_IN_TRICK = 3  # first, between and last

USUAL_HABIT = 4096
HABIT_RANGE = 64  # a weight stays within so many times the usual
HABIT_PACE = 12  # in 256ths

HABITS: Ints = scratch(PLACES_IN_TRICK * STANDS * TALLIES)  # part of what is learnt
HABIT_OF: Ints = scratch(CARDS)  # by card on offer


class habit:
    offer: Mask
    total: int


def start_habits() -> None:
    for at in range(PLACES_IN_TRICK * STANDS * TALLIES):
        HABITS[at] = USUAL_HABIT


def find_habits() -> int:
    """Of the cards that the move in `work` could have had. Gives 0 unless it lays one of several to a trick."""
    if not PLAIN[work.option] or not PICKS_CARD[FIRST_STEP[work.option]] or not has_tricks():
        return 0
    trick: Mask = 0
    for at in range(PILE_COUNT):
        if FLEETING[at]:
            trick |= HOLDS[PILES[at]]
    habit.offer = offered(work.option, 0)
    habit.total = 0
    place = 0 if not trick else 2 if count(trick) == PLAYERS - 1 else 1
    for card in members(habit.offer):
        HABIT_OF[card] = (place * STANDS + stand_of(card, trick)) * TALLIES + TALLIES_OF[TALLY_START[card]]
        habit.total += HABITS[HABIT_OF[card]]
    return rest(habit.offer) != 0


def stand_of(card: int, trick: Mask) -> int:
    """A seat that is free to lay another suit is taken not to be following."""
    if not trick & FELLOWS[card] or habit.offer & ~FELLOWS[card]:
        return UNLIKE
    top = card
    for other in members(trick & FELLOWS[card]):
        top = top if has(STRONGER[other], top) else other
    return ABOVE if top == card else UNDER_PARTNER if OWNER[WHERE[top]] & TEAM[now.player] else UNDER_RIVAL


def follow_habit() -> None:
    """Change the card of the move in `work`, if there is a habit for it."""
    if find_habits():
        total = 0
        for card in members(habit.offer):
            weight = HABITS[HABIT_OF[card]] * HABITS[HABIT_OF[card]]  # those of self-play are blurred by its haste
            total += weight
            if random_below(total) < weight:
                ARGS[0] = card


def form_habit() -> None:
    """From the move in `work`."""
    if find_habits():
        for card in members(habit.offer):
            weight = HABITS[HABIT_OF[card]]
            surprise = (habit.total if card == ARGS[0] else 0) - weight
            weight += weight * surprise // habit.total * HABIT_PACE // 256
            HABITS[HABIT_OF[card]] = larger(smaller(weight, USUAL_HABIT * HABIT_RANGE), USUAL_HABIT // HABIT_RANGE)
