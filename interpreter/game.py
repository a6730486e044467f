"""A game that is ready to play."""

import operator
import os
import random
from collections.abc import Iterable, Mapping
from typing import Any

from cardwright.dsl.diagnostics import Diagnostic
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import Source
from cardwright.dsl.typed.nodes import Checked, Given
from cardwright.interpreter import positions
from cardwright.interpreter.legal import Referee
from cardwright.interpreter.runtime.machine import Chance, Machine
from cardwright.interpreter.state import State
from cardwright.interpreter.timeline import Moment, Start
from cardwright.interpreter.why import Explainer


class Game:
    """One rules file, for one number of players and one choice of settings."""

    def __init__(self, rules: Checked, variant: Variant | None = None) -> None:
        self.rules = rules
        self.variant = variant or Variant()
        self.machine = Machine(rules)
        self.referee = Referee(self.machine)
        self.explainer = Explainer(self.referee)

    @staticmethod
    def open(game: str | os.PathLike[str] | Source, variant: Variant | None = None) -> "Game":
        return Game(load_rules(game, variant), variant)

    @property
    def title(self) -> str:
        return self.rules.merged.title.text

    @property
    def players(self) -> int:
        return self.rules.players

    @property
    def player_counts(self) -> range:
        """The numbers of players that the file allows."""
        return range(self.rules.merged.players.fewest, self.rules.merged.players.most + 1)

    @property
    def cards(self) -> tuple[str, ...]:
        """Every card's name, once for each copy."""
        return self.rules.deck.names

    @property
    def settings(self) -> dict[str, str]:
        """Each setting, as it would be written in the file."""
        found = self.rules.settings
        return {each.name.text: each.line.span.text.partition("=")[2].strip() for each in found}

    @property
    def titles(self) -> list[str]:
        """The titles of the rules, which `without` takes."""
        return list(dict.fromkeys(rule.title.text for rule in self.rules.merged.rules))

    @property
    def warnings(self) -> list[Diagnostic]:
        return list(self.rules.warnings)

    def start(
        self,
        seed: int | None = None,
        *,
        position: Mapping[str, Any] | None = None,
        chance: Iterable[Chance] | None = None,
    ) -> State:
        """Run the setup, or skip it and start from a position. A seed always gives the same game.

        `chance` is as in `State.play`, for whatever happens before the first decision.
        """
        givens = None if position is None else positions.read_position(self.machine, position)
        origin = Start(random.getrandbits(63) if seed is None else operator.index(seed), positions.copied(position))
        return self.start_from(origin, givens, chance)

    def start_from(
        self, origin: Start, givens: Iterable[Given] | None, chance: Iterable[Chance] | None = None
    ) -> State:
        machine = self.machine
        slots = machine.seeded(machine.blank, origin.seed)
        if givens is not None:
            positions.arrange(machine, slots, givens)
        with machine.lock:
            events = machine.run(slots, "advance", chance)
        return State(self, Moment(slots, events, None, None, {}), origin)

    def __repr__(self) -> str:
        return f"<Game {self.title!r} for {self.players}>"
