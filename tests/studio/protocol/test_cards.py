"""The Cards tab's operations: each change to a sheet is the smallest edit of the text that does it."""

import base64
import difflib
import io

import openpyxl
import pytest

from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import bundled_games
from cardwright.dsl.tools.card_table import as_list
from cardwright.interpreter.examples import run_example
from cardwright.interpreter.game import Game
from cardwright.studio.protocol.project import Project
from tests.studio.support import Refused, copy_of, project_of, remix_of

HEAD = 'language 1\ngame "G"\n    players 2\n'
TAIL = "use take turns\nuse most points\n"
AWKWARD = ['a "b", c', "one\ntwo", "=SUM(A1:A2)", "<b>x</b> & y", "{nope} {", "back\\slash #1", "a;b\tc", "गुलाम 火 ملك"]


class Tab:
    """Holds a project as the page does, and finds cells by the card's name and the column's heading."""

    def __init__(self, ask, project):
        self.ask, self.project = ask, project
        self.sheets = ask("cards.sheets", project=project)
        self.at = 0

    @property
    def sheet(self):
        return self.sheets[self.at]

    def row(self, name):
        return next(row["id"] for row in self.sheet["rows"] if row["name"] == name)

    def column(self, heading):
        return next(column["id"] for column in self.sheet["columns"] if column["heading"] == heading)

    def cell(self, name, heading):
        at = [column["heading"] for column in self.sheet["columns"]].index(heading)
        return next(row["cells"][at] for row in self.sheet["rows"] if row["name"] == name)

    def do(self, op, **args):
        """Gives the lines that were taken out and put in."""
        self.answer = self.ask(f"cards.{op}", project=self.project, sheet=self.sheet["id"], **args)
        old, new = self.project["files"], self.answer["files"]
        self.project, self.sheets = {**self.project, "files": old | new}, self.answer["sheets"]
        changes = (difflib.ndiff(old.get(name, "").splitlines(), new[name].splitlines()) for name in sorted(new))
        return [line for lines in changes for line in lines if line[0] in "+-" and line[1:].strip()]

    def set(self, name, heading, value):
        return self.do("set_cells", cells={self.row(name): {self.column(heading): value}})

    def paste(self, text, name, heading):
        rows, columns = ([each["id"] for each in self.sheet[part]] for part in ("rows", "columns"))
        rows, columns = rows[rows.index(self.row(name)) :], columns[columns.index(self.column(heading)) :]
        return self.do("paste", text=text, rows=rows, columns=columns)

    def file(self, name="cards.csv"):
        return self.project["files"][name]

    def rules(self):
        return load_rules(Project(**self.project).source())

    def mistakes(self):
        return self.ask("cards.faces", project=self.project)["mistakes"]

    def examples_pass(self):
        rules = self.rules()
        game = Game(rules, Variant())
        return bool(rules.examples) and not any(run_example(game, each) for each in rules.examples)


@pytest.fixture
def tab(ask):
    return lambda project: Tab(ask, project)


@pytest.fixture
def listed(tab):
    return lambda text, more="": tab(project_of(f'{HEAD}cards from "cards.csv"\n{more}{TAIL}', cards_csv=text))


@pytest.mark.parametrize("game", bundled_games())
def test_the_sheets_hold_every_card_and_writing_a_cell_back_changes_nothing(tab, game):
    for cards in (tab(copy_of(game)), tab(remix_of(game))):
        rows, columns = cards.sheet["rows"], [column["id"] for column in cards.sheet["columns"]]
        assert {row["key"] for row in rows} >= cards.rules().without_dice.keys()
        assert (
            cards.do("set_cells", cells={row["id"]: dict(zip(columns, row["cells"], strict=True)) for row in rows})
            == []
        )


def test_the_download_is_what_the_command_writes(ask):
    assert ask("cards.as_csv", project=copy_of("skirmish"))["text"] == as_list(load_rules("skirmish"))
    with pytest.raises(Refused, match="no cards"):
        ask("cards.as_csv", project=copy_of("pig"))


def test_a_card_leads_to_its_rules(ask):
    found = ask("cards.about", project=remix_of("skirmish"), key="slinger")["rules"]
    assert (found[0]["is_own"], found[0]["place"]["file"]) == (True, "bundled:games/skirmish.rules")
    assert "Counter" in [each["title"] for each in ask("cards.about", project=copy_of("cuttle"), key="2c")["rules"]]


class TestList:
    @pytest.mark.parametrize(
        "text",
        [
            "Name,Cost\nImp,1\nElf,2",
            '\ufeffsep=;\r\nMy cards\r\n\r\n"Name";"Cost";Notes\r\n# Small\r\nImp;1;"a\r\nb"\r\n"Elf";2\r\n\x1a',
            "Name\tCost\t\t\rImp\t1\t\t\rElf\t2\t\t\r",
            'Name, Cost\nImp, 1\nE\u0301lan,  "4"\nElf, 2\n',
        ],
    )
    def test_one_cell_changes_and_nothing_else(self, listed, text):
        cards = listed(text)
        cards.set("Imp", "Cost", "7")
        assert cards.file() == text.replace("1", "7")

    def test_a_quoted_cell_stays_quoted(self, listed):
        cards = listed('"Name","Cost"\n"Imp","1"\n')
        cards.set("Imp", "Cost", "-2")
        cards.do("add_card")
        assert cards.file() == '"Name","Cost"\n"Imp","-2"\n"New card","-"\n'

    @pytest.mark.parametrize("text", AWKWARD)
    def test_text_stays_text(self, listed, text):
        cards = listed("Name;Text\nImp;\nElf;\n")
        cards.set("Imp", "Text", text)
        assert cards.cell("Imp", "Text") == cards.rules().cards["imp"].text == text
        assert ";=" not in cards.file()

    def test_a_new_card_goes_above_the_totals(self, listed):
        cards = listed("Name,Qty,Cost\nImp,1,1\nElf,2,1\nTotal,3,\n")
        assert cards.do("add_card") == ["+ New card,1,"]
        assert (cards.answer["row"], cards.answer["moved"]) == ("4", {"4": "5"})

    @pytest.mark.parametrize("text", ["", "Name,Cost\n"])
    def test_an_empty_list_can_be_started(self, listed, text):
        cards = listed(text)
        cards.do("add_card")
        assert list(cards.rules().cards) == ["new-card"]

    @pytest.mark.parametrize(
        ("text", "heading", "value"),
        [
            ("Name,Qty,Text\nImp,some,\nElf,1,\n", "Qty", "2"),
            ('Name,Qty,Text\nImp,1,"Never closed\nElf,1,\n', "Text", "Closed"),
            ("Name,Qty,Text\nImp,1,Draw, then discard\nElf,1,\n", "Column D", ""),
            ("Name,Qty,Text\nImp,1,#REF!\nElf,1,\n", "Text", ""),
        ],
    )
    def test_a_mistake_is_marked_and_can_be_mended(self, listed, text, heading, value):
        cards = listed(text)
        assert cards.mistakes()[0]["cell"]["row"] == cards.row("Imp")
        cards.set("Imp", heading, value)
        assert list(cards.rules().cards) == ["imp", "elf"]

    def test_a_list_without_headings_gets_them(self, listed):
        cards = listed("Imp,1\nElf,2\n")
        cards.do("rename_column", column="1", heading="Name")
        cards.do("rename_column", column="2", heading="Cost")
        assert cards.file() == "Name,Cost\nImp,1\nElf,2\n"

    def test_a_cell_that_a_section_overrides_shows_and_changes_the_section(self, listed):
        cards = listed("Name,Cost\nImp,1\nElf,2\n", 'card "Imp"\n    cost 5\n')
        assert cards.cell("Imp", "Cost") == "5"
        assert cards.set("Imp", "Cost", "6") == ["-     cost 5", "+     cost 6"]
        assert cards.set("Imp", "Cost", "") == ["- Imp,1", "+ Imp,", '- card "Imp"', "-     cost 6"]

    def test_a_copy_can_do_what_the_card_does_and_is_removed_whole(self, tab):
        cards = tab(copy_of("skirmish"))
        before = cards.project
        cards.do("copy_card", row=cards.row("Spark"))
        assert cards.rules().cards["spark-copy"].text == cards.rules().cards["spark"].text
        assert sum(rule.title.text == "Spark copy" for rule in cards.rules().bearers) == 1
        cards.do("remove_card", row=cards.row("Spark copy"))
        assert cards.project == before

    def test_a_card_that_rules_name_stays_with_no_copies(self, tab):
        cards = tab(copy_of("skirmish"))
        assert cards.do("remove_card", row=cards.row("Rat"))[1] == '+ Rat,0,,1,1,,"Creature, Token",'
        with pytest.raises(Refused, match="These rules name Rat") as refused:
            cards.do("remove_card", row=cards.row("Rat"))
        assert refused.value.diagnostics[0]["problem"] == "make 2 Rat in my board"

    def test_a_column_is_added_and_removed(self, listed):
        text = "Name,Cost,Beast\nImp,1,x\n# a note\nElf,2,\n"
        cards = listed(text, "    column C is ignored\n")
        cards.do("add_column", heading="Luck")
        assert cards.file() == "Name,Cost,Beast,Luck\nImp,1,x,\n# a note\nElf,2,,\n"
        assert "+     column B is ignored" in cards.do("remove_column", column="2")
        assert cards.file() == "Name,Beast,Luck\nImp,x,\n# a note\nElf,,\n"
        with pytest.raises(Refused, match="already"):
            cards.do("add_column", heading="luck")
        with pytest.raises(Refused, match="a letter"):
            cards.do("add_column", heading="7")

    @pytest.mark.parametrize("heading", ["Name", "Cost", "Power", "Tags"])
    def test_a_column_that_the_game_needs_stays(self, tab, heading):
        cards = tab(copy_of("skirmish"))
        with pytest.raises(Refused):
            cards.do("remove_column", column=cards.column(heading))

    def test_rules_and_texts_follow_a_heading_but_a_verb_does_not(self, tab):
        cards = tab(copy_of("skirmish"))
        cards.do("rename_column", column=cards.column("Attack"), heading="Might")
        cards.do("rename_column", column=cards.column("Power"), heading="Spell Size")
        assert cards.rules().cards["drum-major"].text == "Your other creatures have +1 attack."
        assert "forbid attack" in cards.file("my-skirmish.rules")
        assert cards.examples_pass()
        with pytest.raises(Refused, match="another meaning"):
            cards.do("rename_column", column=cards.column("Might"), heading="Mana")

    def test_a_column_keeps_its_role_under_any_heading(self, listed):
        cards = listed("Name,Qty\nImp,3\nElf,2\n")
        cards.do("rename_column", column="2", heading="In the box")
        cards.do("rename_column", column="2", heading="Printed")
        assert cards.rules().cards["imp"].copies == 3
        assert 'column "Printed" is the copies' in cards.file("game.rules")

    def test_a_place_in_a_list_is_a_cell(self, ask):
        place = {"line": 3, "column": 4, "cell": "row 3, column D"}
        own = ask("cards.find", project=copy_of("skirmish"), file="skirmish.csv", **place)
        borrowed = ask("cards.find", project=remix_of("skirmish"), file="bundled:games/skirmish.csv", **place)
        assert own == {"sheet": "skirmish.csv", "row": "3", "column": "4"}
        assert borrowed == {"sheet": "rules", "row": "lamplighter", "column": "attack"}

    def test_a_workbook_is_carried_on_as_csv_and_left_as_it_is(self, tab):
        workbook, data = openpyxl.Workbook(), io.BytesIO()
        workbook.active.title = "Deck"
        for row in (["Name", "Cost"], ["Imp", 1], ["Elf", 2]):
            workbook.active.append(row)
        workbook.save(data)
        held = base64.b64encode(data.getvalue()).decode()
        cards = tab(project_of(f'{HEAD}cards from "cards.xlsx"\n    sheet "Deck"\n{TAIL}', cards_xlsx=held))
        assert (cards.sheet["kind"], cards.cell("Elf", "Cost")) == ("workbook", "2")
        with pytest.raises(Refused, match="workbook"):
            cards.set("Elf", "Cost", "3")
        cards.do("adopt_list")
        cards.set("Elf", "Cost", "3")
        assert (cards.file("cards-deck.csv"), cards.file("cards.xlsx")) == ("Name,Cost\nImp,1\nElf,3\n", held)
        assert cards.rules().cards["elf"].attributes == {"cost": 3}


class TestSections:
    def test_each_cell_is_one_line(self, tab):
        cards = tab(copy_of("market-town"))
        assert cards.set("Penny", "Copies", "40")[1] == '+ card "Penny", 40 copies'
        assert cards.set("Crown", "Income", "-4")[1] == "+     cost 6, income -4, fame 1, tags Money"
        assert (
            cards.set("Crown", "Tags", "Money, very rare")[1]
            == "+     cost 6, income -4, fame 1, tags Money, very-rare"
        )
        assert cards.set("Crown", "Income", "")[1] == "+     cost 6, fame 1, tags Money, very-rare"
        assert cards.set("Turnip", "Text", "(Dull.)") == ['+     says "(Dull.)"']
        assert cards.set("Turnip", "Text", "") == ['-     says "(Dull.)"']

    def test_line_ends_tabs_and_comments_stay(self, tab):
        text = f'{HEAD}card "Imp"  # small\n    cost 1  # cheap\n{TAIL}'.replace("\n", "\r\n").replace("    ", "\t")
        cards = tab(project_of(text))
        cards.do("set_cells", cells={"imp": {"cost": "2", "@copies": "3", "@text": "Hi", "@name": "Elf", "luck": "1"}})
        new = 'card "Elf", 3 copies  # small\r\n\tcost 2, luck 1  # cheap\r\n\tsays "Hi"\r\n'
        assert cards.file("game.rules") == text.replace('card "Imp"  # small\r\n\tcost 1  # cheap\r\n', new)

    @pytest.mark.parametrize("text", AWKWARD)
    def test_text_stays_text(self, tab, text):
        cards = tab(copy_of("courtiers"))
        cards.set("Cook", "Text", f"{text} {{rank}}")
        assert (cards.cell("Cook", "Text"), cards.rules().cards["cook"].text) == (f"{text} {{rank}}", f"{text} 2")

    @pytest.mark.parametrize(("heading", "value"), [("Copies", "x"), ("Rank", "2.5"), ("Rank", "=A1"), ("Name", "?")])
    def test_what_rules_cannot_hold_is_refused(self, tab, heading, value):
        with pytest.raises(Refused):
            tab(copy_of("courtiers")).set("Cook", heading, value)

    def test_a_column_is_added_renamed_and_removed(self, tab):
        cards = tab(copy_of("courtiers"))
        before = cards.project
        assert cards.do("add_column", heading="Good Luck") == []
        cards.do("set_cells", cells={"cook": {cards.answer["column"]: "2"}})
        assert cards.do("rename_column", column="good-luck", heading="Fate")[1] == "+     rank 2, fate 2"
        cards.do("remove_column", column="fate")
        assert cards.project == before
        cards.do("rename_column", column="purse", heading="Gold")
        assert "influence is 2 higher" in cards.rules().cards["treasurer"].text

    def test_a_standard_card_is_left_out_and_put_back(self, tab):
        cards = tab(remix_of("cuttle"))
        before = cards.project
        assert cards.do("remove_card", row="as") == ['+ without card "AS"']
        assert (len(cards.rules().deck.names), cards.cell("AS", "Copies")) == (51, "0")
        cards.do("put_back", row="as")
        assert cards.project == before
        with pytest.raises(Refused, match="keeps its name"):
            cards.set("AS", "Name", "Boss")

    def test_a_first_card_of_ones_own_keeps_the_deck_that_a_block_brought(self, tab):
        cards = tab(project_of(f"{HEAD}use take turns\nuse hand management\nuse most points"))
        assert len(cards.rules().deck.names) == 52
        cards.do("add_card")
        assert len(cards.rules().deck.names) == 53

    def test_a_card_without_rules_gets_a_section_to_write_them_in(self, tab):
        cards = tab(copy_of("skirmish"))
        assert cards.do("start_rules", row=cards.row("Old Oak"))[0] == '+ card "Old Oak"'
        assert cards.file("my-skirmish.rules").splitlines()[cards.answer["place"]["line"] - 1] == 'card "Old Oak"'
        assert cards.do("start_rules", row=cards.row("Old Oak")) == []

    @pytest.mark.parametrize(
        ("table", "effect"),
        [
            ("zone hand: each player, face up, played from\n", "draw 1"),
            ("zone shop: shared, face up, played from\ntrack score: each player\n", "add 1 to my score"),
            ("zone shop: shared, face up, played from\n", 'announce "It works."'),
        ],
    )
    def test_the_ability_that_it_starts_from_works_in_that_game(self, tab, table, effect):
        deck = 'cards from "cards.csv"\nzone deck: shared, face down, ordered, starts with cards\n'
        moves = 'use take turns\nblock race "Go"\n    action go "Go"\n        play cards\n        winner is me\n'
        cards = tab(project_of(HEAD + deck + table + moves, cards_csv="Name,Cost\nImp,1\n"))
        *_, how, opening, last = cards.do("start_rules", row=cards.row("Imp"))
        assert "Remove the #" in how
        assert last.endswith(effect)
        for line in (opening[2:], last[2:]):
            cards.project["files"]["game.rules"] = cards.file("game.rules").replace(line, line.replace("# ", ""))
        assert len(cards.rules().bearers) == 1

    def test_a_card_that_has_a_section_gets_the_ability_there(self, tab):
        cards = tab(remix_of("skirmish"))
        cards.set("Old Oak", "Cost", "1")
        assert cards.do("start_rules", row=cards.row("Old Oak"))[1:] == [
            "+     # after this is played",
            "+     #     draw 1",
        ]
        assert cards.do("start_rules", row=cards.row("Old Oak")) == []


class TestRemix:
    def test_a_change_is_a_section_that_goes_when_it_is_changed_back(self, tab):
        cards = tab(remix_of("skirmish"))
        before = cards.project
        assert cards.set("Spark", "Cost", "3") == ['+ card "Spark"', "+     cost 3"]
        assert cards.set("Spark", "Copies", "4") == ['- card "Spark"', '+ card "Spark", 4 copies']
        cards.set("Spark", "Cost", "1")
        cards.set("Spark", "Copies", "2")
        assert cards.project == before

    def test_emptying_a_cell(self, tab):
        cards = tab(remix_of("market-town"))
        cards.set("Crown", "Fame", "")
        assert (cards.cell("Crown", "Fame"), len(cards.answer["notes"])) == ("0", 1)
        cards.set("Carter", "Text", "")
        assert cards.rules().cards["carter"].text == ""
        with pytest.raises(Refused, match="not emptied"):
            cards.set("Crown", "Tags", "")

    @pytest.mark.parametrize("has_own_list", [False, True])
    def test_a_renamed_card_keeps_its_abilities(self, tab, has_own_list):
        cards = tab(remix_of("skirmish"))
        if has_own_list:
            cards.do("adopt_list")
            assert (len(cards.sheets), cards.rules().cards) == (1, load_rules("skirmish").cards)
        cards.set("Forage", "Cost", "9")
        cards.set("Forage", "Name", "Rummage")
        rules = cards.rules()
        assert ("forage" in rules.cards, rules.cards["rummage"].attributes["cost"]) == (False, 9)
        assert [rule.title.text for rule, having in rules.bearers.items() if having == rules.deck.by_name["rummage"]]
        with pytest.raises(Refused, match="keeps its name") as refused:
            cards.set("Wolf", "Name", "Dog")
        assert refused.value.diagnostics[0]["problem"] == "make a Wolf in my board"


class TestRenaming:
    @pytest.mark.parametrize("game", ["skirmish", "courtiers", "market-town"])
    def test_every_card_can_be_renamed_and_the_examples_still_pass(self, tab, game):
        cards = tab(copy_of(game))
        name = cards.column("Name")
        cards.do("set_cells", cells={row["id"]: {name: f"Old {row['name']}'s Ghost"} for row in cards.sheet["rows"]})
        assert all(key.endswith("s-ghost") for key in cards.rules().cards)
        assert len(cards.rules().bearers) == len(load_rules(game).bearers)
        assert cards.examples_pass()

    def test_a_name_that_means_something_else_is_written_in_full(self, tab):
        cards = tab(copy_of("skirmish"))
        assert '+         make a card "Board" in my board' in cards.set("Wolf", "Name", "Board")
        assert "+         make a Cub in my board" in cards.set("Board", "Name", "Cub")
        assert cards.examples_pass()

    @pytest.mark.parametrize(("name", "why"), [("rat", "already"), ("Guard", "this card alone"), ("", "needs a name")])
    def test_a_name_that_would_change_the_game_is_refused(self, tab, name, why):
        with pytest.raises(Refused, match=why):
            tab(copy_of("skirmish")).set("Wolf", "Name", name)

    def test_one_of_two_cards_of_one_name_leaves_the_rules_to_the_other(self, listed):
        cards = listed("Name,Cost\nImp,1\nImp,2\n", "kind small = Imp\n")
        assert cards.do("set_cells", cells={"3": {"1": "Elf"}}) == ["- Imp,2", "+ Elf,2"]


class TestPasting:
    def test_a_block_lands_by_position_and_adds_the_cards_that_it_needs(self, listed):
        cards = listed("Name,Cost,Text\nImp,1,\nElf,2,\n")
        cards.paste('5\t"two\nlines"\r\n6\t"Boo" it says\tmore\r\n', "Elf", "Cost")
        assert cards.file() == 'Name,Cost,Text\nImp,1,\nElf,5,"two\nlines"\nNew card,6,"""Boo"" it says"\n'
        assert "left out" in cards.answer["notes"][0]

    def test_a_sorted_list_with_headings_lands_by_name(self, tab):
        cards = tab(copy_of("courtiers"))
        cards.paste("Rank\tName\tLuck\n9\tRegent\t1\n0\tGhost\t2\n3\tGossip\t\n", "Gossip", "Name")
        found = cards.rules().cards
        assert [found[key].attributes for key in ("regent", "ghost", "gossip")] == [
            {"rank": 9, "luck": 1},
            {"rank": 0, "luck": 2},
            {"rank": 3},
        ]

    def test_too_much_is_refused(self, listed):
        with pytest.raises(Refused, match="can be pasted"):
            listed("Name\nImp\n").paste("x\n" * 5000, "Imp", "Name")


def test_every_card_whose_text_does_nothing_is_named_though_one_warning_stands_for_all(ask):
    cards = "Name,Text\nPlain,\nPoem,(Only flavour.)\n" + "".join(f"Imp {n},Steal {n} cards.\n" for n in range(9))
    project = project_of(f'{HEAD}cards from "cards.csv"\n{TAIL}', cards_csv=cards)
    found = ask("cards.faces", project=project)
    names = {each["key"]: each["face"]["name"] for each in found["faces"]}
    assert [names[key] for key in found["idle"]] == [f"Imp {n}" for n in range(9)]
    assert [each["diagnostic"]["code"] for each in found["mistakes"]].count("idle-text") == 1
    assert ask("cards.faces", project=copy_of("skirmish"))["idle"] == []
