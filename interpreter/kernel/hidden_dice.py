"""The part of resampling that is about dice. Cards are dealt from what is left, but each die falls by itself."""

from cardwright.interpreter.kernel.basics import Ints, Mask, bit, count, has, lowest, scratch
from cardwright.interpreter.kernel.chance import random_below
from cardwright.interpreter.kernel.knowledge import could_be
from cardwright.interpreter.kernel.memory import CARDS, COPIES, DICE, DIE_SIDES, HOLDS, SPARE_ZONE
from cardwright.interpreter.kernel.places import BECOMES, PLACES

SPARE_PLACE: Ints = scratch(CARDS + 1)  # by card: the place among the spares to which it has been dealt


def roll_unseen(viewer: int, unknown: Mask) -> None:
    """After a deal: give each unknown die a face at random, of those that it could have."""
    spares: Mask = 0
    for at in range(count(unknown)):
        if has(HOLDS[SPARE_ZONE], PLACES[at]):
            spares |= bit(BECOMES[PLACES[at]])
            SPARE_PLACE[BECOMES[PLACES[at]]] = PLACES[at]
    for at in range(count(unknown)):
        place = PLACES[at]
        dealt = BECOMES[place]
        if has(DICE, dealt) and not has(HOLDS[SPARE_ZONE], place):
            possible = spares & could_be(viewer, place) | bit(dealt)
            copies: Mask = 0
            while not copies:
                copies = possible & COPIES[DIE_SIDES[1 + random_below(DIE_SIDES[0])]]
            if not has(copies, dealt):
                face = lowest(copies)
                BECOMES[place] = face
                BECOMES[SPARE_PLACE[face]] = dealt
                SPARE_PLACE[dealt] = SPARE_PLACE[face]
                spares ^= bit(face) | bit(dealt)
