import json
import os
import re
import shutil
import subprocess
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest

from cardwright.dsl.syntax.tokens import quote
from cardwright.playtest.render.html import as_html
from cardwright.playtest.render.playtest_tables import playtest_sheet
from tests.playtest.lab.small import RACE, played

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
