"""`cardwright play`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardwright.cli import options
from cardwright.cli.console import report, tell
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import Variant
from cardwright.dsl.shell import command_line
from cardwright.workbench.errors import BadSeats, Refusal

if TYPE_CHECKING:
    from cardwright.workbench.table.match import Match


def command(
    game: Annotated[
        str | None,
        typer.Argument(metavar="GAME", autocompletion=options.complete_game, help=options.GAME_HELP),
    ] = None,
    save: Annotated[str | None, typer.Argument(metavar="SAVE", help="With --resume: a saved game.")] = None,
    seats: Annotated[
        str | None,
        typer.Option(
            "--seats",
            metavar="SEATS",
            help="Who plays, as in human,bot. A seat is human, random, bot, expert (which first learns the game), "
            "bot:SIMULATIONS or expert:SIMULATIONS, and one alone fills the table. "
            "By default you are seat 0 and the rest are bots.",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="The same seed and moves give the same game.")
    ] = None,
    players: options.PlayersOption = None,
    settings: options.SetOption = None,
    without: options.WithoutOption = None,
    resume: Annotated[
        bool,
        typer.Option("--resume", help="Take up SAVE; without one, the latest autosave (of GAME, if that is given)."),
    ] = False,
    plain: options.PlainOption = False,
) -> None:
    """Play a game in the terminal.

    Type a move's number or its words, and `help` for the rest. You can edit the rules file during a game and `reload`
    it. Every move is saved, and `cardwright play --resume` carries on. With no human seat, the game plays through.
    """
    from cardwright.cli.repl import loop
    from cardwright.cli.repl.keyboard import Keyboard
    from cardwright.cli.repl.screen import Screen
    from cardwright.cli.repl.session import Session
    from cardwright.interpreter.runtime.errors import RunError

    variant = options.variant(players, settings, without)
    if resume and (variant != Variant() or seed is not None):
        raise typer.BadParameter("a save has its own seed, players, settings and rules", param_hint="--resume")
    if not resume and (game is None or save is not None):
        raise typer.BadParameter("name one game, as in `cardwright play cuttle`, or use --resume", param_hint="GAME")
    try:
        match, path = _resumed([game, save], seats) if resume else (_started(game or "", variant, seed, seats), None)
        screen = Screen.open(plain=plain)
        session = Session(match, screen, Keyboard(screen, editing=not plain), path)
        since = f"resumed after move {match.moves}" if resume else f"seed {match.origin.seed}"
        advice = " Type a move or its number, or `rules` or `help`." * bool(match.humans)
        session.notes = screen.wrap(f"{match.state.game.title}, {since}.{advice}")
        (loop.run if match.humans else loop.watch)(session)
    except BadSeats as error:
        raise typer.BadParameter(str(error), param_hint="--seats") from None
    except RunError as error:
        raise RulesError([error.diagnostic]) from None


def _started(name: str, variant: Variant, seed: int | None, seats: str | None) -> "Match":
    from cardwright.workbench.table import start

    if not start.is_game(name) and start.is_save(Path(name)):
        offered = command_line("play", "--resume", name)
        raise Refusal(f'"{name}" is a saved game; `{offered}` takes it up')
    game = start.open_for(name, variant, seats)
    seated = start.read_seats(seats, game.players)
    report(game.warnings)
    return start.new_match(game, seated, seed, name)


def _resumed(arguments: list[str | None], seats: str | None) -> "tuple[Match, Path]":
    from cardwright.cli import autosave
    from cardwright.workbench.table import start
    from cardwright.workbench.table.reload import rules_have_changed

    games = [each for each in arguments if each is not None and start.is_game(each)]
    saves = [each for each in arguments if each is not None and each not in games]
    if len(games) > 1 or len(saves) > 1:
        raise typer.BadParameter("give at most one game and one save", param_hint="--resume")
    file = start.locate(games[0]) if games else None
    path = Path(saves[0]) if saves else autosave.latest(file)
    match = start.resume(path, file, seats)
    if rules_have_changed(match):
        tell("note: this game has the rules that it was saved with; `reload` takes up the changes to its file")
    return match, path
