"""Choosing the version that a game is compared with."""

from collections.abc import Callable
from dataclasses import dataclass

from cardwright.dsl.diagnostics import Report, RulesError
from cardwright.dsl.load import load_rules
from cardwright.dsl.merge.header import read_header
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.parser import parse
from cardwright.dsl.typed.nodes import Checked
from cardwright.workbench.errors import Refusal


@dataclass(frozen=True)
class Earlier:
    source: Source
    names: tuple[str, str]  # of that version and of the present one, in a report
    called: str  # after "compare with"
    players: range

    def players_beside(self, players: int) -> int:
        """As many as play the present version, or as near to that as this one allows."""
        return min(self.players, key=lambda count: abs(count - players))


def earlier(now: Checked, original: Callable[[], Source] | None) -> Earlier:
    """The version before the edits, if there were any; else the game that it remixes. Raises Refusal."""
    title, why = now.merged.title.text, "Change a rule first; then see here what the change did."
    if original is not None:
        if (before := _playable(original)) is None:
            why = "The version before your edits had mistakes, so it cannot be played."
        elif _texts(before.merged.source) != _texts(now.merged.source):
            names = f"{before.merged.title.text} before your edits", f"{title} now"
            return Earlier(before.merged.source, names, "the version before your edits", _counts(before))
    if base := _playable(lambda: _remixed(now.merged.source)):
        name = base.merged.title.text
        names = (name, title) if name != title else (f"{name} as it was", "your remix")
        return Earlier(base.merged.source, names, name if name != title else "the game that you remixed", _counts(base))
    raise Refusal(why)


def _playable(read: Callable[[], Source | None]) -> Checked | None:
    try:
        return load_rules(source) if (source := read()) else None
    except RulesError:
        return None


def _texts(source: Source) -> list[str]:
    return sorted(each.plain_text for each in source.family())


def _remixed(source: Source) -> Source | None:
    base = read_header(parse(source, Report()), source, Report())[0].base
    return source.follow(base.text, base.span) if base else None


def _counts(rules: Checked) -> range:
    return range(rules.merged.players.fewest, rules.merged.players.most + 1)
