"""The options that `playtest` and `compare` share, and writing the report that they ask for."""

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardwright.cli.console import tell
from cardwright.cli.files import is_among, is_card_list, write_file
from cardwright.dsl.source import Source
from cardwright.workbench.errors import Refusal

if TYPE_CHECKING:
    from cardwright.playtest.balance.report import Balance
    from cardwright.playtest.lab.report import Comparison, Playtest
    from cardwright.playtest.render.tables import Sheet
    from cardwright.playtest.seats import Seat

GAMES = 200
SEED = 0
_INTERRUPTED = 130

SeatsOption = Annotated[
    str | None,
    typer.Option(
        "--seats",
        metavar="SEATS",
        help="random, bot, expert (which first learns the game), bot:SIMULATIONS or expert:SIMULATIONS; one for all, "
        "or one each as in bot,random. By default, quick bots.",
    ),
]
SeedOption = Annotated[int, typer.Option("--seed", metavar="N", help="The same seed gives the same games.")]
JobsOption = Annotated[
    int | None,
    typer.Option(
        "--jobs", metavar="N", min=1, max=1024, help="Games at once; by default, one a core. The results are the same."
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the report as JSON.")]
CsvOption = Annotated[
    bool,
    typer.Option("--csv", help="Print the report as CSV; or, followed by a name that ends in .csv, write it there."),
]
HtmlOption = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE", readable=False, help="Also write the report as one page, with charts."),
]
ClusterOption = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Play on the Dask scheduler there. Needs the extra `cluster`."),
]


def seats(text: str | None, players: int, default: str) -> tuple["Seat", ...]:
    from cardwright.playtest.seats import parse_seats

    try:
        found = parse_seats(text, players, default)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--seats") from None
    if any(seat.kind == "human" for seat in found):
        raise typer.BadParameter("a playtest has no human seat; use `cardwright play` for that", param_hint="--seats")
    return found


@dataclass(frozen=True)
class Outputs:
    json: bool
    csv: bool  # on standard output
    csv_file: Path | None
    html: Path | None

    def check(self, read: list[str]) -> None:
        """Before any game is played, so that a long run is not lost to a slip in a name."""
        for path in filter(None, (self.csv_file, self.html)):
            real = Path(os.path.realpath(path))
            if real.suffix.lower() == ".rules" or is_among(real, read):
                raise Refusal(f'"{path}" is a name for rules, which the report would replace; give another')
            if os.path.isdir(real):
                raise Refusal(f'"{path}" cannot be written: it is a folder')
            if not os.path.isdir(real.parent):
                raise Refusal(f'"{path}" cannot be written: there is no folder "{path.parent}"')

    def spare(self, game: Source) -> None:
        """A report's name can as easily be that of a card list: this game's, or another's."""
        for path in filter(None, (self.csv_file, self.html)):
            if is_among(path, (each.path for each in game.lists())) or is_card_list(path):
                raise Refusal(f'"{path}" holds a game\'s cards, which the report would replace; give another name')

    def write(self, report: "Playtest | Comparison | Balance", lay_out: Callable[[], "Sheet"]) -> None:
        """An interrupted run ends with the shell's status for Ctrl-C."""
        from cardwright.playtest.lab.report import as_json
        from cardwright.playtest.render.csv import as_csv

        if self.json or self.csv:
            sys.stdout.buffer.write((as_json(report) if self.json else as_csv(lay_out())).encode("utf-8", "replace"))
        else:
            from cardwright.cli.reports.terminal import show

            show(lay_out())
        sys.stdout.flush()
        if self.csv_file:
            write_file(self.csv_file, as_csv(lay_out()))
            tell(f"wrote {self.csv_file}")
        if self.html:
            from cardwright.playtest.render.html import as_html

            write_file(self.html, as_html(lay_out()))
            tell(f"wrote {self.html}")
        if report.interrupted:
            raise typer.Exit(_INTERRUPTED)


def outputs(
    arguments: Iterable[str | None], most: int, json: bool, csv: bool, html: Path | None
) -> tuple[list[str], Outputs]:
    """The games among the arguments, and what to write. An option's value cannot be optional, so --csv's is here."""
    given = [each for each in arguments if each is not None and not (csv and each == "-")]
    files = [each for each in given if csv and each.lower().endswith(".csv")][:1]
    games = [each for each in given if each not in files]
    if not games:
        raise typer.BadParameter("name a game", param_hint="GAME")
    if len(games) > most:
        hint = "; the file after --csv needs a name that ends in .csv" if csv else ""
        raise typer.BadParameter(f"{games[most]!r} is one argument too many{hint}")
    if json and csv and not files:
        raise typer.BadParameter("only one can be printed; write --csv FILE.csv", param_hint="--json and --csv")
    if html and files and os.path.realpath(html) == os.path.realpath(files[0]):
        raise typer.BadParameter("each needs a file of its own", param_hint="--html and --csv")
    return games, Outputs(json, csv and not files, Path(files[0]) if files else None, html)
