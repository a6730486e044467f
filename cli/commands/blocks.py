"""`cardwright blocks`."""

import json
import re
from itertools import groupby, takewhile
from typing import Annotated, Any

import typer

from cardwright.blocks import palette, search
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.source import GAMES, bundled_games, read
from cardwright.dsl.spelling import did_you_mean, fold, listed
from cardwright.dsl.syntax.parser import parse
from cardwright.workbench.errors import Refusal


def _complete(incomplete: str) -> list[str]:
    return [id for id in palette.blocks() if id.startswith(incomplete)]


def command(
    name: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME", autocompletion=_complete, help="A block to show, or words to search for."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Give the blocks as JSON.")] = False,
) -> None:
    """List, search and show boardgameBuilder's blocks.

    A block with rules is brought into a game by a `use` line. Any other is a label, under which you write your own.
    """
    asked = " ".join(name or ())
    named = palette.find(asked)
    matches = search.with_words(fold(asked))
    if not named and not matches:
        matches = search.nearest(asked)
        if not matches:
            fix = did_you_mean(asked, palette.names(), "`cardwright blocks` lists them")
            raise Refusal(f'no block has "{asked}" in its name; {fix}')
        if not as_json:
            print(f"No block has that name. The nearest {'are' if matches[1:] else 'is'}:\n")
    named = named or (matches[0] if len(matches) == 1 else None)
    if as_json:
        print(json.dumps({"blocks": [_entry(block) for block in ([named] if named else matches)]}))
    elif named:
        _show(named, [block for block in matches if block != named])
    else:
        _list(matches)


def _entry(block: palette.PaletteBlock) -> dict[str, Any]:
    file = block.library_file
    return {
        "id": block.id,
        "name": block.display,
        "group": block.group.id,
        "has_rules": file is not None,
        "file": file and str(file),
        "use": file and f"use {palette.used(block)}",
    }


def _list(blocks: list[palette.PaletteBlock]) -> None:
    for group, members in groupby(blocks, lambda block: block.group):
        print(f"{group.display} ({'any number' if group.multi else 'one'} on a canvas)")
        for block in sorted(members, key=lambda block: block.library_file is None):
            print(f"  {'rules' if block.library_file else 'label'}  {block.display}")
        print()
    ruled = sum(block.library_file is not None for block in blocks)
    print(
        f"{len(blocks)} blocks: {ruled} with rules, {len(blocks) - ruled} labels. `cardwright blocks NAME` shows one."
    )


def _show(block: palette.PaletteBlock, others: list[palette.PaletteBlock]) -> None:
    print(f"{block.display} ({block.group.display}; id {block.id})\n")
    if block.library_file is None:
        print("The library has no rules for it, so it is kept as a label: it shows on the canvas, and does nothing.")
        print(f"To give it rules, write `block {palette.written(block)}` and indent your own under that line.")
    else:
        source = read(block.library_file)
        start = next(line for line in parse(source, Report()) if line.form == "block").span.line
        head, *rest = source.text.splitlines()[start - 1 :]
        print(f"`use {palette.used(block)}` brings in these rules. A line of yours replaces one of the same name.\n")
        print("\n".join([head, *takewhile(lambda line: not line[:1].strip(), rest)]).rstrip())
        print(f"\nIts examples are in {block.library_file}")
    for question in palette.data()["questions"].get(block.id, ()):
        print(f"The canvas asks {question['key']}: {', '.join(option['value'] for option in question['options'])}")
    if games := [name for name in bundled_games() if _game_names(name, block)]:
        print(f"\nBundled games that name it: {listed(games)}")
    if others:
        print(f"\nAlso matching: {'; '.join(map(palette.written, others))}")


def _game_names(game: str, block: palette.PaletteBlock) -> bool:
    """By its text alone, since loading every bundled game would take seconds."""
    heads = re.findall(r'^(?:use|block) ([^"#\n]+)', read(GAMES / f"{game}.rules").text, re.MULTILINE)
    return block in map(palette.find, heads)
