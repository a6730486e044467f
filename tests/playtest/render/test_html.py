import csv
import io
import json
import os
import re
import shutil
import subprocess
from html.parser import HTMLParser
from urllib.parse import unquote

import jsonschema
import pytest

from cardwright.dsl.syntax.tokens import quote
from cardwright.playtest.lab import schema
from cardwright.playtest.lab.comparison import compare_pair, compare_sweep
from cardwright.playtest.lab.playtest import playtest
from cardwright.playtest.lab.report import Playtest, as_json
from cardwright.playtest.render.comparison_tables import comparison_sheet
from cardwright.playtest.render.csv import as_csv
from cardwright.playtest.render.html import as_html
from cardwright.playtest.render.playtest_tables import playtest_sheet
from cardwright.playtest.render.tables import Sheet, Table
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from tests.playtest.lab.small import RACE, order, played

TITLES = {
    "Race": "</title><script>document.title='ran'</script>",
    "Lay": "=1+1<img src=x onerror=alert(1)>",
    "Draw": "$\\frac$ <b>&amp; 引く \x1b[31m\ufffe",
    "Goal": "@SUM(A1) " + "long" * 60,
}
ODD = re.sub(r'"(\w+)"', lambda found: quote(TITLES.get(found[1], found[1])), RACE)


@pytest.fixture(scope="module")
def page():
    return as_html(playtest_sheet(played(ODD, "bot:5", 40)))


def test_the_shipped_schema_is_that_of_the_reports():
    assert json.loads(schema.FILE.read_text()) == json.loads(schema.schema()), (
        "python -m cardwright.playtest.lab.schema"
    )


@pytest.mark.parametrize("games", [0, 1, 2, 40])
def test_every_report_fits_the_schema_and_can_be_laid_out_however_few_the_games(games):
    runner, base = Local(), order(RACE, "bot:5", games or 9)
    if not games:
        runner.stop.set()
    for report in (
        finish(playtest(base, runner, Watcher(), with_ladder=True)),
        finish(compare_pair(("a", "b"), base, order(RACE, "bot:5", games or 9, goal=10), runner, Watcher())),
        finish(compare_sweep(base, {"goal": ["10", "999", "x"]}, runner, Watcher())),
    ):
        jsonschema.validate(json.loads(as_json(report)), json.loads(schema.FILE.read_text()))
        sheet = playtest_sheet(report) if isinstance(report, Playtest) else comparison_sheet(report)
        assert sheet.findings and report.interrupted == (not games)
        assert {len(row) for row in csv.reader(io.StringIO(as_csv(sheet)))} == {8}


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


class Parsed(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text.append(data)


def test_the_page_keeps_text_as_text_and_needs_nothing_else(page):
    parsed = Parsed(page)
    assert not {"script", "img", "b", "link"} & set(parsed.tags)
    assert parsed.text.count(TITLES["Lay"]) == 2  # in a chart and in its table
    assert "://" not in page and "\x1b" not in page
    names = [value for name, value in parsed.attributes if name == "id"]
    assert len(names) == len(set(names))
    assert {value[1:] for name, value in parsed.attributes if name in ("href", "src")} <= set(names)


MEASURE = """<!doctype html><iframe src="report.html" style="width: 900px" onload="
    const page = this.contentDocument, charts = [...page.querySelectorAll('svg')];
    const within = (part, whole) => part.left >= whole.left - 1 && part.right <= whole.right + 1;
    const found = {
        title: page.title,
        heights: charts.map(chart => chart.getBoundingClientRect().height),
        clipped: charts.flatMap(chart => [...chart.querySelectorAll('text')].filter(
            text => !within(text.getBoundingClientRect(), chart.getBoundingClientRect()))).length,
        fetched: this.contentWindow.performance.getEntriesByType('resource').length,
    };
    this.style.width = '380px';
    found.spills = page.documentElement.scrollWidth > page.documentElement.clientWidth;
    document.body.textContent = 'FOUND' + encodeURIComponent(JSON.stringify(found));
"></iframe>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="no Chromium on PATH")
def test_the_page_draws_and_prints_in_chromium(page, tmp_path):
    def chromium(*arguments):
        flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        flags += "--disable-component-update --disable-sync --allow-file-access-from-files"
        flags += " --no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
        command = ["chromium", *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", *arguments]
        return subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout

    (tmp_path / "report.html").write_text(page, encoding="utf-8")
    (tmp_path / "measure.html").write_text(MEASURE)
    dumped = chromium("--dump-dom", (tmp_path / "measure.html").as_uri())
    found = json.loads(unquote(re.search(r"FOUND(%7B.*%7D)", dumped)[1]))
    assert found["title"] == f"Playtest of {TITLES['Race']}"
    assert len(found["heights"]) == page.count("<svg") == 2 and min(found["heights"]) > 60
    assert (found["clipped"], found["fetched"], found["spills"]) == (0, 0, False)
    chromium(f"--print-to-pdf={tmp_path / 'report.pdf'}", (tmp_path / "report.html").as_uri())
    assert 2 <= len(re.findall(rb"/Type /Page\b", (tmp_path / "report.pdf").read_bytes())) <= 6
