"""Playing games one after another, and writing a row of numbers for each. rows.py lays the rows out.

A game goes through stages, so that a call can stop anywhere in a long one and the next can go on, even after a fault.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller
from cardwright.interpreter.kernel.basics import Ints, given, has, scratch
from cardwright.interpreter.kernel.batch.counters import (
    COUNTED,
    COUNTERS,
    HAS_SCORE,
    clear_counters,
    close_leads,
    count_bars,
    count_choice,
    count_offers,
    follow_score,
    gather_firings,
    remember_leaders,
)
from cardwright.interpreter.kernel.batch.rows import (
    ALL_PLAYED,
    DETAIL_COUNTERS,
    EXPERT_WANTED,
    MOVE_MADE,
    MOVE_WANTED,
    OUT_OF_FUEL,
    RESULT_CHOICES,
    RESULT_MOVES,
    RESULT_PAYOFFS,
    RESULT_SIMULATIONS,
    RESULT_TURNS,
    ROW_GAME,
    ROW_OUTCOME,
    SWING_CARD,
    SWING_FOUND,
    SWING_OPTION,
    SWING_WIDTH,
)
from cardwright.interpreter.kernel.batch.swings import WEIGHED, begin_swing, swing, swing_found, weigh_on
from cardwright.interpreter.kernel.chance import scramble
from cardwright.interpreter.kernel.flow import advance, play
from cardwright.interpreter.kernel.hooks import BLANK_STATE, load_state, payoff, save_state
from cardwright.interpreter.kernel.memory import HAS_PAYOFF, MOVE_LIMIT, NEEDS_KNOWLEDGE, PLAYERS, STEP_LIMIT, now, work
from cardwright.interpreter.kernel.moves import can_move, next_random_move
from cardwright.interpreter.kernel.search.decision import think_on
from cardwright.interpreter.kernel.search.search import PATIENCE, begin_search, search, stream_for

TURNS_ASK: int = given()  # a turn can ask somebody for a move

RESULT_WIDTH = RESULT_PAYOFFS + PLAYERS * HAS_PAYOFF
DETAIL_WIDTH = DETAIL_COUNTERS + COUNTERS

ALWAYS_SAMPLED = 500  # the first games; after them, one in SAMPLE_EVERY
SAMPLE_EVERY = 64
DRAGGING = MOVE_LIMIT // 5 if MOVE_LIMIT > 5000 else 1000  # moves
RESULT_ROWS = 4096
DETAIL_ROWS = 64
SWING_ROWS = 256

# Stages
DEALING = 0
RUSHING = 1
SCORING = 2
PROBING = 3
DECIDING = 4
THINKING = 5
WEIGHING = 6
ASKING = 7
MOVING = 8

SIMULATIONS: Ints = scratch(PLAYERS)  # by seat; 0 for a random one
ASKED: Ints = scratch(PLAYERS)  # by seat; 1 if the caller chooses its moves
EXPERTS: Ints = scratch(PLAYERS)  # by seat; 1 if it searches by what it has learnt
RESULTS: Ints = scratch(RESULT_ROWS * RESULT_WIDTH)
DETAILS: Ints = scratch(DETAIL_ROWS * DETAIL_WIDTH)
SWINGS: Ints = scratch(SWING_ROWS * SWING_WIDTH)
FILLED: Ints = scratch(3)  # how many numbers this call has written in each of those three
OF_RESULTS = 0
OF_DETAILS = 1
OF_SWINGS = 2


class batch:
    seed: int
    detail: int
    swings: int
    bots: int  # some seat is not random
    followed: int  # the caller chooses for a seat, and so has to hear of every move
    heard: int  # it has had its say on this stage
    moves: int  # of the real game so far; `now.moves` may be of an imagined one
    deal: int  # this game's seed
    index: int
    end: int
    stage: int
    probing: int  # a fault now is in a question that the game itself never asks
    sampled: int
    stream: int  # the players' randomness; `now.random` is that of the cards and dice
    choices: int
    simulations: int


def open_batch(seed: int, detail: int, swings: int) -> None:
    """The state has to be the one before setup, and SIMULATIONS and ASKED filled in."""
    batch.seed = seed
    batch.detail = detail
    batch.swings = swings
    batch.bots = 0
    batch.followed = 0
    for seat in range(PLAYERS):
        batch.bots |= SIMULATIONS[seat] + ASKED[seat] > 0
        batch.followed |= ASKED[seat]
    now.watching = batch.bots | NEEDS_KNOWLEDGE
    save_state(BLANK_STATE)


def assign_games(first: int, end: int) -> None:
    batch.index = first
    batch.end = end


def seed_game(index: int) -> int:
    """Start the players' randomness, and give the seed of the deal as `Game.start` takes it."""
    batch.stream = stream_for(batch.seed, 2 * index + 1)
    return stream_for(batch.seed, 2 * index)


def draw_move() -> int:
    work.steps = STEP_LIMIT
    can_move()
    return draw_next_move()


def draw_next_move() -> int:
    """`next_random_move`, with the players' randomness."""
    deal = now.random
    now.random = batch.stream
    moves = next_random_move()
    batch.stream = now.random
    now.random = deal
    return moves


def search_seed() -> int:
    return stream_for(batch.stream, -2 - now.moves)


def simulations_now() -> int:
    """In a game that drags on, bots think less and less, so that an endless game does not hold up the rest."""
    halvings = smaller(larger(now.moves - DRAGGING, 0) * 10 // DRAGGING, 32)
    return SIMULATIONS[now.player] >> halvings


def run_games(fuel: int, after_fault: int) -> int:
    """Play until the fuel is spent, the rows are full, the caller is needed or the assigned games are over."""
    search.fuel = fuel
    for at in range(3):
        FILLED[at] = 0
    if after_fault and not search.imagining and not batch.probing:
        write_rows(0)
    batch.probing = 0
    return play_games()


def play_games() -> int:
    while batch.index < batch.end:
        full = FILLED[OF_RESULTS] == RESULT_ROWS * RESULT_WIDTH or FILLED[OF_DETAILS] == DETAIL_ROWS * DETAIL_WIDTH
        if search.fuel <= 0 or full or FILLED[OF_SWINGS] == SWING_ROWS * SWING_WIDTH:
            return OUT_OF_FUEL
        if batch.followed and batch.stage >= ASKING:
            batch.heard = not batch.heard
            if batch.heard:
                return MOVE_WANTED if batch.stage == ASKING else MOVE_MADE
        if batch.stage == THINKING and EXPERTS[search.seat]:
            return EXPERT_WANTED
        run_stage(batch.stage)
    return ALL_PLAYED


def run_stage(stage: int) -> None:
    if stage == DEALING:
        deal_game()
    elif stage == RUSHING:
        rush()
    elif stage == DECIDING:
        decide()
    elif stage == THINKING:
        if think_on():
            move_found()
    elif stage == WEIGHING:
        if weigh_on():
            batch.stage = MOVING
            if batch.swings:
                write_swing()
    elif stage == ASKING:
        move_chosen()
    elif stage == MOVING:
        if batch.sampled and batch.bots:
            gather_firings(0)
        search.fuel -= 1
        play()
        batch.stage = SCORING if batch.sampled else DECIDING
    else:
        batch.stage = stage + 1
        batch.probing = 1
        if stage == SCORING and HAS_SCORE:
            follow_score()
        elif stage == PROBING and now.player >= 0:
            count_bars()
        batch.probing = 0


def deal_game() -> None:
    index = batch.index
    load_state(BLANK_STATE)
    batch.deal = seed_game(index)
    batch.heard = 0
    batch.moves = 0
    now.random = scramble(batch.deal)
    batch.choices = 0
    batch.simulations = 0
    search.fruitless = 0
    batch.sampled = batch.detail and (batch.bots or index < ALWAYS_SAMPLED or index % SAMPLE_EVERY == 0)
    if batch.sampled:
        clear_counters()
    search.fuel -= 1
    advance()
    batch.stage = SCORING if batch.sampled else DECIDING if batch.bots else RUSHING


def rush() -> None:
    """A random game with no dear counters."""
    while now.player >= 0:
        if search.fuel <= 0:
            batch.moves = now.moves
            return
        search.fuel -= 1
        batch.choices += draw_next_move() > 1
        play()
    end_game()


def decide() -> None:
    batch.moves = now.moves
    if batch.sampled:
        remember_leaders()
        if batch.bots:
            gather_firings(1)
    if now.player < 0:
        end_game()
        return
    if batch.sampled:
        count_offers()
    real = draw_next_move() > 1
    batch.choices += real
    if ASKED[now.player]:
        batch.stage = ASKING
    elif real and simulations_now():
        begin_search(search_seed(), simulations_now(), 0)
        batch.stage = THINKING
    else:
        move_chosen()


def move_found() -> None:
    batch.simulations += search.done
    move_chosen()


def move_chosen() -> None:
    batch.stage = MOVING
    if batch.sampled:
        count_choice()
        wanted = SIMULATIONS[now.player] and (batch.swings or not HAS_SCORE)
        if wanted and WEIGHED[work.option] and now.moves < DRAGGING and search.fruitless < PATIENCE:
            begin_swing(stream_for(search_seed(), -2))
            batch.stage = WEIGHING


def write_swing() -> None:
    at = FILLED[OF_SWINGS]
    SWINGS[at + ROW_GAME] = batch.index
    SWINGS[at + SWING_OPTION] = swing.option
    SWINGS[at + SWING_CARD] = swing.card
    SWINGS[at + SWING_FOUND] = swing_found()
    FILLED[OF_SWINGS] = at + SWING_WIDTH


def end_game() -> None:
    """An outcome is the ending, a bit for each winner, and a bit for whether anyone lost; or 0 for a fault."""
    outcome = now.ending
    for seat in range(PLAYERS):
        outcome = 2 * outcome + has(now.winners, PLAYERS - 1 - seat)
        if HAS_PAYOFF:
            work.steps = STEP_LIMIT
            RESULTS[FILLED[OF_RESULTS] + RESULT_PAYOFFS + seat] = payoff(seat)
    if batch.sampled:
        close_leads()
    write_rows(2 * outcome + (now.losers != 0))


def turns_played() -> int:
    """An ending is noticed just before a decision, when the next turn may have begun. That one is not counted."""
    unplayed = TURNS_ASK and now.turn_number and now.depth and now.moves == now.moves_before_turn
    return now.turn_number - 1 if unplayed else now.turn_number


def write_rows(outcome: int) -> None:
    at = FILLED[OF_RESULTS]
    RESULTS[at + ROW_GAME] = batch.index
    RESULTS[at + ROW_OUTCOME] = outcome
    RESULTS[at + RESULT_MOVES] = now.moves
    RESULTS[at + RESULT_TURNS] = turns_played()
    RESULTS[at + RESULT_CHOICES] = batch.choices
    RESULTS[at + RESULT_SIMULATIONS] = batch.simulations
    FILLED[OF_RESULTS] = at + RESULT_WIDTH
    if batch.sampled:
        gather_firings(1)
        at = FILLED[OF_DETAILS]
        DETAILS[at + ROW_GAME] = batch.index
        DETAILS[at + ROW_OUTCOME] = outcome
        for counter in range(COUNTERS):
            DETAILS[at + DETAIL_COUNTERS + counter] = COUNTED[counter]
        FILLED[OF_DETAILS] = at + DETAIL_WIDTH
    batch.index += 1
    batch.stage = DEALING
