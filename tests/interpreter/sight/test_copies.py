"""Two copies of a card are two choices exactly when the chooser can tell them apart."""

import json
import random
from collections import Counter
from itertools import combinations

import pytest

import cardwright
from cardwright.dsl.typed.deck import members
from cardwright.interpreter.examples import run_example
from cardwright.playtest.batch import replay
from cardwright.playtest.bots import Bot
from tests.interpreter.backends.agreement import check_agreement
from tests.interpreter.sight.bears import CHARM, HURT, TABLE, ZAP, game, picking, start
from tests.interpreter.sight.twins import ENDING, Eyes, game_of
from tests.support import source


def offered(state, verb):
    return [" ".join(move.words) for move in state.legal_moves() if move.verb == verb]


def test_either_owner_s_copy_can_be_named():
    state = start([ZAP], field=[["Bear"], ["Bear", "Bear"]])
    assert offered(state, "zap") == ["Bear@0", "Bear@1"]
    for seat, left in ((0, [0, 2]), (1, [1, 1])):
        after = state.clone()
        after.play(f"ZAP bear@{seat}")
        assert [len(after.cards("field", each)) for each in (0, 1)] == left
        assert after.history == [f"zap Bear@{seat}"] and after.view(1).log[0] == f"Seat 0: zap Bear@{seat}"


@pytest.mark.parametrize(
    ("pool", "words"),
    [
        ("my field", ["Bear"]),
        ("my field plus my hand", ["Bear@hand", "Bear@field"]),
        ("everyone's field plus my hand", ["Bear@hand", "Bear@0/field", "Bear@1/field"]),
        ("my hand plus deck plus opponent's hand", ["Bear@hand", "Bear@?"]),
        ("deck plus opponent's hand", ["Bear"]),
        ("2 from everyone's field", ["Bear@0 Bear@1"]),
    ],
)
def test_a_copy_is_spelt_with_no_more_than_tells_it_apart(pool, words):
    state = start([picking(pool)], field=[["Bear"], ["Bear"]], hand=[["Bear"], ["Bear"]], deck=["Bear"])
    assert offered(state, "take") == words
    assert [state.game.referee.find(state.slots, move).picks for move in state.legal_moves()] == [
        move.picks for move in state.legal_moves()
    ]


def test_a_hurt_copy_and_a_fresh_one_are_two_targets():
    state = start([HURT], "hurt Bear", field=[[], ["Bear", "Bear"]])
    assert offered(state, "hurt") == ["Bear#1", "Bear#2"]
    state.play("hurt Bear#1")
    assert [each.value for each in state.view(0).readings] == [1, 1] and offered(state, "hurt") == ["Bear"]


def test_the_view_gives_each_copy_its_own_state():
    state = start([HURT, CHARM], "hurt Bear", "charm Charm Bear#1", field=[["Bear"] * 3, []], hand=[["Charm"], []])
    field = next(pile for pile in json.loads(state.view(1).to_json())["piles"] if pile["zone"] == "field")
    assert [
        (each["number"], [track["value"] for track in each["readings"]], [pile["cards"] for pile in each["piles"]])
        for each in field["marks"]
    ] == [(1, [], []), (2, [], [["Charm"]]), (3, [1], [])]


def test_a_bare_name_is_the_first_copy_and_is_not_listed():
    state = start([ZAP], field=[["Bear"], ["Bear"]])
    assert state.why("zap Bear") is None and "zap Bear" not in state.legal_moves()
    state.play("zap Bear")
    assert (state.cards("field", 0), state.history) == ([], ["zap Bear"])


def test_rules_that_share_a_verb_list_no_move_twice():
    rules = """
    action take "Mine"
        pick target: my field
    action take "Theirs"
        pick target: opponent's field
"""
    state = start([rules], field=[["Bear"], ["Bear"]])
    assert [(move, move.rule) for move in state.legal_moves() if move.words] == [
        ("take Bear@0", "Mine"),
        ("take Bear@1", "Theirs"),
    ]
    state.play("take Bear@1")
    assert state.record[0].move.rule == "Theirs"


def test_a_choice_tells_copies_apart():
    state = start([picking("1 from everyone's field to lose", "choose")], "take", field=[["Bear"], ["Bear"]])
    assert list(state.legal_moves()) == ["lose Bear@0", "lose Bear@1"]


def test_a_track_that_only_the_chooser_sees_tells_copies_apart_and_is_not_heard():
    rules = """
    action favour "Favour"
        pick it: my field, secretly
        set my pet to it
        give me an extra turn
track pet: each player, holds cards, secret
"""
    state = start([rules, ZAP], "favour Bear", field=[["Bear", "Bear"], []])
    assert offered(state, "zap") == ["Bear#1", "Bear#2"]
    views = []
    for move in ("zap Bear#1", "zap Bear#2"):
        (after := state.clone()).play(move)
        views.append(after.view(1))
    assert views[0] == views[1] and "Seat 0: zap Bear" in views[0].log
    state.play("wait")
    assert offered(state, "zap") == ["Bear"]


def test_the_words_that_others_hear_do_not_tell_of_a_hidden_copy():
    views = []
    for held, below, move in (("Bear", "Charm", "take Bear@field"), ("Charm", "Bear", "take Bear")):
        state = start([picking("my field plus my hand")], field=[["Bear"], []], hand=[[held], []], deck=[below])
        assert move in state.legal_moves()
        state.play(move)
        views.append(state.view(1))
    assert views[0] == views[1]


def test_a_remembered_copy_is_a_choice_of_its_own_however_long_the_game_has_run():
    stow = '    action stow "Stow"\n        play cards\n        move card to my stash\n        give me an extra turn\n'
    played = game(stow, picking("my stash plus deck"))
    for _ in range(600):  # long enough for states to run ahead of what their seats know
        state = played.start(1, position={"hand": [["Bear"], []], "deck": ["Bear"]})
        state.play("stow Bear")
    assert offered(state, "take") == ["Bear@stash", "Bear@?"]


@pytest.mark.parametrize("ordered", ["", ", ordered"])
def test_playing_a_copy_does_not_tell_whether_it_was_the_one_seen(ordered):
    rules = """
block table "More"
    action peek "Peek"
        reveal random 1 of opponent's hand to me
    action lay "Lay"
        play cards
        move card to scrap
"""
    played, views = cardwright.load(source(TABLE.replace("played from", f"played from{ordered}") + rules)), set()
    for other, below in (("Bear", "Charm"), ("Charm", "Bear")):
        for seed in range(8):
            state = played.start(seed, position={"hand": [[], ["Bear", other]], "deck": [below]})
            state.play("peek", chance=["Bear"])
            state.play("lay Bear")
            views.add(state.view(0))
    assert len(views) == 1


@pytest.mark.parametrize(
    ("move", "reason", "invalid"),
    [
        ("hurt Bear@0", "say which copy: hurt Bear@0#1 or hurt Bear@0#2", False),
        ("hurt Bear@0#3", "you know of no Bear@0#3", False),
        ("hurt bear@hand", "Bear@hand is not on offer", False),
        ("hurt Bear@1/hand", "you know of no Bear@1/hand", False),  # there is one
        ("hurt Bear@deck", "you know of no Bear@deck", False),  # there is none
        ("hurt Bear@@", "is not a card", True),
        ("hurt Bear#", "is not a card", True),
        ("hurt Boar@0", "is not a card", True),
        ("hurt #1", "is not a card", True),
        ("hurt Bear#" + "9" * 5000, "is not a card", True),
    ],
    ids=lambda each: str(each)[:20],
)
def test_why_a_word_names_no_copy(move, reason, invalid):
    state = start([HURT], "hurt Bear@0", field=[["Bear", "Bear"], ["Bear"]], hand=[["Bear"], ["Bear"]])
    assert reason in state.why(move) and state.why(move).invalid == invalid


def test_an_example_names_a_copy():
    example = """
example "Each in turn"
    given opponent's field: Bear, Bear
    play "hurt Bear", "hurt Bear#1"  # the fresh one
    expect highest of opponent's field's damage is 1
    refuse "hurt Bear#2"
"""
    played = game(HURT + example)
    assert run_example(played, played.rules.examples[0]) is None


def test_a_bot_picks_the_copy_that_wins():
    ending = "    ending \"End\"\n        when any cards in scrap\n        winner is (everyone's field)'s holder\n"
    state = start([ZAP + ending], field=[["Bear"], ["Bear"]])
    assert Bot(60, 1).move(state) == Bot(60, 1).estimates(state)[0].move == "zap Bear@1"


BUSY = ["lay", "draw", "zap", "cull", "tuck", "raise", "scheme", "bounce", "mix"]


def test_the_choices_are_those_that_an_eye_at_the_table_tells_apart():
    played, generator, sizes = (
        game_of(["lay", "draw", "zap", "cull", "scheme", "bounce"], copies=(5, 4, 1)),
        random.Random(1),
        [],
    )
    for seed in range(6):
        state = played.start(seed)
        for _ in range(30):
            eyes, legal = Eyes(state, state.player), list(state.legal_moves())
            fields = [at for at, (zone, _) in enumerate(eyes.program.zones) if zone.name == "field"]
            cards = [card for at in fields for card in members(eyes.machine.read(state.slots, "HOLDS", at))]
            counts = Counter(move.verb for move in legal)
            assert counts["zap"] == len({repr(eyes.shown(1 << card)) for card in cards})
            assert counts["cull"] == len({repr(eyes.shown(1 << a | 1 << b)) for a, b in combinations(cards, 2)})
            assert len(set(legal)) == len(legal)
            assert all(played.referee.find(state.slots, str(move)).picks == move.picks for move in legal)
            sizes.append(counts["zap"])
            verb = generator.choice([*counts, *["lay"] * 3 * ("lay" in counts)])
            state.play(generator.choice([move for move in legal if move.verb == verb]))
        assert cardwright.restore(state.save()).slots == state.slots
    assert max(sizes) > 4


def test_both_back_ends_offer_the_same_copies():
    check_agreement(game_of(BUSY), moves=60)


@pytest.mark.parametrize("seats", ["random", "bot:20,random"])
def test_a_batch_plays_the_games_that_stepping_does(seats):
    text = game_of(BUSY).rules.merged.source.text + ENDING
    played = cardwright.load(source(text))
    games = [replay(played, seats, 5, index) for index in range(12)]
    assert any("@" in move or "#" in move for each in games for move in each.moves)
    wins = [sum(seat in each.state.outcome.winners for each in games) for seat in (0, 1)]
    assert list(cardwright.run_batch(played, seats, seed=5, games=12).wins) == wins


def test_a_game_whose_copies_are_never_told_apart_does_no_work_for_it():
    assert not cardwright.load("mini-hanabi").machine.program.constants["TELLS_APART"]
    assert not game_of(["lay", "bin", "hide", "peek"]).machine.program.constants["TELLS_APART"]
    assert not game(picking("opponent's field")).machine.program.constants["TELLS_APART"]


def test_choices_made_at_once_name_copies_and_are_saved():
    rules = """
    action purge "Purge"
        as each player, at once
            choose 1 to 2 from my field plus my hand to lose
            move chosen to scrap
"""
    state = start([rules], "purge", field=[["Bear"], ["Bear"]], hand=[["Bear"], ["Bear"]])
    assert set(state.legal_moves()) == {"lose Bear@hand", "lose Bear@field", "lose Bear@field Bear@hand"}
    state.play("lose Bear@hand")
    assert state.resample(1, 1).view(1) == state.view(1) and state.why(Bot(20, 1).move(state)) is None
    state.play("lose Bear@field")
    assert [state.cards("field", seat) for seat in (0, 1)] == [["Bear"], []]
    assert cardwright.restore(state.save()).slots == state.slots


def test_a_tall_stack_of_copies_on_one_another():
    rules = """
    action stack "Stack"
        let base = my field
        repeat 100 times
            let next = top of deck
            move next to base's charms
            set base to next
        give me an extra turn
zone charms: each card, face up
"""
    text = (TABLE + rules).replace("5 of Bear", "102 of Bear") + 'block table "More"\n' + picking("cards's charms")
    state = cardwright.load(source(text)).start(1, position={"field": [["Bear"], []], "deck": ["Bear"] * 100})
    state.play("stack")
    moves = offered(state, "take")
    assert 1 < len(moves) == len(set(moves)) and state.resample(0, 1).view(0) == state.view(0)
    state.play(f"take {moves[-1]}")
