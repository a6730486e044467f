"""A game's card and rulebook as a game file's prose, refusing at the rules line what Propose a game would refuse."""

import re

from cardwright.dsl.diagnostics import Diagnostic, Report, Span
from cardwright.dsl.spelling import listed
from cardwright.dsl.syntax.tree import Text
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.rulebook import rulebook
from cardwright.export.formats.models import GameFile, Step
from cardwright.export.formats.prose import escape, one_line
from cardwright.export.formats.write_markdown import ROWS, VERSION_LINE, heading, known_game

FILE_BYTES = 60_000
_PART_CHARACTERS = 4_000
_TEMPLATE_TITLE = "Name of the game — a few words on what it does"
_NEEDED = {
    "from": "the game that it comes from",
    "time": "15 min",
    "made by": "your name",
    "introduction": "what the players do",
    "shows a designer": "what can be learnt from it",
    "you need": "one deck of cards",
    "talk about": "a question for after the game",
}
_BANNED = re.compile(
    r"\b(should|must|good|bad|better|worse|best|worst|great|well done|amazing|perfect|excellent|awesome)\b", re.I
)
_EXCUSED = re.compile(r"(?:im)?perfect information|best of (?:three|five|seven|several)|'[^']*'", re.I)


def proposal(game: Checked, players: int | None, report: Report) -> GameFile:
    """`players` is the number that was asked for, if one was: the rulebook's figures are for that many."""

    def said(label: str) -> list[str]:
        return [words for _, words in card_lines(game, label)]

    rows = {label: " ".join(said(label.lower())) for label in ROWS}
    rows["Players"] = _players(game, players)
    if differs := said("differs"):
        rows["This version"] = " ".join(map(_sentence, said("this version") + differs))
    file = GameFile(
        title=one_line(game.merged.title.text),
        tagline=" ".join(said("tagline")),
        rows={label: value for label, value in rows.items() if value},
        introduction=" ".join(said("introduction")),
        shows_a_designer=" ".join(said("shows a designer")),
        you_need=said("you need"),
        steps=[Step(title=one_line(step.title), text=one_line(step.text)) for step in rulebook(game)],
        talk_about=said("talk about"),
        sources=said("source"),
    )
    _check_parts(game, file, report)
    _check_title(game.merged.title.span, file, report)
    _check_wording(card_lines(game, "introduction"), " ", "the introduction", report)
    points = card_lines(game, "talk about")
    for together in (points, *([point] for point in points)):
        _check_wording(together, "\n", "the talking points", report)
    return file


def refuse_size(game: Checked, size: int, report: Report) -> None:
    """Report a file that is too large at the longest line that goes into it."""
    spans = [text.span for texts in game.merged.card.values() for text in texts]
    spans += [text.span for rule in game.merged.rules for text in rule.sentences]
    spans += [line.span for top in game.merged.canvas for line in (top, *top.body)]
    longest = max([game.merged.title.span, *spans], key=lambda span: len(span.text))
    problem = f"the game file would be {size:,} bytes, and Propose a game takes {FILE_BYTES:,}"
    report.error(longest, "too-large", problem, "shorten the text; this line is the longest")


def card_lines(game: Checked, label: str) -> list[tuple[Text, str]]:
    """The lines of the game card with this label that are not blank, each with its words as they are exported."""
    return [(text, words) for text in game.merged.card.get(label, ()) if (words := one_line(game.say(text)))]


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _players(game: Checked, asked: int | None) -> str:
    players = game.merged.players
    fewest, most = (players.fewest, players.most) if asked is None else (asked, asked)
    if players.wording and (fewest, most) == (players.fewest, players.most) and one_line(players.wording.text):
        return one_line(players.wording.text)
    return f"{fewest}–{most} players" if most > fewest else "1 player" if most == 1 else f"{most} players"


def _check_parts(game: Checked, file: GameFile, report: Report) -> None:
    title = game.merged.title.span
    absent = [label for label in _NEEDED if label not in game.merged.card]
    if absent:
        problem = f"Propose a game needs more on the game card: {listed(f'`{label}`' for label in absent)}"
        lines = listed(f'`{label} "{_NEEDED[label]}"`' for label in absent)
        report.error(title, "missing-part", problem, f"under this line, add {lines}")
    for label in _NEEDED:
        if label not in absent and not card_lines(game, label):
            problem = f"Propose a game needs some words in `{label}`"
            report.error(game.merged.card[label][0].span, "missing-part", problem, f'such as "{_NEEDED[label]}"')
    if file.introduction.startswith(VERSION_LINE):
        problem = f'Propose a game skips a paragraph that starts "{VERSION_LINE}", and would find no introduction'
        report.error(card_lines(game, "introduction")[0][0].span, "missing-part", problem, "start it another way")
    if len(file.steps) < 2:
        problem = f"Propose a game needs two or more steps of how to play, and this game has {len(file.steps)}"
        report.error(title, "too-few-steps", problem, 'give the setup and each block a sentence, with `says "…"`')
    for step in rulebook(game):
        if not one_line(step.title).strip("."):
            report.error(step.span, "missing-part", "Propose a game needs a title for each step of how to play")
    if not game.merged.blocks:
        report.error(title, "no-blocks", "Propose a game needs at least one block", "put the rules in blocks")


def _check_title(span: Span, file: GameFile, report: Report) -> None:
    if not file.title:
        report.error(span, "no-title", "Propose a game needs a title")
    elif heading(file) == _TEMPLATE_TITLE:
        report.error(span, "template-title", "Propose a game refuses its own template's title", "name your game")
    elif known := known_game(heading(file)):
        problem = f'Propose a game would file this as a change to its known game "{known}"'
        report.add(Diagnostic(span, "known-game", problem, "to propose a new game, give it another title", "note"))


def _check_wording(lines: list[tuple[Text, str]], joint: str, part: str, report: Report) -> None:
    """The wiki reads a part's lines as one text, so a word or a quotation may run from one line into the next."""
    written = [escape(words) for _, words in lines]
    whole = joint.join(written)
    owners = [text for (text, _), words in zip(lines, written, strict=True) for _ in words + joint]
    if len(whole) > _PART_CHARACTERS:
        problem = f"Propose a game takes {_PART_CHARACTERS:,} characters of {part}"
        report.error(owners[_PART_CHARACTERS].span, "too-long", problem, f"there are {len(whole):,}")
    for found in _BANNED.finditer(_EXCUSED.sub(lambda excused: " " * len(excused[0]), whole)):
        span = owners[found.start()].span
        if word := re.search(rf"\b{found[0]}\b", span.text):
            span = span.part(span.column + word.start(), span.column + word.end())
        problem = f'Propose a game refuses the word "{found[0]}" in {part}'
        report.error(span, "banned-word", problem, "say what happens, without judging or ordering")
