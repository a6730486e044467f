"""Exporting a game in each format."""

from dataclasses import dataclass
from typing import Literal

from cardwright.dsl.diagnostics import Diagnostic, Report
from cardwright.dsl.load import Variant
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import listed
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.formats import link
from cardwright.export.formats.embedded import write_embedded
from cardwright.export.formats.write_markdown import write_game_file
from cardwright.export.outgoing.canvas import saved_state
from cardwright.export.outgoing.credits import card_lines
from cardwright.export.outgoing.proposal import FILE_BYTES, proposal, refuse_size, with_cards

Format = Literal["markdown", "json", "link"]


@dataclass(frozen=True)
class Export:
    text: str
    diagnostics: tuple[Diagnostic, ...]  # warnings and notes


def export(game: Checked, format: Format = "markdown", variant: Variant | None = None) -> Export:
    """`variant` is the one that the game was loaded with. Raises RulesError."""
    report = Report()
    for warning in game.warnings:
        report.add(warning)
    if format == "markdown":
        text = _game_file(game, variant or Variant(), report)
    elif format == "json":
        text = saved_state(game, report).published(indent=2) + "\n"
    else:
        text = link.write_link(saved_state(game, report), _questions(game, report)) + "\n"
        problem = "the link plays boardgameBuilder's generic game made from these blocks, not these rules"
        fix = "to share the rules, export the game file"
        report.add(Diagnostic(game.merged.title.span, "generic-link", problem, fix, "note"))
    report.stop_if_failed()
    return Export(text, tuple(report.diagnostics))


def _game_file(game: Checked, variant: Variant, report: Report) -> str:
    file, state = proposal(game, variant, report), saved_state(game, report)
    source = write_embedded(game.merged.source, variant)
    text = write_game_file(file, state, source)
    if _size(text) <= FILE_BYTES:
        return write_game_file(with_cards(game, file, FILE_BYTES - _size(text), report), state, source)
    text = write_game_file(file, state)
    if _size(text) > FILE_BYTES:
        state = saved_state(game, report, brief=True)
        text = write_game_file(file, state)
    if _size(text) > FILE_BYTES:
        refuse_size(game, _size(text), report)
    else:
        problem = f"the rules source is left out, as the game file would pass {FILE_BYTES:,} bytes with it"
        fix = f"keep {_own_files(game.merged.source)}: the export cannot be played"
        report.add(Diagnostic(game.merged.title.span, "source-left-out", problem, fix, "note"))
        text = write_game_file(with_cards(game, file, FILE_BYTES - _size(text), report), state)
    return text


def _own_files(source: Source) -> str:
    """Those that the game cannot be played without."""
    names = [each.name for each in source.family() if each is source or not each.is_bundled]
    return listed(dict.fromkeys(f'"{name}"' for name in names)) if names[1:] else f'the rules file, "{source.name}"'


def _size(text: str) -> int:
    return len(text.encode())


def _questions(game: Checked, report: Report) -> list[str]:
    asked = card_lines(game, "talk about")
    for index, (text, words) in enumerate(asked):
        if index >= link.QUESTIONS or link.cut(words) != words:
            lost = "this is left out" if index >= link.QUESTIONS else "this is cut short"
            problem = f"a link holds {link.QUESTIONS} questions of {link.QUESTION_CHARACTERS} characters: {lost}"
            report.warn(text.span, "link-questions", problem)
    return [words for _, words in asked]
