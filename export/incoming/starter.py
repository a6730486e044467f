"""A playable game for a canvas, out of the library's blocks."""

import re
from pathlib import Path

from cardwright.blocks import palette
from cardwright.dsl.spelling import listed
from cardwright.dsl.syntax.tokens import quote
from cardwright.export.formats.models import ROWS, GameFile
from cardwright.export.formats.prose import one_line
from cardwright.export.formats.read import Design
from cardwright.export.incoming import draft, starter_parts
from cardwright.export.incoming.draft import Draft, card_line, indented
from cardwright.export.incoming.notes import Notes, answer_notes, narrative_notes, open_questions

_FEWEST_PLAYERS, _MOST_PLAYERS = 2, 6  # whom the starter's deck can serve
_NOT_ITS_RULES = "These are starter rules made from the blocks, not the rules of the game that this card describes."


def starter(design: Design, title: str, output: Path) -> Draft:
    """Raises RulesError."""
    state, card = design.state, design.card or GameFile(title=title)
    ids = draft.canvas_ids(state)
    chosen = starter_parts.parts_for(ids, state.answers)
    paragraphs = [
        [f"game {quote(title)}", *indented(_card(card, design.questions, ids, chosen))],
        starter_parts.lines_under(starter_parts.TABLE, chosen),
        draft.table_rules(chosen),
        ["# `use` brings in a block's rules and settings. A line under it replaces the block's own."] * bool(ids)
        + draft.block_lines(ids, {id: starter_parts.lines_under(id, chosen) for id in ids}),
        _steps(card),
    ]
    source, game = draft.load_draft(paragraphs, state, output)
    got = ["you get a starter game: a plain card game that your blocks change"]
    if card.steps:
        got.append("the file's own steps of play are only words, so they are kept as comments and are not played")
    details = [*answer_notes(state, ids, ids), *narrative_notes(state, game)]
    return Draft(source, game, tuple(ids), Notes.of(got, open_questions(game, ids), details=details))


def _card(card: GameFile, questions: tuple[str, ...], ids: list[str], chosen: list[starter_parts.Part]) -> list[str]:
    """The design's own words where it has any, and else enough for an export."""
    ruled = [palette.blocks()[id].display for id in ids if palette.blocks()[id].library_file]
    usual = {
        "from": "A boardgameBuilder canvas",
        "made by": "Its designer, with Cardwright's block library",
        "introduction": "A starter game: cards from one deck are played for points.",
        "shows a designer": f"What {listed(ruled) or 'a bare table'} can do in a very plain card game.",
        "you need": "one standard deck of 52 cards, and something to keep score on",
        "talk about": "Which rule would you change first?",
    }
    lines = {label: [card_line(label, text)] for label, text in usual.items()}
    lines |= {part.key: part.lines for part in chosen if part.under == starter_parts.CARD}
    own = {label.lower(): [card.rows.get(label, "")] for label in ROWS if label != "Players"} | {
        "tagline": [card.tagline],
        "introduction": [card.introduction],
        "shows a designer": [card.shows_a_designer],
        "you need": card.you_need,
        "talk about": [*card.talk_about, *questions],
        "source": card.sources,
        "differs": [_NOT_ITS_RULES] if card.steps else [],
    }
    for label, texts in own.items():
        if given := [card_line(label, text) for text in texts if one_line(text)]:
            lines[label] = given
    players = re.match(r"(\d{1,2})(?: ?(?:[-–]|to) ?(\d{1,2}))?", card.rows.get("Players", ""))
    if players and not any(part.key == "players" and part.needs for part in chosen):
        fewest, most = sorted(min(max(int(n), _FEWEST_PLAYERS), _MOST_PLAYERS) for n in players.groups(players[1]))
        lines["players"] = [f"players {fewest}" + (f" to {most}" if most > fewest else "")]
    first = [label for label in ("tagline", "players", "time") if label in lines]
    return [line for label in dict.fromkeys([*first, *lines]) for line in lines[label]]


def _steps(card: GameFile) -> list[str]:
    steps = [one_line(f"# {number}. {step.title}: {step.text}") for number, step in enumerate(card.steps, 1)]
    return ["# How the imported file says to play. None of this is a rule yet.", *steps] if steps else []
