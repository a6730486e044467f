"""The Markdown of a boardgameBuilder game file: its names, and writing one."""

from collections.abc import Iterable

from cardwright.blocks import palette
from cardwright.export.formats.models import ROWS, GameFile, SavedState, Step, as_list, groups
from cardwright.export.formats.prose import escape

VERSION_LINE = "Made with boardgameBuilder"
# On the version line. A file without these words, such as release 1.0 wrote, may have any of Markdown's escapes.
AS_TYPED = "Cardwright wrote this file for that release, with its texts as typed"
SHOWS = "What it shows a designer"
NEEDS = "What you need"
STEPS = "How to play"
TALK = "After playing, talk about"
SOURCES = "Where the rules are written down"
BLOCKS = "Its blocks"
STATE = "Saved state"


def heading(file: GameFile) -> str:
    return escape(f"{file.title} — {file.tagline}" if file.tagline else file.title, "within")


def write_game_file(file: GameFile, state: SavedState, source: str = "") -> str:
    """`source` is Markdown to stand under Saved state, where both of the tool's readers pass over it."""
    published = state.published()
    version = palette.data()["source"]["builder_version"]
    sections = {
        SHOWS: escape(file.shows_a_designer, "start"),
        NEEDS: _items(escape(item, "start") for item in file.you_need),
        STEPS: "\n".join(f"{number}. {_step(step)}" for number, step in enumerate(file.steps, 1)),
        TALK: _items(escape(item, "start") for item in file.talk_about),
        SOURCES: _items(escape(item, "start") for item in file.sources),
        BLOCKS: _items(
            f"{groups()[group].display}: {'; '.join(palette.blocks()[id].display for id in as_list(held))}"
            for group, held in state.mechanics.items()
        ),
    }
    parts = [
        f"# {heading(file)}",
        _items(f"{label}: {escape(file.rows[label], 'within')}" for label in ROWS if file.rows.get(label)),
        f"{VERSION_LINE} {version}. {AS_TYPED}; Open game loads its blocks.",
        escape(file.introduction, "introduction"),
        *(f"## {name}\n\n{body}" for name, body in sections.items() if body),
        f"## {STATE}\n\nOpen game reads the JSON that closes this file.",
        source,
        f"```json\n{published}\n```",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _items(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _step(step: Step) -> str:
    title = step.title if step.title.endswith(("?", "!", ".")) else f"{step.title}."
    return f"**{escape(title, 'step title')}** {escape(step.text, 'within')}".rstrip()
