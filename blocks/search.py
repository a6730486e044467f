"""Finding a block of the palette by some of its words, or by what designers call such a thing."""

import re
from functools import cache

from cardwright.blocks import palette
from cardwright.blocks.palette import PaletteBlock

_FILLER = re.compile(r"an?|and|the|of|to|for|your|with|games?|mechani(?:cs?|sms?)|system|block")
_ENDING = re.compile(r"(?<=\w{3})(?:ings?|ers?|ed|es|s|e)$")


@cache
def other_names() -> dict[str, list[str]]:
    """By a block's id."""
    import tomllib  # every command imports this module, and few search

    return tomllib.loads((palette.FOLDER / "other-names.toml").read_text(encoding="utf-8"))


def with_words(asked: str) -> list[PaletteBlock]:
    """Those that have all of the words in their name or group."""
    words = asked.casefold().split()
    named = (
        (block, f"{block.id} {block.display} {block.group.display}".casefold()) for block in palette.blocks().values()
    )
    return [block for block, text in named if all(word in text for word in words)]


def nearest(asked: str) -> list[PaletteBlock]:
    """Those with a name, their own or another, that is most like the words. None if no name has half of them."""
    wanted = _stems(asked[:200])
    fits = {
        block: max(_fit(wanted, _stems(name)) for name in (block.display, *other_names().get(block.id, ())))
        for block in palette.blocks().values()
    }
    best = max(fits.values())
    return [block for block, fit in fits.items() if fit == best and fit[0] >= 0.5]


def _stems(name: str) -> list[str]:
    """`betting`, `bets` and `bet` are one word."""
    words = (word for word in re.findall(r"[^\W_]+", name.casefold()) if not _FILLER.fullmatch(word))
    return [re.sub(r"(\w)\1$", r"\1", _ENDING.sub("", word)) for word in words]


def _fit(wanted: list[str], name: list[str]) -> tuple[float, float]:
    """How much of what is wanted a name has, and how much of the name that is."""
    if wanted and "".join(wanted) == "".join(name):
        return 1, 1
    common = len(set(wanted) & set(name))
    return (common / len(set(wanted)), common / len(set(name))) if common else (0, 0)
