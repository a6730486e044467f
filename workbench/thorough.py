"""What `validate` does, a little at a time, and worded for someone who has no terminal."""

import time
from dataclasses import dataclass

from cardwright.dsl.diagnostics import Diagnostic
from cardwright.dsl.load import Variant
from cardwright.dsl.source import Source
from cardwright.interpreter.runtime.notation import Move
from cardwright.playtest.trials import GAMES, MOVES_SHOWN
from cardwright.workbench.validate import Validation, validating


@dataclass(frozen=True)
class Progress:
    done: bool
    played: int
    games: int
    examples: int  # that passed
    cut_short: bool
    diagnostics: list[Diagnostic]  # none until it is done


class _InWords:
    def to_fault(self, seed: int, moves: list[Move]) -> str:
        if not moves:
            return "It can happen before the first move"
        if len(moves) > MOVES_SHOWN:
            return f'The soonest was at move {len(moves)}, "{moves[-1]}"'
        return f"The shortest such game went: {', '.join(moves)}"

    def to_watch(self, seed: int) -> str:
        return "To watch such a game, let bots play it at the table"


class ThoroughCheck:
    def __init__(self, source: Source) -> None:
        self._result = Validation(source.name)
        self._work = validating(self._result, source, Variant(), GAMES, False, lambda variant: _InWords())

    def go_on(self, seconds: float) -> Progress:
        """Plays at least one game. The findings do not depend on how the work is cut up."""
        result, until = self._result, time.monotonic() + seconds
        for played in self._work:
            if time.monotonic() >= until:
                return Progress(False, played, GAMES, result.examples, False, [])
        return Progress(True, result.trial_games, GAMES, result.examples, result.cut_short, result.diagnostics)
