"""A game's cards. A card is an index into `Deck.names`, and a set of cards a mask of those indexes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from cardwright.dsl.spelling import fold


@dataclass(frozen=True, eq=False)
class Attribute:
    """Rank, suit or an attribute of a custom deck. Its values are indexes into `labels`, lowest first."""

    name: str
    labels: tuple[str, ...]
    numbers: tuple[int, ...]  # what each value counts as in arithmetic
    cards: tuple[int, ...]  # for each value, the cards that have it
    of_card: tuple[int, ...]  # for each card, its value as a mask; 0 for a card without one

    @property
    def present(self) -> int:
        return sum(1 << value for value, cards in enumerate(self.cards) if cards)


@dataclass(frozen=True, eq=False)
class Deck:
    names: tuple[str, ...]  # copies share a name and stand side by side
    attributes: dict[str, Attribute]
    strength: tuple[int, ...]  # what `is above` compares
    dropped: frozenset[str] = frozenset()  # names that `keep` and `drop` took out: they stand for no card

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
        return {
            fold(label): (attribute, value)
            for attribute in self.attributes.values()
            for value, label in enumerate(attribute.labels)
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

    def named(self, cards: int) -> list[str]:
        return [self.names[card] for card in members(cards)]


def members(mask: int) -> Iterator[int]:
    """The indexes of a mask's bits, lowest first."""
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low
