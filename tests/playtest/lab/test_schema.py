import csv
import io
import json

import jsonschema
import pytest

from cardwright.playtest.lab import schema
from cardwright.playtest.lab.comparison import compare_pair, compare_sweep
from cardwright.playtest.lab.playtest import playtest
from cardwright.playtest.lab.report import Playtest, as_json
from cardwright.playtest.render.comparison_tables import comparison_sheet
from cardwright.playtest.render.csv import as_csv
from cardwright.playtest.render.playtest_tables import playtest_sheet
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from tests.playtest.lab.small import RACE, order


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
