"""`cardwright print`."""

from enum import StrEnum
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardwright.cli import options
from cardwright.cli.console import report, tell
from cardwright.cli.files import check_free, write_file
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.shell import install_line
from cardwright.dsl.source import find
from cardwright.dsl.typed.nodes import Checked
from cardwright.workbench.errors import Refusal
from cardwright.workbench.open import open_game
from cardwright.workbench.printing.layout import PAPERS, SIZES, Layout
from cardwright.workbench.printing.pictures import read_picture

if TYPE_CHECKING:
    from cardwright.studio.paper.printout import Printout
    from cardwright.workbench.printing.deck import Pictures

Size = StrEnum("Size", list(SIZES))  # type: ignore[misc]
Paper = StrEnum("Paper", list(PAPERS))  # type: ignore[misc]
_SIZES = ", ".join(f"{name} {width}x{height}" for name, (width, height) in SIZES.items())


class Part(StrEnum):
    cards = "cards"
    reference = "reference"
    rulebook = "rulebook"
    playtest = "playtest"


def command(
    game: options.GameArgument,
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", readable=False, help="A .pdf or .html file.")
    ],
    size: Annotated[
        Size, typer.Option("--size", metavar="SIZE", case_sensitive=False, help=f"In mm: {_SIZES}.")
    ] = Size["poker"],
    paper: Annotated[Paper, typer.Option("--paper", case_sensitive=False, help="The sheets' size.")] = Paper["a4"],
    backs: Annotated[
        bool, typer.Option("--backs", help="A sheet of backs after each, for two-sided printing.")
    ] = False,
    bleed: Annotated[bool, typer.Option("--bleed", help="1/8 inch more round each card, for a print shop.")] = False,
    only: Annotated[
        list[Part] | None,
        typer.Option(
            "--only", metavar="PART", case_sensitive=False, help=f"Print just this: {', '.join(Part)}. May be repeated."
        ),
    ] = None,
    changed_since: Annotated[
        str | None,
        typer.Option("--changed-since", metavar="OLD", help="Only the cards that differ from that version's."),
    ] = None,
    fonts: Annotated[
        list[Path] | None,
        typer.Option("--fonts", metavar="FOLDER", exists=True, file_okay=False, help="More fonts for a PDF."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    players: options.PlayersOption = None,
    settings: options.SetOption = None,
    without: options.WithoutOption = None,
) -> None:
    """Print a game, to play it at a real table.

    The file holds every card with cut marks, a reference card for each player, the rulebook and a playtest sheet.
    """
    from cardwright.studio.paper.printout import Earlier, prepare

    is_pdf = _check_output(output, force)
    source, variant = open_game(game, options.variant(players, settings, without))

    def rules_for(count: int | None) -> Checked:
        return load_rules(source, Variant(count, variant.settings, variant.without))

    earlier = None
    if changed_since is not None:
        old, as_it_was = open_game(changed_since, Variant())
        allowed = (before := load_rules(old, as_it_was)).merged.players
        if players is not None and allowed.fewest <= players <= allowed.most:
            before = load_rules(old, Variant(players, as_it_was.settings, as_it_was.without))
        earlier = Earlier(before, _pictures(changed_since))
    parts = only or ([Part.cards] if earlier else list(Part))
    layout = Layout(size.value, paper.value, bleed, backs)
    printout = prepare(rules_for, variant.players, layout, parts, _pictures(game), earlier)
    report(printout.warnings)
    if not printout.is_empty:
        write_file(output, _rendered(printout, is_pdf, fonts or []), overwrite=force)
        tell(f"wrote {output}: {printout.summary}")
    else:
        why = f"no card is new or changed since {changed_since}" if earlier else "this game has nothing of that kind"
        tell(f"{why}, so nothing was written")
    if printout.withdrawn:
        tell(f"take out of the old deck: {', '.join(printout.withdrawn)}")


def _check_output(output: Path, force: bool) -> bool:
    """Whether it is to be a PDF."""
    suffix = output.suffix.lower()
    if suffix not in (".pdf", ".html", ".htm"):
        raise Refusal(f'"{output}" has to end in .pdf or .html')
    if suffix == ".pdf" and not find_spec("typst"):
        raise Refusal(
            f"a PDF needs the extra `print`: run `{install_line('print')}`. "
            "Or write an .html file, and print that from a browser"
        )
    check_free(output, force)
    return suffix == ".pdf"


def _pictures(game: str) -> "Pictures":
    return partial(read_picture, Path(find(game).name).parent)


def _rendered(printout: "Printout", is_pdf: bool, fonts: list[Path]) -> bytes | str:
    if not is_pdf:
        from cardwright.studio.paper.fonts import font_notes
        from cardwright.studio.paper.html import document

        report(font_notes(printout))
        return document(printout).text
    from cardwright.studio.paper.pdf import pdf

    made, warnings = pdf(printout, fonts)
    report(warnings)
    return made
