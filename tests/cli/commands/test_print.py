import pytest

from cardwright.cli import app
from cardwright.cli.commands import print_
from cardwright.workbench.errors import Refusal
from tests.studio.paper.printed import game_in
from tests.support import cardwright


def run(*arguments):
    with pytest.raises(SystemExit) as ended:
        app.run(["print", *map(str, arguments)])
    assert ended.value.code == 0


def test_a_pdf_is_written_with_its_warnings(tmp_path):
    game = game_in(tmp_path, ("Wolf", 10, 1, "", "wolf.png"))
    done = cardwright("print", game, "-o", "out.PDF", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "")
    assert 'warning[no-picture]: row 2, column E (Picture): the picture of Wolf, "wolf.png", is not in' in done.stderr
    assert done.stderr.endswith("10 cards and 3 reference cards on 2 sheets, the rulebook and a playtest sheet\n")
    assert (tmp_path / "out.PDF").read_bytes().startswith(b"%PDF")


def test_a_file_is_replaced_only_when_asked(tmp_path):
    (out := tmp_path / "out.html").write_text("mine")
    with pytest.raises(Refusal, match="--force"):
        run("pig", "-o", out)
    with pytest.raises(Refusal, match=r"end in \.pdf or \.html"):
        run("pig", "-o", tmp_path / "pig.rules", "--force")
    assert out.read_text() == "mine"
    run("cuttle", "-o", out, "--force", "--only", "rulebook", "--set", "hand-limit=6")
    assert "down to 6 cards" in out.read_text("utf-8") and 'class="sheet"' not in out.read_text("utf-8")


def test_the_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(print_, "find_spec", lambda _: None)
    with pytest.raises(Refusal, match=r"-m pip install .?cardwright\[print\]"):
        run("pig", "-o", tmp_path / "out.pdf")
    run("pig", "-o", tmp_path / "out.html")


def test_nothing_is_written_when_no_card_changed(tmp_path, capsys):
    run("cuttle", "-o", tmp_path / "out.html", "--changed-since", "cuttle", "--set", "hand-limit=6")
    told = capsys.readouterr().err
    assert "no card is new or changed" in told and "the rulebook has changed" in told and not list(tmp_path.iterdir())
