"""What one row of a card list, one `card` section or one option says of a card."""

from dataclasses import field

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.records import record
from cardwright.dsl.syntax.card_words import key_for
from cardwright.dsl.syntax.tree import Text


@record
class Trait:
    """A card's value for one attribute: a number, some words, or a text that rules cannot read.

    No words is no value. In an attribute that is a number for any card, anything else (such as `X`) counts as 0.
    """

    value: int | tuple[str, ...] | str
    span: Span


@record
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
        return key_for(self.name.text)
