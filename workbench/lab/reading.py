"""A finished run as data to be shown: the sheet of the HTML page, with links into the rules and bars to draw."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from cardwright.playtest.lab.findings.comparison import conclusions
from cardwright.playtest.lab.findings.playtest import remarks
from cardwright.playtest.lab.findings.remarks import Remark
from cardwright.playtest.lab.report import Comparison, Playtest, as_json
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.lab.wording.voice import COMMANDS, Voice
from cardwright.playtest.render.charts import Bar, Tick, plot
from cardwright.playtest.render.comparison_tables import comparison_sheet
from cardwright.playtest.render.csv import as_csv
from cardwright.playtest.render.html import as_html
from cardwright.playtest.render.playtest_tables import playtest_sheet
from cardwright.playtest.render.tables import Cell, Sheet, Table, shown
from cardwright.workbench.lab.links import Link, Links
from cardwright.workbench.lab.run import Run

_TROUBLES = ("interrupted", "fault", "mend-first", "unfinished", "fails", "endless", "no-bots")


@dataclass(frozen=True)
class Found:
    topic: str
    text: str
    trouble: bool  # something went wrong, which colours all the rest
    links: list[Link]
    depends: bool  # on who plays


@dataclass(frozen=True)
class Entry:
    text: str
    interval: str = ""


@dataclass(frozen=True)
class Row:
    cells: list[Entry]
    link: Link | None
    bar: Bar | None


@dataclass(frozen=True)
class Column:
    title: str
    numeric: bool


@dataclass(frozen=True)
class Axis:
    column: int  # whose figures the bars show
    ticks: list[Tick]
    mark: float | None
    measured: str


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    note: str
    columns: list[Column]
    rows: list[Row]
    axis: Axis | None


@dataclass(frozen=True)
class Reading:
    kind: Literal["playtest", "compare"]
    title: str
    subtitle: str
    interrupted: bool
    findings: list[Found]
    sections: list[Section]
    caveat: str
    files: dict[str, str]  # by suffix, as the commands write them


def read(run: Run, voice: Voice) -> Reading:
    report = run.report
    assert report is not None
    links = Links(run.order.version.game.rules, run.failures)
    said = [*_remarks(run, report, voice)] if isinstance(report, Playtest) else conclusions(report, voice)
    sheet, written = _sheet(report, voice), _sheet(report, COMMANDS)
    return Reading(
        report.report,
        sheet.title,
        sheet.subtitle,
        report.interrupted,
        [Found(each.topic, each.text, each.topic in _TROUBLES, links.to(each.subjects), each.depends) for each in said],
        [section(table, links) for table in sheet.tables],
        sheet.caveat,
        {"html": as_html(written), "csv": as_csv(written), "json": as_json(report)},
    )


def _remarks(run: Run, report: Playtest, voice: Voice) -> Iterator[Remark]:
    yield from remarks(report, run.order, voice)
    if run.order.has_bots and report.game.seats != [str(seat) for seat in run.order.seats]:
        yield Remark("no-bots", "These games were played at random: bots would think for hours over games so long.")


def _sheet(report: Playtest | Comparison, voice: Voice) -> Sheet:
    return playtest_sheet(report, voice) if isinstance(report, Playtest) else comparison_sheet(report, voice)


def section(table: Table, links: Links | None = None) -> Section:
    figures = table.plotted_rows()
    drawn = plot(table, [*figures.values()]) if figures else None
    bars = dict(zip(figures, drawn.bars if drawn else (), strict=True))
    leads = {at: found[0] for at, subject in enumerate(table.subjects) if links and (found := links.to([subject]))}
    return Section(
        table.key,
        table.title,
        table.note,
        [Column(*each) for each in zip(table.columns, table.numeric(), strict=True)],
        [Row([*map(_entry, row)], leads.get(at), bars.get(at)) for at, row in enumerate(table.rows)],
        Axis(table.plotted or 0, drawn.ticks, drawn.mark, drawn.measured) if drawn else None,
    )


def _entry(cell: Cell) -> Entry:
    return Entry(cell.value, cell.interval) if isinstance(cell, Figure) else Entry(shown(cell))
