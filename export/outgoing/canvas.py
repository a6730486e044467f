"""A game's canvas: its blocks, its `canvas` section, and what follows from its rules."""

import re
from collections.abc import Sequence

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import Diagnostic, Report, Span
from cardwright.dsl.merge.canvas import Canvas, feelings, read_canvas
from cardwright.dsl.merge.merged import Block, Merged
from cardwright.dsl.spelling import listed
from cardwright.dsl.syntax.parser import every_line
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.rulebook import rulebook
from cardwright.export.formats.models import SavedState, mechanics_of
from cardwright.export.formats.prose import one_line
from cardwright.export.formats.repair import Repairs, repair
from cardwright.export.outgoing.answers import derived_answers, measured

FEELINGS_LEAD = "We want it to feel"


def saved_state(game: Checked, report: Report, *, brief: bool = False) -> SavedState:
    """Mistakes go to the report. `brief` leaves the rules' sentences out of a narrative that is written here."""
    canvas = read_canvas(game.merged.canvas, report)
    raw = canvas.state | {
        "mechanics": mechanics_of(_blocks(game.merged, canvas, report)),
        "answers": _answers(game, canvas, report),
    }
    raw.setdefault("narrative", narrative(game, canvas.state.get("chosenFeelings", ()), brief=brief))
    repairs = Repairs()
    state = repair(raw, repairs)
    if repairs.dropped:  # only a `raw` line can hold such a thing
        lines = [line for line in game.merged.canvas if line.span.text.lower().startswith("raw")]
        problem = f"boardgameBuilder could not use {'; nor '.join(repairs.dropped)}"
        report.error(lines[0].span if lines else game.merged.title.span, "unusable-canvas", problem)
    _check_later_use(game.merged, state, report)
    return state


def _check_later_use(merged: Merged, state: SavedState, report: Report) -> None:
    """What Open game lets through, and its user then runs into."""

    def line_with(words: str) -> Span:
        spans = (line.span for line, _ in every_line(merged.canvas) if words in line.span.text.lower())
        return next(spans, merged.title.span)

    if state.locked and not any(entry.get("kind") == "complete" for entry in state.turn_history):
        problem = "boardgameBuilder locks a design that is marked complete, and without final feedback cannot unlock it"
        fix = "to go on designing there, take this line out"
        report.add(Diagnostic(line_with("marked"), "locked-canvas", problem, fix, "note"))
    copied = [test.get("note", "") for key, test in state.tests.items() if key in palette.data()["part_test_keys"]]
    copied += [entry.get("narration", "") for entry in state.turn_history]
    if any(re.search("```json$", text, re.MULTILINE) for text in copied):
        problem = "boardgameBuilder cannot open a design that it saved with this line in a test or in its feedback"
        report.warn(line_with("```json"), "fence", problem, "take out the three backticks")


def _blocks(merged: Merged, canvas: Canvas, report: Report) -> list[str]:
    held: dict[palette.Group, Block] = {}
    ids = set()
    for block in merged.blocks:
        group = block.palette.group
        first = held.setdefault(group, block)
        if group.multi or first.palette == block.palette:
            ids.add(block.palette.id)
            continue
        where = f"line {first.span.line}" + ("" if first.span.file == block.span.file else f" of {first.span.file}")
        problem = (
            f'a canvas holds one block under {group.display}, and this game has both "{block.palette.display}" '
            f'and "{first.palette.display}" ({where})'
        )
        fix = f"put the rules of both in one block, or add `without block {first.palette.display}`"
        report.error(block.span, "crowded-group", problem, fix)
    return [id for id in dict.fromkeys([*canvas.block_order, *palette.blocks()]) if id in ids]


def _answers(game: Checked, canvas: Canvas, report: Report) -> dict[str, dict[str, str]]:
    answers = {} if canvas.closed else derived_answers(game)
    for block, given in canvas.state.get("answers", {}).items():
        answers[block] = answers.get(block, {}) | given
    for (block, question), span in canvas.answered.items():
        fitting = measured(game, block, question)
        if fitting and answers[block][question] not in fitting:
            problem = f'this answer is exported as it stands, though the rules make {question} "{fitting[0]}"'
            report.add(Diagnostic(span, "stale-answer", problem, severity="note"))
    return answers


def narrative(game: Checked, chosen_feelings: Sequence[str], *, brief: bool = False) -> str:
    """The rulebook for the box "How our game plays", in which each block and feeling has its `@` tag."""
    untagged = dict.fromkeys(block.palette.display for block in game.merged.blocks)
    paragraphs = []
    for step in rulebook(game):
        names = dict.fromkeys(rule.block.palette.display for rule in step.rules if rule.block)
        heading = step.title + (f" ({_tags(list(names))})" if names else "")
        paragraphs.append(heading if brief else f"{heading}: {step.text}")
        untagged = {name: None for name in untagged if name not in names}
    if untagged:
        paragraphs.append(f"It {'also ' if paragraphs else ''}has {_tags(list(untagged))}.")
    if chosen_feelings:
        paragraphs.append(f"{FEELINGS_LEAD} {_tags([feelings()[id] for id in chosen_feelings])}.")
    # Save game copies the narrative into its Markdown as it is, and a fence there spoils the file.
    return "\n\n".join(one_line(paragraph).replace("```", "'''") for paragraph in paragraphs)


def _tags(names: Sequence[str]) -> str:
    return listed(f"@{name}" for name in names)
