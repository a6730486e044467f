"""From the counts of games in which cards were weighed, to each card's worth and a verdict on it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import NormalDist, median
from typing import Literal

from cardwright.dsl.typed import card_sources
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Checked
from cardwright.playtest.scales import WAYS
from cardwright.playtest.tally import CardLuck, Ratio, Tally, Weighed
from cardwright.playtest.worth import ordinary
from cardwright.playtest.worth.ordinary import Line, Point

Verdict = Literal["strong", "weak", "even", "unknown"]

FALSE_ALARMS = 0.03  # the chance that any card of an even deck is called strong or weak
# In the chance of winning. A card this near to ordinary is neither; the closer the deck is, the less it takes.
SLIGHTEST, SLIGHT = 0.02, 0.03
EVEN = 0.05  # a card whose whole interval is within this is even
FEW_TIMES = 20  # a card that came less often is not judged
FEW_GAMES = 30  # nor is any, in fewer games
_HEAVY_TAILS = 4  # games: with this, the normal distribution stands in for Student's far out in its tails
_INTERVAL = NormalDist().inv_cdf(0.975)
_OUTSIDE = 2.2  # times the median distance from ordinary: a card within that is one of the crowd
_LEAST_ERROR = 1e-4


@dataclass(frozen=True)
class Worth:
    """Of one card, or of several that the rules treat alike. A card that chance never hands out has no `way`."""

    words: tuple[str, ...]
    way: str = ""  # a key of `Weighed.luck`
    times: int = 0
    effect: float = 0.0  # on its player's chance of winning, against an ordinary card at its price
    error: float = math.inf  # the standard error of that
    verdict: Verdict = "unknown"
    # Of a card that is bought: what its effect falls by for each step that its price rises. For a card that is paid
    # for when it is played, only playing at another price can tell.
    price_step: float | None = None
    promise: float | None = None  # of the same: what an ordinary card at its price does, against having no card

    @property
    def low(self) -> float:
        return max(self.effect - _INTERVAL * self.error, -1.0)

    @property
    def high(self) -> float:
        return min(self.effect + _INTERVAL * self.error, 1.0)


def worths(rules: Checked, tally: Tally) -> list[Worth]:
    """Every card, in the order of the deck. The tally is of `measure.weighing_order`s, or a sum of them."""
    weighed = tally.weighed or Weighed()
    decided = any(each.count >= FEW_GAMES and each.count * each.squares != each.total**2 for each in weighed.chances)
    ways = {way: _judged(rules, weighed, way) for way in WAYS.values() if decided and way in weighed.luck}
    found = []
    for group in card_sources.alike(rules):
        words = tuple(dict.fromkeys(rules.deck.names[card] for card in members(group)))
        found.append(replace(next((way[words[0]] for way in ways.values() if words[0] in way), Worth(())), words=words))
    distances = [abs(each.effect) for each in found if each.way]
    # An expert learns each card by itself, and so gets a point or two more out of some than out of their equals.
    least = SLIGHT if tally.expert_games else SLIGHTEST
    slight = min(max(_OUTSIDE * median(distances or [0]), least), SLIGHT)
    return [replace(each, verdict=verdict(each, len(distances), slight)) for each in found]


def sureness(among: int) -> float:
    """The standard errors that luck seldom reaches among so many cards, by Bonferroni's method."""
    return NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / max(among, 1))


def verdict(worth: Worth, among: int, slight: float = SLIGHT) -> Verdict:
    """`among` is how many cards are judged together. However cheap a card, it is weak if it gives not half its due."""
    if worth.promise is not None and worth.effect < 0:
        slight = min(slight, worth.promise / 2)
    if abs(worth.effect) >= max(slight, sureness(among) * worth.error):
        return "strong" if worth.effect > 0 else "weak"
    return "even" if max(-worth.low, worth.high) <= EVEN else "unknown"


def _judged(rules: Checked, weighed: Weighed, way: str) -> dict[str, Worth]:
    """A draw sets a card against those of its own pile, so each pile has its own ordinary card."""
    piles: dict[int, dict[str, CardLuck]] = {}
    for word, each in weighed.luck[way].items():
        if each.times >= FEW_TIMES and each.gain.bottom > 0:
            piles.setdefault(0 if way in ("given", "picked") else each.pile, {})[word] = each
    found = (_among(cards, rules, weighed, way) for cards in piles.values() if len(cards) > 1)
    return {word: worth for each in found for word, worth in each.items()}


def _among(cards: Mapping[str, CardLuck], rules: Checked, weighed: Weighed, way: str) -> dict[str, Worth]:
    bought = way == "given"
    prices = _prices(rules) if bought else {}
    usual_noise = sum(_noise(each.gain) for each in cards.values()) / sum(each.gain.bottom for each in cards.values())
    times = sum(each.times for each in cards.values())
    points = {}
    for word, each in cards.items():
        # A draw sets a card against the others in the pile. Against the whole pile, all are on one scale.
        scale = 1 if bought else 1 - each.times / times
        gain, error = each.gain.top / each.gain.bottom, _error(each, usual_noise, weighed.chances[0].count)
        weight = 1 if bought else each.times  # how often a card is a gift says nothing of how common it is
        points[word] = Point(gain * scale, max(error * scale, _LEAST_ERROR), weight, prices.get(word, 0))
    line = _ordinary(list(points.values()), weighed, bought)
    found = {}
    for word, point in points.items():
        level, error = line.at(point.price)
        effect, error = max(-1.0, min(point.gain - level, 1.0)), math.hypot(point.error, error)
        found[word] = Worth((), way, cards[word].times, effect, error, price_step=line.slope if bought else None)
        if bought and _gifts_are_free(weighed):
            found[word] = replace(found[word], promise=level)
    return found


def _ordinary(points: list[Point], weighed: Weighed, bought: bool) -> Line:
    """A gift's price was not paid, so it is allowed for here. Any other card's was paid in play."""
    if not bought:
        return ordinary.flat(points)
    return ordinary.in_proportion(points) if _gifts_are_free(weighed) else ordinary.sloping(points)


def _gifts_are_free(weighed: Weighed) -> bool:
    """If not, a gift also costs the seat its move."""
    return 2 * weighed.free_gifts > weighed.gifts


def _prices(rules: Checked) -> Mapping[str, int]:
    """Where several moves buy cards, a card's price is the first of their numbers that it has."""
    tables = [rules.deck.numbers[sale.number] for sale in card_sources.sales(rules)]
    return {word: next((each[at] for each in tables if each[at]), 0) for at, word in enumerate(rules.deck.names)}


def _noise(gain: Ratio) -> float:
    """The squares of what the ratio leaves unexplained in each game, summed."""
    return gain.scatter / gain.bottom**2


def _error(card: CardLuck, usual_noise: float, games: int) -> float:
    """By the delta method. A few games may well agree by luck, so a rare card's noise is drawn towards the usual."""
    usual = FEW_TIMES / (min(card.times, games) + FEW_TIMES)
    noise = (1 - usual) * _noise(card.gain) + usual * usual_noise * card.gain.bottom
    return math.sqrt(noise) / card.gain.bottom * (1 + _HEAVY_TAILS / games)
