"""A table's bars and intervals: as numbers for a page to draw, and as SVG to stand inside one.

A chart needs no style sheet, script or id. Its words and lines take the page's text colour, so it suits a light page
and a dark one.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from wcwidth import wcwidth

from cardwright.playtest.lab.stats import Estimate
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.render.tables import Table

_MOST_BARS = 40
_WIDTH, _MARGIN, _WIDEST_LABEL = 840, 28, 300  # in the chart's own units, which are about pixels
_TOP, _ROW, _BAR, _AXIS, _FONT = 6, 25, 16, 46, 13
_UP, _DOWN = "#3d8fd1", "#dd7f2b"


@dataclass(frozen=True)
class Bar:
    """In the units of the ticks."""

    value: float
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class Tick:
    at: float
    label: str


@dataclass(frozen=True)
class Plot:
    ticks: list[Tick]  # the first and the last are the ends of the axis
    mark: float | None
    measured: str
    bars: list[Bar]


def plot(table: Table, figures: Sequence[Figure]) -> Plot:
    """Of one or more of the table's figures."""
    scale, unit = figures[0].scale, figures[0].unit
    ends = [end for each in figures for end in (each.estimate.value, each.estimate.low, each.estimate.high)]
    shown = [0, 100] if unit == "rate" else [0, *(end * scale for end in (*ends, table.mark) if end is not None)]

    def bar(found: Estimate) -> Bar:
        value = (found.value or 0) * scale
        interval = None if found.low is None or found.high is None else (found.low * scale, found.high * scale)
        return Bar(value, interval)

    return Plot(
        [Tick(tick, f"{tick:z,.10g}") for tick in _ticks(min(shown), max(shown))],
        None if table.mark is None else table.mark * scale,
        table.columns[table.plotted or 0] + {"rate": ", %", "points": ", percentage points"}.get(unit, ""),
        [bar(each.estimate) for each in figures],
    )


@dataclass(frozen=True)
class _Axis:
    ticks: list[Tick]
    left: float

    def x(self, value: float) -> float:
        low, high = self.ticks[0].at, self.ticks[-1].at
        return self.left + (_WIDTH - _MARGIN - self.left) * (value - low) / (high - low)


def chart(table: Table) -> str:
    """Empty when the table has nothing to draw."""
    bars = table.figures()[:_MOST_BARS]
    if not bars:
        return ""
    drawn = plot(table, [figure for _, figure in bars])
    labels = [_shortened(_plain(name)) for name, _ in bars]
    axis = _Axis(drawn.ticks, max(map(_width, labels)) + _MARGIN / 2)
    bottom = _TOP + _ROW * len(bars)

    root = Element("svg", viewBox=f"0 0 {_WIDTH} {bottom + _AXIS}", role="img", fill="currentColor")
    root.attrib |= {"font-size": str(_FONT), "text-anchor": "middle"}
    root.set("aria-label", _plain(f"Chart: {table.title}. The table below has the same figures."))
    for tick in drawn.ticks:
        _line(root, axis.x(tick.at), _TOP, axis.x(tick.at), bottom, opacity=0.18)
        _add(root, "text", tick.label, x=axis.x(tick.at), y=bottom + 17)
    for row, (label, (name, figure)) in enumerate(zip(labels, bars, strict=True)):
        group, middle = _add(root, "g"), _TOP + _ROW * (row + 0.5)
        _add(group, "title", f"{_plain(name)}: {figure}")
        _add(group, "text", label, x=axis.left - 8, y=middle + _FONT / 3, text_anchor="end")
        _bar(group, axis, middle, drawn.bars[row])
    if drawn.mark is not None:
        _line(root, axis.x(drawn.mark), _TOP, axis.x(drawn.mark), bottom, stroke_dasharray="4 3")
    cut = f"; the first {_MOST_BARS} rows" if len(table.figures()) > _MOST_BARS else ""
    caption = _plain(f"{drawn.measured} (lines show 95% intervals{cut})")
    _add(root, "text", caption, x=(axis.left + _WIDTH - _MARGIN) / 2, y=bottom + 37)
    return ElementTree.tostring(root, encoding="unicode")


def _bar(group: Element, axis: _Axis, middle: float, bar: Bar) -> None:
    left, right = sorted((axis.x(0), axis.x(bar.value)))
    colour = _UP if bar.value >= 0 else _DOWN
    _add(group, "rect", x=left, y=middle - _BAR / 2, width=right - left, height=_BAR, fill=colour, opacity=0.8)
    if bar.interval:
        low, high = map(axis.x, bar.interval)
        _line(group, low, middle, high, middle, stroke_width=1.5)
        for end in (low, high):
            _line(group, end, middle - 4, end, middle + 4, stroke_width=1.5)


def _ticks(low: float, high: float) -> list[float]:
    """Round numbers, evenly spaced, that span the range."""
    high = high if high > low else low + 1
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(each * power for each in (1, 2, 5, 10, 20) if 6 * each * power >= high - low)
    return [at * step for at in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _line(parent: Element, x1: float, y1: float, x2: float, y2: float, **style: float | str) -> None:
    _add(parent, "line", None, x1=x1, y1=y1, x2=x2, y2=y2, stroke="currentColor", **style)


def _add(parent: Element, tag: str, text: str | None = None, /, **attributes: float | str) -> Element:
    element = ElementTree.SubElement(parent, tag)
    element.text = text
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), value if isinstance(value, str) else f"{round(value, 2):g}")
    return element


def _plain(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _width(text: str) -> float:
    """Rather too much than too little: only the browser knows the font."""
    ems = (1.05 if each in "MWmw@%…" else 0.6 if each.isascii() and not each.isupper() else 0.8 for each in text)
    return _FONT * sum(1.3 if wcwidth(letter) > 1 else em for letter, em in zip(text, ems, strict=True))


def _shortened(label: str) -> str:
    kept = label[:_WIDEST_LABEL]
    while _width(kept) > _WIDEST_LABEL:
        kept = kept[:-1]
    return label if kept == label else f"{kept[:-1]}…"
