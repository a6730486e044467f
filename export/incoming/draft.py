"""A rules file that an import is writing: what starters and remixes have in common."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardwright.blocks import palette
from cardwright.dsl.load import load_rules
from cardwright.dsl.merge.merge import TABLE
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.formats.models import SavedState, block_ids
from cardwright.export.incoming import starter_parts
from cardwright.export.incoming.canvas_text import canvas_section
from cardwright.export.incoming.notes import Notes

# The order in which blocks are written, which is the order of their rules: a side's defeat is judged before a win.
_GROUPS = ("timing", "information", "core-mechanic", "player-interaction", "victory-condition")


@dataclass(frozen=True)
class Draft:
    """A rules file that loads, though it is not on disk yet."""

    source: Source
    game: Checked
    added: tuple[str, ...]  # the ids of the blocks that it brings in
    notes: Notes
    companions: Mapping[Path, str] = field(default_factory=dict)  # files that have to be written with it


def canvas_ids(state: SavedState) -> list[str]:
    return in_written_order(block_ids(state.mechanics))


def in_written_order(ids: Iterable[str]) -> list[str]:
    """Some blocks, each once, in the order in which they are written."""

    def place(id: str) -> int:
        group = palette.blocks()[id].group.id
        return _GROUPS.index(group) if group in _GROUPS else len(_GROUPS)

    return sorted(dict.fromkeys(ids), key=place)


def indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def card_line(label: str, text: str) -> str:
    """A line of a game card, on which braces would otherwise name a setting."""
    return f"{label} {quote(text.replace('{', '{{').replace('}', '}}'))}"


def table_rules(chosen: Sequence[starter_parts.Part]) -> list[str]:
    lines = starter_parts.lines_under(starter_parts.RULES, chosen)
    return [f"block {TABLE}  # plain rules that belong to no block of the canvas", *indented(lines)] if lines else []


def block_lines(ids: Iterable[str], under: Mapping[str, Sequence[str]], as_labels: Sequence[str] = ()) -> list[str]:
    """A `use` for each block that has rules, with the lines under it, then a `block` for each label."""
    used, labels = [], []
    for block in (palette.blocks()[id] for id in (*ids, *as_labels)):
        if block.library_file and block.id not in as_labels:
            used += [f"use {palette.used(block)}", *indented(under.get(block.id, ()))]
        else:
            labels.append(f"block {palette.written(block)}")
    return used + ["# Labels: to make one real, indent rules under it."] * bool(labels) + labels


def load_draft(
    paragraphs: Sequence[Sequence[str]], state: SavedState, output: Path, links: Mapping[str, Source] = {}
) -> tuple[Source, Checked]:
    """The paragraphs and a canvas section as a game. `links` are files that are not to be looked for on disk."""

    def load(*more: Sequence[str]) -> tuple[Source, Checked]:
        text = "\n\n".join("\n".join(lines) for lines in (["language 1"], *paragraphs, *more) if lines)
        source = Source(str(output), text + "\n", links=dict(links), folder=output.parent)
        return source, load_rules(source)

    source, game = load()
    section = canvas_section(state, game)
    # An empty section is still needed where it hides that of the game beneath.
    return load(section) if section[1:] or game.merged.canvas else (source, game)
