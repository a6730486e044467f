"""The questions that rules ask about a combination, whose stages and facets are in place and start at `stage`."""

from cardwright.interpreter.kernel.arithmetic import larger, smaller
from cardwright.interpreter.kernel.basics import Mask, below, bit, count, has, lowest, members, rest
from cardwright.interpreter.kernel.codes import BY_LOOKS, COUNTING, FINDING, LISTING, MEASURING, RANKING, UNITING
from cardwright.interpreter.kernel.facets import CARD_NUMBERS, added_up
from cardwright.interpreter.kernel.looks import note_looks
from cardwright.interpreter.kernel.matches import (
    MATCHES,
    MOST_TRIES,
    count_try,
    hand_worth,
    keep_match,
    ranked,
    seeking,
    sort_matches,
    twins,
)
from cardwright.interpreter.kernel.matching import follow
from cardwright.interpreter.kernel.memory import CARDS, DOWN, HAS_COPIES, TELLS_APART
from cardwright.interpreter.kernel.subsets import LISTED


class melding:
    """The best way so far to make several matches, with no card in two."""

    cost: int
    over: Mask
    first: Mask  # one of its matches


def begin_seeking(place: int, twins: int) -> None:
    seeking.begun += 1
    seeking.place = place
    seeking.twins = twins
    seeking.tries = MOST_TRIES
    seeking.negative = 0
    seeking.in_order = 0


def note_card(facet: int, card: int, number: int) -> None:
    CARD_NUMBERS[facet * CARDS + card] = number
    if number < 0:
        seeking.negative = 1


def seek(purpose: int, stage: int, pool: Mask, least: int, most: int) -> int:
    seeking.purpose = purpose
    seeking.pool = pool
    seeking.least = least
    seeking.most = most
    seeking.parts = 0
    seeking.result = 0
    seeking.covered = 0
    return follow(stage, pool, 0)


def is_match(stage: int, cards: Mask) -> int:
    return seek(FINDING, stage, cards, count(cards), count(cards))


def has_match(stage: int, pool: Mask) -> int:
    return seek(FINDING, stage, pool, 1, count(pool))


def longest_match(stage: int, pool: Mask) -> int:
    seek(MEASURING, stage, pool, 1, count(pool))
    return seeking.result


def seek_all(purpose: int, stage: int, pool: Mask, only_longest: int) -> None:
    size = longest_match(stage, pool) if only_longest else 0
    if size or not only_longest:
        seek(purpose, stage, pool, larger(size, 1), size if size else count(pool))
    else:
        seeking.covered = 0


def count_matches(stage: int, pool: Mask, only_longest: int, repeats: int) -> int:
    """`repeats` says that the same cards may be found in more than one way."""
    seek_all(LISTING if repeats else COUNTING, stage, pool, only_longest)
    return sort_matches() if repeats else seeking.result


def cards_in_matches(stage: int, pool: Mask, only_longest: int) -> Mask:
    seek_all(UNITING, stage, pool, only_longest)
    return seeking.covered


def matches_on_top(stage: int, zone: int, only_longest: int) -> int:
    """How many matches are the top so many cards of a pile. The longest is left in `seeking.covered`."""
    found = 0
    cards: Mask = 0
    longest: Mask = 0
    card = DOWN[CARDS + zone]
    while card < CARDS:
        cards |= bit(card)
        card = DOWN[card]
        if is_match(stage, cards):
            found += 1
            longest = cards
    seeking.covered = longest
    return smaller(found, 1) if only_longest else found


def list_matches(stage: int, pool: Mask) -> int:
    """For a pick. They go in LISTED, which the searches of its conditions leave alone."""
    if HAS_COPIES and TELLS_APART and seeking.twins == BY_LOOKS:
        note_looks(pool)
    seek(LISTING, stage, pool, 1, count(pool))
    total = sort_matches()
    for at in range(total):
        LISTED[at] = MATCHES[at]
    return total


def rank_class(stage: int, pool: Mask) -> int:
    """What the best hand of a class is worth within it, or -1 if there is none."""
    seeking.in_order = 1
    seek(RANKING, stage, pool, 1, ranked.size)
    return seeking.result - 1


def rank_no_class(pool: Mask) -> int:
    seeking.pool = pool
    seeking.parts = 0
    return hand_worth(0)


def meld_best(stage: int, pool: Mask) -> None:
    """Leave the least over by facet 0; of equal ways, the fewest cards. The answer is in `melding`."""
    alike = seeking.twins
    seeking.twins = 0
    seek(LISTING, stage, pool, 1, count(pool))
    melding.over = pool
    melding.first = 0
    if seeking.result:
        seeking.twins = alike
        for card in members(pool):
            CARD_NUMBERS[card] = larger(CARD_NUMBERS[card], 0) * (CARDS + 1) + 1
        melding.cost = added_up(0, pool)
        arrange(pool, 0, sort_matches(), 0, 0, 0)


def arrange(left: Mask, start: int, end: int, over: Mask, cost: int, first: Mask) -> None:
    """Try each fate of the first card that a match could take. Those from `start` to `end` include all that remain."""
    usable: Mask = 0
    stop = end
    seeking.tries -= (end - start) // 16
    count_try()
    for at in range(start, end):
        if not MATCHES[at] & ~left:
            keep_match(stop, MATCHES[at])
            usable |= MATCHES[at]
            stop += 1
    over |= left ^ usable
    cost += added_up(0, left ^ usable)
    if cost >= melding.cost:
        return
    if not usable:
        melding.cost = cost
        melding.over = over
        melding.first = first
        return
    card = lowest(usable)
    at = stop
    while at > end and cost < melding.cost:  # the longest first, so that of equal ways that one stands
        at -= 1
        cards = MATCHES[at]
        if has(cards, card) and has_first_copies(cards, usable):
            arrange(usable ^ cards, end, stop, over, cost, first if first else cards)
    passed = twins(card, usable)
    if cost + added_up(0, passed) < melding.cost:
        arrange(usable ^ passed, end, stop, over | passed, cost + added_up(0, passed), first)


def has_first_copies(cards: Mask, among: Mask) -> int:
    while HAS_COPIES and cards:
        if twins(lowest(cards), among & ~cards) & below(lowest(cards)):
            return 0
        among &= ~bit(lowest(cards))
        cards = rest(cards)
    return 1
