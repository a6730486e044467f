"""Finding the options worth trying from the cards at hand, where very many each need a card of their own."""

from cardwright.interpreter.kernel.basics import Functions, Ints, Mask, functions, given, members, scratch, table
from cardwright.interpreter.kernel.memory import PROMPT_OPTIONS, PROMPT_START

SIFTS: int = given()  # some prompt has so many; if none has, nothing here is used
PROMPTS: int = given()
ENTRIES: int = given()  # of PROMPT_OPTIONS

SIFTERS: Functions = functions()  # each puts rows on the shortlist; lower/sifters.py writes them
SIFTER: Ints = table()  # by prompt, or -1 to keep all of its options
ROW_START: Ints = table()  # by row, into ROW_POSITIONS; one more entry ends the last
ROW_POSITIONS: Ints = table()  # of options in their prompt

SHORTLIST: Ints = scratch(ENTRIES)  # PROMPT_OPTIONS, with only those left that may have a move
SHORTLIST_END: Ints = scratch(PROMPTS)


class sifting:
    start: int
    end: int


def option_at(at: int) -> int:
    return SHORTLIST[at] if SIFTS else PROMPT_OPTIONS[at]


def end_of_options(which: int) -> int:
    return SHORTLIST_END[which] if SIFTS else PROMPT_START[which + 1]


def sift(which: int) -> None:
    start = PROMPT_START[which]
    if SIFTER[which] < 0:
        SHORTLIST_END[which] = PROMPT_START[which + 1]
        for at in range(start, SHORTLIST_END[which]):
            SHORTLIST[at] = PROMPT_OPTIONS[at]
        return
    sifting.start = start
    sifting.end = start
    SIFTERS[SIFTER[which]]()
    SHORTLIST_END[which] = sifting.end
    for at in range(start, sifting.end):
        SHORTLIST[at] = PROMPT_OPTIONS[start + SHORTLIST[at]]


def shortlist_cards(cards: Mask, first_row: int) -> None:
    for card in members(cards):
        shortlist_row(first_row + card)


def shortlist_row(row: int) -> None:
    """The positions stay in order, each once."""
    for entry in range(ROW_START[row], ROW_START[row + 1]):
        position = ROW_POSITIONS[entry]
        at = sifting.end
        while at > sifting.start and SHORTLIST[at - 1] > position:
            at -= 1
        if at == sifting.start or SHORTLIST[at - 1] < position:
            for later in range(sifting.end - at):
                SHORTLIST[sifting.end - later] = SHORTLIST[sifting.end - later - 1]
            SHORTLIST[at] = position
            sifting.end += 1
