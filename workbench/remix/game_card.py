"""A game's title and its number of players, and the edits that change them."""

from dataclasses import dataclass

from cardwright.dsl import limits
from cardwright.dsl.merge.merged import Players
from cardwright.dsl.spelling import composed
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.tools.rules_text import RulesText
from cardwright.workbench.errors import Refusal
from cardwright.workbench.remix.change import Edit
from cardwright.workbench.remix.subject import Subject

_LONGEST_TITLE = 200


@dataclass(frozen=True)
class Counts:
    fewest: int
    most: int


@dataclass(frozen=True)
class GameCard:
    """`first` is as the designer found it, and `base` as it is in the game that this is a remix of."""

    title: str
    first_title: str
    base_title: str | None
    players: Counts
    first_players: Counts
    base_players: Counts | None
    most_players: int = limits.PLAYERS


def game_card(subject: Subject) -> GameCard:
    now, first, base = subject.merged, subject.first_merged, subject.base
    return GameCard(
        title=now.title.text,
        first_title=first.title.text,
        base_title=base.title.text if base else None,
        players=_counts(now.players),
        first_players=_counts(first.players),
        base_players=_counts(base.players) if base else None,
    )


def set_title(subject: Subject, title: str) -> Edit:
    title = composed(title.strip())
    if not title:
        raise Refusal("A game needs a title.")
    if len(title) > _LONGEST_TITLE:
        raise Refusal(f"A title may have {_LONGEST_TITLE} letters at most.")
    written = subject.first.header.text(0).span.text if title == subject.first_merged.title.text else quote(title)
    return Edit(subject.text.replaced(subject.text.header.text(0).span, written), f"Title: {quote(title)}")


def set_players(subject: Subject, fewest: int, most: int) -> Edit:
    if not 1 <= fewest <= most <= limits.PLAYERS:
        raise Refusal(f"A game is for 1 to {limits.PLAYERS} players, with the smaller number first.")
    counts = f"{fewest} to {most}" if most > fewest else str(fewest)
    text = _with_players(subject, Counts(fewest, most), f"players {counts}")
    return Edit(text, f"Players: {counts}", f"As its rules stand, this game cannot be for {counts}.")


def _counts(players: Players) -> Counts:
    return Counts(players.fewest, players.most)


def _with_players(subject: Subject, counts: Counts, line: str) -> RulesText:
    """A wording such as "4 players in two teams" goes with the numbers that it was written for."""
    text, now, found = subject.text, subject.merged.players, subject.first_merged.players
    if _counts(now) == counts:
        return text
    if _counts(found) == counts:
        line = subject.first.line_at(found.span.line).span.text if subject.owns(found.span) else found.span.text
    if not subject.owns(now.span):
        return text.under(text.header, [line])
    own = text.line_at(now.span.line)
    inherited = subject.base is not None and _counts(subject.base.players) == counts
    if inherited and not subject.owns(found.span) and not text.has_comment(own):
        return text.without(own)
    return text.replaced(own.span, line)
