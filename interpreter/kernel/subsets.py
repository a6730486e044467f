"""Counting and numbering the ways to pick several cards. Of copies that are alike, the first ones are taken."""

from cardwright.interpreter.kernel.arithmetic import larger, smaller
from cardwright.interpreter.kernel.basics import Ints, Mask, Masks, bit, count, given, lowest, rest, scratch
from cardwright.interpreter.kernel.codes import COMBINATIONS
from cardwright.interpreter.kernel.hooks import fail
from cardwright.interpreter.kernel.looks import first_alike, note_looks
from cardwright.interpreter.kernel.memory import (
    APART,
    BINOMIALS,
    CARDS,
    COPIES,
    FEW,
    HAS_COPIES,
    HAS_LISTS,
    LISTERS,
    LISTS,
    PLACE,
    SCREENED,
    SCREENS,
    STEP_LIMIT,
    TELLS_APART,
    work,
)

MANY = 0x4000000000000  # counts stop here, so that their sums fit in 64 bits

MOST_MATCHES: int = given()

LISTED: Masks = scratch(MOST_MATCHES)  # the sets that make the combination of a pick
GROUPS: Masks = scratch(CARDS + 1)  # the cards on offer, with like copies together
WAYS: Ints = scratch((CARDS + 1) * (CARDS + 1))  # by group and size: the ways to take so many from that group on


class numbering:
    singles: Mask  # a small pool without copies, which needs neither GROUPS nor WAYS
    pool: Mask  # that LISTED was made from, or 0 if the sets are not listed
    tested: int  # sets put to their conditions, for whoever zeroes and reads it


def offer_sets(pool: Mask, least: int, most: int) -> Mask:
    work.least = larger(least, 0)
    work.most = smaller(most, count(pool))
    return pool


def offer_as_many(pool: Mask, least: int, most: int) -> Mask:
    """A choice takes as many as there are, and offers nothing when that is none."""
    offer_sets(pool, least, most)
    work.least = smaller(work.least, work.most) if work.most > 0 else 1
    return pool


def number_sets(option: int, pool: Mask) -> int:
    """Prepare `numbered_set` for the sizes in `work`, and give how many sets there are."""
    if work.least > work.most:
        return 0
    if HAS_LISTS:
        numbering.pool = pool if LISTS[option] else 0
        if LISTS[option]:
            return LISTERS[option]()
    if HAS_COPIES or not pool or count(pool) > FEW:
        numbering.singles = 0
        return number_grouped_sets(option, pool)
    numbering.singles = pool
    total = 0
    for size in range(work.least, smaller(work.most, count(pool)) + 1):
        total += BINOMIALS[count(pool) * (FEW + 1) + size]
    return smaller(total, MANY)


def number_grouped_sets(option: int, pool: Mask) -> int:
    width = work.most + 1
    groups = 0
    if TELLS_APART and APART[option]:
        note_looks(pool)
    while pool:
        GROUPS[groups] = first_alike(pool) if TELLS_APART and APART[option] else pool & COPIES[lowest(pool)]
        pool ^= GROUPS[groups]
        groups += 1
    for size in range(width):
        WAYS[groups * width + size] = 1 if size == 0 else 0
    while groups:
        groups -= 1
        row = groups * width
        copies = count(GROUPS[groups])
        WAYS[row] = 1
        for size in range(1, width):
            ways = WAYS[row + width + size] + WAYS[row + width + size - 1]
            if HAS_COPIES:
                for taken in range(2, smaller(copies, size) + 1):
                    ways += WAYS[row + width + size - taken]
            WAYS[row + size] = ways if ways < MANY else MANY
    total = 0
    for size in range(work.least, width):
        total += WAYS[size]
    return smaller(total, MANY)


def numbered_set(index: int) -> Mask:
    """The set with this number, after `number_sets`: smaller sets first, then those with lower cards."""
    if HAS_LISTS and numbering.pool:
        return LISTED[index]
    pool = numbering.singles
    if not pool:
        return numbered_grouped_set(index)
    row = count(pool) * (FEW + 1)
    size = work.least
    while index >= BINOMIALS[row + size]:
        index -= BINOMIALS[row + size]
        size += 1
    cards: Mask = 0
    while size:
        row -= FEW + 1
        others = rest(pool)
        with_lowest = BINOMIALS[row + size - 1]
        if index < with_lowest:
            cards |= pool ^ others
            size -= 1
        else:
            index -= with_lowest
        pool = others
    return cards


def numbered_grouped_set(index: int) -> Mask:
    width = work.most + 1
    size = work.least
    while index >= WAYS[size]:
        index -= WAYS[size]
        size += 1
    cards: Mask = 0
    group = 0
    while size:
        copies = GROUPS[group]
        group += 1
        taken = smaller(count(copies), size) if HAS_COPIES else 1
        while index >= WAYS[group * width + size - taken]:
            index -= WAYS[group * width + size - taken]
            taken -= 1
        size -= taken
        for _ in range(taken):
            cards |= bit(lowest(copies))
            copies = rest(copies)
    return cards


def walk_sets(option: int, pool: Mask, wanted: int) -> int:
    """Count the legal sets, up to and including number `wanted`, which is left in `work.picked`."""
    total = number_sets(option, pool)
    if not SCREENED[option]:
        if wanted >= total:
            return total
        work.picked = numbered_set(wanted)
        return wanted + 1
    if total > STEP_LIMIT:
        fail(COMBINATIONS, PLACE[option])
    found = 0
    for index in range(total):
        found += screen_set(option, index)
        if found > wanted:
            break
    return found


def screen_set(option: int, index: int) -> int:
    """Whether the set with this number, which is left in `work.picked`, meets its conditions."""
    numbering.tested += 1
    work.picked = numbered_set(index)
    return SCREENS[option]()
