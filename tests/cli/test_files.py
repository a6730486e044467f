"""No command writes its result over a card list, even one that the game in hand does not use."""

import pytest

from cardwright.cli.app import app
from cardwright.cli.files import is_card_list
from cardwright.workbench.errors import Refusal

QUICK = ["--games", "2", "--seats", "random", "--jobs", "1"]
LIST = "My cards\r\nName;Cost\r\nÉclair;4\r\n".encode("cp1252")


def run(*arguments):
    app(arguments[0])(list(map(str, arguments)), standalone_mode=False)


@pytest.mark.parametrize(
    "line",
    [
        ["playtest", "pig", *QUICK, "--csv"],
        ["playtest", "pig", *QUICK, "--html"],
        ["compare", "pig", "pig", *QUICK, "--csv"],
        ["export", "pig", "-o"],
    ],
    ids=" ".join,
)
def test_a_card_list_is_left_as_it_is(tmp_path, line):
    (file := tmp_path / "cards.csv").write_bytes(LIST)
    with pytest.raises(Refusal, match="cards, which the .* would replace"):
        run(*line, file)
    assert file.read_bytes() == LIST


def test_an_earlier_report_is_replaced_however_long(tmp_path):
    (file := tmp_path / "report.csv").touch()
    run("playtest", "pig", *QUICK, "--csv", file)
    report = file.read_text()
    file.write_text(report + report.splitlines(keepends=True)[-1] * 3000)
    assert not is_card_list(file)
    run("playtest", "pig", *QUICK, "--csv", file)
    assert file.read_text() == report


def test_a_game_file_under_a_json_name_gets_a_note(tmp_path, capsys):
    run("export", "pig", "-o", tmp_path / "pig.json")
    assert "--format json" in capsys.readouterr().err
    run("export", "pig", "-o", tmp_path / "pig.json", "--format", "json")
    assert "--format json" not in capsys.readouterr().err
