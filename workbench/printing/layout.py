"""Where cards and cut marks stand on a sheet. Lengths are millimetres from its top left corner."""

from dataclasses import dataclass
from functools import cached_property

SIZES = {"poker": (63, 88), "bridge": (57, 89), "euro": (59, 92), "tarot": (70, 120), "mini": (44, 63)}
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
BLEED = 25.4 / 8
_MARGIN = 6  # most printers cannot reach the last 4 or 5
_MARK_GAP, _MARK = 1, 5

Line = tuple[float, float, float, float]


@dataclass(frozen=True)
class Layout:
    """The grid is in the middle of the sheet, so that it falls on the same place on both sides."""

    size: str = "poker"
    paper: str = "a4"
    has_bleed: bool = False
    has_backs: bool = False

    @property
    def card(self) -> tuple[int, int]:
        return SIZES[self.size]

    @property
    def sheet(self) -> tuple[float, float]:
        return PAPERS[self.paper]

    @property
    def bleed(self) -> float:
        return BLEED if self.has_bleed else 0

    @cached_property
    def starts(self) -> list[list[float]]:
        """The left edge of each column of cards, and the top edge of each row."""
        found = []
        for card, sheet in zip(self.card, self.sheet, strict=True):
            step = card + 2 * self.bleed
            count = int((sheet - 2 * _MARGIN) // step)
            found.append([(sheet - count * step) / 2 + self.bleed + step * at for at in range(count)])
        return found

    def places(self, is_back: bool = False) -> list[tuple[float, float]]:
        """In reading order. A sheet is turned over its long edge, which reverses each row."""
        columns, rows = self.starts
        return [(x, y) for y in rows for x in (columns[::-1] if is_back else columns)]

    def marks(self) -> list[Line]:
        """Both ends of every cut, in the margins."""
        xs, ys = (
            sorted({round(start + side, 3) for start in starts for side in (0, length)})
            for starts, length in zip(self.starts, self.card, strict=True)
        )

        def beyond(cuts: list[float]) -> list[tuple[float, float]]:
            low, high = cuts[0] - self.bleed - _MARK_GAP, cuts[-1] + self.bleed + _MARK_GAP
            return [(low - _MARK, low), (high, high + _MARK)]

        upright = [(x, top, x, bottom) for x in xs for top, bottom in beyond(ys)]
        return upright + [(left, y, right, y) for y in ys for left, right in beyond(xs)]
