"""Drawing a row of piles: as columns where there is room, and otherwise pile by pile."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from rich.text import Text

from cardwright.cli.repl.screen import Screen, padded
from cardwright.workbench.table.layout import Card, Hidden, Stack

_GAP = "  "


def row_lines(
    screen: Screen, title: str, piles: Sequence[Stack], face: Callable[[Card], Text], *, columns: bool
) -> list[Text]:
    """A pile's top card comes last, as it lies nearest to the player."""
    cells = [_cards(screen, pile, face) for pile in piles]
    notes = [_notes(screen, pile) for pile in piles]
    label = screen.text(f"{title}{':' * screen.plain}", "dim")
    if columns and not screen.plain and any(len(each) > 1 for each in cells) and not any(notes):
        lines = _columns(screen, label, piles, cells)
        if all(line.cell_len <= screen.width for line in lines):
            return lines
    chips = [
        Text.assemble((f"{pile.position}:", "dim"), " ", Text(" ").join([*(cards or [_nothing(screen)]), *note]))
        for pile, cards, note in zip(piles, cells, notes, strict=True)
    ]
    across = piles[0].across
    if across == piles[0].size or screen.plain:
        return screen.flow([label, *chips], hang=2)
    width = max(chip.cell_len for chip in chips)
    grid = [[padded(chip, width) for chip in chips[at : at + across]] for at in range(0, len(chips), across)]
    return [*screen.wrap(label, indent=1), *(line for each in grid for line in screen.flow(each, indent=3, gap=_GAP))]


def _columns(screen: Screen, label: Text, piles: Sequence[Stack], cells: list[list[Text]]) -> list[Text]:
    width = max(cell.cell_len for cards in cells for cell in cards)
    heads = [screen.text(str(pile.position), "dim") for pile in piles]
    rows = [heads, *zip_longest(*(cards or [_nothing(screen)] for cards in cells), fillvalue=Text())]
    margins = [label, *[Text(" " * label.cell_len)] * (len(rows) - 1)]
    return [
        Text(" ") + Text(_GAP).join([margin, *(padded(cell, max(3, width)) for cell in row)])
        for margin, row in zip(margins, rows, strict=True)
    ]


def _cards(screen: Screen, pile: Stack, face: Callable[[Card], Text]) -> list[Text]:
    """Backs that lie together are one piece, and of a pile that is squared up only the top shows."""
    cards = pile.cards if pile.spread else pile.cards[:1]
    found: list[Text] = []
    backs = 0
    for card in (*(reversed(cards) if pile.ordered else cards), None):
        if isinstance(card, Hidden):
            backs += 1
            continue
        if backs:
            words = f"{backs} face down" if screen.plain else "▒▒" if backs == 1 else f"▒×{backs}"
            found.append(screen.text(words + "," * (screen.plain and card is not None), "dim"))
        found += [] if card is None else [face(card)]
        backs = 0
    if len(cards) < len(pile.cards):
        found[0] = found[0] + screen.text(f" ({len(pile.cards)})", "dim")
    return found


def _notes(screen: Screen, pile: Stack) -> list[Text]:
    said = ", ".join(gauge.name if gauge.words == "yes" else f"{gauge.name} {gauge.words}" for gauge in pile.gauges)
    return [screen.text(f"[{said}]")] if said else []


def _nothing(screen: Screen) -> Text:
    return screen.text("empty" if screen.plain else "··", "dim")
