"""A log of the cards that chance hands out, kept only while batch/worth.py asks for one."""

from cardwright.interpreter.kernel.basics import Ints, Mask, Masks, bit, has, scratch
from cardwright.interpreter.kernel.memory import CARDS, DOWN, HOLDS, KNOWN, ORDERED, PLAYERS

MOST_DRAWS = 512  # in one game; later ones go uncounted

DRAW_CARDS: Masks = scratch(MOST_DRAWS)
DRAW_POOL: Masks = scratch(MOST_DRAWS)  # the cards that could as well have come
DRAW_FROM: Ints = scratch(MOST_DRAWS)
DRAW_TO: Ints = scratch(MOST_DRAWS)


class draws:
    wanted: int
    logged: int


def log_draw(cards: Mask, source: int, to: int, blind: int) -> None:
    """Before a move, which is a draw if it takes cards that nobody can place, off the top or at random."""
    pool = HOLDS[source]
    for seat in range(PLAYERS):
        pool &= ~KNOWN[seat]
    unexplained: Mask = 0 if blind else cards
    card = DOWN[CARDS + source]
    while ORDERED[source] and card < CARDS and has(unexplained, card):
        unexplained ^= bit(card)
        card = DOWN[card]
    if not unexplained and not cards & ~pool and draws.logged < MOST_DRAWS:
        DRAW_CARDS[draws.logged] = cards
        DRAW_POOL[draws.logged] = pool
        DRAW_FROM[draws.logged] = source
        DRAW_TO[draws.logged] = to
        draws.logged += 1
