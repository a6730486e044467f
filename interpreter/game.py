"""A game that is ready to play."""

import operator
import os
import random
from collections.abc import Iterable, Mapping
from typing import Any

from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import Source
from cardwright.dsl.typed.nodes import Given
from cardwright.interpreter import positions
from cardwright.interpreter.compiled import CompiledGame
from cardwright.interpreter.runtime.machine import Chance
from cardwright.interpreter.state import State
from cardwright.interpreter.timeline import Start


class Game(CompiledGame):
    """One rules file, for one number of players and one choice of settings."""

    @staticmethod
    def open(game: str | os.PathLike[str] | Source, variant: Variant | None = None) -> "Game":
        return Game(load_rules(game, variant), variant)

    def start(
        self,
        seed: int | None = None,
        *,
        position: Mapping[str, Any] | None = None,
        chance: Iterable[Chance] | None = None,
        old_timing: bool = False,
    ) -> State:
        """Run the setup, or skip it and start from a position. A seed always gives the same game.

        `chance` is as in `State.play`, for whatever happens before the first decision. `old_timing` is as in
        `State.replay`.
        """
        givens = None if position is None else positions.read_position(self.machine, position)
        origin = Start(random.getrandbits(63) if seed is None else operator.index(seed), positions.copied(position))
        return State.begin(self, origin, givens, chance, old_timing)

    def start_from(
        self, origin: Start, givens: Iterable[Given] | None, chance: Iterable[Chance] | None = None
    ) -> State:
        """`State.begin`, as release 1.0 offered it."""
        return State.begin(self, origin, givens, chance, False)

    def __repr__(self) -> str:
        return f"<Game {self.title!r} for {self.players}>"
