import pytest

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import load_rules
from tests.dsl.cardlist.lists import BARE, cards_of, error_of, warning_of, with_xml, workbook, written

CLEAN = "Name,Qty,Cost,Type\nBear,2,3,Beast\nCafé Elf,1,-1,Folk\nWolf,4,2,Beast\n"
CARDS = {
    "Bear": (2, {"cost": 3, "type": "Beast"}),
    "Café Elf": (1, {"cost": -1, "type": "Folk"}),
    "Wolf": (4, {"cost": 2, "type": "Beast"}),
}
ROWS = [
    ["Name", "Qty", "Cost", "Type"],
    ["Bear", 2, 3.0, "Beast"],
    ["Café Elf", None, -1, "Folk"],
    ["Wolf", "4", 2, "Beast"],
]
SAVED = {
    "semicolons": CLEAN.replace(",", ";").replace(";3;", ";3,0;"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "sep line": "\ufeffsep=;\r\n" + CLEAN.replace(",", ";"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "titles": "My cards; second try,,,\nTitle,Forest\n,,,\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "blank columns": "".join(f",{line},,,\n" for line in CLEAN.splitlines()).replace("Type,", "Type,font size"),
    "spaces": CLEAN.replace(",", " , ").replace("Café Elf", "Café\xa0Elf"),
    "decimals": CLEAN.replace(",2,", ",2.0,").replace("-1", "−1.00"),
    "apostrophes": CLEAN.replace(",3,", ",'3,").replace("-1", "'-1"),
    "units": CLEAN.replace(",3,", ",3 Gold,").replace("-1", "-1 gold").replace(",4,", ",x4,"),
    "blank count": CLEAN.replace(",1,", ",,"),
    "totals": CLEAN + "Total,7,,\n",
    "a sum alone": CLEAN + ",7,4,\n",
    "notes": CLEAN + "\nCosts are not final yet.\n# ask Sam, soon\n",
    "spare rows": CLEAN + ",,0,\n" * 3,
    "headings again": CLEAN.replace("Wolf", "Name,Qty,Cost,Type\nWolf"),
    "pasted from a chat": f"```csv\n{CLEAN}```\n",
    "rows as copies": CLEAN.replace("Wolf,4", "Wolf,3") + "Wolf,1,2,Beast\n",
    "no name heading": CLEAN.replace("Name", "Creature"),
    **{word: CLEAN.replace("Qty", word) for word in ("QUANTITY", "Count", "copies", "Duplication", "# of copies")},
}


@pytest.mark.parametrize("way", SAVED)
def test_a_list_reads_the_same_however_it_was_kept(tmp_path, way):
    assert cards_of(tmp_path, SAVED[way]) == CARDS


def test_each_sort_of_column(tmp_path):
    text = (
        "ID,CARD NAME,Hit Points,Cost,Tags,Flying,Rare?,Flavour,Effect,Description,Art\n"
        '7,5 Stars,-2,X,"Cheese, Rice",x,TRUE,Yum,"Gain {hit points}.\nThen {me}.",Big,a.png\n'
        "9,'Tis Done!,-,\"1,200\",,,FALSE,,'+1 card,,\n"
    )
    game = load_rules(written(tmp_path, text))
    first, second = game.cards.values()
    assert (first.word, first.copies, first.text, first.picture) == ("5Stars", 1, "Gain -2.\nThen {me}.", "a.png")
    tags = ("Cheese", "Rice", "Flying", "Rare")
    assert first.attributes == {
        "id": 7,
        "hit-points": -2,
        "cost": "X",
        "tags": tags,
        "flavour": "Yum",
        "description": "Big",
    }
    assert (second.name, second.text, second.attributes) == ("'Tis Done!", "+1 card", {"id": 9, "cost": 1200})
    assert list(game.deck.attributes) == ["tags"]


def test_lines_say_which_column_is_which(tmp_path):
    lines = """\
    column "Beast" is the name
    column "In box" is the copies
    column "Name" is owner
    column D is ignored
    column "Count" holds numbers
    column "Notes" holds words
    drop Wolf"""
    text = "Beast,In box,Name,Sum,Count,Notes\nBear,2,Sam,#REF!,5,Big\nWolf,1,Kim,,6,Big\n"
    assert cards_of(tmp_path, text, lines) == {"Bear": (2, {"owner": "Sam", "count": 5, "notes": "Big"})}
    assert 'did you mean "Beast"' in error_of(tmp_path, text, '    column "Baest" is the name\n    column D is ignored')


def test_cards_without_names_are_called_after_their_columns_or_rows(tmp_path):
    text = "Colour,Value,Qty\nRed,1,2\nRed,2,2\nBlue,1,2\n"
    assert "called after its Colour and Value" in warning_of(tmp_path, text)
    named = cards_of(tmp_path, text, '    column "Colour" is the name\n    column "Value" is the name')
    assert named["Red 2"] == (2, {"colour": "Red", "value": 2})
    game = load_rules(written(tmp_path, "colour,a,b,c\nred,0,0,1\nred,0,0,2\n"))
    assert [card.word for card in game.cards.values()] == ["Card-2", "Card-3"]


@pytest.mark.parametrize(
    "text",
    [
        "Monsters\nName,Attack\nBear,2\n\nTreasure\nName,Gold\nRing,3\n",
        "Name,Attack,Gold\n# Monsters\nBear,2,\n--- Treasure ---,,\nRing,,3\n",
    ],
)
def test_decks_below_one_another_are_tagged(tmp_path, text):
    assert cards_of(tmp_path, text) == {
        "Bear": (1, {"attack": 2, "tags": ("Monsters",)}),
        "Ring": (1, {"gold": 3, "tags": ("Treasure",)}),
    }


@pytest.mark.parametrize(("text", "name"), [(",Name\n1,Imp\n", "Imp"), ("Name\nImp, the Small\n", "Imp, the Small")])
def test_a_list_with_one_heading(tmp_path, text, name):
    assert list(cards_of(tmp_path, text)) == [name]


def test_a_card_above_repeated_headings_is_no_title(tmp_path):
    assert list(cards_of(tmp_path, "Name,Qty\nBear,2\nWolf,\nName,Qty\nRing,1\n")) == ["Bear", "Wolf", "Ring"]


def test_lists_add_up_and_those_of_a_remix_stand_in(tmp_path):
    (tmp_path / "more.tsv").write_text("Name\tGold\nRing\t3\n")
    assert list(cards_of(tmp_path, CLEAN, 'cards from "more.tsv"')) == [*CARDS, "Ring"]
    (tmp_path / "mix.rules").write_text('language 1\nremix "Mix" of "game.rules"\ncards from "more.tsv"\n')
    assert list(load_rules(tmp_path / "mix.rules").cards) == ["ring"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('Name,Qty,Text\nA,1,"x\ny\nz"\n\nB,some,\n', "cards.csv:4:2: error[wrong-type]: row 4, column B (Qty)"),
        ("sep=;\nName;Qty\nA;-1\n", "row 2, column B (Qty)"),
        ("Name,Qty\nA,=1+1\n", "no number of copies"),
        ("Name,Qty\nA,999999999999999999999999\n", "error[too-many-cards]: row 2, column B"),
        ("Name,Qty\nA,1000\nB,25\n", "error[too-many-cards]: row 3"),
        ("Name\n" + "".join(f"C{n}\n" for n in range(9000)), "too-many-cards"),
        ("Name,Cost\nA,1E+30\n", "error[too-large]: row 2, column B (Cost)"),
        ("Name,Cost,Type\nA,1,x\n,2,y\n", "row 3, column A (Name): this card has no name"),
        ("Name,Cost\nA,1\n!!!,2\n", "row 3, column A (Name)"),
        ("Name,Cost\nA,1\nA,2\n", 'row 3, column B (Cost): "A" also stands at row 2'),
        ("Name\nChef's Kiss\nChefs Kiss!\n", '"Chefs Kiss!" and "Chef\'s Kiss" (row 2'),
        ("Name,Text\nA,one, two\n", "row 2, column C: this row has more cells"),
        ('Name,Text\nA,b\nC,"never closed\nD,e\n', "row 3: a cell here opens a quotation mark"),
        ("Name,Qty,Count\nA,1,2\n", "column C (Count): this column and column B both give the cards' copies"),
        ("Name,Cost,,Name,Cost\nA,1,,B,2\n", "below the first, not beside it"),
        ("Name,Cost\nA,#DIV/0!\n", "row 2, column B (Cost): this cell's formula has failed"),
        ("Bear,2\nWolf,3\n", "no row of headings"),
        ("Name,Cost,Type\n,1,a\n,2,b\n", "row 2, column A (Name): this card has no name"),
        ("Name,Cost\n", "no cards under these headings"),
        ("", "this list is empty"),
        ("Name\n" + "x" * 1_000_000, "larger than 1 MB"),
        (b"PK\x03\x04", "end its name in .xlsx"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_mistake_names_its_place(tmp_path, text, said):
    assert said in error_of(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name;Cost\nA;1.000\nB;2\n", 'row 2, column B (Cost): "1.000" may be 1000 or about 1'),
        ("Name,Cost\nA,2\nB,2.5\n", 'row 3, column B (Cost): "2.5" is not a whole number'),
        ("Name,Cost\nA,2 Gold\nB,1 Gold\nC,1 Wood\n", 'row 4, column B (Cost): "1 Wood" and "2 Gold"'),
        ("Dish,Cuisine\nPho,Thai\n", "row 1: this row is read as the headings"),
        ("Name,Cost\nA,2\nB,(1)\n", '"(1)" may be 1 or -1'),
        ("Name,Amount\nA,2\nB,3\n", 'column "Amount" is the copies'),
        ("Name,Cost,Type\nA,1,B\nSpells,,\nC,1,D\n", 'row 3, column A (Name): "Spells" may be a heading'),
        ("Name,Cost,\nA,1,oops\n", "row 1, column C: this column has no heading"),
        *((f"Name{each}\nImp{each}1\n", "row 1, column B: this column has no heading") for each in ",;\t"),
    ],
)
def test_a_doubt_is_a_warning(tmp_path, text, said):
    assert said in warning_of(tmp_path, text)


def test_only_a_card_list_is_ever_read(tmp_path):
    assert "not-card-list" in error_of(tmp_path, "Name\nSecret\n", name="notes.txt")
    (tmp_path / "link.csv").symlink_to(tmp_path / "notes.txt")
    said = error_of(tmp_path, "Name\nSecret\n", name="link.csv")
    assert "not-card-list" in said and "Secret" not in said


def test_a_typo_is_mended_in_the_rules_and_never_in_the_list(tmp_path):
    path = written(tmp_path, "Name,Type\nBear,Baest\nWolf,Baest\n", "kind wild = Beast")
    with pytest.raises(RulesError) as raised:
        load_rules(path)
    [found] = raised.value.diagnostics
    assert found.file == str(path) and found.fix == 'did you mean "Baest"?'


def test_a_rule_that_reads_free_text_is_told_how_to(tmp_path):
    assert "holds words" in error_of(tmp_path, "Name,Notes\nBear,Big\n", "value all = Bear's notes")


def test_a_workbook_gives_its_sheet_of_cards(tmp_path):
    data = workbook(Notes=[["Read me first"]], Cards=[["Forest"], [], *ROWS])
    assert cards_of(tmp_path, data, name="cards.xlsx") == CARDS
    data = workbook(Cards=ROWS, More=[["Name", "Flying"], ["Bat", True], ["Rat", False]])
    assert 'and not "More"' in warning_of(tmp_path, data, name="cards.xlsx")
    more = cards_of(tmp_path, data, '    sheet "more"', "cards.xlsx")
    assert more == {"Bat": (1, {"tags": ("Flying",)}), "Rat": (1, {})}
    assert 'did you mean "More"' in error_of(tmp_path, data, '    sheet "Mroe"', "cards.xlsx")


def test_merged_cells(tmp_path):
    rows = [ROWS[0], ROWS[1], ["Wolf", 4, 2], ROWS[2], ["A long note about the cards"]]
    assert cards_of(tmp_path, workbook(["D2:D3", "A5:D5"], Cards=rows), name="cards.xlsx") == CARDS


def test_a_formula_gives_its_stored_value_or_a_message(tmp_path):
    data = workbook(Cards=[["Name", "Cost"], [], ["Bear", "=1+1"]])
    assert "row 3, column B (Cost): this formula has no stored value" in error_of(tmp_path, data, name="cards.xlsx")
    assert cards_of(tmp_path, with_xml(data, b"<v/>", b"<v>7</v>"), name="cards.xlsx") == {"Bear": (1, {"cost": 7})}


def test_a_workbook_is_held_to_the_limits(tmp_path):
    data, end = workbook(Cards=ROWS), b"</sheetData>"
    vast = with_xml(data, b'"A1:D4"', b'"A1:XFD1048576"')
    assert (
        cards_of(tmp_path, with_xml(vast, end, b'<row r="9999"><c r="XFD9999"/></row>' + end), name="a.xlsx") == CARDS
    )
    wide = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(5, 9000))
    for more in (b" " * 6_000_000, b'<row r="2000000000"><c><v>1</v></c></row>', wide):
        assert "too-large" in error_of(tmp_path, with_xml(data, end, more + end), name="a.xlsx")
    for damaged in (data[:-200], b"Name\nBear\n", with_xml(data, end, b"<")):
        assert "not an Excel workbook that can be read" in error_of(tmp_path, damaged, name="a.xlsx")


def test_a_missing_list_is_named(tmp_path):
    (tmp_path / "cards.xlsx").touch()
    (tmp_path / "game.rules").write_text(f'{BARE}cards from "cards.csv"\n')
    with pytest.raises(RulesError, match='did you mean "cards.xlsx"'):
        load_rules(tmp_path / "game.rules")


def test_a_section_leaves_a_name_as_the_list_spells_it(tmp_path):
    cards = cards_of(tmp_path, "Name,Cost\nBaker’s Dozen,1\n", 'card "baker\'s dozen"\n    cost 2')
    assert cards == {"Baker’s Dozen": (1, {"cost": 2})}
