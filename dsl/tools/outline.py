"""A file's table of contents: its table, its blocks and their rules, its cards and their abilities."""

import re
from dataclasses import dataclass
from typing import Literal

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.tree import Line

Kind = Literal["header", "block", "place", "value", "setting", "procedure", "rule", "card", "example"]
KINDS: dict[str, Kind | None] = {
    **dict.fromkeys(("game", "remix", "library", "cards", "cards_from"), "header"),
    **dict.fromkeys(("block", "use"), "block"),
    **dict.fromkeys(("zone", "track"), "place"),
    **dict.fromkeys(("kind", "value", "value_of", "needs", "combination", "ranking"), "value"),
    **dict.fromkeys(("rule", "extend", "whenever"), "rule"),
    **dict.fromkeys(("card", "every_card"), "card"),
    "setting": "setting",
    "procedure": "procedure",
    "example": "example",
    **dict.fromkeys(("language", "canvas", "teams", "round", "use_from", "without", "without_block")),
    **dict.fromkeys(("without_card", "bookkeeping")),
}
_ABILITIES: dict[str, Kind] = {form: "rule" for form in GRAMMAR.forms("card_part") if form in GRAMMAR.bodies}


@dataclass(frozen=True)
class Heading:
    name: str
    kind: Kind
    span: Span
    last: Span  # the last line under it
    inner: list["Heading"]


def outline(lines: tuple[Line, ...]) -> list[Heading]:
    found = []
    for line in lines:
        if kind := KINDS.get(line.form) or _ABILITIES.get(line.form):
            short = kind in ("place", "value", "setting")
            name = re.split("[:=]", line.span.text)[0].strip() if short else line.span.text
            found.append(Heading(name, kind, line.span, line.last.span, outline(line.body)))
    return found
