"""The terminal that a game is shown on. Everything is laid out as whole lines, so that their number is known."""

import os
import sys
from collections.abc import Iterable

from rich.console import Console, RenderableType
from rich.text import Text

from cardwright.dsl.diagnostics import printable

_UNLIMITED = 100_000
_ASCII = str.maketrans({"│": "|", "…": "...", "·": "-", "×": "x", "→": "->", "—": "-", "–": "-"})
_ERASE = (
    "\x1b[H\x1b[2J\x1b[3J"  # the last part is the scrollback, which some terminals keep for their second screen too
)


class Screen:
    def __init__(self, console: Console, *, plain: bool) -> None:
        self.console = console
        self.plain = plain  # words alone: no colour, no symbols, no columns
        self.private = False  # it is wiped between players, and has no scrollback to rely on
        self.used = 0  # lines written since the last answer

    @staticmethod
    def open(*, plain: bool = False) -> "Screen":
        """Standard output, in plain mode wherever more would not show."""
        terminal = sys.stdout.isatty()
        unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        plain = plain or not (terminal and unicode) or bool(os.environ.get("NO_COLOR")) or is_dumb()
        return Screen(Console(force_terminal=terminal, color_system=None if plain else "auto"), plain=plain)

    @property
    def bounded(self) -> bool:
        """A pipe has no edges, so what goes into one never depends on the size of a window."""
        return self.console.is_terminal

    @property
    def width(self) -> int:
        return min(max(self.console.width, 30), 110) - 1 if self.bounded else _UNLIMITED

    @property
    def height(self) -> int:
        return self.console.height if self.bounded else _UNLIMITED

    def text(self, words: str, style: str = "") -> Text:
        """The style covers these words only, whatever is later joined to them."""
        return Text.assemble((printable(words.translate(_ASCII) if self.plain else words), style))

    def wrap(self, words: Text | str, style: str = "", *, indent: int = 0, hang: int = 0) -> list[Text]:
        """`hang` indents each line but the first further."""
        text = self.text(words, style) if isinstance(words, str) else words
        first, *more = text.wrap(self.console, self.width - indent)
        if more:
            rest = len(text) - len(text.plain[len(first) :].lstrip())
            more = list(text[rest:].wrap(self.console, max(10, self.width - indent - hang)))
        lines = [Text(" " * indent) + first, *(Text(" " * (indent + hang)) + line for line in more)]
        for line in lines:
            line.rstrip()
        return lines

    def cut(self, text: Text) -> Text:
        """One line, ending in dots if there was more."""
        if text.cell_len <= self.width:
            return text
        dots, short = self.text("…", "dim"), text.copy()
        short.truncate(self.width - dots.cell_len)
        short = short[: short.plain.rfind(" ")]
        return short + dots

    def flow(self, items: Iterable[Text], *, indent: int = 1, hang: int = 0, gap: str = "   ") -> list[Text]:
        """Items side by side, on as few lines as will hold them."""
        rows: list[Text] = []
        for item in items:
            margin = indent + (hang if len(rows) > 1 else 0)
            if rows and margin + rows[-1].cell_len + len(gap) + item.cell_len <= self.width:
                rows[-1] = Text.assemble(rows[-1], gap, item)
            else:
                rows.append(item)
        return [line for at, row in enumerate(rows) for line in self.wrap(row, indent=indent + hang * (at > 0), hang=2)]

    def rule(self, title: str) -> Text:
        if self.plain:
            return self.cut(self.text(f"== {title} =="))
        line = Text.assemble(("── ", "dim"), self.text(title, "bold"), " ")
        return self.cut(line + Text("─" * (self.width - line.cell_len), "dim"))

    def render(self, drawing: RenderableType) -> list[Text]:
        rows = self.console.render_lines(drawing, self.console.options.update(width=self.width), pad=False)
        return [Text.assemble(*((piece.text, piece.style or "") for piece in row)) for row in rows]

    def show(self, lines: Iterable[Text]) -> None:
        for line in lines:
            line.rstrip()
            if self.plain:
                print(line.plain, file=self.console.file)
            else:
                self.console.print(line, soft_wrap=True)
            self.used += 1
        self.console.file.flush()

    def say(self, words: Text | str = "", style: str = "") -> None:
        self.show(self.wrap(words, style))

    def wipe(self) -> None:
        """Leave nothing of what one player saw for the next to find."""
        if self.console.legacy_windows:
            self._clear_old_console()
            self.private = True
        elif is_dumb():
            self._scroll()
        else:
            self._send(("" if self.private else "\x1b[?1049h") + _ERASE)
            self.private = True
        self.used = 0

    def restore(self) -> None:
        if self.private and self.console.legacy_windows:
            self._clear_old_console()
        elif self.private:
            self._send(f"{_ERASE}\x1b[?1049l")
        self.private = False

    def _clear_old_console(self) -> None:
        """The classic Windows console obeys no escape codes. `cls` empties its scrollback too, where it may be run."""
        self.console.file.flush()
        if os.system("cls") != 0:
            self._scroll()

    def _scroll(self) -> None:
        self._send("\n" * self.height)

    def _send(self, codes: str) -> None:
        self.console.file.write(codes)
        self.console.file.flush()


def padded(text: Text, width: int) -> Text:
    return Text.assemble(text, " " * (width - text.cell_len))


def is_dumb() -> bool:
    return os.environ.get("TERM", "").lower() in ("dumb", "unknown")
