"""Files that say one thing many times."""

import pytest

from cardwright.dsl import limits, source
from cardwright.dsl.diagnostics import Report, RulesError
from cardwright.dsl.load import load_rules
from cardwright.dsl.merge.merge import merge
from cardwright.dsl.syntax import parser

HEAD = 'language 1\nremix "R" of cuttle\n'
USE = 'use push your luck\n    from "mine"\n'


@pytest.fixture
def game(tmp_path):
    library = 'language 1\nlibrary\nblock push your luck\n value sides = 6\n rule "Open"\n  show deck to me\n'
    (tmp_path / "mine.rules").write_text(library + ' extend action draw "Draw"\n  says "More."\n', encoding="utf-8")
    return lambda text: source.Source("game.rules", HEAD + text, folder=tmp_path)


def test_a_library_is_read_once_however_it_is_spelled(game, monkeypatch):
    read, outline = [], parser.outline
    monkeypatch.setattr(parser, "outline", lambda text, name, report: read.append(name) or outline(text, name, report))
    rules = load_rules(game("".join(USE.replace("mine", "./" * (at % 30) + "mine") for at in range(3000))))
    assert "sides" in rules.values
    assert len(read) == len(set(read))


@pytest.mark.parametrize("between", ["", 'without "Open"\n', "without block push your luck\n"])
def test_a_second_use_brings_back_what_was_taken_out_and_extends_again(game, between):
    merged = merge(game(USE + between + USE), report := Report())
    rules = {rule.title.text: rule for rule in merged.rules}
    assert not report.failed
    assert "Open" in rules and "sides" in merged.definitions
    assert [text.text for text in rules["Draw"].sentences].count("More.") == 2


def test_uses_that_are_too_much_written_out(game, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION", 1000)
    with pytest.raises(RulesError, match="too-large"):
        load_rules(game(USE * 1000))


def test_a_rule_in_a_block_that_has_taken_itself_out(game):
    with pytest.raises(RulesError, match="outside-block"):
        load_rules(game('block push your luck\n without block push your luck\n rule "R"\n  show deck to me\n'))


def test_a_slip_is_found_among_thousands_of_names(game):
    names = ", ".join(f"z{at}" for at in range(4000))
    with pytest.raises(RulesError, match='did you mean "hand-limit"'):
        load_rules(game(f"track {names}: shared\nvalue v = hand-limt\n{'#' * 200_000}"))
