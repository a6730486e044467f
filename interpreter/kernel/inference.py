"""What open play shows: a seat rules out each card that, had it been in a hidden pile, would have made a fact false."""

from cardwright.interpreter.kernel.basics import Functions, Mask, bit, functions, has, lowest, members
from cardwright.interpreter.kernel.knowledge import hint
from cardwright.interpreter.kernel.memory import ALL_CARDS, CARDS, HINTED, HOLDS, KNOWN, MAYBE, PLAYERS, WHERE

FACTS: Functions = functions()  # each says whether it may hold, for all that a seat knows and supposes


class guess:
    known: Mask
    there: Mask  # the cards of one pile, which serve only to tell it from the others
    supposed: Mask  # to be in that pile


def infer(fact: int, piles: Mask) -> None:
    """Every seat has seen that a fact holds. `piles` are the cards that it speaks of."""
    for seat in range(PLAYERS):
        guess.known = KNOWN[seat]
        left = piles & ~guess.known
        while left:
            guess.there = HOLDS[WHERE[lowest(left)]]
            left &= ~guess.there
            absent = ruled_out(fact)
            for card in members(guess.there & ~guess.known if absent else absent):
                hint(seat, card, (MAYBE[seat * CARDS + card] if has(HINTED[seat], card) else ALL_CARDS) & ~absent)


def ruled_out(fact: int) -> Mask:
    absent: Mask = 0
    guess.supposed = ALL_CARDS & ~guess.known
    if not FACTS[fact]():  # if it may hold with all of them there, it may with any one
        for card in members(guess.supposed):
            guess.supposed = bit(card)
            if not FACTS[fact]():
                absent |= bit(card)
    return absent
