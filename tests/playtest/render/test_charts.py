from xml.etree import ElementTree

import pytest

from cardwright.playtest.lab.stats import NOTHING, Estimate
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.render.charts import chart
from cardwright.playtest.render.tables import Table


def drawn(unit, *estimates, name="Row"):
    rows = [(name, Figure(each, unit)) for each in estimates]
    return chart(Table("key", "Title", ("Name", "Measure"), rows, plotted=1))


def test_bars_and_intervals_stand_where_the_axis_says():
    root = ElementTree.fromstring(drawn("change", Estimate(20, 10, 40, 9), Estimate(-10, None, None, 1)))
    at = {text.text: float(text.get("x")) for text in root.findall("text")}
    spans = [(float(bar.get("x")), float(bar.get("x")) + float(bar.get("width"))) for bar in root.iter("rect")]
    assert spans == [pytest.approx((at[left], at[right]), abs=0.02) for left, right in (("0", "20"), ("-10", "0"))]
    interval = root.find("g/line")
    assert (float(interval.get("x1")), float(interval.get("x2"))) == (at["10"], at["40"])
    assert root.get("role") == "img" and root.find("g/title").text == "Row: +20.0 (+10.0 to +40.0)"


@pytest.mark.parametrize("value", [0, 1e-9, -3, 10**9])
def test_any_size_and_any_name_fit(value):
    root = ElementTree.fromstring(drawn("number", *[Estimate(value, value, value, 2)] * 50, name="<W\x00\ufffe" * 500))
    assert len(root.findall("g")) == 40 and root.find("g/text").text.startswith("<W  <W")
    assert all(0 < float(each.get("x")) < 840 for each in root.iter() if "x" in each.attrib)


def test_nothing_to_draw_is_no_chart():
    assert drawn("rate", NOTHING) == ""
