"""Reading the prose of a game file of any version. Kinder than the wiki: wrapped lines and `*` lists are kept."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import Span
from cardwright.export.formats.models import GameFile, Step
from cardwright.export.formats.prose import one_line, unescape
from cardwright.export.formats.write_markdown import BLOCKS, NEEDS, ROWS, SHOWS, SOURCES, STEPS, TALK, VERSION_LINE

_LABELS = {label.lower(): label for label in ROWS} | {"credits": "Made by"}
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


def read_page(lines: Sequence[str]) -> Page:
    title: str | None = None
    top: list[str] = []
    sections: dict[str, list[str]] = {}
    current = top
    for line in filter(None, map(one_line, lines)):
        if title is None and line.startswith("# "):
            title = unescape(line[2:])
        elif name := section_name(line):
            current = sections.setdefault(name, [])
        else:
            current.append(line)

    def take(heading: str) -> list[str]:
        return sections.pop(heading.lower(), [])

    rows, introduction = _top(top)
    name, _, tagline = (title or "").partition(" — ")
    card = GameFile(
        title=name,
        tagline=tagline,
        rows=rows,
        introduction=introduction,
        shows_a_designer=unescape(" ".join(take(SHOWS))),
        you_need=list(map(unescape, _items(take(NEEDS), _BULLET))),
        steps=list(map(_step, _items(take(STEPS), _NUMBER))),
        talk_about=list(map(unescape, _items(take(TALK), _BULLET))),
        sources=list(map(unescape, _items(take(SOURCES), _BULLET))),
    )
    blocks, unknown = _blocks(_items(take(BLOCKS), _BULLET))
    dropped = tuple(f'the section "{name}", which is no part of a game file' for name in sections)
    return Page(card, blocks, unknown, dropped)


def _top(lines: list[str]) -> tuple[dict[str, str], str]:
    rows, others = {}, []
    for line in lines:
        label, colon, value = line[2:].partition(":")
        if _BULLET.match(line) and colon and label.lower() in _LABELS:
            rows[_LABELS[label.lower()]] = unescape(value.strip())
        elif not line.startswith(VERSION_LINE):
            others.append(line)
    return rows, unescape(" ".join(others))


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


def _step(item: str) -> Step:
    found = re.fullmatch(r"\*\*(.+?)\*\* ?(.*)", item)
    title, text = found.groups() if found else ("", item)
    return Step(title=unescape(title).removesuffix("."), text=unescape(text))


def _blocks(rows: list[str]) -> tuple[dict[str, list[str]], tuple[str, ...]]:
    filed: dict[str, list[str]] = {}
    unknown = []
    for row in rows:
        group, _, names = row.rpartition(":")
        # Two groups have a block called "negotiation", so a row's own group is searched first.
        own = {each.display: each for each in palette.blocks().values() if each.group.display.lower() == group.lower()}
        for name in filter(None, map(str.strip, names.split(";"))):
            if block := own.get(name.lower()) or palette.find(name):
                filed.setdefault(block.group.id, []).append(block.id)
            else:
                unknown.append(f'the block "{name}", which is not in the palette')
    return filed, tuple(unknown)
