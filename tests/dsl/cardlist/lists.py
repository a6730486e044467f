"""Card lists on disk, and a bare game round them."""

import io
import zipfile

import openpyxl
import pytest

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import load_rules

BARE = 'language 1\ngame "Test"\n    players 2\nuse take turns\n'
DUEL = (
    "Name,Qty,Cost,Points,Text\n"
    'Grave Robber,4,2,3,"Costs {cost}.\n## Not a heading\n```"\n'
    "Chef's Kiss,6,1,1,\n"
    "5 Stars,3,4,6,=1+1\n"
)


def written(folder, content, lines="", name="cards.csv"):
    """The path of a rules file that reads this list."""
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    (folder / "game.rules").write_text(f'{BARE}cards from "{name}"\n{lines}\n', encoding="utf-8")
    return folder / "game.rules"


def cards_of(folder, content, lines="", name="cards.csv"):
    """Each card's copies and attributes by its name, from a list that draws no warning."""
    game = load_rules(written(folder, content, lines, name))
    assert not [str(each) for each in game.warnings if each.code == "card-list"]
    return {card.name: (card.copies, dict(card.attributes)) for card in game.cards.values()}


def warning_of(folder, content, lines="", name="cards.csv"):
    [found] = [each for each in load_rules(written(folder, content, lines, name)).warnings if each.code == "card-list"]
    return found.message


def error_of(folder, content, lines="", name="cards.csv"):
    with pytest.raises(RulesError) as raised:
        load_rules(written(folder, content, lines, name))
    return str(raised.value.diagnostics[0])


def workbook(merged=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(out := io.BytesIO())
    return out.getvalue()


def with_xml(data, old, new):
    """A workbook with its first sheet's XML edited."""
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out := io.BytesIO(), "w", 8) as target:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith("sheet1.xml"):
                content = content.replace(b" />", b"/>").replace(b"<v></v>", b"<v/>")
                assert old in content
                content = content.replace(old, new)
            target.writestr(name, content)
    return out.getvalue()
