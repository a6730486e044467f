"""A game's blocks in the slots of boardgameBuilder's canvas, and the palette that they are taken from."""

from dataclasses import dataclass

from cardwright.blocks import palette, search
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.load import load_rules
from cardwright.dsl.merge.library import SHARED
from cardwright.dsl.source import read
from cardwright.dsl.typed.rulebook import sentences
from cardwright.workbench.remix.block_writer import taken_out
from cardwright.workbench.remix.subject import Subject


@dataclass(frozen=True)
class Placed:
    id: str
    name: str
    rules: int  # how many titles it has in force
    place: Span


@dataclass(frozen=True)
class Slot:
    id: str
    label: str
    multi: bool
    blocks: list[Placed]
    dropped: list[str]  # the ids of blocks that would come back with the game's own rules


@dataclass(frozen=True)
class Offer:
    id: str
    name: str
    slot: str
    says: str  # what its rules do; nothing, if it is only a label
    also: list[str]  # what designers call it, for a search


def slots(subject: Subject) -> list[Slot]:
    placed: dict[palette.PaletteBlock, Placed] = {}
    for block in subject.merged.blocks:
        kind = block.palette
        titles = {rule.title.key for rule in subject.merged.rules if rule.block and rule.block.palette == kind}
        placed.setdefault(kind, Placed(kind.id, kind.display, len(titles), block.span))
    gone = {rule.block.palette for rule in subject.merged.removed_rules if rule.block} - placed.keys()
    dropped = [kind for kind in palette.blocks().values() if kind in gone and taken_out(subject.text, kind)]
    return [
        Slot(
            group["id"],
            group["slot_label"],
            group["multi"],
            [each for kind, each in placed.items() if kind.group.id == group["id"]],
            [kind.id for kind in dropped if kind.group.id == group["id"]],
        )
        for group in palette.data()["groups"]
    ]


def offers() -> list[Offer]:
    also = search.other_names()
    return [
        Offer(block.id, block.display, block.group.id, _says(block), also.get(block.id, []))
        for block in palette.blocks().values()
    ]


def _says(block: palette.PaletteBlock) -> str:
    if block.library_file is None:
        return ""
    game = load_rules(read(block.library_file))
    own = [rule for rule in game.merged.rules if rule.block and rule.block.palette == block]
    said = (text for rule in own if rule.span.file != str(SHARED.library_file) for text in sentences(game, rule))
    return " ".join(dict.fromkeys(said))
