"""`cardwright playtest`."""

from typing import Annotated

import typer

from cardwright.cli import options
from cardwright.cli.console import report
from cardwright.cli.reports import options as lab
from cardwright.workbench.open import open_game


def command(
    game: options.GameArgument,
    csv_file: Annotated[str | None, typer.Argument(metavar="FILE.csv", hidden=True)] = None,
    games: Annotated[
        int, typer.Option("--games", metavar="N", min=1, max=10**12, help="How many games to play.")
    ] = lab.GAMES,
    seats: lab.SeatsOption = None,
    seed: lab.SeedOption = lab.SEED,
    jobs: lab.JobsOption = None,
    ladder: Annotated[
        bool | None,
        typer.Option(
            "--ladder/--no-ladder",
            show_default=False,
            help="Match random, weak and strong bots, to judge chance and skill. On unless --seats is given.",
        ),
    ] = None,
    experts: Annotated[
        bool | None,
        typer.Option(
            "--experts/--no-experts",
            show_default=False,
            help="Have experts learn the game and play it too. On from 30 games up, unless --seats is given.",
        ),
    ] = None,
    json: lab.JsonOption = False,
    csv: lab.CsvOption = False,
    html: lab.HtmlOption = None,
    cluster: lab.ClusterOption = None,
    players: options.PlayersOption = None,
    settings: options.SetOption = None,
    without: options.WithoutOption = None,
) -> None:
    """Let bots play a game many times, and say what happened.

    Is it fair? How long is it? Which rules go unused, which moves help most, and does skill pay? Plain bots play
    first, and then experts, which learn the game; a finding on which they disagree is marked. Every rate comes with a
    95% interval. Ctrl-C reports the games finished so far.
    """
    from cardwright.cli.reports.running import running
    from cardwright.playtest.lab.measures.ladder import STRONG
    from cardwright.playtest.lab.playtest import Invited, playtest
    from cardwright.playtest.render.playtest_tables import playtest_sheet
    from cardwright.playtest.runs.orders import Order, Version
    from cardwright.playtest.slices import finish

    if experts and seats is not None:
        raise typer.BadParameter("choose one; --seats expert seats experts alone", param_hint="--experts and --seats")
    usual: Invited = "if worth the wait" if seats is None else "never"
    invited: Invited = usual if experts is None else "always" if experts else "never"
    names, outputs = lab.outputs([game, csv_file], 1, json, csv, html)
    outputs.check(names)
    version = Version.open(*open_game(names[0], options.variant(players, settings, without)))
    outputs.spare(version.source)
    order = Order(version, lab.seats(seats, version.game.players, str(STRONG)), games, seed)
    report(version.game.warnings)
    with running(jobs, cluster, for_program=outputs.json or outputs.csv) as (runner, watcher):
        with_ladder = seats is None if ladder is None else ladder
        found = finish(playtest(order, runner, watcher, with_ladder=with_ladder, pilot=seats is None, experts=invited))
    outputs.write(found, lambda: playtest_sheet(found))
