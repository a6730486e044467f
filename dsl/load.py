"""The front door: from a game's name or path to checked rules."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from cardwright.dsl.check.game import check
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.merge import merge
from cardwright.dsl.source import Source, find
from cardwright.dsl.typed import Checked

Setting = int | str | Iterable[int | str]


@dataclass(frozen=True)
class Variant:
    """How a game is asked for, beside its file: `--players`, `--set` and `--without`."""

    players: int | None = None
    settings: dict[str, str] = field(default_factory=dict)  # each value as it would stand in the file
    without: tuple[str, ...] = ()

    @staticmethod
    def of(players: int | None, settings: Mapping[str, Setting] | None, without: Iterable[str]) -> "Variant":
        written = {name: _written(value) for name, value in (settings or {}).items()}
        return Variant(players, written, (without,) if isinstance(without, str) else tuple(without))


def _written(value: Setting) -> str:
    return str(value) if isinstance(value, str) or not isinstance(value, Iterable) else ", ".join(map(str, value))


def load_rules(game: str | os.PathLike[str] | Source, variant: Variant | None = None) -> Checked:
    """Raises RulesError. Without a number of players, the game is for its fewest."""
    variant, report = variant or Variant(), Report()
    rules = merge(game if isinstance(game, Source) else find(game), report, variant.settings, variant.without)
    report.stop_if_failed()
    allowed = rules.players
    players = allowed.fewest if variant.players is None else variant.players
    if players not in range(allowed.fewest, allowed.most + 1):
        counts = str(allowed.fewest) + (f" to {allowed.most}" if allowed.most > allowed.fewest else "")
        report.error(allowed.span, "player-count", f"this game is for {counts} players, not {players}")
        report.stop_if_failed()
    return check(rules, players, report)
