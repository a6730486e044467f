"""`cardwright cards`."""

import json
import os
import shutil
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from wcwidth import wcswidth

from cardwright.cli import options
from cardwright.cli.console import counted, report, tell
from cardwright.cli.files import check_free, is_among, write_file
from cardwright.dsl.cardlist.write import in_words
from cardwright.dsl.diagnostics import printable
from cardwright.dsl.load import load_rules
from cardwright.dsl.tools.card_table import as_list, in_rules
from cardwright.dsl.typed.nodes import Checked
from cardwright.workbench.errors import Refusal
from cardwright.workbench.open import open_game

_WIDEST = 22  # of a column; a longer name pushes the rest of its line along


def command(
    game: options.GameArgument,
    csv: Annotated[
        Path | None,
        typer.Option("--csv", metavar="FILE", readable=False, help="Write them for a spreadsheet; - prints them so."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Give the list as JSON.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    players: options.PlayersOption = None,
    settings: options.SetOption = None,
    without: options.WithoutOption = None,
) -> None:
    """List a game's cards, or write them for a spreadsheet.

    Beside each card's name stands the word that rules and moves use for it.
    """
    if as_json and str(csv) == "-":
        raise typer.BadParameter("only one can be printed; write --csv FILE.csv", param_hint="--json and --csv")
    rules = load_rules(*open_game(game, options.variant(players, settings, without)))
    report(each for each in rules.warnings if each.code in ("card-list", "encoding"))
    if csv is not None:
        _write(rules, csv, force)
    if as_json:
        print(json.dumps({"cards": [asdict(card) for card in rules.without_dice.values()]}))
    elif csv is None:
        print("\n".join(_listing(rules)))


def _write(rules: Checked, path: Path, force: bool) -> None:
    suffix = path.resolve().suffix.lower()
    if not rules.without_dice:
        raise Refusal("this game has no cards to write")
    text = as_list(rules, "\t" if suffix == ".tsv" else ",")
    if str(path) == "-":
        sys.stdout.buffer.write(text.encode("utf-8", "replace"))
        return
    if suffix not in (".csv", ".tsv") and (suffix or os.path.isfile(path)):
        raise Refusal(f'the cards are written as CSV, so give "{path}" a name that ends in .csv')
    if is_among(path, (each.path for each in rules.merged.source.family())):
        raise Refusal(f'the game reads its cards from "{path}", so that is left as it is; give --csv another name')
    if os.path.isfile(path) and path.read_bytes() not in (b"", text.encode()):  # it may have been worked on since
        check_free(path, force)
    write_file(path, text)
    tell(f"wrote {path}")


def _listing(rules: Checked) -> Iterator[str]:
    cards = list(rules.without_dice.values())
    if not cards:
        yield "This game has no cards."
        return
    width = max(60, shutil.get_terminal_size().columns - 1)
    rows = [("Card", "Word", "Copies", "")]
    for each in cards:
        has = "; ".join(f"{key} {in_words(value)}" for key, value in each.attributes.items())
        rows.append((printable(each.name), printable(each.word), str(each.copies), printable(has)))
    name_width, word_width = (min(_WIDEST, max(wcswidth(row[at]) for row in rows)) for at in (0, 1))
    for card, (name, word, copies, has) in zip([None, *cards], rows, strict=True):
        line = f"{_padded(name, name_width)}  {_padded(word, word_width)}  {copies:>6}"
        below = [] if card is None else card.text.splitlines()
        if card and in_rules(rules, card) != card.word:
            below.append(f"(In rules, write {in_rules(rules, card)}: the word has another meaning.)")
        fits = wcswidth(f"{line}  {has}") <= width
        yield f"{line}  {has}".rstrip() if fits else line
        for text in below if fits else [has, *below]:
            yield from textwrap.wrap(printable(text), width, initial_indent="    ", subsequent_indent="    ")
    yield f"\n{counted(sum(card.copies for card in cards), 'card')}, {len(cards)} different."


def _padded(text: str, width: int) -> str:
    return text + " " * (width - wcswidth(text))
