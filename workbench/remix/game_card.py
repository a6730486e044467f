"""The edits that give a game another title, or another number of players."""

from cardwright.dsl import limits
from cardwright.dsl.merge.merged import Players
from cardwright.dsl.spelling import composed
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.tools.rules_text import RulesText
from cardwright.workbench.errors import Refusal
from cardwright.workbench.remix.change import Edit
from cardwright.workbench.remix.subject import Subject

_LONGEST_TITLE = 200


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
    text = _with_players(subject, (fewest, most), f"players {counts}")
    return Edit(text, f"Players: {counts}", f"As its rules stand, this game cannot be for {counts}.")


def _with_players(subject: Subject, counts: tuple[int, int], line: str) -> RulesText:
    """A wording such as "4 players in two teams" goes with the numbers that it was written for."""

    def same(players: Players) -> bool:
        return (players.fewest, players.most) == counts

    text, now, found = subject.text, subject.merged.players, subject.first_merged.players
    if same(now):
        return text
    if same(found):
        line = subject.first.line_at(found.span.line).span.text if subject.owns(found.span) else found.span.text
    if not subject.owns(now.span):
        return text.under(text.header, [line])
    own = text.line_at(now.span.line)
    if subject.base and same(subject.base.players) and not subject.owns(found.span) and not text.has_comment(own):
        return text.without(own)
    return text.replaced(own.span, line)
