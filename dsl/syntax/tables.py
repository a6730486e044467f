"""Lark's tables for a grammar, kept on disk because building them takes longer than loading a game."""

import hashlib
import pickle
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import lark
from lark.grammar import Rule
from lark.parsers.lalr_analysis import Shift
from platformdirs import user_cache_path

from cardwright.dsl.writing import write_atomically


class Tables(NamedTuple):
    """Plain data, which loads several times as fast as a whole Lark parser does."""

    terminals: dict[str, str]  # by keyword or sign
    rules: list[Rule]
    steps: dict[int, dict[str, int]]  # by state and symbol: the state to go to, or ~ the rule to reduce by
    starts: dict[str, int]
    ends: dict[str, int]


@cache
def tables_for(text: str, starts: tuple[str, ...]) -> Tables:
    recipe = f"{Tables._fields} {starts} {text} {lark.__version__} {sys.version_info[:2]}".encode()
    # Lark's own cache logs a traceback when it is damaged, and can be read while it is half written.
    with suppress(OSError, RuntimeError):
        stored = _cache_file(recipe).read_bytes()
        if stored[:32] == hashlib.sha256(recipe + stored[32:]).digest():
            return Tables(*pickle.loads(stored[32:]))
    built = _built(text, starts)
    data = pickle.dumps(tuple(built))
    with suppress(OSError, RuntimeError):
        _cache_file(recipe).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_cache_file(recipe), hashlib.sha256(recipe + data).digest() + data)
    return built


def _built(text: str, starts: tuple[str, ...]) -> Tables:
    parser = lark.Lark(text, parser="lalr", lexer="basic", start=list(starts))
    table = parser.parse_interactive("", start=starts[0]).parser_state.parse_conf.parse_table
    number = {id(rule): at for at, rule in enumerate(parser.rules)}
    steps = {
        state: {str(name): to if action is Shift else ~number[id(to)] for name, (action, to) in actions.items()}
        for state, actions in table.states.items()
    }
    terminals = {terminal.pattern.value: terminal.name for terminal in parser.terminals}
    return Tables(terminals, parser.rules, steps, table.start_states, table.end_states)


def _cache_file(recipe: bytes) -> Path:
    return user_cache_path("cardwright") / f"grammar-{hashlib.sha256(recipe).hexdigest()[:12]}.tables"
