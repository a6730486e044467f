"""A new game round a card list, seen to load before it is written."""

import os
from dataclasses import dataclass
from pathlib import Path

from cardwright.dsl.cardlist.files import read_list, sheets_with_cards
from cardwright.dsl.cardlist.layout import Layout
from cardwright.dsl.cardlist.rows import read_rows
from cardwright.dsl.diagnostics import Diagnostic, Report, RulesError, Span
from cardwright.dsl.files import DISK, Files
from cardwright.dsl.load import load_rules
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.tree import Text
from cardwright.dsl.tools.template_cards import caveats_of, game_round, list_lines
from cardwright.workbench.errors import Refusal

_BARE = ("language 1", 'game "Cards"', "    players 2", "use take turns")


@dataclass(frozen=True)
class NewGame:
    text: str  # of the rules file
    warnings: tuple[Diagnostic, ...]
    caveats: tuple[str, ...]


def game_from_list(title: str, card_list: Path, output: Path, files: Files = DISK) -> NewGame:
    """Raises RulesError or Refusal."""
    named = Text(str(card_list), Span("--cards", 1, 1, 1))
    sheets = sheets_with_cards(card_list, named, files)
    if len(sheets) < 2:
        return _game(title, named, [], output, files)
    try:
        return _game(title, named, sheets, output, files)
    except RulesError:  # such as an older copy of the same cards: the first sheet is read, and a warning says so
        return _game(title, named, [], output, files)


def _game(title: str, named: Text, sheets: list[str], output: Path, files: Files) -> NewGame:
    path, rows = Path(named.text), []
    for name in sheets or [""]:
        sheet, report = Text(name, named.span) if name else None, Report()
        rows += read_rows(read_list(path, named, sheet, files), Layout(sheet), report)
        report.stop_if_failed()
    if not any(row.copies for row in rows):
        raise Refusal(f'every card in "{path}" has 0 copies, so there is nothing to play with')
    if files is DISK and not os.path.isdir(output.parent):
        raise Refusal(f'"{output}" cannot be written: there is no folder "{output.parent}"')
    try:
        reference = Path(os.path.relpath(files.real(path.parent) / path.name, files.real(output.parent)))
    except ValueError:  # on another drive
        reference = files.real(path)
    lines = list_lines(reference.as_posix(), sheets, rows)
    bare = Source(str(output), "\n".join([*_BARE, *lines]), folder=output.parent, files=files)
    cards = load_rules(bare)
    text = game_round(title, lines, cards)
    warnings = load_rules(Source(str(output), text, folder=output.parent, files=files)).warnings
    return NewGame(text, warnings, tuple(caveats_of(cards)))
