"""Files as people hand them to the studio."""

import base64
import io
import zipfile
from pathlib import Path

import openpyxl

TESTS = Path(__file__).parents[1]
BUILDER, SAVES, EXPORTS = TESTS / "data" / "builder", TESTS / "data" / "saves", TESTS / "frozen" / "exports"
ROWS = [["Name", "Qty", "Cost", "Points"], ["Grave Robber", 6, 3, 4], ["Crème Brûlée", 8, 1, 1], ["Crow", 9, 2, 2]]
CARDS = "".join(",".join(map(str, row)) + "\n" for row in ROWS)
QUICK = 'language 1\nremix "Quick" of cuttle\nsetting hand-limit = 6\n'


def with_list(reference, *under):
    lines = ["language 1", 'game "Listed"', "    players 2", f'cards from "{reference}"', *under, "use take turns", ""]
    return "\n".join(lines)


def remix(title, base):
    return f'language 1\nremix "{title}" of {base}\n'


def workbook(rows=ROWS, sheet="Cards"):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.title = sheet
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def as_sent(files):
    return [{"name": name, "data": base64.b64encode(as_bytes(content)).decode()} for name, content in files.items()]


def write_out(project, folder):
    """Gives the main file's path."""
    for name, text in project["files"].items():
        (folder / name).write_bytes(base64.b64decode(text) if name.endswith(".xlsx") else text.encode())
    return folder / project["main"]
