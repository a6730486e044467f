"""A sweep of a card's number is judged by that card's worth. Any seat may get the card, so the seats say nothing."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from statistics import NormalDist, fmean

from cardwright.dsl.load import Variant
from cardwright.dsl.spelling import fold, listed
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.typed.nodes import Checked
from cardwright.playtest.lab import card_rows, names, words
from cardwright.playtest.lab.lesson_groups import Groups
from cardwright.playtest.lab.remarks import Remark
from cardwright.playtest.lab.report import Comparison, Tried
from cardwright.playtest.lab.voice import Voice
from cardwright.playtest.runs.jobs import Aside, Order, Runner, Version, Watcher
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
    for at, (tried, variant) in enumerate(variants):
        rules, found = base.version.game.rules, unmeasured(base)
        if tried.status == "played" and not runner.stop.is_set():
            order = replace(like, version=Version.open(base.version.source, variant), games=base.games)
            rules = order.version.game.rules
            if in_deck := tuple(word for word in cards if word in rules.deck.names):  # a card may have no copies
                found = yield from measure(order, runner, _Part(watcher, at, len(variants)), in_deck)
        known = {each.word: each for each in card_rows.rows(rules, found.worths)}
        rows = [known.get(word) or card_rows.rows(rules, [Worth((word,))])[0] for word in cards]
        weighed.append(replace(tried, cards=rows, card_games=card_rows.card_games(rules, found)))
    return _marked(weighed)


class _Part(Aside):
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


def by_worth(report: Comparison) -> bool:
    return any(each.cards for each in report.variants)


def conclusions(report: Comparison, voice: Voice) -> Iterator[Remark]:
    variants, opening = report.variants, names.with_these(report.baseline.game)
    cards = next(each.cards for each in variants if each.cards)
    best = next((each for each in variants if each.fairest), None)
    if best is None or best.card_games is None:
        if not report.interrupted and any(each.status == "played" for each in variants):
            text = f"These games cannot tell what {words.titled((each.card for each in cards), 'or')} is worth, so no "
            text += "value is marked. That takes a card that players draw, draft or buy, and enough games."
            yield Remark("fairest", f"{text} {voice.to_play_more}".rstrip(), tuple(cards))
        return
    judged = [each for each in best.cards if each.way]
    figures = listed([f"{card_rows.figure(each)}" + f' for "{each.card}"' * (len(judged) > 1) for each in judged])
    text = f"{opening}, {words.titled(each.card for each in judged)} came nearest to "
    text += f"{card_rows.ordinary(best.card_games)} at {best.name}: {figures} in the chance of winning."
    if wrong := [each for each in judged if each.verdict in ("strong", "weak")]:
        still = listed([f'"{each.card}" is still too {each.verdict}' for each in wrong])
        text += f" Even there {still}, so try other values."
    yield Remark("fairest", text, tuple(judged))
    if near := [each for each in variants if each.near_fairest]:
        text = f"These games cannot tell it from {words.variants(near)}, which may be as fair. {voice.to_play_more}"
        yield Remark("no-difference", text.rstrip())
    for at, card in enumerate(cards):
        found = {word: [each for each in variants if each.cards[at].verdict == word] for word in ("strong", "weak")}
        where = {
            word: "every value" if these == variants else words.variants(these)
            for word, these in found.items()
            if these
        }
        if said := [f"too {word} at {values}" for word, values in where.items()]:
            yield Remark("cards", f'{opening}, "{card.card}" is {"; and ".join(said)}.', (card,))
