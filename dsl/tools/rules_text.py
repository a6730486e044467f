"""Small edits of a rules file, which leave its comments, its indentation and its line ends as they are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from cardwright.dsl.diagnostics import Report, Span
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.parser import every_line, parse
from cardwright.dsl.syntax.tree import Line

_LINE_END = re.compile(r"(\r\r\n|\r\n|\r|\n)")
_STEP = "    "


def last_row(line: Line) -> int:
    """The number of the last row of a line and all that is under it."""
    return line.last.span.line


def holds(line: Line, row: int) -> bool:
    return line.span.line <= row <= last_row(line)


def opening(text: str) -> str:
    """What a line is known by, whatever value it gives: `setting goal`, `players`, `action draw "draw"`."""
    words = " ".join(fold(text).split())
    if words.startswith("players "):
        return "players"
    return words if '"' in words else re.split(" ?[=:]", words)[0]


@dataclass(frozen=True)
class RulesText:
    """A file that can be parsed. Rows count from 1. Each edit gives a new text, in which the old lines mean nothing."""

    text: str

    @cached_property
    def items(self) -> tuple[Line, ...]:
        """The lines at the left margin."""
        return parse(Source("", self.text), Report())

    @cached_property
    def rows(self) -> list[str]:
        return self._pieces[:-1:2]

    @property
    def header(self) -> Line:
        return self.items[1]

    def lines(self) -> Iterator[Line]:
        return (line for line, _ in every_line(self.items))

    def line_at(self, row: int) -> Line:
        return next(line for line in self.lines() if line.span.line == row)

    def parent(self, line: Line) -> Line | None:
        return next((each for each in self.lines() if any(child is line for child in each.body)), None)

    def written(self, line: Line) -> list[str]:
        """The rows of a line and all that is under it."""
        return self.rows[line.span.line - 1 : last_row(line)]

    def has_comment(self, line: Line) -> bool:
        return bool(self.rows[line.span.line - 1][line.span.end - 1 :].strip())

    def replaced(self, span: Span, words: str) -> "RulesText":
        row = self.rows[span.line - 1]
        return self.spliced(span.line - 1, span.line, [row[: span.column - 1] + words + row[span.end - 1 :]])

    def without(self, line: Line) -> "RulesText":
        """A paragraph that was nothing but this line takes its blank row along."""
        start, stop = line.span.line - 1, last_row(line)
        return self.spliced(start - (self._is_blank(start) and self._is_blank(stop + 1)), stop, [])

    def under(self, parent: Line, new: Sequence[str]) -> "RulesText":
        """With new rows as the last under a line at the margin."""
        step = self._indent(parent.body[0]) if parent.body else self._step
        return self.spliced(last_row(parent), last_row(parent), [step + row for row in self._in_style(new)])

    def after(self, item: Line, new: Sequence[str], *, apart: bool) -> "RulesText":
        """With new rows at the margin, below an item: straight after it, or `apart` as a paragraph of their own."""
        end = at = last_row(item)
        while at < len(self.rows) and self.rows[at].lstrip().startswith("#"):
            at += 1
            if self.rows[at - 1][0].isspace() or (apart and self._is_blank(at + 1)):
                end = at
        return self.spliced(end, end, [""] * (apart and self._is_blank(end + 1)) + self._in_style(new))

    def put_back(self, earlier: "RulesText", line: Line, not_above: int = 0) -> "RulesText | None":
        """With a line of an earlier version, where it stood there. None if that place has gone, or is too early."""
        old_parent = earlier.parent(line)
        parent = old_parent and _namesake(old_parent, earlier.items, self.items)
        if old_parent and not parent:
            return None
        old_siblings, siblings = (
            (old_parent.body, parent.body) if old_parent and parent else (earlier.items, self.items)
        )
        below = next((each for each in old_siblings if each.span.line == last_row(line) + 1), None)
        if below and (new := _namesake(below, old_siblings, siblings)) and new.span.line > not_above:
            return self.spliced(new.span.line - 1, new.span.line - 1, earlier.written(line))
        above = (each for each in reversed(old_siblings) if each.span.line < line.span.line)
        pairs = ((each, _namesake(each, old_siblings, siblings)) for each in above)
        ends = [(old_parent.span.line, parent.span.line)] if old_parent and parent else []
        was, at = next(((last_row(old), last_row(new)) for old, new in pairs if new), next(iter(ends), (0, 0)))
        if at < max(not_above, 1):
            return None
        for row in earlier.rows[was : line.span.line - 1]:
            if not _is_code(row) and self.rows[at : at + 1] == [row]:
                at += 1
        before = earlier._is_blank(line.span.line - 1) and not self._is_blank(at)
        # A line that opens a paragraph again ends it too, unless the rest of that paragraph is still there.
        rest = takewhile(str.strip, earlier.rows[last_row(line) :])
        after = (before or self._is_blank(at)) and not self._is_blank(at + 1) and self.rows[at] not in rest
        return self.spliced(at, at, [""] * before + earlier.written(line) + [""] * after)

    def spliced(self, start: int, stop: int, new: Sequence[str]) -> "RulesText":
        """With new rows in place of `rows[start:stop]`."""
        pieces = self._pieces
        ends = pieces[2 * start + 1 : 2 * stop : 2] if stop - start == len(new) else [pieces[1]] * len(new)
        middle = (piece for pair in zip(new, ends, strict=True) for piece in pair)
        joined = [*pieces[: 2 * start], *middle, *pieces[2 * stop : -1]]
        return RulesText("".join(joined if self.text.endswith(("\n", "\r")) else joined[:-1]))

    @cached_property
    def _pieces(self) -> list[str]:
        """Each row and its end in turn, and then an empty piece. A last row that has no end is lent one."""
        pieces = _LINE_END.split(self.text)
        return [*pieces, pieces[1] if pieces[1:] else "\n", ""] if pieces[-1] else pieces

    @cached_property
    def _step(self) -> str:
        return next((self._indent(item.body[0]) for item in self.items if item.body), _STEP)

    def _indent(self, line: Line) -> str:
        return self.rows[line.span.line - 1][: line.span.column - 1]

    def _in_style(self, new: Sequence[str]) -> list[str]:
        """Rows that are indented in fours, as this file indents."""
        return [self._step * ((len(row) - len(row.lstrip())) // len(_STEP)) + row.lstrip() for row in new]

    def _is_blank(self, row: int) -> bool:
        return row > len(self.rows) or not self.rows[row - 1].strip()


def _is_code(row: str) -> bool:
    return row.strip()[:1] not in ("", "#")


def _namesake(line: Line, among: Sequence[Line], others: Sequence[Line]) -> Line | None:
    """The line of another version that this one has become."""
    if line.form in ("game", "remix"):
        return next((each for each in others if each.form == line.form), None)
    key = opening(line.span.text)
    earlier = sum(opening(each.span.text) == key for each in among if each.span.line < line.span.line)
    return next(iter([each for each in others if opening(each.span.text) == key][earlier:]), None)
