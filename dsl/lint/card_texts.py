"""Warnings of a card's text that no rule carries out, or that will be wrong once one of its numbers changes."""

import re
from collections.abc import Iterator

from cardwright.dsl.advice import Advice
from cardwright.dsl.cardlist import headings
from cardwright.dsl.lint.card_findings import Finding
from cardwright.dsl.lint.named import names_in, parts_of, reached
from cardwright.dsl.lint.spelled_out import HOLE, find_number, place_of, spellings
from cardwright.dsl.lint.whereabouts import Whereabouts
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.records import record
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.card_words import key_for
from cardwright.dsl.syntax.tree import Name, Number, Phrase, Text
from cardwright.dsl.typed.deck import Printed, members
from cardwright.dsl.typed.nodes import Checked

_FLAVOUR = re.compile(r"""\(.*\)|\[.*\]|["“„«].*["”“»]\W*|\*.*\*|\W*""", re.DOTALL)
_BONUS = re.compile(r"\b(?:have|has|gets?) [-+−]\d+ \w+")  # as in "creatures have +1 attack": no number of its own
_WORD = re.compile(r"[^\W_]+")
_LONGEST = 2000  # letters of a text that are looked at
# The words in which a text can say what a card's number is, and nothing more.
_RESTATING = (
    "a an the this it its is are has have and of to for at in by with you your card play played buy end game "
    "worth cost pay score"
)
_GAINING = "gain get give earn add victory point vp"  # not for a fighter's numbers: "Gain 3 health" is an effect
# These too, where the rules that read the number speak of a rival.
_HARMING = "deal damage hit attack lose take from each any target opponent enemy player life health"
_RIVALS = "opponent target enemy"


@record
class _Holders:
    """The cards that have one word or number."""

    count: int
    plain: int  # those with no text
    able: int  # those with an ability of their own
    texts: int  # how many different texts they have

    @property
    def manage_without(self) -> bool:
        """Whether most of the others show that having it is no reason for a text."""
        return 2 * (self.plain + self.able) > self.count - 1 and (self.plain > 0 or self.able > 1)

    @property
    def say_the_same(self) -> bool:
        """Whether they share a few texts, as they do where the text is there to explain the number."""
        return 2 * self.texts <= self.count and not self.manage_without


class Texts:
    def __init__(self, game: Checked) -> None:
        self.game, self.cards = game, game.deck.printed
        self.own: dict[str, list[Rule]] = {}
        for rule in game.bearers:
            if rule.card_key is not None:
                self.own.setdefault(rule.card_key, []).append(rule)
        self._readings: dict[str, set[str]] = {}

    def idle(self, where: Whereabouts) -> Iterator[Finding]:
        merged = self.game.merged
        subjects = [rule.ability.among for rule in merged.rules if rule.ability]
        engine = [each.line for key, each in merged.definitions.items() if key == "payoff"]
        named = reached(merged, [*subjects, *engine, *(line for rule in merged.rules for line in rule.lines)])
        holders = self._holders()
        for key, card in self.cards.items():
            if card.text is None or key in self.own or key in named or _FLAVOUR.fullmatch(card.text.text.strip()):
                continue
            text = card.text.text[:_LONGEST]
            if not self._by_a_word(card, text, named, holders) and not self._by_a_number(key, text, where, holders):
                fix = f'give it an ability under `card "{card.name}"`; if the text is only flavour, put it in brackets'
                yield Finding(card.name, card.text.span, "idle-text", "no rule carries out the text of {}", fix)

    def _holders(self) -> dict[tuple[str, str], _Holders]:
        """By attribute and word. A number has no word."""
        found: dict[tuple[str, str], list[str]] = {}
        for key, card in self.cards.items():
            for attribute in card.traits:
                for word in card.labels(attribute) or ("",) * bool(card.number(attribute)):
                    found.setdefault((attribute, word), []).append(key)
        shapes = {key: re.sub(r"\d+", "", fold(card.text.text)) for key, card in self.cards.items() if card.text}
        return {
            held: _Holders(
                len(keys),
                sum(key not in shapes and key not in self.own for key in keys),
                sum(key in self.own for key in keys),
                len({shapes[key] for key in keys if key in shapes}),
            )
            for held, keys in found.items()
        }

    def _by_a_word(self, card: Printed, text: str, named: set[str], holders: dict[tuple[str, str], _Holders]) -> bool:
        """That rules pick out every Creature does not explain what one creature alone says."""
        words = {word: holders[attribute, word] for attribute in card.traits for word in card.labels(attribute)}
        openings = {fold(found) for found in re.findall(r"(?:^|[.,;\n])\W*([\w-]+)", text)}
        widest = max((each.count for each in words.values()), default=0)
        for word, held in words.items():
            varied = held.texts > 3 and 3 * held.count > len(self.cards)
            is_a_type = held.count == widest and (held.manage_without or varied)
            if fold(word) in named and (fold(word) in openings or not is_a_type):
                return True
        holes = {key_for(hole) for hole in HOLE.findall(text)}
        return any(card.labels(attribute) for attribute in holes & named)

    def _by_a_number(self, key: str, text: str, where: Whereabouts, holders: dict[tuple[str, str], _Holders]) -> bool:
        """The commoner a number is among the cards, the more plainly the text has to speak of it."""
        card, words = self.cards[key], _words(_BONUS.sub("", text))
        holes = {word for hole in HOLE.findall(text) for word in _words(hole)}
        for attribute in card.traits.keys() & self.game.deck.numbers.keys():
            if not where.read_of(attribute) & self.game.deck.by_name[key]:
                continue
            amount, held = abs(card.number(attribute)), holders.get((attribute, ""))
            clues = (_words(attribute) <= words) + (not words.isdisjoint(spellings(amount)))
            needed = (2 * held.count > len(self.cards)) + held.manage_without if held else 2
            if not (_words(attribute) <= holes or clues >= needed):
                continue
            is_a_stat = headings.plain(attribute) in headings.NUMBERS or bool(held and 2 * held.count > len(self.cards))
            if not is_a_stat or (held and held.say_the_same) or self._only_restates(text, attribute, amount):
                return True
        return False

    def _only_restates(self, text: str, attribute: str, amount: int) -> bool:
        """On a card that scores 2, "Worth 2 points" is carried out, and "Each opponent loses 2 points" is not."""
        if attribute not in self._readings:
            self._readings[attribute] = self._words_about(attribute)
        known, words = self._readings[attribute], _words(text)
        harms = not known.isdisjoint(_words(_RIVALS))
        gains = headings.plain(attribute) not in (*headings.STRENGTHS, *headings.HEALTHS)
        allowed = known | _words(" ".join([_RESTATING, _GAINING * gains, _HARMING * harms, *spellings(amount)]))
        return words <= allowed and (harms or _words(attribute) <= words)

    def _words_about(self, attribute: str) -> set[str]:
        """The names and the sentences of the rules that read a number, but for one card's own abilities."""
        found = [attribute]
        for rule in (rule for rule in self.game.merged.rules if rule.card_key is None):
            if attribute in (names := reached(self.game.merged, rule.lines)):
                found += [*names, rule.title.text, *(text.text for text in rule.sentences)]
        return _words(" ".join(found))

    def spelled_out(self) -> Iterator[Finding]:
        deck = self.game.deck
        reading = {key: [_read_by(rule) for rule in rules] for key, rules in self.own.items()}
        for rule, cards in self.game.bearers.items():
            if rule.ability and not rule.ability.card and rule.kind == "played" and (read := _read_by(rule))[0]:
                for key in {fold(deck.names[card]) for card in members(cards)}:
                    reading.setdefault(key, []).append(read)
        for key, card in self.cards.items():
            texts = [card.text] if card.text else []
            texts += [text for rule in self.own.get(key, ()) for text in rule.sentences]
            plain = {number for _, numbers in reading.get(key, ()) for number in numbers}
            for name in sorted({name for names, _ in reading.get(key, ()) for name in names} & card.traits.keys()):
                amount = card.number(name)
                # "One" and "none" are too common in sentences to say anything.
                if amount > 1 and amount not in plain and name not in self.game.merged.definitions:
                    yield from self._spelling(card, name, amount, texts)

    @staticmethod
    def _spelling(card: Printed, name: str, amount: int, texts: list[Text]) -> Iterator[Finding]:
        if any(_words(name) <= _words(hole) for text in texts for hole in HOLE.findall(text.text)):
            return
        problem, words = f"the text of {{}} will be wrong once its {name} changes", f"write {{{name}}}"
        for text in (text for text in texts if find_number(amount, text.text)):
            span = place_of(amount, text.span)  # none in a card list, whose cells have no place within them
            fix = Advice.of(words, f"{{{name}}}") if span else words
            yield Finding(card.name, span or text.span, "spelled-out", problem, fix)


def with_idle_text(game: Checked) -> list[str]:
    """The keys of the cards whose text no rule carries out. One warning may stand for many of them."""
    if not any(each.code == "idle-text" for each in game.warnings):
        return []
    names = {each.name for each in Texts(game).idle(Whereabouts(game))}
    return [key for key, card in game.cards.items() if card.name in names]


def _read_by(rule: Rule) -> tuple[set[str], set[int]]:
    """The names that an ability may read of its own card, and the plain numbers in it."""
    parts = list(parts_of(rule.lines))
    owned = (part for part in parts if isinstance(part, Phrase) and part.form in ("owned", "my"))
    others = {id(part.parts[-1]) for part in owned if {"this", "card"}.isdisjoint(names_in(part.parts[:-1]))}
    others |= {id(line.parts[0]) for line in rule.lines if line.form in ("change", "change_of")}
    names = {part.key for part in parts if isinstance(part, Name) and id(part) not in others}
    return names, {part.value for part in parts if isinstance(part, Number)}


def _words(text: str) -> set[str]:
    """Without a last s, so that `coin` is `coins`."""
    return {word.removesuffix("s") for word in _WORD.findall(fold(text))}
