"""Leaving a loop that gains nothing.

A search has no memory, and to it a move that can be taken back is as good as whatever could follow. So such a move has
to be clearly better than the best way out, and one that changes nothing is never better. A loop that comes to something
if it is kept up, such as a stalemate after three passes, is judged by that.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller, square_root
from cardwright.interpreter.kernel.basics import Ints, Mask, bit, count, has, scratch
from cardwright.interpreter.kernel.hooks import payoff
from cardwright.interpreter.kernel.memory import ARGUMENTS, CARDS, HAS_PAYOFF, OPTIONS, STEP_LIMIT, TAKES_SET, now, work
from cardwright.interpreter.kernel.moves import can_move
from cardwright.interpreter.kernel.search.breadth import (
    DEPENDS,
    FIRST_THERE,
    LINE_POSITION,
    MOVES_TRIED,
    ON_NEWS,
    ON_OTHERS,
    ON_REPLIES,
    breadth,
    find_next_move,
)
from cardwright.interpreter.kernel.search.evaluation import CHANCES, judge_chances
from cardwright.interpreter.kernel.search.lines import (
    CHOSEN_MOVE,
    EXIT_IN_HAND,
    LINE_ARGS,
    LINE_BEFORE,
    LINE_ENTRIES,
    LINE_OPTION,
    LINE_SET,
    WAY_OUT,
    digest_position,
    fetch_legal_move,
    first_entry,
    is_same_move,
    keep_move,
    lines,
    open_world,
    play_with_replies,
    single_picks,
)
from cardwright.interpreter.kernel.search.search import POINT, search
from cardwright.interpreter.kernel.search.tree import FIRST_CHILD, NODE_KEY, SIBLING, VISITS, WON, WORTH
from cardwright.interpreter.kernel.sifting import end_of_options, option_at

EXITS_WEIGHED = 1024

# What comes of keeping a loop up.
WENT_ELSEWHERE = 0
CAME_ROUND = 1
CAME_TO_END = 2  # the game, by the seat's own moves

WAY_BACK: Ints = scratch(LINE_ENTRIES)  # by first entry at a position: the next on a way to the root, or 0
LOOPING_MOVES: Ints = scratch(LINE_ENTRIES)  # the same: how many of its moves have such a way


class loop:
    entry: int  # of the move that the search chose, if there is a way back after it
    way_out: int  # the first entry towards an exit, where the root has none of its own
    outcome: int
    total: int  # the worth of the ends that it has come to
    exit_node: int  # the tree's for the best exit, or 0


def comes_round(entry: int) -> int:
    there = FIRST_THERE[entry]
    return LINE_POSITION[entry] and not DEPENDS[entry] & (ON_REPLIES | ON_NEWS) and (not there or WAY_BACK[there])


def find_loops() -> None:
    for entry in range(lines.size):
        WAY_BACK[entry] = 0
        LOOPING_MOVES[entry] = 0
    found = 1
    while found:
        found = 0
        for entry in range(1, lines.size):
            if not WAY_BACK[LINE_BEFORE[entry]] and comes_round(entry):
                WAY_BACK[LINE_BEFORE[entry]] = entry
                found = 1
    loop.entry = 0
    for entry in range(1, lines.size):
        if comes_round(entry):
            LOOPING_MOVES[LINE_BEFORE[entry]] += 1
            if not LINE_BEFORE[entry] and is_same_move(entry, CHOSEN_MOVE):
                loop.entry = entry


def has_way_out() -> int:
    """Whether there is a better one than the chosen move. The nearest is taken, so that following it cannot circle."""
    for entry in range(lines.size):
        if WAY_BACK[entry] and LOOPING_MOVES[entry] < MOVES_TRIED[entry] and not DEPENDS[entry] & ON_OTHERS:
            loop.way_out = first_entry(entry) if entry else 0
            return loop.way_out != loop.entry
    return 0


def find_best_exit() -> int:
    """At the root. It is left in WAY_OUT; gives 0 if there is none."""
    work.steps = STEP_LIMIT
    can_move()
    loop.exit_node = -1
    left = smaller(MOVES_TRIED[0], EXITS_WEIGHED)
    for at in range(work.opening, end_of_options(now.prompt)):
        breadth.number = 0
        while left and find_next_move(option_at(at)):
            left -= 1
            work.steps = STEP_LIMIT
            keep_move(EXIT_IN_HAND)
            node = node_of_move(EXIT_IN_HAND)
            if (loop.exit_node < 0 or VISITS[node] > VISITS[loop.exit_node]) and is_exit(EXIT_IN_HAND):
                loop.exit_node = node
                keep_move(WAY_OUT)
    return loop.exit_node >= 0


def is_exit(move: int) -> int:
    for entry in range(1, lines.size):
        if LINE_BEFORE[entry]:
            break
        if comes_round(entry) and entry != loop.way_out and is_same_move(entry, move):
            return 0
    return 1


def loop_is_clearly_better() -> int:
    node = node_of_move(CHOSEN_MOVE)
    if not FIRST_THERE[loop.entry] or not node or not loop.exit_node:
        return 0
    margin = 2 * search.distance // search.done // square_root(VISITS[node])
    return unhurried_worth(node) > unhurried_worth(loop.exit_node) + margin


def unhurried_worth(node: int) -> int:
    """With nothing for losing late. A move that was not tried is taken to be a usual one."""
    if not node:
        return search.total // larger(search.done, 1)
    return (WORTH[node] if HAS_PAYOFF else WON[node]) // VISITS[node]


def node_of_move(entry: int) -> int:
    """Or 0 if the search has not tried it."""
    option = LINE_OPTION[entry]
    node = tried_child(1, option + OPTIONS * search.seat)
    for level in range(single_picks(option)):
        node = tried_child(node, LINE_ARGS[entry * ARGUMENTS + level])
    if TAKES_SET[option]:
        left: Mask = LINE_SET[entry]
        node = tried_child(node, count(left))
        while node and left:
            best = 0
            child = FIRST_CHILD[node]
            while child:
                card = NODE_KEY[child]
                if card >= 0 and card < CARDS and has(left, card) and VISITS[child] > VISITS[best]:
                    best = child
                child = SIBLING[child]
            node = best
            left &= ~bit(NODE_KEY[node])
    return node


def tried_child(parent: int, key: int) -> int:
    node = FIRST_CHILD[parent]
    while node and NODE_KEY[node] != key:
        node = SIBLING[node]
    return node if VISITS[node] else 0


def circle_loop(first: int, world: int, moves: int) -> None:
    """Keep up the loop that starts with this entry, for at least so many moves, and leave what came of it in `loop`."""
    loop.outcome = WENT_ELSEWHERE  # which a fault counts as, too
    breadth.in_world = 0
    open_world(world)
    start = digest_position()
    alone = 1
    while now.moves - search.start < moves and now.player >= 0:
        entry = first
        while entry and now.player >= 0:
            alone &= now.player == search.seat
            if not fetch_legal_move(entry):
                return
            play_with_replies()
            if lines.replies > 1:
                return
            entry = WAY_BACK[FIRST_THERE[entry]] if FIRST_THERE[entry] else 0
        if now.player >= 0 and digest_position() != start:
            return
    if now.ending <= 0:
        loop.outcome = CAME_ROUND
    elif alone:
        work.steps = STEP_LIMIT
        judge_chances()
        loop.total += payoff(search.seat) * POINT if HAS_PAYOFF else CHANCES[search.seat]
        loop.outcome = CAME_TO_END


def next_loop(after: int) -> int:
    """The next entry from the root that has a way back, or 0."""
    for entry in range(after + 1, lines.size):
        if not LINE_BEFORE[entry] and comes_round(entry):
            return entry
    return 0
