"""A game's cards. A card is an index into `Deck.names`, and a set of cards a mask of those indexes."""

import re
from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from cardwright.dsl.cardlist.entry import Trait
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.records import node, record
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.card_words import key_for
from cardwright.dsl.syntax.tree import Text

FACE = "face"  # the attribute that dice have
_BRACES = re.compile(r"\{\{([^{}]{1,200})\}\}|\{([^{}]{1,200})\}")


@node
class Attribute:
    """Rank, suit or an attribute of a custom deck. Its values are indexes into `labels`, lowest first."""

    name: str
    labels: tuple[str, ...]
    numbers: tuple[int, ...]  # what each value counts as in arithmetic
    cards: tuple[int, ...]  # for each value, the cards that have it
    of_card: tuple[int, ...]  # for each card, its values as a mask; 0 for a card without one
    gathered: bool = False  # its words are whatever a list or the `card` sections give
    written: tuple[str, ...] = ()  # for the labels of a `choose one`: each as the designer wrote it
    of_piles: bool = False  # its values are the piles of a row, and its numbers their positions

    @cached_property
    def single(self) -> bool:
        """Whether no card has several of its values, as a card may have several tags."""
        return all(values.bit_count() <= 1 for values in self.of_card)

    @cached_property
    def in_figures(self) -> bool:
        """Whether all its values are written as numbers, as in `attribute size: 1 to 5`."""
        return all(map(is_number, self.labels))

    @property
    def present(self) -> int:
        """The values that some card has; all of them, if they are not about cards."""
        return sum(1 << value for value, cards in enumerate(self.cards) if cards or not self.of_card)


@record
class Printed:
    """A card as the files give it."""

    name: str
    word: str
    copies: int
    span: Span
    traits: dict[str, Trait] = field(default_factory=dict)
    text: Text | None = None
    picture: Text | None = None
    listed: bool = False  # it comes from a card list
    text_listed: bool = False

    def number(self, attribute: str) -> int:
        trait = self.traits.get(attribute)
        return trait.value if trait and isinstance(trait.value, int) else 0

    def labels(self, attribute: str) -> tuple[str, ...]:
        trait = self.traits.get(attribute)
        return trait.value if trait and isinstance(trait.value, tuple) else ()

    def in_words(self, attribute: str) -> str | None:
        trait = self.traits.get(attribute)
        if trait is None:
            return None
        return ", ".join(trait.value) if isinstance(trait.value, tuple) else str(trait.value)

    def filled(self, text: str) -> str:
        """With the card's value wherever braces hold the name of one of its attributes. Other braces stay."""

        def fill(hole: re.Match[str]) -> str:
            doubled, value = hole[1], self.in_words(key_for(hole[1] or hole[2]))
            if value is None:
                return hole[0]
            return f"{{{doubled}}}" if doubled else value

        return _BRACES.sub(fill, text)


@dataclass(frozen=True)
class Card:
    """A card's face. Its numbers are the printed ones, whatever changes them in play."""

    name: str
    word: str  # its name as rules and moves write it
    copies: int
    text: str
    attributes: Mapping[str, int | str | tuple[str, ...]]  # those that it has
    picture: str | None  # a path, as it was written


@node
class Deck:
    names: tuple[str, ...]  # copies share a name and stand side by side
    attributes: dict[str, Attribute]
    strength: tuple[int, ...]  # what `is above` compares
    dropped: frozenset[str] = frozenset()  # names that `keep` and `drop` took out: they stand for no card
    numbers: dict[str, tuple[int, ...]] = field(default_factory=dict)  # the attributes that are plain numbers, by card
    printed: dict[str, Printed] = field(default_factory=dict)
    yielding: frozenset[str] = frozenset()  # names from lists and sections, which hide no word of the language
    compared: tuple[str, ...] = ()  # the attributes that `strength` is made of
    sides: tuple[str, ...] = ()  # of the dice, if there are any: the names of cards, each as often as a die has it

    @cached_property
    def dice(self) -> int:
        """The cards that are faces of dice."""
        return sum({self.by_name[fold(side)] for side in self.sides})

    @property
    def all(self) -> int:
        return (1 << len(self.names)) - 1

    @cached_property
    def by_name(self) -> dict[str, int]:
        found: dict[str, int] = {}
        for card, name in enumerate(self.names):
            found[fold(name)] = found.get(fold(name), 0) | 1 << card
        return found

    @cached_property
    def by_label(self) -> dict[str, tuple[Attribute, int]]:
        """A word that several attributes have belongs to the first, and one that is a listed card's name to none."""
        return {
            fold(label): (attribute, value)
            for attribute in reversed(self.attributes.values())
            for value, label in enumerate(attribute.labels)
            if not (fold(label) in self.yielding and fold(label) in self.by_name)
        }

    @cached_property
    def naming(self) -> Attribute:
        """The cards' names as an attribute: what a player gives who names a card without pointing at one."""
        copies = tuple(self.by_name.values())
        firsts = [next(members(cards)) for cards in copies]
        of_card = tuple(1 << value for value, cards in enumerate(copies) for _ in members(cards))
        return Attribute(
            "card", tuple(self.names[c] for c in firsts), tuple(self.strength[c] for c in firsts), copies, of_card
        )

    def alike(self, masks: Collection[int], tables: Collection[tuple[int, ...]]) -> list[int]:
        """The sets of cards that none of these sets, or tables by card, tells apart."""
        groups: dict[Hashable, int] = {}
        for copies in self.by_name.values():
            card = copies.bit_length() - 1
            look = tuple(bool(mask & copies) for mask in masks), tuple(table[card] for table in tables)
            groups[look] = groups.get(look, 0) | copies
        return list(groups.values())

    def named(self, cards: int) -> list[str]:
        return [self.names[card] for card in members(cards)]


def members(mask: int) -> Iterator[int]:
    """The indexes of a mask's bits, lowest first."""
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


def is_number(label: str) -> bool:
    return label.isascii() and label.removeprefix("-").isdigit()
