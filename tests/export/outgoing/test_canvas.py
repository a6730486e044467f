import pytest

from cardwright.dsl.diagnostics import RulesError
from tests.export.builder import PALETTE
from tests.export.small import changed, exported, state_of
from tests.support import edited

SHUFFLE = "    shuffle deck\n"
ROLL = 'block push your luck\n    action roll "Roll"\n        roll 1 die with 6 sides\n'
FLIP = 'block push your luck\n    action flip "Flip"\n        move top of deck to my hand\n'
BURN = 'block take that\n    action burn "Burn"\n        move random 1 of my left\'s hand to deck\n'


def test_cuttles_answers():
    assert state_of(edited("cuttle"))["answers"] == {
        "hand-management": {"hand-size": "medium"},
        "race-to-finish": {"length": "medium"},
        "hidden-hands": {"reveal": "play"},
        "direct-confrontation": {"form": "take", "defence": "defend"},
    }


def test_answers_follow_the_rules():
    answers = state_of(edited("cuttle"), settings={"hand-limit": "12"}, without=("Counter", "Jack"))["answers"]
    assert answers["hand-management"] == {"hand-size": "wide"}
    assert "defence" not in answers["direct-confrontation"]


@pytest.mark.parametrize(
    "changes, more, block, answers",
    [
        ([], "block hand management\n", "hand-management", None),
        ([], "block hand management\n    setting hand-size = 4\n", "hand-management", {"hand-size": "tight"}),
        (
            [(SHUFFLE, "    move top 13 of deck to dealer's hand\n")],
            "block hand management\n",
            "hand-management",
            {"hand-size": "wide"},
        ),
        (
            [(SHUFFLE, "    repeat 9 times\n        move top of deck to dealer's hand\n")],
            "block hand management\n",
            "hand-management",
            None,
        ),
        ([("5 min", "6–10 min")], "block race\n", "race-to-finish", {"length": "short"}),
        (
            [("5 min", "1 hour")],
            "block race\nblock catch-up help\n",
            "race-to-finish",
            {"length": "long", "comeback": "some"},
        ),
        ([("5 min", "play to 25 points")], "block race\n", "race-to-finish", None),
        ([("2 to 4", "6")], "teams 2\nblock team vs team\n", "team-vs-team", {"team-size": "small"}),
        ([], "track score: each player\nblock most points\n", "most-points", {"visibility": "visible"}),
        ([], "block most points\nblock secret scores\n", "most-points", {"visibility": "hidden"}),
        ([], ROLL, "push-your-luck", {"resolution": "dice"}),
        ([], FLIP, "push-your-luck", {"resolution": "cards"}),
        ([], BURN, "direct-confrontation", {"form": "hurt"}),
    ],
)
def test_an_answer_is_given_only_where_the_rules_give_it(changes, more, block, answers):
    assert state_of(changed(*changes, more=more))["answers"].get(block) == answers
    options = {each["key"]: [option["value"] for option in each["options"]] for each in PALETTE["questions"][block]}
    assert all(value in options[key] for key, value in (answers or {}).items())


def test_the_canvas_answers_first_and_a_contradiction_is_noted():
    text = 'language 1\nremix "Tight" of cuttle\ncanvas\n    answer "hand-management", "hand-size", "tight"\n'
    assert state_of(text)["answers"]["hand-management"] == {"hand-size": "tight"}
    assert "hidden-hands" in state_of(text)["answers"]
    assert list(state_of(text + '    other answers "none"\n')["answers"]) == ["hand-management"]
    assert [each.code for each in exported(text, "json").diagnostics] == ["stale-answer"]
    assert not exported(text, "json", settings={"hand-limit": "5"}).diagnostics


def test_the_narrative_tags_every_block_and_feeling():
    state = state_of(changed(more='block skill with luck\ncanvas\n    feelings "tense", "unfair in a fun way"\n'))
    assert state["chosenFeelings"] == ["tense", "unfair-in-a-fun-way"]
    assert state["narrative"].split("\n\n") == [
        "Deal: Shuffle.",
        "A turn (@take turns): Do one thing.",
        "It also has @skill with luck.",
        "We want it to feel @tense and @unfair in a fun way.",
    ]


def test_a_raw_line_that_would_break_the_tool_is_refused():
    with pytest.raises(RulesError, match="unusable-canvas"):
        state_of(changed(more='canvas\n    raw test "bidding", "{\\"feelings\\": 3}"\n'))
