"""The public contract."""

import copy
import threading
from types import MappingProxyType

import pytest

import cardwright
from cardwright.dsl.source import Source
from tests.support import edited, played_out

CUTTLE = cardwright.load("cuttle")
POSITION = {"hand": [["7H", "2C", "4D"], ["KS", "3C", "9H"]], "deck": ["3H", "10H"]}


def test_a_seed_gives_the_same_deal_on_every_machine_and_in_every_release():
    state = CUTTLE.start(seed=1)
    assert state.cards("hand", 0) == ["AC", "6D", "7D", "8H", "KD"]
    assert len({tuple(CUTTLE.start(seed).cards("deck")) for seed in (0, 1, -1, 2**70 + 5, None, None)}) == 6


def test_a_position_skips_the_setup():
    state = CUTTLE.start(position=POSITION | {"turn": 1, "points": [["5C"], []], "jacks": {"5C": ["JS", "JD"]}})
    assert (state.player, state.cards("deck"), state.cards("jacks", "5C")) == (1, ["3H", "10H"], ["JS", "JD"])
    assert (state.value("score", 0), state.value("goal", 1), state.value("hand-limit")) == (5, 21, 8)
    assert len(state.cards("out-of-play")) == 41


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ({"hnad": [[], []]}, 'did you mean "hand"'),
        ({"hand": [["7H"]]}, "one for each player"),
        ({"hand": ["7H", "2C"]}, "a list of cards"),
        ({"deck": ["7X"]}, "7X"),
        ({"deck": ["7H"], "scrap": ["7H"]}, "more often"),
        ({"jacks": {"7H": ["7H"]}}, "itself"),
        ({"turn": 2}, "seats are 0 to 1"),
        ({"phase": "x"}, "no phase"),
        ([], "mapping"),
    ],
)
def test_a_position_that_does_not_fit(position, words):
    with pytest.raises(cardwright.PositionError, match=words):
        CUTTLE.start(position=position)


@pytest.mark.parametrize("move", ["pass", "points KS", "one-off 2C", "draw 1", "resolve", "", "drw", None, 3])
def test_an_illegal_move_changes_nothing(move):
    state = CUTTLE.start(position=POSITION)
    before = state.view(0)
    state.legal_moves()
    with pytest.raises(cardwright.IllegalMove):
        state.play(move)
    assert state.view(0) == before and state.history == []


def test_a_move_of_another_moment_or_game_is_judged_by_its_text():
    state = CUTTLE.start(position=POSITION)
    (stale,) = [move for move in state.legal_moves() if move == "points 7H"]
    other = cardwright.load("cuttle", without=["Draw"]).start(position=POSITION)
    other.play(stale)
    assert other.cards("points", 0) == ["7H"]
    state.play("draw")
    with pytest.raises(cardwright.IllegalMove):
        state.play(stale)


@pytest.mark.parametrize("chance", [["3C", "3C"], ["7H", "3C"], ["3C", "9H", "KS"], [1]])
def test_impossible_or_unused_chance_changes_nothing(chance):
    state = CUTTLE.start(position=POSITION)
    state.play("one-off 4D")
    with pytest.raises(cardwright.IllegalMove):
        state.play("resolve", chance=chance)
    state.play("resolve", chance=["3C", "9H"])
    assert state.cards("hand", 1) == ["KS"]


@pytest.mark.parametrize("copied", [cardwright.State.clone, copy.copy, copy.deepcopy])
def test_a_clone_is_independent(copied):
    state = CUTTLE.start(3)
    clone, moves = copied(state), state.legal_moves()
    clone.play("draw")
    moves.clear()
    assert (state.player, clone.player, state.history, clone.history) == (0, 1, [], ["draw"])
    assert "draw" in state.legal_moves()
    assert clone.undo() == "draw" and clone.view(0) == state.view(0)


def test_unknown_names_and_seats():
    state = CUTTLE.start(1)
    with pytest.raises(KeyError, match="scrap"):
        state.cards("scrp")
    with pytest.raises(KeyError, match="score"):
        state.value("scor", 0)
    for ask in (lambda: state.cards("hand"), lambda: state.value("score", 2), lambda: state.view(-1)):
        with pytest.raises(ValueError, match="seats are 0 to 1"):
            ask()


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"players": 3}, "player-count"),
        ({"settings": {"hand-limt": 6}}, "unknown-setting"),
        ({"settings": {"hand-limit": "King plus 3"}}, "wrong-type"),
        ({"settings": {"hand-limit": [5, 6]}}, "wrong-type"),
        ({"without": ["Scutle"]}, "unknown-title"),
    ],
)
def test_load_refuses(options, code):
    with pytest.raises(cardwright.RulesError) as caught:
        cardwright.load("cuttle", **options)
    assert caught.value.diagnostics[0].code == code


def test_settings_and_without_change_play():
    game = cardwright.load("cuttle", settings={"goals": [7, 3], "hand-limit": 3}, without=["counter"])
    assert game.settings["goals"] == "7, 3"
    state = game.start(position=POSITION)
    state.play("draw")
    assert (state.player, state.legal_moves()[0].verb) == (0, "discard")
    state.undo()
    state.play("one-off 4D")
    assert len(state.cards("hand", 1)) == 1
    state.undo()
    state.play("points 7H")
    assert state.outcome.winners == (0,)


def test_a_setting_goes_with_the_rule_that_used_it():
    assert "hand-limit" not in cardwright.load("cuttle-traditional").settings
    (warning,) = cardwright.load("cuttle-traditional", settings={"hand-limit": 6}).warnings
    assert warning.code == "unused"


def test_editing_the_text_changes_play():
    scuttle = edited("cuttle").partition('    action scuttle "Scuttle"')[2].partition("    action jack")[0]
    ten = '    action one-off "Ten"\n        play Ten\n        move opponent\'s hand to my hand\n'
    text = edited(
        "cuttle",
        ("goals = 21,", "goals = 12,"),
        ('    action scuttle "Scuttle"' + scuttle, ""),
        ('    action one-off "Nine"', ten + '    action one-off "Nine"'),
    )
    position = {"hand": [["10C"], ["KS", "3C"]], "points": [["2D"], ["4C"]], "deck": ["3H"]}
    before, after = CUTTLE.start(position=position), cardwright.load(Source("mine", text)).start(position=position)
    assert before.legal_moves() == ["draw", "points 10C", "scuttle 10C 4C"]
    assert after.legal_moves() == ["draw", "points 10C", "one-off 10C"]
    robbed = after.clone()
    robbed.play("one-off 10C")
    robbed.play("resolve")
    assert robbed.cards("hand", 0) == ["3C", "KS"]
    for state in (before, after):
        state.play("points 10C")
    assert before.outcome is None and after.outcome.winners == (0,)


def test_threads_can_share_a_game():
    def histories(into):
        for seed in range(30):
            state = played_out(CUTTLE, seed)
            into.append(state.history)

    alone, together = [], [[], [], []]
    histories(alone)
    threads = [threading.Thread(target=histories, args=(each,)) for each in together]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert together == [alone] * 3


def test_every_public_name_is_there():
    assert [getattr(cardwright, name).__name__ for name in cardwright.__all__] == cardwright.__all__


def test_a_seed_may_be_any_kind_of_whole_number():
    class Three:  # as NumPy's integers do
        def __index__(self):
            return 3

    state = CUTTLE.start(Three())
    assert state.slots == CUTTLE.start(3).slots
    assert state.resample(0, Three()).slots == state.resample(0, 3).slots


def test_a_position_may_be_any_mapping_and_is_saved_as_it_was_given():
    jacks = ["JS"]
    position = MappingProxyType(POSITION | {"points": (["5C"], []), "jacks": MappingProxyType({"5C": jacks})})
    state = CUTTLE.start(1, position=position)
    jacks.append("JD")
    assert cardwright.restore(state.save()).cards("jacks", "5C") == state.cards("jacks", "5C") == ["JS"]


def test_the_last_lines_of_the_log_in_a_game_started_from_an_origin():
    state = CUTTLE.start_from(CUTTLE.start(seed=1).origin, None)
    before = state.view(0).log
    assert before == CUTTLE.start(seed=1).view(0).log
    state.play("draw")
    assert state.last_log(0) and state.view(0).log == (*before, *state.last_log(0))
