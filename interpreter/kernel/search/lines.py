"""Short lines of play from the root, in which the others have little or no say. wins.py and loops.py look at them.

They are laid out breadth first in one imagined world. An entry is a move after an earlier entry; entry 0 is the root.
"""

from cardwright.interpreter.kernel.basics import (
    Ints,
    Mask,
    Masks,
    bit,
    count,
    has,
    members,
    scratch,
    table,
    wrapadd,
    wrapmul,
)
from cardwright.interpreter.kernel.chance import GOLDEN
from cardwright.interpreter.kernel.looks import mixed
from cardwright.interpreter.kernel.memory import (
    ALWAYS_SEEN,
    ARGS,
    ARGUMENTS,
    CANCELLED,
    CARDS,
    DOWN,
    EXTRA_TURNS,
    FITTERS,
    HAS_LISTS,
    HOLDS,
    LISTS,
    ME,
    NUMBER_SLOTS,
    NUMBERS,
    ORDERED,
    PICKS,
    PLAYERS,
    RETURN_TO,
    SCREENED,
    SCREENS,
    SET_SLOTS,
    SETS,
    SKIPS,
    STEP_LIMIT,
    TAKES_SET,
    WHERE,
    ZONES,
    now,
    work,
)
from cardwright.interpreter.kernel.moves import can_move, is_on_offer, offered, walk_moves
from cardwright.interpreter.kernel.search.playout import any_move, horizon, play_on
from cardwright.interpreter.kernel.search.search import TOIL_A_MOVE, imagine_world, search, stream_for
from cardwright.interpreter.kernel.sifting import end_of_options, option_at

# By slot: 0 for a track that no rule reads, and for a variable that only holds the count of moves.
NUMBER_MATTERS: Ints = table()
SET_MATTERS: Ints = table()

LINE_ENTRIES = 4096
# Three more hold only a move from the root.
CHOSEN_MOVE = LINE_ENTRIES
WAY_OUT = LINE_ENTRIES + 1
EXIT_IN_HAND = LINE_ENTRIES + 2

LONGEST_LINE = 64
FEW_REPLIES = 8  # the ways in which the others may answer one move, if a line is to go on

LINE_BEFORE: Ints = scratch(LINE_ENTRIES)
LINE_OPTION: Ints = scratch(LINE_ENTRIES + 3)
LINE_ARGS: Ints = scratch((LINE_ENTRIES + 3) * ARGUMENTS)
LINE_SET: Masks = scratch(LINE_ENTRIES + 3)
TRAIL: Ints = scratch(LONGEST_LINE + 1)


class lines:
    size: int
    active: int  # whose turn it is at the root
    sealed: int  # the choice there is made at once with others
    substance: int  # of the root, in the world in hand
    replies: int  # the ways in which the others could have answered the latest move
    effort: int  # in moves


def open_world(index: int) -> None:
    """The same index gives the same world. World 0 has to come first, after anything else has loaded a state."""
    search.imagining = 1
    search.dealt = 0
    search.ready = search.ready and index
    imagine_world(stream_for(search.seed, -2 - index))
    lines.active = now.active
    lines.sealed = now.sealed
    lines.substance = digest_substance()
    work.steps = STEP_LIMIT
    charge_line(1)


def charge_line(moves: int) -> None:
    moves += (CARDS + ZONES + NUMBER_SLOTS + SET_SLOTS) // 256
    lines.effort += moves
    search.fuel -= moves


def digest_substance() -> int:
    """A digest of the cards and the tracks. The order of cards that the seat does not know is no part of it."""
    digest = 0
    for card in range(CARDS):
        digest = wrapadd(wrapmul(digest, GOLDEN), WHERE[card])
    digest = mixed(digest, 0)
    for zone in range(ZONES):
        if ORDERED[zone] and HOLDS[zone] & ~search.unknown:
            card = DOWN[CARDS + zone]
            while card < CARDS:
                digest = mixed(digest, CARDS if has(search.unknown, card) else card)
                card = DOWN[card]
    for slot in range(NUMBER_SLOTS):
        if NUMBERS[slot] and NUMBER_MATTERS[slot]:
            digest = mixed(mixed(digest, slot), NUMBERS[slot])
    for slot in range(SET_SLOTS):
        if SET_MATTERS[slot]:
            for member in members(SETS[slot]):
                digest = mixed(mixed(digest, slot), member)
    return digest


def digest_position() -> int:
    """A digest of all that decides what can happen next, but for the counts of moves, turns and rounds. Never 0."""
    digest = mixed(mixed(mixed(mixed(digest_substance(), now.block), now.prompt), now.source), now.phase)
    digest = mixed(digest, ((now.player * 32 + now.active) * 32 + now.next_turn) * 2 + now.backwards)
    for seat in range(PLAYERS):
        digest = mixed(mixed(digest, EXTRA_TURNS[seat]), 2 * SKIPS[seat] + has(now.everyone, seat))
    for depth in range(now.depth + 1):
        digest = mixed(mixed(digest, RETURN_TO[depth]), 2 * ME[depth] + CANCELLED[depth])
    return digest | 1


def shows_new_card() -> int:
    for zone in range(ZONES):
        if HOLDS[zone] & search.unknown and ALWAYS_SEEN[zone] & bit(search.seat):
            return 1
    return 0


def single_picks(option: int) -> int:
    """How many of its picks are of one thing each."""
    return PICKS[option] - TAKES_SET[option]


def keep_move(entry: int) -> None:
    LINE_OPTION[entry] = work.option
    LINE_SET[entry] = work.picked if TAKES_SET[work.option] else 0
    for level in range(ARGUMENTS):
        LINE_ARGS[entry * ARGUMENTS + level] = ARGS[level] if level < single_picks(work.option) else 0


def is_same_move(first: int, second: int) -> int:
    for level in range(ARGUMENTS):
        if LINE_ARGS[first * ARGUMENTS + level] != LINE_ARGS[second * ARGUMENTS + level]:
            return 0
    return LINE_OPTION[first] == LINE_OPTION[second] and LINE_SET[first] == LINE_SET[second]


def fetch_move(entry: int) -> None:
    work.option = LINE_OPTION[entry]
    work.picked = LINE_SET[entry]
    for level in range(ARGUMENTS):
        ARGS[level] = LINE_ARGS[entry * ARGUMENTS + level]


def fetch_legal_move(entry: int) -> int:
    """Gives 0 if it cannot be made here."""
    option = LINE_OPTION[entry]
    work.steps = STEP_LIMIT
    asked = 0
    if now.player >= 0 and can_move():
        for at in range(work.opening, end_of_options(now.prompt)):
            asked |= option_at(at) == option
    if not asked:
        return 0
    fetch_move(entry)
    for level in range(single_picks(option)):
        if not is_on_offer(level, offered(option, level)):
            return 0
    if not TAKES_SET[option]:
        return PICKS[option] or offered(option, 0) != 0
    pool: Mask = offered(option, PICKS[option] - 1)
    size = count(work.picked)
    fits = not work.picked & ~pool and work.least <= size and size <= work.most
    if HAS_LISTS and LISTS[option] and not FITTERS[option]():
        return 0
    return fits and (not SCREENED[option] or SCREENS[option]())


def moves_up_to(most: int) -> int:
    found = 0
    for at in range(work.opening, end_of_options(now.prompt)):
        work.steps = STEP_LIMIT
        if found < most:
            found += walk_moves(option_at(at), 0, most - found - 1)
    return found


def play_with_replies() -> None:
    """Make the move in `work`, and then the others' moves: those that are forced, and any of a few within the turn."""
    horizon.toil = 0
    start = now.moves
    lines.replies = 1
    play_on()
    while now.player >= 0 and now.player != search.seat and now.moves - start <= 4 * PLAYERS:
        in_turn = now.active == lines.active
        replies = lines.replies * moves_up_to(FEW_REPLIES + 1 if in_turn else 2)
        if replies > lines.replies and (not in_turn or replies > FEW_REPLIES or has_only_passed()):
            break
        lines.replies = replies
        any_move()
        play_on()
    charge_line(now.moves - start + horizon.toil // TOIL_A_MOVE)


def has_only_passed() -> int:
    return not now.sealed and digest_substance() == lines.substance


def first_entry(entry: int) -> int:
    while LINE_BEFORE[entry]:
        entry = LINE_BEFORE[entry]
    return entry


def trail_to(entry: int) -> int:
    """Fill TRAIL with its line, last move first, and give the length."""
    length = 0
    while entry:
        TRAIL[length] = entry
        length += 1
        entry = LINE_BEFORE[entry]
    return length
