"""The kernel's primitives. The translator knows each by name; the bodies say what they mean."""

from collections.abc import Callable, Iterator

Mask = int
Ints = list[int]
Masks = list[Mask]
Functions = list[Callable[[], int]]


def given() -> int:
    """A number that the lowering pass supplies for each game."""
    return 0


def table() -> list[int]:
    """A table that the lowering pass supplies for each game."""
    return []


def functions() -> Functions:
    """A table of generated functions."""
    return []


def state(size: int) -> list[int]:
    """An array in the state: it is cloned with it."""
    return [0] * size


def scratch(size: int) -> list[int]:
    """An array beside the state, which is not cloned, saved or loaded with it."""
    return [0] * size


def bit(index: int) -> Mask:
    return 1 << index


def below(limit: int) -> Mask:
    return (1 << limit) - 1


def has(mask: Mask, index: int) -> int:
    return mask >> index & 1


def count(mask: Mask) -> int:
    return mask.bit_count()


def highest(mask: Mask) -> int:
    return mask.bit_length() - 1


def lowest(mask: Mask) -> int:
    return (mask & -mask).bit_length() - 1


def rest(mask: Mask) -> Mask:
    return mask & (mask - 1)


def members(mask: Mask) -> Iterator[int]:
    while mask:
        yield lowest(mask)
        mask = rest(mask)


def wrapadd(first: int, second: int) -> int:
    return (first + second) % 2**64


def wrapmul(first: int, second: int) -> int:
    return first * second % 2**64


def emit(kind: int, *details: int) -> None:
    """Add an event to the log."""


def emit_with(snapshot: list[int], kind: int, *details: int) -> None:
    """Add an event to the log, with a copy of an array."""
