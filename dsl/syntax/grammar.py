"""How the tokens of a line are read by grammar.lark, and what else follows from that file.

A line is first read by the grammar of release 1.0 alone, which is the top of the file, so nothing that is added can
change what it means. Only if that gets stuck is it read by the whole grammar. There the keywords of later forms are
terminals of their own, and a word that could be either one of them or what it was in 1.0 is tried both ways.
"""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from cardwright.dsl.syntax.lalr import LATER, LineParser, Stuck, Tree
from cardwright.dsl.syntax.tables import Tables
from cardwright.dsl.syntax.tokens import Token

_LATER_FORMS = "// ==== Later forms"
_SUBJECTS = ("my", "its", "seat", "card", "(")  # as in `my partner sits out`


class Grammar:
    def __init__(self, text: str) -> None:
        first, _, later = text.partition(_LATER_FORMS)
        later = re.sub(r'(//.*)|"([^"]+)"', lambda found: found[1] or f'"{LATER}{found[2]}"', _LATER_FORMS + later)
        self._first = LineParser(first)
        self._whole = LineParser(first + later)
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
        if not isinstance(first, Stuck) and fits(first):
            return first
        later = self._whole.read_every_way(tokens, start)
        if not isinstance(later, Stuck):
            return next(filter(fits, later), later[0] if isinstance(first, Stuck) else first)
        if not isinstance(first, Stuck) or first.index > later.index or _only_by_a_place(tokens, first, later):
            return first
        return later if later.index > first.index else Stuck(first.index, first.expected | later.expected)

    def following(self, tokens: Sequence[Token], start: str) -> frozenset[str]:
        """What can come after some tokens, as in `Stuck.expected`; nothing if those tokens are wrong already."""
        index, readings = self._whole.advance(tokens, start, [])
        return self._whole.expected(readings) if index == len(tokens) else frozenset()

    @cached_property
    def keywords(self) -> frozenset[str]:
        """Every keyword and sign."""
        return frozenset(word.removeprefix(LATER) for word in self._whole.terminals)

    @cached_property
    def first_keywords(self) -> frozenset[str]:
        """Those of 1.0. Any other is also free to be a name."""
        return frozenset(self._first.terminals)

    def words_among(self, expected: frozenset[str]) -> list[str]:
        return sorted(expected & self.keywords)

    def starters(self, start: str) -> list[str]:
        """The keywords with which a line can start. Those that only begin to name its subject are left out."""
        subject = _SUBJECTS if start == "step" else ()
        return [word for word in self.words_among(self._whole.first_of(start)) if word not in subject]

    @cached_property
    def reserved_starters(self) -> list[str]:
        """The words that 1.0 takes for a keyword at the start of a step, so that no procedure can have their name."""
        return sorted(self._first.first_of("step") & self.first_keywords)

    @property
    def tables(self) -> Tables:
        return self._whole.tables

    def forms(self, start: str) -> set[str]:
        """The forms that a whole line can have."""
        return {str(rule.alias) for rule in self.tables.rules if rule.origin.name == start and rule.alias}


def _only_by_a_place(tokens: Sequence[Token], first: Stuck, later: Stuck) -> bool:
    """`move card scrap` lacks a `to`, and is not the start of `card n of …`."""
    if not (2 <= later.index <= first.index + 1 and "of" in later.expected):
        return False
    return tokens[later.index - 2].key in ("card", "pile") and tokens[later.index - 1].kind == "NAME"


GRAMMAR = Grammar(Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"))
