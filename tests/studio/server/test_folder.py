import base64
import os

import pytest

from cardwright.dsl.diagnostics import RulesError
from cardwright.studio.protocol.project import Project
from cardwright.studio.server.folder import Changed, Folder
from cardwright.workbench.errors import Refusal

RULES = 'language 1\nremix "Café" of cuttle\n'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "games").mkdir()
    return Folder(tmp_path / "games")


def put(folder, name, content):
    path = folder.root / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def test_a_game_opens_with_the_files_that_it_names_even_if_it_has_mistakes(folder):
    put(folder, "a/game.rules", 'language 1\nremix "X" of "../base.rules"\nwhat is this\ncards from "gone.csv"\n')
    put(folder, "base.rules", 'language 1\ngame "B"\ncards from "lists\\\\cards.csv"\ncards from "book.xlsx"\n')
    put(folder, "lists/cards.csv", "Name\r\nAnt\r\n")
    put(folder, "book.xlsx", b"PK\3\4\xff")
    put(folder, "other.rules", RULES)
    stored = folder.open("a/game.rules")
    assert set(stored.project.files) == {"game.rules", "../base.rules", "../lists/cards.csv", "../book.xlsx"}
    assert stored.project.files["../lists/cards.csv"] == "Name\r\nAnt\r\n"
    assert base64.b64decode(stored.project.files["../book.xlsx"]) == b"PK\3\4\xff"
    assert stored.stamp["gone.csv"] is None  # so that the page notices when it comes


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
    ],
)
def test_an_edit_keeps_the_way_that_a_file_was_saved(folder, saved):
    path = put(folder, "game.rules", saved(RULES))
    stored = folder.open("game.rules")
    assert stored.project.files == {"game.rules": RULES}
    folder.save("game.rules", stored.project.with_files({"game.rules": RULES + "# more\n"}), stored.stamp)
    assert path.read_bytes() == saved(RULES + "# more\n")


def test_a_letter_that_the_old_encoding_lacks_is_not_lost(folder):
    path = put(folder, "game.rules", RULES.encode("cp1252"))
    stored = folder.open("game.rules")
    folder.save("game.rules", stored.project.with_files({"game.rules": RULES + "# ताश\n"}), stored.stamp)
    assert path.read_text("utf-8") == RULES + "# ताश\n"


def test_nothing_is_written_over_a_change_made_elsewhere(folder):
    main = put(folder, "game.rules", RULES + 'cards from "cards.csv"\n')
    cards = put(folder, "cards.csv", "Name\nAnt\n")
    stored, before = folder.open("game.rules"), main.read_bytes()
    os.utime(cards, ns=(time := cards.stat().st_mtime_ns, time))
    cards.write_text("Name\nBee\n")  # as long as it was, and as old
    os.utime(cards, ns=(time, time))
    with pytest.raises(Changed):
        folder.save(
            "game.rules", Project("game.rules", {"game.rules": "new", "cards.csv": "Name\nCat\n"}), stored.stamp
        )
    assert (main.read_bytes(), cards.read_text()) == (before, "Name\nBee\n")


def test_a_file_that_the_page_never_read_is_not_written_over(folder):
    put(folder, "game.rules", RULES)
    theirs = put(folder, "cards.csv", "Name\nAnt\n")
    stored = folder.open("game.rules")
    with pytest.raises(Changed):
        folder.save("game.rules", stored.project.with_files({"cards.csv": "Name\n"}), stored.stamp)
    assert theirs.read_text() == "Name\nAnt\n"


def test_a_failed_write_leaves_the_old_file_and_no_other(folder, monkeypatch):
    path = put(folder, "game.rules", RULES)
    stored = folder.open("game.rules")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="No space left"):
        folder.save("game.rules", stored.project.with_files({"game.rules": "new"}), stored.stamp)
    assert (path.read_text("utf-8"), os.listdir(folder.root)) == (RULES, ["game.rules"])


def test_a_new_game_takes_no_other_file_s_place(folder):
    alone, with_list = Project("g.rules", {"g.rules": "1"}), Project("g.rules", {"g.rules": "2", "c.csv": "3"})
    assert [folder.create(each).id for each in (alone, alone, with_list)] == ["g.rules", "g/g.rules", "g-2/g.rules"]
    assert folder.named(alone) == Project("g-2.rules", {"g-2.rules": "1"})
    assert [game["id"] for game in folder.games()] == ["g.rules", "g/g.rules", "g-2/g.rules"]


OUT_OF_BOUNDS = [
    "../outside.rules",
    "link.rules",
    "out/outside.rules",
    "notes.txt",
    "alias.rules",
    ".git/x.rules",
    "a\0.rules",
]


@pytest.fixture
def surrounded(folder):
    outside = put(folder, "../outside.rules", "secret")
    put(folder, ".git/x.rules", "secret")
    (folder.root / "alias.rules").symlink_to(put(folder, "notes.txt", "secret"))
    (folder.root / "link.rules").symlink_to(outside)
    (folder.root / "out").symlink_to(folder.root.parent)
    return folder


@pytest.mark.parametrize("name", [*OUT_OF_BOUNDS, "ABSOLUTE"])
def test_only_game_files_under_the_folder_are_touched(surrounded, name):
    folder = surrounded
    name = name.replace("ABSOLUTE", str(folder.root.parent / "outside.rules"))
    put(folder, "game.rules", f'language 1\nremix "X" of "{name.replace(chr(0), "")}"\n')
    stored = folder.open("game.rules")
    assert list(stored.project.files) == ["game.rules"]
    attempts = [
        lambda: folder.open(name),
        lambda: folder.stamps("game.rules", [name]),
        lambda: folder.save("game.rules", stored.project.with_files({name: "new"}), stored.stamp),
        lambda: folder.save(name, Project(os.path.basename(name), {os.path.basename(name): "new"}), {}),
    ]
    for attempt in attempts:
        with pytest.raises(Refusal):
            attempt()
    assert [game["id"] for game in folder.games()] == ["game.rules"]
    assert {path.read_text() for path in folder.root.parent.rglob("*") if path.is_file()} - {"secret"} == {
        stored.project.files["game.rules"]
    }


def test_a_new_game_cannot_reach_out_of_its_own_folder(folder):
    for name in ("../cuttle.rules", "../../x.csv"):
        with pytest.raises(Refusal):
            folder.create(Project("g.rules", {"g.rules": RULES, name: "new"}))
    assert os.listdir(folder.root) == []


@pytest.mark.parametrize(
    ("content", "said"), [(bytes(range(256)), "binary data"), (b"#" * 1_000_001, "larger than 1 MB")]
)
def test_a_file_that_cannot_be_rules_says_why(folder, content, said):
    put(folder, "game.rules", content)
    with pytest.raises(RulesError, match=said):
        folder.open("game.rules")


@pytest.mark.parametrize("text", ["", '{"pasted": "JSON"}', "<html>", "a\0b \x1b[31m", "ताश"])
def test_whatever_is_typed_is_saved_and_opens_again(folder, text):
    put(folder, "game.rules", RULES)
    stored = folder.open("game.rules")
    saved = folder.save("game.rules", stored.project.with_files({"game.rules": text}), stored.stamp)
    assert folder.open("game.rules").project.files == {"game.rules": text}
    folder.save("game.rules", stored.project, saved.stamp)
    assert folder.open("game.rules") == stored


def test_the_page_hears_of_guessed_letters_and_of_files_that_were_left_out(folder):
    put(folder, "game.rules", (RULES + 'cards from "../far.csv"\ncards from "big.csv"\n').encode("cp1252"))
    put(folder, "big.csv", "x" * 1_000_001)
    guessed, far, big = folder.open("game.rules").notes
    assert ("Windows-1252" in guessed, "outside the folder" in far, "larger than 1 MB" in big) == (True, True, True)
