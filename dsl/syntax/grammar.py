"""The Lark parser for grammar.lark, and how tokens are fed to it."""

import hashlib
import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import lark
from lark.parsers.lalr_interactive_parser import InteractiveParser
from platformdirs import user_cache_path

from cardwright.dsl.syntax.tokens import Token
from cardwright.dsl.writing import write_atomically

STARTS = ["item", "info", "card_line", "step", "example_step", "braces"]
# The start symbol that reads the lines under a line of each form. Other forms take no lines under them.
BODIES = {
    **dict.fromkeys(("game", "remix", "library", "canvas", "fact"), "info"),
    **dict.fromkeys(("block", "use", "needs"), "item"),
    **dict.fromkeys(("procedure", "rule", "extend", "if", "otherwise_if", "otherwise", "for_each", "as"), "step"),
    **dict.fromkeys(("repeat_until", "repeat_times", "act", "once_chosen"), "step"),
    "cards": "card_line",
    "example": "example_step",
}
Tree = lark.Tree[lark.Token]


@dataclass(frozen=True)
class Stuck:
    """The parser could not take the token at `index`, which is past the last one when the line stops short."""

    index: int
    expected: frozenset[str]  # terminal names


@cache
def parser() -> lark.Lark:
    text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    recipe = f"{text} {STARTS} {lark.__version__} {sys.version_info[:2]}".encode()
    # Lark's own cache logs a traceback when it is damaged, and can be read while it is half written.
    with suppress(OSError, RuntimeError):
        stored = _cache_file().read_bytes()
        if stored[:32] == hashlib.sha256(recipe + stored[32:]).digest():
            loaded: lark.Lark = lark.Lark.load(io.BytesIO(stored[32:]))
            return loaded
    built = lark.Lark(text, parser="lalr", lexer="basic", start=STARTS, propagate_positions=True)
    built.save(tables := io.BytesIO())
    with suppress(OSError, RuntimeError):
        _cache_file().parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_cache_file(), hashlib.sha256(recipe + tables.getvalue()).digest() + tables.getvalue())
    return built


def _cache_file() -> Path:
    return user_cache_path("cardwright") / "grammar.tables"


@cache
def keywords() -> dict[str, str]:
    """Each keyword and sign, with the name of its terminal."""
    return {terminal.pattern.value: terminal.name for terminal in parser().terminals}


def words_for(terminals: frozenset[str]) -> list[str]:
    """The keywords and signs among some terminals."""
    return sorted(word for word, terminal in keywords().items() if terminal in terminals)


def following(tokens: Sequence[Token], start: str) -> frozenset[str]:
    """The terminals that can come after some tokens; none if those tokens are wrong already."""
    state = parser().parse_interactive("", start=start)
    return frozenset() if _feed(state, tokens) else frozenset(state.accepts())


def parse_tokens(tokens: Sequence[Token], start: str) -> Tree | Stuck:
    # Trying a repair, or a keystroke in an editor, reads a file again with one line changed.
    return (_remembered if len(tokens) < 100 else _parse)(tuple(tokens), start)


def _parse(tokens: tuple[Token, ...], start: str) -> Tree | Stuck:
    state = parser().parse_interactive("", start=start)
    try:
        tree: Tree | Stuck = _feed(state, tokens) or state.feed_eof()
    except lark.UnexpectedToken as error:
        return Stuck(len(tokens), frozenset(error.expected))
    return tree


_remembered = lru_cache(maxsize=4096)(_parse)


def _feed(state: InteractiveParser, tokens: Sequence[Token]) -> Stuck | None:
    fixed = keywords()
    for index, token in enumerate(tokens):
        kind = token.kind
        if kind in ("NAME", "sign"):
            keyword = fixed.get(token.key)
            if keyword and keyword in state.choices():
                kind = keyword
        try:
            state.feed_token(lark.Token(kind, token.text, token.column, 1, token.column, 1, token.end, token.end))
        except lark.UnexpectedToken as error:
            return Stuck(index, frozenset(error.expected))
    return None
