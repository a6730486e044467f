"""How names are compared, and which known name a misspelled one stands for."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from cardwright.dsl.advice import suggest

_SAME = str.maketrans(
    {"♣": "c", "♦": "d", "♥": "h", "♠": "s", "♧": "c", "♢": "d", "♡": "h", "♤": "s", "’": "'", "‘": "'"}
    | {"\ufe0f": "", "\ufe0e": "", "\u2011": "-", "\u2010": "-"}
    | dict.fromkeys("\u00ad\u2060", "")
)
NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth"),
    *("seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
)
_LONGEST = 200
_MOST_NEAR = 50
_MOST_COMPARED = 3000  # beyond so many names, only those that start as a word does are compared with it
_SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


def composed(text: str) -> str:
    """Each accented letter as one character. In pieces, because Python sorts a run of accents in quadratic time."""
    return re.sub(r".{1,1000}", lambda piece: unicodedata.normalize("NFC", piece[0]), text)


@lru_cache(maxsize=1 << 16)
def fold(name: str) -> str:
    """The form in which names and titles are compared: `7♥`, `7h` and `7H` are one name."""
    if name.isascii():
        return " ".join(name.lower().split())
    plain = " ".join(composed(name.translate(_SAME)).casefold().split())
    return _SUITS.get(plain, plain) if name[0] in "♣♦♥♠♧♢♡♤" else plain


def slips(word: str, other: str, most: int) -> int:
    """How many letters are added, dropped, changed or swapped with a neighbour, counting to `most` + 1."""
    if abs(len(word) - len(other)) > most:
        return most + 1
    from rapidfuzz.distance import OSA

    return OSA.distance(word, other, score_cutoff=most)


def near(word: str, known: Iterable[str]) -> list[tuple[int, str]]:
    """The known names that a word may be a slip for, likeliest first, each with its distance."""
    key = fold(word)
    if not 0 < len(key) <= _LONGEST:
        return []
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    most, names, found = 1 if len(key) <= 5 else 2 if len(key) <= 11 else 3, list(known), {}
    close = process.extract(key, list(map(fold, names)), scorer=OSA.distance, score_cutoff=most, limit=_MOST_NEAR)
    for other, distance, at in close:
        if distance < max(len(key), len(other)):
            # Swapped and dropped letters are commoner slips than stray ones, and the first letter is seldom wrong.
            found[names[at]] = (
                int(distance),
                sorted(key) != sorted(other),
                len(other) <= len(key),
                key[0] != other[:1],
            )
    return [(found[name][0], name) for name in sorted(found, key=lambda name: (found[name], name))]


def nearest(word: str, known: Iterable[str]) -> str | None:
    return next((name for _, name in near(word, known)), None)


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    names = list(known)
    if len(names) > _MOST_COMPARED:
        start = word[:2].lower()
        names = [name for name in names if name[:2].lower() == start][:_MOST_COMPARED]
    close = nearest(word, names) or _only_one_holding(word, names) or _start_of(word, names)
    return suggest(close, word) if close else otherwise


def _only_one_holding(word: str, names: list[str]) -> str | None:
    """`limit` for `hand-limit`."""
    part = f" {fold(word).replace('-', ' ')} "
    likely = (name for name in names if " " in name or "-" in name) if len(part) > 5 else ()
    holding = {name for name in likely if part in f" {fold(name).replace('-', ' ')} "}
    return holding.pop() if len(holding) == 1 else None


def _start_of(words: str, names: list[str]) -> str | None:
    """`race` for `race Winning`, where a title has lost its quotation marks."""
    key = fold(words)
    return (
        max((name for name in names if key.startswith(f"{fold(name)} ")), key=len, default=None) if " " in key else None
    )


def listed(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def some_listed(words: list[str], most: int) -> str:
    """`a, b and 3 more`."""
    return listed([*words[:most], f"{len(words) - most} more"] if len(words) > most else words)


def capital(text: str) -> str:
    """With its first letter a capital. Unlike `str.capitalize`, it leaves the others as they are."""
    return text[:1].upper() + text[1:]


def sentence(words: str) -> str:
    return capital(words) + ("" if words.endswith((".", "?", "!")) else ".")
