"""A report as one HTML page that fetches nothing and runs nothing."""

from html import escape

from cardwright.dsl.diagnostics import printable
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.render.charts import chart
from cardwright.playtest.render.tables import Cell, Sheet, Table, shown

_STYLE = """
:root { --ink: #22303c; --paper: #fff; --quiet: #56636e; --tint: #eef5fa; --rule: #dde3e8; }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --ink: #e4eaef; --paper: #161c22; --quiet: #a3b0bb; --tint: #1e2a35; --rule: #36424d; }
}
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 56rem;
       margin: 0 auto; padding: 2rem 1rem; overflow-wrap: break-word; }
h1 { font-size: 1.9rem; line-height: 1.2; margin: 0; }
h2 { font-size: 1.2rem; margin: 2.4rem 0 0.3rem; break-after: avoid; }
.note, small, footer { color: var(--quiet); }
.note { margin: 0.3rem 0 0.8rem; break-after: avoid; }
.findings { background: var(--tint); border-left: 4px solid #3577a8; padding: 0.8rem 1.2rem 0.8rem 2.2rem; }
.findings li + li { margin-top: 0.5rem; }
.wide { overflow-x: auto; }
svg { display: block; width: 100%; min-width: 34rem; break-inside: avoid; }
table { border-collapse: collapse; width: 100%; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
th, td { text-align: left; vertical-align: top; padding: 0.25rem 0.6rem; border-bottom: 1px solid var(--rule);
         max-width: 22rem; }
thead th { border-bottom: 2px solid var(--ink); vertical-align: bottom; }
tbody th { font-weight: 500; }
tr { break-inside: avoid; }
.number { text-align: right; }
small { white-space: nowrap; }
footer { margin-top: 2.5rem; font-size: 0.9rem; }
@media print {
  body { font-size: 10.5pt; max-width: none; padding: 0; }
  table { font-size: 8.5pt; }
  .wide { overflow: visible; }
}
"""


def as_html(sheet: Sheet) -> str:
    lines = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">",
        f"<title>{_text(sheet.title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<main>",
        f'<h1>{_text(sheet.title)}</h1>\n<p class="note">{_text(sheet.subtitle)}</p>',
        '<ul class="findings">',
        *(f"<li>{_text(finding)}</li>" for finding in sheet.findings),
        "</ul>",
        *(_section(table) for table in sheet.tables),
        f"</main>\n<footer>{_text(sheet.caveat)}</footer>\n</body>\n</html>\n",
    ]
    return "\n".join(lines)


def _text(text: str) -> str:
    return escape(printable(text))


def _section(table: Table) -> str:
    styles = [' class="number"' if each else "" for each in table.numeric()]
    head = "".join(
        f'<th scope="col"{style}>{_text(column)}</th>' for style, column in zip(styles, table.columns, strict=True)
    )
    rows = (
        f'<tr><th scope="row">{_cell(name)}</th>'
        + "".join(f"<td{style}>{_cell(cell)}</td>" for style, cell in zip(styles[1:], cells, strict=True))
        + "</tr>"
        for name, *cells in table.rows
    )
    lines = [
        f'<section id="{table.key}">\n<h2>{_text(table.title)}</h2>',
        f'<p class="note">{_text(table.note)}</p>' if table.note else "",
        f'<div class="wide">{chart(table)}\n<table>\n<thead><tr>{head}</tr></thead>\n<tbody>',
        *rows,
        "</tbody>\n</table></div>\n</section>",
    ]
    return "\n".join(filter(None, lines))


def _cell(cell: Cell) -> str:
    if isinstance(cell, Figure) and cell.interval:
        return f"{cell.value} <small>({cell.interval})</small>"
    return _text(shown(cell))
