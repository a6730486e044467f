"""boardgameBuilder's palette. `palette.json` names its own source and release."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
ALIASES = {"race": "race-to-finish", "take that": "direct-confrontation"}
# The blocks that had rules in release 1.0. There `use` of any other kept a label, and so it still does, unless the line
# ends in WITH_RULES. This list never grows.
_FIRST_LIBRARY = """
    ask-for-cards best-of-several-games bidding bluffing catch-up-help direct-confrontation drafting dummy-hand
    everyone-at-once extra-turn fewest-points finish-on-exact-number full-information fully-cooperative
    hand-management handicap hidden-hands last-standing most-points one-loser one-use-powers passing-cards
    play-to-lose push-your-luck race-to-finish secret-scores set-collection shared-objective solo-in-parallel
    swapping-cards take-turns taking-the-pile team-vs-team trick-taking trump-suit wild-cards
"""
WITH_RULES = " with rules"


@dataclass(frozen=True)
class Group:
    id: str
    display: str
    multi: bool


@dataclass(frozen=True)
class PaletteBlock:
    id: str
    display: str
    group: Group

    @property
    def library_file(self) -> Path | None:
        """The file that holds this block's rules, or None when the block is only a label."""
        path = FOLDER / f"{self.id}.rules"
        return path if path.is_file() else None

    @property
    def was_label(self) -> bool:
        """Whether it has gained its rules since release 1.0."""
        return self.id not in _FIRST_LIBRARY.split() and self.library_file is not None


@cache
def data() -> dict[str, Any]:
    """The whole of `palette.json`."""
    loaded: dict[str, Any] = json.loads((FOLDER / "palette.json").read_text(encoding="utf-8"))
    return loaded


@cache
def blocks() -> dict[str, PaletteBlock]:
    """Every block by id, in palette order."""
    found = {}
    for entry in data()["groups"]:
        group = Group(entry["id"], entry["display"], entry["multi"])
        for block in entry["blocks"]:
            found[block["id"]] = PaletteBlock(block["id"], block["display"], group)
    return found


def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))


@cache
def _by_name() -> dict[str, PaletteBlock]:
    names = {_plain(block.id): block for block in blocks().values()}
    # Reversed, so that of two blocks with one display name the earlier wins; the other keeps its id.
    names |= {_plain(block.display): block for block in reversed(blocks().values())}
    return names | {alias: blocks()[block_id] for alias, block_id in ALIASES.items()}


def find(name: str) -> PaletteBlock | None:
    """The block with this display name, alias or id, whatever the case and punctuation."""
    return _by_name().get(_plain(name).removesuffix(WITH_RULES))


def asks_for_rules(name: str) -> bool:
    return _plain(name).endswith(WITH_RULES)


def written(block: PaletteBlock) -> str:
    """What a file calls a block: its display name, unless another block has that too."""
    return block.display if find(block.display) == block else block.id


def used(block: PaletteBlock) -> str:
    """What follows `use` to bring in its rules."""
    return written(block) + WITH_RULES * block.was_label


def names() -> list[str]:
    """The names to offer when one is misspelled."""
    return [*ALIASES, *(block.display for block in blocks().values())]
