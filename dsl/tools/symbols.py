"""What an editor is told of a name, and the names that a game's own cards bring."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath

from cardwright.dsl import limits
from cardwright.dsl.check.cards import build_deck
from cardwright.dsl.check.context import Context
from cardwright.dsl.diagnostics import Report, RulesError, Span
from cardwright.dsl.merge.merged import Merged
from cardwright.dsl.spelling import fold, some_listed
from cardwright.dsl.syntax.card_words import key_for
from cardwright.dsl.typed.deck import Deck, Printed

_MOST_NAMED = 8


@dataclass(frozen=True)
class Symbol:
    name: str
    # A definition's form; `card`, `attribute` or `tag`; or `local`, `move`, `phase`, `rule`, `block`, `game`, `keyword`
    # or `built-in`.
    kind: str
    span: Span | None = None  # where it is given
    about: str = ""

    @property
    def given(self) -> str:
        """The line that gives the name, with its comment. What is said of cards is whole without it."""
        whole = self.kind in ("card", "attribute", "tag")
        return self.span.source_line.strip()[:300] if self.span and not whole else ""

    def origin(self, asking: str) -> str:
        """A sentence that names its file, unless that is the file `asking`."""
        return f"From {PurePath(self.span.file).name}." if self.span and self.span.file != asking else ""


class CardSymbols:
    """The cards of lists and `card` sections. They are found even while the rest of the file has mistakes."""

    def __init__(self, merged: Merged | None) -> None:
        self.cards: dict[str, Printed] = {}
        self._sentences: dict[str, list[str]] = {}
        if merged is None or not merged.card_steps:
            return
        with suppress(RulesError), limits.room_to_nest():
            deck = build_deck(Context(merged, Report(), merged.players.fewest, Deck((), {}, ())))
            self.cards = {key: card for key, card in deck.printed.items() if key in deck.yielding or card.text}
        for rule in merged.rules:
            if rule.card_key is not None:
                said = self._sentences.setdefault(rule.card_key, [])
                said += (text.text for text in rule.sentences)

    def called(self, name: str) -> Symbol | None:
        card = self.cards.get(key_for(name))
        return Symbol(card.word, "card", card.span, self._face(card)) if card else None

    def words(self) -> Iterator[Symbol]:
        return (Symbol(card.word, "card", card.span, self._face(card)) for card in self.cards.values())

    def names(self) -> Iterator[Symbol]:
        """As they stand between quotation marks."""
        return (Symbol(card.name, "card", card.span, self._face(card)) for card in self.cards.values())

    def attributes(self) -> Iterator[Symbol]:
        having: dict[str, list[Printed]] = {}
        for card in self.cards.values():
            for attribute in card.traits:
                having.setdefault(attribute, []).append(card)
        for attribute, cards in having.items():
            about = some_listed([f"{card.name} {card.in_words(attribute)}" for card in cards], _MOST_NAMED)
            yield Symbol(attribute, "attribute", cards[0].traits[attribute].span, f"Printed on the cards: {about}.")

    def tags(self, of: str | None = None) -> Iterator[Symbol]:
        """The words that the cards have, for one attribute or for any."""
        having: dict[tuple[str, str], list[Printed]] = {}
        for card in self.cards.values():
            for attribute in (each for each in card.traits if of in (None, each)):
                for word in (word for word in card.labels(attribute) if not word.lstrip("-").isdigit()):
                    having.setdefault((attribute, word), []).append(card)
        for (attribute, word), cards in having.items():
            about = f"The cards with the {attribute} {word}: {some_listed([card.name for card in cards], _MOST_NAMED)}."
            yield Symbol(word, "tag", cards[0].traits[attribute].span, about)

    def _face(self, card: Printed) -> str:
        text = card.text.text if card.text else " ".join(self._sentences.get(fold(card.word), ()))
        traits = ", ".join(f"{attribute} {card.in_words(attribute)}" for attribute in card.traits)
        copies = f"{card.name}, {card.copies} {'copy' if card.copies == 1 else 'copies'}"
        return "\n".join(filter(None, (copies, traits, card.filled(text))))[:1000]
