"""Writing a saved state as the `canvas` section of a rules file, which `dsl/merge/canvas.py` reads back unchanged."""

import unicodedata
from collections.abc import Iterator

from cardwright.blocks import palette
from cardwright.dsl import limits
from cardwright.dsl.merge.canvas import USUAL_SOURCE, feelings
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.formats.models import Feedback, PartTest, SavedState, as_list, json_text
from cardwright.export.outgoing.answers import derived_answers
from cardwright.export.outgoing.canvas import narrative

_INDENT = "    "


def canvas_section(state: SavedState, game: Checked | None = None) -> list[str]:
    """The lines, from `canvas` on, for all of a state but its blocks.

    Given the game that they are for, answers and a narrative that its rules give anyway are left out, so that they
    go on following the rules.
    """
    return ["canvas", *(_INDENT + line for line in _lines(state, game))]


def _fact(label: str, *texts: str) -> str:
    return f"{label} {', '.join(map(_exactly, texts))}"


def _exactly(text: str) -> str:
    """A quotation. Reading a rules file joins letters to their accents, so what that would change is escaped."""
    quoted = quote(text)
    if unicodedata.is_normalized("NFC", quoted):
        return quoted
    return "".join(
        f"\\u{ord(letter):04x}" if _unsteady(before, letter) and letter <= "\uffff" else letter
        for before, letter in zip(" " + quoted, quoted, strict=False)
    )


def _unsteady(before: str, letter: str) -> bool:
    if letter.isascii():  # nothing changes one, and the quotation's own marks and backslashes are among them
        return False
    return bool(unicodedata.combining(letter)) or not unicodedata.is_normalized("NFC", before + letter)


def _paragraphs(label: str, text: str) -> list[str]:
    return [_fact(label, line) for line in text.split("\n")] if text else []


def _lines(state: SavedState, game: Checked | None) -> Iterator[str]:
    if state.chosen_feelings:
        yield _fact("feelings", *(feelings()[id] for id in state.chosen_feelings))
    if state.answers and not (game and state.answers == derived_answers(game)):
        for block, given in state.answers.items():
            yield from [_fact("answer", block, *answer) for answer in given.items()] or [_fact("answer", block)]
        yield 'other answers "none"  # without this line, the rules answer the questions left open'
    if not (game and state.narrative == narrative(game, state.chosen_feelings)):
        yield from _paragraphs("narrative", state.narrative)
    for key, test in state.tests.items():
        yield from _test(key, test)
    for entry in state.turn_history:
        yield from _feedback(entry)
    if state.turn_number:
        yield f"iterations {state.turn_number}"
    if state.locked:
        yield 'marked "complete"'
    if state.previous_feelings:
        yield _fact("previous feelings", *state.previous_feelings)
    for group, held in state.previous_mechanics.items():
        yield _fact("previous group", group, *as_list(held))
    for held in state.mechanics.values():
        ids = list(dict.fromkeys(as_list(held)))
        if ids != [id for id in palette.blocks() if id in ids]:
            yield _fact("block order", *ids)


def _test(key: str, test: PartTest) -> list[str]:
    if test.keys() != PartTest.__annotations__.keys():
        return [_fact("raw test", key, json_text(test))]
    under = [_fact("felt", *test["feelings"])] if test["feelings"] else []
    under += [_fact("matched", test["match"])] if test["match"] else []
    return [_fact("test", key), *(_INDENT + line for line in under + _paragraphs("note", test["note"]))]


def _feedback(entry: Feedback) -> list[str]:
    label = {"turn": "feedback", "complete": "final feedback"}.get(entry.get("kind", ""))
    if entry.keys() != Feedback.__annotations__.keys() or not label or not 0 <= entry["turn"] <= limits.NUMBER:
        return [_fact("raw feedback", json_text(entry))]
    under = _paragraphs("says", entry["narration"])
    under += [_fact("source", entry["source"])] if entry["source"] != USUAL_SOURCE else []
    return [f"{label} {entry['turn']}", *(_INDENT + line for line in under)]
