"""In what order one game's cards are held, and what people call them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations

from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.card_words import pieces, word_for
from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.typed import card_roles
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Checked
from cardwright.interpreter.sight.copies import bare
from cardwright.workbench import card_numbers

SUIT_SIGNS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_MOST_SPOKEN = 3  # attributes of a card that may be said in any order
_ARROWS = ("→", "->")


def words_in(lines: Iterable[Line]) -> set[str]:
    """The words of some lines and of those under them, without their sentences."""
    found = list(lines)
    for line in found:
        found += line.body
    return {word for line in found if line.form != "says" for word in re.findall(r"[\w-]+", fold(line.span.text))}


def _section(rule: Rule) -> str:
    """What stands after `every`."""
    return fold(rule.ability.among.span.text) if rule.ability and rule.ability.among else ""


class Names:
    def __init__(self, rules: Checked) -> None:
        self.rules, self.deck = rules, (deck := rules.deck)
        self.own = card_roles.has_own_cards(rules)  # whether the cards are a designer's own, with real names and texts
        self.labels = {
            name: [each.labels[value] for each in deck.attributes.values() for value in members(each.of_card[at])]
            for at, name in enumerate(deck.names)
        }
        self.companions = card_numbers.companions(rules)
        definitions = (each.line for each in rules.merged.definitions.values())
        spoken_of = words_in([*definitions, *(line for rule in rules.merged.rules for line in rule.lines)])

        # Where the rules speak of suits, say, people hold their cards by suit.
        mentioned = (each for key, each in deck.attributes.items() if key in spoken_of)
        self._sorted_by = sorted(mentioned, key=lambda each: len(each.labels))
        self._order = {
            name: (*(each.of_card[at] for each in self._sorted_by), deck.strength[at], at)
            for at, name in enumerate(deck.names)
        }

        self._spoken: dict[tuple[str, ...], set[str]] = {}  # the cards that some words, such as `7 of hearts`, may mean
        self.short: dict[str, str] = {}  # the way that a card's name writes a label: "7" for Seven
        for name in self.labels:
            self._note_ways_to_say(name)

        spoken_of |= {word for rule in rules.bearers for word in re.findall(r"[\w-]+", _section(rule))}
        self.tags = {name: self._tags(at, spoken_of) for at, name in enumerate(deck.names)}
        having = Counter(tag for tags in self.tags.values() for tag in tags)
        self.usual_tags = {tag for tag, cards in having.items() if 2 * cards > len(self.tags)}

        # With one's own cards, moves are read out. For that: which words are seats, and where a set of cards begins.
        picks = [(o.verb, at, pick) for o in card_roles.options(rules) if self.own for at, pick in enumerate(o.picks)]
        self._seats = {(verb, at) for verb, at, pick in picks if pick.var.type.kind == "players"}
        self._seats -= {(verb, at) for verb, at, pick in picks if pick.form == "number"}
        self._sets = {verb: at for verb, at, pick in picks if pick.form == "some"}

        # The labels of `choose one`, as the designer wrote them, by their words.
        choices = [pick.var.type.attribute for _, _, pick in picks if pick.var.type.attribute]
        self.written = {word: text for each in choices for word, text in zip(each.labels, each.written, strict=False)}
        self._choices = {fold(word): word for word in self.written}
        real = [card.name for card in rules.cards.values() if self.own]
        self._longest = max((len(each.split()) for each in (*real, *self.written.values())), default=0)

    def _note_ways_to_say(self, name: str) -> None:
        labels = self.labels[name]
        ways = [list(map(fold, labels)), fold(name).split("-")]
        if suit := self.suit(name):
            ways.append([fold(name[:-1]), suit])
            self.short |= {label: fold(name[:-1]) for label in labels if label != suit}
        for words in ways:
            for order in permutations(words) if 1 < len(words) <= _MOST_SPOKEN else ():
                self._spoken.setdefault(order, set()).add(name)
                self._spoken.setdefault((*order[:-1], "of", order[-1]), set()).add(name)

    def _tags(self, card: int, spoken_of: set[str]) -> tuple[str, ...]:
        """The words on a card that rules use, by themselves or through their attribute."""
        hidden = self.rules.unlisted
        return tuple(
            label if not label.isdigit() else f"{key} {label}"
            for key, each in self.deck.attributes.items()
            if each.gathered and not hidden(key) and key not in self.rules.numbers
            for label in (each.labels[value] for value in members(each.of_card[card]))
            if key in spoken_of or fold(label) in spoken_of
        )

    def place_as(self, card: str, labels: Sequence[object]) -> tuple[int, ...]:
        """Its place in a hand while it counts as something else: the left bower is held with the trumps."""
        place = list(self._order[card])
        for at, attribute in enumerate(self._sorted_by):
            place[at] = next((1 << n for n, label in enumerate(attribute.labels) if label in labels), place[at])
        return tuple(place)

    def real(self, card: str) -> str:
        """The name that is printed on it, where its word is `Hedge-Knight`."""
        return self.rules.cards[fold(card)].name

    def phrase(self, move: Sequence[str], you: int | None, first: int = 0) -> str:
        """A move from one of its words on, as it is read out and can be typed. Each card is still its word."""
        if not self.own:
            return " ".join(move[first:])
        said = "" if first else move[0]
        for at, word in list(enumerate(move[1:]))[max(0, first - 1) :]:
            if (move[0], at) in self._seats and word.isdigit():
                word = "you" if word == str(you) else f"seat {word}"
            joint = "" if not said else " " if not at else ", " if at > self._sets.get(move[0], at) else " → "
            said += joint + (word if word in self.labels else self.written.get(word, word))
        return said

    def spelled(self, typed: list[str], you: int | None) -> list[str]:
        """The words, with each real name, label and `seat 1` as the one word that a move has for it."""
        words, found = [word for word in typed if word not in _ARROWS], list[str]()
        while words:
            spans = range(min(len(words), self._longest), 0, -1)
            size, word = next(((n, w) for n in spans if (w := self._word(" ".join(words[:n])))), (1, words[0]))
            if word == words[0] and not self.card(word):
                if fold(word) == "seat" and words[1:] and words[1].isdigit():
                    size, word = 2, words[1]
                elif fold(word) in ("you", "me") and found and you is not None:
                    word = str(you)
                elif word[0] in "#@" and found:
                    word = found.pop() + word
            found.append(word)
            del words[:size]
        return found

    def _word(self, text: str) -> str | None:
        if text.isdigit():
            return None  # it may be a seat, an amount or a line of the menu
        name = bare(text)
        if fold(text) in self.deck.by_name or not (card := self.card(word_for(text))):
            card = self.card(word_for(name)) if " " not in text[len(name) :] else None
            card = card and card + text[len(name) :]
        return card or self._choices.get(fold("-".join(pieces(text))))

    def suit(self, card: str) -> str | None:
        """The suit that a name's last letter stands for."""
        suits = (label for label in self.labels.get(card, ()) if label in SUIT_SIGNS)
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
