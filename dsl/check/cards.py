"""From the lines under `cards` to a deck."""

from dataclasses import dataclass, field, replace
from itertools import product
from math import prod

from cardwright.dsl import limits
from cardwright.dsl.check.context import Context, Scope, carry_on
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import did_you_mean, fold, listed
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Line, Name, Number, Part, Phrase
from cardwright.dsl.typed.deck import Attribute, Deck
from cardwright.dsl.typed.types import CARDS

RANKS = ("Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King")
SUITS = ("clubs", "diamonds", "hearts", "spades")
_FACES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


@dataclass(frozen=True)
class _Card:
    name: str
    traits: dict[str, str]
    copies: int


@dataclass
class _Builder:
    cx: Context
    cards: dict[str, _Card] = field(default_factory=dict)
    labels: dict[str, list[str]] = field(default_factory=dict)  # by attribute, lowest first
    first_number: dict[str, int] = field(default_factory=dict)
    compared: list[str] = field(default_factory=list)

    def standard(self) -> None:
        self.labels = {"rank": list(RANKS), "suit": list(SUITS)}
        for (face, rank), suit in product(zip(_FACES, RANKS, strict=True), SUITS):
            self.cards[fold(face + suit[0])] = _Card(face + suit[0].upper(), {"rank": rank, "suit": suit}, 1)

    def line(self, line: Line) -> None:
        match line.form:
            case "attribute":
                self._attribute(line)
            case "order":
                self._order(line)
            case "compare":
                self.compared = [self._known(name) for name in line.names(0)]
            case "keep" | "drop":
                chosen = self._chosen(line.parts[0], line.form)
                self._copy({key for key in self.cards if (key in chosen) == (line.form == "drop")}, 0, line.span)
            case "copies":
                every = {key for key, card in self.cards.items() if card.copies}
                self._copy(self._chosen(line.parts[1], "copies") if line.parts[1] else every, line.number(0), line.span)
            case "add_every":
                self._add_every(line)
            case "add_card":
                given = tree.phrase(line.parts[2]).parts if line.parts[2] else ()
                pairs = [(self._known(tree.name(a)), b) for a, b in zip(given[::2], given[1::2], strict=True)]
                traits = {attribute: self._label(attribute, _word(label)) for attribute, label in pairs}
                self._add(line.name(1).text, traits, line.number(0), line.span)
                self._within_limit(line.span)

    def deck(self) -> Deck:
        cards = [card for card in self.cards.values() for _ in range(card.copies)]
        attributes = {}
        for name, labels in self.labels.items():
            index = {label: value for value, label in enumerate(labels)}
            of_card = tuple(1 << index[card.traits[name]] if name in card.traits else 0 for card in cards)
            having = [0] * len(labels)
            for card, mask in enumerate(of_card):
                if mask:
                    having[mask.bit_length() - 1] |= 1 << card
            first = self.first_number.get(name, 1)
            numbers = tuple(int(label) if _is_number(label) else first + at for at, label in enumerate(labels))
            attributes[name] = Attribute(name, tuple(labels), numbers, tuple(having), of_card)
        compared = self.compared or (["rank"] if "rank" in attributes else list(attributes))
        keys = [tuple(attributes[name].of_card[card] for name in compared) for card in range(len(cards))]
        place = {key: at for at, key in enumerate(sorted(set(keys)), 1)}
        dropped = frozenset(key for key, card in self.cards.items() if not card.copies)
        return Deck(tuple(card.name for card in cards), attributes, tuple(place[key] for key in keys), dropped)

    def _attribute(self, line: Line) -> None:
        name = line.name(0)
        if name.key in self.labels:
            self.cx.fail(name.span, "duplicate", f'these cards have a "{name.text}" already', "use `order` to sort it")
        taken = {fold(label) for labels in self.labels.values() for label in labels if not _is_number(label)}
        self.labels[name.key] = []
        for label in self._listed(line.parts[1], name.key):
            if label.key in taken:
                self.cx.fail(label.span, "duplicate", f'"{label.text}" stands twice')
            taken.add(label.key)
            self.labels[name.key].append(label.text)

    def _order(self, line: Line) -> None:
        attribute = self._known(line.name(0))
        before = self.labels[attribute]
        order = list(dict.fromkeys(self._label(attribute, label) for label in self._listed(line.parts[1], attribute)))
        held = {card.traits.get(attribute) for card in self.cards.values() if card.copies}
        missing = [label for label in before if label not in order]
        if held.intersection(missing):
            left_out = listed(label for label in missing if label in held)
            self.cx.fail(line.span, "incomplete-order", f"this order leaves out {left_out}")
        # Ranks count up from the first one's usual number, so that with Two first a Ten is still 10 and an Ace is 14.
        self.first_number[attribute] = RANKS.index(order[0]) + 1 if order[0] in RANKS else 1
        self.labels[attribute] = order + missing

    def _add_every(self, line: Line) -> None:
        attributes = list(dict.fromkeys(self._known(tree.name(part)) for part in line.parts[1:]))
        self._within_limit(line.span, prod(len(self.labels[name]) for name in attributes) * max(1, line.number(0)))
        for labels in product(*(self.labels[name] for name in attributes)):
            words = sorted(labels, key=_is_number)  # a name starts with a letter
            name = "-".join([attributes[0], *words] if _is_number(words[0]) else words)
            self._add(name, dict(zip(attributes, labels, strict=True)), line.number(0), line.span)

    def _add(self, name: str, traits: dict[str, str], copies: int, span: Span) -> None:
        old = self.cards.get(fold(name), _Card(name, traits, 0))
        if traits and traits != old.traits:
            self.cx.fail(span, "duplicate", f'there is a different card called "{name}" already')
        self.cards[fold(name)] = replace(old, copies=old.copies + copies)

    def _copy(self, keys: set[str], copies: int, span: Span) -> None:
        self.cards |= {key: replace(self.cards[key], copies=copies) for key in keys}
        self._within_limit(span)

    def _within_limit(self, span: Span, more: int = 0) -> None:
        if sum(card.copies for card in self.cards.values()) + more > limits.CARDS:
            self.cx.report.error(span, "too-many-cards", f"a game may have {limits.CARDS:,} cards at most")
            self.cx.report.stop_if_failed()

    def _chosen(self, part: Part, user: str) -> set[str]:
        self.cx.deck = self.deck()
        check = Expressions(self.cx)
        return set(map(fold, self.cx.deck.named(check.constant(check.typed(CARDS, part, Scope(), user), part))))

    def _known(self, name: Name) -> str:
        if name.key not in self.labels:
            fix = did_you_mean(name.text, self.labels, "give it an `attribute` line above this one")
            self.cx.fail(name.span, "unknown-name", f'these cards have no "{name.text}"', fix)
        return name.key

    def _label(self, attribute: str, word: Name) -> str:
        for label in self.labels[attribute]:
            if fold(label) == word.key:
                return label
        fix = did_you_mean(word.text, self.labels[attribute])
        self.cx.fail(word.span, "unknown-name", f'there is no {attribute} called "{word.text}"', fix)

    def _listed(self, labels: Part, attribute: str) -> list[Name]:
        found = []
        for part in tree.phrase(labels).parts:
            if isinstance(part, Phrase) and part.form == "label_span":
                known = self.labels[attribute]
                low, high = (known.index(self._label(attribute, _word(end))) for end in part.parts)
                if low > high:
                    self.cx.fail(part.span, "backwards", "`through` goes from lower to higher")
                found += [Name(label, part.span) for label in known[low : high + 1]]
            elif isinstance(part, Phrase):
                low, high = (int(_word(end).text) for end in part.parts)
                if not 0 <= high - low < limits.CARDS:
                    self.cx.fail(part.span, "backwards", f"a range goes upwards, by less than {limits.CARDS:,}")
                found += [Name(str(number), part.span) for number in range(low, high + 1)]
            else:
                found.append(_word(part))
            if len(found) > limits.CARDS:
                self.cx.fail(found[-1].span, "too-large", f"an attribute may have {limits.CARDS:,} values at most")
        return found


def _word(part: Part) -> Name:
    return Name(str(part.value), part.span) if isinstance(part, Number) else tree.name(part)


def _is_number(label: str) -> bool:
    return label.isascii() and label.isdigit()


def build_deck(cx: Context) -> Deck:
    builder, cards = _Builder(cx), cx.merged.cards
    if cards is not None:
        kind = cards.name(0)
        if kind.key != "custom":
            builder.standard()
        if kind.key not in ("standard", "custom"):
            fix = did_you_mean(kind.text, ("standard", "custom"), "a deck is `standard` or `custom`")
            cx.report.error(kind.span, "unknown-name", f'there is no "{kind.text}" deck', fix)
        for line in cards.body:
            with carry_on():
                builder.line(line)
    return builder.deck()
