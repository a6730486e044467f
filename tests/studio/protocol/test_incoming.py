"""Rules, card lists and zips that are dropped in."""

import base64
import zipfile

import pytest

from cardwright.workbench.new_from_list import game_from_list
from tests.studio.samples import BUILDER, CARDS, QUICK, as_sent, remix, with_list, workbook, zipped
from tests.studio.support import Refused, copy_of, project_of


@pytest.fixture
def drop(ask):
    return lambda files, project=None: ask("incoming.read", files=as_sent(files), project=project)


def only(received):
    assert (received["troubles"], received["design"]) == ([], None)
    (game,) = received["games"]
    return game


def applied(project, change):
    files = {name: text for name, text in (project["files"] | change["changed"]).items() if text is not None}
    return project | {"files": files}


@pytest.mark.parametrize(
    ("name", "data", "kept_as"),
    [
        ("quick.rules", QUICK, "quick.rules"),
        ("quick.rules.txt", QUICK.replace("\n", "\r\n").encode("utf-16"), "quick.rules"),
        ("quick.csv", QUICK.encode("utf-8-sig"), "quick.rules"),
        ("", QUICK, "game.rules"),
        ("../../.ssh/<b>con:\n.rules", QUICK, "b con.rules"),
        ("C:\\games\\NUL.rules", QUICK, "my-NUL.rules"),
        ("ठीक" * 200 + ".rules", QUICK, ("ठीक" * 17)[:50] + ".rules"),
    ],
)
def test_rules_are_told_by_their_content_and_get_a_plain_name(drop, name, data, kept_as):
    game = only(drop({name: data}))
    assert (game["title"], game["project"]) == ("Quick", {"main": kept_as, "files": {kept_as: QUICK}})


@pytest.mark.parametrize("text", [QUICK + "setting = ]\n", "draw 3 cards\n", QUICK + "    " * 500 + "(" * 500])
def test_rules_with_mistakes_open_as_they_are(drop, text):
    game = only(drop({"a.rules": text}))
    assert (game["title"], game["project"]["files"]) == (None, {"a.rules": text})


def test_rules_say_which_files_they_lack(drop):
    text = with_list("data/cards.csv").replace('game "Listed"', 'remix "Listed" of "base"')
    assert only(drop({"a.rules": text}))["lacks"] == ["base.rules", "data/cards.csv"]


def test_files_that_come_together_find_each_other_wherever_they_stood(drop):
    files = {"Cards (2).csv": CARDS, "base.rules": with_list("../data/cards.csv"), "a.rules": remix("A", '"old/base"')}
    game = only(drop(files))
    assert (game["title"], game["lacks"], game["notes"]) == ("A", [], [])
    assert game["project"] == {
        "main": "a.rules",
        "files": {"a.rules": remix("A", '"base.rules"'), "base.rules": with_list("cards.csv"), "cards.csv": CARDS},
    }


def test_a_list_of_another_name_stands_in_for_the_one_that_is_lacking_and_a_spare_is_kept(drop):
    game = only(drop({"a.rules": with_list("cards.csv"), "Sheet1.csv": CARDS}))
    assert game["title"] == "Listed" and '"Sheet1.csv" is used as' in game["notes"][0]
    game = only(drop({"a.rules": QUICK, "spare.csv": CARDS}))
    assert game["project"]["files"]["spare.csv"] == CARDS and "do not name it" in game["notes"][0]


def test_unrelated_games_are_a_choice_and_remixes_in_a_circle_still_open(drop):
    games = drop({"cuttle (1).rules": QUICK, "b.rules": remix("B", "cuttle")})["games"]
    assert [(game["title"], len(game["project"]["files"])) for game in games] == [("Quick", 1), ("B", 1)]
    game = only(drop({"a.rules": remix("A", "b"), "b.rules": remix("B", "a")}))
    assert (game["title"], list(game["project"]["files"])) == (None, ["a.rules", "b.rules"])


@pytest.mark.parametrize(
    ("name", "data", "kept_as"),
    [
        ("beasts.csv", CARDS, "beasts.csv"),
        ("beasts.tsv", CARDS.replace(",", "\t"), "beasts.tsv"),
        ("beasts.txt", CARDS.replace(",", "\t").encode("utf-16"), "beasts.csv"),
        ("beasts.xlsx", workbook(), "beasts.xlsx"),
        ("beasts.csv", workbook(), "beasts.xlsx"),
        ("beasts.xlsx", CARDS, "beasts.csv"),
    ],
    ids=range(6),
)
def test_a_list_gets_the_game_that_the_command_writes(drop, tmp_path, name, data, kept_as):
    game = only(drop({name: data}))
    (tmp_path / kept_as).write_bytes(workbook() if kept_as.endswith("xlsx") else CARDS.encode())
    written = game_from_list("Beasts", tmp_path / kept_as, tmp_path / "beasts.rules").text
    text = game["project"]["files"]["beasts.rules"]
    assert (game["made_of"], game["title"], list(game["project"]["files"])[1:]) == ("list", "Beasts", [kept_as])
    assert text[text.index("game ") :].split("\n", 1)[1] in written and "cardwright" not in text


def test_a_list_in_an_older_encoding_says_so(drop):
    game = only(drop({"beasts.csv": CARDS.encode("cp1252")}))
    assert game["project"]["files"]["beasts.csv"] == CARDS and "Windows-1252" in game["notes"][0]


@pytest.mark.parametrize(
    ("has", "name", "label"),
    [
        ({"cards_csv": "Name\nOld\n"}, "cards.csv", "Replace cards.csv"),
        ({"cards_csv": "Name\nOld\n"}, "Cards (1).csv", "Use Cards (1).csv in place of cards.csv"),
        ({"cards_csv": "Name\nOld\n"}, "Sheet1.tsv", "Use Sheet1.tsv in place of cards.csv"),
        ({}, "cards.csv", "Add cards.csv"),
    ],
)
def test_a_list_is_offered_to_the_work_that_names_one(drop, has, name, label):
    received = drop({name: CARDS}, project_of(with_list("cards.csv"), **has))
    assert received["changes"] == [{"label": label, "changed": {"cards.csv": CARDS}, "lacks": []}]
    assert only(received)["made_of"] == "list"


def test_a_list_of_another_format_takes_the_place_of_the_old_one(drop, ask):
    work = project_of(with_list("cards.xlsx", '    sheet "Cards"'), cards_xlsx=base64.b64encode(workbook()).decode())
    after = applied(work, drop({"cards.csv": CARDS}, work)["changes"][0])
    assert after["files"] == {"game.rules": with_list("cards.csv", ""), "cards.csv": CARDS}
    again = applied(after, drop({"cards.xlsx": workbook()}, after)["changes"][0])
    assert list(again["files"]) == ["game.rules", "cards.xlsx"] and ask("rules.check", project=again)["valid"]


def test_a_base_is_offered_with_what_it_needs_and_rules_to_the_work_of_their_name(drop):
    work = project_of(remix("A", "base"))
    (change,) = drop({"base.rules": with_list("cards.csv")}, work)["changes"]
    assert (change["label"], change["lacks"]) == ("Add base.rules", ["cards.csv"])
    (change,) = drop({"base.rules": with_list("cards.csv"), "cards.csv": CARDS}, work)["changes"]
    assert (change["label"], change["lacks"]) == ("Add base.rules and cards.csv", [])
    assert drop({"game.rules": QUICK}, work)["changes"][0]["changed"] == {"game.rules": QUICK}
    assert drop({"other.rules": QUICK}, copy_of("pig"))["changes"] == []
    assert drop({"cards.csv": CARDS}, copy_of("pig"))["changes"] == []


def test_a_zipped_folder_gives_its_game_and_no_path_leads_out(drop):
    files = {
        "mine/README.md": "Hello",
        "mine/old.md": (BUILDER / "known-cuttle.md").read_bytes(),
        "__MACOSX/mine/._a.rules": b"\0\5\26\7",
        "mine/art.png": b"\x89PNG",
        "mine/old/cards.csv": "Name\nOld\n",
        "/etc/../../data/cards.csv": "Name\nElsewhere\n",
        "mine/data/cards.csv": CARDS,
        "mine/a.rules": with_list("data/cards.csv"),
    }
    held = only(drop({"mine.zip": zipped(files)}))["project"]["files"]
    assert list(held) == ["a.rules", "cards.csv", "cards-2.csv", "cards-3.csv"]
    assert (held["a.rules"], held["cards.csv"]) == (with_list("cards.csv"), CARDS)


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.rules", b"", "is empty"),
        ("a.csv", " \r\n", "is empty"),
        ("a.png", b"\x89PNG\r\n", "is a picture; the studio opens"),
        ("a.bin", bytes(range(256)) * 4, "not text"),
        ("a.rules", b"{\\rtf1 language 1}", "Make Plain Text"),
        ("a.txt", "Dear diary, today I dealt.\n", "not a game"),
        ("a.csv", "<!DOCTYPE html><p>Sign in", "web page"),
        ("a.json", '{"name": "other"}', "not a boardgameBuilder design"),
        ("a.json", '{"mechanics": {"timing": ', "not valid JSON"),
        ("a.json", '{"a":' * 100_000, "nesting"),
        ("a.json", '{"cardwright_save": 1, "files": [{"na', "damaged"),
        ("a.json", '{"cardwright_save": 2}', "newer Cardwright"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "old Excel workbook"),
        ("a.ods", zipped({"mimetype": "x"}), "save it from the spreadsheet program"),
        ("a.docx", zipped({"[Content_Types].xml": "x"}), "word processor"),
        ("a.xlsx", workbook()[:2000], "cut short"),
        ("a.xlsx", zipped({"[Content_Types].xml": "x", "xl/workbook.xml": "x"}), "not an Excel workbook that can"),
        ("a.csv", "Name,Qty\nCrow,some\n", "row 2, column B (Qty)"),
        ("a.rules", QUICK + "#" * 1_000_000, "larger than 1 MB"),
        ("a.csv", CARDS * 20_000, "larger than 1 MB"),
        ("a.zip", zipped({}), "holds no game"),
        ("a.zip", zipped({"b.txt": zipped({"a.rules": QUICK})}), "holds no game"),
        ("a.zip", zipped({"a.rules": "#" * 6_000_000}), "unpacks to more than 5 MB"),
        ("a.zip", zipped({f"{at}.rules": QUICK for at in range(51)}), "more than 50 files"),
        ("a.zip", zipped({"a.rules": QUICK}, zipfile.ZIP_BZIP2), "unusual way"),
        ("a.zip", zipped({"a.rules": QUICK}, zipfile.ZIP_STORED).replace(b"Quick", b"Quack"), "damaged"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 30 else "",
)
def test_what_cannot_be_opened_is_named_with_the_reason(drop, name, data, said):
    received = drop({name: data})
    (trouble,) = received["troubles"]
    assert trouble["file"] == name and said in trouble["problem"] and "cardwright " not in trouble["problem"]
    assert (received["games"], received["design"]) == ([], None)


def test_one_bad_file_does_not_stop_the_others_but_too_many_do(drop):
    received = drop({"a.rules": QUICK, "a.png": b"\x89PNG"})
    assert [game["title"] for game in received["games"]] == ["Quick"] and len(received["troubles"]) == 1
    with pytest.raises(Refused, match="50 at a time"):
        drop({f"{at}.rules": QUICK for at in range(51)})
    with pytest.raises(Refused, match="more than 5 MB"):
        drop({"a.rules": bytes(5_000_001)})


def test_a_new_game_of_a_list_says_which_numbers_it_ignores(ask):
    def notes(text):
        return ask("incoming.read", files=as_sent({"a.csv": text}))["games"][0]["notes"]

    assert notes("Name,Qty,Points\nA,30,1\n") == []
    assert 'the column "speed" yet' in notes("Name,Qty,Points,Speed\nA,30,1,2\n")[0]
