"""Seats that a program plays: any object that chooses a move from a view."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, overload, runtime_checkable

from cardwright.interpreter.runtime.errors import IllegalMove
from cardwright.interpreter.runtime.notation import Move
from cardwright.interpreter.state import State
from cardwright.interpreter.view import View

_LISTED = 1000  # moves; more are made only as they are asked for


@runtime_checkable
class Chooser(Protocol):
    """A seat in `run_batch` or `replay`. A plain function with the same two arguments will do as well."""

    def choose(self, view: View, moves: Sequence[Move], /) -> str:
        """One of `moves`, or its text. It is asked at each of its seat's decisions, even a forced one."""


Choose = Callable[[View, Sequence[Move]], str]


def as_function(seat: object) -> Choose | None:
    """None for what is no chooser. Raises ValueError for a class, which is an easy slip."""
    if isinstance(seat, type):
        raise ValueError(f"a seat is an object, not its class: write {seat.__name__}()")
    return seat.choose if isinstance(seat, Chooser) else seat if callable(seat) else None


def ask(choose: Choose, state: State, index: int) -> Move:
    """The move of the seat that decides in the game of this number. Raises IllegalMove if its answer is not one."""
    legal = state.legal_moves()
    answer = choose(state.view(state.player), tuple(legal) if len(legal) <= _LISTED else _Sealed(legal))
    if isinstance(answer, str) and (move := state.game.referee.find(state.slots, answer)) is not None:
        return move
    why = state.why(answer) if isinstance(answer, str) else "a move is text, such as one of those that it was given"
    raise IllegalMove(f"seat {state.player} chose {answer!r} as move {len(state.history) + 1} of game {index}: {why}")


class _Sealed(Sequence[Move]):
    """A long list of moves, without the attributes through which it reads the true state."""

    def __init__(self, moves: Sequence[Move]) -> None:
        self._count = len(moves)
        self._each: Callable[[], Iterator[Move]] = lambda: iter(moves)
        self._holds: Callable[[object], bool] = lambda move: move in moves
        self._at: Callable[[int], Move] = lambda index: moves[index]

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | Sequence[Move]:
        return tuple(map(self._at, range(len(self))[index])) if isinstance(index, slice) else self._at(index)

    def __iter__(self) -> Iterator[Move]:
        yield from self._each()

    def __contains__(self, move: object) -> bool:
        return self._holds(move)
