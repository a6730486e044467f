"""The players' randomness in a game that is stepped. It keeps no state, so a resumed game goes on as it would have."""

from hashlib import blake2b

from cardwright.interpreter.runtime.notation import Move
from cardwright.interpreter.state import State


def move_seed(seed: int, moves: int) -> int:
    """For whoever decides after so many moves of the game with this seed."""
    return int.from_bytes(blake2b(f"{seed} {moves}".encode(), digest_size=8).digest()) >> 1


def random_seat(state: State, seed: int, moves: int) -> Move:
    """The move of a `random` seat. `validate` and `play` share it, so that one can show the other's games."""
    return state.numbered_move(move_seed(seed, moves))
