"""In what order one game's cards are held, and what people call them."""

import re
from collections.abc import Iterable
from itertools import permutations

from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.typed.nodes import Checked
from cardwright.interpreter.copies import bare

_SUITS = ("clubs", "diamonds", "hearts", "spades")
_MOST_SPOKEN = 3  # attributes of a card that may be said in any order


def words_in(lines: Iterable[Line]) -> set[str]:
    """The words of some lines and of those under them, without their sentences."""
    found = list(lines)
    for line in found:
        found += line.body
    return {word for line in found if line.form != "says" for word in re.findall(r"[\w-]+", fold(line.span.text))}


class Names:
    def __init__(self, rules: Checked) -> None:
        self.deck = deck = rules.deck
        self.labels = {
            name: [
                each.labels[mask.bit_length() - 1] for each in deck.attributes.values() if (mask := each.of_card[at])
            ]
            for at, name in enumerate(deck.names)
        }
        # Where the rules speak of suits, say, people hold their cards by suit.
        written = [each.line for each in rules.merged.definitions.values()]
        spoken_of = words_in([*written, *(line for rule in rules.merged.rules for line in rule.lines)])
        sorted_by = sorted(
            (each for key, each in deck.attributes.items() if key in spoken_of), key=lambda a: len(a.labels)
        )
        self._order = {
            name: (*(each.of_card[at] for each in sorted_by), deck.strength[at], at)
            for at, name in enumerate(deck.names)
        }
        self._spoken: dict[tuple[str, ...], set[str]] = {}
        self.short: dict[str, str] = {}  # the way that a card's name writes a label: "7" for Seven
        for name, labels in self.labels.items():
            ways = [list(map(fold, labels)), fold(name).split("-")]
            if suit := self.suit(name):
                ways.append([fold(name[:-1]), suit])
                self.short |= {label: fold(name[:-1]) for label in labels if label != suit}
            for words in ways:
                for order in permutations(words) if 1 < len(words) <= _MOST_SPOKEN else ():
                    self._spoken.setdefault(order, set()).add(name)
                    self._spoken.setdefault((*order[:-1], "of", order[-1]), set()).add(name)

    def suit(self, card: str) -> str | None:
        """The suit that a name's last letter stands for."""
        suits = (label for label in self.labels.get(card, ()) if label in _SUITS)
        return next((suit for suit in suits if len(card) <= 3 and card[-1] == suit[0].upper()), None)

    def card(self, word: str) -> str | None:
        copies = self.deck.by_name.get(fold(word))
        return self.deck.names[copies.bit_length() - 1] if copies else None

    def place(self, card: str | None) -> tuple[int, ...]:
        """Particular copies of one card stand together, in the order of their words."""
        name = bare(card or "")
        return (*self._order[name], *map(ord, (card or "")[len(name) :])) if name in self._order else ()

    def joined(self, words: list[str]) -> list[str]:
        """The words, with `seven of hearts` and its like as one card's name."""
        found: list[str] = []
        at = 0
        while at < len(words):
            for size in range(_MOST_SPOKEN + 1, 1, -1):
                cards = self._spoken.get(tuple(map(fold, words[at : at + size])), set())
                if len(cards) == 1:
                    found += cards
                    at += size
                    break
            else:
                found.append(words[at])
                at += 1
        return found
