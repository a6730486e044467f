"""A boardgameBuilder design as a game's files, with no folder to write them in."""

from pathlib import Path

from cardwright.dsl.diagnostics import Report
from cardwright.dsl.files import HeldFiles
from cardwright.dsl.load import load_rules
from cardwright.dsl.source import Source, bundled_games, read
from cardwright.export.formats.read import Design
from cardwright.export.incoming.notes import Notes
from cardwright.export.outgoing.canvas import saved_state
from cardwright.workbench.errors import Refusal
from cardwright.workbench.import_design import Advice, import_design
from cardwright.workbench.transfer.carried import unpacked
from cardwright.workbench.transfer.game_files import GameFiles, as_held
from cardwright.workbench.transfer.gather import flattened
from cardwright.workbench.transfer.names import name_for_title, own_name, plain_name


def game_of_design(
    design: Design, onto: str | GameFiles | None, advice: Advice, untitled: str = "my design"
) -> tuple[GameFiles, Notes]:
    """With notes on it. `onto` is a bundled game's name, or any game. Raises RulesError and Refusal.

    A design that has no title is named after `untitled`.
    """
    name = own_name(name_for_title(design.title or untitled))
    if onto is None and (own := _own_rules(design, name)):
        return own, Notes.of(
            ["you get the game just as it was exported: this file holds its rules, and has not changed"]
        )
    base: Source | None
    if isinstance(onto, GameFiles):
        onto = flattened(onto)
        base, beside = onto.source(), onto.files
    elif onto is None or onto in bundled_games():
        base, beside = None if onto is None else read(bundled_games()[onto]), {}
    else:
        raise Refusal(f'there is no bundled game called "{onto}"')
    output = Path(plain_name(name, ".rules", beside))
    draft, notes = import_design(design, base, output, HeldFiles(beside), advice)
    return GameFiles(output.name, as_held({output: draft.source.text, **draft.companions}) | beside), notes


def _own_rules(design: Design, name: str) -> GameFiles | None:
    """An export that comes back unchanged needs no remix laid over it."""
    if design.embedded is None or design.dropped or design.moved:
        return None
    game = load_rules(design.embedded.source, design.embedded.variant)
    return unpacked(game, design.embedded.variant, name) if saved_state(game, Report()) == design.state else None
