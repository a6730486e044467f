"""How the tokens of a line are read by grammar.lark, and what else follows from that file.

A line is first read by the grammar of release 1.0 alone, which is the top of the file, so nothing that is added can
change what it means. Only if that gets stuck is it read by the whole grammar. There the keywords of later forms are
terminals of their own, and a word that could be either one of them or what it was in 1.0 is tried both ways.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import lark
from lark.parsers.lalr_analysis import Shift

from cardwright.dsl import limits
from cardwright.dsl.syntax.tables import lark_parser
from cardwright.dsl.syntax.tokens import Token

Tree = lark.Tree[lark.Token]
_LATER_FORMS = "// ==== Later forms"
_LATER = "later "  # before a later form's keyword, to make it another terminal than the same word of 1.0
_END = "$END"
_MOST_READINGS = 32  # of one line at a time; the last to go are those that keep closest to 1.0
_DEEPEST = 4 * limits.NESTING  # unfinished parts of a line, which is far too deep by then

_Stack = tuple[int, ...]  # the parser's states
_Terminals = tuple[str, "_Terminals"] | None  # what each token so far was taken for, last first


@dataclass(frozen=True)
class Stuck:
    """The parser could not take the token at `index`, which is past the last one when the line stops short."""

    index: int
    expected: frozenset[str]  # keywords and signs as they are spelled, and kinds of token such as NAME


class _Parser:
    """A Lark parser that is fed our own tokens."""

    def __init__(self, text: str) -> None:
        self.bodies = dict(re.findall(r"^[^/\n].*-> *(\w+) *// under it: (\w+)", text, re.MULTILINE))
        self.starts = tuple(dict.fromkeys(("item", *self.bodies.values(), "braces")))
        self._text = text

    @cached_property
    def lark(self) -> lark.Lark:
        return lark_parser(self._text, self.starts)

    @cached_property
    def terminals(self) -> dict[str, str]:
        """By keyword or sign."""
        return {terminal.pattern.value: terminal.name for terminal in self.lark.terminals}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {terminal: word.removeprefix(_LATER) for word, terminal in self.terminals.items()}

    @cached_property
    def _table(self) -> Any:
        return self.lark.parse_interactive("", start="item").parser_state.parse_conf.parse_table

    def spelled(self, terminals: Iterable[str]) -> frozenset[str]:
        return frozenset(self._spellings.get(each, each) for each in terminals)

    def read_plainly(self, tokens: Sequence[Token], start: str) -> Tree | Stuck:
        """In one pass: a word is a keyword wherever the grammar can take that keyword."""
        state, index = self.lark.parse_interactive("", start=start), 0
        try:
            for token in tokens:
                keyword = self.terminals.get(token.key) if token.kind in ("NAME", "sign") else None
                state.feed_token(_fed(token, keyword if keyword and keyword in state.choices() else token.kind))
                index += 1
            tree: Tree = state.feed_eof()
        except lark.UnexpectedToken as error:
            return Stuck(index, self.spelled(error.expected))
        return tree

    def read_every_way(self, tokens: Sequence[Token], start: str) -> list[Tree] | Stuck:
        """Earlier readings take earlier words as 1.0 would, so a game's own name comes before a later keyword."""
        index, readings = self.advance(tokens, start)
        whole = [taken for stack, taken in readings.items() if index == len(tokens) and self._after(stack, _END)]
        return [self._tree(tokens, start, taken) for taken in whole] or Stuck(index, self.expected(readings))

    def advance(self, tokens: Sequence[Token], start: str) -> tuple[int, dict[_Stack, _Terminals]]:
        """How many tokens can be read, and the ways to read that many. Ways that meet again go on as one."""
        readings: dict[_Stack, _Terminals] = {(self._table.start_states[start],): None}
        for index, token in enumerate(tokens):
            further: dict[_Stack, _Terminals] = {}
            for stack, taken in readings.items():
                for terminal, after in self._ways(stack, token):
                    if len(further) < _MOST_READINGS and len(after) <= _DEEPEST:
                        further.setdefault(after, (terminal, taken))
            if not further:
                return index, readings
            readings = further
        return len(tokens), readings

    def expected(self, readings: dict[_Stack, _Terminals]) -> frozenset[str]:
        states = self._table.states
        return self.spelled(
            each for stack in readings for each in states[stack[-1]] if each.isupper() and self._after(stack, each)
        )

    def first_of(self, start: str) -> frozenset[str]:
        return self.spelled(filter(str.isupper, self._table.states[self._table.start_states[start]]))

    def _ways(self, stack: _Stack, token: Token) -> Iterator[tuple[str, _Stack]]:
        word = token.key if token.kind in ("NAME", "sign") else ""
        for rivals in ((self.terminals.get(word), token.kind), (self.terminals.get(_LATER + word),)):
            for terminal in filter(None, rivals):
                if after := self._after(stack, terminal):
                    yield terminal, after
                    break

    def _after(self, stack: _Stack, terminal: str) -> _Stack | None:
        """A step of Lark's tables that builds no tree, so that it costs little to take it in several ways."""
        states = self._table.states
        while step := states[stack[-1]].get(terminal):
            action, target = step
            if action is Shift:
                return (*stack, target)
            stack = stack[: len(stack) - len(target.expansion)]
            stack = (*stack, states[stack[-1]][target.origin.name][1])
            if terminal == _END and stack[-1] in self._table.end_states.values():
                return stack
        return None

    def _tree(self, tokens: Sequence[Token], start: str, taken: _Terminals) -> Tree:
        state, terminals = self.lark.parse_interactive("", start=start), []
        while taken:
            terminal, taken = taken
            terminals.append(terminal)
        for token, terminal in zip(tokens, reversed(terminals), strict=True):
            state.feed_token(_fed(token, terminal))
        tree: Tree = state.feed_eof()
        return tree


def _fed(token: Token, terminal: str) -> lark.Token:
    return lark.Token(terminal, token.text, token.column, 1, token.column, 1, token.end, token.end)


class Grammar:
    def __init__(self, text: str) -> None:
        first, _, later = text.partition(_LATER_FORMS)
        later = re.sub(r'(//.*)|"([^"]+)"', lambda found: found[1] or f'"{_LATER}{found[2]}"', _LATER_FORMS + later)
        self._first = _Parser(first)
        self._whole = _Parser(first + later) if re.sub("//.*", "", later).strip() else self._first
        self.starts = self._whole.starts
        self.bodies = self._whole.bodies  # the start symbol that reads the lines under each form that takes any
        # Trying a repair, or a keystroke in an editor, reads a file again with one line changed.
        self._remembered = lru_cache(maxsize=4096)(self._read)

    def read(self, tokens: Sequence[Token], start: str, has_body: bool = False) -> Tree | Stuck:
        """A line with lines under it is read as a form that takes them, if it can be. 1.0 refused any other."""
        return (self._remembered if len(tokens) < 100 else self._read)(tuple(tokens), start, has_body)

    def _read(self, tokens: tuple[Token, ...], start: str, has_body: bool) -> Tree | Stuck:
        def fits(tree: Tree) -> bool:
            return not has_body or tree.data in self.bodies

        first = self._first.read_plainly(tokens, start) if start in self._first.starts else Stuck(0, frozenset())
        if self._whole is self._first or (not isinstance(first, Stuck) and fits(first)):
            return first
        later = self._whole.read_every_way(tokens, start)
        if not isinstance(later, Stuck):
            return next(filter(fits, later), later[0] if isinstance(first, Stuck) else first)
        if not isinstance(first, Stuck) or first.index > later.index:
            return first
        return later if later.index > first.index else Stuck(first.index, first.expected | later.expected)

    def following(self, tokens: Sequence[Token], start: str) -> frozenset[str]:
        """What can come after some tokens, as in `Stuck.expected`; nothing if those tokens are wrong already."""
        index, readings = self._whole.advance(tokens, start)
        return self._whole.expected(readings) if index == len(tokens) else frozenset()

    @cached_property
    def keywords(self) -> frozenset[str]:
        """Every keyword and sign."""
        return frozenset(word.removeprefix(_LATER) for word in self._whole.terminals)

    @cached_property
    def first_keywords(self) -> frozenset[str]:
        """Those of 1.0. Any other is also free to be a name."""
        return frozenset(self._first.terminals)

    def words_among(self, expected: frozenset[str]) -> list[str]:
        return sorted(expected & self.keywords)

    def starters(self, start: str) -> list[str]:
        """The keywords with which a line can start."""
        return self.words_among(self._whole.first_of(start))

    @cached_property
    def reserved_starters(self) -> list[str]:
        """The words that 1.0 takes for a keyword at the start of a step, so that no procedure can have their name."""
        return sorted(self._first.first_of("step") & self.first_keywords)

    @property
    def lark(self) -> lark.Lark:
        return self._whole.lark

    def forms(self, start: str) -> set[str]:
        """The forms that a whole line can have."""
        return {str(rule.alias) for rule in self.lark.rules if rule.origin.name == start and rule.alias}


GRAMMAR = Grammar(Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"))
