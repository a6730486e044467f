"""The one word that rules and moves write for a card's name."""

import re
from functools import lru_cache

from cardwright.dsl.spelling import composed, fold
from cardwright.dsl.syntax.tokens import LETTER

_LEFT_OUT = str.maketrans({"+": " Plus "} | dict.fromkeys("'’‘´′", ""))
_LETTERS = re.compile(f"{LETTER}+")


def pieces(name: str) -> list[str]:
    """The runs of letters and digits in a name. An apostrophe does not end one, and a sign before a number is read."""
    spoken = re.sub(r"(?<![^\s(])[-−–](?=[0-9])", " Minus ", composed(name)).translate(_LEFT_OUT)
    return _LETTERS.findall(spoken)


@lru_cache(maxsize=1 << 14)
def word_for(name: str) -> str:
    """A name as rules and moves write it: `Chefs-Kiss`, `5Stars`, `Card-7`. Empty if it has no letter or digit."""
    found = pieces(name)
    # `5-Stars` would be 5 minus Stars.
    if found and found[0].isascii() and found[0].isdigit():
        joins = len(found) > 1 and not (found[1].isascii() and found[1].isdigit())
        found = [found[0] + found[1], *found[2:]] if joins else ["Card", *found]
    return "-".join(found)


def key_for(name: str) -> str:
    """What a card or an attribute is looked up by: its word, folded."""
    return fold(word_for(name))
