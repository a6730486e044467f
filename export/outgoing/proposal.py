"""A game's card and rulebook as a game file's prose, refusing at the rules line what Propose a game would refuse."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby, islice

from cardwright.dsl.diagnostics import Diagnostic, Report, Span
from cardwright.dsl.load import Variant
from cardwright.dsl.spelling import listed
from cardwright.dsl.tools.book import Chapter, chapters_of
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.rulebook import card_list, rulebook
from cardwright.export.formats.known_games import changed_game, slug
from cardwright.export.formats.models import GameFile, Step
from cardwright.export.formats.prose import escape, one_line
from cardwright.export.formats.write_markdown import VERSION_LINE, heading
from cardwright.export.outgoing.credits import card_lines, credits_of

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
_EXCUSED = re.compile(r"\b(?:(?:im)?perfect information|best of (?:three|five|seven|several))\b|'[^']*'", re.I)


def proposal(game: Checked, variant: Variant, report: Report) -> GameFile:
    """`variant` is the one that the game was loaded with: the rulebook's figures are for its number of players."""

    def said(label: str) -> list[str]:
        return [words for _, words in card_lines(game, label)]

    credited = credits_of(game, variant, report)
    rows = {"From": " ".join(said("from")), "Players": _players(game, variant.players), "Time": " ".join(said("time"))}
    rows |= credited.rows
    file = GameFile(
        title=one_line(game.merged.title.text),
        tagline=" ".join(said("tagline")),
        rows={label: value for label, value in rows.items() if value},
        introduction=" ".join(said("introduction")),
        shows_a_designer=" ".join(said("shows a designer")),
        you_need=said("you need"),
        steps=[step for chapter in chapters_of(game) for step in _steps(chapter)],
        talk_about=said("talk about"),
        sources=credited.sources,
    )
    _check_parts(game, file, report)
    _check_title(game.merged.title.span, file, report)
    _check_wording(game, file, report)
    return file


def _steps(chapter: Chapter) -> Iterator[Step]:
    """The wiki takes no list inside a step, so each item of one is a step of its own."""
    told = (each for each in chapter.passages if each.said)
    for at, (is_list, passages) in enumerate(groupby(told, lambda each: bool(each.lead))):
        for first, *rest in ([each] for each in passages) if is_list else [passages]:
            text = " ".join(each.said for each in (first, *rest))
            title = f"{chapter.title}: {first.title}" if is_list or at else chapter.title
            yield Step(title=one_line(title), text=one_line(text))


def with_cards(game: Checked, file: GameFile, room: int, report: Report) -> GameFile:
    """With the game's own cards under What you need: as many as `room` more bytes will hold."""

    def size(line: str) -> int:
        return len(f"\n- {escape(line, 'start')}".encode())

    def rest(count: int) -> str:
        return f"{count:,} more of the game's cards, for which this file has no room"

    lines = list(map(one_line, card_list(game)))
    if sum(map(size, lines)) > room:
        left = room - size(rest(len(lines)))
        kept = sum(total <= left for total in accumulate(map(size, lines)))
        problem = (
            f"the rulebook lists {kept:,} of the {len(lines):,} cards, as the file would pass {FILE_BYTES:,} bytes"
        )
        fix = "`cardwright cards` writes them all for a spreadsheet"
        report.add(Diagnostic(game.merged.title.span, "cards-left-out", problem, fix, "note"))
        lines = [*lines[:kept], rest(len(lines) - kept)] if left >= 0 else []
    return file.model_copy(update={"you_need": [*file.you_need, *lines]})


def refuse_size(game: Checked, size: int, report: Report) -> None:
    """Report a file that is too large at the longest line that goes into it."""
    spans = [text.span for texts in game.merged.card.values() for text in texts]
    spans += [text.span for rule in game.merged.rules for text in rule.sentences]
    spans += [line.span for top in game.merged.canvas for line in (top, *top.body)]
    longest = max([game.merged.title.span, *spans], key=lambda span: len(span.text))
    problem = f"the game file would be {size:,} bytes, and Propose a game takes {FILE_BYTES:,}"
    report.error(longest, "too-large", problem, "shorten the text; this line is the longest")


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
    elif known := changed_game(heading(file)):
        problem = f'Propose a game would file this as a change to its known game "{known}"'
        report.add(Diagnostic(span, "known-game", problem, "to propose a new game, give it another title", "note"))
    elif not slug(heading(file)):
        problem = "Propose a game names a game's page from the a to z and 0 to 9 in its title, so this slug is empty"
        fix = "add a name in Latin letters to the title, before any dash"
        report.add(Diagnostic(span, "empty-slug", problem, fix, "note"))


def _check_wording(game: Checked, file: GameFile, report: Report) -> None:
    """The wiki searches the introduction and the talking points as one text, so a quotation may run across them."""
    introduction, points = card_lines(game, "introduction"), card_lines(game, "talk about")
    opening = escape(file.introduction, "introduction")
    # The paragraph's lines, as it is written: an escape adds no space, so each keeps its number of words.
    words = iter(opening.split(" "))
    first = [(text.span, " ".join(islice(words, len(said.split(" "))))) for text, said in introduction]
    rest = [(text.span, escape(said, "start")) for text, said in points]
    letters: list[tuple[str, Span, str]] = []
    for part, joint, lines in (("the introduction", " ", first), ("the talking points", "\n", rest)):
        own = ((letter, span, part) for span, written in lines for letter in written + joint)
        length = len(joint.join(written for _, written in lines))
        letters += islice(own, _PART_CHARACTERS + 1)
        if length > _PART_CHARACTERS:
            problem = f"Propose a game takes {_PART_CHARACTERS:,} characters of {part}"
            report.error(letters[-1][1], "too-long", problem, f"there are {length:,}")
    whole = "".join(letter for letter, _, _ in letters)
    excused = {at for found in _EXCUSED.finditer(whole) for at in range(*found.span())}
    searched = [at for at in range(len(whole)) if at not in excused]
    for found in _BANNED.finditer("".join(whole[at] for at in searched)):
        _, span, part = letters[searched[found.start()]]
        fix = "say what happens, without judging or ordering"
        if any(found[0] in quoted for quoted in span.text.split("'")[1:-1:2]):
            fix = "an earlier apostrophe, as in player's, pairs with this quotation's first mark: reword either"
        if word := re.search(rf"\b{found[0]}\b", span.text):
            span = span.part(span.column + word.start(), span.column + word.end())
        report.error(span, "banned-word", f'Propose a game refuses the word "{found[0]}" in {part}', fix)
