"""A whole decision: the search, then a look for a sure win and for a loop, neither of which a search sees reliably.

Each stage goes in short steps, and can stop between any two, or at a fault in one.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller
from cardwright.interpreter.kernel.hooks import TRUE_STATE, load_state
from cardwright.interpreter.kernel.memory import HAS_COPIES, HAS_PAYOFF, STEP_LIMIT, now, work
from cardwright.interpreter.kernel.moves import can_move, random_move
from cardwright.interpreter.kernel.search.breadth import (
    begin_lines,
    breadth,
    go_to_next_entry,
    try_next_move,
)
from cardwright.interpreter.kernel.search.descent import descend
from cardwright.interpreter.kernel.search.lines import (
    CHOSEN_MOVE,
    WAY_OUT,
    fetch_legal_move,
    fetch_move,
    first_entry,
    keep_move,
    lines,
)
from cardwright.interpreter.kernel.search.loops import (
    CAME_TO_END,
    WENT_ELSEWHERE,
    circle_loop,
    find_best_exit,
    find_loops,
    has_way_out,
    loop,
    loop_is_clearly_better,
    next_loop,
    node_of_move,
    unhurried_worth,
)
from cardwright.interpreter.kernel.search.search import (
    PATIENCE,
    begin_search,
    forgive_fault,
    load_root,
    search,
    simulate,
    stream_for,
)
from cardwright.interpreter.kernel.search.translation import find_kinds, note_kinds
from cardwright.interpreter.kernel.search.tree import MEAN_WORTH, start_walk, tree
from cardwright.interpreter.kernel.search.wins import begin_wins, take_up_a_win, try_the_win, winning

# Stages
SIMULATING = 0
LAYING_OUT = 1
KEEPING_UP = 2
LEAVING = 3
DECIDED = 4

# What the lines may take, in moves.
USUAL_EFFORT = 200
ROOT_EFFORT = 5000  # for the moves from the root, and for all near the end
EFFORT_A_SIMULATION = 50  # more, near the end
MOST_EFFORT = 100_000  # with the trials of wins

LOOPS_KEPT_UP = 4
LOOP_MOVES = 1000  # for which one is
ENDING_WORLDS = 8  # in which its end is judged
LOOP_WORLDS = 48  # in which it has to come round, if it is to be left


class rounds:
    entry: int  # the loop that is being kept up
    loops: int  # that have been
    worlds: int  # in which it has
    rival: int  # the worth that its end has to beat
    leaving: int  # the chosen move is on a loop, and there is a way out


def think(fuel: int) -> int:
    search.fuel = fuel
    return think_on()


def think_on() -> int:
    """Go on until the fuel is spent. Gives 1 at the end, with the true state back and the best move in `work`."""
    if search.stage == SIMULATING:
        forgive_fault()
    search.imagining = 0
    while search.stage != DECIDED:
        if search.fuel <= 0:
            return 0
        if search.stage == LAYING_OUT:
            lay_out_lines()
        elif search.stage == KEEPING_UP:
            keep_up_a_loop()
        elif search.stage == LEAVING:
            leave_the_loop()
        elif search.done < search.wanted and search.fruitless < PATIENCE:
            simulate()
        else:
            settle_on_move()
        search.imagining = 0
    fetch_move(CHOSEN_MOVE)
    if HAS_COPIES and search.viewer >= 0:
        load_root()
        note_kinds()
        load_state(TRUE_STATE)
        work.steps = STEP_LIMIT
        if not find_kinds():
            now.random = search.seed
            random_move()
    load_state(TRUE_STATE)
    return 1


def settle_on_move() -> None:
    load_root()
    now.random = stream_for(search.seed, search.done)
    start_walk()
    tree.settling = 1
    work.steps = STEP_LIMIT
    can_move()
    descend()
    keep_move(CHOSEN_MOVE)
    begin_wins()
    search.stage = DECIDED if search.viewer < 0 or search.hasty else LAYING_OUT
    if search.stage == LAYING_OUT:
        node = node_of_move(CHOSEN_MOVE)
        breadth.least_worth = MEAN_WORTH[node] if node else search.total // larger(search.done, 1)
        search.end_is_near |= search.done > 1 and search.worst == search.best
        begin_lines()


def lay_out_lines() -> None:
    if winning.entry:
        try_the_win()
        return
    going = lines.effort < effort_allowed()
    if going and breadth.at >= 0:
        try_next_move()
    elif (going or not winning.sure) and lines.effort < MOST_EFFORT and take_up_a_win():
        return
    elif not going or (winning.sure and not HAS_PAYOFF) or not go_to_next_entry():
        search.stage = DECIDED
        search.imagining = 0
        if winning.sure:
            choose_entry(first_entry(winning.sure))
        elif lines.size > 1 and not lines.sealed:
            look_at_loops()


def effort_allowed() -> int:
    if search.end_is_near:
        return smaller(ROOT_EFFORT + EFFORT_A_SIMULATION * search.done, MOST_EFFORT // 2)
    return USUAL_EFFORT if breadth.entry else ROOT_EFFORT


def choose_entry(entry: int) -> None:
    """It was legal in an imagined world, and so is in the true one, unless a rule looks at what is hidden."""
    search.stage = DECIDED
    load_root()
    if fetch_legal_move(entry):
        keep_move(CHOSEN_MOVE)


def look_at_loops() -> None:
    find_loops()
    rounds.entry = next_loop(0)
    if rounds.entry:
        load_root()
        rounds.leaving = loop.entry and has_way_out() and find_best_exit()
        rounds.rival = unhurried_worth(loop.exit_node if rounds.leaving else node_of_move(CHOSEN_MOVE))
        rounds.loops = 0
        begin_rounds(KEEPING_UP)


def begin_rounds(stage: int) -> None:
    search.stage = stage
    rounds.worlds = 0
    loop.total = 0


def keep_up_a_loop() -> None:
    """One that ends the game better than the search hopes to is the move to make."""
    if not rounds.worlds or (loop.outcome == CAME_TO_END and rounds.worlds < ENDING_WORLDS):
        rounds.worlds += 1
        circle_loop(rounds.entry, rounds.worlds - 1, LOOP_MOVES)
    elif loop.outcome == CAME_TO_END and loop.total > rounds.rival * ENDING_WORLDS:
        choose_entry(rounds.entry)
    else:
        rounds.entry = next_loop(rounds.entry)
        rounds.loops += 1
        begin_rounds(KEEPING_UP if rounds.entry and rounds.loops < LOOPS_KEPT_UP else LEAVING)


def leave_the_loop() -> None:
    if not rounds.worlds:
        rounds.leaving = rounds.leaving and (search.learnt or not loop_is_clearly_better())
    if not rounds.leaving or (rounds.worlds and loop.outcome == WENT_ELSEWHERE):
        search.stage = DECIDED
    elif rounds.worlds < LOOP_WORLDS:
        rounds.worlds += 1
        circle_loop(loop.entry, rounds.worlds - 1, LOOP_MOVES if rounds.worlds == 1 else 1)
    elif search.learnt:
        # A network may think well of a position that leads nowhere, so the plain search has to decide.
        load_state(TRUE_STATE)
        begin_search(search.seed, larger(search.done, 1), 0)
        search.plain = 1
    else:
        choose_entry(WAY_OUT)
