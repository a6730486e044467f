"""An export makes no claim for a remix that was made for its base."""

import pytest

from cardwright.dsl.load import load_rules
from cardwright.export.outgoing.export import export
from tests.export.builder import accepted
from tests.export.small import changed, exported
from tests.support import edited

CHANGE = "setting hand-limit = 6\n"


def remix(card="", rules=CHANGE, title="Mine", base="cuttle", **variant):
    return exported(f'language 1\nremix "{title}" of {base}\n{card}{rules}', **variant)


def fields(result):
    return accepted(result.text)[0]


@pytest.mark.parametrize(
    "changes, version",
    [
        ({}, "A remix of Cuttle"),
        ({"rules": ""}, "A remix of Cuttle"),
        ({"title": "Cuttle"}, "A remix of Cuttle"),
        ({"base": "cuttle-v17"}, "A remix of Cuttle 17"),
        ({"card": '    this version "Smaller hands"\n'}, "Smaller hands"),
        ({"card": '    differs "Six cards"\n'}, "A remix of Cuttle. Six cards."),
        ({"without": ("Scuttle",)}, "Mine, without Scuttle"),
    ],
)
def test_this_version_speaks_of_the_remix(changes, version):
    assert fields(remix(**changes))["this version"] == version


def test_inherited_credits_name_the_game_that_they_are_for():
    game = fields(remix(base="cuttle-v17"))
    assert game["made by"].startswith("For Cuttle, on which this remix builds: Traditional (United States)")
    assert game["rules from"].startswith("The rules of Cuttle, on which this remix builds: https://www.cuttle.cards/")
    assert game["sources"] == []


def test_a_remixs_own_credits_stand():
    game = fields(remix('    made by "Asha"\n    source "https://a.example"\n'))
    assert (game["made by"], game["sources"], game.get("rules from")) == ("Asha", ["https://a.example"], None)


def test_the_day_that_the_base_was_added_is_left_out(tmp_path):
    (tmp_path / "tiny.rules").write_text(
        changed(("cards standard", '    added "May"\n    rules from "A book"\ncards standard'))
    )
    (tmp_path / "mine.rules").write_text('language 1\nremix "Mine" of tiny\n')
    game = fields(export(load_rules(tmp_path / "mine.rules")))
    assert (game.get("added"), game["rules from"]) == (None, "For Tiny, on which this remix builds: A book")


def test_an_unchanged_game_under_its_own_title_keeps_its_card():
    assert fields(remix(rules='canvas\n    feelings "tense"\n', title="Cuttle")) == fields(exported(edited("cuttle")))


def test_options_make_another_version():
    game = fields(exported(edited("cuttle"), settings={"hand-limit": "6"}, without=("Scuttle",)))
    assert game["this version"].startswith("Cuttle, with hand-limit set to 6; without Scuttle. The site also")


def test_inherited_descriptions_get_a_note():
    (note,) = remix('    tagline "tight"\n').diagnostics
    assert (note.code, "`introduction`" in note.problem, "`tagline`" in note.problem) == ("inherited-card", True, False)
    assert not remix(rules="").diagnostics


def test_so_does_an_inherited_narrative(tmp_path):
    (tmp_path / "tiny.rules").write_text(changed(more='canvas\n    narrative "We draw."\n'))
    (tmp_path / "mine.rules").write_text('language 1\nremix "Mine" of tiny\nblock tension\n')
    assert "`canvas`" in export(load_rules(tmp_path / "mine.rules")).diagnostics[0].problem
    assert "`canvas`" not in remix().diagnostics[0].problem
