"""Telling which bundled game a canvas came from, once Save game has dropped the title and the rules."""

from cardwright.dsl.diagnostics import Report
from cardwright.dsl.load import load_rules
from cardwright.dsl.source import bundled_games, read
from cardwright.dsl.spelling import fold
from cardwright.export.formats.models import SavedState
from cardwright.export.formats.prose import one_line
from cardwright.export.outgoing.canvas import FEELINGS_LEAD, saved_state


def narrated_game(state: SavedState) -> str | None:
    """The one bundled game whose export tells the rules word for word as this canvas does."""
    if "@" not in state.narrative:  # an export's narrative has a tag for each block
        return None
    told = _rules_told(state)
    states = {name: saved_state(load_rules(read(path)), Report()) for name, path in bundled_games().items()}
    found = [name for name, each in states.items() if _rules_told(each) == told]
    return found[0] if len(found) == 1 else None


def _rules_told(state: SavedState) -> list[str]:
    lines = map(one_line, state.narrative.split("\n"))
    return [fold(line) for line in lines if line and not line.startswith(FEELINGS_LEAD)]
