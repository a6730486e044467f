"""Liar's Dice judges every throw as a small scorer of its own does."""

from collections import Counter
from itertools import combinations_with_replacement

import cardwright

CLASSES = [(1, 1, 1, 1, 1), (2, 1, 1, 1), (2, 2, 1), (3, 1, 1), (3, 2), (4, 1), (5,)]


def test_every_throw():
    game = cardwright.load("liars-dice")
    for throw in combinations_with_replacement("123456", 5):
        groups = Counter(7 if face == "1" else int(face) for face in throw)
        shape = tuple(sorted(groups.values(), reverse=True))
        face = max(groups, key=lambda each: (groups[each], each))
        state = game.start(1, position={"cup": [list(throw), ["2"] * 5]})
        assert state.value("held", 0) == 10 * (CLASSES.index(shape) + 1) + face
