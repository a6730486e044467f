"""What an editor asks about a file that may be half written: what is this, where is it from, what can come next."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from cardwright.blocks import palette
from cardwright.dsl import limits
from cardwright.dsl.check import builtin_names
from cardwright.dsl.check.cards import RANKS, SUITS
from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import Report, RulesError, Span
from cardwright.dsl.merge.cards import card_name
from cardwright.dsl.merge.merge import merge
from cardwright.dsl.merge.merged import Merged
from cardwright.dsl.recovery.vocabulary import code_words
from cardwright.dsl.source import Source, bundled_games
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.indentation import indent_of
from cardwright.dsl.syntax.keywords import BUILT_IN, CARD_LABELS, PHRASEBOOK
from cardwright.dsl.syntax.parser import every_line, parse
from cardwright.dsl.syntax.tokens import Token, tokens, unquote
from cardwright.dsl.syntax.tree import Line, Name, Phrase
from cardwright.dsl.tools.symbols import CardSymbols, Symbol

_NAMING = ("let", "pick", "for_each")
_IMPLIED = {
    "play": ("card", "played"),
    "choose": ("chosen",),
    "once_chosen": ("chosen",),
    "roll": ("rolled",),
    "roll_dice": ("rolled",),
    "make": ("made",),
}
_SECTIONS = ("card", "every_card")
_DRAW = Symbol("draw", "procedure", None, "Moves cards off the top of `deck` to `hand`. For example: draw 2")
# The words after which a name is that of a move or a phase.
_BEFORE_MOVES = ("before", "after", "answers", "forbid", "during", "phase", "action", "reaction", "round")


class Document:
    """Lines and columns count from 1."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.texts = split_lines(source.text)
        self.lines: tuple[Line, ...] = ()
        self.merged: Merged | None = None
        with suppress(RulesError), limits.room_to_nest():
            self.lines = parse(source, Report())
            self.merged = merge(source, Report())

    @cached_property
    def _cards(self) -> CardSymbols:
        return CardSymbols(self.merged)

    def symbol_at(self, line: int, column: int) -> tuple[Span, Symbol] | None:
        text = self.texts[line - 1]
        found = [token for token in tokens(text) if token.kind != "comment"]
        under = [token for token in (*code_words(text), *found) if token.column <= column < token.end]
        under += [token for token in found if token.end == column]
        if not under:
            return None
        token, above = under[0], self._above(line, indent_of(text, found[0].column))
        here = next((each for each, _ in every_line(self.lines) if each.span.line == line), None)
        key = fold(unquote(token.text) if token.kind == "STRING" else token.text)
        entry = PHRASEBOOK.get((_start(above), token.key)) if token == found[0] else None
        symbol = Symbol(token.text, "keyword", None, f"{entry.meaning} For example: {entry.example}") if entry else None
        symbol = symbol or (self._referred_to(here, token) if here else None)
        if symbol is None and token.kind == "STRING":
            of_a_card = any(before.key == "card" and after == token for before, after in pairwise(found))
            symbol = self._cards.called(unquote(token.text)) if of_a_card else None
            symbol = symbol or next((each for each in self._titles() if fold(each.name) == key), None)
        elif symbol is None and here and here.form == "traits":
            symbol = next((each for each in self._of_cards() if fold(each.name) == key), None)
        elif symbol is None:
            named = [*self._locals(above, line), *self._definitions(), *self._built_in(), *self._of_cards(), _DRAW]
            moves = list(self._moves())
            ranked = (
                moves + named if _names_a_move(found[: found.index(token)] if token in found else []) else named + moves
            )
            symbol = next((each for each in ranked if fold(each.name) == key), None)
        return (Span(self.source.name, line, token.column, token.end, text), symbol) if symbol else None

    def completions(self, line: int, column: int) -> tuple[int, list[Symbol]]:
        """The column where the word being typed starts, and what may stand there."""
        before = self.texts[line - 1][: column - 1]
        found = tokens(before)
        above = self._above(line, indent_of(before, found[0].column if found else column))
        if found and found[-1].kind == "comment":
            return column, []
        if found and found[-1].kind == "unclosed":
            brace = before.rfind("{")
            if brace > max(found[-1].column - 1, before.rfind("}")):
                known = [each for each in self._definitions() if each.kind in ("setting", "value", "kind")]
                if found[0].key == "announce":
                    return brace + 2, list(self._names(above, line))
                return brace + 2, [*(self._cards.attributes() if _section(above) else ()), *known]
            if found[1:] and found[-2].key == "card":
                return found[-1].column + 1, list(self._cards.names())
            return found[-1].column + 1, list(self._titles()) if found[0].key in ("without", "extend") else []
        keys = [token.key for token in found]
        lead = 2 if keys[:2] == ["without", "block"] else 1 if keys[:1] in (["block"], ["use"]) else 0
        if lead and found[lead - 1].end < column and all(token.kind != "STRING" for token in found):
            offered = [_block(name, used=keys[0] == "use") for name in palette.names()]
            return found[lead].column if found[lead:] else column, offered
        if len(found) > 1 and keys[-1] == "-" and found[-2].end == column - 1 and found[-2].kind == "NAME":
            column = found.pop().column
        if found and found[-1].end == column and found[-1].kind in ("NAME", "CARD", "INT"):
            column = found.pop().column
        return column, list({each.name: each for each in self._next(found, above, line)}.values())

    def _next(self, found: list[Token], above: list[Line], line: int) -> Iterator[Symbol]:
        start = _start(above)
        expected = GRAMMAR.following(found, start)
        for word in filter(str.isalpha, GRAMMAR.words_among(expected)):
            entry = None if found else PHRASEBOOK.get((start, word))
            yield Symbol(word, "keyword", None, entry.meaning if entry else "")
        if "NAME" not in expected:
            return
        if start == "info":
            yield from (Symbol(label, "keyword") for label in CARD_LABELS if not found)
        elif start == "card_part" and not (found and found[0].key in GRAMMAR.starters(start)):
            naming = not found or found[-1].key == ","
            yield from self._cards.attributes() if naming else ()
            attributes = {each.name for each in self._cards.attributes()}
            latest = next((fold(token.text) for token in reversed(found) if fold(token.text) in attributes), "")
            yield from self._cards.tags(latest)
        elif start == "card_part" and (len(found) == 1 and found[0].key != "whenever"):
            return
        elif start == "card_part" and _names_a_moment(found):
            yield from (Symbol(word, "keyword") for word in ("turn", "round", "action") if found[1].key != "this")
            yield from self._moves()
        elif not found:
            yield from (each for each in (_DRAW, *self._definitions()) if each.kind == "procedure" and start == "step")
        elif found[-1].key == "its":
            yield from self._cards.attributes()
            yield from (each for each in self._definitions() if each.kind in ("track", "zone", "value"))
        elif found[0].key == "every":
            yield from self._cards.tags()
            yield from (each for each in self._definitions() if each.kind == "kind")
        elif found[0].key == "remix":
            yield from (Symbol(name, "game") for name in bundled_games())
        elif start != "card_part" and _names_a_move(found):
            yield from self._moves()
        else:
            yield from self._names(above, line)

    def _names(self, above: list[Line], line: int) -> Iterator[Symbol]:
        """What an expression can name. Of two with one name, the later hides the earlier."""
        yield from self._of_cards()
        yield from self._built_in()
        yield from (each for each in self._definitions() if each.kind != "procedure")
        yield from self._locals(above, line)

    def _of_cards(self) -> list[Symbol]:
        return [*self._cards.words(), *self._cards.attributes(), *self._cards.tags()]

    def _above(self, line: int, indent: int) -> list[Line]:
        """The lines that a line with this indent is under, outermost first."""
        found: list[Line] = []
        lines = self.lines
        while earlier := [each for each in lines if each.span.line < line]:
            if indent_of(earlier[-1].span.source_line, earlier[-1].span.column) >= indent:
                break
            found.append(earlier[-1])
            lines = earlier[-1].body
        return found

    def _referred_to(self, line: Line, token: Token) -> Symbol | None:
        """The file or the block that a word of a `remix`, `from`, `use` or `block` line names."""
        part = line.parts[1 if line.form == "remix" else 0] if line.parts else None
        if part is None or not part.span.column <= token.column < part.span.end:
            return None
        if line.form in ("remix", "use_from") and isinstance(part, Name | tree.Text):
            link = self.source.links.get(part.text)
            return Symbol(part.text, "game", link.start, link.name) if link else None
        if isinstance(part, Phrase) and part.form == "palette" and palette.find(part.span.text):
            return _block(part.span.text)
        return None

    def _locals(self, above: list[Line], line: int) -> Iterator[Symbol]:
        """Nearest first."""
        for outer in reversed(above):
            earlier = [each for each in outer.body if each.span.line <= line and each.form != "for_each"]
            for each in (*reversed(earlier), outer):
                if each.form in _NAMING:
                    yield Symbol(each.name(0).text, "local", each.name(0).span)
                yield from (Symbol(name, "local", each.span, BUILT_IN[name]) for name in _IMPLIED.get(each.form, ()))
            for part in outer.parts[1::2] if outer.form == "procedure" else ():
                yield from (Symbol(name.text, "local", name.span) for name in tree.names(part))
            if outer.form in ("at_moment", "aura") or tokens(outer.span.text)[0].key == "reaction":
                yield Symbol("actor", "local", None, BUILT_IN["actor"])
        if section := _section(above):
            own = self._cards.called(card_name(section.parts[0]).text) if section.form == "card" else None
            for word in ("this", "its"):
                about = BUILT_IN[word] + (f"\n\n{own.about}" if own else "")
                yield replace(own, name=word, about=about) if own else Symbol(word, "local", section.span, about)

    def _definitions(self) -> Iterator[Symbol]:
        if self.merged is None:
            return
        for each in self.merged.definitions.values():
            yield Symbol(each.name.text, each.form.removesuffix("_of"), each.name.span)
        yield from (Symbol(need.name.text, "value", need.name.span, need.question.text) for need in self.merged.needs)
        for line in self.merged.cards.body if self.merged.cards else ():
            given = (line.parts[0], *tree.phrase(line.parts[1]).parts) if line.form == "attribute" else ()
            for part in line.parts[1:2] if line.form == "add_card" else given:
                if isinstance(part, Name):
                    yield Symbol(part.text, "kind", part.span)

    def _moves(self) -> Iterator[Symbol]:
        for rule in self.merged.rules if self.merged else ():
            if rule.kind in ("action", "reaction", "phase"):
                about = " ".join(text.text for text in rule.sentences)
                yield Symbol(rule.names[0].text, "phase" if rule.kind == "phase" else "move", rule.names[0].span, about)

    def _titles(self) -> Iterator[Symbol]:
        for rule in (*self.merged.rules, *self.merged.removed_rules) if self.merged else ():
            yield Symbol(rule.title.text, "rule", rule.title.span, " ".join(text.text for text in rule.sentences))

    def _built_in(self) -> Iterator[Symbol]:
        words = list(builtin_names.ALL)
        cards = self.merged.cards if self.merged else None
        if cards.name(0).key != "custom" if cards else not self._cards.cards:
            words += [*RANKS, *SUITS, "rank", "suit"]
        return (Symbol(word, "built-in", None, BUILT_IN.get(word, "")) for word in words)


def _start(above: list[Line]) -> str:
    return GRAMMAR.bodies.get(above[-1].form, "step") if above else "item"


def _section(above: list[Line]) -> Line | None:
    return next((line for line in above if line.form in _SECTIONS), None)


def _names_a_moment(before: list[Token]) -> bool:
    """After `before my`, or after `after this is played as`."""
    keys = [token.key for token in before]
    return keys[0] in ("before", "after") and "while" not in keys and (keys[1] in ("my", "any") or "as" in keys)


def _names_a_move(before: list[Token]) -> bool:
    """Whether a name that comes after these tokens is that of a move or a phase."""
    keys = [token.key for token in before if token.key in GRAMMAR.keywords and token.key not in (",", ":", "extend")]
    return bool(keys) and (keys[-1] in _BEFORE_MOVES or keys[-2:] == ["moves", "are"])


def _block(name: str, *, used: bool = False) -> Symbol:
    block = palette.find(name)
    assert block is not None
    file = block.library_file
    about = f"A block of boardgameBuilder's group {block.group.display}. "
    about += f"`use {palette.used(block)}` brings in its rules." if file else "The library has no rules for it."
    return Symbol(
        palette.used(block) if used and block.was_label else name,
        "block",
        Span(str(file), 1, 1, 1) if file else None,
        about,
    )
