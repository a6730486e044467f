"""Playing many games."""

import threading
from collections.abc import Callable, Sequence

from cardwright.interpreter.game import Game
from cardwright.interpreter.state import State
from cardwright.playtest.seats import Seat
from cardwright.playtest.tally import Sums, Tally


def run_batch(
    game: Game,
    seats: Sequence[Seat] | str,
    games: int,
    seed: int,
    jobs: int = 1,
    first: int = 0,
    detail: bool = True,
    progress: Callable[[int], None] | None = None,
    stop: threading.Event | None = None,
    keep_games: bool = False,
) -> Tally:
    """Play the games numbered from `first`, on `jobs` threads, and count what happened.

    A game depends only on `seed` and its number, and its shuffles and dice do not draw on the players' randomness.
    So variants get the same deals, and batches of neighbouring numbers add up to the batch of them all.

    `progress` is called now and then, in the calling thread, with the number of games finished so far. On Ctrl-C, or
    once `stop` is set, the finished games are returned within a second: `Tally.games` is then less than `games`.
    Ctrl-C sets `stop`, and is not raised. A fault in the rules is counted. A human seat raises ValueError.
    """
    raise NotImplementedError


def replay(game: Game, seats: Sequence[Seat] | str, seed: int, index: int) -> State:
    """One game of a batch, move by move. If a rule failed, it stops before that move; in the setup, it raises RunError."""
    raise NotImplementedError


def swings_by_kind(game: Game, tally: Tally) -> dict[tuple[str, str], Sums]:
    """`Tally.swings` by rule title and kind of card: its rank if it has one, else its name; "" for no card."""
    raise NotImplementedError
