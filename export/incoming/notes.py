"""What an import tells its user of the blocks, the answers and the narrative that came in."""

from collections.abc import Iterator, Sequence

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.syntax.parser import every_line, parse
from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.formats.models import SavedState
from cardwright.export.formats.prose import one_line
from cardwright.export.incoming import starter_parts
from cardwright.export.outgoing.canvas import narrative

# Needs by which blocks fit one another, and which leave a designer nothing to decide.
_JOINTS = ("free-to-act", "score-sign", "standing", "go-again", "one-side", "team-score", "gain", "wild")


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
