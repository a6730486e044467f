"""Names for files that came from elsewhere. What they were called there may point anywhere, or be no name at all."""

import re
import unicodedata
from collections.abc import Iterable

from cardwright.dsl.diagnostics import printable
from cardwright.dsl.source import bundled_games
from cardwright.dsl.spelling import composed

_LONGEST = 50  # letters, so that four bytes for each still fit a file system's 255
_KNOWN_SUFFIXES = re.compile(r"(?:\.(?:rules|csv|tsv|xlsx|txt|md|json|zip))+$", re.IGNORECASE)
_COPY_MARK = re.compile(r" ?\(\d{1,3}\)$")  # as a browser names a second download
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)  # Windows, in any folder


def last_part(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]


def shown_name(path: str) -> str:
    return printable(last_part(path)[:100])


def stem_of(path: str) -> str:
    """Letters, digits and harmless signs only. It may be empty."""
    stem = _KNOWN_SUFFIXES.sub("", composed(last_part(path)[:255]))
    kept = "".join(each if unicodedata.category(each)[0] in "LMN" or each in "-_.()'+," else " " for each in stem)
    return re.sub(r"\.+", ".", " ".join(kept.split()))[:_LONGEST].strip(" .-")


def plain_name(path: str, suffix: str, taken: Iterable[str] = ()) -> str:
    """A name with no folder, that no file system takes for one of those `taken`."""
    stem = stem_of(path) or ("game" if suffix == ".rules" else "cards")
    stem = f"my-{stem}" if _DEVICE.match(stem) else stem
    given = last_part(path)[-len(suffix) :]
    suffix = given if given.isascii() and given.lower() == suffix else suffix
    used, name, count = {each.casefold() for each in taken}, f"{stem}{suffix}", 1
    while name.casefold() in used:
        count += 1
        name = f"{stem}-{count}{suffix}"
    return name


def own_name(path: str) -> str:
    """For a game's own rules. It is never that of a bundled game, which remixes mean by it."""
    name = plain_name(path, ".rules")
    return f"my-{name}" if name.lower().removesuffix(".rules") in bundled_games() else name


def likeness(path: str) -> str:
    """What `cards.csv`, `Cards (2).csv` and `data/cards.xlsx` have in common."""
    return _COPY_MARK.sub("", stem_of(path)).casefold()


def name_for_title(title: str) -> str:
    """`my-game.rules`."""
    words = re.split(r"[-\s_.()+,]+", stem_of(re.sub(r"[/\\]", " ", title)).lower().replace("'", ""))
    return plain_name("-".join(filter(None, words)), ".rules")


def title_for_name(path: str) -> str:
    words = " ".join(_COPY_MARK.sub("", stem_of(path)).replace("-", " ").replace("_", " ").split()) or "my game"
    return words[0].upper() + words[1:]
