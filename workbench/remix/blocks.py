"""The edit that adds blocks to a game and drops others. What that takes is worked out as it is for an import."""

import re

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.spelling import listed, sentence
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.incoming import draft, own_cards, starter_parts
from cardwright.export.incoming.block_change import BlockChange, block_ids_of
from cardwright.export.incoming.notes import defaults
from cardwright.workbench.errors import Refusal
from cardwright.workbench.remix.block_writer import BlockWriter, taken_out
from cardwright.workbench.remix.change import Edit, refusal
from cardwright.workbench.remix.subject import Subject


def change_blocks(subject: Subject, add: str | None, drop: str | None) -> Edit:
    """A block that is added to a slot for one takes the place of what was there."""
    had = block_ids_of(subject.merged)
    arriving, leaving = (_block(id) if id is not None else None for id in (add, drop))
    kept = [id for id in had if not (leaving and id == leaving.id)]
    if arriving and not arriving.group.multi and arriving.id not in kept:
        kept = [id for id in kept if palette.blocks()[id].group != arriving.group]
    ids = draft.in_written_order([*kept, *([arriving.id] if arriving else ())])
    reason = starter_parts.clash(ids)
    if reason and reason != starter_parts.clash(had):
        raise Refusal(sentence(reason))
    change = BlockChange(subject.merged, ids, {})
    if not change.left and not change.added:
        return Edit(subject.text, "The blocks are as they were")
    try:
        writer, again, game = _first_that_loads(subject, change)
    except RulesError as error:
        raise _refusal(subject, change, error) from None
    fresh = [id for id in change.added if not taken_out(subject.text, palette.blocks()[id])]
    ruled = [id for id in fresh if palette.blocks()[id].library_file]
    notes = [sentence(note) for note in change.notes(game, again)]
    for block in (palette.blocks()[id] for id in fresh if id not in ruled):
        notes.append(f'"{block.display}" is only a label: it shows on the canvas, and changes nothing in play.')
    assumed = [f"{question} {sentence(words)}" for _, question, words in defaults(game, fresh)]
    assumed += [f"What is a card worth? {writer.worth}"] if writer.worth else []
    return Edit(writer.tidied(writer.text(again)), _label(change), notes=notes, assumed=assumed, added=ruled)


def _block(id: str) -> palette.PaletteBlock:
    if id not in palette.blocks():
        raise Refusal(f'boardgameBuilder has no block "{id}".')
    return palette.blocks()[id]


def _label(change: BlockChange) -> str:
    left, added = (listed(f'"{palette.blocks()[id].display}"' for id in ids) for ids in (change.left, change.added))
    return f"Swapped {left} for {added}" if left and added else f"Dropped {left}" if left else f"Added {added}"


def _first_that_loads(subject: Subject, change: BlockChange) -> tuple[BlockWriter, dict[str, str], Checked]:
    """Raises RulesError. A stock rule that stands in for a block is left out if it does not suit the game."""
    writer = BlockWriter(subject, change)
    try:
        return writer, *change.first_that_loads(writer.load)
    except RulesError:
        if not any(part.fills for part in change.new):
            raise
    change.new = [part for part in change.new if not part.fills]
    return _first_that_loads(subject, change)


def _refusal(subject: Subject, change: BlockChange, error: RulesError) -> Refusal:
    found = refusal(subject, error, "The game would not hold together with these blocks.")
    in_library = [each for each in found.diagnostics if each.file.startswith(str(palette.FOLDER))]
    if not (change.added and in_library) or own_cards.has_ranks_and_suits(subject.game):
        return found
    why = "This block is written for a standard deck, whose ranks or suits this game's cards do not have."
    # Where it is only a default that names such cards, the designer can name others.
    if default := re.match(r"\s*(setting|needs) ([\w-]+)(?: =|: number|: cards)", in_library[0].span.source_line):
        use = f"use {palette.used(palette.blocks()[change.added[0]])}"
        line = f"{'setting' if default[1] == 'setting' else 'value'} {default[2]} = …"
        why += f" To use it all the same, write `{use}` under Rules, and indent `{line}` below it."
    return Refusal(why, in_library[:1])
