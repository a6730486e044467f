"""Running blocks, calling actions, passing the turn and ending the game."""

from cardwright.interpreter.kernel.basics import Mask, bit, emit, has, lowest, members
from cardwright.interpreter.kernel.codes import (
    BROUGHT_BACK,
    ELIMINATED,
    EXTRA_TURN,
    RUNAWAY,
    SKIPPED,
    TOO_DEEP,
    TURN,
    UNFINISHED,
)
from cardwright.interpreter.kernel.hooks import fail, refresh_sight, sitting_out
from cardwright.interpreter.kernel.memory import (
    ALL_SEATS,
    BLOCKS,
    CANCELLED,
    DEPTH,
    EXTRA_TURNS,
    ME,
    MOVE_LIMIT,
    PLAYERS,
    RETURN_TO,
    SITS_OUT,
    SKIPS,
    STEP_LIMIT,
    TEAM,
    TEAMS,
    now,
    work,
)


def advance() -> None:
    """Run until somebody has to decide or the game is over."""
    work.steps = STEP_LIMIT
    block = now.block
    while block:
        block = BLOCKS[block]()
    if now.watching:
        refresh_sight()


def play() -> None:
    """Make the move that stands in `work`, which has to be legal."""
    now.moves += 1
    advance()


def spend(place: int) -> None:
    work.steps -= 1
    if work.steps < 0:
        fail(RUNAWAY, place)


def wait(block: int) -> int:
    now.block = block
    if now.moves >= MOVE_LIMIT:
        finish(0, 0, UNFINISHED - 1)
    return 0


def enter(seat: int, return_to: int, place: int) -> None:
    depth = now.depth + 1
    if depth >= DEPTH:
        fail(TOO_DEEP, place)
    now.depth = depth
    ME[depth] = seat
    RETURN_TO[depth] = return_to


def leave() -> int:
    depth = now.depth
    block = RETURN_TO[depth]
    RETURN_TO[depth] = 0
    ME[depth] = 0
    CANCELLED[depth] = 0
    now.depth = depth - 1
    return block


def finish(winners: Mask, losers: Mask, place: int) -> int:
    now.winners = winners
    now.losers = losers
    now.ending = place + 1
    now.player = -1
    now.block = 0
    return 0


def with_teams(seats: Mask) -> Mask:
    for seat in members(seats):
        seats |= TEAM[seat]
    return seats


def win(seats: Mask, place: int) -> int:
    seats = with_teams(seats)
    # Where there are rivals, a win for all is a win for none.
    if not seats or (seats == ALL_SEATS and PLAYERS > 1 and TEAMS != 1):
        return finish(0, 0, place)
    return finish(seats, ALL_SEATS & ~seats, place)


def lose(seats: Mask, place: int) -> int:
    seats = with_teams(seats)
    if seats == ALL_SEATS:
        return finish(0, seats, place)
    return win(ALL_SEATS & ~seats, place)


def unite(winners: Mask, losers: Mask, lost: int, place: int) -> int:
    """End the game by all of an ending's verdicts. Whoever is named both ways has lost."""
    winners = with_teams(winners) & ~with_teams(losers)
    if lost and not winners:
        return lose(losers, place)
    return win(winners, place)


def one_of_each_team(seats: Mask) -> Mask:
    found: Mask = 0
    for seat in members(seats):
        if not found & TEAM[seat]:
            found |= bit(seat)
    return found


def playing() -> Mask:
    """The seats that have turns and actions."""
    return now.everyone & ~sitting_out()


def sits_out(seat: int) -> int:
    """Whether the action that is due from a seat is missed."""
    if has(playing() if SITS_OUT else now.everyone, seat) or work.old_timing:
        return 0
    now.missed += 1
    return 1


def idle_passes(so_far: int, moves_before: int, missed_before: int) -> int:
    """How many passes of a loop in a row have missed an action and asked nobody anything."""
    return so_far + 1 if now.moves == moves_before and now.missed != missed_before else 0


def spins(idle: int) -> int:
    """A loop that hands the action round the table would have come to a player who is in by now."""
    if idle < PLAYERS:
        return 0
    now.missed += 1
    return 1


def nobody_is_left() -> int:
    """Whether a round has gone by with no move, and none can come."""
    return not now.everyone and now.missed > 0 and now.moves == now.moves_before_round


def next_among(group: Mask, after: Mask) -> Mask:
    """The first of a group after one seat, in the direction of play; that seat comes last. After nobody, the lowest."""
    if not group:
        return group
    if not after:
        return bit(lowest(group))
    step = PLAYERS - 1 if now.backwards else 1
    seat = (lowest(after) + step) % PLAYERS
    while not has(group, seat):
        seat = (seat + step) % PLAYERS
    return bit(seat)


def neighbour(seat: int, step: int) -> int:
    """The nearest seat still in the game: to the left for 1, to the right for -1, in the direction of play for 0."""
    if SITS_OUT and step == 0:
        following = next_among(playing(), bit(seat))
        return lowest(following) if following else seat
    if step == 0:
        step = -1 if now.backwards else 1
    if now.everyone == ALL_SEATS:
        seat += step
        return 0 if seat == PLAYERS else PLAYERS - 1 if seat < 0 else seat
    for _ in range(PLAYERS):
        seat += step
        if seat == PLAYERS:
            seat = 0
        elif seat < 0:
            seat = PLAYERS - 1
        if has(now.everyone, seat):
            break
    return seat


def settle_turn() -> None:
    """Decide whose turn it is about to be."""
    if now.next_turn:
        now.active = now.next_turn - 1
        now.next_turn = 0
    if SITS_OUT:
        if not has(playing(), now.active):
            now.active = neighbour(now.active, 0)
    elif now.everyone != ALL_SEATS and not has(now.everyone, now.active):
        now.active = neighbour(now.active, 0)


def begin_turn() -> None:
    now.turn_number += 1
    now.moves_before_turn = now.moves
    emit(TURN, now.active)


def pass_turn() -> None:
    seat = now.active
    if now.next_turn:
        return
    if EXTRA_TURNS[seat] and (has(playing() if SITS_OUT else now.everyone, seat) or work.old_timing):
        EXTRA_TURNS[seat] -= 1
        return
    seat = neighbour(seat, 0)
    while SKIPS[seat]:
        SKIPS[seat] -= 1
        emit(SKIPPED, seat)
        seat = neighbour(seat, 0)
    now.active = seat


def extra_turn(seats: Mask) -> None:
    for seat in members(seats):
        EXTRA_TURNS[seat] += 1
        emit(EXTRA_TURN, seat)


def skip(seats: Mask) -> None:
    for seat in members(seats):
        SKIPS[seat] += 1


def eliminate(seats: Mask) -> None:
    for seat in members(seats & now.everyone):
        emit(ELIMINATED, seat)
    now.everyone &= ~seats


def bring_back(seats: Mask) -> None:
    for seat in members(seats & ~now.everyone):
        emit(BROUGHT_BACK, seat)
        EXTRA_TURNS[seat] = 0
        SKIPS[seat] = 0
    now.everyone |= seats
