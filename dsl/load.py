"""The front door: from a game's name or path to checked rules."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from cardwright.dsl import limits
from cardwright.dsl.check.game import check
from cardwright.dsl.diagnostics import Diagnostic, Report, RulesError, in_order
from cardwright.dsl.lint.warnings import warn_of_design
from cardwright.dsl.merge.canvas import read_canvas
from cardwright.dsl.merge.merge import merge
from cardwright.dsl.recovery.cascades import independent, once_each
from cardwright.dsl.recovery.lookalikes import lookalikes
from cardwright.dsl.recovery.typos import SECONDS, with_typos_found
from cardwright.dsl.source import Source, find
from cardwright.dsl.syntax.parser import parse
from cardwright.dsl.typed.nodes import Checked

MOST_SHOWN = 50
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


def load_rules(
    game: str | os.PathLike[str] | Source, variant: Variant | None = None, patience: float = SECONDS
) -> Checked:
    """Raises RulesError. Without a number of players, the game is for its fewest.

    `patience` is how many seconds may go into finding the misspelled words behind its errors.
    """
    source, asked = game if isinstance(game, Source) else find(game), variant or Variant()
    checked, found = _read(source, asked)
    if checked is None:
        errors = once_each(with_typos_found(source, found, lambda mended: _read(mended, asked)[1], patience))
        raise RulesError([*_capped(errors), *source.family_warnings()])
    return replace(
        checked,
        warnings=(*source.family_warnings(), *_capped(in_order([*lookalikes(checked.merged, checked.deck), *found]))),
    )


def diagnose(source: Source) -> list[Diagnostic]:
    """Every error and warning of a file. A library's names come from the games that use it, so only its text counts."""
    report = Report()
    try:
        if [line.form for line in parse(source, report)[:2]] == ["language", "library"]:
            return [*_capped(report.diagnostics), *source.warnings]
    except RulesError as error:
        return [*_capped(error.diagnostics), *source.warnings]
    try:
        return list(load_rules(source).warnings)
    except RulesError as error:
        return error.diagnostics


def _read(source: Source, variant: Variant) -> tuple[Checked | None, list[Diagnostic]]:
    """The game and its warnings; or its mistakes, without those that only follow from others."""
    report = Report()
    try:
        merged = merge(source, report, variant.settings, variant.without)
        allowed = merged.players
        players = allowed.fewest if variant.players is None else variant.players
        if players not in range(allowed.fewest, allowed.most + 1):
            counts = str(allowed.fewest) + (f" to {allowed.most}" if allowed.most > allowed.fewest else "")
            report.error(allowed.span, "player-count", f"this game is for {counts} players, not {players}")
            players = allowed.fewest
        read_canvas(merged.canvas, report)
        checked = check(merged, players, report)
        with limits.room_to_nest():
            warn_of_design(checked, report)
        return checked, report.diagnostics
    except RulesError as error:
        return None, independent(error.diagnostics, report.unread)


def _capped(found: list[Diagnostic]) -> list[Diagnostic]:
    if len(found) <= MOST_SHOWN:
        return found
    problem = f"there is more to report from here on, but only the first {MOST_SHOWN} are shown"
    return [*found[:MOST_SHOWN], Diagnostic(found[MOST_SHOWN].span, "too-many", problem, "mend those first", "note")]
