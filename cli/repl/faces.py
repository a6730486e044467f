"""How one game's cards look."""

import re
from collections import Counter
from collections.abc import Iterable

from rich.text import Text

from cardwright.cli.repl.screen import Screen
from cardwright.dsl.spelling import fold
from cardwright.workbench.table.names import SUIT_SIGNS, Names

_COLOURS = {
    **dict.fromkeys(("hearts", "diamonds", "red"), "bright_red"),
    **dict.fromkeys(("clubs", "spades"), "cyan"),
    "green": "green",
    "blue": "bright_blue",
    "yellow": "yellow",
    "purple": "magenta",
    "orange": "dark_orange",
}


class Faces:
    def __init__(self, screen: Screen, names: Names) -> None:
        self.screen = screen
        self.names = names
        self.dice = set(names.deck.named(names.deck.dice))

    def card(self, name: str) -> Text:
        if self.screen.plain:
            return self.screen.text(self.names.real(name))
        if name in self.dice:
            return self.screen.text(f"[{name}]", "bold")
        suit = self.names.suit(name)
        colours = (_COLOURS[key] for label in self.names.labels[name] if (key := fold(label)) in _COLOURS)
        return self.screen.text(
            name[:-1] + SUIT_SIGNS[suit] if suit else self.names.real(name), f"bold {next(colours, '')}"
        )

    def cards(self, names: Iterable[str]) -> Text:
        return self.gap.join(self.card(name) + self.times(copies) for name, copies in Counter(names).items())

    def times(self, copies: int) -> Text:
        return self.screen.text(f" ×{copies}" if copies > 1 else "")

    @property
    def gap(self) -> Text:
        """Real names may have spaces in them."""
        return Text(", " if self.names.own else " ")

    def move(self, move: str, you: int | None = None, style: str = "") -> Text:
        return self.paint(self.names.phrase(move.split(), you), style)

    def paint(self, words: str, style: str = "") -> Text:
        """A move or a line of the log, with each card's name as its face."""
        pieces, done = [], 0
        for word in re.finditer(r"(?<![^ ,.:;(])[^ ,.:;@#()]+", words):
            if word[0] in self.names.labels and word[0] not in self.dice:  # a number may be anything
                pieces += [self.screen.text(words[done : word.start()], style), self.card(word[0])]
                done = word.end()
        return Text.assemble(*pieces, self.screen.text(words[done:], style))
