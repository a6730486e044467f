"""Writing a change of blocks into a game's text, so that taking it back leaves no trace."""

from collections.abc import Sequence

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import load_rules
from cardwright.dsl.merge.merge import TABLE
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.tree import Line, phrase
from cardwright.dsl.tools.rules_text import RulesText, last_row, opening
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.incoming import draft, own_cards, starter_parts
from cardwright.export.incoming.block_change import BlockChange, played_from
from cardwright.export.incoming.starter_parts import Part
from cardwright.workbench.remix.change import without_examples
from cardwright.workbench.remix.subject import Subject, at_the_end, own_line
from cardwright.workbench.remix.switches import switched_off

_LABEL = "  # only a label, until you indent rules under it"


def taken_out(text: RulesText, block: palette.PaletteBlock) -> Line | None:
    """The last line of the file that takes a block out."""
    return next(reversed(_naming(text, block, "without_block")), None)


def _naming(text: RulesText, block: palette.PaletteBlock, *forms: str) -> list[Line]:
    return [
        item for item in text.items if item.form in forms and palette.find(phrase(item.parts[0]).span.text) == block
    ]


def _holders(text: RulesText, block: palette.PaletteBlock) -> list[Line]:
    """The items that bring a block, or add to it, since it was last taken out."""
    gone = taken_out(text, block)
    return [item for item in _naming(text, block, "block", "use") if not gone or item.span.line > gone.span.line]


def _is_taken_out(text: RulesText, item: Line) -> bool:
    block = palette.find(phrase(item.parts[0]).span.text) if item.form in ("block", "use") else None
    return block is not None and item not in _holders(text, block)


def _kept_for(block: palette.PaletteBlock) -> str:
    return f'  # kept from "{block.display}"'


def _same(text: RulesText, line: Line, rows: Sequence[str]) -> bool:
    return [row.strip() for row in text.written(line)] == [row.strip() for row in rows]


class BlockWriter:
    """Each step takes a text and gives the next."""

    def __init__(self, subject: Subject, change: BlockChange) -> None:
        self.subject, self.change, self.first = subject, change, subject.first
        self.worth: str | None = None  # in words: what it has given the blocks in place of a card's rank
        text = subject.text
        for id in change.left:
            text = self._drop(text, palette.blocks()[id])
        for part in change.outdated:
            text = self._retire(text, part)
        whole = set()
        for block in (palette.blocks()[id] for id in change.added):
            back = self._bring_back(text, block)
            whole |= {block.id} if back else set()
            text = back or self._add(text, block)
        for part in (part for part in change.new if part.under not in whole):
            text = self._put(text, part)
        self._text = self._without_empty_blocks(text)

    def text(self, again: dict[str, str]) -> RulesText:
        text = self._text
        for key, line in again.items():
            block = self.change.merged.definitions[key].block
            if block and block.palette.id in self.change.left:
                gone = taken_out(text, block.palette)
                row = [line + _kept_for(block.palette)]
                text = text.after(gone, row, apart=False) if gone else at_the_end(text, row)
            else:
                own = self._in_force(text, line)
                text = text.replaced(own.span, line) if own else at_the_end(text, [line])
        return text

    def load(self, again: dict[str, str]) -> Checked:
        """Raises RulesError."""
        try:
            return self._loaded(self.text(again))
        except RulesError as error:
            if not (self._drop_idle_without(error) or self._give_worth(error)):
                raise
        return self.load(again)

    def _drop_idle_without(self, error: RulesError) -> bool:
        """A `without` line goes when the rule that it took out has left with a block."""
        lost = {each.span.source_line for each in error.diagnostics if each.code == "unknown-title"}
        idle = [line for line in self._text.lines() if line.form == "without" and line.span.source_line in lost]
        if idle:
            self._text = self._text.without(idle[0])
        return bool(idle)

    def _give_worth(self, error: RulesError) -> bool:
        if self.worth or not own_cards.lacks_worth(error):
            return False
        line, self.worth = own_cards.worth_of(self.subject.game)
        self._text = at_the_end(self._text, [line])
        return True

    def tidied(self, text: RulesText) -> RulesText:
        """Without what only a block that has left needed: a hand that is played from, and a card's worth."""
        if not self.change.left:
            return text
        own, was = self._in_force(text, "zone hand"), self.subject.first_merged.definitions.get("hand")
        if own and was and own.span.text == played_from(was):
            is_own = self.subject.owns(was.line.span)
            text = self._if_it_loads(text.replaced(own.span, was.line.span.text) if is_own else text.without(own), text)
        if worth := next((item for item in text.items if text.written(item)[0].endswith(own_cards.NO_RANKS)), None):
            text = self._if_it_loads(text.without(worth), text)
        return text

    def _if_it_loads(self, text: RulesText, otherwise: RulesText) -> RulesText:
        try:
            self._loaded(text)
        except RulesError:
            return otherwise
        return text

    def _loaded(self, text: RulesText) -> Checked:
        return load_rules(self.subject.source_of(without_examples(text).text))

    def _drop(self, text: RulesText, block: palette.PaletteBlock) -> RulesText:
        """What only brings in a block is deleted. What a designer wrote stays, and a line takes it out."""
        holders, about = _holders(text, block), self._lines_about(text, block)
        brought = all(self.subject.owns(each.span) for each in self.change.merged.blocks if each.palette == block)
        found = _holders(self.first, block)
        if found:
            spare = not about and [self.first.written(each) for each in found] == list(map(text.written, holders))
        else:
            spare = all(line.form in ("setting", "without") for line in about)
        if brought and spare and len(holders) == 1 and all(self._is_stock(text, line) for line in holders[0].body):
            for row in sorted((line.span.line for line in (*holders, *about)), reverse=True):
                text = text.without(text.line_at(row))
            return text
        floor = max((text.header, *holders, *(line for line in about if line.form != "without")), key=last_row)
        if (gone := taken_out(self.first, block)) and (back := text.put_back(self.first, gone, last_row(floor))):
            return back
        floor = next(item for item in text.items if last_row(item) >= last_row(floor))
        return text.after(floor, [f"without block {palette.written(block)}"], apart=True)

    def _lines_about(self, text: RulesText, block: palette.PaletteBlock) -> list[Line]:
        """The file's lines, outside a block, that replace, extend or take out what it has."""
        merged = self.change.merged
        rules = (*merged.rules, *merged.removed_rules)
        titles = {rule.title.key for rule in rules if rule.block and rule.block.palette == block}
        names = {key for key, each in merged.definitions.items() if each.block and each.block.palette == block}
        inside = _naming(text, block, "block", "use")

        def is_about(line: Line) -> bool:
            if line.form in ("rule", "whenever", "extend", "without"):
                return line.text(0 if line.form == "without" else 1).key in titles
            named = ("setting", "value", "value_of", "kind", "procedure", "combination", "ranking")
            return line.form in named and line.name(0).key in names

        items = (item for item in text.items if item not in inside and not _is_taken_out(text, item))
        return [line for item in items for line in (item, *item.body) if is_about(line)]

    def _is_stock(self, text: RulesText, line: Line) -> bool:
        return line.form == "setting" or any(_same(text, line, part.lines) for part in starter_parts.every_part())

    def _bring_back(self, text: RulesText, block: palette.PaletteBlock) -> RulesText | None:
        """With a block as the game had it, if it ever did."""
        gone, found = taken_out(text, block), _holders(self.first, block)
        back = text.without(gone) if gone else text.put_back(self.first, found[0]) if len(found) == 1 else None
        while back:
            kept = (item for item in back.items if back.written(item)[0].endswith(_kept_for(block)))
            if (line := next(kept, None)) is None:
                break
            back = back.without(line)
        return back

    def _add(self, text: RulesText, block: palette.PaletteBlock) -> RulesText:
        line = f"use {palette.used(block)}" if block.library_file else f"block {palette.written(block)}{_LABEL}"
        return at_the_end(text, [line], ("use", "block"))

    def _in_force(self, text: RulesText, like: str) -> Line | None:
        """The file's line that opens like this, unless it is in a block that has been taken out."""
        line = own_line(text, like)
        parent = line and text.parent(line)
        return None if parent and _is_taken_out(text, parent) else line

    def _retire(self, text: RulesText, part: Part) -> RulesText:
        """Take out a starter's part that is no longer wanted, unless the designer has made it their own."""
        own, found = self._in_force(text, part.lines[0]), self.subject.first_line(part.lines[0])
        needless = part.title in self.change.needless
        as_found = found is not None and _same(self.first, found, part.lines)
        if own and _same(text, own, part.lines) and (needless or not as_found or part.under in palette.blocks()):
            if found and not as_found and not found.body and not own.body and not needless:
                return text.replaced(own.span, found.span.text)
            if not any(new.key == part.key and new.under == part.under for new in self.change.new):
                return text.without(own)
        return switched_off(self.subject, text, part.title, text.header) if needless else text

    def _put(self, text: RulesText, part: Part) -> RulesText:
        if part.title and (off := own_line(text, f'without "{part.title}"')) and part.under == starter_parts.RULES:
            return text.without(off)
        own, found = self._in_force(text, part.lines[0]), self.subject.first_line(part.lines[0])
        if own and not found and self._is_inherited(part):
            return text.without(own)
        if own and not own.body and len(part.lines) == 1:
            return text if _same(text, own, part.lines) else text.replaced(own.span, part.text)
        if own and _same(text, own, part.lines):
            return text
        text = text.without(own) if own else text
        if found and _same(self.first, found, part.lines) and (back := text.put_back(self.first, found)):
            return back
        if part.under == starter_parts.CARD:
            return text.under(text.header, part.lines)
        if part.under == starter_parts.TABLE:
            return at_the_end(text, part.lines)
        if part.under == starter_parts.RULES:
            table = own_line(text, f"block {TABLE}")
            return text.under(table, part.lines) if table else at_the_end(text, draft.table_rules([part]))
        block = palette.blocks()[part.under]
        if holders := _holders(text, block):
            return text.under(holders[-1], part.lines)
        return at_the_end(text, [f"block {palette.written(block)}", *draft.indented(part.lines)])

    def _is_inherited(self, part: Part) -> bool:
        base = self.subject.base
        spans = [base.players.span, *(each.line.span for each in base.definitions.values())] if base else []
        return any(span.text == part.text for span in spans)

    def _without_empty_blocks(self, text: RulesText) -> RulesText:
        """A line that only opened a block for parts that have now gone."""
        emptied = {opening(item.span.text) for item in self.subject.text.items if item.form == "block" and item.body}
        inherited = {block.palette for block in self.subject.base.blocks} if self.subject.base else set()
        for item in reversed([item for item in text.items if item.form == "block" and not item.body]):
            name = phrase(item.parts[0]).span.text
            if opening(item.span.text) in emptied and (fold(name) == TABLE or palette.find(name) in inherited):
                text = text.without(item)
        return text
