"""`validate` and `import` answer, whatever the rules ask for."""

import pytest

from cardwright.dsl import limits
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import bundled_games
from cardwright.export.formats.read import parse_design
from cardwright.export.outgoing.export import export
from cardwright.playtest import trials
from cardwright.workbench.import_design import import_design
from cardwright.workbench.validate import validate
from tests.support import on_a_table

ENDING = '    ending "Time"\n        when turn-number is above 6\n'
ACTION = 'track score: shared\nblock race\n    action lay "Lay"\n'
BUSY = ACTION + "        repeat 90000 times\n            shuffle deck\n" + ENDING
TOO_MUCH = {
    "never ends": "setting move-limit = 1000000000\n" + ACTION + "        set score to 1 - score\n",
    "busy": BUSY,
    "busy setup": 'setup "Mix"\n    repeat 90000 times\n        shuffle deck\n' + ACTION + ENDING,
    "screened pick": ACTION + "        pick few: 3 from deck\n"
    "        only if total of few's rank mod 3 is not 1\n" + ENDING,
}


@pytest.fixture
def write(tmp_path):
    def written(rules, cards=""):
        text = on_a_table(rules).text.replace("cards standard deck\n", f"cards standard deck\n{cards}")
        (tmp_path / "game.rules").write_text(text)
        return str(tmp_path / "game.rules")

    return written


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr(trials, "_WORK", 10_000_000)


def said(result):
    return [each.problem for each in result.diagnostics if each.code == "too-much-work"]


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_a_game_that_is_too_much_work_is_given_up_and_stays_valid(kind, write, little_work):
    result = validate(write(TOO_MUCH[kind]), Variant(), 300, blocks=True)
    assert (result.count("error"), result.trial_games, result.cut_short) == (0, 0, True)
    assert "was given up" in said(result)[0]


def test_slow_games_are_fewer_and_as_many_every_time(write, little_work):
    file, heard = write(BUSY.replace("90000", "2")), []
    result = validate(file, Variant(), 300, False, heard.append)
    assert result.cut_short and 10 < result.trial_games < 300 and not said(result)
    assert heard == list(range(1, result.trial_games + 1))
    assert validate(file, Variant(), 300, False).trial_games == result.trial_games
    assert validate(file, Variant(), 900, False).trial_games > 2 * result.trial_games


def test_an_example_that_is_too_much_work_leaves_room_for_the_next(write, little_work):
    examples = 'example "Long"\n    play "lay"\nexample "Short"\n    expect score is 0\n'
    result = validate(write(BUSY + examples), Variant(), 0, blocks=False)
    assert (result.examples, said(result)) == (1, ['the example "Long" was too much work to finish'])


def test_a_game_does_not_keep_more_states_than_fit_in_memory(write, monkeypatch):
    monkeypatch.setattr(trials, "_NUMBERS_KEPT", 50_000)
    [problem] = said(validate(write(TOO_MUCH["never ends"]), Variant(), 300, blocks=False))
    assert 50 < int(problem.partition("at move ")[2].partition(",")[0]) < 500


@pytest.mark.parametrize("name", ["hearts", "skirmish"])
def test_the_longest_and_the_busiest_bundled_game_get_all_their_trials(name):
    result = validate(str(bundled_games()[name]), Variant(), 300, blocks=False)
    assert (result.trial_games, result.cut_short) == (300, False)


@pytest.mark.parametrize(("form", "weight"), [("track", 1), ("zone", limits.PILE)])
def test_what_is_kept_on_cards_has_a_limit_and_is_not_set_out_near_it(form, weight, write, monkeypatch, little_work):
    monkeypatch.setattr(limits, "ON_CARDS", 300 * 988)
    for more, errors in ((0, []), (1, ["too-large"])):
        places = "".join(f"{form} on{at}: each card\n" for at in range(300 // weight + more))
        result = validate(write(places + ACTION + ENDING, "    copies 19\n"), Variant(), 300, blocks=False)
        assert [each.code for each in result.diagnostics if each.severity == "error"] == errors
        assert errors or "its play was not checked" in said(result)[0]


def test_an_import_tries_its_game_within_the_same_bound(write, little_work, tmp_path):
    file = write(BUSY)
    design = parse_design(export(load_rules(file), "json").text, "design.json")
    _, notes = import_design(design, file, tmp_path / "new.rules")
    assert any("was given up" in note for note in notes.warnings)
    assert "0 of 30 random games for 2 were played; more would take too long." in notes.details
