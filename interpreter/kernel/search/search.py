"""Information-set Monte Carlo tree search, with one tree for the seat that decides.

Every simulation starts from a resampled state, so the true one is read only to see which moves are legal. A search
can stop between any two simulations, or at a fault in one, and go on later with the same result.

Fuel is the work that one call may do, in moves. Toil is the passes through the rules' loops, which burn fuel too.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller
from cardwright.interpreter.kernel.basics import Ints, Mask, bit, has, members, scratch, wrapadd, wrapmul
from cardwright.interpreter.kernel.chance import GOLDEN, scramble
from cardwright.interpreter.kernel.codes import UNFINISHED
from cardwright.interpreter.kernel.hooks import (
    SEEN_STATE,
    TRUE_STATE,
    WORLD_STATE,
    load_state,
    load_unwatched,
    payoff,
    redraw_secrets,
    save_state,
    save_unwatched,
)
from cardwright.interpreter.kernel.memory import (
    ALL_CARDS,
    HAS_COPIES,
    HAS_PAYOFF,
    KNOWN,
    NUMBER_SLOTS,
    PLAYERS,
    SET_SLOTS,
    STEP_LIMIT,
    now,
    work,
)
from cardwright.interpreter.kernel.moves import can_move, commit
from cardwright.interpreter.kernel.resample import deal_places, places_to_deal, rename_cards, resample, sort_copies
from cardwright.interpreter.kernel.search.descent import descend
from cardwright.interpreter.kernel.search.evaluation import CHANCES, EVEN_CHANCE, SIDES, call_it_even, judge_chances
from cardwright.interpreter.kernel.search.playout import (
    horizon,
    note_standings,
    play_a_stretch,
    play_on,
    play_out,
    set_horizon,
    within_horizon,
)
from cardwright.interpreter.kernel.search.tree import PATH_SEAT, child_with, credit_path, plant_tree, start_walk, tree
from cardwright.interpreter.kernel.subsets import numbering

EARLIER_SEATS = -0x8000000000000  # a key that no step has
POINT = 1000  # what a point of payoff is worth
WORLD_USES = 2  # simulations for each deal of the unknown cards
DARING = 30  # sixteenths of the mean distance of a result from the mean result
PATIENCE = 8  # where every game runs on to the horizon, and is worth the same there, a search gives up
LEAST_SPREAD = 1000
TOIL_A_MOVE = 100  # passes through loops that burn as much fuel as a move
TOIL_A_SIMULATION = 20_000  # and that count as one more simulation, so that a bot answers in the busiest game
SLOTS_A_SIMULATION = 100_000  # of the state, which each simulation copies
HASTE = 64  # a result after this many moves is worth half as much, so a bot wins soon and loses late

WORTHS: Ints = scratch(PLAYERS)
CHANCE_SUMS: Ints = scratch(PLAYERS)


class search:
    viewer: int  # or -1, to search the true state
    seed: int
    wanted: int
    done: int
    fuel: int  # the moves that may still be made in this call
    imagining: int  # a fault now is in an imagined game
    ready: int  # SEEN_STATE is saved
    dealt: int  # the simulations that may still use WORLD_STATE
    unknown: Mask
    places: int
    fruitless: int  # simulations that learnt nothing, or far below 0 once one has
    start: int  # `now.moves` at the root
    turn: int  # the same of `now.turn_number`
    stage: int  # see decision.py
    hasty: int  # in self-play, where more games are worth more than better ones
    learnt: int  # a network has judged the simulations
    plain: int  # none may
    end_is_near: int  # an imagined game has ended in this turn, or has been won before the seat's next is over
    # Of what the simulations were worth to the seat that decides.
    seat: int
    total: int
    distance: int
    worst: int
    best: int


def stream_for(seed: int, index: int) -> int:
    """A seed for one of many uses of another."""
    return scramble(wrapadd(scramble(seed), wrapmul(index + 1, GOLDEN))) >> 1


def begin_search(seed: int, simulations: int, peeking: int) -> None:
    save_state(TRUE_STATE)
    plant_tree()
    set_horizon()
    search.seat = now.player
    search.viewer = -1 if peeking else now.player
    search.seed = seed ^ now.moves  # a position that comes again gets new luck
    search.wanted = simulations
    search.start = now.moves
    search.turn = now.turn_number
    search.stage = 0  # SIMULATING
    search.hasty = 0
    search.learnt = 0
    search.plain = 0
    search.end_is_near = 0
    search.done = 0
    search.fruitless = 0
    search.imagining = 0
    search.ready = 0
    search.dealt = 0
    search.total = 0
    search.distance = 0
    for seat in range(PLAYERS):
        CHANCE_SUMS[seat] = 0


def forgive_fault() -> None:
    """A rule that fails in an imagined game says nothing for or against the moves that led there."""
    if search.imagining:
        call_it_even()
        for seat in range(PLAYERS):
            WORTHS[seat] = (search.total // larger(search.done, 1)) if HAS_PAYOFF else EVEN_CHANCE
        learn()


def load_root() -> None:
    """The true state, but that no search may depend on which copy has which index."""
    load_state(TRUE_STATE)
    if HAS_COPIES and search.viewer >= 0:
        sort_copies(search.viewer)


def start_simulation() -> None:
    search.imagining = 1
    horizon.toil = 0
    horizon.lingerer = search.seat
    horizon.lingered = 0
    numbering.tested = 0
    start_walk()
    tree.settling = 0
    tree.daring = larger(search.distance // larger(search.done, 1), LEAST_SPREAD) * DARING >> 4
    imagine_world(stream_for(search.seed, search.done))
    work.steps = STEP_LIMIT
    if now.sealed and search.viewer >= 0:
        choose_for_earlier_seats()


def charge_simulation() -> None:
    search.fuel -= now.moves - search.start + 1 + horizon.toil // TOIL_A_MOVE
    search.wanted -= horizon.toil // TOIL_A_SIMULATION + (NUMBER_SLOTS + SET_SLOTS) // SLOTS_A_SIMULATION


def simulate() -> None:
    start_simulation()
    novel = 0
    if can_move():
        note_standings()
        while tree.node and (tree.lasting or not tree.grown) and within_horizon():
            descend()
            novel |= tree.lasting and tree.grown
            play_on()
            if not now.sealed or not now.committed:
                tree.lasting = 0
        if search.viewer < 0:
            play_out()
        else:
            play_a_stretch()
    moves = now.moves - search.start
    charge_simulation()
    if not HAS_PAYOFF or search.viewer < 0:
        judge_chances()
    for seat in range(PLAYERS):
        if HAS_PAYOFF:
            WORTHS[seat] = payoff(seat) * POINT
        else:
            own = moves_in_a_row(seat)
            WORTHS[seat] = EVEN_CHANCE + (CHANCES[seat] - EVEN_CHANCE) * HASTE // (HASTE + moves - own) - own
    learn()
    if search.worst != search.best or (now.moves < horizon.moves and now.ending != UNFINISHED):
        search.fruitless = -larger(search.wanted, 0)
    elif not novel:
        search.fruitless += 1


def moves_in_a_row(seat: int) -> int:
    """Haste is about the time that a rival has to act or to go wrong, and the seat's own moves in a row give none."""
    return horizon.lingered if SIDES > 1 and seat == search.seat else 0


def choose_for_earlier_seats() -> None:
    """Those who have chosen unseen are taken to choose as well as those yet to, or the seats' order would matter."""
    for seat in members(now.committed & ~bit(search.viewer)):
        now.player = seat
        if can_move():
            tree.node = child_with(1, EARLIER_SEATS)
            descend()
            commit()
    now.player = search.viewer
    tree.node = 1


def others_have_chosen() -> int:
    return search.viewer >= 0 and now.sealed and now.committed & ~bit(search.viewer) != 0


def imagine_world(stream: int) -> None:
    work.steps = STEP_LIMIT
    if search.dealt:
        search.dealt -= 1
        load_unwatched(WORLD_STATE)
        now.random = stream
        return
    if search.ready:
        load_unwatched(SEEN_STATE)
        if others_have_chosen():
            load_state(SEEN_STATE)
    else:
        load_root()
    now.random = stream
    if search.viewer < 0:
        now.watching = 0
    elif not search.ready or others_have_chosen():
        # Choices made unseen have to be made again, which takes the whole of `resample`.
        resample(search.viewer)
        search.unknown = ALL_CARDS & ~KNOWN[search.viewer]
        search.places = places_to_deal(search.viewer, search.unknown)
        if not search.ready:
            save_state(SEEN_STATE)
            search.ready = 1
    else:
        if search.unknown:
            deal_places(search.viewer, search.unknown, search.places)
            rename_cards(search.unknown)
        redraw_secrets(search.viewer)
    now.watching = 0
    save_unwatched(WORLD_STATE)
    search.dealt = WORLD_USES - 1


def learn() -> None:
    for at in range(tree.path):
        credit_path(at, WORTHS[PATH_SEAT[at]])
    if search.viewer < 0:
        for seat in range(PLAYERS):
            CHANCE_SUMS[seat] += CHANCES[seat]
    if now.player < 0 and now.turn_number <= search.turn + PLAYERS:
        search.end_is_near |= now.turn_number == search.turn or has(now.winners, search.seat)
    worth = WORTHS[search.seat]
    search.worst = smaller(search.worst, worth) if search.done else worth
    search.best = larger(search.best, worth) if search.done else worth
    search.done += 1
    search.total += worth
    off = worth - search.total // search.done
    search.distance += larger(off, -off)
    search.imagining = 0
