"""What the expert has learnt of a game, as plain data, and where it is kept."""

import base64
import hashlib
import json
import struct
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from cardwright.dsl import limits
from cardwright.dsl.writing import write_atomically
from cardwright.interpreter import kernel
from cardwright.interpreter.compiled import CompiledGame
from cardwright.interpreter.ir.nodes import WORD
from cardwright.interpreter.lower.game import Lowering
from cardwright.interpreter.lower.playtests.batches import lower_for_search
from cardwright.interpreter.lower.playtests.senses import lower_for_learning, lower_senses
from cardwright.interpreter.lower.playtests.worth import lower_for_worth
from cardwright.interpreter.runtime.engines import Engine, open_engine
from cardwright.playtest.stale import drop_stale

WORK = 40_000_000  # of a full lesson: about so many imagined moves

# One module serves learning, single moves and batches, so that it is compiled once.
_ENTRIES = (
    *("begin_practice", "practise", "begin_search", "ponder", "run_expert_games", "open_scales", "weigh_expert_games"),
    *("open_batch", "assign_games", "seed_game", "draw_move", "simulations_now", "search_seed"),
)
_LEARNT = ("WEIGHTS", "OUT_WEIGHTS", "MUTED", "USUAL", "SPREAD", "CALM_WHEN", "LUCKY", "FLEETING", "GOES_ON", "HABITS")
_SUFFIX = ".lesson"
_IN_MEMORY = 32

_fingerprints: WeakKeyDictionary[CompiledGame, str] = WeakKeyDictionary()
_remembered: dict[str, "Lesson"] = {}
_lock = threading.Lock()


@dataclass(frozen=True)
class Lesson:
    """The same rules, seed and work give the same lesson on every computer."""

    rules: str  # their `fingerprint`
    seed: int
    work: int
    games: int  # of self-play
    trial_games: int  # against the bot
    helps: bool  # it did better than the bot in those; if not, the expert plays as the bot does
    numbers: Mapping[str, str] = field(repr=False, hash=False)  # the kernel's arrays, packed

    @property
    def key(self) -> str:
        return _key(self.rules, self.seed, self.work)

    @property
    def notice(self) -> str | None:
        """What a person should be told of it."""
        return None if self.helps else "Learning this game did not help, so the expert plays as the bot does."

    def fits(self, game: CompiledGame) -> bool:
        return self.rules == fingerprint(game)

    def fitted(self, game: CompiledGame) -> "Lesson":
        """Itself. Raises ValueError unless it fits."""
        if not self.fits(game):
            raise ValueError("this lesson was learnt for other rules, or by another version of Cardwright")
        return self

    def to_json(self) -> str:
        data = asdict(self)
        return json.dumps({**data, "check": _digest(data)})

    @staticmethod
    def from_json(text: str) -> "Lesson":
        """Raises ValueError."""
        try:
            data = json.loads(text)
            if data.pop("check") == _digest(data):
                return Lesson(**data)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            pass
        raise ValueError("this is not a lesson, or it is damaged")


def fingerprint(game: CompiledGame) -> str:
    """Stands for how a game plays and how it is learnt. Comments, titles and wording leave it as it is."""
    if game not in _fingerprints:
        lowering = Lowering(game.rules)  # the game's own has whatever has been asked of it so far
        lower_for_search(lowering)
        lower_senses(lowering)
        program = lowering.program
        parts = (program.generated, program.function_tables, program.tables, program.constants, program.settled)
        with limits.room_to_nest():
            _fingerprints[game] = _digest([_kernel_digest(), repr(parts)])
    return _fingerprints[game]


def expert_engine(game: CompiledGame, lesson: Lesson | None, prefer: str = "wasm") -> Engine:
    """A new engine that knows the lesson, or is ready to learn one."""
    with game.machine.lock:
        lower_for_learning(game.machine.lowering)
        lower_for_worth(game.machine.lowering)
    engine = open_engine(game.machine, _ENTRIES, prefer)
    if lesson:
        for name in _LEARNT:
            data = base64.b64decode(lesson.numbers[name])
            engine.write(name, struct.unpack(f"<{len(data) // 8}q", data))
    return engine


def numbers_in(engine: Engine) -> dict[str, str]:
    """For `Lesson.numbers`."""
    arrays = {name: [number & WORD for number in engine.read(name)] for name in _LEARNT}
    packed = {name: struct.pack(f"<{len(each)}Q", *each) for name, each in arrays.items()}
    return {name: base64.b64encode(data).decode() for name, data in packed.items()}


def recall(game: CompiledGame, seed: int, work: int) -> Lesson | None:
    """From this program's memory, or else from the user's cache. A damaged file is as none."""
    key = _key(fingerprint(game), seed, work)
    if (lesson := _remembered.get(key)) is None and (folder := cache_folder()):
        with suppress(OSError, ValueError):
            path = folder / f"{key}{_SUFFIX}"
            if (found := Lesson.from_json(path.read_text(encoding="utf-8"))).key == key:
                remember(lesson := found)
                path.touch()
    return lesson


def remember(lesson: Lesson) -> None:
    """Experts in this program will use it, in place of learning the same again."""
    with _lock:
        _remembered.pop(lesson.key, None)
        _remembered[lesson.key] = lesson
        if len(_remembered) > _IN_MEMORY:
            del _remembered[next(iter(_remembered))]


def keep(lesson: Lesson) -> None:
    """In memory, and in the cache if that can be written. Lessons that have not been used for a month are dropped."""
    remember(lesson)
    if folder := cache_folder():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / f"{lesson.key}{_SUFFIX}", lesson.to_json())
        drop_stale(folder, _SUFFIX)


def cache_folder() -> Path | None:
    if sys.platform == "emscripten":  # a browser's files last no longer than its memory
        return None
    from platformdirs import user_cache_path

    return user_cache_path("cardwright") / "lessons"


def _key(rules: str, seed: int, work: int) -> str:
    return _digest([rules, seed, work])


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


@cache
def _kernel_digest() -> str:
    files = (path for folder in kernel.__path__ for path in Path(folder).rglob("*.py"))
    return _digest(sorted(path.read_text(encoding="utf-8") for path in files))
