"""How names are compared, and which known name a misspelled one stands for."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

_SAME = str.maketrans(
    {"♣": "c", "♦": "d", "♥": "h", "♠": "s", "♧": "c", "♢": "d", "♡": "h", "♤": "s", "’": "'", "‘": "'"}
    | {"\ufe0f": "", "\ufe0e": "", "\u2011": "-", "\u2010": "-"}
)
_SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


def fold(name: str) -> str:
    """The form in which names and titles are compared: `7♥`, `7h` and `7H` are one name."""
    if name.isascii():
        return " ".join(name.lower().split())
    plain = " ".join(unicodedata.normalize("NFC", name.translate(_SAME)).casefold().split())
    return _SUITS.get(plain, plain) if name[0] in "♣♦♥♠♧♢♡♤" else plain


def nearest(word: str, known: Iterable[str]) -> str | None:
    by_key = {fold(name): name for name in known}
    close = get_close_matches(fold(word)[:80], by_key, n=1, cutoff=0.7)
    return by_key[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    close = nearest(word, known)
    return f'did you mean "{close}"?' if close else otherwise


def listed(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final
