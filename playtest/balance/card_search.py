"""Searching for even cards. One round's games weigh every card, so all that are out of line move at once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from cardwright.playtest.balance.card_fit import Fit
from cardwright.playtest.balance.dials import Dial, Point, is_price
from cardwright.playtest.balance.games import Games
from cardwright.playtest.balance.report import Unmendable
from cardwright.playtest.slices import Sliced
from cardwright.playtest.worth import rounds
from cardwright.playtest.worth.estimate import Worth, worths
from cardwright.playtest.worth.measure import weighing_order

ROUNDS = 7
_PILOT_GAMES = 24
_DOUBLING = 0.14  # about what doubling a usual number does to a card's worth: a guess for the first step only
_DRIFT = 0.1  # the share of a mended card's effect by which the other cards' worths may move


def weigh(
    games: Games, point: Point, first: int, count: int, lessons: int, doubted: tuple[str, ...] = ()
) -> Sliced[dict[str, Worth] | None]:
    """The cards that could be weighed, by their words. None if these players show the version to be broken."""
    like = games.order(point)
    pilot = yield from games.tally(point, weighing_order(like, min(_PILOT_GAMES, count), first))
    if pilot is None:
        return None
    order = weighing_order(like, count, first + pilot.games, pilot)
    assert order.weighing
    tally = yield from games.tally(point, replace(order, weighing=replace(order.weighing, doubted=doubted)), lessons)
    if tally is None:
        return None
    return {word: each for each in worths(like.version.game.rules, tally) if each.way for word in each.words}


def word(dial: Dial) -> str:
    return dial.name.rpartition(".")[0]


@dataclass
class CardSearch:
    games: Games
    point: Point  # the best so far
    _fits: dict[int, Fit] = field(default_factory=dict)  # by dial

    def run(self) -> Sliced[None]:
        games, trying = self.games, self.point
        found: dict[str, Worth] = {}
        for number in range(ROUNDS):
            games.watcher.stage(f"Weighing the cards, round {number + 1} of at most {ROUNDS}")
            first = number * (games.base.games + _PILOT_GAMES)
            doubted = rounds.doubted([*dict.fromkeys(found.values())])
            weighed = yield from weigh(games, trying, first, games.base.games, 1, doubted)
            if weighed is None:
                for at in _moved(self.point, trying):
                    self._fits[at].barred.add(trying[at])
            else:
                self.point, found = trying, weighed
                self._note(found)
            if number + 1 == ROUNDS:
                break
            trying = yield from self._step()
            if trying == self.point:
                break
            self._blur(trying)
        self.point = yield from self._sound({at: self._fits[at].last(self.point[at]) for at in self._turning()})

    def _step(self) -> Sliced[Point]:
        """The next version to play. A card whose value is barred, or whose dial is given up, has another try."""
        while True:
            turning = self._turning()
            values = {at: self._fits[at].next(self.point[at]) for at in turning}
            barred = sum(len(fit.barred) for fit in self._fits.values())
            point = yield from self._sound(values)
            as_before = self._turning() == turning and barred == sum(len(fit.barred) for fit in self._fits.values())
            if point != self.point or as_before:
                return point

    def unmendable(self) -> list[Unmendable]:
        """The cards for which every number that may be varied was given up."""
        found = []
        for fit in (self._fits[at] for at in self._turning()):
            if fit.beyond_help and fit.dial.card:
                ranges = [each for each in self.games.dials if each.card == fit.dial.card and each.sets_worth]
                tried = {str(each.attribute): (each.values[0], each.values[-1]) for each in ranges}
                found.append(Unmendable(fit.dial.card, fit.beyond_help, tried))
        return found

    def _turning(self) -> list[int]:
        """One dial for each card, so that a change in its worth has one cause: the first that is not given up."""
        chosen: dict[str | None, int] = {}
        for at, fit in self._fits.items():
            if fit.dial.card not in chosen or self._fits[chosen[fit.dial.card]].beyond_help:
                chosen[fit.dial.card] = at
        return list(chosen.values())

    def _note(self, found: dict[str, Worth]) -> None:
        for at, dial in enumerate(self.games.dials):
            if dial.sets_worth and word(dial) in found and at not in self._fits:
                self._fits[at] = self._fit(dial, len(found))
        turning = self._turning()
        for at, fit in self._fits.items():
            if worth := found.get(word(fit.dial)):
                if at not in turning and not fit.beyond_help:
                    fit.seen.clear()  # it waits its turn, and meanwhile the card changes
                fit.note(self.point[at], worth)
                if fit.is_price and worth.price_step:
                    fit.slope = -abs(worth.price_step)

    def _fit(self, dial: Dial, among: int) -> Fit:
        assert dial.attribute
        rules = self.games.base.version.game.rules
        usual = fmean([abs(each) for each in rules.deck.numbers[dial.attribute] if each] or [1])
        price = is_price(rules, dial.attribute)
        return Fit(dial, price, (-_DOUBLING if price else _DOUBLING) / usual, among)

    def _blur(self, trying: Point) -> None:
        effects = {at: self._fits[at].seen[self.point[at]].effect for at in _moved(self.point, trying)}
        for at, fit in self._fits.items():
            fit.blur(_DRIFT * math.hypot(*(effect for other, effect in effects.items() if other != at)))

    def _sound(self, values: dict[int, int]) -> Sliced[Point]:
        """The point with as many of these values as leave a game that works. The others are barred."""
        wanted = _with(self.point, values)
        if (yield from self.games.works(wanted)):
            return wanted
        point, moved = self.point, _moved(self.point, wanted)
        if len(moved) > 1:
            self.games.broken.pop(wanted)  # the culprits are named instead
        for at in moved:
            if (yield from self.games.works(further := _with(point, {at: wanted[at]}))):
                point = further
            else:
                self._fits[at].barred.add(wanted[at])
        return point


def _with(point: Point, values: dict[int, int]) -> Point:
    return tuple(values.get(at, value) for at, value in enumerate(point))


def _moved(before: Point, after: Point) -> Sequence[int]:
    return [at for at, value in enumerate(before) if after[at] != value]
