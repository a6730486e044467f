"""What an import tells its user of the blocks, the answers and the narrative that came in."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.spelling import listed, sentence
from cardwright.dsl.syntax.parser import every_line, parse
from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.formats.models import SavedState
from cardwright.export.formats.prose import one_line
from cardwright.export.incoming import starter_parts
from cardwright.export.outgoing.canvas import narrative

# Needs by which blocks fit one another, and which leave a designer nothing to decide.
_JOINTS = ("free-to-act", "score-sign", "standing", "go-again", "one-side", "team-score", "gain", "wild")
FOR_A_NEW_NARRATIVE = "Delete the `narrative` lines under `canvas`, and the next export writes a new one"


@dataclass(frozen=True)
class Notes:
    """Whole sentences, in the order in which a designer needs them."""

    got: tuple[str, ...] = ()  # what sort of game it is
    to_decide: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    details: tuple[str, ...] = ()

    @staticmethod
    def of(
        got: Iterable[str] = (),
        to_decide: Iterable[str] = (),
        warnings: Iterable[str] = (),
        details: Iterable[str] = (),
    ) -> "Notes":
        return Notes(*(tuple(dict.fromkeys(map(sentence, each))) for each in (got, to_decide, warnings, details)))

    def __add__(self, other: "Notes") -> "Notes":
        return Notes.of(*(ours + theirs for ours, theirs in zip(astuple(self), astuple(other), strict=True)))


def block_names(ids: Iterable[str]) -> str:
    return listed(f'"{palette.blocks()[id].display}"' for id in ids)


def open_questions(game: Checked, added: Sequence[str]) -> Iterator[str]:
    """Which of the blocks are only labels, and which defaults the others took."""
    if labels := [id for id in added if not palette.blocks()[id].library_file]:
        them = "them" if len(labels) > 1 else "it"
        yield f"what should {block_names(labels)} do? Until you write rules for {them}, nothing"
    for name, question, words in defaults(game, added):
        yield f"{question} For now: {sentence(words)} The rules call this `{name}`"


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
            'your text for "How our game plays" is kept but is not played, so its rules and numbers may not be this '
            f"game's. {FOR_A_NEW_NARRATIVE}"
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
            yield f'your answer "{value}" about the {question.replace("-", " ")} of {block_names([block])} {result}'
