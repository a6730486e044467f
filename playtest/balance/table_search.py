"""Searching for fair seats or a length of game: along one dial at a time, with every version on the same deals."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from cardwright.playtest.balance.aims import Aims
from cardwright.playtest.balance.dials import Point, settings_at
from cardwright.playtest.balance.games import Games
from cardwright.playtest.balance.table import Table
from cardwright.playtest.lab.wording import words
from cardwright.playtest.slices import Sliced

_TRIES = 5  # versions played on one line
_MOST_VERSIONS = 20  # in all
_MOST_BROKEN = 8  # on one line
_PASSES = 2  # over the dials
_CLEAR = 2.0  # standard errors by which a change has to be better
_SECOND_LOOK = 3  # times the games, for a gain that is not yet clear
_LESSONS = 3
_FEW = 6  # more cards' numbers than this move together, as there is no time to try each


@dataclass
class TableSearch:
    games: Games
    aims: Aims
    dials: Sequence[int]  # those that it may turn
    point: Point  # the best so far
    _seen: dict[Point, Table] = field(default_factory=dict)

    def run(self) -> Sliced[None]:
        for _ in range(_PASSES):
            began = self.point
            for group in self._groups():
                now = yield from self._measure(self.point)
                if now is None or now.meets(self.aims):
                    return
                line = self._line(group)
                tried = yield from self._explore(line)
                yield from self._choose(line, tried)
            if self.point == began or len(self._groups()) == 1:
                return

    def _groups(self) -> list[list[int]]:
        dials = self.games.dials
        together: dict[object, list[int]] = {}
        many = sum(not dials[at].alone for at in self.dials) > _FEW
        for at in self.dials:
            together.setdefault(dials[at].attribute if many and not dials[at].alone else at, []).append(at)
        return list(together.values())

    def _line(self, group: Sequence[int]) -> list[Point]:
        """Versions in order, with the present one among them. Several dials take one step each in turn."""
        return [*reversed([*self._steps(group, -1)]), self.point, *self._steps(group, 1)]

    def _steps(self, group: Sequence[int], way: int) -> Iterator[Point]:
        point, dials = list(self.point), self.games.dials
        for _ in range(3 if len(group) > 1 else len(dials[group[0]].values)):
            for at in group:
                values = dials[at].values
                if 0 <= (place := values.index(point[at]) + way) < len(values):
                    point[at] = values[place]
                    yield tuple(point)

    def _explore(self, line: Sequence[Point]) -> Sliced[dict[int, Table]]:
        """Plays the versions that those already played make most promising, and gives them by their places."""
        home = line.index(self.point)
        tried, broken = {home: self._seen[self.point]}, set[int]()
        while len(tried) <= _TRIES and len(broken) < _MOST_BROKEN and len(self._seen) <= _MOST_VERSIONS:
            place = self._next(len(line), home, tried, broken)
            if place is None:
                break
            if table := (yield from self._measure(line[place])):
                tried[place] = table
            else:
                broken.add(place)
        return tried

    def _next(self, size: int, home: int, tried: dict[int, Table], broken: set[int]) -> int | None:
        free = [at for at in range(size) if at not in tried and at not in broken]
        # What lies beyond a broken version is most likely broken too, so it comes last.
        free = [at for at in free if not any(min(at, home) < each < max(at, home) for each in broken)] or free
        if not free:
            return None
        known = {at: table for at, table in tried.items() if math.isfinite(table.miss(self.aims))}
        best = min(tried.values(), key=lambda table: table.miss(self.aims))
        if len(known) > 1:
            guesses = {at: _guess(known, at).miss(self.aims) for at in free}
            place = min(free, key=lambda at: (round(guesses[at], 6), abs(at - home)))
            if guesses[place] < best.miss(self.aims) - best.doubt(self.aims) * best.meets(self.aims):
                return place
        if best.meets(self.aims):
            return None
        if len(tried) == 1:
            return min(free, key=lambda at: abs(abs(at - home) - max(1, size // 5)))
        return max(free, key=lambda at: min(abs(at - each) for each in (*tried, *broken)))

    def _choose(self, line: Sequence[Point], tried: dict[int, Table]) -> Sliced[None]:
        """The smallest change that does about as well as the best, if it is clearly better than none."""
        aims, home = self.aims, line.index(self.point)
        best = min(tried.values(), key=lambda table: table.miss(aims))
        near = [
            at
            for at, table in tried.items()
            if table.miss(aims) <= best.miss(aims) + best.doubt(aims) and table.meets(aims) >= best.meets(aims)
        ]
        chosen = line[min(near, key=lambda at: abs(at - home))]
        if chosen == self.point:
            return
        for times in (1, _SECOND_LOOK):
            old, new = (yield from self._measure(self.point, times)), (yield from self._measure(chosen, times))
            if old and new and old.miss(aims) - new.miss(aims) > _CLEAR * math.hypot(old.doubt(aims), new.doubt(aims)):
                self.point = chosen
                return

    def _measure(self, point: Point, times: int = 1) -> Sliced[Table | None]:
        games = self.games
        if times == 1 and point in self._seen:
            return self._seen[point]
        changed = words.options(settings_at(games.dials, point), ())
        what = changed[0] if len(changed) == 1 else words.counted(len(changed), "change")
        games.watcher.stage(f"Trying {what}" if changed else "Playing the game as it is")
        if not (yield from games.works(point)):
            return None
        order = games.order(point)
        tally = yield from games.tally(point, replace(order, games=times * order.games), _LESSONS)
        if tally is None:
            return None
        self._seen[point] = Table.of(order.version.game, tally, self.aims)
        return self._seen[point]


def _guess(known: dict[int, Table], place: int) -> Table:
    """On the straight line through the versions on either side of it, or else through the nearest two."""
    below, above = sorted(at for at in known if at < place), sorted(at for at in known if at > place)
    first, second = (below[-1], above[0]) if below and above else below[-2:] or above[:2]
    return known[first].towards(known[second], (place - first) / (second - first))
