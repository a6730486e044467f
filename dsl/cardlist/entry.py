"""What one row of a card list, one `card` section or one option says of a card, and the word for a card's name."""

import re
from dataclasses import dataclass, field

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import composed, fold
from cardwright.dsl.syntax.tokens import LETTER
from cardwright.dsl.syntax.tree import Text

_LEFT_OUT = str.maketrans({"+": " Plus "} | dict.fromkeys("'’‘´′", ""))
_LETTERS = re.compile(f"{LETTER}+")


@dataclass(frozen=True)
class Trait:
    """A card's value for one attribute: a number, some words, or a text that rules cannot read.

    No words is no value. In an attribute that is a number for any card, anything else (such as `X`) counts as 0.
    """

    value: int | tuple[str, ...] | str
    span: Span


@dataclass(frozen=True)
class CardEntry:
    """A later entry for the same card changes only what it gives."""

    name: Text
    copies: int | None = None
    traits: dict[str, Trait] = field(default_factory=dict)  # by the attribute's word, folded
    text: Text | None = None
    picture: Text | None = None
    listed: bool = False  # it is a row of a card list, so its text is never rules
    must_exist: bool = False  # it changes a card, and can add neither a card nor an attribute

    @property
    def key(self) -> str:
        return fold(word_for(self.name.text))


def pieces(name: str) -> list[str]:
    """The runs of letters and digits in a name. An apostrophe does not end one, and a sign before a number is read."""
    spoken = re.sub(r"(?<![^\s(])[-−–](?=[0-9])", " Minus ", composed(name)).translate(_LEFT_OUT)
    return _LETTERS.findall(spoken)


def word_for(name: str) -> str:
    """A name as rules and moves write it: `Chefs-Kiss`, `5Stars`, `Card-7`. Empty if it has no letter or digit."""
    found = pieces(name)
    # `5-Stars` would be 5 minus Stars.
    if found and found[0].isascii() and found[0].isdigit():
        joins = len(found) > 1 and not (found[1].isascii() and found[1].isdigit())
        found = [found[0] + found[1], *found[2:]] if joins else ["Card", *found]
    return "-".join(found)
