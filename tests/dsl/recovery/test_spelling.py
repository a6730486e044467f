import pytest

from cardwright.dsl.load import diagnose
from cardwright.dsl.source import Source, bundled_games, read
from cardwright.dsl.spelling import did_you_mean, nearest
from tests.dsl.recovery.mutation import mutants, share
from tests.support import edited


@pytest.mark.parametrize(
    ("word", "known", "meant"),
    [
        ("fo", ["for", "of", "to"], "of"),
        ("ot", ["or", "to", "not"], "to"),
        ("hnad", ["head", "hand"], "hand"),
        ("SCRP", ["scrap"], "scrap"),
        ("defausse", ["défausse"], "défausse"),
        ("draw", ["drop"], None),
        ("x", ["a"], None),
    ],
)
def test_nearest(word, known, meant):
    assert nearest(word, known) == meant


def test_part_of_a_name():
    assert did_you_mean("limit", ["hand-limit", "goals"]) == 'did you mean "hand-limit"?'
    assert did_you_mean("hand", ["first-hand", "dealer-hand"], "no idea") == "no idea"


@pytest.mark.parametrize(
    ("old", "new", "meant", "severity"),
    [
        ("zone scrap", "zone scrp", "scrap", "error"),
        ("value top-jacks", "value top-jakcs", "top-jacks", "error"),
        ("setting passes", "setting pases", "passes", "error"),
        ("to send (leaving)", "to send (leavng)", "leaving", "error"),
        ("play Two\n        only", "ply Two\n        only", "play", "error"),
        ("{hand-limit}", "{hand-limt}", "hand-limit", "error"),
        ('one-off "Ace"', 'one-of "Ace"', "one-off", "warning"),
        ('action glasses "', 'action glases "', "glasses", "warning"),
    ],
)
def test_one_typo_is_one_diagnostic_on_its_line(old, new, meant, severity):
    text = edited("cuttle", (old, new))
    [found] = [each for each in diagnose(Source("mine.rules", text)) if each.severity == severity]
    assert found.line == text[: text.index(new)].count("\n") + 1
    assert found.fix == f'did you mean "{meant}"?'
    assert found.span.source_line in text.splitlines()


def test_a_typo_in_the_file_beneath_a_remix(tmp_path):
    (tmp_path / "base.rules").write_text(edited("cuttle", ("zone scrap", "zone scrp")), encoding="utf-8")
    (tmp_path / "top.rules").write_text('language 1\nremix "Top" of base\n')
    [found] = diagnose(read(tmp_path / "top.rules"))
    assert (found.file, found.span.text) == (str(tmp_path / "base.rules"), "scrp")


@pytest.mark.parametrize("game", bundled_games())
def test_no_bundled_game_is_suspected(game):
    assert [each for each in diagnose(read(bundled_games()[game])) if each.code == "lookalike"] == []


@pytest.mark.long
def test_misspelling_any_one_word():
    found = [mutant for game in bundled_games() for mutant in mutants(game, 200 // len(bundled_games()))]
    assert share(found, lambda each: each.on_the_line) >= 0.95
    assert share(found, lambda each: each.names_the_word) >= 0.90
