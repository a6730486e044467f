"""The expert's search. It is the bot's, but that an imagined game stops as soon as the network can judge it.

That is at the first calm position (see calm.py), and the tree ends with the turn. Of the seat's own further moves in
that turn, for as long as nothing unforeseen happens, it counts on the best.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller
from cardwright.interpreter.kernel.basics import Ints, Mask, bit, members, scratch
from cardwright.interpreter.kernel.hooks import payoff
from cardwright.interpreter.kernel.learn.calm import LUCKY, PILE_COUNT, PILES, has_tricks, is_calm, only_stops
from cardwright.interpreter.kernel.learn.habits import HAS_TRUMPS, follow_habit
from cardwright.interpreter.kernel.learn.network import net, squash, weigh_inputs
from cardwright.interpreter.kernel.learn.senses import SENSE_COUNT, SPREAD, USUAL, WHOLE, sense_position, sensing
from cardwright.interpreter.kernel.learn.threats import play_a_winning_move
from cardwright.interpreter.kernel.memory import (
    ALWAYS_SEEN,
    HAS_PAYOFF,
    HOLDS,
    PLAYERS,
    STEP_LIMIT,
    now,
    work,
)
from cardwright.interpreter.kernel.moves import can_move
from cardwright.interpreter.kernel.search.decision import SIMULATING, think_on
from cardwright.interpreter.kernel.search.descent import descend
from cardwright.interpreter.kernel.search.evaluation import (
    CERTAIN,
    CHANCES,
    EVEN_CHANCE,
    HAS_STANDING,
    IS_RACE,
    SIDES,
    judge_chances,
)
from cardwright.interpreter.kernel.search.playout import any_move, horizon, play_on, within_horizon
from cardwright.interpreter.kernel.search.search import (
    DARING,
    POINT,
    WORTHS,
    charge_simulation,
    forgive_fault,
    learn,
    moves_in_a_row,
    search,
    start_simulation,
)
from cardwright.interpreter.kernel.search.tree import (
    FIRST_CHILD,
    MEAN_WORTH,
    NODES,
    PATH,
    PATH_SEAT,
    SIBLING,
    VISITS,
    tree,
)

LONGEST_WAIT = 4 * PLAYERS + 32  # moves, for a calm position
INPUTS_A_MOVE = 28  # that burn as much fuel
EAGERNESS = 4  # tries for a move that does more than stop
# In sixteenths: what the hand's outcome counts for in a game of tricks, beside the network, which trumps confuse.
PLAYED_OUT = 14 if HAS_TRUMPS else 7
DEAL_USES = 4  # simulations for each deal of the unknown cards
LEAST_DOUBT = 16  # in 256ths of `worth_unit`; as LEAST_SPREAD
FIRST_COUNTS = 6  # visits, for which a step's own worth stands in for sequels that have yet to be tried

JUDGED: Ints = scratch(PLAYERS)
FIRST_WORTH: Ints = scratch(NODES)  # what its first visit found


class judging:
    worlds: int  # deals of the unknown cards
    world: int  # what the latest was worth to the seat, before any move
    world_sum: int


def banked(seat: int) -> int:
    """The part of a seat's worth that the network need not foresee."""
    work.steps = STEP_LIMIT
    return payoff(seat) * POINT if HAS_PAYOFF and HAS_STANDING else 0


def worth_unit() -> int:
    """What a difference of CERTAIN in the network's output is worth."""
    return 3 * larger(SPREAD[SENSE_COUNT], 1) * POINT // WHOLE if HAS_PAYOFF else CERTAIN


def usual_gain() -> int:
    return USUAL[SENSE_COUNT] * POINT // WHOLE if HAS_PAYOFF else 0


def judge_position(seats: Mask, hasty: int) -> None:
    """Fill JUDGED, for these seats at least, from INPUTS."""
    if SIDES == 2 and not HAS_PAYOFF:
        if hasty:
            chance = squash(weigh_inputs(search.seat) * (1 - search.seat % 2 * 2))
        else:
            chance = squash((weigh_inputs(0) - weigh_inputs(1)) // 2)
        for seat in range(PLAYERS):
            JUDGED[seat] = CERTAIN - chance if seat % 2 else chance
    else:
        for seat in members(seats):
            JUDGED[seat] = banked(seat) + usual_gain() + squash(weigh_inputs(seat)) * worth_unit() // CERTAIN


def judge_outcome() -> None:
    """Fill JUDGED where a game or a hand is over."""
    work.steps = STEP_LIMIT
    if not HAS_PAYOFF:
        judge_chances()
    for seat in range(PLAYERS):
        JUDGED[seat] = payoff(seat) * POINT if HAS_PAYOFF else CHANCES[seat]


def hand_is_over() -> int:
    """In a game of several hands for a payoff, each is judged alone if it is long, or is played in tricks."""
    next_round = HAS_PAYOFF and HAS_STANDING and now.round_number == horizon.round
    return next_round and (now.moves >= horizon.round_moves or has_tricks())


def ponder(fuel: int) -> int:
    """As `think`, after `begin_search`."""
    search.fuel = fuel
    return ponder_on(0)


def ponder_on(hasty: int) -> int:
    if search.plain or search.stage != SIMULATING:
        return think_on()
    search.learnt = 1
    search.hasty = hasty
    tree.by_worth = hasty or LUCKY[0]
    sensing.busy = 0
    if search.imagining:
        forgive_fault()
        count_on_the_best(0)
    while search.done < search.wanted:
        if search.fuel <= 0:
            return 0
        foresee()
    return think_on()


def foresee() -> None:
    """One simulation."""
    effort = net.effort
    if not search.done:
        judging.worlds = 0
    fresh = not search.dealt
    start_simulation()
    tree.daring = daring_now()
    if fresh:
        search.dealt = search.wanted if search.hasty else DEAL_USES - 1
        if not search.hasty:
            judge_world()
    work.steps = STEP_LIMIT
    planned = play_until_calm() if can_move() else 0
    if IS_RACE and not search.hasty and not LUCKY[0] and is_rivals_move():
        play_a_winning_move()
    if now.player < 0 or hand_is_over():
        judge_outcome()
        if not HAS_PAYOFF:
            for seat in range(PLAYERS):
                delay = now.moves - search.start - 1
                JUDGED[seat] += (delay if JUDGED[seat] < EVEN_CHANCE else -delay) - 2 * moves_in_a_row(seat)
    else:
        judge_leaf()
        if has_tricks() and not search.hasty:
            play_out_the_hand()
    for seat in range(PLAYERS):
        WORTHS[seat] = JUDGED[seat]
        CHANCES[seat] = larger(smaller(JUDGED[seat], CERTAIN), 0)
    charge_simulation()
    search.fuel -= (net.effort - effort) // INPUTS_A_MOVE
    learn()
    count_on_the_best(planned)


def is_rivals_move() -> int:
    work.steps = STEP_LIMIT
    return now.player >= 0 and now.player % SIDES != search.seat % SIDES and not now.sealed and can_move()


def daring_now() -> int:
    """Where dice are thrown, one bad throw must not put the search off a move, however steady the others are."""
    if LUCKY[0] and search.done:
        return search.best - search.worst + worth_unit() * LEAST_DOUBT // 256
    return larger(search.distance // larger(search.done, 1), worth_unit() * LEAST_DOUBT // 256) * DARING // 16


def judge_world() -> None:
    sense_position()
    judge_position(bit(search.seat), 0)
    judging.world = JUDGED[search.seat]
    judging.world_sum = judging.world + (judging.world_sum if judging.worlds else 0)
    judging.worlds += 1


def judge_leaf() -> None:
    """A move gets no credit for the luck of the deal that it was tried in, and no guess is as good as a win."""
    seats: Mask = bit(search.seat)
    for at in range(tree.path):
        seats |= bit(PATH_SEAT[at])
    sense_position()
    judge_position(seats, search.hasty)
    JUDGED[search.seat] -= world_luck()
    if not HAS_PAYOFF and not search.hasty:
        for seat in members(seats):
            JUDGED[seat] -= (JUDGED[seat] - EVEN_CHANCE) // 32


def play_out_the_hand() -> None:
    """Habits play tricks fairly well, and they go wrong in other ways than the network does."""
    guess = JUDGED[search.seat]
    while within_horizon() and not hand_is_over():
        eager_move()
        play_on()
    if now.player < 0 or hand_is_over():
        judge_outcome()
        JUDGED[search.seat] = guess + (JUDGED[search.seat] - world_luck() - guess) * PLAYED_OUT // 16


def world_luck() -> int:
    return judging.world - judging.world_sum // judging.worlds if judging.worlds else 0


def play_until_calm() -> int:
    """Gives how many steps of the path the seat took before anyone else moved, or anything unforeseen happened."""
    planned = 0
    planning = 1
    waited = 0
    turn = now.turn_number
    while 1:
        if tree.node and (tree.lasting or not tree.grown):
            descend()
        else:
            eager_move()
        planned = tree.path if planning else planned
        luck = now.random
        play_on()
        if not now.sealed or not now.committed:
            tree.lasting = 0
        planning = planning and now.player == search.seat and now.random == luck and not sees_new_card()
        if now.turn_number != turn and not now.sealed:
            tree.node = 0
        waited += not planning or tree.grown or not tree.node
        if now.player < 0 or hand_is_over() or waited > LONGEST_WAIT or not within_horizon():
            break
        if waited and is_calm():
            break
    return planned


def eager_move() -> None:
    """Any move, but seldom one that stops while there is more to do."""
    for _ in range(EAGERNESS):
        any_move()
        if now.depth != 1 or not only_stops(work.option):
            break
    follow_habit()


def sees_new_card() -> int:
    for at in range(PILE_COUNT):
        if ALWAYS_SEEN[PILES[at]] & bit(search.seat) and HOLDS[PILES[at]] & search.unknown:
            return 1
    return 0


def count_on_the_best(planned: int) -> None:
    """A step that the seat can follow as it likes is worth its best sequel, and not the mean of all that it tried."""
    for back in range(tree.path):
        at = tree.path - 1 - back
        node = PATH[at]
        if VISITS[node] == 1:
            FIRST_WORTH[node] = MEAN_WORTH[node]
        elif at + 1 < planned:
            best = FIRST_WORTH[node] if VISITS[node] <= FIRST_COUNTS else MEAN_WORTH[PATH[at + 1]]
            child = FIRST_CHILD[node]
            while child:
                if VISITS[child]:
                    best = larger(best, MEAN_WORTH[child])
                child = SIBLING[child]
            MEAN_WORTH[node] = best
