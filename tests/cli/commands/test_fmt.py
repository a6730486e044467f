from tests.dsl.tools.untidy import POLISH, TIDY, UNTIDY
from tests.support import cardwright, edited, in_process


def test_check_then_format_then_check(tmp_path):
    file = tmp_path / "mine.rules"
    file.write_text(UNTIDY, encoding="utf-8")
    checked = in_process("fmt", "--check", file)
    assert (checked.returncode, file.read_text(encoding="utf-8")) == (1, UNTIDY)
    assert "is not formatted" in checked.stderr
    assert in_process("fmt", file).returncode == 0
    assert file.read_text(encoding="utf-8") == TIDY
    assert in_process("fmt", "--check", file).returncode == 0


def test_a_broken_file_is_untouched_and_the_others_are_formatted(tmp_path):
    broken = edited("cuttle", ("shuffle deck", "shufle   deck"))
    (tmp_path / "a.rules").write_text(broken, encoding="utf-8")
    (tmp_path / "b.rules").write_text(UNTIDY, encoding="utf-8")
    done = in_process("fmt", tmp_path)
    assert done.returncode == 1
    assert 'did you mean "shuffle"?' in done.stderr
    assert [path.read_text(encoding="utf-8") for path in sorted(tmp_path.iterdir())] == [broken, TIDY]


def test_an_old_encoding_and_a_hard_link_survive_the_command(tmp_path):
    tidy = POLISH.replace("\n", "\r\n").encode("cp1250")
    (file := tmp_path / "mine.rules").write_bytes(tidy.replace(b" = ", b"="))
    (twin := tmp_path / "twin.txt").hardlink_to(file)
    done = cardwright("fmt", file)
    assert (done.returncode, twin.read_bytes(), twin.samefile(file)) == (0, tidy, True)
    assert "Windows-1252" in done.stderr
