"""Functions that the kernel calls and does not define: a back end supplies the first eight, lowering the rest."""

from cardwright.interpreter.kernel.basics import Mask

# The slots for `save_state`. SAVED_STATES in ir/program.py says how many there are.
BLANK_STATE = 0  # before setup
TRUE_STATE = 1  # where a search starts
SEEN_STATE = 2  # that state, once resampled for the seat that decides
WORLD_STATE = 3  # one deal of the cards that it cannot place
TRIAL_STATE = 4  # from which several moves are tried in turn


def fail(fault: int, place: int) -> None:
    """Stop. Never returns."""


def fate_pick(type: int, drawn: int, among: Mask) -> int:
    """Record what chance drew, and give the member that was dictated in its place, if any."""
    return drawn


def fate_roll(face: int, sides: int) -> int:
    """The same for a die."""
    return face


def fate_order(length: int) -> None:
    """The same for a shuffle, which stands in LINE, top first."""


def save_state(slot: int) -> None:
    """Keep a copy of the whole state in a slot. Only engines have this and the next three."""


def load_state(slot: int) -> None:
    """Bring back a state that was saved. The scratch space is left alone."""


def save_unwatched(slot: int) -> None:
    """`save_state` but for what the seats see and know, which is most of a large state."""


def load_unwatched(slot: int) -> None:
    """`load_state` but for the same."""


def endings() -> int:
    """End the game if an ending holds. Gives 1 if play goes on."""
    return 1


def refresh_sight() -> None:
    """Apply the `show` rules that depend on the state."""


def redraw_secrets(viewer: int) -> None:
    """Draw anew each secret pick and track that the viewer does not know."""


def sitting_out() -> Mask:
    return 0


def payoff(seat: int) -> int:
    return 0
