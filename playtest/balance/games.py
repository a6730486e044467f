"""The versions that a search tries, and their games."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cardwright.dsl.diagnostics import RulesError
from cardwright.playtest.balance.dials import CannotBalance, Dial, Point, settings_at
from cardwright.playtest.lab.measures import estimates
from cardwright.playtest.lab.measures.lesson_groups import NO_LESSONS, Groups
from cardwright.playtest.lab.wording import words
from cardwright.playtest.runs.orders import Order, Version, is_endless
from cardwright.playtest.runs.runner import Runner, play_all
from cardwright.playtest.runs.watcher import Uncounted, Watcher
from cardwright.playtest.slices import Sliced
from cardwright.playtest.tally import Tally

_PART = 250  # games that are kept together: the most that an interruption loses
_FIRST = 10  # games that show whether the players can finish a version, before the rest are begun
_SEVERAL_FROM = 1000  # games


class Stopped(Exception):
    """The runner was told to stop."""


@dataclass
class Games:
    """All that a search learns comes through here, so with the same tallies it goes the same way."""

    base: Order  # the game as it is, who plays, the seed, and the games of one measurement
    dials: Sequence[Dial]
    runner: Runner
    watcher: Watcher
    played: int = 0
    by_experts: int = 0  # of those games; in the others, learning had not helped
    lessons: int = 0  # the most that experts took turns to play by, in one measurement
    broken: dict[Point, str] = field(default_factory=dict)  # with what is wrong
    sound: set[Point] = field(default_factory=set)
    _tallies: dict[Order, Tally] = field(default_factory=dict)

    @property
    def start(self) -> Point:
        return tuple(dial.now for dial in self.dials)

    def version(self, point: Point, players: int | None = None) -> Version:
        """Raises RulesError."""
        variant = self.base.version.variant_with(settings_at(self.dials, point))
        return Version.open(self.base.version.source, replace(variant, players=players or variant.players))

    def order(self, point: Point) -> Order:
        return replace(self.base, version=self.version(point))

    def check_start(self) -> Sliced[None]:
        """Raises CannotBalance."""
        (pilot,) = yield from self._play([self.base.pilot()], Uncounted(self.watcher))
        if problem := _trouble(self.base.pilot(), pilot, pilot):
            raise CannotBalance(f"mend the game before you balance it: {problem}")
        self.sound.add(self.start)

    def works(self, point: Point) -> Sliced[bool]:
        """Whether a version validates and ends, for every number of players for which the game itself does."""
        if point not in self.sound and point not in self.broken:
            if problem := (yield from self._problem(point)):
                self.broken[point] = problem
            else:
                self.sound.add(point)
        return point not in self.broken

    def tally(self, point: Point, order: Order, lessons: int = 1) -> Sliced[Tally | None]:
        """None if these players show a version to be broken. Raises CannotBalance if that is the game as it is.

        Experts take turns at so many short lessons: each lesson makes a player with habits of its own.
        """
        groups = by_lesson(order, lessons)
        self.lessons = max(self.lessons, groups.lessons)
        run, *later = (replace(each, short_lesson=True) for each in groups.split(order))
        first = replace(run, games=min(_FIRST, run.games))
        rest = [replace(run, first=run.first + first.games, games=run.games - first.games), *later]
        self.watcher.expect(order.games)
        total = Tally()
        for parts in ([first], [part for each in rest for part in each.split(_PART)]):
            total = sum((yield from self._play(parts, self.watcher)), total)
            if self._condemn(point, order, total):
                return None
        return total

    def _condemn(self, point: Point, order: Order, tally: Tally) -> bool:
        """Whether the games of a version show that it is broken. Raises CannotBalance if it is the game as it is."""
        problem = _trouble(order, tally, tally)
        if problem and point == self.start:
            raise CannotBalance(f"mend the game before you balance it: {problem}")
        if problem:
            self.broken[point] = problem
        return problem is not None

    def _problem(self, point: Point) -> Sliced[str | None]:
        game = self.base.version.game
        allowed = game.rules.merged.players
        for players in dict.fromkeys([game.players, *range(allowed.fewest, allowed.most + 1)]):
            table = "" if players == game.players else f"with {players} players, "
            try:
                usual = self.version(self.start, players)
            except RulesError:
                continue
            yield
            try:
                tried = self.version(point, players)
            except RulesError as error:
                return table + next(each for each in error.diagnostics if each.severity == "error").problem
            yield
            if players in (game.players, allowed.fewest, allowed.most):
                seats = self.base.seats[:1] * players
                pilots = [replace(self.base, version=each, seats=seats).pilot() for each in (usual, tried)]
                before, after = yield from self._play(pilots, Uncounted(self.watcher))
                if not _trouble(pilots[0], before, before) and (problem := _trouble(pilots[1], after, before)):
                    return table + problem
        return None

    def _play(self, orders: Sequence[Order], watcher: Watcher) -> Sliced[list[Tally]]:
        new = [order for order in orders if order not in self._tallies]
        watcher.advance(sum(order.games for order in orders if order in self._tallies))
        tallies = yield from play_all(self.runner, new, watcher)
        if watcher is self.watcher:  # pilots are not counted
            self.played += sum(tally.games for tally in tallies)
            self.by_experts += sum(tally.expert_games for tally in tallies)
        if self.runner.stop.is_set():
            raise Stopped
        self._tallies |= zip(new, tallies, strict=True)
        return [self._tallies[order] for order in orders]


def by_lesson(order: Order, lessons: int) -> Groups:
    """Somebody who asks for few games does not want to wait for many lessons."""
    if not order.has_experts:
        return NO_LESSONS
    return Groups(lessons if order.games >= _SEVERAL_FROM else 1, order.games, order.first)


def _trouble(order: Order, tally: Tally, usual: Tally) -> str | None:
    """A few endless games count only if the `usual` ones had none."""
    kind = "game" if order.has_bots else "random game"
    if is_endless(tally) or (tally.unfinished and not usual.unfinished):
        return words.unfinished(tally, order.version.game.rules.move_limit, kind)
    return words.failure(estimates.failures(tally)[0], kind) if tally.faults else None
