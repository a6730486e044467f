from cardwright.dsl.load import load_rules
from tests.dsl.cardlist.lists import workbook
from tests.support import cardwright, edited, in_process


def test_a_starter_validates_exports_and_is_never_overwritten(tmp_path):
    assert cardwright("new", 'my "odd" {game}', cwd=tmp_path).returncode == 0
    (file,) = tmp_path.iterdir()
    assert load_rules(file).merged.title.text == 'My "odd" {game}'
    checked = in_process("validate", file, "--trials", "30")
    assert (checked.returncode, checked.stderr) == (0, "")
    assert in_process("export", file).returncode == in_process("fmt", "--check", file).returncode == 0
    file.write_text("mine")
    again = in_process("new", file)
    assert (again.returncode, file.read_text()) == (1, "mine") and "exists already" in again.stderr


def test_a_remix_finds_its_base_from_another_folder(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "base.rules").write_text(edited("cuttle", ("hand-limit = 8", "hand-limit = 4")), encoding="utf-8")
    assert in_process("new", "sub/mix", "--from", "base.rules", cwd=tmp_path).returncode == 0
    assert in_process("new", "sub/cuttle", "--from", "cuttle", cwd=tmp_path).returncode == 0
    assert [
        load_rules(tmp_path / "sub" / f"{name}.rules").values["hand-limit"].term.value for name in ("mix", "cuttle")
    ] == [4, 8]


def test_a_new_remix_is_formatted(tmp_path):
    assert in_process("new", "mix", "--from", "cuttle", cwd=tmp_path).returncode == 0
    assert in_process("fmt", "--check", "mix.rules", cwd=tmp_path).returncode == 0


def test_an_unknown_base_or_folder_writes_nothing(tmp_path):
    for arguments in (["mix", "--from", "cuttel"], ["no/such/folder"]):
        done = in_process("new", *arguments, cwd=tmp_path)
        assert done.returncode == 1 and "Traceback" not in done.stderr
    assert not list(tmp_path.iterdir())


def test_new_takes_every_sheet_from_another_folder_and_can_be_remixed(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "my cards.xlsx").write_bytes(workbook(A=[["Name", "Me"], ["Bear", 1]], B=[["Name"], ["Wolf"]]))
    assert cardwright("new", "sub/game", "--cards", "my cards.xlsx", cwd=tmp_path).returncode == 0
    assert in_process("new", "mix", "--from", "sub/game.rules", cwd=tmp_path).returncode == 0
    assert list(load_rules(tmp_path / "mix.rules").cards) == ["bear", "wolf"]


def test_new_writes_nothing_for_a_list_with_a_mistake(tmp_path):
    (tmp_path / "cards.csv").write_text("Name,Qty\nBear,lots\n")
    done = in_process("new", "game", "--cards", "cards.csv", cwd=tmp_path)
    assert done.returncode == 1 and "row 2, column B (Qty)" in done.stderr and not (tmp_path / "game.rules").exists()
