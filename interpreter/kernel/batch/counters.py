"""The dearer counters of one game: what each titled rule did, and who was in the lead."""

from cardwright.interpreter.kernel.basics import Functions, Ints, functions, given, has, members, scratch, table
from cardwright.interpreter.kernel.batch.rows import (
    LEAD_CHANGES,
    LEAD_COMEBACK,
    LEAD_CONFIRMED,
    LEAD_DECIDED,
    LEAD_MEASURES,
    LEAD_WIDTH,
    TIMES_BARRED,
    TIMES_CHOSEN,
    TIMES_FIRED,
    TIMES_OPEN,
    TIMES_POSSIBLE,
    TIMES_PREFERRED,
    TITLE_WIDTH,
)
from cardwright.interpreter.kernel.memory import (
    ALL_SEATS,
    FIRINGS,
    MOVE_LIMIT,
    PLAYERS,
    PROMPT_OPTIONS,
    PROMPT_START,
    RULES,
    STEP_LIMIT,
    TEAM,
    UNCOUNTED,
    now,
    work,
)
from cardwright.interpreter.kernel.moves import walk_moves

TITLES: int = given()  # the number TITLES itself stands for no title
HAS_SCORE: int = given()
TITLE_OF_OPTION: Ints = table()
TITLE_OF_RULE: Ints = table()
BARS: Functions = functions()  # by option: calls `note_barred` for each rule that alone bars one of its moves

COUNTERS = TIMES_POSSIBLE + TITLE_WIDTH * TITLES

LEAD_STRIDE = MOVE_LIMIT // 8192 + 1
LEAD_SPAN = MOVE_LIMIT // LEAD_STRIDE + 1

COUNTED: Ints = scratch(COUNTERS + TITLE_WIDTH)
POSSIBLE_AT: Ints = scratch(TITLES + 1)  # the last decision at which a title was counted, from 1
BARRED_AT: Ints = scratch(TITLES + 1)
LEAD_BY: Ints = scratch(PLAYERS)
LEADER: Ints = scratch(LEAD_MEASURES)  # by measure: a seat plus 1
LEADERS: Ints = scratch(LEAD_MEASURES * LEAD_SPAN)  # the same, over the game


class counting:
    rivals: int  # more than one title, or a move of none, is on offer


def score_of(seat: int) -> int:
    """Lowering supplies it (see lower/playtests/batches.py)."""
    return 0


def clear_counters() -> None:
    for at in range(COUNTERS + TITLE_WIDTH):
        COUNTED[at] = 0
    for title in range(TITLES + 1):
        POSSIBLE_AT[title] = 0
        BARRED_AT[title] = 0
    LEADER[0] = 0
    LEADER[1] = 0
    gather_firings(0)


def gather_firings(real: int) -> None:
    for rule in range(RULES):
        COUNTED[TITLE_WIDTH * TITLE_OF_RULE[rule] + TIMES_FIRED] += FIRINGS[rule] * real
        FIRINGS[rule] = 0
        UNCOUNTED[rule] = 0


def note_barred(title: int) -> None:
    if BARRED_AT[title] <= now.moves:
        BARRED_AT[title] = now.moves + 1
        COUNTED[TITLE_WIDTH * title + TIMES_BARRED] += 1


def count_bars() -> None:
    for at in range(PROMPT_START[now.prompt], PROMPT_START[now.prompt + 1]):
        work.steps = STEP_LIMIT
        BARS[PROMPT_OPTIONS[at]]()


def count_offers() -> None:
    titles = 0
    for at in range(PROMPT_START[now.prompt], PROMPT_START[now.prompt + 1]):
        work.steps = STEP_LIMIT
        title = TITLE_OF_OPTION[PROMPT_OPTIONS[at]]
        if POSSIBLE_AT[title] <= now.moves and walk_moves(PROMPT_OPTIONS[at], 0, 0):
            POSSIBLE_AT[title] = now.moves + 1
            COUNTED[TITLE_WIDTH * title + TIMES_POSSIBLE] += 1
            titles += 1
    counting.rivals = titles > 1
    if counting.rivals:
        for title in range(TITLES):
            COUNTED[TITLE_WIDTH * title + TIMES_OPEN] += POSSIBLE_AT[title] > now.moves


def count_choice() -> None:
    title = TITLE_OF_OPTION[work.option]
    COUNTED[TITLE_WIDTH * title + TIMES_CHOSEN] += 1
    COUNTED[TITLE_WIDTH * title + TIMES_PREFERRED] += counting.rivals


def follow_score() -> None:
    work.steps = STEP_LIMIT
    for seat in range(PLAYERS):
        LEAD_BY[seat] = score_of(seat)
    follow_lead(0, 1, 0)
    follow_lead(1, -1, 0)


def follow_lead(measure: int, sign: int, margin: int) -> None:
    """The lead passes to a side whose LEAD_BY is more than `margin` beyond that of every rival."""
    first = 0
    for seat in range(1, PLAYERS):
        if sign * (LEAD_BY[seat] - LEAD_BY[first]) > 0:
            first = seat
    if LEADER[measure] and has(TEAM[first], LEADER[measure] - 1):
        return
    for rival in members(ALL_SEATS & ~TEAM[first]):
        if sign * (LEAD_BY[first] - LEAD_BY[rival]) <= margin:
            return
    COUNTED[LEAD_WIDTH * measure + LEAD_CHANGES] += LEADER[measure] > 0
    LEADER[measure] = first + 1


def remember_leaders() -> None:
    for measure in range(LEAD_MEASURES):
        LEADERS[measure * LEAD_SPAN + now.moves // LEAD_STRIDE] = LEADER[measure]


def close_leads() -> None:
    if now.winners and now.losers:
        for measure in range(LEAD_MEASURES):
            halfway = LEADERS[measure * LEAD_SPAN + now.moves // 2 // LEAD_STRIDE]
            COUNTED[LEAD_WIDTH * measure + LEAD_DECIDED] = 1
            COUNTED[LEAD_WIDTH * measure + LEAD_COMEBACK] = halfway > 0 and has(now.losers, halfway - 1)
            last = LEADER[measure]
            COUNTED[LEAD_WIDTH * measure + LEAD_CONFIRMED] = last > 0 and has(now.winners, last - 1)
