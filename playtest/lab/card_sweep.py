"""A sweep of a card's number is judged by that card's worth. Any seat may get the card, so the seats say nothing."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import NormalDist, fmean

from cardwright.dsl.load import Variant
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.typed.nodes import Checked
from cardwright.playtest.lab.measures import card_rows
from cardwright.playtest.lab.measures.lesson_groups import Groups
from cardwright.playtest.lab.report import Tried
from cardwright.playtest.runs.orders import Order, Version
from cardwright.playtest.runs.runner import Runner
from cardwright.playtest.runs.watcher import Uncounted, Watcher
from cardwright.playtest.slices import Sliced
from cardwright.playtest.worth.estimate import Worth
from cardwright.playtest.worth.measure import measure, unmeasured

_CLEARLY = NormalDist().inv_cdf(0.95) / NormalDist().inv_cdf(0.975)  # of an interval's reach: the test is one-sided


def swept_cards(settings: Iterable[str], rules: Checked) -> tuple[str, ...]:
    """The words of the cards that have a number among the settings, which have been checked."""
    parts = (name.rpartition(".") for name in settings if "." in name)
    numbered = (called for called, _, attribute in parts if fold(word_for(attribute)) in rules.deck.numbers)
    return tuple(dict.fromkeys(rules.cards[fold(word_for(called))].word for called in numbered))


def weigh(
    base: Order, variants: Sequence[tuple[Tried, Variant]], cards: tuple[str, ...], runner: Runner, watcher: Watcher
) -> Sliced[list[Tried]]:
    """The variants with those cards' worths, and with the one marked at which they are nearest to ordinary."""
    weighed, like = [], Groups.of(base).split(base)[0]  # experts play by a lesson that they have had already
    usual = base.version.game.rules
    for at, (tried, variant) in enumerate(variants):
        rules, found = usual, unmeasured(base)
        if tried.status == "played" and not runner.stop.is_set():
            order = replace(like, version=Version.open(base.version.source, variant), games=base.games)
            rules, found = order.version.game.rules, unmeasured(order)
            if in_deck := tuple(word for word in cards if word in rules.deck.names):  # a card may have no copies
                found = yield from measure(order, runner, _Part(watcher, at, len(variants)), in_deck)
        known = {each.word: each for each in card_rows.rows(rules, found.worths)}
        rows = [known.get(word) or card_rows.rows(usual, [Worth((word,))])[0] for word in cards]
        weighed.append(replace(tried, cards=rows, card_games=card_rows.card_games(rules, found)))
    return _marked(weighed)


class _Part(Uncounted):
    """Tells of the weighing of one variant as a part of the weighing of them all."""

    def __init__(self, watcher: Watcher, at: int, parts: int) -> None:
        super().__init__(watcher)
        self._at, self._parts = at, parts

    def weighing(self, share: float) -> None:
        self._watcher.weighing((self._at + share) / self._parts)


def _distance(tried: Tried) -> tuple[float, float]:
    """Of its cards from ordinary, and how far the interval of that reaches."""
    cards = [each for each in tried.cards if each.way]
    return math.sqrt(fmean(each.effect**2 for each in cards)), fmean((each.high - each.low) / 2 for each in cards)


def _marked(variants: list[Tried]) -> list[Tried]:
    distances = {at: _distance(each) for at, each in enumerate(variants) if any(card.way for card in each.cards)}
    best = min(distances, key=distances.__getitem__, default=None)
    if best is None:
        return [replace(each, fairest=False, near_fairest=False) for each in variants]
    least, reach = distances.pop(best)
    near = {at for at, (far, other) in distances.items() if far - least < _CLEARLY * math.hypot(reach, other)}
    near = {at for at in near if _is_wrong(variants[best]) or not _is_wrong(variants[at])}
    return [replace(each, fairest=at == best, near_fairest=at in near) for at, each in enumerate(variants)]


def _is_wrong(tried: Tried) -> bool:
    return any(card.verdict in ("strong", "weak") for card in tried.cards)
