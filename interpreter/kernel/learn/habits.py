"""How players tend to lay a card to a trick, as seen in self-play.

The network judges a position as if all play well from there. If the rest of the trick were imagined at random, every
risk would seem cheaper now than later. A habit is a weight for a card, by its place in the trick and by how it stands
to the cards that lie there.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller
from cardwright.interpreter.kernel.basics import Ints, Mask, count, given, members, rest, scratch
from cardwright.interpreter.kernel.chance import random_below
from cardwright.interpreter.kernel.learn.calm import FLEETING, PILE_COUNT, PILES, has_tricks
from cardwright.interpreter.kernel.learn.senses import FELLOWS, TALLIES, TALLIES_OF, TALLY_START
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

HAS_POWER: int = given()  # the rules say how cards of different suits compare
HAS_TRUMPS: int = given()  # by more than the suit that was led

# How a card stands to the trick.
UNLIKE = 0
ABOVE = 1
UNDER_RIVAL = 2
UNDER_PARTNER = 3
TRUMPS_RIVAL = 4
TRUMPS_PARTNER = 5
GIVEN_TO_PARTNER = 6
STANDS = 7
PLACES_IN_TRICK = 3  # first, between and last

USUAL_HABIT = 4096
HABIT_RANGE = 64  # a weight stays within so many times the usual
HABIT_PACE = 12  # in 256ths

HABITS: Ints = scratch(PLACES_IN_TRICK * STANDS * TALLIES)  # part of what is learnt
HABIT_OF: Ints = scratch(CARDS)  # by card on offer


class habit:
    offer: Mask
    total: int
    top: int  # the card that is taking the trick
    power: int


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
    habit.top = strongest(trick) if HAS_POWER else -1
    place = 0 if not trick else 2 if count(trick) == PLAYERS - 1 else 1
    for card in members(habit.offer):
        HABIT_OF[card] = (place * STANDS + stand_of(card, trick)) * TALLIES + TALLIES_OF[TALLY_START[card]]
        habit.total += HABITS[HABIT_OF[card]]
    return rest(habit.offer) != 0


def card_power(card: int) -> int:
    """The number by which the rules compare it with others, as things stand. lower/playtests/senses.py supplies it."""
    return 0


def strongest(cards: Mask) -> int:
    """Or -1. Its power is left in `habit`."""
    top = -1
    for card in members(cards):
        power = card_power(card)
        if top < 0 or power > habit.power:
            top = card
            habit.power = power
    return top


def stand_of(card: int, trick: Mask) -> int:
    """A seat that is free to lay another suit is taken not to be following."""
    following = trick & FELLOWS[card] and not habit.offer & ~FELLOWS[card]
    top = habit.top if HAS_POWER else strongest(trick & FELLOWS[card] if following else 0)
    if top < 0:
        return UNLIKE
    ours = OWNER[WHERE[top]] & TEAM[now.player] != 0
    if card_power(card) > habit.power:
        return ABOVE if following else TRUMPS_PARTNER if ours else TRUMPS_RIVAL
    if following:
        return UNDER_PARTNER if ours else UNDER_RIVAL
    return GIVEN_TO_PARTNER if ours else UNLIKE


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
