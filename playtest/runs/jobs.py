"""Batches to be played, and playing them on this computer."""

import hashlib
import json
import threading
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import astuple, dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Protocol

from cardwright import dsl, interpreter, playtest
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import fold
from cardwright.interpreter.game import Game
from cardwright.playtest import lessons
from cardwright.playtest.batch import Batch
from cardwright.playtest.learning import Learning
from cardwright.playtest.lessons import Lesson
from cardwright.playtest.runs.ahead import Ahead
from cardwright.playtest.runs.solo import with_score_as_payoff
from cardwright.playtest.scales import Weighing
from cardwright.playtest.seats import Seat
from cardwright.playtest.slices import Sliced
from cardwright.playtest.tally import Tally

KEPT_OPEN = 16
_PILOT_GAMES = 300
_MOST_AHEAD = 12  # lessons, of which only so many are remembered
_SHORT_LESSON = 4  # a full one is so many times the work


@dataclass(frozen=True)
class Version:
    """A game with its options. Unlike a Game it can be sent to another computer, since a source carries its links."""

    identity: str
    source: Source = field(compare=False)
    variant: Variant = field(compare=False)

    @staticmethod
    def open(source: Source, variant: Variant) -> "Version":
        """Raises RulesError."""
        game = _game(source, variant)  # first, as it finds the files that the source builds on
        files = [(each.name, each.text, sorted(each.links)) for each in source.family()]
        asked = (game.players, sorted(variant.settings.items()), sorted(variant.without))
        version = Version(_digest([files, asked]), source, variant)
        _slot(version)[:] = _slot(version) or [game]
        return version

    @property
    def game(self) -> Game:
        slot = _slot(self)
        if not slot:
            slot.append(_game(self.source, self.variant))
        return slot[0]

    def variant_with(self, settings: Mapping[str, str]) -> Variant:
        """Its options, with these settings in the place of any of the same names."""
        changed = set(map(fold, settings))
        kept = {name: value for name, value in self.variant.settings.items() if fold(name) not in changed}
        return replace(self.variant, settings={**kept, **settings})


def _game(source: Source, variant: Variant) -> Game:
    return Game(with_score_as_payoff(load_rules(source, variant)), variant)


@lru_cache(KEPT_OPEN)
def _slot(version: Version) -> list[Game]:
    """Holds the version's game for a while: compiled games are too large to keep a whole sweep of them."""
    return []


@dataclass(frozen=True)
class Order:
    version: Version
    seats: tuple[Seat, ...]
    games: int
    seed: int
    first: int = 0
    detail: bool = True
    keep_games: bool = False
    swings: bool = True
    learning_seed: int = 0  # for experts
    short_lesson: bool = False
    weighing: Weighing | None = None  # see `playtest.worth`

    @property
    def key(self) -> str:
        """Stands for everything that the tally depends on."""
        seats = [(seat.kind, seat.simulations) for seat in self.seats]
        asked = [seats, self.games, self.seed, self.first, self.detail, self.keep_games, self.swings]
        asked += [self.learning_seed, self.short_lesson] if self.has_experts else []
        asked += [astuple(self.weighing)] if self.weighing else []
        return _digest([engine_digest(), self.version.identity, asked])

    @property
    def has_bots(self) -> bool:
        return any(seat.thinks for seat in self.seats)

    @property
    def has_experts(self) -> bool:
        return any(seat.kind == "expert" for seat in self.seats)

    @property
    def lesson_key(self) -> tuple[Version, int, bool]:
        return self.version, self.learning_seed, self.short_lesson

    def learning(self) -> Learning:
        work = lessons.WORK // (_SHORT_LESSON if self.short_lesson else 1)
        return Learning(self.version.game, self.learning_seed, work)

    def pilot(self) -> "Order":
        """A few random games, to learn cheaply whether the game ends: if not, bots would think for hours."""
        return Order(self.version, (Seat("random"),) * len(self.seats), _PILOT_GAMES, self.seed, detail=False)

    def split(self, size: int) -> list["Order"]:
        """Into orders of at most so many games, whose tallies add up to this one's."""
        starts = range(0, self.games, size)
        return [replace(self, first=self.first + start, games=min(size, self.games - start)) for start in starts]

    def batch(self, jobs: int = 1, lesson: Lesson | None = None) -> Batch:
        asked = (self.version.game, self.seats, self.games, self.seed, jobs, self.first, self.detail)
        return Batch(
            *asked,
            self.keep_games,
            swings=self.swings,
            learning_seed=self.learning_seed,
            lesson=lesson,
            weighing=self.weighing,
        )


def is_endless(tally: Tally) -> bool:
    return 2 * tally.unfinished > tally.games


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()


@cache
def engine_digest() -> str:
    """Changes with the code that plays games, whether or not the version number does."""
    return _digest([(name, path.read_text(encoding="utf-8")) for name, path in sorted(engine_files().items())])


def engine_files() -> dict[str, Path]:
    """All the code in the packages that a tally depends on, at any depth and wherever this module stands in them."""
    return {
        f"{package.__name__}/{path.relative_to(folder).as_posix()}": path
        for package in (dsl, interpreter, playtest)
        for folder in package.__path__
        for path in Path(folder).rglob("*")
        if path.suffix in (".py", ".lark")
    }


class Watcher:
    """Hears how a run goes. This one ignores it."""

    def stage(self, doing: str) -> None:
        """Work that cannot know its whole size begins another part, and counts its games from here."""

    def expect(self, games: int) -> None:
        """So many more games are to be played; fewer, if it is below zero."""

    def advance(self, games: int) -> None:
        """So many more have been played."""

    def playing(self, finished: int, moves: int) -> None:
        """After each slice: so many games ended in it, whether expected or not, and one in play has so many moves."""

    def learning(self, share: float) -> None:
        """After each slice in which experts learn a game: how far they have got, from 0 to 1."""

    def learnt(self, lesson: Lesson) -> None:
        """Before each batch with experts, whether they learnt it just now or not."""

    def weighing(self, share: float) -> None:
        """After each slice of the games that weigh the cards, if they are long: how far they are, from 0 to 1."""

    def first_results(self, findings: Sequence[tuple[str, str]], games: int) -> None:
        """The topics and texts of what so many games between bots show, while the experts are still to come."""


class Aside(Watcher):
    """For games that are not among those expected, such as a pilot's."""

    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher

    def playing(self, finished: int, moves: int) -> None:
        self._watcher.playing(finished, moves)


Played = Iterator[tuple[int, Tally] | None]  # each order's index and tally, as it is finished; None between slices


class Runner(Protocol):
    stop: threading.Event
    jobs: int  # on this computer

    def play(self, orders: Sequence[Order], watcher: Watcher) -> Played:
        """Once `stop` is set, a tally may be short or missing."""
        ...


def play_all(runner: Runner, orders: Sequence[Order], watcher: Watcher) -> Sliced[list[Tally]]:
    tallies = [Tally()] * len(orders)
    for played in runner.play(orders, watcher):
        if played:
            tallies[played[0]] = played[1]
        yield
    return tallies


def learn_ahead(orders: Sequence[Order], ahead: Ahead, jobs: int) -> None:
    """Begin the lessons of as many of these orders as there are jobs, unless there is only one."""
    for order in orders[: min(jobs, _MOST_AHEAD)] if jobs > 1 else ():
        if order.has_experts:
            ahead.begin(order.lesson_key, order.learning)


def learn_for(
    order: Order, stop: threading.Event, watcher: Watcher, ahead: Ahead | None = None
) -> Generator[None, None, Lesson | None]:
    """Gives None if there are no experts, or once `stop` is set."""
    if not order.has_experts:
        return None
    for share in ahead.wait(order.lesson_key, stop) if ahead else ():
        watcher.learning(share)
        yield
    learning = order.learning()
    while not stop.is_set() and learning.advance():
        watcher.learning(learning.progress)
        yield
    if learning.lesson:
        watcher.learnt(learning.lesson)
    return learning.lesson


@dataclass
class Local:
    """With one job, it starts no thread."""

    jobs: int = 1
    stop: threading.Event = field(default_factory=threading.Event)

    def play(self, orders: Sequence[Order], watcher: Watcher) -> Played:
        with closing(Ahead()) as ahead:
            yield from self._play(orders, watcher, ahead)

    def _play(self, orders: Sequence[Order], watcher: Watcher, ahead: Ahead) -> Played:
        for index, order in enumerate(orders):
            learn_ahead(orders[index : index + self.jobs], ahead, self.jobs)
            lesson = yield from learn_for(order, self.stop, watcher, ahead)
            if self.stop.is_set():
                return
            told = 0
            with closing(order.batch(self.jobs, lesson)) as batch:
                while not self.stop.is_set() and batch.advance():
                    finished = batch.finished
                    watcher.advance(finished - told)
                    watcher.playing(finished - told, batch.moves_in_play)
                    told = finished
                    yield None
            watcher.advance(batch.finished - told)
            yield index, batch.tally()
