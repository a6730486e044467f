"""A player for any game, which imagines the cards it cannot see and plays many games on from there."""

import atexit
import random
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from cardwright.interpreter.compiled import CompiledGame
from cardwright.interpreter.ir.nodes import WORD
from cardwright.interpreter.lower.playtests.batches import CERTAIN, lower_for_search
from cardwright.interpreter.runtime.engines import Engine, open_engine
from cardwright.interpreter.runtime.errors import IllegalMove, RunError
from cardwright.interpreter.runtime.notation import Move
from cardwright.interpreter.state import State
from cardwright.playtest.lessons import Lesson, expert_engine
from cardwright.playtest.pace import Pace
from cardwright.playtest.seats import DEFAULT_SIMULATIONS, checked_simulations

_ENTRIES = ("begin_search", "think", "judge_chances")
_LESSONS_KEPT = 4  # of one game, that have engines waiting
_idle: WeakKeyDictionary[CompiledGame, dict[str | None, list[tuple[Engine, Pace]]]] = WeakKeyDictionary()
_idle_lock = threading.Lock()
atexit.register(_idle.clear)  # wasmtime cannot free an engine once Python has begun to shut down


@dataclass(frozen=True)
class Estimate:
    move: Move
    chance: float  # of winning, with a tie as an even share; in a game with a `payoff`, that, scaled from 0 to 1
    visits: int  # the simulations that began with this move


class Bot:
    """Its answers depend only on the deciding seat's view, `simulations` and `seed`. With no seed, it draws one."""

    def __init__(self, simulations: int = DEFAULT_SIMULATIONS, seed: int | None = None) -> None:
        self.simulations = checked_simulations(simulations)
        self.seed = random.getrandbits(63) if seed is None else seed

    def move(self, state: State) -> Move:
        """A legal move for the seat that decides. Raises IllegalMove if the game is over."""
        choices = state.choices()
        if len(choices) == 1 and isinstance(choices[0], Move):
            return choices[0]
        with _searched(state, self.seed, self.simulations, self._lesson(state)) as engine:
            return move_in(engine, state)

    def estimates(self, state: State) -> list[Estimate]:
        """The moves that the search tried, best first, so that the first is `move(state)`. Never empty.

        Best means most visited, unless a sure win or the way out of a loop comes first. Where there are more moves than
        simulations, some are missing.
        """
        with _searched(state, self.seed, self.simulations, self._lesson(state)) as engine:
            best, (worst_worth, best_worth) = move_in(engine, state), _slots(engine, "search.worst", "search.best")
            tried, (sure,) = _tried(engine, state), engine.read("winning.sure")

        def estimate(move: Move) -> Estimate:
            visits, worth = tried.get(move, (0, 0))
            low, high = (worst_worth, best_worth) if "payoff" in state.game.rules.values else (0, CERTAIN)
            chance = (worth / visits - low) / (high - low) if visits and high > low else 0.5
            return Estimate(move, min(max(chance, 0.0), 1.0), visits)  # an expert's allowance for luck may overshoot

        legal = (state.game.referee.find(state.slots, move) for move in tried if move != best)
        others = (estimate(move) for move in legal if move)
        first = estimate(best)
        if sure and "payoff" not in state.game.rules.values:
            first = replace(first, chance=1.0)
        return [first, *sorted(others, key=lambda each: (-each.visits, -each.chance, each.move))]

    def _lesson(self, state: State) -> Lesson | None:
        """What judges its imagined games, in place of playing them on."""
        return None


def winning_chances(state: State, seed: int = 0, simulations: int = DEFAULT_SIMULATIONS) -> tuple[float, ...]:
    """Each seat's chance of winning, judged from the true state: for reviews, not for players. Exact once it is over.

    A tie counts as an even share. The search sees every card, and the order of the deck.
    """
    if state.player is None:
        with _borrowed(state) as (engine, _):
            engine.call("judge_chances")
            return tuple(chance / CERTAIN for chance in engine.read("CHANCES"))
    with _searched(state, seed, checked_simulations(simulations), None, peeking=True) as engine:
        (done,) = engine.read("search.done")
        return tuple(total / done / CERTAIN for total in engine.read("CHANCE_SUMS"))


def move_in(engine: Engine, state: State) -> Move:
    """The move that the kernel has left in `work`, as it is listed in this state."""
    return state.game.referee.move(state.slots, *picks_in(engine, state.game))


def picks_in(engine: Engine, game: CompiledGame) -> tuple[int, tuple[int, ...]]:
    """The same as its option and its picks."""
    (option, picked), args = _slots(engine, "work.option", "work.picked"), engine.read("ARGS")
    picks = game.machine.program.options[option].picks
    return option, tuple(picked if p.form == "some" else args[at] for at, p in enumerate(picks))


def _slots(engine: Engine, *names: str) -> list[int]:
    return [engine.read(name)[0] for name in names]


@contextmanager
def _borrowed(state: State, lesson: Lesson | None = None) -> Iterator[tuple[Engine, Pace]]:
    """An engine that holds the state. Starting one takes longer than a search, so they are kept."""
    game = state.game
    with _idle_lock:
        kept, key = _idle.setdefault(game, {}), lesson.key if lesson else None
        if key not in kept and len(kept) > _LESSONS_KEPT:
            del kept[next(filter(None, kept))]
        idle = kept.setdefault(key, [])
        found = idle.pop() if idle else None
    if found is None and lesson:
        found = expert_engine(game, lesson), Pace()
    elif found is None:
        with game.machine.lock:
            lower_for_search(game.machine.lowering)
        found = open_engine(game.machine, _ENTRIES), Pace()
    found[0].put_state(state.slots)
    yield found
    idle.append(found)


@contextmanager
def _searched(
    state: State, seed: int, simulations: int, lesson: Lesson | None, *, peeking: bool = False
) -> Iterator[Engine]:
    if state.player is None:
        raise IllegalMove("the game is over")
    with _borrowed(state, lesson) as (engine, pace):
        engine.call("begin_search", seed & WORD, simulations, int(peeking))
        finished = 0
        while not finished:
            try:
                finished = pace.call(engine, "ponder" if lesson else "think")
            except RunError:
                if not engine.read("search.imagining")[0]:
                    raise
        yield engine


def _tried(engine: Engine, state: State) -> dict[Move, tuple[int, int]]:
    """The whole moves at the top of the tree, each with its visits and their summed worth."""
    game, (size,) = state.game, engine.read("tree.size")
    arrays = ("FIRST_CHILD", "SIBLING", "NODE_KEY", "VISITS", "WORTH" if "payoff" in game.rules.values else "WON")
    first_child, sibling, keys, visits, worth = (engine.read(name, 0, size) for name in arrays)
    options, searched = game.machine.program.options, game.machine.with_copies_sorted(state.slots, state.player or 0)
    found: dict[Move, tuple[int, int]] = {}
    waiting: list[tuple[int, tuple[int, ...]]] = [(first_child[1], ())]
    while waiting:
        node, above = waiting.pop()
        if not node:
            continue
        waiting.append((sibling[node], above))
        if not visits[node]:
            continue
        steps = (*above, keys[node])
        option = steps[0] % len(options)
        picks = _whole([pick.form for pick in options[option].picks], steps[1:])
        if picks is None:
            waiting.append((first_child[node], steps))
            continue
        move = game.referee.move(searched, option, picks)
        before = found.get(move, (0, 0))
        found[move] = before[0] + visits[node], before[1] + worth[node]
    return found


def _whole(forms: Sequence[str], steps: tuple[int, ...]) -> tuple[int, ...] | None:
    """The picks that these steps make, if they are all of them. A set's steps are its size and then its cards."""
    if len(steps) < len(forms):
        return None
    if "some" not in forms:
        return steps
    size, *cards = steps[len(forms) - 1 :]
    return (*steps[: len(forms) - 1], sum(1 << card for card in cards)) if len(cards) == size else None
