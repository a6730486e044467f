"""Reading a save, and playing it back."""

import json

from pydantic import ValidationError

from cardwright.dsl.diagnostics import RulesError
from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime.errors import IllegalMove, PositionError, RunError, SaveError
from cardwright.interpreter.save_format import FORMAT, Save
from cardwright.interpreter.state import State


def read_save(text: str | bytes) -> Save:
    try:
        data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, TypeError, RecursionError):
        raise SaveError("this is not a Cardwright save, or it is damaged: it is not whole JSON") from None
    version = data.get("cardwright_save") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise SaveError("this is not a Cardwright save")
    if version > FORMAT:
        raise SaveError(f"this save is from a newer Cardwright (format {version}; this one reads {FORMAT}): upgrade it")
    try:
        return Save.model_validate(data)
    except ValidationError as error:
        part = ".".join(map(str, error.errors()[0]["loc"][:3]))
        raise SaveError(f'this save is damaged: "{part}" is missing or of the wrong kind') from None


def replay(saved: Save) -> State:
    doing = "its rules"
    old_steps = len(saved.moves) + 1 if saved.old_steps is None else saved.old_steps
    try:
        game = Game.open(saved.source(), saved.variant)
        doing = "its start"
        state = game.start(saved.seed, position=saved.position, chance=saved.chance, old_timing=old_steps > 0)
        for number, played in enumerate(saved.moves, 1):
            doing = f"move {number}"
            state.replay(played.move, played.chance, old_steps > number)
    except (RulesError, RunError) as error:
        first = error.diagnostics[0] if isinstance(error, RulesError) else error.diagnostic
        raise SaveError(f"this save is damaged in {doing}: {first.span}: {first.message}") from error
    except (IllegalMove, PositionError) as error:
        raise SaveError(f"this save is damaged in {doing}: {error}") from error
    return state


def restore(text: str | bytes) -> State:
    """The state that `State.save` wrote. Raises SaveError."""
    return replay(read_save(text))
