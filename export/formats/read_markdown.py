"""Reading the prose of a game file of any version. Kinder than the wiki: wrapped lines and `*` lists are kept."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import Span
from cardwright.export.formats.models import ROW_LABELS, GameFile, Step
from cardwright.export.formats.prose import Place, one_line, unescape, unescape_markdown
from cardwright.export.formats.write_markdown import AS_TYPED, BLOCKS, NEEDS, SHOWS, SOURCES, STEPS, TALK, VERSION_LINE

_SECTIONS = {name.lower() for name in (SHOWS, NEEDS, STEPS, TALK, SOURCES, BLOCKS)}
_BULLET = re.compile(r"[-*+•] ")
_NUMBER = re.compile(r"\d+[.)] ")


@dataclass(frozen=True)
class Page:
    card: GameFile
    blocks: dict[str, list[str]]  # the ids under "Its blocks", by group
    unknown_blocks: tuple[str, ...]
    dropped: tuple[str, ...]


def section_name(line: str) -> str | None:
    """In lower case, the name of the section that a line opens."""
    words = line.split()
    return " ".join(words[1:]).lower() if len(words) > 1 and words[0] == "##" else None


def line_span(lines: Sequence[str], index: int, name: str) -> Span:
    return Span(name, index + 1, 1, len(lines[index]) + 1, lines[index])


def prose_lines(lines: Sequence[str], state: int | None) -> list[str]:
    """The lines above the saved state, which starts at the index given, and any sections of a game file below it."""
    if state is None:
        return list(lines)
    kept, wanted = list(lines[:state]), False
    for line in lines[state + 1 :]:
        if name := section_name(line):
            wanted = name in _SECTIONS
        if wanted:
            kept.append(line)
    return kept


def read_page(lines: Sequence[str]) -> Page:
    title: str | None = None
    top: list[str] = []
    sections: dict[str, list[str]] = {}
    current = top
    for line in filter(None, map(one_line, lines)):
        if title is None and line.startswith("# "):
            title = line[2:]
        elif name := section_name(line):
            current = sections.setdefault(name, [])
        else:
            current.append(line)

    def take(heading: str) -> list[str]:
        return sections.pop(heading.lower(), [])

    as_typed = any(line.startswith(VERSION_LINE) and AS_TYPED in line for line in top)
    plain = unescape if as_typed else unescape_markdown

    def listed(heading: str) -> list[str]:
        return [plain(item, "start") for item in _items(take(heading), _BULLET)]

    rows, introduction = _top(top)
    name, _, tagline = plain(title or "", "within").partition(" — ")
    card = GameFile(
        title=name,
        tagline=tagline,
        rows={label: plain(value, "within") for label, value in rows.items()},
        introduction=plain(introduction, "introduction"),
        shows_a_designer=plain(" ".join(take(SHOWS)), "start"),
        you_need=listed(NEEDS),
        steps=[_step(item, plain) for item in _items(take(STEPS), _NUMBER)],
        talk_about=listed(TALK),
        sources=listed(SOURCES),
    )
    blocks, unknown = _blocks(_items(take(BLOCKS), _BULLET))
    dropped = tuple(f'the section "{name}", which is no part of a game file' for name in sections)
    return Page(card, blocks, unknown, dropped)


def _top(lines: list[str]) -> tuple[dict[str, str], str]:
    rows, others = {}, []
    for line in lines:
        label, colon, value = line[2:].partition(":")
        if _BULLET.match(line) and colon and label.strip().lower() in ROW_LABELS:
            rows[ROW_LABELS[label.strip().lower()]] = value.strip()
        elif not line.startswith(VERSION_LINE):
            others.append(line)
    return rows, " ".join(others)


def _items(lines: list[str], marker: re.Pattern[str]) -> list[str]:
    items: list[str] = []
    for line in lines:
        if found := marker.match(line):
            items.append(line[found.end() :])
        elif items:
            items[-1] += f" {line}"
        else:
            items.append(line)
    return items


def _step(item: str, plain: Callable[[str, Place], str]) -> Step:
    found = re.fullmatch(r"\*\*(.+?)\*\* ?(.*)", item)
    title, text = found.groups() if found else ("", item)
    return Step(title=plain(title, "step title").removesuffix("."), text=plain(text, "within"))


def _blocks(rows: list[str]) -> tuple[dict[str, list[str]], tuple[str, ...]]:
    filed: dict[str, list[str]] = {}
    unknown = []
    for row in rows:
        group, _, names = row.rpartition(":")
        # Two groups have a block called "negotiation", so a row's own group is searched first.
        own = {each.display: each for each in palette.blocks().values() if each.group.display.lower() == group.lower()}
        found: dict[palette.Group, list[str]] = {}
        for name in filter(None, map(str.strip, names.split(";"))):
            if block := own.get(name.lower()) or palette.find(name):
                found.setdefault(block.group, []).append(block.id)
            else:
                unknown.append(f'the block "{name}", which is not in the palette')
        for home, ids in found.items():
            # A group that holds one block keeps its first, and the wiki lets a later row replace an earlier one.
            earlier = filed.get(home.id, [])
            filed[home.id] = earlier + ids if home.multi else ids + earlier
    return filed, tuple(unknown)
