"""What Python keeps between one call and the next. All of it can be made again from what the page holds."""

import secrets
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from cardwright.dsl.diagnostics import Diagnostic, RulesError
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.recovery.typos import SECONDS
from cardwright.dsl.typed.nodes import Checked
from cardwright.studio.protocol.project import Project

if TYPE_CHECKING:
    from cardwright.interpreter.game import Game

SLICE_SECONDS = 0.2  # of long work, in one call
_MOST_KEPT = 24
_Kept = TypeVar("_Kept")
_Function = TypeVar("_Function", bound=Callable[..., object])

OPERATIONS: dict[str, Callable[..., object]] = {}


def operation(function: _Function) -> _Function:
    """Let the page call a function, as `module.function`."""
    OPERATIONS[f"{function.__module__.rpartition('.')[2]}.{function.__name__}"] = function
    return function


class Forgotten(Exception):
    """What the page names is no longer kept, as after a restart. The page has to make it again."""


class Kept:
    """Live objects, such as matches, under names that no other page can guess. The least lately used is let go."""

    def __init__(self) -> None:
        self._objects: OrderedDict[str, object] = OrderedDict()

    def add(self, value: object, name: str | None = None) -> str:
        name = name or secrets.token_hex(8)
        self._objects[name] = value
        if len(self._objects) > _MOST_KEPT:
            self._objects.popitem(last=False)
        return name

    def get(self, name: str, kind: type[_Kept]) -> _Kept:
        """Raises Forgotten."""
        found = self._objects.get(name)
        if not isinstance(found, kind):
            raise Forgotten
        self._objects.move_to_end(name)
        return found

    @contextmanager
    def working(self, name: str, kind: type[_Kept]) -> Iterator[_Kept]:
        """As `get`, for work that cannot go on once it has raised."""
        found = self.get(name, kind)
        try:
            yield found
        except BaseException:
            self.drop(name)
            raise

    def drop(self, name: str) -> None:
        self._objects.pop(name, None)


class Session:
    """One call at a time may use a session."""

    def __init__(self) -> None:
        self.kept = Kept()
        self._rules = lru_cache(8)(self._load)
        self._patience = SECONDS
        self._failed: tuple[Project, int | None, list[Diagnostic]] | None = None
        self._game = lru_cache(4)(self._compile)

    def rules(self, project: Project, players: int | None = None) -> Checked:
        """Raises RulesError. Without a number of players, the game is for its fewest."""
        if self._failed and self._failed[:2] == (project, players):
            raise RulesError(self._failed[2])
        return self.check(project, players, SECONDS)

    def check(self, project: Project, players: int | None, patience: float) -> Checked:
        """As `rules`, but mistakes are looked for afresh. Every tab is then told of the same ones, at no cost."""
        self._patience = patience  # not an argument of what is cached, since it changes nothing about a good game
        try:
            return self._rules(project, players)
        except RulesError as error:
            self._failed = project, players, error.diagnostics
            raise

    def game(self, project: Project, players: int | None = None) -> "Game":
        """Raises RulesError and RunError."""
        return self._game(project, players)

    def _load(self, project: Project, players: int | None) -> Checked:
        return load_rules(project.source(), Variant(players), self._patience)

    def _compile(self, project: Project, players: int | None) -> "Game":
        from cardwright.interpreter.game import Game  # checking the rules has no use for the interpreter

        return Game(self.rules(project, players), Variant(players))
