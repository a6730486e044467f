"""Telling which bundled game a canvas came from, once Save game has dropped the title and the rules."""

import hashlib
import tomllib
from pathlib import Path

from cardwright.dsl.diagnostics import Report
from cardwright.dsl.load import load_rules
from cardwright.dsl.source import bundled_games, read
from cardwright.dsl.spelling import fold
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.formats.models import SavedState
from cardwright.export.formats.prose import one_line
from cardwright.export.outgoing.canvas import FEELINGS_LEAD, saved_state

RELEASED = Path(__file__).with_name("released-narratives.toml")


def narrated_game(state: SavedState) -> str | None:
    """The one bundled game whose export, today or in an earlier release, tells the rules as this canvas does."""
    if "@" not in state.narrative:  # an export's narrative has a tag for each block
        return None
    told = digest(state.narrative)
    if name := _released_game(told):
        return name
    found = [name for name, known in bundled_digests().items() if known == told]
    return found[0] if len(found) == 1 else None


def narrates(state: SavedState, game: Checked) -> bool:
    """Whether a canvas tells the rules as this game's export does, or did in an earlier release."""
    if "@" not in state.narrative:
        return False
    told, ours = digest(state.narrative), _exported_digest(game)
    if told == ours:
        return True
    name = _released_game(told)
    return name is not None and _exported_digest(_bundled(name)) == ours


def digest(narrative: str) -> str:
    """Stands for the rules that it tells, word for word. Feelings, letter case and spacing make no difference."""
    lines = map(one_line, narrative.split("\n"))
    rules = "\n".join(fold(line) for line in lines if line and not line.startswith(FEELINGS_LEAD))
    return hashlib.sha256(rules.encode()).hexdigest()[:16]


def bundled_digests() -> dict[str, str]:
    return {name: _exported_digest(_bundled(name)) for name in bundled_games()}


def _exported_digest(game: Checked) -> str:
    return digest(saved_state(game, Report()).narrative)


def _bundled(name: str) -> Checked:
    return load_rules(read(bundled_games()[name]))


def _released_game(told: str) -> str | None:
    releases = tomllib.loads(RELEASED.read_text(encoding="utf-8"))
    return next((name for games in releases.values() for name, known in games.items() if known == told), None)
