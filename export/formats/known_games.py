"""boardgameBuilder's known games, and which of them a title names."""

import re
import tomllib
import unicodedata
from pathlib import Path

from cardwright.blocks import palette


def slug(heading: str) -> str:
    """The name under which the wiki files a proposal."""
    return re.sub("[^a-z0-9]+", "-", heading.partition(" — ")[0].lower()).strip("-")[:60]


def changed_game(heading: str) -> str | None:
    """The id of the known game that the wiki would file a proposal as a change to. It compares no titles."""
    name = slug(heading)
    return name if any(game["id"] == name for game in palette.data()["known_games"]) else None


def known_game(title: str) -> str | None:
    """The id of the known game that a file is about: some have a title that is unlike their id."""
    by_title: dict[str, str] = {slug(game["title"]): game["id"] for game in palette.data()["known_games"]}
    return by_title.get(slug(unicodedata.normalize("NFC", title))) or changed_game(title)


def differences(id: str) -> list[str]:
    """How the bundled game of this name departs from the known game, where the two have been compared."""
    compared = tomllib.loads(Path(__file__).with_name("known-differences.toml").read_text(encoding="utf-8"))
    return list(compared.get(id, ()))
