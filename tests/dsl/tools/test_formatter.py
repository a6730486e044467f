import pytest

from cardwright.blocks.palette import FOLDER
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.source import Source, bundled_games, read
from cardwright.dsl.tools import formatter
from tests.dsl.tools.untidy import POLISH, TIDY


def test_a_change_of_meaning_is_caught(monkeypatch):
    monkeypatch.setattr(formatter, "_INDENT", "")
    with pytest.raises(RulesError, match="cannot-format"):
        formatter.formatted(Source("mine.rules", TIDY))


@pytest.mark.parametrize("path", [*bundled_games().values(), *sorted(FOLDER.glob("*.rules"))], ids=lambda p: p.name)
def test_bundled_files_are_in_the_house_style(path):
    assert formatter.formatted(read(path)) == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=repr)
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        ("", "cp1250"),
        ("", "utf-8"),
        ("", "utf-16-le"),
        *(("\ufeff", each) for each in ("utf-8", "utf-16-be", "utf-32-le")),
    ],
)
def test_a_file_stays_saved_as_it_was(tmp_path, mark, encoding, end):
    tidy = (mark + POLISH.replace("\n", end)).encode(encoding)
    untidy = (mark + POLISH.replace(" = ", "=").replace("    ", "\t").replace("\n", f" {end}")).encode(encoding)
    (file := tmp_path / "mine.rules").write_bytes(untidy)
    assert formatter.formatted_file(read(file), untidy) == tidy
    assert formatter.formatted_file(read(file), tidy) == tidy


@pytest.mark.parametrize("comment", ["e\u0301 \uf900".encode(), "voilà".encode() + b" \xe9 " + "voilà".encode()])
def test_a_comment_keeps_its_bytes(tmp_path, comment):
    (file := tmp_path / "mine.rules").write_bytes(data := TIDY.encode().replace(b"why", comment))
    assert formatter.formatted_file(read(file), data) == data


def test_half_a_letter_is_not_taken_for_a_space(tmp_path):
    (file := tmp_path / "mine.rules").write_bytes(data := f"{TIDY}zone voilà: shared\n".encode() + b"# \xe9\n")
    with pytest.raises(RulesError, match="mixes encodings"):
        formatter.formatted_file(read(file), data)


def test_cards_and_their_abilities():
    tidy = """language 1
remix "Mine" of skirmish
card "Chef's Kiss", 4 copies
    cost 2, attack -1, tags Spell, Guard
    after this is played as play "Kiss"
        choose one
            "3 coins"
                hurt card "Grave Robber" for its cost
    while this is in my graves
        change attack of my board by -1
zone pile: each player, starts with 1 Chefs-Kiss, refills to 2 from deck
"""
    untidy = tidy.replace("    ", "\t").replace(", ", " ,").replace("-1", "- 1").replace('"3 coins"', "“3 coins”")
    assert formatter.formatted(Source("mine.rules", untidy)) == tidy
    assert formatter.formatted(Source("mine.rules", tidy)) == tidy
