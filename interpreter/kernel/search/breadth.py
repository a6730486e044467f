"""Laying out the lines of lines.py, one move a step, so that it can stop for fuel or at a fault and go on."""

from cardwright.interpreter.kernel.arithmetic import larger
from cardwright.interpreter.kernel.basics import Ints, count, has, scratch
from cardwright.interpreter.kernel.hooks import TRIAL_STATE, WORLD_STATE, load_unwatched, payoff, save_unwatched
from cardwright.interpreter.kernel.memory import HAS_PAYOFF, PICKS, SCREENED, STEP_LIMIT, now, work
from cardwright.interpreter.kernel.moves import can_move, offered, walk_moves
from cardwright.interpreter.kernel.search.lines import (
    LINE_BEFORE,
    LINE_ENTRIES,
    LONGEST_LINE,
    TRAIL,
    digest_position,
    fetch_legal_move,
    has_only_passed,
    keep_move,
    lines,
    open_world,
    play_with_replies,
    shows_new_card,
    trail_to,
)
from cardwright.interpreter.kernel.search.playout import sets_to_screen
from cardwright.interpreter.kernel.search.search import POINT, search
from cardwright.interpreter.kernel.sifting import end_of_options, option_at
from cardwright.interpreter.kernel.subsets import numbering, screen_set

NO_WIN = -0x4000000000000000
BUCKETS = 4 * LINE_ENTRIES
ANSWERED_EFFORT = 16  # more for a move that the others could answer, since it is seldom a sure win
TESTS_A_MOVE = 8  # sets or picks that are tested, for as much effort

# What a line has depended on.
ON_LUCK = 1
ON_REPLIES = 2  # a choice of another seat's, made at random
ON_OTHERS = 4  # a move of another seat's that is an entry
ON_NEWS = 8  # a card that the seat did not know

LINE_POSITION: Ints = scratch(LINE_ENTRIES)  # or 0 where the game is over
FIRST_THERE: Ints = scratch(LINE_ENTRIES)  # the first entry with that position, which alone is gone on from
DEPENDS: Ints = scratch(LINE_ENTRIES)
LINE_MOVES: Ints = scratch(LINE_ENTRIES)  # of all seats
MOVES_TRIED: Ints = scratch(LINE_ENTRIES)  # from there; only some of them became entries
END_WORTH: Ints = scratch(LINE_ENTRIES)  # or NO_WIN
BUCKET: Ints = scratch(BUCKETS)  # an entry by its position; stale unless LINE_POSITION agrees


class breadth:
    entry: int  # whose moves are being tried; TRIAL_STATE holds its state
    at: int  # among the options of its prompt, or -1 when there are no more
    number: int  # among that option's moves
    in_world: int  # WORLD_STATE is that of the lines
    least_worth: int  # of an end that counts as a win


def begin_lines() -> None:
    lines.size = 1
    lines.effort = 0
    breadth.entry = 0
    breadth.in_world = 0
    DEPENDS[0] = 0
    LINE_MOVES[0] = 0
    FIRST_THERE[0] = 0
    LINE_POSITION[0] = 0
    go_to_entry()


def go_to_next_entry() -> int:
    """Gives 0 if none is left."""
    breadth.entry += 1
    while breadth.entry < lines.size and (
        FIRST_THERE[breadth.entry] != breadth.entry or not LINE_POSITION[breadth.entry]
    ):
        breadth.entry += 1
    if breadth.entry < lines.size:
        go_to_entry()
    return breadth.entry < lines.size


def go_to_entry() -> None:
    breadth.at = -1
    breadth.number = 0
    MOVES_TRIED[breadth.entry] = 0
    if not breadth.in_world:
        open_world(0)
        breadth.in_world = 1
    search.imagining = 1
    load_unwatched(WORLD_STATE)
    length = trail_to(breadth.entry)
    for back in range(length):
        if not fetch_legal_move(TRAIL[length - 1 - back]):
            return
        play_with_replies()
    if not length:
        LINE_POSITION[0] = digest_position()
    work.steps = STEP_LIMIT
    if now.player >= 0 and length < LONGEST_LINE and can_move():
        save_unwatched(TRIAL_STATE)
        breadth.at = work.opening


def try_next_move() -> None:
    search.imagining = 1
    load_unwatched(TRIAL_STATE)
    at = breadth.at
    breadth.at = -1  # a fault in listing the moves ends the list
    work.steps = STEP_LIMIT
    numbering.tested = 0
    can_move()
    while at < end_of_options(now.prompt) and not find_next_move(option_at(at)):
        at += 1
        breadth.number = 0
    lines.effort += (STEP_LIMIT - work.steps + numbering.tested) // TESTS_A_MOVE
    if at == end_of_options(now.prompt) or lines.size == LINE_ENTRIES:
        return
    breadth.at = at
    MOVES_TRIED[breadth.entry] += 1
    keep_move(lines.size)
    depends = DEPENDS[breadth.entry] | ON_OTHERS * (now.player != search.seat)
    luck = now.random
    play_with_replies()
    lucky = now.random != luck and lines.replies == 1
    lines.effort += ANSWERED_EFFORT * (lines.replies > 1)
    if now.player < 0 or not (now.sealed or (lucky and depends & ON_LUCK)):
        note_entry(depends | ON_LUCK * lucky | ON_REPLIES * (lines.replies > 1))


def find_next_move(option: int) -> int:
    work.option = option
    if PICKS[option] > 1 or not SCREENED[option]:
        breadth.number += 1
        return walk_moves(option, 0, breadth.number - 1) == breadth.number
    total = sets_to_screen(option, offered(option, 0))
    while breadth.number < total:
        breadth.number += 1
        if screen_set(option, breadth.number - 1):
            return 1
    return 0


def note_entry(depends: int) -> None:
    """Keep the move just made if it has won, or if the line can go on."""
    entry = lines.size
    LINE_POSITION[entry] = 0
    FIRST_THERE[entry] = entry
    END_WORTH[entry] = NO_WIN
    if now.player < 0:
        search.end_is_near |= now.ending > 0
        END_WORTH[entry] = worth_of_win()
        if END_WORTH[entry] == NO_WIN or depends & ON_OTHERS:
            return
    elif (now.player == search.seat and not depends & ON_OTHERS) or has_only_passed():
        place_entry(entry, digest_position())
        depends |= ON_NEWS * shows_new_card()
    else:
        return
    LINE_BEFORE[entry] = breadth.entry
    DEPENDS[entry] = depends
    LINE_MOVES[entry] = now.moves - search.start
    MOVES_TRIED[entry] = 0
    lines.size += 1


def place_entry(entry: int, digest: int) -> None:
    bucket = digest // 2 % BUCKETS
    earlier = 0 if digest == LINE_POSITION[0] else BUCKET[bucket]
    if earlier < entry and LINE_POSITION[earlier] == digest and FIRST_THERE[earlier] == earlier:
        FIRST_THERE[entry] = earlier
    else:
        BUCKET[bucket] = entry
    LINE_POSITION[entry] = digest


def worth_of_win() -> int:
    """For a payoff, a win is an end that beats what the search hopes for; without rivals to beat, all that it saw."""
    if now.player >= 0 or now.ending <= 0:
        return NO_WIN
    won = has(now.winners, search.seat)
    if not HAS_PAYOFF:
        return -count(now.winners) if won else NO_WIN
    work.steps = STEP_LIMIT
    worth = payoff(search.seat) * POINT
    least = breadth.least_worth if won and now.losers else larger(breadth.least_worth + 1, search.best)
    return worth if worth >= least else NO_WIN
