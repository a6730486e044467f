"""A few hundred seeded random games, to find what only play can show."""

from collections import Counter
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from cardwright.dsl.diagnostics import Diagnostic, Severity, Span
from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime.errors import RunError
from cardwright.interpreter.runtime.meter import Meter, OutOfWork
from cardwright.interpreter.runtime.notation import Move
from cardwright.interpreter.state import State
from cardwright.playtest.seeds import random_seat

GAMES = 300
_WORK = 460_000_000  # for so many games: a few seconds
_MOVE_WORK = 600  # that Python does around the rules' own, unless copying the state is more
_OPTION_WORK = 220  # or listing the moves is: this much for each kind of move in the game
_NUMBERS_KEPT = 40_000_000  # by one game, which keeps its state after every move
_ENDLESS_ENOUGH = 5  # each costs the whole move limit, and more would say nothing new
_FAULTS_ENOUGH = 20
MOVES_SHOWN = 12
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Trials:
    played: int
    diagnostics: list[Diagnostic]
    cut_short: bool = False  # the rest would have been too much work


class Directions(Protocol):
    """The sentences that tell a person how to see a random game for themselves."""

    def to_fault(self, seed: int, moves: list[Move]) -> str: ...

    def to_watch(self, seed: int) -> str: ...


@dataclass(frozen=True)
class InTerminal:
    command: str  # that starts this game in the REPL

    def to_fault(self, seed: int, moves: list[Move]) -> str:
        if len(moves) > MOVES_SHOWN:
            return f"To see it, after {len(moves)} moves: {self.command} --seats random --seed {seed}"
        typed = f", then type: {'; '.join(moves)}" if moves else ""
        return f"To see it: {self.command} --seats human --seed {seed}{typed}"

    def to_watch(self, seed: int) -> str:
        return f"To watch: {self.command} --seats random --seed {seed}"


def meter_for(games: int) -> Meter:
    """To open a game with, so that trying it takes a bounded time. Whoever asks for more games can wait longer."""
    return Meter(_WORK * max(games, GAMES) // GAMES)


def play_at_random(game: Game, seed: int, moves: list[Move]) -> State:
    """The game of `play --seats random`, adding each move to `moves` as it begins. Raises RunError or OutOfWork."""
    meter, size = game.machine.meter, len(game.machine.blank)
    meter.charge(size)
    state = game.start(seed)
    while state.player is not None:
        meter.charge(max(_MOVE_WORK, size, _OPTION_WORK * len(game.machine.program.options)))
        if len(moves) * size > _NUMBERS_KEPT:
            raise OutOfWork
        moves.append(random_seat(state, seed, len(moves)))
        state.play(moves[-1])
    return state


def try_games(game: Game, games: int, command: str, parts: int = 1) -> Trials:
    """`command` is how to start this game in the REPL, to which a way to reproduce a fault is added."""
    return to_the_end(trying(game, games, InTerminal(command), parts))


def to_the_end(work: Generator[int, None, _Result], progress: Callable[[int], None] = lambda played: None) -> _Result:
    try:
        while True:
            progress(next(work))
    except StopIteration as stop:
        result: _Result = stop.value
        return result


def trying(game: Game, games: int, directions: Directions, parts: int, before: int = 0) -> Generator[int, None, Trials]:
    """Pauses after each game with how many have been played, counting on from `before`.

    It starts no game once it has used one of so many `parts` of what the game's meter has left.
    """
    faults: dict[tuple[Span, str], tuple[int, list[Move], Diagnostic]] = {}
    counts: Counter[tuple[Span, str]] = Counter()
    endless: list[tuple[int, Move]] = []
    found: list[Diagnostic] = []
    meter = game.machine.meter
    played, cut_short, allowed = 0, False, meter.left
    share = allowed // parts
    for seed in range(games):
        if len(endless) >= _ENDLESS_ENOUGH or counts.total() >= _FAULTS_ENOUGH:
            break
        moves: list[Move] = []
        left = meter.left
        if cut_short := allowed - left > share:
            break
        try:
            with meter.sharing(2):
                outcome = play_at_random(game, seed, moves).outcome
            if outcome and outcome.unfinished:
                endless.append((seed, moves[-1]))
        except RunError as error:
            key = (error.diagnostic.span, error.diagnostic.code)
            counts[key] += 1
            if key not in faults or len(moves) < len(faults[key][1]):
                faults[key] = (seed, moves, error.diagnostic)
        except OutOfWork:
            # A game is reported only if it was too much by itself, and not if it merely used up the last of the work.
            far_above_usual = left > _WORK // 4 and left * played >= 8 * (allowed - left)
            if far_above_usual or len(moves) * len(game.machine.blank) > _NUMBERS_KEPT:
                found.append(_given_up(game, directions, seed, moves))
            cut_short = True
            break
        played += 1
        yield before + played
    for key, (seed, moves, fault) in faults.items():
        problem = f"{fault.problem}, in {counts[key]} of {played} random games for {_players(game)}"
        found.append(replace(fault, problem=f"{problem}. {directions.to_fault(seed, moves)}"))
    if endless:
        seed, last = endless[0]
        problem = (
            f"{len(endless)} of {played} random games for {_players(game)} had not ended after "
            f'{game.rules.move_limit:,} moves; one was still at "{last.rule}". '
            f"{directions.to_watch(seed)}"
        )
        span = game.machine.program.options[last.option].span
        severity: Severity = "error" if len(endless) == played >= _ENDLESS_ENOUGH else "warning"
        found.append(Diagnostic(span, "endless", problem, "add an ending that play is sure to reach", severity))
    return Trials(played, found, cut_short)


def _players(game: Game) -> str:
    return "1 player" if game.players == 1 else f"{game.players} players"


def _given_up(game: Game, directions: Directions, seed: int, moves: list[Move]) -> Diagnostic:
    span = game.machine.program.options[moves[-1].option].span if moves else game.rules.merged.title.span
    where = f'at move {len(moves):,}, "{moves[-1].rule}"' if moves else "before its first move"
    problem = (
        f"a random game for {_players(game)} was too much work to finish, and was given up {where}. "
        f"{directions.to_watch(seed)}"
    )
    if len(moves) > 1000:
        fix = "check that play reaches an ending"
    else:
        fix = "look for long loops, picks with very many choices, and many tracks or zones on each card"
    return Diagnostic(span, "too-much-work", problem, fix, "warning")
