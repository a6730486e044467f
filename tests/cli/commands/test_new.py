import pytest

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import Source, bundled_games
from cardwright.dsl.tools import template
from tests.support import cardwright, edited


def test_a_starter_validates_exports_and_is_never_overwritten(tmp_path):
    assert cardwright("new", 'my "odd" {game}', cwd=tmp_path).returncode == 0
    (file,) = tmp_path.iterdir()
    assert load_rules(file).merged.title.text == 'My "odd" {game}'
    checked = cardwright("validate", file, "--trials", "30")
    assert (checked.returncode, checked.stderr) == (0, "")
    assert cardwright("export", file).returncode == cardwright("fmt", "--check", file).returncode == 0
    file.write_text("mine")
    again = cardwright("new", file)
    assert (again.returncode, file.read_text()) == (1, "mine") and "exists already" in again.stderr


def test_a_remix_finds_its_base_from_another_folder(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "base.rules").write_text(edited("cuttle", ("hand-limit = 8", "hand-limit = 4")), encoding="utf-8")
    assert cardwright("new", "sub/mix", "--from", "base.rules", cwd=tmp_path).returncode == 0
    assert cardwright("new", "sub/cuttle", "--from", "cuttle", cwd=tmp_path).returncode == 0
    assert [
        load_rules(tmp_path / "sub" / f"{name}.rules").values["hand-limit"].term.value for name in ("mix", "cuttle")
    ] == [4, 8]


def test_a_new_remix_is_formatted(tmp_path):
    assert cardwright("new", "mix", "--from", "cuttle", cwd=tmp_path).returncode == 0
    assert cardwright("fmt", "--check", "mix.rules", cwd=tmp_path).returncode == 0


def test_an_unknown_base_or_folder_writes_nothing(tmp_path):
    for arguments in (["mix", "--from", "cuttel"], ["no/such/folder"]):
        done = cardwright("new", *arguments, cwd=tmp_path)
        assert done.returncode == 1 and "Traceback" not in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("game", bundled_games())
def test_a_remix_of_each_game_is_sound_with_or_without_its_sample_rule(game):
    text = template.remix("Mix", load_rules(game), game)
    plain, _, sample = text.partition("Here is one to copy.\n")
    for version in (text, plain + "\n" + sample.replace("# ", "")):
        remix = load_rules(Source("mix.rules", version))
        assert remix.warnings == () and len(remix.merged.rules) == len(load_rules(game).merged.rules)
