"""Reading whatever boardgameBuilder writes: Save-game files, game files, bare JSON and share links."""

import json
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, NoReturn

from cardwright.dsl import limits
from cardwright.dsl.decoding import Decoded, decode, split_lines
from cardwright.dsl.diagnostics import Diagnostic, RulesError, Span
from cardwright.dsl.merge.canvas import STRICT_JSON
from cardwright.export.formats.embedded import Embedded, read_embedded
from cardwright.export.formats.known_games import known_game
from cardwright.export.formats.link import LINK, read_link
from cardwright.export.formats.models import GameFile, Mechanics, SavedState, groups
from cardwright.export.formats.prose import one_line
from cardwright.export.formats.read_markdown import Page, line_span, prose_lines, read_page, section_name
from cardwright.export.formats.repair import KEYS, Repairs, repair
from cardwright.export.formats.write_markdown import BLOCKS, STATE

_SAVE_TITLE = "A board game designed in boardgameBuilder"
_KINDS = "give a file from Save game or Download as a design, the JSON in one, or a share link"
_JSON_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})\s*json\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Design:
    kind: Literal["save", "game", "json", "link"]
    state: SavedState  # repaired
    dropped: tuple[str, ...] = ()  # phrases, each of which can follow the word "dropped"
    moved: tuple[str, ...] = ()  # and the word "moved"
    card: GameFile | None = None  # a game file's card and steps
    listed: Mechanics | None = None  # a game file's "Its blocks", which nothing holds to agree with its state
    embedded: Embedded | None = None
    questions: tuple[str, ...] = ()  # a link's questions for playtesters
    warnings: tuple[Diagnostic, ...] = ()  # about how its file's bytes were read

    @property
    def title(self) -> str | None:
        return self.card.title if self.card and self.card.title else None

    @property
    def known_game(self) -> str | None:
        """The id of the palette's known game that has this title."""
        return known_game(self.title) if self.title else None


def read_design(given: str | os.PathLike[str]) -> Design:
    """The design in the file at a path, or in a share link or JSON given in its place. Raises RulesError."""
    name = os.fspath(given)
    if os.path.exists(name):
        decoded = _decoded(Path(name))
        try:
            return replace(parse_design(decoded.text, name), warnings=decoded.warnings)
        except RulesError as error:
            raise RulesError([*error.diagnostics, *decoded.warnings]) from None
    if LINK.search(name) or name.lstrip().startswith("{"):
        return parse_design(name, "the link" if LINK.search(name) else "the JSON")
    web = name.lower().startswith(("http://", "https://"))
    problem = 'this is not a share link, which has "#play/" in it' if web else f'there is no file called "{name}"'
    _refuse(Span(name, 1, 1, 1), "missing-file", problem, _KINDS)


def _decoded(path: Path) -> Decoded:
    """Not read as a rules file is: a design may be JSON, and its text has to stay exactly as it was typed."""
    start = Span(str(path), 1, 1, 1)
    if not os.path.isfile(path):
        _refuse(start, "unreadable-file", f'"{path}" is a folder or a device, not a file', _KINDS)
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        _refuse(start, "unreadable-file", f'"{path}" cannot be read: {error.strerror}')
    if len(data) > limits.FILE_BYTES:
        _refuse(start, "too-large", "this file is larger than 1 MB, the most that a design may be")
    return decode(data, start)


def parse_design(text: str, name: str) -> Design:
    """Raises RulesError."""
    lines, repairs = split_lines(text.lstrip("\ufeff")), Repairs()
    first = next((index for index, line in enumerate(lines) if line.strip()), None)
    if first is None:
        _refuse(Span(name, 1, 1, 1), "empty-file", "this file is empty", _KINDS)
    if lines[first].lstrip().startswith("{"):
        return _design("json", _state(lines, first, name, repairs, certain=False), repairs)
    names = [section_name(line) for line in lines]
    # A narrative is copied into a Save-game file as it is, so headings and fences above the last of these may be its.
    closing = max((index for index, each in enumerate(names) if each == STATE.lower()), default=None)
    fences = [index for index in range(closing or 0, len(lines)) if _JSON_FENCE.fullmatch(lines[index])]
    fence = None if not fences else fences[-1] if closing is None else fences[0]
    state = None if fence is None else _state(lines, fence + 1, name, repairs, certain=closing is not None)
    title = next((line[2:] for line in map(one_line, lines) if line.startswith("# ")), None)
    if title != _SAVE_TITLE and (BLOCKS.lower() in names or (title and state is not None)):
        return _game_file(read_page(prose_lines(lines, closing or fence)), state, lines, name, repairs)
    if state is not None:
        return _design("save" if title else "json", state, repairs)
    if title == _SAVE_TITLE:
        problem = "this Save-game file has lost the JSON block that closes it"
        _refuse(line_span(lines, closing or first, name), "no-saved-state", problem, "save the game again")
    return _link(lines, name)


def _design(kind: Literal["save", "game", "json", "link"], state: SavedState, repairs: Repairs, **more: Any) -> Design:
    return Design(kind, state, tuple(repairs.dropped), tuple(repairs.moved), **more)


def _game_file(page: Page, state: SavedState | None, lines: list[str], name: str, repairs: Repairs) -> Design:
    own = Repairs(list(page.unknown_blocks))
    listed = repair({"mechanics": page.blocks}, own).mechanics
    if state is None:
        if not listed:
            problem = f'this file has no JSON block, and nothing under "{BLOCKS}" is a block of boardgameBuilder\'s'
            _refuse(Span(name, 1, 1, 1), "not-a-design", problem, "write rows such as `- Timing: take turns`")
        state, repairs = SavedState(mechanics=listed), own
    repairs.dropped += page.dropped
    embedded = read_embedded(lines, name)
    return _design("game", state, repairs, card=page.card, listed=listed if page.blocks else None, embedded=embedded)


def _state(lines: list[str], start: int, name: str, repairs: Repairs, *, certain: bool) -> SavedState:
    """The state whose JSON starts at a line. Unless it is `certain` to be one, it has to look like one."""
    text = "\n" * start + "\n".join(lines[start:])
    at, fix = line_span(lines, min(start, len(lines) - 1), name), "undo any change to it, or save the design again"
    try:
        raw, _ = STRICT_JSON.raw_decode(text, len(text) - len(text.lstrip()))
    except json.JSONDecodeError as error:
        span = line_span(lines, min(error.lineno, len(lines)) - 1, name).part(error.colno, error.colno + 1)
        _refuse(span, "broken-json", f"the saved state is not valid JSON ({error.msg.removesuffix(' at')})", fix)
    except (ValueError, RecursionError):
        _refuse(at, "broken-json", "the saved state holds a number or a nesting that JSON cannot", fix)
    if isinstance(raw, dict) and raw.keys().isdisjoint(KEYS) and not raw.keys().isdisjoint(groups()):
        raw = {"mechanics": raw}
    if not isinstance(raw, dict) or (raw and not certain and raw.keys().isdisjoint(KEYS)):
        _refuse(at, "not-a-design", "this JSON is not a boardgameBuilder design", _KINDS)
    return repair(raw, repairs)


def _link(lines: list[str], name: str) -> Design:
    links = {found[1]: index for index, line in enumerate(lines) for found in LINK.finditer(line)}
    if not links:
        rules = any(re.match(r"language\s+\d", line, re.IGNORECASE) for line in lines)
        problem = "this is a rules file already" if rules else "this is not a boardgameBuilder design"
        _refuse(Span(name, 1, 1, 1), "not-a-design", problem, _KINDS)
    code, index = links.popitem()
    at = line_span(lines, index, name)
    if links:
        _refuse(at, "several-links", "there is more than one share link here", "give just one")
    repairs = Repairs()
    try:
        state, questions = read_link(code, repairs)
    except (ValueError, RecursionError):
        _refuse(at, "broken-link", "this share link is cut short or changed", "copy all of it")
    return _design("link", state, repairs, questions=tuple(questions))


def _refuse(span: Span, code: str, problem: str, fix: str = "") -> NoReturn:
    raise RulesError([Diagnostic(span, code, problem, fix)]) from None
