"""How release 1.0 read a line: its tokens, and how they were fed to its grammar. Never edit this."""

import re
from functools import cache
from pathlib import Path

import lark

STARTS = ["item", "info", "card_line", "step", "example_step", "braces"]
PLAIN_SIGNS = dict(zip("–—−×：，（）＝", "---*:,()=", strict=True))
_APOSTROPHES = "'’‘´′"
LETTER = (
    r"[^\x00-\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\xa9\s\u200b\u200e\u200f\u2012-\u201f\ufeff"
    f"«»≤≥≠…{_APOSTROPHES}{''.join(PLAIN_SIGNS)}]"
)
_TOKEN = re.compile(
    rf"""
      (?P<space>[\s\ufeff\u200b\u200e\u200f]+)
    | (?P<comment>\#.*)
    | (?P<STRING>"(?:[^"\\]|\\.)*+"
        | "(?:[^"”\\]|\\.)*+”(?![^“”]*+[“”])
        | [“„](?:[^"“”\\]|\\.|“[^"“”\\]*+”(?=[^"“”\#]*+[“”]))*+["“”]
        | ”(?:[^"“”\\]|\\.)*+["“”]
        | «(?:[^«»\\]|\\.)*+»)
    | (?P<unclosed>["“”„«].*)
    | (?P<INT>[0-9]++(?!{LETTER}))
    | (?P<CARD>[0-9]{LETTER}++(?:-{LETTER}++)*+)
    | (?P<NAME>{LETTER}++(?:-{LETTER}++)*+)
    | (?P<_OWNS>[{_APOSTROPHES}](?:[sS](?!{LETTER}))?)
    | (?P<sign>.)
    """,
    re.VERBOSE | re.DOTALL,
)


@cache
def parser():
    text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return lark.Lark(text, parser="lalr", lexer="basic", start=STARTS, propagate_positions=True)


@cache
def keywords():
    return {terminal.pattern.value: terminal.name for terminal in parser().terminals}


def read(line, start):
    """The line's tree, or None."""
    state = parser().parse_interactive("", start=start)
    try:
        for found in _TOKEN.finditer(line):
            kind, text, column, end = found.lastgroup, found.group(), found.start() + 1, found.end() + 1
            if kind in ("NAME", "sign"):
                keyword = keywords().get(PLAIN_SIGNS.get(text) or text.lower())
                if keyword and keyword in state.choices():
                    kind = keyword
            if kind not in ("space", "comment"):
                state.feed_token(lark.Token(kind, text, column, 1, column, 1, end, end))
        return state.feed_eof()
    except lark.UnexpectedToken:
        return None
