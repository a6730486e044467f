"""`cardwright new`."""

from pathlib import Path
from typing import Annotated

import typer

from cardwright.cli import options
from cardwright.cli.console import report, tell
from cardwright.cli.files import write_file
from cardwright.dsl.diagnostics import printable
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.shell import command_line
from cardwright.dsl.tools import template
from cardwright.workbench.new_from_list import game_from_list
from cardwright.workbench.open import open_game, remix_reference


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new game. Its file is NAME.rules.")],
    base: Annotated[
        str | None,
        typer.Option("--from", metavar="GAME", autocompletion=options.complete_game, help="Remix this game."),
    ] = None,
    cards: Annotated[
        Path | None,
        typer.Option("--cards", metavar="FILE", readable=False, help="Build it round this CSV, TSV or XLSX card list."),
    ] = None,
) -> None:
    """Write a commented, playable game to start from.

    It never overwrites a file.
    """
    path = Path(name if name.lower().endswith(".rules") else f"{name}.rules")
    title = " ".join(path.name[: -len(".rules")].replace("-", " ").replace("_", " ").split())
    if not title:
        raise typer.BadParameter("give the game a name, such as my-game", param_hint="NAME")
    title = title[0].upper() + title[1:]
    if cards is None:
        text = template.starter(title) if base is None else _remix(title, base, path)
    elif base is None:
        made = game_from_list(title, cards, path)
        text, warnings = made.text, made.warnings
        report(each for each in warnings if each.code != "idle-text")
        if any(each.code == "idle-text" for each in warnings):
            tell("The cards' texts do nothing yet. The end of the file shows how to give a card an ability.")
        for caveat in made.caveats:
            tell(caveat)
    else:
        fix = "choose one; a remix takes other cards with a `cards from` line"
        raise typer.BadParameter(fix, param_hint="--from and --cards")
    write_file(path, text, overwrite=False)
    print(printable(f"Wrote {path}. Open it in a text editor, and try it with: {command_line('play', str(path))}"))


def _remix(title: str, base: str, path: Path) -> str:
    source, _ = open_game(base, Variant())
    rules = load_rules(source)
    report(source.family_warnings())
    return template.remix(title, rules, remix_reference(source, path))
