"""How large a text can be in the room that it has.

A printed page of HTML runs no script, and its fonts are the reader's. So letters are taken to be as wide as in the
widest of the usual fonts, and a real text comes out a little shorter than was allowed for.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

LEADING = 1.25
GAP = 0.35  # between paragraphs, in ems
BOLD = 1.13  # times as wide
_WIDTHS = {
    **dict.fromkeys("iljI.,:;'’!| ·", 0.31),
    **dict.fromkeys("ftr()-/", 0.41),
    **dict.fromkeys("mwMW%@—", 0.98),
    **dict.fromkeys("+=<>#&~^×", 0.84),
}
_UNSPACED = "\u0e00-\u0eff\u2e80-\ua4cf\uf900-\ufaff\uff00-\uffef"  # a line may end after any of these
_WORD = re.compile(rf"[{_UNSPACED}][、。，！？」）]* *|[^ {_UNSPACED}]+ *| +")


@lru_cache(maxsize=4096)
def _letter(letter: str) -> float:
    category = unicodedata.category(letter)
    if letter in _WIDTHS:
        return _WIDTHS[letter]
    if category[0] == "M" or category == "Cf":
        return 0.3 * (category == "Mc")
    if category == "So" or unicodedata.east_asian_width(letter) in "WF":
        return 1.25 if category == "So" else 1
    if letter < "\u0250":
        return 0.73 if letter.isupper() else 0.62
    return 1.0 if "\u0b80" <= letter < "\u0e00" else 0.85 if letter.isupper() else 0.7  # South India's are wide


@lru_cache(maxsize=65536)
def ems(text: str) -> float:
    return sum(map(_letter, text))


def words_of(text: str) -> list[str]:
    """Each with the space that follows it."""
    return _WORD.findall(text)


def widest_word(text: str) -> float:
    return max((ems(word.strip()) for word in words_of(text.replace("\n", " "))), default=0)


def _lines(widths: Sequence[float], line: float) -> float:
    count, used = 1.0, 0.0
    for width in widths:
        if used and used + width - _WIDTHS[" "] > line:
            count, used = count + 1, 0
        used += width
        if width > line + _WIDTHS[" "]:  # it is broken, and a letter's room may be lost at each break
            more, used = divmod(width, max(line - 1, line / 2))
            count += more
    return count


class Text:
    """Paragraphs, each of which may start in bold."""

    def __init__(self, paragraphs: Sequence[tuple[str, str]]) -> None:
        self._gaps = GAP * max(0, len(paragraphs) - 1)
        self._lines: list[list[float]] = []
        for lead, text in paragraphs:
            first, *rest = ([ems(word) for word in words_of(line)] for line in text.split("\n"))
            self._lines += [[*(BOLD * ems(word) for word in words_of(lead)), *first], *rest]

    def height(self, size: float, width: float) -> float:
        return size * (LEADING * sum(_lines(line, width / size) for line in self._lines) + self._gaps)

    def fit(self, largest: float, width: float, height: float) -> float:
        size = largest
        while self.height(size, width) > height:
            size *= 0.97
        return size


def breakable(text: str, line: float) -> str:
    """With places to break in each word that is wider than so many ems."""

    def parted(word: str) -> str:
        if ems(word.strip()) <= line:
            return word
        return "".join(each if unicodedata.category(each)[0] == "M" else f"\u200b{each}" for each in word)[1:]

    return "\n".join("".join(map(parted, words_of(each))) for each in text.split("\n"))
