"""`cardwright balance`."""

import sys
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from cardwright.cli import options
from cardwright.cli.console import report, tell
from cardwright.cli.files import write_file
from cardwright.cli.reports import options as lab
from cardwright.dsl.shell import command_line
from cardwright.workbench.errors import Refusal
from cardwright.workbench.open import open_game

_MOST_GAMES = 100_000


def command(
    game: options.GameArgument,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            "--vary",
            metavar="NAME[=VALUES]",
            help="A number of all the cards (cost), of one (Grave-Robber.cost) or a setting, perhaps with a range "
            "(hand-size=4..7). May be repeated.",
        ),
    ] = None,
    aim: Annotated[
        list[str] | None,
        typer.Option(
            "--aim",
            metavar="AIM",
            help="cards (even cards), seats (fair seats), length=40..60 (moves a game) or turns=20. May be repeated. "
            "By default, cards if their numbers are varied, and seats if a setting is.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="NEW.rules", readable=False, help="Write the result there, as a remix."),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            metavar="N",
            min=10,
            max=_MOST_GAMES,
            help="How many games for each measurement; 2,000 by default.",
        ),
    ] = None,
    seats: Annotated[
        str | None,
        typer.Option("--seats", metavar="SEATS", help="Who plays, as in `playtest`. By default, expert:10."),
    ] = None,
    seed: lab.SeedOption = lab.SEED,
    jobs: lab.JobsOption = None,
    json: lab.JsonOption = False,
    store: Annotated[
        Path | None,
        typer.Option("--store", metavar="FOLDER", help="Keep finished games here, not in your cache folder."),
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Play again the games that an earlier run kept.")] = False,
    cluster: lab.ClusterOption = None,
    players: options.PlayersOption = None,
    settings: options.SetOption = None,
    without: options.WithoutOption = None,
) -> None:
    """Search for better numbers, and confirm them on fresh deals.

    \b
      cardwright balance skirmish --vary cost -o even.rules
      cardwright balance cuttle --vary dealer-hand=4..7 -o fair.rules
      cardwright balance market-town --vary days --aim turns=30 -o longer.rules

    It takes minutes. Finished games are kept, so the same command goes on after an interruption.
    It never overwrites a file.
    """
    from cardwright.cli.reports.running import keeping, running
    from cardwright.playtest.balance.dials import CannotBalance
    from cardwright.playtest.balance.search import GAMES, SEAT, Task, balance
    from cardwright.playtest.balance.sheet import balance_sheet
    from cardwright.playtest.runs.orders import Version
    from cardwright.playtest.slices import finish
    from cardwright.workbench.balance.remix import check_place, remix_text

    version = Version.open(*open_game(game, options.variant(players, settings, without)))
    table = lab.seats(seats, version.game.players, str(SEAT))
    try:
        task = Task.read(version, vary or (), aim or (), table, games or GAMES, seed)
        if output:
            check_place(version, output)
        report(version.game.warnings)
        with running(jobs, cluster) as (runner, watcher), keeping(runner, store, fresh) as stored:
            found = finish(balance(task, stored, watcher))
    except CannotBalance as error:
        raise Refusal(str(error)) from None
    if stored.recalled:
        tell(f"resumed: {stored.recalled:,} games had been played already (--fresh plays them again)")
    if found.interrupted:
        tell("Interrupted, and nothing was written. The same command goes on from here" + ", without --fresh" * fresh)
    try:
        # First, so that a closed pipe cannot lose it.
        if output and not found.interrupted:
            _write(output, remix_text(version, found, output))
    finally:
        lab.Outputs(json, False, None, None).write(found, lambda: balance_sheet(found))
    if output and not found.changes:
        tell(f"wrote {output}, which is the same game: the search changed nothing")
    elif output:
        tell(f"wrote {output}. Try it with: {command_line('play', str(output))}")
    elif found.changes:
        tell("To keep these changes, give the same command with -o NEW.rules. It plays no game again.")


def _write(path: Path, text: str) -> None:
    """If the name has been taken meanwhile, the remix goes beside it; failing that, on the screen. Raises Refusal."""
    try:
        write_file(path, text, overwrite=False)
    except Refusal as refusal:
        names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
        try:
            write_file(spare := next(each for each in names if not each.exists()), text, overwrite=False)
        except (Refusal, OSError):
            print(text, file=sys.stderr)
            raise Refusal(f"{refusal}; the text of the remix stands above") from None
        raise Refusal(f'{refusal}; the remix is in "{spare}" instead') from None
