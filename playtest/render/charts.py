"""A table's bars and intervals, drawn by Matplotlib as SVG to stand inside a page."""

import io
import warnings
from xml.etree import ElementTree

import matplotlib
from matplotlib.figure import Figure

from cardwright.playtest.render.tables import Table

_MOST_BARS = 40
_LONGEST_LABEL = 38
_INK, _UP, _DOWN = "#22303c", "#7fb2d9", "#e8a66b"


def chart(table: Table) -> str:
    """Empty when the table has nothing to draw."""
    if not table.figures():
        return ""
    out = io.StringIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()  # the reader's own settings may ask for TeX, which would run a rule's title
        matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": table.key, "text.parse_math": False})
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")  # the browser draws the text
        _drawn(table).savefig(out, format="svg", transparent=True)
    return _inline(out.getvalue(), f"Chart: {table.title}. The table below has the same figures.")


def _drawn(table: Table) -> Figure:
    names, figures = zip(*table.figures()[:_MOST_BARS], strict=True)
    scale, unit = figures[0].scale, figures[0].unit
    values = [each.estimate.value * scale for each in figures]
    drawing = Figure(figsize=(8.4, 0.75 + 0.26 * len(names)), layout="constrained")
    axes = drawing.subplots()
    axes.barh(range(len(names)), values, height=0.66, color=[_UP if value >= 0 else _DOWN for value in values])
    for row, each in enumerate(figures):
        if each.interval:
            ends = [each.estimate.low * scale, each.estimate.high * scale]
            axes.plot(ends, [row, row], color=_INK, linewidth=1.1, marker="|", markersize=6, clip_on=False)
    if table.mark is not None:
        axes.axvline(table.mark * scale, color=_INK, linewidth=0.8, linestyle="--")
    if unit == "rate":
        axes.set_xlim(0, 100)
    else:
        axes.use_sticky_edges = False
    axes.set_yticks(range(len(names)), [_label(name) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    measured = table.columns[table.plotted or 0] + {"rate": ", %", "points": ", percentage points"}.get(unit, "")
    cut = f"; the first {_MOST_BARS} rows" if len(table.figures()) > _MOST_BARS else ""
    axes.set_xlabel(f"{measured} (lines show 95% intervals{cut})", fontsize=9)
    axes.tick_params(length=0, labelsize=9)
    axes.grid(axis="x", color="#dde3e8")
    axes.set_axisbelow(True)
    axes.set_frame_on(False)
    return drawing


def _label(name: str) -> str:
    name = "".join(letter if letter.isprintable() else " " for letter in name)
    return name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"


def _inline(svg: str, description: str) -> str:
    """Without what only a file of its own needs: names that other charts repeat, a style for everything, a date."""
    root = ElementTree.fromstring(svg)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
        element[:] = [child for child in element if not child.tag.endswith(("}metadata", "}style"))]
        if element.tag == "g":
            element.attrib.pop("id", None)
    root.attrib = {"viewBox": root.attrib["viewBox"], "role": "img", "aria-label": description}
    return ElementTree.tostring(root, encoding="unicode")
