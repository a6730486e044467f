"""A short remix that turns a game's blocks into those of a canvas."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.spelling import listed
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.formats.models import mechanics_of
from cardwright.export.formats.read import Design
from cardwright.export.incoming import draft, own_cards, starter_parts
from cardwright.export.incoming.base import Base
from cardwright.export.incoming.block_change import BlockChange
from cardwright.export.incoming.draft import Draft, card_line, indented
from cardwright.export.incoming.notes import (
    FOR_A_NEW_NARRATIVE,
    Notes,
    answer_notes,
    block_names,
    narrative_notes,
    open_questions,
)
from cardwright.export.incoming.variant_text import option_lines, players_lines
from cardwright.export.outgoing.canvas import narrative

_LATER_GROUPS = ("core-mechanic", "timing")


def remix(design: Design, base: Base, title: str, output: Path) -> Draft:
    """Raises RulesError if the game does not hold together with these blocks."""
    return _Remix(design, base, title, output).draft()


def brought_up_to_date(design: Design, known: Base) -> tuple[Design, list[str]]:
    """A known game's download, with the game's blocks in the groups that early releases left empty; and a note."""
    empty = [group for group in _LATER_GROUPS if group not in design.state.mechanics]
    ids = list(dict.fromkeys(block.palette.id for block in known.game.merged.blocks if block.palette.group.id in empty))
    state = design.state.model_copy(update={"mechanics": design.state.mechanics | mechanics_of(ids)})
    note = f"kept {_names(ids)}, which downloads from early releases of boardgameBuilder do not list"
    return replace(design, state=state), [note] if ids else []


def _names(ids: Sequence[str]) -> str:
    return listed(palette.blocks()[id].display for id in ids)


class _Remix:
    def __init__(self, design: Design, base: Base, title: str, output: Path) -> None:
        self.design, self.base, self.title, self.output = design, base, title, output
        self.merged = base.game.merged
        self.labels: list[str] = []  # blocks that arrive without their rules, which do not fit the game's cards
        self.worth: tuple[str, str] | None = None
        self._plan()

    def _plan(self) -> None:
        state = self.design.state
        ruled = [id for id in draft.canvas_ids(state) if id not in self.labels]
        self.change = BlockChange(self.merged, ruled, state.answers)
        self.ids, self.left, self.added = self.change.ids, self.change.left, self.change.added

    def draft(self) -> Draft:
        again, game = self._first_that_fits()
        questions = [*self._questions_of_cards(), *open_questions(game, self.added)]
        notes = Notes.of([self._got()], questions, details=self._details(game, again))
        return Draft(game.merged.source, game, tuple(self.added), notes, self.base.companions)

    def _first_that_fits(self) -> tuple[dict[str, str], Checked]:
        """Raises RulesError."""
        try:
            return self.change.first_that_loads(self._load)
        except RulesError as error:
            if unfit := own_cards.unfit_blocks(self.added, error):
                self.labels, self.worth = self.labels + unfit, None
                self._plan()
            elif own_cards.lacks_worth(error) and not self.worth:
                self.worth = own_cards.worth_of(self.base.game)
            else:
                raise
        return self._first_that_fits()

    def _questions_of_cards(self) -> Iterator[str]:
        if self.labels:
            its, it = ("Their", "them") if len(self.labels) > 1 else ("Its", "it")
            yield (
                f"what should {block_names(self.labels)} do with your cards? {its} ready-made rules need a standard "
                f"deck. Until you write rules for {it}, nothing"
            )
        if self.worth:
            yield f"What is a card worth? For now: {self.worth[1]} The rules call this `worth`"

    def _load(self, again: dict[str, str]) -> Checked:
        base, new, needless = self.base, self.change.new, self.change.needless
        head = [f"remix {quote(self.title)} of {base.written}", *indented(self._card(new))]
        taken_out = [f"without block {palette.written(palette.blocks()[id])}" for id in self.left]
        taken_out += [f"without {quote(title)}" for title in needless]
        restated = {part.key.split()[-1] for part in new}
        staying = [id for id in self.ids if id in self.change.had and starter_parts.lines_under(id, new)]
        paragraphs = [
            head,
            option_lines(base.variant, base.game),
            taken_out,
            [
                *(line for key, line in again.items() if key not in restated),
                *starter_parts.lines_under(starter_parts.TABLE, new),
                *(self.worth or ())[:1],
            ],
            draft.table_rules(new),
            [line for id in staying for line in _reopened(id, new)],
            draft.block_lines(self.added, {id: starter_parts.lines_under(id, new) for id in self.added}, self.labels),
        ]
        return draft.load_draft(paragraphs, self.design.state, self.output, {base.reference: base.source})[1]

    def _card(self, new: list[starter_parts.Part]) -> list[str]:
        lines = starter_parts.lines_under(starter_parts.CARD, new)
        if not any(part.key == "players" for part in new):
            lines += players_lines(self.base.variant)
        changes = [f"{word} {_names(ids)}" for word, ids in self._changes()]
        if changes:
            lines.append(card_line("this version", f"{self.merged.title.text}, {'; '.join(changes)}"))
        return lines + [card_line("talk about", question) for question in self._new_questions()]

    def _changes(self) -> list[tuple[str, list[str]]]:
        return [(word, ids) for word, ids in (("with", self.added + self.labels), ("without", self.left)) if ids]

    def _new_questions(self) -> list[str]:
        asked = [self.base.game.say(text) for text in self.merged.card.get("talk about", ())]
        return [] if set(self.design.questions) <= set(asked) else list(self.design.questions)

    def _got(self) -> str:
        changes = " and ".join(f"{word} {block_names(ids)}" for word, ids in self._changes())
        return f"you get a remix of {self.merged.title.text}, {changes or 'with the same blocks and the same rules'}"

    def _details(self, game: Checked, again: dict[str, str]) -> Iterator[str]:
        state = self.design.state
        yield from self.change.notes(game, again)
        if self.change.of_starter:
            yield from answer_notes(state, self.ids, self.added)
        if (self.left or self.added) and state.narrative == narrative(self.base.game, state.chosen_feelings):
            yield f'"How our game plays" still tells the old rules. {FOR_A_NEW_NARRATIVE}'
        else:
            yield from narrative_notes(state, game)


def _reopened(id: str, new: list[starter_parts.Part]) -> list[str]:
    return [f"block {palette.written(palette.blocks()[id])}", *indented(starter_parts.lines_under(id, new))]
