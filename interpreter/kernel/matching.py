"""Making each set of cards that fits a combination, without trying the sets that do not.

A combination is a short program of stages, which `lower/combinations.py` puts in the arrays below. Each stage narrows
the pool or takes cards from it, in every way, and goes on to the next. A function that gives 1 ends the search.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller
from cardwright.interpreter.kernel.basics import Ints, Mask, Masks, below, bit, count, lowest, rest, scratch
from cardwright.interpreter.kernel.codes import CLOSE, FORK, OPEN, PART, SAME, TAKE
from cardwright.interpreter.kernel.facets import (
    CARD_NUMBERS,
    SHELF_CARDS,
    SHELF_KEY,
    SHELVES,
    SHELVES_END,
    added_up,
    sharing,
)
from cardwright.interpreter.kernel.matches import (
    PART_CARDS,
    PART_STAGE,
    PART_TOP,
    STAGE_WILD,
    STAGES,
    count_try,
    matched,
    seeking,
    twins,
)
from cardwright.interpreter.kernel.memory import CARDS

STAGE_KIND: Ints = scratch(STAGES)
STAGE_NEXT: Ints = scratch(STAGES)  # 0 when the match is complete
STAGE_OTHER: Ints = scratch(STAGES)  # the second way on of a FORK, or an AGAIN's way round
STAGE_OPENER: Ints = scratch(STAGES)  # the OPEN that a CLOSE, a PART or an AGAIN belongs to
STAGE_LEAST: Ints = scratch(STAGES)  # cards; or times, for an AGAIN
STAGE_MOST: Ints = scratch(STAGES)
STAGE_LAST: Ints = scratch(STAGES)  # the cards that a SAME leaves are all that the match can still get
STAGE_AMONG: Masks = scratch(STAGES)
STAGE_MOST_WILD: Ints = scratch(STAGES)
STAGE_NATURAL: Ints = scratch(STAGES)
STAGE_FACET: Ints = scratch(STAGES)  # of a SAME, or of a TAKE's row; else -1
STAGE_APART: Ints = scratch(STAGES)  # the facets from this one up to the next array's have to differ
STAGE_APART_END: Ints = scratch(STAGES)
STAGE_SUMMED: Ints = scratch(STAGES)  # a facet, or -1
STAGE_SUM: Ints = scratch(STAGES)
STAGE_WIDTH: Ints = scratch(STAGES)  # of a row, as are the next two: the cards that it takes of each key
STAGE_LENGTH: Ints = scratch(STAGES)
STAGE_HIGHEST: Ints = scratch(STAGES)

# By OPEN, while the search is past it.
OPEN_POOL: Masks = scratch(STAGES)
OPEN_TIMES: Ints = scratch(STAGES)
OPEN_TAKEN: Masks = scratch(STAGES)  # before the latest time round


def follow(at: int, pool: Mask, taken: Mask) -> int:
    if not at:
        return matched(taken)
    kind = STAGE_KIND[at]
    if kind == TAKE:
        return take_cards(at, pool, taken)
    if kind == SAME:
        return keep_same(at, pool, taken)
    if kind == FORK:
        return follow(STAGE_NEXT[at], pool, taken) or follow(STAGE_OTHER[at], pool, taken)
    if kind == OPEN:
        return open_parts(at, pool, taken)
    if kind == CLOSE:
        return follow(STAGE_NEXT[at], OPEN_POOL[STAGE_OPENER[at]] & ~taken, taken)
    if kind == PART:
        natural = taken & OPEN_POOL[STAGE_OPENER[at]] & ~STAGE_WILD[at]
        barred = sharing(STAGE_APART[at], STAGE_APART_END[at], natural) & ~STAGE_WILD[at]
        return follow(STAGE_NEXT[at], pool & ~barred, taken)
    return go_round(at, pool, taken)


def keep_same(at: int, pool: Mask, taken: Mask) -> int:
    wild = pool & STAGE_WILD[at]
    natural = pool ^ wild
    needed = larger(STAGE_LEAST[at], seeking.least - count(taken)) if STAGE_LAST[at] else STAGE_LEAST[at]
    needed = larger(needed - count(wild), 1)
    facet = STAGE_FACET[at]
    for shelf in range(facet * SHELVES, SHELVES_END[facet]):
        alike = natural & SHELF_CARDS[shelf]
        if count(alike) >= needed and follow(STAGE_NEXT[at], alike | wild, taken):
            return 1
    return follow(STAGE_NEXT[at], wild, taken) if wild else 0


def open_parts(at: int, pool: Mask, taken: Mask) -> int:
    before = OPEN_POOL[at]
    times = OPEN_TIMES[at]
    OPEN_POOL[at] = pool
    OPEN_TIMES[at] = 0
    ended = follow(STAGE_NEXT[at], pool, taken)
    OPEN_POOL[at] = before
    OPEN_TIMES[at] = times
    return ended


def go_round(at: int, pool: Mask, taken: Mask) -> int:
    opener = STAGE_OPENER[at]
    times = OPEN_TIMES[opener]
    if times >= larger(STAGE_LEAST[at], 1) and follow(STAGE_NEXT[at], pool, taken):
        return 1
    if times >= STAGE_MOST[at]:
        return 0
    before = OPEN_TAKEN[opener]
    if times and not seeking.in_order:  # one order of the same parts is enough
        pool &= ~below(lowest(taken & ~before))
    OPEN_TIMES[opener] = times + 1
    OPEN_TAKEN[opener] = taken
    ended = follow(STAGE_OTHER[at], pool, taken)
    OPEN_TIMES[opener] = times
    OPEN_TAKEN[opener] = before
    return ended


def fewest_cards(at: int, taken: Mask) -> int:
    """It can grow during a search, which then looks only for longer matches."""
    least = larger(STAGE_LEAST[at], 1)
    return least if STAGE_NEXT[at] else larger(least, seeking.least - count(taken))


def take_cards(at: int, pool: Mask, taken: Mask) -> int:
    natural = pool & STAGE_AMONG[at] & ~STAGE_WILD[at]
    spare = smaller(count(pool & STAGE_WILD[at]), STAGE_MOST_WILD[at])
    most = smaller(STAGE_MOST[at], seeking.most - count(taken))
    if smaller(count(natural) + spare, most) < fewest_cards(at, taken):
        return 0
    if STAGE_FACET[at] >= 0:
        most = smaller(most, STAGE_LENGTH[at] * STAGE_WIDTH[at])
        return lengthen(at, pool, taken, 0, natural, 0, STAGE_FACET[at] * SHELVES - 1, 0, spare, most)
    if count(natural) < STAGE_NATURAL[at]:
        return 0
    if count(natural) + spare == fewest_cards(at, taken) and STAGE_APART[at] == STAGE_APART_END[at]:
        return add_wild(at, pool, taken, natural, pool & STAGE_WILD[at], spare)
    return enlarge(at, pool, taken, 0, natural, STAGE_SUM[at], spare, most)


def enlarge(at: int, pool: Mask, taken: Mask, mine: Mask, left: Mask, owing: int, spare: int, most: int) -> int:
    """Go on with `mine`, and with it and any of `left`. `owing` is what they lack of their sum."""
    count_try()
    size = count(mine)
    least = fewest_cards(at, taken)
    summed = STAGE_SUMMED[at]
    if size + spare >= least and size >= STAGE_NATURAL[at] and (summed < 0 or spare or not owing):
        for wild in range(larger(least - size, 0), smaller(spare, most - size) + 1):
            if add_wild(at, pool, taken, mine, pool & STAGE_WILD[at], wild):
                return 1
    if size >= most or (not STAGE_NEXT[at] and not (taken | mine | left | pool & STAGE_WILD[at]) & ~seeking.covered):
        return 0
    while left and size + count(left) + spare >= least:
        card = lowest(left)
        left = rest(left)
        still = owing - CARD_NUMBERS[summed * CARDS + card] if summed >= 0 else 0
        if still >= 0 or seeking.negative:
            others = left
            if STAGE_APART[at] != STAGE_APART_END[at]:
                others &= ~sharing(STAGE_APART[at], STAGE_APART_END[at], bit(card))
            if enlarge(at, pool, taken, mine | bit(card), others, still, spare, most):
                return 1
            least = fewest_cards(at, taken)
        left &= ~twins(card, left)
    return 0


def lengthen(
    at: int, pool: Mask, taken: Mask, mine: Mask, free: Mask, left: Mask, shelf: int, first: int, spare: int, most: int
) -> int:
    """Go on with the row `mine`, which starts at the key `first` and has got to `shelf`, and with every longer one.

    `left` are the cards of that shelf that it may still take, and `free` those of any shelf.
    """
    count_try()
    size = count(mine)
    width = STAGE_WIDTH[at]
    if size + spare >= fewest_cards(at, taken) and size >= STAGE_NATURAL[at]:
        span = SHELF_KEY[shelf] - first + 1 if mine else 1
        for length in range(span, smaller(most, size + spare) // width + 1):
            PART_TOP[seeking.parts] = smaller(first + length - 1, STAGE_HIGHEST[at]) if mine else STAGE_HIGHEST[at]
            wild = length * width - size
            if size + wild >= fewest_cards(at, taken) and add_wild(at, pool, taken, mine, pool & STAGE_WILD[at], wild):
                return 1
    while size + count(free) + spare >= fewest_cards(at, taken):
        while left:
            card = lowest(left)
            left = rest(left)
            row = mine | bit(card)
            others = free & ~bit(card)
            if STAGE_APART[at] != STAGE_APART_END[at]:
                others &= ~sharing(STAGE_APART[at], STAGE_APART_END[at], bit(card))
            beside: Mask = left & others if count(row & SHELF_CARDS[shelf]) < width else 0
            if lengthen(at, pool, taken, row, others, beside, shelf, first, spare, most):
                return 1
            left &= ~twins(card, left)
        shelf += 1
        if shelf >= SHELVES_END[STAGE_FACET[at]]:
            return 0
        if not mine:
            first = SHELF_KEY[shelf]
        places = (SHELF_KEY[shelf] - first) * width
        if places - size > spare or places + width > most:
            return 0
        left = free & SHELF_CARDS[shelf]
    return 0


def add_wild(at: int, pool: Mask, taken: Mask, mine: Mask, left: Mask, wanted: int) -> int:
    """Fill up with so many of the wild cards in `left`, and go on to the next stage."""
    if wanted:
        while count(left) >= wanted:
            count_try()
            card = lowest(left)
            left = rest(left)
            if add_wild(at, pool, taken, mine | bit(card), left, wanted - 1):
                return 1
            left &= ~twins(card, left)
        return 0
    if STAGE_SUMMED[at] >= 0 and added_up(STAGE_SUMMED[at], mine) != STAGE_SUM[at]:
        return 0
    parts = seeking.parts
    PART_CARDS[parts] = mine
    PART_STAGE[parts] = at
    seeking.parts = parts + 1
    ended = follow(STAGE_NEXT[at], pool & ~mine, taken | mine)
    seeking.parts = parts
    return ended
