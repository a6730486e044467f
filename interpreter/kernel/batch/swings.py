"""What a move and its card did for the mover.

The move's side plays it and goes on at random. The other side starts from the same true position, with the card
exchanged for one that the next rival cannot see either, and goes on at random from there. So a card is not credited
with a position that was won already, nor is a strong card overlooked because its holder had counted on it.
"""

from cardwright.interpreter.kernel.basics import Ints, Mask, bit, has, lowest, scratch, table
from cardwright.interpreter.kernel.batch.counters import HAS_SCORE, LEAD_BY, follow_lead
from cardwright.interpreter.kernel.chance import random_member
from cardwright.interpreter.kernel.flow import play
from cardwright.interpreter.kernel.hooks import TRUE_STATE, load_unwatched, save_unwatched
from cardwright.interpreter.kernel.memory import (
    ALL_CARDS,
    ARGS,
    ARGUMENTS,
    CARDS,
    KNOWN,
    PICKS,
    PLAYERS,
    STEP_LIMIT,
    TAKES_SET,
    TEAMS,
    now,
    work,
)
from cardwright.interpreter.kernel.moves import can_move
from cardwright.interpreter.kernel.places import BECOMES
from cardwright.interpreter.kernel.resample import rename_cards
from cardwright.interpreter.kernel.search.evaluation import CERTAIN, CHANCES, call_it_even, judge_chances
from cardwright.interpreter.kernel.search.playout import horizon, play_out, set_horizon
from cardwright.interpreter.kernel.search.search import TOIL_A_MOVE, search, stream_for

WEIGHED: Ints = table()  # by option: its moves have swings
CARD_LEVEL: Ints = table()  # by option: which pick is the card played, or -1

PLAYOUTS_WITHOUT = 8
PLAYOUTS_WITH = 8 if HAS_SCORE else 24  # with no score, these also say who leads
CLEAR_LEAD = CERTAIN // 3  # any less could well be the noise of so few playouts

KEPT_ARGS: Ints = scratch(ARGUMENTS)
CHANCES_WITH: Ints = scratch(PLAYERS)


class swing:
    seed: int
    seat: int
    option: int
    picked: Mask
    card: int  # or -1
    done: int
    without: int


def begin_swing(seed: int) -> None:
    """Weigh the move in `work`."""
    save_unwatched(TRUE_STATE)
    set_horizon()
    swing.seed = seed
    swing.seat = now.player
    swing.option = work.option
    swing.picked = work.picked
    swing.done = 0
    swing.without = 0
    for level in range(ARGUMENTS):
        KEPT_ARGS[level] = ARGS[level]
    for seat in range(PLAYERS):
        CHANCES_WITH[seat] = 0
    level = CARD_LEVEL[work.option]
    swing.card = -1
    if level >= 0:
        several = TAKES_SET[work.option] and level + 1 == PICKS[work.option]
        swing.card = lowest(work.picked) if several else ARGS[level]


def back_to_the_move() -> None:
    load_unwatched(TRUE_STATE)
    work.steps = STEP_LIMIT
    work.option = swing.option
    work.picked = swing.picked
    for level in range(ARGUMENTS):
        ARGS[level] = KEPT_ARGS[level]


def weigh_on() -> int:
    """Play out until the fuel is spent. Gives 1 at the end, with the true state and the move back."""
    if search.imagining:
        call_it_even()
        add_playout()
    while swing.done < PLAYOUTS_WITH + PLAYOUTS_WITHOUT:
        if search.fuel <= 0:
            return 0
        search.imagining = 1
        back_to_the_move()
        start = now.moves
        horizon.toil = 0
        now.random = stream_for(swing.seed, swing.done)
        now.watching = 0
        if swing.done < PLAYOUTS_WITH:
            play()
        else:
            exchange_card()
            can_move()
        play_out()
        search.fuel -= now.moves - start + 1 + horizon.toil // TOIL_A_MOVE
        judge_chances()
        add_playout()
    back_to_the_move()
    if not HAS_SCORE:
        for seat in range(PLAYERS):
            LEAD_BY[seat] = CHANCES_WITH[seat] // PLAYOUTS_WITH
        follow_lead(0, 1, CLEAR_LEAD)
    return 1


def exchange_card() -> None:
    unseen = ALL_CARDS & ~KNOWN[(swing.seat + 1) % PLAYERS]
    if PLAYERS == 1 or TEAMS == 1 or swing.card < 0 or not has(unseen, swing.card):
        return
    other = random_member(unseen)
    for card in range(CARDS):
        BECOMES[card] = card
    BECOMES[other] = swing.card
    BECOMES[swing.card] = other
    rename_cards(bit(other) | bit(swing.card))
    if not can_move():
        rename_cards(bit(other) | bit(swing.card))


def add_playout() -> None:
    if swing.done < PLAYOUTS_WITH:
        for seat in range(PLAYERS):
            CHANCES_WITH[seat] += CHANCES[seat]
    else:
        swing.without += CHANCES[swing.seat]
    swing.done += 1
    search.imagining = 0


def swing_found() -> int:
    return CHANCES_WITH[swing.seat] // PLAYOUTS_WITH - swing.without // PLAYOUTS_WITHOUT
