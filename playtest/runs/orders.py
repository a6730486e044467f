"""What is to be played: a version of a game, and an order for a batch of its games."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path

from cardwright import dsl, interpreter, playtest
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import fold
from cardwright.interpreter.game import Game
from cardwright.playtest import lessons
from cardwright.playtest.batch import Batch
from cardwright.playtest.learning import Learning
from cardwright.playtest.lessons import Lesson
from cardwright.playtest.runs.solo import with_score_as_payoff
from cardwright.playtest.scales import Weighing
from cardwright.playtest.seats import Seat
from cardwright.playtest.tally import Tally

KEPT_OPEN = 16  # versions whose compiled games are held
_PILOT_GAMES = 300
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
    """A batch to be played. `run_batch` says what the fields mean."""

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
