"""Games in which cards are weighed: chance hands them out, and the result is set against what was expected before.

Chance has four ways (see rows.py). Two are the game's own. The others are arranged here, between a seat's choosing a
move and making it. Since a card comes with a known probability whatever the position, a seat's luck with it averages
zero, and goes with the result only as far as the card causes it.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller
from cardwright.interpreter.kernel.basics import (
    Functions,
    Ints,
    Mask,
    Masks,
    bit,
    count,
    functions,
    given,
    has,
    highest,
    lowest,
    members,
    rest,
    scratch,
    table,
)
from cardwright.interpreter.kernel.batch.batch import (
    DECIDING,
    FILLED,
    OF_RESULTS,
    RESULT_WIDTH,
    RESULTS,
    batch,
    play_games,
    run_games,
    search_seed,
)
from cardwright.interpreter.kernel.batch.rows import (
    ALL_PLAYED,
    DRAWN,
    GIVEN,
    LUCK_ONE,
    LUCK_WAYS,
    MOVE_MADE,
    OUT_OF_FUEL,
    PICKED,
    RESULT_PAYOFFS,
    ROW_OUTCOME,
    TURNED_UP,
    WORTH_WIDTH,
)
from cardwright.interpreter.kernel.chance import nth
from cardwright.interpreter.kernel.draws import DRAW_CARDS, DRAW_FROM, DRAW_POOL, DRAW_TO, MOST_DRAWS, draws
from cardwright.interpreter.kernel.hooks import BLANK_STATE, TRUE_STATE, load_state, save_state
from cardwright.interpreter.kernel.memory import (
    ARGS,
    CARDS,
    COPIES,
    HAS_PAYOFF,
    HOLDS,
    ORDERED,
    OWNER,
    PICKS,
    PLAYERS,
    PROMPT_OPTIONS,
    PROMPT_START,
    STEP_LIMIT,
    WHERE,
    now,
    work,
)
from cardwright.interpreter.kernel.moves import can_move, offered
from cardwright.interpreter.kernel.search.evaluation import CERTAIN, CHANCES, SIDES, judge_chances
from cardwright.interpreter.kernel.search.playout import any_picks
from cardwright.interpreter.kernel.search.search import search, stream_for
from cardwright.interpreter.kernel.zones import distinct, move_card, put

GROUPS_WEIGHED: int = given()
SALES: int = given()
BUILDS_DECKS: int = given()  # players buy or draft their cards, so what they then draw of their own says little
GROUP_OF: Ints = table()  # by card
ALIKE_CARDS: Masks = table()
IS_DRAFT: Ints = table()  # by option
SALE_OF: Ints = table()  # by option: its sale plus 1, or 0
SHELF: Ints = table()  # by sale: a zone that it buys from
FOR_SALE: Functions = functions()  # by sale: the cards on offer, and those that have yet to be
LOANS: Functions = functions()  # by sale: lends `now.player` what `work.card` costs

ONE_IN = 2  # of the chances to give or to pick a card for a seat, one in so many is taken
LUCK_FINE = 0x10000  # what a card counts for, until a game's luck is added up
WEIGHED_SLOTS = LUCK_WAYS * GROUPS_WEIGHED

USUAL_CHANCE: Ints = scratch(PLAYERS)  # for the caller to fill in
EXPECTED: Ints = scratch(PLAYERS)  # each seat's chance, before the move in hand
WORTH_SUMS: Ints = scratch(WEIGHED_SLOTS * WORTH_WIDTH)  # for the caller to read and zero, as are the next two
RESULT_SUMS: Ints = scratch(2 * PLAYERS)  # of each seat's result, and of its square
PACE_SUMS: Ints = scratch(3)  # fuel; gifts; gifts that left the seat its move
FIRST_FELLOW: Ints = scratch(WEIGHED_SLOTS)  # the first card that could have come in its place, counted from the end

DRAW_WAY: Ints = scratch(MOST_DRAWS)  # or -1, for one that does not count
DRAW_SEAT: Ints = scratch(MOST_DRAWS)
DRAW_EXPECTED: Ints = scratch(MOST_DRAWS)
DRAW_GOT: Masks = scratch(MOST_DRAWS)  # its cards, but for a gift that the rules refused
GAME_GAIN: Ints = scratch(WEIGHED_SLOTS)
GAME_LUCK: Ints = scratch(WEIGHED_SLOTS)


class scales:
    end: int  # of the assigned games; the batch is given one at a time
    par: int  # where there are no rivals, a payoff above this is a win
    doubted: Mask  # cards that get half of the gifts
    aside: Mask  # cards that start out of play
    weighed: int  # games, for the caller to read and zero
    fuel: int  # what was left when it was last counted
    sorted: int  # the draws that have their way and seat
    offered_at: int  # the turn and the seat of the latest chance of a gift
    refused_at: int  # the move at which the rules last refused a lot
    gifted: int  # the move in hand is one


def open_scales() -> None:
    """After `open_batch`."""
    batch.bots = 1
    batch.followed = 1
    now.watching = 1
    for card in members(scales.aside):
        put(card, 0)
    save_state(BLANK_STATE)
    draws.wanted = 1
    clear_game()


def clear_game() -> None:
    draws.logged = 0
    scales.sorted = 0
    scales.offered_at = -1
    scales.refused_at = -1
    scales.gifted = 0
    for seat in range(PLAYERS):
        EXPECTED[seat] = USUAL_CHANCE[seat]


def weigh_games(fuel: int, after_fault: int) -> int:
    """As `run_games`."""
    status = resume_weighing(fuel, after_fault)
    while status == MOVE_MADE:
        sort_draws()
        intervene()
        status = weighed_on(play_games())
    return status


def resume_weighing(fuel: int, after_fault: int) -> int:
    count_fuel()
    scales.fuel = fuel
    batch.end = smaller(batch.index + 1, scales.end)
    return weighed_on(run_games(fuel, after_fault))


def count_fuel() -> None:
    PACE_SUMS[0] += scales.fuel - search.fuel
    scales.fuel = search.fuel


def weighed_on(status: int) -> int:
    """From what `play_games` gave, to the next status that is not just the end of one game."""
    while status == ALL_PLAYED:
        count_fuel()
        if RESULTS[FILLED[OF_RESULTS] - RESULT_WIDTH + ROW_OUTCOME]:
            sort_draws()
            weigh_game()
        clear_game()
        if batch.index >= scales.end:
            return ALL_PLAYED
        batch.end = batch.index + 1
        status = play_games() if search.fuel > 0 else OUT_OF_FUEL
    return status


def sort_draws() -> None:
    """Of the latest move. Its draws from one pile are as one deal, in which the first seat served is no different."""
    for at in range(scales.sorted, draws.logged):
        source = DRAW_FROM[at]
        if at > scales.sorted and DRAW_FROM[at - 1] == source and not DRAW_POOL[at] & ~DRAW_POOL[at - 1]:
            DRAW_POOL[at] = DRAW_POOL[at - 1]
        owner = OWNER[DRAW_TO[at]]
        way = DRAWN if owner else TURNED_UP
        if not DRAW_TO[at] or (BUILDS_DECKS and OWNER[source]) or not (owner or now.moves or SIDES == 1):
            way = -1
        describe_draw(at, way, highest(owner) if owner else larger(now.active, 0))
    scales.sorted = draws.logged


def describe_draw(at: int, way: int, seat: int) -> None:
    DRAW_WAY[at] = way
    DRAW_SEAT[at] = seat
    DRAW_EXPECTED[at] = EXPECTED[seat]
    DRAW_GOT[at] = DRAW_CARDS[at]


def log_lot(way: int, pool: Mask, card: int) -> None:
    DRAW_CARDS[draws.logged] = bit(card) if card >= 0 else 0
    DRAW_POOL[draws.logged] = pool
    describe_draw(draws.logged, way, now.player)
    draws.logged += 1
    scales.sorted = draws.logged


def lot(which: int, limit: int) -> int:
    """A random number that leaves the cards' and the players' own randomness alone."""
    return stream_for(search_seed(), -3 - which) % limit


def intervene() -> None:
    work.steps = STEP_LIMIT
    moment = (now.turn_number + now.round_number) * PLAYERS + now.player
    PACE_SUMS[2] += scales.gifted and moment == scales.offered_at
    scales.gifted = 0
    if draws.logged == MOST_DRAWS or now.moves == scales.refused_at:
        return
    if SALES and moment != scales.offered_at and sale_in_prompt(-1) >= 0:
        scales.offered_at = moment
        offer_gift()
    elif IS_DRAFT[work.option] and not lot(0, ONE_IN):
        pick_for_seat()


def pick_for_seat() -> None:
    pool = distinct(offered(work.option, 0))
    if rest(pool):
        card = nth(pool, lot(1, count(pool)))
        log_lot(PICKED, pool, card)
        if not complete_move(work.option, card):
            refuse_lot()


def complete_move(option: int, card: int) -> int:
    """Put in `work` a move with a copy of this card, and any further picks."""
    copies = offered(option, 0) & COPIES[card]
    work.option = option
    ARGS[0] = card if has(copies, card) else lowest(copies)
    return copies != 0 and (PICKS[option] == 1 or any_picks(option, 1))


def refuse_lot() -> None:
    """The seat chooses again, as it did before."""
    DRAW_GOT[draws.logged - 1] = 0
    scales.refused_at = now.moves
    can_move()
    batch.heard = 0
    batch.stage = DECIDING


def sale_in_prompt(card: int) -> int:
    """An option that sells the card, or any card for -1; else -1."""
    for at in range(PROMPT_START[now.prompt], PROMPT_START[now.prompt + 1]):
        option = PROMPT_OPTIONS[at]
        if SALE_OF[option] and (card < 0 or has(sold_by(option), card)):
            return option
    return -1


def sold_by(option: int) -> Mask:
    cards: Mask = FOR_SALE[SALE_OF[option] - 1]()
    return cards


def offer_gift() -> None:
    """The seat may be made to buy a card with money that it is given for that, so that all a purchase does is done."""
    cards: Mask = 0
    for at in range(PROMPT_START[now.prompt], PROMPT_START[now.prompt + 1]):
        if SALE_OF[PROMPT_OPTIONS[at]]:
            cards |= sold_by(PROMPT_OPTIONS[at])
    pool = distinct(cards & scales.doubted if scales.doubted and lot(2, 2) else cards)
    if not pool:
        return
    card = -1 if lot(0, ONE_IN) else nth(pool, lot(1, count(pool)))
    log_lot(GIVEN, pool, card)
    if card < 0:
        return
    option = sale_in_prompt(card)
    shelf = SHELF[SALE_OF[option] - 1]
    save_state(TRUE_STATE)
    if HOLDS[shelf] & COPIES[card]:
        card = lowest(HOLDS[shelf] & COPIES[card])
    if WHERE[card] != shelf:
        move_card(card, shelf, ORDERED[shelf], 0, 0)
        draws.logged = scales.sorted
    work.card = card
    LOANS[SALE_OF[option] - 1]()
    if complete_move(option, card):
        scales.gifted = 1
        PACE_SUMS[1] += 1
    else:
        load_state(TRUE_STATE)
        refuse_lot()


def weigh_game() -> None:
    scales.weighed += 1
    judge_chances()
    for seat in range(PLAYERS):
        if SIDES == 1 and HAS_PAYOFF:
            paid = RESULTS[FILLED[OF_RESULTS] - RESULT_WIDTH + RESULT_PAYOFFS]
            CHANCES[seat] = CERTAIN // 2 * ((paid > scales.par) + (paid >= scales.par))
        RESULT_SUMS[2 * seat] += CHANCES[seat]
        RESULT_SUMS[2 * seat + 1] += CHANCES[seat] * CHANCES[seat]
    for at in range(draws.logged):
        if DRAW_WAY[at] >= 0:
            weigh_draw(at)
    for slot in range(WEIGHED_SLOTS):
        if GAME_GAIN[slot] or GAME_LUCK[slot]:
            gain = (GAME_GAIN[slot] + CERTAIN * LUCK_FINE // LUCK_ONE // 2) // (CERTAIN * LUCK_FINE // LUCK_ONE)
            luck = (GAME_LUCK[slot] + LUCK_FINE // LUCK_ONE // 2) // (LUCK_FINE // LUCK_ONE)
            at = slot * WORTH_WIDTH
            WORTH_SUMS[at + 1] += gain
            WORTH_SUMS[at + 2] += luck
            WORTH_SUMS[at + 3] += gain * gain
            WORTH_SUMS[at + 4] += luck * luck
            WORTH_SUMS[at + 5] += gain * luck
            GAME_GAIN[slot] = 0
            GAME_LUCK[slot] = 0


def weigh_draw(at: int) -> None:
    """Luck is the copies that came less those to be expected. A gift is set against the times when there was none."""
    first = DRAW_WAY[at] * GROUPS_WEIGHED
    pool = DRAW_POOL[at]
    surprise = CHANCES[DRAW_SEAT[at]] - DRAW_EXPECTED[at]
    due = LUCK_FINE * count(DRAW_CARDS[at]) // count(pool)
    if DRAW_WAY[at] == GIVEN:
        due = 0 if DRAW_CARDS[at] else LUCK_FINE // (count(pool) * (ONE_IN - 1))
    if due:
        for card in members(pool):
            GAME_GAIN[first + GROUP_OF[card]] -= due * surprise
    for card in members(DRAW_CARDS[at]):
        GAME_GAIN[first + GROUP_OF[card]] += LUCK_FINE * surprise
    for card in members(DRAW_GOT[at]):
        group = ALIKE_CARDS[GROUP_OF[card]]
        GAME_LUCK[first + GROUP_OF[card]] += LUCK_FINE * count(DRAW_GOT[at] & group) - due * count(pool & group)
        FIRST_FELLOW[first + GROUP_OF[card]] = larger(FIRST_FELLOW[first + GROUP_OF[card]], CARDS - lowest(pool))
        WORTH_SUMS[(first + GROUP_OF[card]) * WORTH_WIDTH] += 1
