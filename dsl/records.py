"""Dataclasses for the compiler's own data, which mypy holds to be frozen though Python does not.

A command defines well over a hundred of them before it reads a line, and a frozen dataclass takes three times as long
to define, and twice as long to make, as these do. What the API hands out is frozen in earnest.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def node(cls: type[T]) -> type[T]:
    """Each one is itself alone, however like another."""
    return dataclass(eq=False, repr=False)(_prepared(cls))


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """Two with the same fields are equal."""
    made = node(cls)
    # `dataclass` would compile these two anew for each class.
    key = _getter([each.name for each in fields(made) if each.compare])  # type: ignore[arg-type]

    def equals(self: T, other: object) -> bool:
        return key(self) == key(other) if other.__class__ is self.__class__ else NotImplemented

    type.__setattr__(made, "__eq__", equals)
    type.__setattr__(made, "__hash__", lambda self: hash(key(self)))
    return made


def _getter(names: list[str]) -> Callable[[object], object]:
    return attrgetter(*names) if names else lambda _: ()


def _prepared(cls: type[T]) -> type[T]:
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would make one, slowly
    type.__setattr__(cls, "__repr__", _shown)
    return cls


def _shown(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__name__}({', '.join(shown)})"
