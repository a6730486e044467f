"""A player for any game, which imagines the cards it cannot see and plays many games on from there."""

import random
from dataclasses import dataclass

from cardwright.interpreter.notation import Move
from cardwright.interpreter.state import State
from cardwright.playtest.seats import DEFAULT_SIMULATIONS, checked_simulations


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
        raise NotImplementedError

    def estimates(self, state: State) -> list[Estimate]:
        """The moves that the search tried, best first, so that the first is `move(state)`. Never empty.

        Best means most visited. Where there are more moves than simulations, some are missing.
        """
        raise NotImplementedError


def winning_chances(state: State, seed: int = 0, simulations: int = DEFAULT_SIMULATIONS) -> tuple[float, ...]:
    """Each seat's `Estimate.chance`, judged from the true state: for reviews, not for players. Exact once it is over."""
    raise NotImplementedError
