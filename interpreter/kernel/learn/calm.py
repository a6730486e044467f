"""Which positions the network judges. The survey of random games settles that for each game.

A position is calm when nothing is half done: no action waits for an answer, and no trick is half played. In a turn of
many moves only its start is calm, unless chance has its say between most of them.
"""

from cardwright.interpreter.kernel.arithmetic import larger
from cardwright.interpreter.kernel.basics import Ints, Mask, given, scratch, table
from cardwright.interpreter.kernel.memory import (
    ALL_SEATS,
    ALWAYS_SEEN,
    HOLDS,
    KNOWN,
    OPTIONS,
    PICKS,
    PLAYERS,
    now,
    work,
)
from cardwright.interpreter.kernel.search.playout import LONG_ROUND

DEALS_AFRESH: int = given()  # each round deals all cards anew, has standings to judge it by, and has no tricks
PILE_COUNT: int = given()
PILES: Ints = table()  # the zones that lie on no card
PILE_ZONE: Ints = table()  # beside PILES: the first of those that have its name

BETWEEN_TURNS = 0
BETWEEN_ACTIONS = 1
AT_ANY_TIME = 2

# These four are part of what is learnt.
CALM_WHEN: Ints = scratch(1 + DEALS_AFRESH)  # and then whether the hands are short
LUCKY: Ints = scratch(1)  # chance has a part in many of the moves, as with dice
FLEETING: Ints = scratch(PILE_COUNT)  # beside PILES: cards lie there only until everyone has had a go
GOES_ON: Ints = scratch(OPTIONS)  # it has been seen to leave the turn with its player

FILLED_FOR: Ints = scratch(PILE_COUNT)  # by zone, beside PILES: the decisions in a row at which it has held cards
LONGEST_FILLED: Ints = scratch(PILE_COUNT)
LAST_FILLED: Ints = scratch(PILE_COUNT)


class watch:
    """Of the moves of the survey."""

    moves: int
    lucky: int  # in which chance had a part
    calm: int  # that led to the start of a turn, or to a decision outside any
    further: int  # that led to a further action in the same turn
    surprising: int  # those of them in which chance had a part, or a card came to light
    hands: int  # that led to a new round
    # Before the latest.
    round: int
    option: int
    seat: int
    luck: int
    known: Mask


def is_between_actions() -> int:
    return now.depth <= 1 and not now.committed


def is_mid_turn() -> int:
    return now.depth > 0 and now.moves != now.moves_before_turn


def is_calm() -> int:
    if CALM_WHEN[0] == AT_ANY_TIME:
        return 1
    if not is_between_actions() or (CALM_WHEN[0] == BETWEEN_TURNS and is_mid_turn()):
        return 0
    for at in range(PILE_COUNT):
        if FLEETING[at] and HOLDS[PILES[at]]:
            return 0
    return 1


def has_tricks() -> int:
    for at in range(PILE_COUNT):
        if FLEETING[at]:
            return 1
    return 0


def has_short_hands() -> int:
    """Then each is judged alone, by the standings after it."""
    return DEALS_AFRESH and CALM_WHEN[DEALS_AFRESH]


def only_stops(option: int) -> int:
    """Whether a move does nothing much but end the turn."""
    return not PICKS[option] and not GOES_ON[option]


def before_watched_move() -> None:
    watch.round = now.round_number
    watch.option = work.option
    watch.seat = now.player
    watch.luck = now.random
    watch.known = KNOWN[now.player]


def after_watched_move() -> None:
    watch.moves += 1
    watch.hands += now.player >= 0 and now.round_number != watch.round
    watch.lucky += now.random != watch.luck
    GOES_ON[watch.option] |= now.player >= 0 and is_mid_turn()
    if is_between_actions() and is_mid_turn():
        watch.further += 1
        watch.surprising += now.random != watch.luck or KNOWN[watch.seat] != watch.known
    else:
        watch.calm += is_between_actions()
    between = watch.calm + watch.further
    for at in range(PILE_COUNT):
        zone = PILE_ZONE[at]
        if HOLDS[PILES[at]] and LAST_FILLED[zone] < between and is_between_actions():
            FILLED_FOR[zone] = FILLED_FOR[zone] + 1 if LAST_FILLED[zone] == between - 1 else 1
            LAST_FILLED[zone] = between
            LONGEST_FILLED[zone] = larger(LONGEST_FILLED[zone], FILLED_FOR[zone])


def begin_watch() -> None:
    """The survey is of every position."""
    CALM_WHEN[0] = AT_ANY_TIME


def settle_calm() -> None:
    LUCKY[0] = 3 * watch.lucky > watch.moves
    for at in range(PILE_COUNT):
        longest = LONGEST_FILLED[PILE_ZONE[at]]
        FLEETING[at] = longest > 0 and longest < PLAYERS and ALWAYS_SEEN[PILES[at]] == ALL_SEATS
    if DEALS_AFRESH:
        CALM_WHEN[DEALS_AFRESH] = watch.moves < LONG_ROUND * watch.hands and not has_tricks()
    if 16 * (watch.calm + watch.further) < watch.moves:
        CALM_WHEN[0] = AT_ANY_TIME
    elif 2 * watch.surprising > watch.further or 16 * watch.calm < watch.moves:
        CALM_WHEN[0] = BETWEEN_ACTIONS
    else:
        CALM_WHEN[0] = BETWEEN_TURNS
