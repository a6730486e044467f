"""`cardwright studio`."""

import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from cardwright.cli import options
from cardwright.cli.console import tell

_GAME_HELP = "Begin with this: a bundled game's name, a rules file, a card list, a save or a boardgameBuilder file."


def command(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", autocompletion=options.complete_game, help=_GAME_HELP)
    ] = None,
    port: Annotated[
        int | None, typer.Option("--port", metavar="N", min=0, max=65535, help="Listen here. 0 takes any free port.")
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the address; start no browser.")] = False,
) -> None:
    """Edit, play, playtest and export in your browser.

    Your games are the files in the current folder. Only this computer can reach the studio.
    """
    from cardwright.studio.server.serve import prepare  # slow to import

    studio = prepare(Path.cwd(), game, port)
    print(studio.address, flush=True)
    tell(f"The studio keeps your games in {studio.folder.root}. Leave this running while you work; Ctrl-C stops it.")
    if not no_open:  # a browser that runs in the terminal would never let go
        threading.Thread(target=webbrowser.open, args=(studio.address,), daemon=True).start()
    studio.run()
