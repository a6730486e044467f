"""Changes to a game's files, gathered by their places in the old text and then made all at once."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import composed
from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.tools.rules_text import last_row

INDENT = "    "


@dataclass
class _LineChange:
    parts: dict[tuple[int, int], str] = field(default_factory=dict)  # by column and end
    is_removed: bool = False
    below: list[str] = field(default_factory=list)


class Patch:
    def __init__(self) -> None:
        self._files: dict[str, dict[int, _LineChange]] = defaultdict(lambda: defaultdict(_LineChange))

    def replace(self, span: Span, text: str) -> None:
        self._files[span.file][span.line].parts[span.column, span.end] = text

    def remove(self, line: Line) -> None:
        """With the lines under it."""
        for number in range(line.span.line, last_row(line) + 1):
            self._files[line.span.file][number].is_removed = True

    def insert(self, file: str, after: int, lines: Iterable[str]) -> None:
        """A number past the last line means the end of the file."""
        self._files[file][after].below += lines

    def made(self, texts: Mapping[str, str]) -> dict[str, str]:
        """The new text of each file that is changed."""
        return {file: _patched(texts[file], changes) for file, changes in self._files.items()}


def _patched(text: str, changes: dict[int, _LineChange]) -> str:
    body = text.rstrip("\x1a")
    pieces = re.split(r"(\r\r\n|\r\n|\r|\n)", body)
    usual = pieces[1] if pieces[1:] else "\n"
    lines = [(line, end) for line, end in zip(pieces[::2], [*pieces[1::2], ""], strict=True) if line or end]
    kept: list[tuple[str, str]] = []
    after_removal = False
    for number, (line, end) in enumerate(lines, 1):
        change = changes.get(number) or _LineChange()
        is_second_gap = after_removal and not line.strip() and bool(kept) and not kept[-1][0].strip()
        if not (change.is_removed or is_second_gap):
            kept.append((replaced(composed(line), change.parts) if change.parts else line, end))
        kept += [(each, usual) for each in change.below]
        after_removal = change.is_removed and not change.below
    if after_removal and kept and not kept[-1][0].strip():
        kept.pop()
    kept += [(each, usual) for number in sorted(changes) if number > len(lines) for each in changes[number].below]
    ended = (line + (end or usual * (at < len(kept))) for at, (line, end) in enumerate(kept, 1))
    return "".join(ended) + text[len(body) :]


def replaced(line: str, parts: Mapping[tuple[int, int], str]) -> str:
    for (column, end), text in sorted(parts.items(), reverse=True):
        line = line[: column - 1] + text + line[end - 1 :]
    return line


def margin(span: Span) -> str:
    """What stands before a line's first word."""
    return span.source_line[: span.column - 1]


def margin_under(line: Line, step: str) -> str:
    return margin(line.body[0].span) if line.body else margin(line.span) + step
