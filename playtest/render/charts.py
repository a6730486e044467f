"""A table's bars and intervals as SVG to stand inside a page.

A chart needs no style sheet, script or id. Its words and lines take the page's text colour, so it suits a light page
and a dark one.
"""

import math
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from wcwidth import wcwidth

from cardwright.playtest.lab.figures import Figure
from cardwright.playtest.render.tables import Table

_MOST_BARS = 40
_WIDTH, _MARGIN, _WIDEST_LABEL = 840, 28, 300  # in the chart's own units, which are about pixels
_TOP, _ROW, _BAR, _AXIS, _FONT = 6, 25, 16, 46, 13
_UP, _DOWN = "#3d8fd1", "#dd7f2b"


@dataclass(frozen=True)
class _Axis:
    ticks: list[float]  # the first and the last are its ends
    left: float

    def x(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return self.left + (_WIDTH - _MARGIN - self.left) * (value - low) / (high - low)


def chart(table: Table) -> str:
    """Empty when the table has nothing to draw."""
    bars = table.figures()[:_MOST_BARS]
    if not bars:
        return ""
    scale, unit = bars[0][1].scale, bars[0][1].unit
    labels = [_shortened(_plain(name)) for name, _ in bars]
    ends = [end for _, each in bars for end in (each.estimate.value, each.estimate.low, each.estimate.high)]
    shown = [0, 100] if unit == "rate" else [0, *(end * scale for end in (*ends, table.mark) if end is not None)]
    axis = _Axis(_ticks(min(shown), max(shown)), max(map(_width, labels)) + _MARGIN / 2)
    bottom = _TOP + _ROW * len(bars)

    root = Element("svg", viewBox=f"0 0 {_WIDTH} {bottom + _AXIS}", role="img", fill="currentColor")
    root.attrib |= {"font-size": str(_FONT), "text-anchor": "middle"}
    root.set("aria-label", _plain(f"Chart: {table.title}. The table below has the same figures."))
    for tick in axis.ticks:
        _line(root, axis.x(tick), _TOP, axis.x(tick), bottom, opacity=0.18)
        _add(root, "text", f"{tick:z,.10g}", x=axis.x(tick), y=bottom + 17)
    for row, (label, (name, figure)) in enumerate(zip(labels, bars, strict=True)):
        group, middle = _add(root, "g"), _TOP + _ROW * (row + 0.5)
        _add(group, "title", f"{_plain(name)}: {figure}")
        _add(group, "text", label, x=axis.left - 8, y=middle + _FONT / 3, text_anchor="end")
        _bar(group, axis, middle, figure)
    if table.mark is not None:
        _line(root, axis.x(table.mark * scale), _TOP, axis.x(table.mark * scale), bottom, stroke_dasharray="4 3")
    measured = table.columns[table.plotted or 0] + {"rate": ", %", "points": ", percentage points"}.get(unit, "")
    cut = f"; the first {_MOST_BARS} rows" if len(table.figures()) > _MOST_BARS else ""
    caption = _plain(f"{measured} (lines show 95% intervals{cut})")
    _add(root, "text", caption, x=(axis.left + _WIDTH - _MARGIN) / 2, y=bottom + 37)
    return ElementTree.tostring(root, encoding="unicode")


def _bar(group: Element, axis: _Axis, middle: float, figure: Figure) -> None:
    found = figure.estimate
    value = (found.value or 0) * figure.scale
    left, right = sorted((axis.x(0), axis.x(value)))
    colour = _UP if value >= 0 else _DOWN
    _add(group, "rect", x=left, y=middle - _BAR / 2, width=right - left, height=_BAR, fill=colour, opacity=0.8)
    if found.low is not None and found.high is not None:
        low, high = axis.x(found.low * figure.scale), axis.x(found.high * figure.scale)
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
