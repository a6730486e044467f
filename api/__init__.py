"""Cardwright: card games from `.rules` files.

    >>> import cardwright
    >>> state = cardwright.load("cuttle").start(seed=1)
    >>> state.play("draw")
    >>> state.player
    1

Each name is imported when it is first used, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardwright.dsl.diagnostics import Diagnostic, RulesError
    from cardwright.interpreter.game import Game
    from cardwright.interpreter.outcome import Outcome
    from cardwright.interpreter.runtime.errors import (
        IllegalMove,
        ImpossibleChance,
        InvalidMove,
        PositionError,
        RunError,
        SaveError,
    )
    from cardwright.interpreter.runtime.notation import Move
    from cardwright.interpreter.saves import restore
    from cardwright.interpreter.state import State
    from cardwright.interpreter.view import View
    from cardwright.playtest.batch import run_batch
    from cardwright.playtest.bots import Bot, Estimate, winning_chances
    from cardwright.playtest.choosers import Chooser
    from cardwright.playtest.expert import Expert
    from cardwright.playtest.learning import Learning
    from cardwright.playtest.lessons import Lesson
    from cardwright.playtest.tally import Tally
    from cardwright.workbench.open import load

_HOMES = {
    "dsl.diagnostics": ("Diagnostic", "RulesError"),
    "interpreter.runtime.errors": (
        "IllegalMove",
        "ImpossibleChance",
        "InvalidMove",
        "PositionError",
        "RunError",
        "SaveError",
    ),
    "interpreter.game": ("Game",),
    "interpreter.runtime.notation": ("Move",),
    "interpreter.outcome": ("Outcome",),
    "interpreter.saves": ("restore",),
    "interpreter.state": ("State",),
    "interpreter.view": ("View",),
    "playtest.batch": ("run_batch",),
    "playtest.bots": ("Bot", "Estimate", "winning_chances"),
    "playtest.choosers": ("Chooser",),
    "playtest.expert": ("Expert",),
    "playtest.learning": ("Learning",),
    "playtest.lessons": ("Lesson",),
    "playtest.tally": ("Tally",),
    "workbench.open": ("load",),
}
__all__ = [
    "Bot",
    "Chooser",
    "Diagnostic",
    "Estimate",
    "Expert",
    "Game",
    "IllegalMove",
    "ImpossibleChance",
    "InvalidMove",
    "Learning",
    "Lesson",
    "Move",
    "Outcome",
    "PositionError",
    "RulesError",
    "RunError",
    "SaveError",
    "State",
    "Tally",
    "View",
    "load",
    "restore",
    "run_batch",
    "winning_chances",
]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return globals().setdefault(name, getattr(import_module(f"cardwright.{module}"), name))
    raise AttributeError(f"module 'cardwright' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
