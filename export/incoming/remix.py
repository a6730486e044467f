"""A short remix that turns a game's blocks into those of a canvas."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import Report, RulesError
from cardwright.dsl.merge.canvas import read_canvas
from cardwright.dsl.merge.merged import Definition
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import fold, listed
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.formats.models import mechanics_of
from cardwright.export.formats.read import Design
from cardwright.export.incoming import draft, starter_parts
from cardwright.export.incoming.base import Base
from cardwright.export.incoming.draft import Draft, card_line, indented
from cardwright.export.incoming.variant_text import option_lines, players_lines
from cardwright.export.outgoing.canvas import narrative

_LATER_GROUPS = ("core-mechanic", "timing")
Loaded = tuple[Source, Checked]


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
        self.ids = draft.canvas_ids(design.state)
        self.had = list(dict.fromkeys(block.palette.id for block in self.merged.blocks))
        self.left = [id for id in self.had if id not in self.ids]
        self.added = [id for id in self.ids if id not in self.had]
        self.lost_rules = [rule for rule in self.merged.rules if rule.block and rule.block.palette.id in self.left]
        self.table_titles = {rule.title.text for rule in self.merged.rules if rule.block is None}
        plain = {part.title for part in starter_parts.every_part() if part.under == starter_parts.RULES and part.always}
        self.of_starter = plain <= self.table_titles

    def draft(self) -> Draft:
        again, (source, game) = self._first_that_loads()
        return Draft(source, game, tuple(self.added), tuple(self._notes(game, again)), self.base.companions)

    def _first_that_loads(self) -> tuple[dict[str, str], Loaded]:
        """Also the lines, by name, that give anew what a rule that stays, or a block that arrives, asks for."""
        lost = {
            key: each
            for key, each in self.merged.definitions.items()
            if each.block and each.block.palette.id in self.left and _is_one_line(each)
        }
        again: dict[str, str] = {}
        while True:
            try:
                loaded = self._load(again)
                break
            except RulesError as error:
                mends = self._mends(error, lost)
                if mends.keys() <= again.keys():
                    raise
                again = mends | again
        chosen_before = {need.name.key for need in self.merged.needs if need.defaulted}
        for key in dict.fromkeys(need.name.key for need in loaded[1].merged.needs if need.defaulted):
            if key in lost and key not in chosen_before and not _is_library(lost[key]):
                # If it rests on more of the block that left, the default stands.
                with suppress(RulesError):
                    loaded = self._load(again | {key: _line(lost[key])})
                    again[key] = _line(lost[key])
        return again, loaded

    def _mends(self, error: RulesError, lost: dict[str, Definition]) -> dict[str, str]:
        missed = (fold(found.span.text) for found in error.diagnostics if found.code == "unknown-name")
        mends = {key: _line(lost[key]) for key in missed if key in lost}
        hand = self.merged.definitions.get("hand")
        if hand and hand.line.form == "zone" and any(found.code == "no-source" for found in error.diagnostics):
            mends["hand"] = f"{_line(hand)}, played from"
        return mends

    def _load(self, again: dict[str, str]) -> Loaded:
        base, (new, needless) = self.base, self._parts()
        head = [f"remix {quote(self.title)} of {base.written}", *indented(self._card(new))]
        taken_out = [f"without block {palette.written(palette.blocks()[id])}" for id in self.left]
        taken_out += [f"without {quote(title)}" for title in needless]
        restated = {part.key.split()[-1] for part in new}
        staying = [id for id in self.ids if id in self.had and starter_parts.lines_under(id, new)]
        paragraphs = [
            head,
            option_lines(base.variant, base.game),
            taken_out,
            [
                *(line for key, line in again.items() if key not in restated),
                *starter_parts.lines_under(starter_parts.TABLE, new),
            ],
            draft.table_rules(new),
            [line for id in staying for line in _reopened(id, new)],
            draft.block_lines(self.added, {id: starter_parts.lines_under(id, new) for id in self.added}),
        ]
        return draft.load_draft(paragraphs, self.design.state, self.output, {base.reference: base.source})

    def _card(self, new: list[starter_parts.Part]) -> list[str]:
        lines = starter_parts.lines_under(starter_parts.CARD, new)
        if not any(part.key == "players" for part in new):
            lines += players_lines(self.base.variant)
        changes = [f"{word} {_names(ids)}" for word, ids in (("with", self.added), ("without", self.left)) if ids]
        if changes:
            lines.append(card_line("this version", f"{self.merged.title.text}, {'; '.join(changes)}"))
        return lines + [card_line("talk about", question) for question in self._new_questions()]

    def _new_questions(self) -> list[str]:
        asked = [self.base.game.say(text) for text in self.merged.card.get("talk about", ())]
        return [] if set(self.design.questions) <= set(asked) else list(self.design.questions)

    def _parts(self) -> tuple[list[starter_parts.Part], list[str]]:
        """The starter's parts that are to be written, and the titles of those that are no longer wanted."""
        before = read_canvas(self.merged.canvas, Report()).state.get("answers", {})
        # The settings of the blocks that stay are the designer's by now, whatever the answers say.
        answers = dict(self.design.state.answers) | {id: before.get(id, {}) for id in self.had}
        wanted, had = starter_parts.parts_for(self.ids, answers), starter_parts.parts_for(self.had, before)
        titles = {part.title for part in wanted}
        needless = [
            part.title
            for part in had
            if part.under == starter_parts.RULES
            and part.title in self.table_titles - titles
            and (part.fills or self.of_starter)
        ]
        if self.of_starter:
            return [part for part in wanted if part not in had], needless
        return [part for part in wanted if self._serves(part)], needless

    def _serves(self, part: starter_parts.Part) -> bool:
        """Whether a part is of use to a game that was never a starter."""
        if part.restates:
            old = self.merged.definitions.get(part.key.split()[-1])
            return bool(old and part.needs & set(self.added) and part.text.startswith(old.line.span.text))
        return part.title not in self.table_titles and any(
            rule.block and rule.block.palette.group.id == part.fills and rule.kind == part.key.split()[0]
            for rule in self.lost_rules
        )

    def _notes(self, game: Checked, again: dict[str, str]) -> Iterator[str]:
        state, (new, needless) = self.design.state, self._parts()
        if not self.left and not self.added:
            yield f"the canvas has the same blocks as {self.merged.title.text}, so the rules are unchanged"
        for id in self.left:
            titles = dict.fromkeys(r.title.text for r in self.lost_rules if r.block and r.block.palette.id == id)
            yield f'took out "{palette.blocks()[id].display}"' + _with_rules(list(titles))
        for id in (id for id in self.added if palette.blocks()[id].library_file):
            own = (rule for rule in game.merged.rules if rule.block and rule.block.palette.id == id)
            yield f'added "{palette.blocks()[id].display}"' + _with_rules([rule.title.text for rule in own])
        yield from (f'took out the rule "{title}", as a block now does its work' for title in needless)
        yield from (f'added the rule "{part.title}", as no block does its work' for part in new if part.fills)
        yield from (f"wrote `{line}`, which other rules need" for line in again.values())
        yield from draft.arrival_notes(game, self.added)
        if self.of_starter:
            yield from draft.answer_notes(state, self.ids, self.added)
        if (self.left or self.added) and state.narrative == narrative(self.base.game, state.chosen_feelings):
            yield "the narrative tells the old rules; delete its lines under `canvas`, and export will write a new one"
        else:
            yield from draft.narrative_notes(state, game)


def _with_rules(titles: list[str]) -> str:
    quoted = [f'"{title}"' for title in dict.fromkeys(titles)]
    return f", with the rule{'s' * (len(quoted) > 1)} {listed(quoted)}" if quoted else ""


def _reopened(id: str, new: list[starter_parts.Part]) -> list[str]:
    return [f"block {palette.written(palette.blocks()[id])}", *indented(starter_parts.lines_under(id, new))]


def _is_one_line(definition: Definition) -> bool:
    return not definition.line.body and fold(definition.line.span.text).startswith(definition.line.form)


def _line(definition: Definition) -> str:
    """The line that gives this name and no other."""
    line = definition.line
    if line.form not in ("zone", "track"):
        return line.span.text
    return f"{line.form} {definition.name.text}{line.span.part(line.names(0)[-1].span.end, line.span.end).text}"


def _is_library(definition: Definition) -> bool:
    return Path(definition.line.span.file).parent == palette.FOLDER
