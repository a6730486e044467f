"""`cardwright import`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from cardwright.cli import options
from cardwright.cli.console import report, tell
from cardwright.cli.files import check_free, is_among, write_file
from cardwright.dsl.shell import command_line
from cardwright.workbench.errors import Refusal


def command(
    file: Annotated[
        str,
        typer.Argument(metavar="FILE", help="A Save-game file, a game file, the JSON in one, or a share link."),
    ],
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="NEW.rules", readable=False, help="The rules file to write.")
    ],
    onto: Annotated[
        str | None,
        typer.Option(metavar="GAME", autocompletion=options.complete_game, help="Write a remix of this game."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace NEW.rules if it exists.")] = False,
) -> None:
    """Make a playable game of a boardgameBuilder design.

    With --onto it is a remix of that game, which takes out the blocks that left the canvas and uses those that arrived.
    Without, it is a starter game made of the library's blocks; but a file that holds its rules, or has a bundled
    game's title or narrative, is a remix of that game. The result is tried in random games first, and if it fails
    nothing is written.
    """
    from cardwright.export.formats.read import read_design
    from cardwright.workbench.import_design import import_design

    design = read_design(file)
    report(design.warnings)
    _check_place(output, [file], force)
    draft, notes = import_design(design, onto, output)
    files = {**draft.companions, output: draft.source.text}
    for path in files:
        _check_place(path, [file, onto, *(each.path for each in draft.source.family())], force)
    for path, text in files.items():
        write_file(path, text, overwrite=force)
    report(draft.source.family_warnings())
    tell(" ".join(notes.got))
    for heading, said in (
        ("For you to decide", notes.to_decide),
        ("Warnings", notes.warnings),
        ("Details", notes.details),
    ):
        for line in ["", heading, *(f"- {each}" for each in said)] if said else ():
            tell(line)
    tell("")
    for path in draft.companions:
        held = "cards" if path.suffix == ".csv" else "rules"
        tell(f"wrote {path}, with {held} that the design held and the remix builds on")
    tell(f"wrote {output}. Try it with: {command_line('play', str(output))}")


def _check_place(path: Path, read: list[str | Path | None], force: bool) -> None:
    if os.path.isdir(path):
        raise Refusal(f'"{path}" is a folder; give -o the name of a file, such as my-game.rules')
    if is_among(path, read):
        raise Refusal(f'the new game is made from "{path}", so it cannot replace it; give -o another name')
    check_free(path, force)
