"""The Lark parser for grammar.lark, and how tokens are fed to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import lark
from platformdirs import user_cache_path

from cardwright.dsl.tokens import Token

STARTS = ["item", "info", "card_line", "step", "example_step", "braces"]
_SIGNS = {"–": "-", "—": "-", "−": "-", "×": "*"}


@dataclass(frozen=True)
class Stuck:
    """The parser could not take the token at `index`, which is past the last one when the line stops short."""

    index: int
    expected: frozenset[str]  # terminal names


@cache
def parser() -> lark.Lark:
    def build(cache_file: str | bool) -> lark.Lark:
        text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
        return lark.Lark(text, parser="lalr", lexer="basic", start=STARTS, propagate_positions=True, cache=cache_file)

    try:
        folder = user_cache_path("cardwright")
        folder.mkdir(parents=True, exist_ok=True)
        return build(str(folder / "grammar.cache"))
    except OSError:
        return build(False)


@cache
def keywords() -> dict[str, str]:
    """Each keyword and sign, with the name of its terminal."""
    return {terminal.pattern.value: terminal.name for terminal in parser().terminals}


def parse_tokens(tokens: Sequence[Token], start: str) -> "lark.Tree[lark.Token] | Stuck":
    fixed = keywords()
    state = parser().parse_interactive("", start=start)
    for index, token in enumerate(tokens):
        kind = token.kind
        if kind in ("NAME", "sign"):
            keyword = fixed.get(_SIGNS.get(token.text) or token.text.lower())
            if keyword and keyword in state.choices():
                kind = keyword
        try:
            state.feed_token(lark.Token(kind, token.text, token.column, 1, token.column, 1, token.end, token.end))
        except lark.UnexpectedToken as error:
            return Stuck(index, frozenset(error.expected))
    try:
        tree: lark.Tree[lark.Token] = state.feed_eof()
    except lark.UnexpectedToken as error:
        return Stuck(len(tokens), frozenset(error.expected))
    return tree
