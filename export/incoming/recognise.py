"""Telling which bundled game a canvas came from, once Save game has dropped the title and the rules."""

from cardwright.dsl.diagnostics import Report
from cardwright.dsl.load import load_rules
from cardwright.dsl.source import bundled_games, read
from cardwright.dsl.spelling import fold
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.formats.models import SavedState
from cardwright.export.formats.prose import one_line
from cardwright.export.outgoing.canvas import FEELINGS_LEAD, saved_state


def narrated_game(state: SavedState) -> str | None:
    """The one bundled game whose export tells the rules word for word as this canvas does."""
    if "@" not in state.narrative:  # an export's narrative has a tag for each block
        return None
    found = [name for name, path in bundled_games().items() if narrates(state, load_rules(read(path)))]
    return found[0] if len(found) == 1 else None


def narrates(state: SavedState, game: Checked) -> bool:
    """Whether a canvas tells the rules word for word as this game's export does."""
    return "@" in state.narrative and _rules_told(state) == _rules_told(saved_state(game, Report()))


def _rules_told(state: SavedState) -> list[str]:
    lines = map(one_line, state.narrative.split("\n"))
    return [fold(line) for line in lines if line and not line.startswith(FEELINGS_LEAD)]
