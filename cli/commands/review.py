"""`cardwright review`."""

from pathlib import Path
from typing import Annotated

import typer

from cardwright.cli import options
from cardwright.cli.console import counted, tell
from cardwright.dsl.diagnostics import RulesError


def command(
    save: Annotated[
        Path | None,
        typer.Argument(metavar="SAVE", readable=False, help="A saved game. By default, the latest autosave."),
    ] = None,
    plain: options.PlainOption = False,
) -> None:
    """Look back over a saved game.

    It shows the winning chances move by move, the three plays that swung the game most, the times a player held an
    answer back, and the game's own talking points. It hides nothing, so it spoils a game that is not finished.
    """
    from cardwright.cli import autosave
    from cardwright.cli.repl import recap, story
    from cardwright.cli.repl.faces import Faces
    from cardwright.cli.repl.screen import Screen
    from cardwright.interpreter.runtime.engines import fallback_notice
    from cardwright.interpreter.runtime.errors import RunError
    from cardwright.workbench.table.start import resume

    path = save or autosave.latest()
    match, screen = resume(path), Screen.open(plain=plain)
    if not match.spoiled and autosave.is_autosave(path):  # a save of the user's own is never written to
        match.spoil()
        if match.spoiled:
            autosave.amend(path, match.save())
    if notice := fallback_notice():
        tell(notice)
    game, moves = match.state.game, match.moves
    screen.show([screen.rule(f"{game.title} · {counted(moves, 'move')} · {', '.join(map(str, match.seats))}")])
    try:
        screen.say(story.result(match, None) if match.over else "This game is not finished.")
        screen.show(recap.recap(Faces(screen, match.names), match, every_move=True))
    except RunError as error:
        raise RulesError([error.diagnostic]) from None
