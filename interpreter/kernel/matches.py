"""What becomes of each match of a combination: it is counted, measured, listed or ranked."""

from cardwright.interpreter.kernel.arithmetic import larger, smaller
from cardwright.interpreter.kernel.basics import (
    Ints,
    Mask,
    Masks,
    bit,
    count,
    given,
    has,
    lowest,
    members,
    scratch,
)
from cardwright.interpreter.kernel.codes import (
    BY_LOOKS,
    COUNTING,
    IN_A_ROW,
    LISTING,
    MANY_WAYS,
    MEASURING,
    OF_A_KIND,
    RANKING,
    UNITING,
)
from cardwright.interpreter.kernel.facets import CARD_NUMBERS
from cardwright.interpreter.kernel.hooks import fail
from cardwright.interpreter.kernel.looks import noted_alike
from cardwright.interpreter.kernel.memory import CARDS, COPIES, HAS_COPIES, TELLS_APART
from cardwright.interpreter.kernel.subsets import MOST_MATCHES

STAGES: int = given()
MOST_TRIES: int = given()

MATCHES: Masks = scratch(MOST_MATCHES)
# The bunches of the match that is being made, in the order in which they were taken.
PART_CARDS: Masks = scratch(CARDS + 1)
PART_STAGE: Ints = scratch(CARDS + 1)
PART_TOP: Ints = scratch(CARDS + 1)  # of a row: the key at which it ends
STAGE_RANKED: Ints = scratch(STAGES)  # how its cards count in a ranking: IN_A_ROW, OF_A_KIND, or 0 for one by one
STAGE_WILD: Masks = scratch(STAGES)


class seeking:
    purpose: int
    least: int  # cards in a match
    most: int
    twins: int  # which copies are one choice: 0 for none, BY_NAME or BY_LOOKS
    in_order: int  # the order of like parts matters
    negative: int  # a number that is added up is below 0
    tries: int  # that are left
    begun: int  # searches, ever
    place: int
    parts: int
    result: int
    covered: Mask  # the cards of all the matches so far, where that is the question
    pool: Mask


class ranked:
    """The CARD_NUMBERS of facet 0 are each card's digit times `ties`, plus what breaks a tie."""

    size: int
    base: int
    ties: int
    lowest: int  # the key of digit 2
    top: int  # the highest digit
    digits: int  # those of one hand so far, and how many it still lacks
    lacking: int


def count_try() -> None:
    seeking.tries -= 1
    if seeking.tries < 0:
        fail(MANY_WAYS, seeking.place)


def twins(card: int, among: Mask) -> Mask:
    """Once a card is passed over, so are these, since a match with one of them in its place would be the same."""
    if not HAS_COPIES or not seeking.twins:
        return bit(card) & among
    return noted_alike(card, among) if TELLS_APART and seeking.twins == BY_LOOKS else among & COPIES[card]


def matched(cards: Mask) -> int:
    """Gives 1 if the search can end."""
    if count(cards) < seeking.least:
        return 0
    purpose = seeking.purpose
    if purpose == LISTING:
        keep_match(seeking.result, cards)
        seeking.result += 1
    elif purpose == COUNTING:
        seeking.result += 1
    elif purpose == MEASURING:
        seeking.result = count(cards)
        seeking.least = count(cards) + 1
        return seeking.least > seeking.most
    elif purpose == UNITING:
        seeking.covered |= cards
        return seeking.covered == seeking.pool
    elif purpose == RANKING:
        worth = hand_worth(cards) + 1
        if worth > seeking.result:
            seeking.result = worth
    else:
        return 1
    return 0


def keep_match(at: int, cards: Mask) -> None:
    if at >= MOST_MATCHES:
        fail(MANY_WAYS, seeking.place)
    MATCHES[at] = cards


def sorts_before(first: Mask, second: Mask) -> int:
    if count(first) != count(second):
        return count(first) < count(second)
    return first != second and has(first, lowest(first ^ second))


def sort_matches() -> int:
    """Smaller ones first, then those with lower cards, and each once. Gives how many there are. It is Shell's sort."""
    total = seeking.result
    gap = 1
    while gap * 9 < total:
        gap = gap * 3 + 1
    while gap:
        for start in range(gap, total):
            cards = MATCHES[start]
            at = start
            while at >= gap and sorts_before(cards, MATCHES[at - gap]):
                MATCHES[at] = MATCHES[at - gap]
                at -= gap
            MATCHES[at] = cards
        gap //= 3
    kept = 0
    for at in range(total):
        if not kept or MATCHES[at] != MATCHES[kept - 1]:
            MATCHES[kept] = MATCHES[at]
            kept += 1
    return kept


def hand_worth(cards: Mask) -> int:
    """Within its class: the digits of its parts in order, then those of the best other cards, then the tie-break."""
    ranked.digits = 0
    ranked.lacking = ranked.size
    leading = 0
    for part in range(seeking.parts):
        stage = PART_STAGE[part]
        wild = count(PART_CARDS[part] & STAGE_WILD[stage])
        natural = PART_CARDS[part] & ~STAGE_WILD[stage]
        limit = ranked.top
        if STAGE_RANKED[stage] == IN_A_ROW:
            limit = PART_TOP[part] - ranked.lowest + 2
            limit -= ranked.top - 1 if limit > ranked.top + 1 else 0  # it went round the corner
            limit = larger(smaller(limit, ranked.top + 1), 1)
            for at in range(count(PART_CARDS[part])):
                write_digit(limit if not at else 0)
        elif STAGE_RANKED[stage] == OF_A_KIND:
            digit = height(tallest(natural, limit)) // ranked.ties if natural else limit
            for _ in range(count(PART_CARDS[part])):
                write_digit(digit)
        else:
            write_highest(natural, wild)
        if not part and ranked.ties > 1:
            leading = height(tallest(natural, limit)) % ranked.ties
    write_highest(seeking.pool & ~cards, 0)
    while ranked.lacking:
        write_digit(0)
    return ranked.digits * ranked.ties + leading


def write_digit(digit: int) -> None:
    if ranked.lacking:
        ranked.lacking -= 1
        ranked.digits = ranked.digits * ranked.base + digit


def write_highest(cards: Mask, wild: int) -> None:
    """Highest first. A wild card stands for the highest that is missing."""
    missing = ranked.top
    while ranked.lacking and (cards or wild):
        card = tallest(cards, ranked.top)
        digit = height(card) // ranked.ties
        if wild and (missing > digit or not cards):
            digit = missing if missing > 0 else 0
            wild -= 1
        else:
            cards ^= bit(card)
        write_digit(digit)
        missing = digit - 1


def height(card: int) -> int:
    return CARD_NUMBERS[card] if card >= 0 else 0


def tallest(cards: Mask, limit: int) -> int:
    """The highest card whose digit is no more than `limit`, or -1."""
    best = -1
    most = -1
    for card in members(cards):
        number = CARD_NUMBERS[card]
        if number > most and number < (limit + 1) * ranked.ties:
            best = card
            most = number
    return best
