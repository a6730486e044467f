"""The expert's search. It is the bot's, but that an imagined game stops as soon as the network can judge it.

That is at the first calm position (see calm.py), and the tree ends with the turn. Of the seat's own further moves in
that turn, for as long as nothing unforeseen happens, it counts on the best.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller
from cardwright.interpreter.kernel.basics import Ints, Mask, bit, members, scratch, table
from cardwright.interpreter.kernel.hooks import payoff
from cardwright.interpreter.kernel.learn.calm import (
    LUCKY,
    PILE_COUNT,
    PILES,
    has_short_hands,
    has_tricks,
    is_calm,
    only_stops,
)
from cardwright.interpreter.kernel.learn.greed import grasp_points
from cardwright.interpreter.kernel.learn.habits import HAS_TRUMPS, follow_habit
from cardwright.interpreter.kernel.learn.network import judges_gain, net, squash, weigh_inputs
from cardwright.interpreter.kernel.learn.pairing import (
    MOST_PAIRED,
    begin_pairing,
    end_pairing,
    pairing,
    set_aside,
    take_off_the_luck,
)
from cardwright.interpreter.kernel.learn.senses import SENSE_COUNT, SPREAD, USUAL, WHOLE, sense_position, sensing
from cardwright.interpreter.kernel.learn.threats import play_a_winning_move
from cardwright.interpreter.kernel.memory import (
    ALWAYS_SEEN,
    CARDS,
    HAS_PAYOFF,
    HOLDS,
    PLAYERS,
    STEP_LIMIT,
    now,
    work,
)
from cardwright.interpreter.kernel.moves import can_move, random_move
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
    stream_for,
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

BENCHES: Ints = table()  # by option: it puts a player out of the hand, as folding does

LONGEST_WAIT = 4 * PLAYERS + 32  # moves, for a calm position
INPUTS_A_MOVE = 28  # that burn as much fuel
FUEL_A_DEAL = CARDS * CARDS // 100  # to gather and shuffle them; each takes longer where they are many
EAGERNESS = 4  # tries for a move that does more than stop
RELUCTANCE = 8  # and for one that keeps everybody in the hand
# In sixteenths: what the hand's outcome counts for in a game of tricks, beside the network, which trumps confuse.
PLAYED_OUT = 14 if HAS_TRUMPS else 7
PLAYED_OUT_SHORT = 14  # and in a short hand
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
    if has_short_hands() and not HAS_PAYOFF:
        judge_chances()
        return CHANCES[seat]
    return payoff(seat) * POINT if HAS_PAYOFF and HAS_STANDING else 0


def worth_unit() -> int:
    """What a difference of CERTAIN in the network's output is worth."""
    return 3 * larger(SPREAD[SENSE_COUNT], 1) * POINT // WHOLE if judges_gain() else CERTAIN


def usual_gain() -> int:
    return USUAL[SENSE_COUNT] * POINT // WHOLE if judges_gain() else 0


def judge_position(seats: Mask, hasty: int) -> None:
    """Fill JUDGED, for these seats at least, from INPUTS."""
    if SIDES == 2 and not judges_gain():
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
    """A round is judged alone, by the standings, if it is a short hand; or, for a payoff, if long or in tricks."""
    if not HAS_STANDING or now.round_number != horizon.round:
        return 0
    return has_short_hands() or (HAS_PAYOFF and (now.moves >= horizon.round_moves or has_tricks()))


def is_paired() -> int:
    """Whether to play hands out, with several moves on each deal (see pairing.py)."""
    return has_short_hands() and not search.hasty


def ponder(fuel: int) -> int:
    """As `think`, after `begin_search`."""
    search.fuel = fuel
    return ponder_on(0)


def ponder_on(hasty: int) -> int:
    if search.plain or search.stage != SIMULATING:
        return think_on()
    search.learnt = 1
    search.hasty = hasty
    tree.by_worth = hasty or LUCKY[0] or is_paired()
    sensing.busy = 0
    if search.imagining:
        forgive_fault()
        count_on_the_best(0)
    while search.done < search.wanted:
        if search.fuel <= 0:
            return 0
        foresee()
    if is_paired() and search.done:
        end_pairing()
    return think_on()


def foresee() -> None:
    """One simulation."""
    effort = net.effort
    if not search.done:
        judging.worlds = 0
        begin_pairing()
    fresh = not search.dealt
    if fresh and is_paired():
        take_off_the_luck()
    start_simulation()
    tree.daring = daring_now()
    if is_paired() and not search.done:
        pairing.moves = larger(smaller(random_move(), MOST_PAIRED), 1)
    if fresh:
        one_deal = search.hasty and not has_short_hands()
        search.dealt = search.wanted if one_deal else pairing.moves - 1 if is_paired() else DEAL_USES - 1
        if not one_deal:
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
        if (has_tricks() and not search.hasty) or is_paired():
            play_out_the_hand()
    for seat in range(PLAYERS):
        WORTHS[seat] = JUDGED[seat]
        CHANCES[seat] = larger(smaller(JUDGED[seat], CERTAIN), 0)
    charge_simulation()
    search.fuel -= FUEL_A_DEAL * (has_short_hands() and hand_is_over())
    search.fuel -= (net.effort - effort) // INPUTS_A_MOVE
    learn()
    if is_paired():
        set_aside()
    else:
        count_on_the_best(planned)


def is_rivals_move() -> int:
    work.steps = STEP_LIMIT
    return now.player >= 0 and now.player % SIDES != search.seat % SIDES and not now.sealed and can_move()


def daring_now() -> int:
    """Where dice are thrown, one bad throw must not put the search off a move, however steady the others are."""
    if LUCKY[0] and search.done:
        return search.best - search.worst + worth_unit() * LEAST_DOUBT // 256
    doubt = search.distance // larger(search.done, 1) // (2 if is_paired() else 1)
    return larger(doubt, worth_unit() * LEAST_DOUBT // 256) * DARING // 16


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
    if not judges_gain() and not search.hasty:
        for seat in members(seats):
            JUDGED[seat] -= (JUDGED[seat] - EVEN_CHANCE) // 32


def play_out_the_hand() -> None:
    """Habits play tricks fairly well, as greed does a short hand, and they go wrong in other ways than the network."""
    guess = JUDGED[search.seat]
    if is_paired():
        now.random = stream_for(search.seed, -judging.worlds)
    while within_horizon() and not hand_is_over():
        eager_move()
        if has_short_hands() and not HAS_PAYOFF:
            grasp_points()
        play_on()
    if now.player < 0 or hand_is_over():
        judge_outcome()
        weight = PLAYED_OUT if has_tricks() else PLAYED_OUT_SHORT
        JUDGED[search.seat] = guess + (JUDGED[search.seat] - world_luck() - guess) * weight // 16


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
    """Any move, but seldom one that stops while there is more to do, or that gives up a short hand."""
    for _ in range(EAGERNESS):
        any_move()
        if now.depth != 1 or not only_stops(work.option):
            break
    for _ in range(RELUCTANCE * has_short_hands()):
        if not BENCHES[work.option]:
            break
        any_move()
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
