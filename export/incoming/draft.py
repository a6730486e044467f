"""A rules file that an import is writing: what starters and remixes have in common."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.load import load_rules
from cardwright.dsl.merge.merge import TABLE
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.parser import every_line, parse
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.formats.models import SavedState, block_ids
from cardwright.export.formats.prose import one_line
from cardwright.export.incoming import starter_parts
from cardwright.export.incoming.canvas_text import canvas_section
from cardwright.export.outgoing.canvas import narrative

# The order in which blocks are written, which is the order of their rules: a side's defeat is judged before a win.
_GROUPS = ("timing", "information", "core-mechanic", "player-interaction", "victory-condition")
# Needs by which blocks fit one another, and which leave a designer nothing to decide.
_JOINTS = ("free-to-act", "score-sign", "standing", "go-again", "one-side", "team-score", "gain", "wild")


@dataclass(frozen=True)
class Draft:
    """A rules file that loads, though it is not on disk yet."""

    source: Source
    game: Checked
    added: tuple[str, ...]  # the ids of the blocks that it brings in
    notes: tuple[str, ...]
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


def block_lines(ids: Iterable[str], under: Mapping[str, Sequence[str]]) -> list[str]:
    """A `use` for each block that has rules, with the lines under it, then a `block` for each label."""
    used, labels = [], []
    for block in (palette.blocks()[id] for id in ids):
        if block.library_file:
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


def arrival_notes(game: Checked, added: Sequence[str]) -> Iterator[str]:
    """Which of the blocks are only labels, and which defaults the others took."""
    for block in (palette.blocks()[id] for id in added):
        if not block.library_file:
            yield f'"{block.display}" has no rules in the library, so it is kept as a label'
    yield from (f"default for `{name}` ({question}): {words}" for name, question, words in defaults(game, added))


def defaults(game: Checked, added: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """For each name that these blocks need and the game lacks: the name, its question, and the default in words."""
    needs = [
        line
        for source in game.merged.source.rules_files()
        if source.is_bundled
        for line, _ in every_line(parse(source, Report()))
        if line.form == "needs"
    ]
    defaulted = {need.name.key: need for need in reversed(game.merged.needs) if need.defaulted}
    for key, need in reversed(defaulted.items()):
        given = game.merged.definitions[key].line
        default = next((line for line in needs if given.span in (each.span for each in (line, *line.body))), None)
        if need.block.palette.id in added and key not in _JOINTS and default:
            yield key, need.question.text, _in_words(game, default, given)


def _in_words(game: Checked, default: Line, given: Line) -> str:
    said = [line.text(0) for rule in default.body for line in rule.body if line.form == "says"]
    if default.parts[3] is None and given.form == "setting":
        said = []
    words = [game.say(text) for text in said[:1] if text.span in game.wording]
    return one_line(words[0] if words else given.span.text if default.parts[3] is None else default.expr(3).span.text)


def narrative_notes(state: SavedState, game: Checked) -> Iterator[str]:
    if state.narrative.strip() and state.narrative != narrative(game, state.chosen_feelings):
        yield (
            "the narrative is kept under `canvas` but is not played, so its rules and numbers may not be this game's; "
            "delete its lines, and export will write a new one"
        )


def answer_notes(state: SavedState, ids: Sequence[str], about: Sequence[str]) -> Iterator[str]:
    """What became of the answers about some of a canvas's blocks."""
    written = starter_parts.parts_for(ids, state.answers)
    for block in about:
        for question, value in state.answers.get(block, {}).items():
            answer = (block, question, value)
            suited = [
                part for part in starter_parts.every_part() if part.answer == answer and part.suits(ids, state.answers)
            ]
            lines = [f"`{part.lines[0] if len(part.lines) == 1 else part.key}`" for part in suited if part in written]
            kept = "is how the rules play already" if suited else "has no setting, so it stays on the canvas only"
            result = f"became {', '.join(lines)}" if lines else kept
            yield f'the answer "{value}" to {question} ({palette.blocks()[block].display}) {result}'
