"""`cardwright play`."""

import os
import random
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardwright.cli import options
from cardwright.cli.console import Refusal, report, tell
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import Variant
from cardwright.dsl.source import bundled_games
from cardwright.workbench.open import open_game

if TYPE_CHECKING:
    from cardwright.playtest.seats import Seat
    from cardwright.workbench.table.match import Match

PlainOption = Annotated[
    bool, typer.Option("--plain", help="Words alone, with no colour or symbols: for screen readers.")
]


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
            help="Who plays, as in human,bot. A seat is human, random, bot or bot:SIMULATIONS, and one alone fills "
            "the table. By default you are seat 0 and the rest are bots.",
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
    plain: PlainOption = False,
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
        match = _resumed([game, save], seats) if resume else _started(game or "", variant, seed, seats)
        screen = Screen.open(plain=plain)
        session = Session(match, screen, Keyboard(screen, editing=not plain))
        moves = len(match.state.history)
        said = f"{match.state.game.title}, " + (
            f"resumed after move {moves}." if resume else f"seed {match.origin.seed}."
        )
        session.notes = screen.wrap(said + " Type a move or its number, or `rules` or `help`." * bool(match.humans))
        if resume:
            session.recall()
        (loop.run if match.humans else loop.watch)(session)
    except RunError as error:
        raise RulesError([error.diagnostic]) from None


def _started(name: str, variant: Variant, seed: int | None, seats: str | None) -> "Match":
    from cardwright.interpreter.game import Game
    from cardwright.workbench.table.match import Match, is_save, locate

    if not _is_game(name) and is_save(Path(name)):
        raise Refusal(f'"{name}" is a saved game; `cardwright play --resume {shlex.quote(name)}` takes it up')
    if variant.players is None and seats and "," in seats:
        variant = Variant(_seated(name, variant, seats.count(",") + 1), variant.settings, variant.without)
    game = Game.open(*open_game(name, variant))
    seated = _seats(seats, game.players)
    report(game.warnings)
    return Match(game.start(random.randrange(1_000_000) if seed is None else seed), seated, locate(name))


def _seated(name: str, variant: Variant, seats: int) -> int | None:
    """A list of seats says how many play, if the game allows that many."""
    from cardwright.dsl.load import load_rules

    allowed = load_rules(*open_game(name, variant)).merged.players
    return seats if allowed.fewest <= seats <= allowed.most else None


def _seats(text: str | None, players: int) -> "tuple[Seat, ...]":
    from cardwright.playtest.seats import parse_seats
    from cardwright.workbench.table.match import DEFAULT_SEATS

    try:
        return parse_seats(text, players, DEFAULT_SEATS)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--seats") from None


def _resumed(arguments: list[str | None], seats: str | None) -> "Match":
    from cardwright.cli.repl import autosave
    from cardwright.workbench.table.match import locate, resume

    games = [each for each in arguments if each is not None and _is_game(each)]
    saves = [each for each in arguments if each is not None and each not in games]
    if len(games) > 1 or len(saves) > 1:
        raise typer.BadParameter("give at most one game and one save", param_hint="--resume")
    file = locate(games[0]) if games else None
    match = resume(Path(saves[0]) if saves else autosave.latest(file))
    match.file = file or match.file
    if seats is not None:
        match.seats = _seats(seats, match.state.game.players)
    if match.rules_have_changed():
        tell("note: this game has the rules that it was saved with; `reload` takes up the changes to its file")
    return match


def _is_game(name: str) -> bool:
    """What comes with --resume may be either a game or a save."""
    if os.path.isfile(name):
        return name.lower().endswith((".rules", ".md"))
    return name.lower() in bundled_games() or name.lower().endswith(".rules") or os.path.isfile(f"{name}.rules")
