"""The Markdown of a boardgameBuilder game file: its names, and writing one."""

import re
from collections.abc import Iterable

from cardwright.blocks import palette
from cardwright.export.formats.models import GameFile, SavedState, Step, as_list, groups
from cardwright.export.formats.prose import escape

ROWS = ("From", "Players", "Time", "Made by", "Rules from", "This version", "Added")
VERSION_LINE = "Made with boardgameBuilder"
SHOWS = "What it shows a designer"
NEEDS = "What you need"
STEPS = "How to play"
TALK = "After playing, talk about"
SOURCES = "Where the rules are written down"
BLOCKS = "Its blocks"
STATE = "Saved state"


def heading(file: GameFile) -> str:
    return escape(f"{file.title} — {file.tagline}" if file.tagline else file.title)


def known_game(title: str) -> str | None:
    """The id of the known game that the wiki would take a file with this title for."""
    slug = re.sub("[^a-z0-9]+", "-", title.partition(" — ")[0].lower()).strip("-")[:60]
    return slug if any(game["id"] == slug for game in palette.data()["known_games"]) else None


def write_game_file(file: GameFile, state: SavedState, source: str = "") -> str:
    """`source` is Markdown to stand under Saved state, where both of the tool's readers pass over it."""
    published = state.published()
    version = palette.data()["source"]["builder_version"]
    sections = {
        SHOWS: escape(file.shows_a_designer),
        NEEDS: _items(map(escape, file.you_need)),
        STEPS: "\n".join(f"{number}. {_step(step)}" for number, step in enumerate(file.steps, 1)),
        TALK: _items(map(escape, file.talk_about)),
        SOURCES: _items(map(escape, file.sources)),
        BLOCKS: _items(
            f"{groups()[group].display}: {'; '.join(palette.blocks()[id].display for id in as_list(held))}"
            for group, held in state.mechanics.items()
        ),
    }
    parts = [
        f"# {heading(file)}",
        _items(f"{label}: {escape(file.rows[label])}" for label in ROWS if file.rows.get(label)),
        f"{VERSION_LINE} {version}. Cardwright wrote this file for that release; Open game loads its blocks.",
        escape(file.introduction),
        *(f"## {name}\n\n{body}" for name, body in sections.items() if body),
        f"## {STATE}\n\nOpen game reads the JSON that closes this file.",
        source,
        f"```json\n{published}\n```",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _items(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _step(step: Step) -> str:
    title = escape(step.title)
    return f"**{title}{'' if title.endswith(('?', '!', '.')) else '.'}** {escape(step.text)}".rstrip()
