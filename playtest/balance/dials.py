"""Reading `--vary`: the numbers that a search may turn, and how far."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from cardwright.dsl import limits
from cardwright.dsl.spelling import did_you_mean, fold, listed
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.typed.card_roles import counted, prices
from cardwright.dsl.typed.deck import Card
from cardwright.dsl.typed.nodes import Checked
from cardwright.interpreter.game import Game
from cardwright.playtest.lab.sweep import SweepError, read_sweep

COPIES = "copies"
_MOST_VALUES = 200  # in a range that nobody gave
_WHOLE = re.compile(r"-?[0-9]{1,10}")

Point = tuple[int, ...]  # a value for each dial


class CannotBalance(ValueError):
    """What was asked cannot be searched, for a reason that a person can mend."""


@dataclass(frozen=True)
class Dial:
    """One number. A setting that is a list has a dial for each entry, and they share its name."""

    name: str  # as `--set` takes it
    now: int
    values: tuple[int, ...]  # in order, with `now` among them
    card: str | None = None  # its name
    attribute: str | None = None
    alone: bool = True  # it was asked for by itself, and not as one of all the cards'

    @property
    def sets_worth(self) -> bool:
        return self.attribute not in (None, COPIES)


def read_dials(texts: Iterable[str], game: Game) -> tuple[Dial, ...]:
    """From `cost`, `Grave-Robber.cost` or `hand-size`, each perhaps with `=4..7`. Raises CannotBalance."""
    found: dict[tuple[str, int], Dial] = {}
    asked: set[str] = set()
    for text in texts:
        name, equals, _ = (part.strip() for part in text.partition("="))
        if not name:
            raise CannotBalance(f"say what to vary, as in cost, Grave-Robber.cost or hand-size=4..7, not {text!r}")
        if fold(name) in asked:
            raise CannotBalance(f'"{name}" is varied twice; give it one range')
        asked.add(fold(name))
        values = _values(text) if equals else None
        for at, dial in enumerate(_dials(name, game)):
            key = dial.name, 0 if dial.card else at
            if dial.alone or key not in found:  # one card's own range goes before that of all the cards
                found[key] = replace(dial, values=tuple(sorted({dial.now, *(values or dial.values)})))
    if not found:
        raise CannotBalance(f"say what to vary; {offer(game)}")
    if all(len(dial.values) == 1 for dial in found.values()):
        raise CannotBalance("that range holds only the present value, so there is nothing to try")
    if any(dial.attribute == COPIES and dial.values[0] < 0 for dial in found.values()):
        raise CannotBalance("the copies of a card are 0 or more")
    return tuple(found.values())


def settings_at(dials: Sequence[Dial], point: Point) -> dict[str, str]:
    """What differs from the game as it is, as `--set` would give it."""
    entries: dict[str, list[int]] = {}
    for dial, value in zip(dials, point, strict=True):
        entries.setdefault(dial.name, []).append(value)
    changed = {dial.name for dial, value in zip(dials, point, strict=True) if value != dial.now}
    return {name: ", ".join(map(str, values)) for name, values in entries.items() if name in changed}


def card_numbers(rules: Checked) -> list[str]:
    """The numbers on cards that can be varied, prices first."""
    used = {*counted(rules), *rules.numbers}
    return sorted((key for key in rules.deck.numbers if key in used), key=lambda key: not is_price(rules, key))


def number_settings(game: Game) -> dict[str, list[int]]:
    """The settings that are whole numbers, or lists of them, and that some rule uses."""
    entries = {name: [each.strip() for each in value.split(",")] for name, value in game.settings.items()}
    whole = {name: each for name, each in entries.items() if all(map(_WHOLE.fullmatch, each))}
    return {name: [*map(int, each)] for name, each in whole.items() if fold(name) in game.rules.used}


def is_price(rules: Checked, attribute: str) -> bool:
    return any(price.number == attribute for price in prices(rules).values())


def offer(game: Game) -> str:
    names = [*card_numbers(game.rules), *number_settings(game)]
    if not names:
        return "this game has no number to vary: give it a line such as `setting hand-size = 5`, and use that name"
    return f"this game has {listed(names)}"


def _values(text: str) -> list[int]:
    try:
        (values,) = read_sweep([text]).values()
    except SweepError as error:
        raise CannotBalance(str(error).replace("--sweep", "--vary").replace("a sweep", "a range")) from None
    if wrong := next((each for each in values if not _WHOLE.fullmatch(each) or abs(int(each)) > limits.NUMBER), None):
        raise CannotBalance(f"the values to try are whole numbers up to {limits.NUMBER:,}, as in 4..7, not {wrong!r}")
    return [*map(int, values)]


def _dials(name: str, game: Game) -> Iterator[Dial]:
    rules = game.rules
    called, dot, written = name.rpartition(".")
    setting = None if dot else next((each for each in game.settings if fold(each) == fold(name)), None)
    if setting is not None:
        yield from _of_setting(setting, game)
        return
    attribute, cards = _attribute(written, game, bool(dot)), [each for each in rules.cards.values() if each.copies]
    having = {card.name: number for card in cards if (number := _number(card, attribute)) is not None}
    usual = _usual(list(having.values()) or [0], 0 if is_price(rules, attribute) else 1)
    if dot:
        cards = [_card(called, attribute, rules)]
    elif not having:
        raise CannotBalance(f'no card in this game has a "{attribute}"')
    for card in (card for card in cards if dot or card.name in having):
        yield Dial(f"{card.word}.{attribute}", _number(card, attribute) or 0, usual, card.name, attribute, bool(dot))


def _of_setting(name: str, game: Game) -> Iterator[Dial]:
    if fold(name) not in game.rules.used:
        raise CannotBalance(f'no rule uses the setting "{name}", so another value would not change how the game goes')
    if name not in number_settings(game):
        fix = "only whole numbers are searched, and a comparison can try other values"
        raise CannotBalance(f'the setting "{name}" is {game.settings[name]}: {fix}')
    for now in number_settings(game)[name]:
        reach = max(3, abs(now))
        low = max(1, now // 2 if now > 6 else now - 3) if now > 0 else now - reach * (now < 0)
        yield Dial(name, now, _between(low, now + reach))


def _attribute(written: str, game: Game, of_one_card: bool) -> str:
    deck, key = game.rules.deck, fold(word_for(written))
    if key == COPIES or key in card_numbers(game.rules):
        return key
    if key in deck.numbers:
        raise CannotBalance(f'no rule uses the cards\' "{key}", so other values would not change how the game goes')
    if key in deck.attributes or key in ("name", "text", "picture"):
        raise CannotBalance(f'the cards\' "{key}" is words, and only numbers can be varied; {offer(game)}')
    known = [*deck.numbers, COPIES, *(() if of_one_card else game.settings)]
    if not of_one_card and key in game.rules.cards and (numbers := card_numbers(game.rules)):
        raise CannotBalance(f'"{written}" is a card; name one of its numbers, as in {word_for(written)}.{numbers[0]}')
    what = f'these cards have no "{written}"' if of_one_card else f'this game has no number or setting "{written}"'
    raise CannotBalance(f"{what}; {did_you_mean(written, known, offer(game))}")


def _card(called: str, attribute: str, rules: Checked) -> Card:
    card = rules.cards.get(fold(word_for(called)))
    if card is None:
        fix = did_you_mean(called, (each.word for each in rules.cards.values()), "`cardwright cards` lists them")
        raise CannotBalance(f'this game has no card "{called}"; {fix}')
    if attribute != COPIES and not card.copies:
        raise CannotBalance(f'the game has no copies of "{card.name}", so its {attribute} changes nothing')
    if attribute in card.attributes and _number(card, attribute) is None:
        raise CannotBalance(f'the {attribute} of "{card.name}" is words, and only numbers can be varied')
    return card


def _number(card: Card, attribute: str) -> int | None:
    found = card.copies if attribute == COPIES else card.attributes.get(attribute)
    return found if isinstance(found, int) else None


def _usual(numbers: Sequence[int], floor: int) -> tuple[int, ...]:
    """Somewhat beyond what the cards have now."""
    return _between(min(floor, *numbers), max(numbers) + max(3, max(numbers) // 2))


def _between(low: int, high: int) -> tuple[int, ...]:
    high = min(high, limits.NUMBER)
    return tuple(range(low, high + 1, 1 + (high - low) // _MOST_VALUES))
