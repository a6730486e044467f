"""Lark's parser for a grammar, kept on disk because building its tables takes longer than loading a game."""

import hashlib
import io
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import lark
from platformdirs import user_cache_path

from cardwright.dsl.writing import write_atomically


@cache
def lark_parser(text: str, starts: tuple[str, ...]) -> lark.Lark:
    recipe = f"{starts} {text} {lark.__version__} {sys.version_info[:2]}".encode()
    # Lark's own cache logs a traceback when it is damaged, and can be read while it is half written.
    with suppress(OSError, RuntimeError):
        stored = _cache_file(recipe).read_bytes()
        if stored[:32] == hashlib.sha256(recipe + stored[32:]).digest():
            loaded: lark.Lark = lark.Lark.load(io.BytesIO(stored[32:]))
            return loaded
    built = lark.Lark(text, parser="lalr", lexer="basic", start=list(starts))
    built.save(tables := io.BytesIO())
    with suppress(OSError, RuntimeError):
        _cache_file(recipe).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_cache_file(recipe), hashlib.sha256(recipe + tables.getvalue()).digest() + tables.getvalue())
    return built


def _cache_file(recipe: bytes) -> Path:
    return user_cache_path("cardwright") / f"grammar-{hashlib.sha256(recipe).hexdigest()[:12]}.tables"
