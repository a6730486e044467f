"""`cardwright compare`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardwright.cli import options
from cardwright.cli.console import report, tell
from cardwright.cli.reports import options as lab
from cardwright.dsl.load import Variant
from cardwright.workbench.errors import Refusal
from cardwright.workbench.open import open_game

if TYPE_CHECKING:
    from cardwright.playtest.lab.report import Comparison
    from cardwright.playtest.runs.orders import Order

_MOST_GAMES = 1_000_000  # every game's result is kept, to be paired


def command(
    game: options.GameArgument,
    others: Annotated[
        list[str] | None,
        typer.Argument(metavar="OTHER", autocompletion=options.complete_game, help="A second game, such as a remix."),
    ] = None,
    each_rule: Annotated[bool, typer.Option("--each-rule", help="Drop each titled rule in turn.")] = False,
    sweep: Annotated[
        list[str] | None,
        typer.Option(
            "--sweep",
            metavar="NAME=VALUES",
            help="Try a setting at each of 5..10, or 10..50:10, or 4,6,8. Repeat it to try every combination.",
        ),
    ] = None,
    games: Annotated[
        int, typer.Option("--games", metavar="N", min=1, max=_MOST_GAMES, help="How many games of each version.")
    ] = lab.GAMES,
    seats: lab.SeatsOption = None,
    seed: lab.SeedOption = lab.SEED,
    other_seed: Annotated[
        int | None,
        typer.Option(
            "--other-seed",
            metavar="N",
            help="Other deals and lessons for the second game, to see what luck alone does.",
        ),
    ] = None,
    jobs: lab.JobsOption = None,
    json: lab.JsonOption = False,
    csv: lab.CsvOption = False,
    html: lab.HtmlOption = None,
    store: Annotated[
        Path | None,
        typer.Option("--store", metavar="FOLDER", help="Keep finished variants here, not in your cache folder."),
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Play again the variants that an earlier run kept.")] = False,
    cluster: lab.ClusterOption = None,
    players: options.PlayersOption = None,
    settings: options.SetOption = None,
    without: options.WithoutOption = None,
) -> None:
    """Play versions of a game on the same deals, and say what differs.

    \b
      cardwright compare cuttle my-remix.rules
      cardwright compare cuttle --set hand-limit=5
      cardwright compare cuttle --each-rule
      cardwright compare cuttle --sweep hand-limit=5..10

    With one game alone, --set and --without make the second version; otherwise they apply to every version.
    --each-rule and --sweep keep each finished variant, so the same command goes on after an interruption.
    With --seats expert, each version is learnt several times, so that the intervals allow for the luck of learning.
    """
    from cardwright.cli.reports.running import running
    from cardwright.playtest.lab.comparison import compare_pair, paired_order
    from cardwright.playtest.lab.measures.ladder import QUICK, STRONG
    from cardwright.playtest.lab.wording.words import options as written
    from cardwright.playtest.render.comparison_tables import comparison_sheet
    from cardwright.playtest.runs.orders import Version
    from cardwright.playtest.slices import finish

    def order(name: str, variant: Variant, deals: int) -> "Order":
        version = Version.open(*open_game(name, variant))
        outputs.spare(version.source)
        table = lab.seats(seats, version.game.players, str(QUICK if many else STRONG))
        return paired_order(version, table, games, deals)

    names, outputs = lab.outputs([game, *(others or ())], 2, json, csv, html)
    asked, many = options.variant(players, settings, without), each_rule or bool(sweep)
    if (len(names) == 2 or other_seed is not None) + each_rule + bool(sweep) > 1:
        raise typer.BadParameter("choose one of: a second game or --other-seed, --each-rule, and --sweep")
    edits = written(asked.settings, asked.without)
    if not (many or len(names) == 2 or edits or other_seed is not None):
        raise typer.BadParameter("compare it with what? Give a second game, --set, --without, --each-rule or --sweep")
    outputs.check(names)
    if many:
        found = _compare_many(order(names[0], asked, seed), sweep, store, fresh, jobs, cluster)
    else:
        base = order(names[0], asked if len(names) == 2 else replace(asked, settings={}, without=()), seed)
        other = order(names[-1], asked, seed if other_seed is None else other_seed)
        report(dict.fromkeys([*base.version.game.warnings, *other.version.game.warnings]))
        notes = [*(edits if len(names) == 1 else ()), *([] if other_seed is None else [f"seed {other_seed}"])]
        labels = names[0], names[-1] + (f" ({', '.join(notes)})" if notes else "")
        with running(jobs, cluster) as (runner, watcher):
            found = finish(compare_pair(labels, base, other, runner, watcher))
    outputs.write(found, lambda: comparison_sheet(found))


def _compare_many(
    base: "Order", sweep: list[str] | None, folder: Path | None, fresh: bool, jobs: int | None, cluster: str | None
) -> "Comparison":
    from cardwright.cli.reports.running import keeping, running
    from cardwright.playtest.lab.comparison import compare_each_rule, compare_sweep
    from cardwright.playtest.lab.sweep import SweepError, UnknownSetting, read_sweep
    from cardwright.playtest.slices import finish

    report(base.version.game.warnings)
    try:
        axes = read_sweep(sweep or ())
        with running(jobs, cluster) as (runner, watcher), keeping(runner, folder, fresh) as stored:
            found = finish(
                compare_sweep(base, axes, stored, watcher) if axes else compare_each_rule(base, stored, watcher)
            )
    except UnknownSetting as error:
        raise Refusal(str(error)) from None
    except SweepError as error:
        raise typer.BadParameter(str(error), param_hint="--sweep") from None
    if stored.reused:
        tell(f"resumed: {stored.reused} of these versions had been played already (--fresh plays them again)")
    return found
