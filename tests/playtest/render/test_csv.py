import csv
import io

import pytest

from cardwright.playtest.render.csv import as_csv
from cardwright.playtest.render.playtest_tables import playtest_sheet
from cardwright.playtest.render.tables import Sheet, Table
from tests.playtest.lab.small import RACE, played


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "\r=1", "\u200b=1", "＝1", "a;=1", "a\n=1"])
@pytest.mark.parametrize("delimiter", ",;")
def test_no_text_becomes_a_formula(text, delimiter):
    sheet = Sheet(text, text, [text], [Table("key", text, (text, text), [(text, text)])], "")
    cells = [cell for row in csv.reader(io.StringIO(as_csv(sheet)), delimiter=delimiter) for cell in row]
    assert sum("1" in cell for cell in cells) >= 4
    assert not [cell for cell in cells if cell.strip("\u200b \t\r").startswith(tuple("=+-@＝"))]


def test_csv_has_the_reports_numbers():
    report = played(RACE)
    rows = csv.DictReader(io.StringIO(as_csv(playtest_sheet(report))))
    [row] = [row for row in rows if (row["row"], row["measure"]) == ("Seat 0 wins", "Share")]
    assert (float(row["value"]), row["n"]) == (report.wins[0] / 200, "200")
    assert float(row["low"]) == pytest.approx(report.win_rates[0].low, abs=1e-6)
