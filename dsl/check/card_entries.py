"""A deck while it is being built, and laying a row or a `card` section over it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from cardwright.dsl import limits
from cardwright.dsl.advice import Advice
from cardwright.dsl.cardlist.entry import CardEntry, Trait
from cardwright.dsl.cardlist.headings import role_of
from cardwright.dsl.check.context import Context
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import did_you_mean, fold, nearest
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.syntax.tree import Text
from cardwright.dsl.typed.deck import FACE, Attribute, Deck, Printed, is_number


@dataclass
class Draft:
    cx: Context
    cards: dict[str, Printed] = field(default_factory=dict)
    labels: dict[str, list[str]] = field(default_factory=dict)  # by attribute, lowest first
    spellings: dict[str, dict[str, str]] = field(default_factory=dict)  # the same labels, by their folded form
    first_number: dict[str, int] = field(default_factory=dict)
    compared: list[str] = field(default_factory=list)
    numbered: list[str] = field(default_factory=list)  # the attributes that are plain numbers
    gathered: set[str] = field(default_factory=set)  # those whose labels are whatever the cards give
    yielding: set[str] = field(default_factory=set)
    total: int = 0
    sides: tuple[str, ...] = ()  # of the dice

    def put(self, card: Printed, span: Span) -> None:
        old = self.cards.get(fold(card.word))
        self.total += card.copies - (old.copies if old else 0)
        self.cards[fold(card.word)] = card
        self.within_limit(span)

    def within_limit(self, span: Span, more: int = 0) -> None:
        if self.total + more > limits.CARDS:
            self.cx.report.error(span, "too-many-cards", f"a game may have {limits.CARDS:,} cards at most")
            self.cx.report.stop_if_failed()

    def find_numbers(self, entries: Iterable[CardEntry]) -> None:
        """An attribute is a number if it is one for any card, unless an `attribute` line has made it."""
        traits = (each for entry in entries if not entry.must_exist for each in entry.traits.items())
        numbers = (key for key, trait in traits if isinstance(trait.value, int) and key not in self.labels)
        self.numbered = list(dict.fromkeys(numbers))

    def lay(self, entry: CardEntry) -> None:
        card = self.cards.get(entry.key) or self._new(entry)
        if entry.name.key not in (fold(card.name), fold(card.word)) and not entry.must_exist:
            there = f"row {card.span.line} of" if card.listed else f"line {card.span.line} of"
            problem = f'"{entry.name.text}" and "{card.name}" ({there} {card.span.file}) are both {card.word} in rules'
            self.cx.fail(entry.name.span, "duplicate", problem, "rename one")
        traits = card.traits | {key: self._trait(entry, key, trait) for key, trait in entry.traits.items()}
        # A card keeps the spelling that its list gives it.
        respelled = entry.name.key != fold(card.word) and not entry.must_exist and (entry.listed or not card.listed)
        card = replace(
            card,
            name=entry.name.text if respelled else card.name,
            copies=card.copies if entry.copies is None else entry.copies,
            traits={key: trait for key, trait in traits.items() if trait.value not in ((), "")},
            picture=entry.picture or card.picture,
        )
        self.put(replace(card, text=entry.text, text_listed=entry.listed) if entry.text else card, entry.name.span)

    def _new(self, entry: CardEntry) -> Printed:
        cx, name = self.cx, entry.name
        if not entry.key:
            cx.fail(name.span, "card-name", f'"{name.text}" has no letter or digit', "give the card a name that has")
        if entry.must_exist:
            fix = did_you_mean(word_for(name.text), self._words(), "`cardwright cards` lists them")
            cx.fail(name.span, "unknown-card", f'this game has no card "{name.text}"', fix)
        if entry.copies is None and (meant := self._meant(name)):
            words = f'did you mean "{meant}"? For a new card, write `, 1 copy` after its name'
            fix = Advice.of(words, quote(meant))
            cx.fail(name.span, "unknown-card", f'there is no card "{name.text}" to add these lines to', fix)
        self.yielding.add(entry.key)
        return Printed(name.text, word_for(name.text), 1, name.span, listed=entry.listed)

    def _words(self) -> list[str]:
        return [card.word for card in self.cards.values()]

    def _meant(self, name: Text) -> str | None:
        """A card of a list or of another file that a section may have misspelled."""
        elsewhere = {card.word: card.name for card in self.cards.values() if card.span.file != name.span.file}
        return elsewhere.get(nearest(word_for(name.text), elsewhere) or "") if elsewhere else None

    def _trait(self, entry: CardEntry, key: str, trait: Trait) -> Trait:
        """With its words as the attribute spells them."""
        cx, value = self.cx, trait.value
        if isinstance(value, int) and abs(value) > limits.NUMBER:
            cx.fail(trait.span, "too-large", f"numbers go up to {limits.NUMBER:,}")
        if entry.must_exist and key not in self.labels and key not in self.numbered:
            fix = did_you_mean(key, [*self.numbered, *self.labels, "copies"])
            fix = 'how many there are is "copies"' if role_of(key) == "copies" else fix
            cx.fail(trait.span, "unknown-name", f'these cards have no "{key}"', fix)
        if key in self.numbered:
            if entry.must_exist and not isinstance(value, int):
                cx.fail(trait.span, "wrong-type", f'"{key}" takes a whole number')
            return replace(trait, value=", ".join(value)) if isinstance(value, tuple) else trait
        if isinstance(value, str) and key not in self.labels:
            return trait
        if key not in self.labels:
            self.labels[key] = []
            self.gathered.add(key)
        words = value if isinstance(value, tuple) else (str(value),)
        labels = (self._spelled(key, word, entry, trait.span) for word in words if is_number(word) or word_for(word))
        return replace(trait, value=tuple(dict.fromkeys(labels)))

    def _spelled(self, key: str, written: str, entry: CardEntry, span: Span) -> str:
        word, known = written if is_number(written) else word_for(written), self.labels[key]
        spellings = self.spellings.setdefault(key, {})
        if len(spellings) != len(known):
            spellings.update({fold(label): label for label in known})
        if same := spellings.get(fold(word)):
            return same
        counts = bool(known) and all(map(is_number, known)) and is_number(word)
        if not (counts or entry.listed or (key in self.gathered and not entry.must_exist)):
            self.cx.fail(span, "unknown-name", f'there is no {key} called "{written}"', did_you_mean(word, known))
        if len(known) >= limits.CARDS:
            self.cx.fail(span, "too-large", f"an attribute may have {limits.CARDS:,} values at most")
        known.insert(sum(int(label) < int(word) for label in known) if counts else len(known), word)
        spellings[fold(word)] = word
        self.yielding.add(fold(word))
        return word

    def deck(self) -> Deck:
        cards = [card for card in self.cards.values() for _ in range(card.copies)]
        attributes = {name: self._built(name, cards) for name in self.labels}
        numbers = {name: tuple(card.number(name) for card in cards) for name in self.numbered}
        columns = numbers | {name: attribute.of_card for name, attribute in attributes.items()}
        compared = self.compared or (["rank", *[FACE] * bool(self.sides)] if "rank" in columns else list(columns))
        keys = [tuple(columns[name][card] for name in compared) for card in range(len(cards))]
        place = {key: at for at, key in enumerate(sorted(set(keys)), 1)}
        return Deck(
            tuple(card.word for card in cards),
            attributes,
            tuple(place[key] for key in keys),
            frozenset(key for key, card in self.cards.items() if not card.copies),
            numbers,
            {key: card for key, card in self.cards.items() if card.copies},
            frozenset(self.yielding),
            tuple(compared),
            self.sides,
        )

    def _built(self, name: str, cards: list[Printed]) -> Attribute:
        labels = self.labels[name]
        index = {label: value for value, label in enumerate(labels)}
        values = [[index[label] for label in card.labels(name)] for card in cards]
        having = [0] * len(labels)
        for card, own in enumerate(values):
            for value in own:
                having[value] |= 1 << card
        first = self.first_number.get(name, 1)
        numbers = tuple(int(label) if is_number(label) else first + at for at, label in enumerate(labels))
        of_card = tuple(sum(1 << value for value in own) for own in values)
        return Attribute(name, tuple(labels), numbers, tuple(having), of_card, name in self.gathered)
