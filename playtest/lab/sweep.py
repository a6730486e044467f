"""Reading `--sweep NAME=VALUES`."""

import math
import re
from collections.abc import Iterable, Mapping
from itertools import product

from cardwright.dsl.cardlist.write import in_words
from cardwright.dsl.spelling import did_you_mean, fold, listed
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.typed.nodes import Checked

MOST_VARIANTS = 1000
_RANGE = re.compile(r"(-?[0-9]{1,10})\s*\.\.\s*(-?[0-9]{1,10})(?:\s*:\s*([0-9]{1,10}))?")


class SweepError(ValueError):
    """A sweep that cannot be read."""


class UnknownSetting(ValueError):
    """A sweep of a setting that the game does not have."""


def read_sweep(texts: Iterable[str]) -> dict[str, list[str]]:
    """Each setting's values: `5..10`, `10..50:10` or `4,6,8`, and `21,14;25,15` for a setting that is a list itself."""
    axes: dict[str, list[str]] = {}
    for text in texts:
        name, equals, values = (part.strip() for part in text.partition("="))
        parts = [part.strip() for part in values.split(";" if ";" in values else ",") if part.strip()]
        if not (name and equals and parts):
            raise SweepError(f"write NAME=VALUES, as in hand-limit=5..10 or hand-limit=4,6,8, not {text!r}")
        if "=" in values:
            raise SweepError(f"give each setting a --sweep of its own, not {text!r}")
        if fold(name) in map(fold, axes):
            raise SweepError(f'"{name}" is swept twice; put all its values in one list')
        axes[name] = list(dict.fromkeys(value for part in parts for value in _values(part)))
        _limit(math.prod(map(len, axes.values())))
    return axes


def _values(part: str) -> list[str]:
    if ".." not in part:
        return [part]
    found = _RANGE.fullmatch(part)
    if not found or int(found[3] or 1) == 0:
        raise SweepError(f"a range is two whole numbers, as in 5..10, or 10..50:10 for steps of ten, not {part!r}")
    first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
    numbers = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    _limit(len(numbers))
    return [str(number) for number in numbers]


def _limit(count: int) -> None:
    if count > MOST_VARIANTS:
        raise SweepError(f"that makes {count:,} variants, and a sweep may have {MOST_VARIANTS:,} at most")


def card_settings(names: Iterable[str], game: Checked) -> dict[str, str]:
    """What each name such as `Grave-Robber.cost` stands at now. Raises UnknownSetting."""
    found = {}
    for name in (name for name in names if "." in name):
        called, _, written = name.rpartition(".")
        card, attribute = game.cards.get(fold(word_for(called))), fold(word_for(written))
        if card is None:
            fix = did_you_mean(called, (each.word for each in game.cards.values()), "`cardwright cards` lists them")
            raise UnknownSetting(f'this game has no card "{called}"; {fix}')
        known = ["copies", *game.deck.numbers, *game.deck.attributes]
        if attribute not in known:
            fix = did_you_mean(attribute, known, f"they have {listed(known)}")
            raise UnknownSetting(f'these cards have no "{written}"; {fix}')
        found[name] = in_words({"copies": card.copies, **card.attributes}.get(attribute, ""))
    return found


def combinations(axes: Mapping[str, list[str]], settings: Iterable[str]) -> list[dict[str, str]]:
    """Every choice of one value for each setting, under the names that the game's file uses."""
    known = {fold(name): name for name in settings}
    for name in axes:
        if fold(name) not in known:
            others = f"its settings are {listed(known.values())}" if known else "it has none"
            raise UnknownSetting(f'this game has no setting "{name}"; {did_you_mean(name, known.values(), others)}')
    names = [known[fold(name)] for name in axes]
    return [dict(zip(names, values, strict=True)) for values in product(*axes.values())]
