"""Learning a game: a survey of random games, self-play, and a trial against the bot.

Budgets are in fuel, and are looked at only between moves. So what is learnt does not depend on how the work is sliced.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller, square_root
from cardwright.interpreter.kernel.batch.batch import DRAGGING, batch, draw_next_move, search_seed
from cardwright.interpreter.kernel.flow import advance, play
from cardwright.interpreter.kernel.hooks import BLANK_STATE, load_state, save_state
from cardwright.interpreter.kernel.learn.calm import (
    LUCKY,
    after_watched_move,
    before_watched_move,
    begin_watch,
    has_short_hands,
    is_calm,
    settle_calm,
)
from cardwright.interpreter.kernel.learn.experience import (
    close_run,
    drop_run,
    forget_the_past,
    keep_position,
    note_foreseen,
    note_stray,
    past,
    rehearse,
)
from cardwright.interpreter.kernel.learn.habits import form_habit, start_habits
from cardwright.interpreter.kernel.learn.judgement import (
    INPUTS_A_MOVE,
    JUDGED,
    hand_is_over,
    judge_outcome,
    ponder_on,
    worth_unit,
)
from cardwright.interpreter.kernel.learn.network import net, start_network
from cardwright.interpreter.kernel.learn.senses import MUTED, close_survey, sensing
from cardwright.interpreter.kernel.matches import seeking
from cardwright.interpreter.kernel.memory import (
    CARDS,
    HAS_PAYOFF,
    PLAYERS,
    STEP_LIMIT,
    now,
    work,
)
from cardwright.interpreter.kernel.moves import can_move
from cardwright.interpreter.kernel.search.decision import think_on
from cardwright.interpreter.kernel.search.evaluation import CERTAIN, SIDES
from cardwright.interpreter.kernel.search.playout import set_horizon
from cardwright.interpreter.kernel.search.search import TOIL_A_MOVE, begin_search, search, stream_for
from cardwright.interpreter.kernel.search.tree import MEAN_WORTH, PATH, tree

# The terms of the course, as at school, in order.
SURVEYING = 0  # random games
ROAMING = 1  # more of them, to learn from: self-play that knows nothing may never stumble on a way to score
WARMING_UP = 2  # self-play, and the survey again, since better players reach other numbers
TRAINING = 3
ON_TRIAL = 4
LEARNT = 5

# Where a game stands.
TO_DEAL = 0
TO_CHOOSE = 1
TO_SEARCH = 2
TO_MOVE = 3

WHOLE_COURSE = 1000  # the budget; each term ends once so much of it is spent
SURVEY_ENDS = 10
ROAMING_ENDS = 60
WARMING_ENDS = 120
TRAINING_ENDS = 700
TRIAL_MAY_END = 850
FEWEST_SURVEYED = 20  # games, unless they are very long
FUEL_A_GAME = 1000  # at the least, so that a tiny game is learnt sooner
FUEL_A_MOVE = 8 + CARDS // 8  # for a real move, with what the seats learn of it
FUEL_A_SEARCH = 4  # for a combination. A game of long hands has too few of them to learn from, if it has to pay
FIRST_BOLDNESS = 520  # see `correct`
LAST_BOLDNESS = 10
STRAYS = 8  # of 256 moves in self-play are made at random
EARLY_STRAYS = 16  # and so many more at first
FEWEST_SIMULATIONS = 8  # in self-play
SIMULATIONS_A_MOVE = 5  # in quarters, for each legal one
MOST_SIMULATIONS = 48
FOR_CHANCE = 16  # more, where what a move leads to is mostly a matter of luck
TRIAL_SIMULATIONS = 64
SEALED_SIMULATIONS = 200  # for a choice made at once, at which the bot needs more to show what it can do
TRIAL_GAMES = SIDES if SIDES > 1 else 2  # on each deal: the expert takes each side, or the bot has its turn
FEWEST_DEALS = 12  # before a trial may end early


class practice:
    seed: int
    budget: int
    spent: int
    dealt_at: int  # what had been spent then
    fuel: int  # `search.fuel` when it was last added to `spent`
    sought: int  # the searches for combinations that have been paid for
    term: int
    stage: int
    games: int  # begun in this term
    played: int  # begun in self-play
    choices: int


class trial:
    """Of the expert's lead over the bot on each deal, in which winning every game counts as CERTAIN."""

    games: int
    deals: int
    lead: int  # on the deal in play
    spoilt: int  # a game of that deal was not played out
    total: int
    squares: int
    helps: int


def begin_practice(seed: int, budget: int) -> None:
    """In a new engine."""
    practice.seed = seed
    practice.budget = budget
    now.watching = 1
    save_state(BLANK_STATE)
    now.random = seed
    start_network()
    start_habits()
    begin_watch()
    sensing.surveying = 1


def course_done() -> int:
    return practice.spent * WHOLE_COURSE // practice.budget


def practise(fuel: int, after_fault: int) -> int:
    """Gives 1 once all is learnt."""
    add_up_fuel()
    search.fuel = fuel
    practice.fuel = fuel
    if after_fault:
        survive_fault()
    while practice.term < LEARNT and search.fuel > 0:
        effort = net.effort
        if practice.stage == TO_SEARCH:
            if search_on():
                practice.stage = TO_MOVE
                if practice.term < ON_TRIAL:
                    form_habit()
                    if LUCKY[0] and is_calm() and not search.unknown and tree.path:
                        note_foreseen(MEAN_WORTH[PATH[tree.path - 1]])
            effort = net.effort
        elif past.owed and practice.stage == TO_DEAL:
            rehearse(boldness_now())
        else:
            take_stage(practice.stage)
        search.fuel -= (net.effort - effort) // INPUTS_A_MOVE
        search.fuel -= (seeking.begun - practice.sought) * FUEL_A_SEARCH * has_short_hands()
        practice.sought = seeking.begun
    return practice.term == LEARNT


def add_up_fuel() -> None:
    practice.spent += practice.fuel - search.fuel
    practice.fuel = search.fuel


def charge_real_move() -> None:
    search.fuel -= FUEL_A_MOVE + (STEP_LIMIT - work.steps) // TOIL_A_MOVE


def survive_fault() -> None:
    """A sense that fails is done without. A game in which a rule fails teaches nothing."""
    charge_real_move()
    if sensing.busy and practice.term < ON_TRIAL:
        MUTED[sensing.sense] = 1
    elif not search.imagining:
        drop_run()
        practice.stage = TO_DEAL
        trial.spoilt = practice.term == ON_TRIAL
    sensing.busy = 0


def boldness_now() -> int:
    add_up_fuel()
    return FIRST_BOLDNESS * larger(TRAINING_ENDS - course_done(), 0) // TRAINING_ENDS + LAST_BOLDNESS


def strays_now() -> int:
    return STRAYS + EARLY_STRAYS * larger(TRAINING_ENDS // 3 - course_done(), 0) // (TRAINING_ENDS // 3)


def take_stage(stage: int) -> None:
    add_up_fuel()
    if stage == TO_DEAL:
        deal_practice()
    elif stage == TO_CHOOSE:
        choose_in_practice()
    else:
        set_horizon()
        before_watched_move()
        play()
        if practice.term == SURVEYING:
            after_watched_move()
        charge_real_move()
        practice.stage = TO_CHOOSE
        if now.player >= 0 and hand_is_over() and practice.term < ON_TRIAL:
            judge_outcome()
            close_run()
            can_move()


def deal_practice() -> None:
    practice.spent = larger(practice.spent, practice.dealt_at + FUEL_A_GAME)
    practice.dealt_at = practice.spent
    if practice.term == ON_TRIAL and practice.games % TRIAL_GAMES == 0 and practice.games:
        close_deal()
    if term_is_over():
        next_term()
        return
    load_state(BLANK_STATE)
    index = practice.games // TRIAL_GAMES if practice.term == ON_TRIAL else practice.games
    batch.stream = stream_for(stream_for(practice.seed, practice.term), 2 * index + 1)
    now.random = stream_for(stream_for(practice.seed, practice.term), 2 * index)
    practice.games += 1
    practice.played += practice.term == WARMING_UP or practice.term == TRAINING
    advance()
    charge_real_move()
    practice.stage = TO_CHOOSE


def term_is_over() -> int:
    done = course_done()
    if practice.term == SURVEYING:
        return practice.games > 0 and done >= (SURVEY_ENDS if practice.games >= FEWEST_SURVEYED else ROAMING_ENDS)
    if practice.term == ON_TRIAL:
        clear = trial.deals >= FEWEST_DEALS and trial_is_beyond(4 if done < TRIAL_MAY_END else 2)
        return done >= WHOLE_COURSE or clear
    if practice.term == ROAMING:
        return done >= ROAMING_ENDS
    return done >= (WARMING_ENDS if practice.term == WARMING_UP else TRAINING_ENDS)


def next_term() -> None:
    if sensing.surveying:
        close_survey()
        forget_the_past()
    if practice.term == SURVEYING:
        settle_calm()
    trial.helps = trial.total > 0
    practice.term = practice.term + 1 if practice.choices else LEARNT
    practice.games = 0
    sensing.surveying = practice.term == WARMING_UP


def choose_in_practice() -> None:
    if now.player < 0 or now.moves >= DRAGGING or course_done() >= WHOLE_COURSE:
        end_practice_game()
        return
    if practice.term < ON_TRIAL and is_calm():
        keep_position()
    work.steps = STEP_LIMIT
    can_move()
    moves = draw_next_move()
    practice.choices += moves > 1
    practice.stage = TO_MOVE
    if practice.term > ROAMING and (moves > 1 or (practice.term < ON_TRIAL and LUCKY[0])):
        if practice.term < ON_TRIAL and search_seed() % 256 < strays_now() and moves > 1:
            note_stray()
        else:
            simulations = smaller(FEWEST_SIMULATIONS + moves * SIMULATIONS_A_MOVE // 4, MOST_SIMULATIONS)
            simulations += FOR_CHANCE * (LUCKY[0] or has_short_hands())
            if practice.term == ON_TRIAL:
                simulations = SEALED_SIMULATIONS if now.sealed else TRIAL_SIMULATIONS
            begin_search(search_seed(), simulations, 0)
            practice.stage = TO_SEARCH


def search_on() -> int:
    practising = practice.term < ON_TRIAL
    return ponder_on(practising) if practising or is_on_trial(search.seat) else think_on()


def is_on_trial(seat: int) -> int:
    """Whether the expert has that seat in this game."""
    return seat % SIDES == (practice.games - 1) % TRIAL_GAMES


def end_practice_game() -> None:
    practice.stage = TO_DEAL
    judge_outcome()
    if practice.term < ON_TRIAL:
        close_run()
        past.owed *= practice.term != SURVEYING
    else:
        trial.games += 1
        trial.spoilt |= now.player >= 0 and now.moves < DRAGGING
        for seat in range(PLAYERS):
            share = JUDGED[seat] * CERTAIN // worth_unit() if HAS_PAYOFF else JUDGED[seat]
            trial.lead += share * larger(SIDES - 1, 1) if is_on_trial(seat) else -share


def close_deal() -> None:
    lead = larger(smaller(trial.lead // (PLAYERS * larger(SIDES - 1, 1)), 64 * CERTAIN), -64 * CERTAIN)
    if not trial.spoilt:
        trial.deals += 1
        trial.total += lead
        trial.squares += lead * lead
    trial.lead = 0
    trial.spoilt = 0


def trial_is_beyond(errors: int) -> int:
    """Whether the mean lead is more than so many standard errors from 0."""
    mean = trial.total // trial.deals
    error = square_root((trial.squares - mean * trial.total) // (trial.deals - 1) // trial.deals)
    return larger(mean, -mean) > errors * error
