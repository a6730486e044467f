"""What has to change in a game, beside its blocks, when some of them leave and others arrive."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import Report, RulesError
from cardwright.dsl.merge.canvas import read_canvas
from cardwright.dsl.merge.merged import Definition, Merged
from cardwright.dsl.spelling import fold, listed
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.incoming import starter_parts
from cardwright.export.incoming.starter_parts import Answers, Part


def block_ids_of(merged: Merged) -> list[str]:
    return list(dict.fromkeys(block.palette.id for block in merged.blocks))


def played_from(zone: Definition) -> str:
    """A zone's line, for a game that is to play cards from it."""
    return f"{_line(zone)}, played from"


class BlockChange:
    def __init__(self, merged: Merged, ids: Sequence[str], answers: Answers) -> None:
        """`ids` are the blocks that the game is to have, and `answers` what a canvas says of them."""
        self.merged, self.ids = merged, ids
        self.had = block_ids_of(merged)
        self.left = [id for id in self.had if id not in ids]
        self.added = [id for id in ids if id not in self.had]
        self._lost_rules = [rule for rule in merged.rules if rule.block and rule.block.palette.id in self.left]
        self._table_titles = {rule.title.text for rule in merged.rules if rule.block is None}
        plain = {part.title for part in starter_parts.every_part() if part.under == starter_parts.RULES and part.always}
        self.of_starter = plain <= self._table_titles

        before = read_canvas(merged.canvas, Report()).state.get("answers", {})
        # The settings of the blocks that stay are the designer's by now, whatever the answers say.
        wanted = starter_parts.parts_for(ids, dict(answers) | {id: before.get(id, {}) for id in self.had})
        had = starter_parts.parts_for(self.had, before)
        # The starter's parts that are to be written, those that are no longer wanted, and the rules among those.
        self.new = [part for part in wanted if (part not in had if self.of_starter else self._serves(part))]
        self.outdated = [part for part in had if part not in wanted]
        titles = self._table_titles - {part.title for part in wanted}
        self.needless = [
            part.title
            for part in had
            if part.under == starter_parts.RULES and part.title in titles and (part.fills or self.of_starter)
        ]

    def first_that_loads(self, load: Callable[[dict[str, str]], Checked]) -> tuple[dict[str, str], Checked]:
        """Raises RulesError.

        `load` writes the game with lines, by name, that give anew what a rule that stays, or a block that arrives, asks
        for. This finds those lines.
        """
        lost = {
            key: each
            for key, each in self.merged.definitions.items()
            if each.block and each.block.palette.id in self.left and _is_one_line(each)
        }
        again: dict[str, str] = {}
        while True:
            try:
                game = load(again)
                break
            except RulesError as error:
                mends = self._mends(error, lost)
                if mends.keys() <= again.keys():
                    raise
                again = mends | again
        chosen_before = {need.name.key for need in self.merged.needs if need.defaulted}
        for key in dict.fromkeys(need.name.key for need in game.merged.needs if need.defaulted):
            if key in lost and key not in chosen_before and not _is_library(lost[key]):
                # If it rests on more of the block that left, the default stands.
                with suppress(RulesError):
                    game = load(again | {key: _line(lost[key])})
                    again[key] = _line(lost[key])
        return again, game

    def notes(self, game: Checked, again: dict[str, str]) -> Iterator[str]:
        """The rules and the lines that left and arrived."""
        for id in self.left:
            titles = [rule.title.text for rule in self._lost_rules if rule.block and rule.block.palette.id == id]
            yield f'took out "{palette.blocks()[id].display}"' + _with_rules(titles)
        for id in self.added:
            titles = [rule.title.text for rule in game.merged.rules if rule.block and rule.block.palette.id == id]
            if titles or palette.blocks()[id].library_file:
                yield f'added "{palette.blocks()[id].display}"' + _with_rules(titles)
        yield from (f'took out the rule "{title}", as a block now does its work' for title in self.needless)
        yield from (f'added the rule "{part.title}", as no block does its work' for part in self.new if part.fills)
        yield from (f"wrote `{line}`, which other rules need" for line in again.values())

    def _mends(self, error: RulesError, lost: dict[str, Definition]) -> dict[str, str]:
        missed = (fold(found.span.text) for found in error.diagnostics if found.code == "unknown-name")
        mends = {key: _line(lost[key]) for key in missed if key in lost}
        hand = self.merged.definitions.get("hand")
        if hand and hand.line.form == "zone" and any(found.code == "no-source" for found in error.diagnostics):
            mends["hand"] = played_from(hand)
        return mends

    def _serves(self, part: Part) -> bool:
        """Whether a part is of use to a game that was never a starter."""
        if part.restates:
            old = self.merged.definitions.get(part.key.split()[-1])
            return bool(old and part.needs & set(self.added) and part.text.startswith(old.line.span.text))
        return part.title not in self._table_titles and any(
            rule.block and rule.block.palette.group.id == part.fills and rule.kind == part.key.split()[0]
            for rule in self._lost_rules
        )


def _with_rules(titles: list[str]) -> str:
    quoted = [f'"{title}"' for title in dict.fromkeys(titles)]
    return f", with the rule{'s' * (len(quoted) > 1)} {listed(quoted)}" if quoted else ""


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
