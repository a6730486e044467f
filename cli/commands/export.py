"""`cardwright export`."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cardwright.cli import options
from cardwright.cli.console import report, tell
from cardwright.cli.files import is_among, is_card_list, write_file
from cardwright.dsl.load import load_rules
from cardwright.workbench.errors import Refusal
from cardwright.workbench.open import open_game


class Format(StrEnum):
    markdown = "markdown"
    json = "json"
    link = "link"


def command(
    game: options.GameArgument,
    format: Annotated[
        Format,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="markdown: the game file, for Open game and Propose a game. json: the canvas alone. "
            "link: a share link, which plays boardgameBuilder's generic game of these blocks.",
        ),
    ] = Format.markdown,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", readable=False, help="Write here, not to standard output."),
    ] = None,
    players: options.PlayersOption = None,
    settings: options.SetOption = None,
    without: options.WithoutOption = None,
) -> None:
    """Write a game for boardgameBuilder.

    The game file holds the game card, the rulebook, the blocks and the rules source, so every command takes it as a
    GAME. What Propose a game would refuse is reported at its line, and then nothing is written.
    """
    from cardwright.export.outgoing.export import export

    source, variant = open_game(game, options.variant(players, settings, without))
    exported = export(load_rules(source, variant), format.value, variant)
    if output is None or str(output) == "-":
        report(exported.diagnostics)
        # As bytes: Open game takes only UTF-8 with LF, whatever this system's habits are.
        sys.stdout.buffer.write(exported.text.encode())
        return
    _protect(output, [game, *(each.path for each in source.family())])
    report(exported.diagnostics)
    write_file(output, exported.text)
    tell(f"wrote {output}")
    if format == Format.markdown and output.suffix.lower() == ".json":
        tell("note: that is the game file, which is Markdown; `--format json` writes the canvas as JSON")


def _protect(output: Path, read: list[str | Path | None]) -> None:
    holds_rules = os.path.isfile(output) and output.resolve().suffix.lower() == ".rules"
    if holds_rules or is_card_list(output) or is_among(output, read):
        raise Refusal(f'"{output}" holds rules or cards, which the export would replace; give -o another name')
