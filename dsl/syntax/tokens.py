"""Splitting one line into words, numbers, quoted text and signs."""

import re
from typing import NamedTuple

# The signs that word processors and other keyboards put in place of the plain ones.
PLAIN_SIGNS = dict(zip("–—−×：，（）＝", "---*:,()=", strict=True))
_APOSTROPHES = "'’‘´′"
# Anything outside ASCII that is not a space, a quotation mark or a dash may be part of a word: marks and suits too.
LETTER = (
    r"[^\x00-\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\xa9\s\u200b\u200e\u200f\u2012-\u201f\ufeff"
    f"«»≤≥≠…{_APOSTROPHES}{''.join(PLAIN_SIGNS)}]"
)
# A quotation that is never closed takes the rest of the line, so no character is read more than a few times.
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
WORD = re.compile(rf"{LETTER}++(?:-{LETTER}++)*+")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", '"': '"', "\\": "\\", "“": "“", "”": "”"}


class Token(NamedTuple):
    kind: str  # a terminal that grammar.lark declares, or `sign`, `comment` or `unclosed`
    text: str
    column: int

    @property
    def end(self) -> int:
        return self.column + len(self.text)

    @property
    def key(self) -> str:
        """The token as the grammar spells keywords and signs."""
        return PLAIN_SIGNS.get(self.text) or self.text.lower()


def tokens(line: str) -> list[Token]:
    return [
        Token(found.lastgroup or "sign", found.group(), found.start() + 1)
        for found in _TOKEN.finditer(line)
        if found.lastgroup != "space"
    ]


def unquote(token: str) -> str:
    """The text of a STRING token. A backslash that starts no escape stands for itself."""

    def resolve(escape: re.Match[str]) -> str:
        code = escape[1]
        if len(code) == 5 and not 0xD800 <= int(code[1:], 16) <= 0xDFFF:
            return chr(int(code[1:], 16))
        return _ESCAPES.get(code, escape[0])

    return _ESCAPE.sub(resolve, token[1:-1])


def quote(text: str) -> str:
    """Any text as a STRING token, so that `unquote(quote(text)) == text`."""
    plain = {"\n": "\\n", "\t": "\\t", "\r": "\\r", '"': '\\"', "\\": "\\\\"}
    escaped = (
        plain.get(letter) or (letter if letter.isprintable() or ord(letter) > 0xFFFF else f"\\u{ord(letter):04x}")
        for letter in text
    )
    return f'"{"".join(escaped)}"'
