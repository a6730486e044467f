"""What the studio gives to take away."""

import base64
import codecs
import io
import subprocess
import sys
import zipfile

import pytest

from tests.studio.samples import CARDS, QUICK, as_sent, remix, with_list, workbook, write_out
from tests.studio.support import Refused, copy_of, project_of, remix_of


@pytest.mark.parametrize("project", [copy_of("skirmish"), remix_of("hearts")], ids=["list", "remix"])
def test_the_files_are_those_that_the_command_writes(ask, tmp_path, project):
    made, main = ask("export.builder", project=project), write_out(project, tmp_path)
    for part, format in (("game_file", "markdown"), ("blocks", "json")):
        command = [sys.executable, "-m", "cardwright.cli", "export", main, "--format", format]
        assert made[part]["text"].encode() == subprocess.run(command, capture_output=True, check=True).stdout


def test_what_the_wiki_would_refuse_is_given_at_its_line_and_the_blocks_can_still_be_had(ask):
    made = ask("export.builder", project=project_of(remix("A", "cuttle") + '    introduction "A great game."\n'))
    (found,) = made["game_file"]["diagnostics"]
    assert (made["game_file"]["text"], found["code"], found["place"]["line"]) == (None, "banned-word", 3)
    assert made["blocks"]["name"] == "game.json" and '"race-to-finish"' in made["blocks"]["text"]
    with pytest.raises(Refused, match="mistake"):
        ask("export.builder", project=project_of("language 1\n"))


def test_the_answer_for_the_proposal_form_gives_the_game_s_own_credits(ask):
    text = remix("A", "pig") + '    made by "Asha"\n    rules from "my aunt"\n'
    assert "\nMade by: Asha\nRules from: my aunt" in ask("export.builder", project=project_of(text))["how_known"]


def test_one_file_is_given_as_it_is_even_with_mistakes(ask):
    packed = ask("export.files", project=project_of(QUICK + "oops ♥"))
    assert (packed["name"], base64.b64decode(packed["data"])) == ("game.rules", (QUICK + "oops ♥").encode())


def test_several_files_make_a_zip_that_opens_again_whole(ask):
    book = workbook()
    text = with_list("cards.csv", 'cards from "more.xlsx"', "oops")
    project = project_of(text, cards_csv=CARDS, more_xlsx=base64.b64encode(book).decode(), spare_tsv="Name\nA\n")
    packed = ask("export.files", project=project)
    data = base64.b64decode(packed["data"])
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert archive.namelist() == list(project["files"]) and packed["name"] == "game.zip"
        assert (archive.read("game.rules"), archive.read("more.xlsx")) == (text.encode(), book)
        assert archive.read("cards.csv") == codecs.BOM_UTF8 + CARDS.encode()
    assert [game["project"] for game in ask("incoming.read", files=as_sent({"a.zip": data}))["games"]] == [project]


def test_a_zip_never_holds_a_path_that_leads_out_of_it(ask):
    project = {"main": "a.rules", "files": {"a.rules": remix("A", '"../base"'), "../base.rules": QUICK}}
    archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(ask("export.files", project=project)["data"])))
    assert archive.namelist() == ["a.rules", "base.rules"]
    assert archive.read("a.rules").decode() == remix("A", '"base.rules"')
