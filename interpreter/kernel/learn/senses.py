"""A position as the network's inputs. lower/playtests/senses.py says what there is to sense in a game.

An input is a feature, whose it is, and an amount in sixteenths, packed in one number. It names no viewer, so one list
of them serves every seat. A survey of some games finds how large each number runs, and which piles matter.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller, square_root
from cardwright.interpreter.kernel.basics import (
    Functions,
    Ints,
    Mask,
    Masks,
    count,
    functions,
    given,
    members,
    scratch,
    table,
)
from cardwright.interpreter.kernel.codes import PRIVATE
from cardwright.interpreter.kernel.learn.calm import has_tricks
from cardwright.interpreter.kernel.memory import PLAYERS, STEP_LIMIT, now, work

SENSE_COUNT: int = given()
TALLIES: int = given()  # the kinds of card, then the groups of kinds, such as a suit
BROAD_TALLIES: int = given()  # the groups from this one on are so large that having none of one matters
KNOTS: int = given()  # a number is also told by the two nearest of so many marks on its range
EXACT_KNOTS: int = given()
HEIGHTS: int = given()
SENSES: Functions = functions()  # each notes what it finds for `sensing.seat`
SENSE_OWNERS: Ints = table()  # by sense: how many have one each, or 0 if it is shared
SENSE_FEATURE: Ints = table()  # by sense: its first
TALLY_START: Ints = table()  # by card, into TALLIES_OF; one more entry ends the last
TALLIES_OF: Ints = table()  # its kind, then its groups
FELLOWS: Masks = table()  # by card: those of its first broad group, such as its suit
STRONGER: Masks = table()  # by card

MOST_INPUTS = 1024
WHOLE = 16  # an amount of one
AMOUNTS = 256  # from -128 to 127
OWNERS = 2 * PRIVATE  # the seats, and PLAYERS for what is shared
LARGEST_AMOUNT = 6 * WHOLE
LARGEST_SENSED = 1_000_000
HEAP = 6 * WHOLE  # a shared pile that is usually larger than this is only counted

INPUTS: Ints = scratch(MOST_INPUTS)
TALLIED: Ints = scratch(TALLIES)
TALLY_ORDER: Ints = scratch(TALLIES + 1)

# By sense, and one more for what the rest of a game pays. The first three are part of what is learnt.
MUTED: Ints = scratch(SENSE_COUNT + 1)  # working it out has failed
USUAL: Ints = scratch(SENSE_COUNT + 1)  # the mean, in sixteenths
SPREAD: Ints = scratch(SENSE_COUNT + 1)  # the standard deviation, in sixteenths
SURVEYED: Ints = scratch(SENSE_COUNT + 1)
SURVEY_SUM: Ints = scratch(SENSE_COUNT + 1)
SURVEY_SQUARES: Ints = scratch(SENSE_COUNT + 1)


class sensing:
    sense: int
    busy: int  # a fault now is that sense's
    seat: int
    owner: int
    inputs: int
    surveying: int


def sense_position() -> None:
    """Fill INPUTS."""
    sensing.inputs = 0
    sensing.owner = PLAYERS
    add_input(0, WHOLE)
    luck = now.random
    sensing.busy = 1
    work.steps = STEP_LIMIT
    for sense in range(SENSE_COUNT):
        if not MUTED[sense]:
            sensing.sense = sense
            for seat in range(larger(SENSE_OWNERS[sense], 1)):
                sensing.seat = seat
                sensing.owner = seat if SENSE_OWNERS[sense] else PLAYERS
                SENSES[sense]()
    sensing.busy = 0
    now.random = luck


def add_input(feature: int, amount: int) -> None:
    if amount and sensing.inputs < MOST_INPUTS:
        INPUTS[sensing.inputs] = (feature * OWNERS + sensing.owner) * AMOUNTS + amount + AMOUNTS // 2
        sensing.inputs += 1


def note_one_of(which: int) -> None:
    add_input(SENSE_FEATURE[sensing.sense] + which, WHOLE)


def note_members(among: Mask) -> None:
    for member in members(among):
        note_one_of(member)


def note_seats(seats: Mask, owned: int) -> None:
    """What a player holds is told as so many seats to their left; what is shared, as each of those seats' own."""
    for seat in members(seats):
        if not owned:
            sensing.owner = seat
        note_one_of((seat - sensing.seat) % PLAYERS if owned else 0)


def note_number(number: int, finely: int) -> None:
    sense = sensing.sense
    number = larger(smaller(number, LARGEST_SENSED), -LARGEST_SENSED)
    if sensing.surveying:
        survey(sense, number)
    spread = SPREAD[sense]
    if spread >= WHOLE or (spread and not finely):
        amount = (number * WHOLE - USUAL[sense]) * WHOLE // larger(spread, WHOLE)
        add_input(SENSE_FEATURE[sense], larger(smaller(amount, LARGEST_AMOUNT), -LARGEST_AMOUNT))
    if spread and finely:
        note_knots(number, SENSE_FEATURE[sense] + 1, KNOTS, spread * 7 // (16 * WHOLE) + 1)


def note_exactly(number: int) -> None:
    """For what wins the game, where one point can make all the difference."""
    note_number(number, 1)
    if SPREAD[sensing.sense]:
        apart = SPREAD[sensing.sense] // (10 * WHOLE) + 1
        note_knots(number, SENSE_FEATURE[sensing.sense] + 1 + KNOTS, EXACT_KNOTS, apart)


def note_knots(number: int, first: int, knots: int, apart: int) -> None:
    along = (number - USUAL[sensing.sense] // WHOLE) * WHOLE // apart + knots // 2 * WHOLE
    along = larger(smaller(along, (knots - 1) * WHOLE), 0)
    add_input(first + along // WHOLE, WHOLE - along % WHOLE)
    add_input(first + 1 + along // WHOLE, along % WHOLE)


def note_cards(cards: Mask, grouped: int, hidden: int) -> None:
    note_number(count(cards), grouped)
    if USUAL[sensing.sense] > HEAP and sensing.owner == PLAYERS:
        return
    sensing.owner += PRIVATE * hidden
    found = 0
    for card in members(cards):
        for at in range(TALLY_START[card], TALLY_START[card + 1] if grouped else TALLY_START[card] + 1):
            tally = TALLIES_OF[at]
            TALLY_ORDER[found] = tally
            found += not TALLIED[tally]
            TALLIED[tally] += 1
    first = SENSE_FEATURE[sensing.sense] + 1 + KNOTS
    for at in range(found):
        tally = TALLY_ORDER[at]
        if tally < BROAD_TALLIES:
            add_input(first + tally, smaller(TALLIED[tally] * WHOLE, LARGEST_AMOUNT))
        else:
            add_input(first + 4 * tally - 3 * BROAD_TALLIES + smaller(TALLIED[tally], 4) - 1, WHOLE)
        TALLIED[tally] = 0


def note_heights(hand: Mask, hands: Mask) -> None:
    """In a game of tricks: for each card, how many of its suit the others hold above it, and how many below."""
    if has_tricks():
        sensing.owner += PRIVATE
        for card in members(hand):
            rivals = FELLOWS[card] & hands & ~hand
            above = count(rivals & STRONGER[card])
            note_one_of(smaller(above, HEIGHTS - 1) * HEIGHTS + smaller(count(rivals) - above, HEIGHTS - 1))


def survey(sense: int, number: int) -> None:
    if SURVEYED[sense] < 10_000:
        SURVEYED[sense] += 1
        SURVEY_SUM[sense] += number
        SURVEY_SQUARES[sense] += number * number


def close_survey() -> None:
    for sense in range(SENSE_COUNT + 1):
        times = SURVEYED[sense]
        if times:
            mean = SURVEY_SUM[sense] * WHOLE // times
            USUAL[sense] = mean
            SPREAD[sense] = square_root(SURVEY_SQUARES[sense] * WHOLE * WHOLE // times - mean * mean)
        SURVEYED[sense] = 0
        SURVEY_SUM[sense] = 0
        SURVEY_SQUARES[sense] = 0
