"""The top of a file: the language version, what kind of file it is, and its game card."""

from dataclasses import replace
from itertools import dropwhile

from cardwright.dsl import limits
from cardwright.dsl.advice import Advice
from cardwright.dsl.diagnostics import Report, refusal
from cardwright.dsl.merge.merged import Players
from cardwright.dsl.records import record
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import did_you_mean, listed
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.keywords import CARD_LABELS
from cardwright.dsl.syntax.tree import Line, Name, Text

LANGUAGE = 1


@record
class Header:
    title: Text
    base: Name | Text | None  # what a remix is a remix of
    card: dict[str, tuple[Text, ...]]
    players: Players | None

    def over(self, base: "Header | None") -> "Header":
        """A remix keeps every line of the game card that it does not give anew."""
        if base is None:
            return self
        return replace(self, card=base.card | self.card, players=self.players or base.players)

    def player_range(self, report: Report) -> Players:
        if self.players is None and not report.failed:
            fix = "add a line under it such as `players 2` or `players 2 to 4`"
            report.error(self.title.span, "no-players", "this game does not say how many can play", fix)
        return self.players or Players(2, 2, None, self.title.span)


def read_header(lines: tuple[Line, ...], source: Source, report: Report) -> tuple[Header, tuple[Line, ...]]:
    """The header, and the lines that follow it."""
    if not lines:
        report.error(source.start, "empty-file", "this file has no rules in it", "`cardwright new` writes a starter")
        report.stop_if_failed()
    readable = tuple(dropwhile(lambda line: line.form == "broken", lines))
    if readable and readable[0].form == "language":
        if readable[0].number(0) != LANGUAGE:
            problem = f"this file is in language {readable[0].number(0)}, and this Cardwright reads language {LANGUAGE}"
            ours = Advice.of(f"write `language {LANGUAGE}`", f"language {LANGUAGE}")
            fix = "a newer Cardwright may read it" if readable[0].number(0) else ours
            # The mistakes that this version sees in another version's lines are not mistakes.
            raise refusal(readable[0].span, "unknown-language", problem, fix)
        lines = readable[1:]
    elif lines[0].form != "broken":
        fix = Advice.of("add that line above this one", f"language {LANGUAGE}", "above")
        report.error(lines[0].span, "no-language", f"a rules file starts with the line `language {LANGUAGE}`", fix)
    readable = tuple(dropwhile(lambda line: line.form == "broken", lines))
    if not readable or readable[0].form not in ("game", "remix", "library"):
        if not lines or lines[0].form != "broken":
            fix = 'write `game "Its name"` or `remix "Its name" of cuttle` after the language line'
            report.error(lines[0].span if lines else source.start, "no-game", "this file does not name its game", fix)
        report.stop_if_failed()
    lines = readable
    first = lines[0]
    title = first.text(0) if first.parts[0] else Text("Library", first.span)
    base = first.parts[1] if first.form == "remix" else None
    assert base is None or isinstance(base, Name | Text)
    players = Players(2, 2, None, first.span) if first.form == "library" else None
    card: dict[str, list[Text]] = {}
    for line in first.body:
        if line.form == "players":
            players = _players(line, report)
        elif line.form == "fact":
            _fact(line, card, report)
    return Header(title, base, {label: tuple(texts) for label, texts in card.items()}, players), lines[1:]


def _players(line: Line, report: Report) -> Players:
    fewest = line.number(0)
    most = line.number(1) if line.parts[1] else fewest
    if not 1 <= fewest <= most <= limits.PLAYERS:
        problem = f"a game is for 1 to {limits.PLAYERS} players, with the smaller number first"
        report.error(line.span, "player-count", problem)
        report.unread.append(line.span)
        fewest = most = 2
    return Players(fewest, most, line.text(2) if line.parts[2] else None, line.span)


def _fact(line: Line, card: dict[str, list[Text]], report: Report) -> None:
    words = [part for part in line.parts if isinstance(part, Name)]
    label = " ".join(word.key for word in words)
    span = line.span.part(words[0].span.column, words[-1].span.end)
    given = line.parts[len(words) :]
    if label not in CARD_LABELS:
        fix = did_you_mean(label, [*CARD_LABELS, "players"], f"its lines are players, {listed(CARD_LABELS)}")
        report.unread.append(line.span)
        report.error(span, "unknown-label", f'a game card has no line called "{span.text}"', fix)
    elif line.body:
        fix = Advice.of("line it up with the one above", line.span.source_line[: line.span.column - 1], "indent")
        report.error(line.body[0].span, "indentation", "this line is indented too far", fix)
    elif number := next((part.span.text for part in given if isinstance(part, tree.Number)), None):
        fix = Advice.of("put quotation marks round the number", f'"{number}"', instead_of=number)
        report.error(line.span, "missing-quotes", f"`{label}` takes text in quotation marks", fix)
    elif not CARD_LABELS[label] and (label in card or len(given) > 1):
        report.error(span, "duplicate", f"a game card has one `{label}`", "remove one")
    else:
        card.setdefault(label, []).extend(part for part in given if isinstance(part, Text))
