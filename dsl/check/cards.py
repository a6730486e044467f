"""From the lines under `cards` to a deck."""

from dataclasses import replace
from itertools import product
from math import prod

from cardwright.dsl import limits
from cardwright.dsl.cardlist.entry import CardEntry, Trait
from cardwright.dsl.check import dice_faces
from cardwright.dsl.check.card_entries import Draft
from cardwright.dsl.check.context import Context, carry_on
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import did_you_mean, fold, listed
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Line, Name, Number, Part, Phrase
from cardwright.dsl.typed.deck import Deck, Printed, is_number
from cardwright.dsl.typed.types import CARDS

RANKS = ("Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King")
SUITS = ("clubs", "diamonds", "hearts", "spades")
_FACES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


class _Builder(Draft):
    def standard(self, span: Span) -> None:
        self.labels = {"rank": list(RANKS), "suit": list(SUITS)}
        for (face, rank), suit in product(zip(_FACES, RANKS, strict=True), SUITS):
            self._add(face + suit[0].upper(), {"rank": rank, "suit": suit}, 1, span)

    def line(self, line: Line) -> None:
        match line.form:
            case "attribute":
                self._attribute(line)
            case "order":
                self._order(line)
            case "sheet" | "column_is" | "column_holds":
                self.cx.fail(line.span, "misplaced", "this line belongs under `cards from`")
            case "compare":
                self.compared = [name.key if name.key in self.numbered else self._known(name) for name in line.names(0)]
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

    def _attribute(self, line: Line) -> None:
        name = line.name(0)
        if name.key in self.labels:
            self.cx.fail(name.span, "duplicate", f'these cards have a "{name.text}" already', "use `order` to sort it")
        taken = {fold(label) for labels in self.labels.values() for label in labels if not is_number(label)}
        self.labels[name.key] = []
        self.numbered = [each for each in self.numbered if each != name.key]
        for label in self._listed(line.parts[1], name.key):
            if label.key in taken:
                self.cx.fail(label.span, "duplicate", f'"{label.text}" stands twice')
            taken.add(label.key)
            self.labels[name.key].append(label.text)

    def _order(self, line: Line) -> None:
        attribute = self._known(line.name(0))
        before = self.labels[attribute]
        before += self._assumed(line)
        order = list(dict.fromkeys(self._label(attribute, label) for label in self._listed(line.parts[1], attribute)))
        held = {label for card in self.cards.values() if card.copies for label in card.labels(attribute)}
        missing = [label for label in before if label not in order]
        if held.intersection(missing):
            left_out = listed(label for label in missing if label in held)
            self.cx.fail(line.span, "incomplete-order", f"this order leaves out {left_out}")
        # Ranks count up from the first one's usual number, so that with Two first a Ten is still 10 and an Ace is 14.
        self.first_number[attribute] = RANKS.index(order[0]) + 1 if order[0] in RANKS else 1
        self.labels[attribute] = order + missing

    def _assumed(self, order: Line) -> list[str]:
        """The new words of an `order` line, where cards can count as them: a rank above the Ace, or a fifth suit."""
        if not any(line.form == "count_as" for rule in self.cx.merged.rules for line in rule.lines):
            return []
        taken = {fold(label) for labels in self.labels.values() for label in labels}
        words = (part for part in tree.phrase(order.parts[1]).parts if isinstance(part, Name))
        return list({word.key: word.text for word in words if word.key not in taken}.values())

    def _add_every(self, line: Line) -> None:
        attributes = list(dict.fromkeys(self._known(tree.name(part)) for part in line.parts[1:]))
        self.within_limit(line.span, prod(len(self.labels[name]) for name in attributes) * max(1, line.number(0)))
        for labels in product(*(self.labels[name] for name in attributes)):
            words = sorted(labels, key=is_number)  # a name starts with a letter
            name = "-".join([attributes[0], *words] if is_number(words[0]) else words)
            self._add(name, dict(zip(attributes, labels, strict=True)), line.number(0), line.span)

    def _add(self, name: str, labels: dict[str, str], copies: int, span: Span) -> None:
        traits = {attribute: Trait((label,), span) for attribute, label in labels.items()}
        old = self.cards.get(fold(name), Printed(name, name, 0, span, traits))
        had = {attribute: trait.value for attribute, trait in old.traits.items()}
        if labels and had != {attribute: trait.value for attribute, trait in traits.items()}:
            self.cx.fail(span, "duplicate", f'there is a different card called "{name}" already')
        self.put(replace(old, copies=old.copies + copies), span)

    def _copy(self, keys: set[str], copies: int, span: Span) -> None:
        for key in sorted(keys, key=lambda key: copies - self.cards[key].copies):
            self.put(replace(self.cards[key], copies=copies), span)

    def can_take(self, line: Line) -> bool:
        """`order` and `compare` may name an attribute that only a later `card` section brings."""
        named = line.names(0) if line.form == "compare" else (line.name(0),) if line.form == "order" else ()
        return all(name.key in self.labels or name.key in self.numbered for name in named)

    def _chosen(self, part: Part, user: str) -> set[str]:
        self.cx.deck = self.deck()
        return set(map(fold, self.cx.deck.named(Expressions(self.cx).fixed(CARDS, part, user))))

    def _known(self, name: Name) -> str:
        if name.key in self.numbered:
            fix = "give it under `card`, as in `cost 2`"
            self.cx.fail(name.span, "wrong-type", f'"{name.text}" is a plain number here, with no list of values', fix)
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


def build_deck(cx: Context) -> Deck:
    draft = draft_deck(cx)
    dice_faces.add(draft)
    return draft.deck()


def draft_deck(cx: Context) -> Draft:
    builder, cards = _Builder(cx), cx.merged.cards
    if cards is not None:
        kind = cards.name(0)
        if kind.key != "custom":
            builder.standard(cards.span)
        if kind.key not in ("standard", "custom"):
            fix = did_you_mean(kind.text, ("standard", "custom"), "a deck is `standard` or `custom`")
            cx.report.error(kind.span, "unknown-name", f'there is no "{kind.text}" deck', fix)
    steps, late = (*(cards.body if cards else ()), *cx.merged.card_steps), []
    builder.find_numbers(step for step in steps if isinstance(step, CardEntry))
    for step in steps:
        with carry_on():
            if isinstance(step, CardEntry):
                builder.lay(step)
            elif builder.can_take(step) or not cx.merged.card_steps:
                builder.line(step)
            else:
                late.append(step)
    for line in late:
        with carry_on():
            builder.line(line)
    return builder
