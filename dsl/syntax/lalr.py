"""Reading a line's tokens with the tables that Lark makes of a grammar, in one way or in every way."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, cast

import lark
from lark.grammar import Rule
from lark.parse_tree_builder import ParseTreeBuilder

from cardwright.dsl import limits
from cardwright.dsl.records import record
from cardwright.dsl.syntax.tables import Tables, tables_for
from cardwright.dsl.syntax.tokens import Token

Tree = lark.Tree[lark.Token]
LATER = "later "  # before a later form's keyword, to make it another terminal than the same word of 1.0
_END = "$END"
_MOST_READINGS = 32  # of one line at a time; the last to go are those that keep closest to 1.0
_DEEPEST = 4 * limits.NESTING  # unfinished parts of a line, which is far too deep by then
_TALLEST = 2 * limits.NESTING  # of a tree. Python frees one by recursion, for which a browser has little stack
TOO_DEEP = "too_deep"  # the form of what stands for the parts of a taller one
# `lower of a and b` and `piles of a except b` also read as uses of a game's own values, with other parts.
_KEYWORD_FIRST = ("lower", "higher", "piles")

_Stack = tuple[int, ...]  # the parser's states
_Trail = list[tuple[str, int]]  # what a token was taken for, and the entry of the token before it, or -1


@record
class Stuck:
    """The parser could not take the token at `index`, which is past the last one when the line stops short."""

    index: int
    expected: frozenset[str]  # keywords and signs as they are spelled, and kinds of token such as NAME


class _Reduction(NamedTuple):
    size: int
    symbol: str
    build: Callable[[list[Any]], Any] | None  # Lark's maker of the tree; None for a rule that only passes one on

    @staticmethod
    def of(rule: Rule, build: Callable[[list[Any]], Any]) -> "_Reduction":
        only = rule.expansion[0] if len(rule.expansion) == 1 and not rule.options.empty_indices else None
        passes = only and not only.name.startswith("_") and not only.is_term and rule.options.expand1 and not rule.alias
        return _Reduction(len(rule.expansion), str(rule.origin.name), None if passes else build)


class LineParser:
    """Lark's tables and tree builders for a grammar, run over our own tokens."""

    def __init__(self, text: str) -> None:
        self.bodies = dict(re.findall(r"^[^/\n].*-> *(\w+) *// under it: (\w+)", text, re.MULTILINE))
        self.starts = tuple(dict.fromkeys(("item", *self.bodies.values(), "braces")))
        self._text = text

    @cached_property
    def tables(self) -> Tables:
        return tables_for(self._text, self.starts)

    @cached_property
    def terminals(self) -> dict[str, str]:
        """By keyword or sign."""
        return self.tables.terminals

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {terminal: word.removeprefix(LATER) for word, terminal in self.terminals.items()}

    @cached_property
    def _steps(self) -> dict[int, dict[str, int | _Reduction]]:
        """For each state and symbol, the state to go to or the rule to reduce by."""
        rules = self.tables.rules
        callbacks = ParseTreeBuilder(rules, lark.Tree, maybe_placeholders=True).create_callback()
        reductions = [_Reduction.of(rule, callbacks[rule]) for rule in rules]
        return {
            state: {name: to if to >= 0 else reductions[~to] for name, to in steps.items()}
            for state, steps in self.tables.steps.items()
        }

    def spelled(self, terminals: Iterable[str]) -> frozenset[str]:
        return frozenset(self._spellings.get(each, each) for each in terminals)

    def read_plainly(self, tokens: Sequence[Token], start: str) -> Tree | Stuck:
        """In one pass: a word is a keyword wherever the grammar can take that keyword."""
        return self._build(tokens, start, None)

    def read_every_way(self, tokens: Sequence[Token], start: str) -> list[Tree] | Stuck:
        """Earlier readings take earlier words as 1.0 would, so a game's own name comes before a later keyword."""
        trail: _Trail = []
        index, readings = self.advance(tokens, start, trail)
        whole = [taken for stack, taken in readings.items() if index == len(tokens) and self._after(stack, _END)]
        trees = [cast(Tree, self._build(tokens, start, _in_order(trail, taken))) for taken in whole]
        return trees or Stuck(index, self.expected(readings))

    def advance(self, tokens: Sequence[Token], start: str, trail: _Trail) -> tuple[int, dict[_Stack, int]]:
        """How many tokens can be read, and the ways to read that many, each with its last entry in the trail.

        Ways that meet again go on as one.
        """
        readings: dict[_Stack, int] = {(self.tables.starts[start],): -1}
        for index, token in enumerate(tokens):
            further: dict[_Stack, int] = {}
            for stack, taken in readings.items():
                for terminal, after in self._ways(stack, token):
                    if len(further) < _MOST_READINGS and len(after) <= _DEEPEST and after not in further:
                        further[after] = len(trail)
                        trail.append((terminal, taken))
            if not further:
                return index, readings
            readings = further
        return len(tokens), readings

    def expected(self, readings: Iterable[_Stack]) -> frozenset[str]:
        states = self._steps
        return self.spelled(
            each for stack in readings for each in states[stack[-1]] if each.isupper() and self._after(stack, each)
        )

    def first_of(self, start: str) -> frozenset[str]:
        return self.spelled(filter(str.isupper, self._steps[self.tables.starts[start]]))

    def _ways(self, stack: _Stack, token: Token) -> Iterator[tuple[str, _Stack]]:
        word = token.key if token.kind in ("NAME", "sign") else ""
        ways = ((self.terminals.get(word), token.kind), (self.terminals.get(LATER + word),))
        for rivals in reversed(ways) if word in _KEYWORD_FIRST else ways:
            for terminal in filter(None, rivals):
                if after := self._after(stack, terminal):
                    yield terminal, after
                    break

    def _after(self, stack: _Stack, terminal: str) -> _Stack | None:
        """A step of Lark's tables that builds no tree, so that it costs little to take it in several ways."""
        while (step := self._steps[stack[-1]].get(terminal)) is not None:
            if isinstance(step, int):
                return (*stack, step)
            stack = stack[: len(stack) - step.size]
            stack = (*stack, cast(int, self._steps[stack[-1]][step.symbol]))
            if terminal == _END and stack[-1] in self.tables.ends.values():
                return stack
        return None

    def _build(self, tokens: Sequence[Token], start: str, chosen: list[str] | None) -> Tree | Stuck:
        """Lark's own loop spends most of its time on the places of parts that it then drops; this one does not."""
        table, steps = self.tables, self._steps
        states, last = [table.starts[start]], table.ends[start]
        values: list[Any] = []
        firsts: list[int] = []  # for each value, its first token
        heights = _Heights() if len(tokens) > limits.NESTING else None
        for index, token in enumerate((*tokens, None)):
            terminal = _END if token is None else chosen[index] if chosen else self._plainly(token, states[-1])
            while not isinstance(step := steps[states[-1]].get(terminal), int):
                if step is None:
                    return Stuck(index, self.spelled(filter(str.isupper, steps[states[-1]])))
                if step.build is None:
                    states[-1] = table.steps[states[-2]][step.symbol]
                else:
                    kept = len(values) - step.size
                    made, first = step.build(values[kept:]), firsts[kept] if step.size else index
                    values[kept:], firsts[kept:] = [made], [first]
                    states[kept + 1 :] = [table.steps[states[kept]][step.symbol]]
                    if heights:
                        heights.bound(made, kept)
                    if step.size and isinstance(made, lark.Tree) and (meta := made.meta).empty:
                        meta.empty, meta.column, meta.end_column = False, tokens[first].column, tokens[index - 1].end
                if token is None and states[-1] == last:
                    return cast(Tree, values[0])
            assert token is not None
            states.append(step)
            values.append(lark.Token(terminal, token.text, column=token.column, end_column=token.end))
            firsts.append(index)
        raise AssertionError("a line's end is never shifted")

    def _plainly(self, token: Token, state: int) -> str:
        keyword = self.terminals.get(token.key, "") if token.kind in ("NAME", "sign") else ""
        return keyword if keyword in self._steps[state] else token.kind


class _Heights:
    """Of the trees among a parser's values."""

    def __init__(self) -> None:
        self._trees: list[tuple[int, int]] = []  # the place of each, and its height

    def bound(self, made: object, place: int) -> None:
        """Hear of a value that was made of those from a place on. If it is too tall, cut off its parts."""
        height = 0
        while self._trees and self._trees[-1][0] >= place:
            height = max(height, self._trees.pop()[1])
        if isinstance(made, lark.Tree):
            # A rule may pass on a part, or gather parts that are spliced into the next tree.
            height += made.meta.empty and not made.data.startswith("_")
            if height > _TALLEST:
                made.children = [lark.Tree(TOO_DEEP, [])]
            self._trees.append((place, height))


def _in_order(trail: _Trail, taken: int) -> list[str]:
    terminals = []
    while taken >= 0:
        terminal, taken = trail[taken]
        terminals.append(terminal)
    return terminals[::-1]
