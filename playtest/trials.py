"""A few hundred seeded random games, to find what only play can show."""

from collections import Counter
from dataclasses import dataclass, replace

from cardwright.dsl.diagnostics import Diagnostic, Severity, Span
from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime.errors import RunError
from cardwright.interpreter.runtime.notation import Move
from cardwright.playtest.seeds import random_seat

GAMES = 300
_ENDLESS_ENOUGH = 5  # each costs the whole move limit, and more would say nothing new
_FAULTS_ENOUGH = 20
_MOVES_SHOWN = 12


@dataclass(frozen=True)
class Trials:
    played: int
    diagnostics: list[Diagnostic]


def try_games(game: Game, games: int, command: str) -> Trials:
    """`command` is how to start this game in the REPL, to which a way to reproduce a fault is added."""
    faults: dict[tuple[Span, str], tuple[int, list[str], Diagnostic]] = {}
    counts: Counter[tuple[Span, str]] = Counter()
    endless: list[tuple[int, Move]] = []
    played = 0
    for seed in range(games):
        if len(endless) >= _ENDLESS_ENOUGH or counts.total() >= _FAULTS_ENOUGH:
            break
        played += 1
        moves: list[str] = []
        try:
            state = game.start(seed)
            while state.player is not None:
                moves.append(random_seat(state, seed, len(moves)))
                state.play(moves[-1])
            if state.outcome and state.outcome.unfinished:
                endless.append((seed, state.record[-1].move))
        except RunError as error:
            key = (error.diagnostic.span, error.diagnostic.code)
            counts[key] += 1
            if key not in faults or len(moves) < len(faults[key][1]):
                faults[key] = (seed, moves, error.diagnostic)
    found = []
    for key, (seed, moves, fault) in faults.items():
        problem = f"{fault.problem}, in {counts[key]} of {played} random games for {game.players}"
        found.append(replace(fault, problem=f"{problem}. {_to_see_it(command, seed, moves)}"))
    if endless:
        seed, last = endless[0]
        problem = (
            f"{len(endless)} of {played} random games for {game.players} had not ended after "
            f'{game.rules.move_limit:,} moves; one was still at "{last.rule}". '
            f"To watch: {command} --seats random --seed {seed}"
        )
        span = game.machine.program.options[last.option].span
        severity: Severity = "error" if len(endless) == played >= _ENDLESS_ENOUGH else "warning"
        found.append(Diagnostic(span, "endless", problem, "add an ending that play is sure to reach", severity))
    return Trials(played, found)


def _to_see_it(command: str, seed: int, moves: list[str]) -> str:
    if len(moves) > _MOVES_SHOWN:
        return f"To see it, after {len(moves)} moves: {command} --seats random --seed {seed}"
    return f"To see it: {command} --seats human --seed {seed}" + (f", then type: {'; '.join(moves)}" if moves else "")
