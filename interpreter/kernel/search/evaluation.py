"""What an imagined game is worth to each seat, whether it ended or was cut short."""

from cardwright.interpreter.kernel.arithmetic import larger
from cardwright.interpreter.kernel.basics import Ints, given, has, members, scratch
from cardwright.interpreter.kernel.memory import ALL_SEATS, PLAYERS, TEAM, TEAMS, now

CERTAIN: int = given()  # the chance of a seat that has won
HAS_STANDING: int = given()
IS_RACE: int = given()  # the only way to win is to bring the standing up to a mark

SIDES = TEAMS if TEAMS else PLAYERS
EVEN_CHANCE = CERTAIN // (SIDES if SIDES > 1 else 2)

CHANCES: Ints = scratch(PLAYERS)
STANDINGS: Ints = scratch(PLAYERS)


def standing(seat: int) -> int:
    """How near a seat is to winning, in the game's own units. lower/playtests/heuristic.py works it out."""
    return 0


def call_it_even() -> None:
    for seat in range(PLAYERS):
        CHANCES[seat] = EVEN_CHANCE


def judge_chances() -> None:
    if now.ending > 0 and (now.winners or now.losers):
        for seat in range(PLAYERS):
            CHANCES[seat] = CERTAIN * has(now.winners, seat)
    elif now.ending <= 0 and HAS_STANDING:
        guess_chances()
    else:
        call_it_even()


def guess_chances() -> None:
    """A lead counts for more the larger it is beside the standings themselves, and never for a certain win."""
    widest = 0
    for seat in range(PLAYERS):
        STANDINGS[seat] = standing(seat)
        widest = larger(widest, larger(STANDINGS[seat], -STANDINGS[seat]))
    total = 0
    for seat in range(PLAYERS):
        ours = STANDINGS[seat]
        for partner in members(TEAM[seat]):
            ours = larger(ours, STANDINGS[partner])
        theirs = -widest if SIDES > 1 else 0
        for rival in members(ALL_SEATS & ~TEAM[seat]):
            theirs = larger(theirs, STANDINGS[rival])
        lead = ours - theirs
        CHANCES[seat] = CERTAIN // 2 + CERTAIN // 2 * lead // (larger(lead, -lead) + widest // 4 + 2)
        total += CHANCES[seat] if seat < SIDES else 0
    if SIDES > 2:
        for seat in range(PLAYERS):
            CHANCES[seat] = CHANCES[seat] * CERTAIN // total
