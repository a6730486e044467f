"""Each kind of ability, and the order in which checks and triggers run."""

import random

import pytest

import cardwright
from cardwright.playtest.batch import replay, run_batch
from tests.interpreter.duel import at, duel
from tests.support import pile_seen, played

BOLT = """
card "Fire Bolt", 2 copies
    power 3
    says "Deal {power} damage to anything."
    after this is played
        pick target: opponent's board plus opponent
        only if life is above 1
        hurt target for its power
"""
DRUM = """
card "Drum Major", 2 copies
    attack 1, health 1, tags Creature
    while this is in my board
        change attack of my board except this by 1
        change health of my board except this by 1
"""
ROBBER = """
card "Grave Robber", 2 copies
    attack 1, health 1, tags Creature
    after this enters my board
        add 1 to my life
    after this leaves my board
        draw 1
"""
GUARD = """
card "Wall"
    health 5, tags Creature, Guard
every Guard card
    says "Attacks go at a Guard first."
    while this is in my board
        when actor is not me and target is not Guard
        forbid attack
"""
MINER = """
card "Miner", 2 copies
    health 1, tags Creature
    action dig while this is in my board "Dig"
        pick depth: a number from 1 to 2
        only if life is above depth
        subtract depth from my life
        draw depth
"""


def moves(state, verb):
    return [move for move in state.legal_moves() if move.verb == verb]


def hand_seen(state, seat, by):
    return pile_seen(state, by, "hand", seat).cards


def test_a_played_card_has_picks_and_conditions_of_its_own():
    state = at(BOLT, hand=[["Fire-Bolt", "Pebble"], []], board=[[], ["Bear"]])
    assert sorted(moves(state, "play")) == ["play Fire-Bolt 1", "play Fire-Bolt Bear", "play Pebble"]
    assert played(state.clone(), "play Fire-Bolt 1").value("life", 1) == 7
    state.play("play Fire-Bolt Bear")
    assert (state.cards("graves", 1), state.value("life", 1)) == (["Bear"], 10)


def test_why_names_the_card_whose_condition_fails():
    state = at(BOLT, hand=[["Fire-Bolt"], []], life=[1, 10])
    assert state.why("play Fire-Bolt 1").startswith('"Fire Bolt": it is allowed `only if life is above 1`')


def test_without_takes_the_ability_and_leaves_the_card():
    state = duel(BOLT, without=["Fire Bolt"]).start(position={"hand": [["Fire-Bolt"], []]})
    assert played(state, "play Fire-Bolt").value("life", 1) == 10


def test_an_ability_can_belong_to_one_way_of_playing_a_card():
    rules = """
    block table
        action toss "Toss"
            play 1 to 2 from cards
            move played to my graves
    card "Pebble"
        after this is played as toss
            mark 1
    """
    state = at(rules, hand=[["Pebble"] * 3, []])
    assert played(state.clone(), "play Pebble").value("trace") == 0
    assert played(state, "toss Pebble Pebble").value("trace") == 11


def test_a_cancelled_card_does_nothing():
    rules = """
    block table
        reaction deny "Deny"
            answers play
            ask opponent, who may say allow
            cancel
    """
    state = played(at(BOLT + rules.replace("\n    ", "\n"), hand=[["Fire-Bolt"], []]), "play Fire-Bolt 1")
    assert [played(state.clone(), move).value("life", 1) for move in ("deny", "allow")] == [10, 7]


DODGE = """
block table
    reaction dodge "Dodge"
        answers attack, play
        ask opponent, who may say allow
        when target is me or target is Wall
        cancel
"""


@pytest.mark.parametrize(
    ("move", "answered"),
    [
        ("attack Bear 1", True),
        ("attack Bear Bear", False),
        ("play Fire-Bolt 1", True),
        ("play Fire-Bolt Wall", True),
        ("play Fire-Bolt Bear", False),
        ("play Pebble", False),
    ],
)
def test_a_reaction_reads_a_target_of_either_sort(move, answered):
    rules = BOLT + DODGE + 'card "Wall"\n    health 5'
    state = at(rules, hand=[["Fire-Bolt", "Pebble"], []], board=[["Bear"], ["Bear", "Wall"]])
    assert ("dodge" in played(state, move).legal_moves()) is answered


def test_an_ending_waits_for_a_trigger_that_asks_something():
    rules = """
    card "Bomb"
        health 1, tags Creature
        after this leaves my board
            choose 1 from players to blast
            hurt chosen for 10
    card "Quake"
        after this is played
            hurt opponent's board plus opponent for 10
    """
    state = played(at(rules, hand=[["Quake"], []], board=[[], ["Bomb"]]), "play Quake", "blast 0")
    assert state.outcome.losers == (0, 1)


def test_auras_add_up_and_end_with_their_card():
    state = at(DRUM + BOLT, board=[["Drum-Major", "Drum-Major", "Bear"], ["Bear"]], hand=[[], ["Fire-Bolt"]])
    assert played(state, "attack Bear 1").value("life", 1) == 6
    assert played(state, "play Fire-Bolt Drum-Major", "attack Bear 1").value("life", 1) == 3
    assert played(state, "attack Bear 0").value("life", 0) == 8


def test_a_card_in_the_hand_has_no_aura():
    assert played(at(DRUM, board=[["Bear"], []], hand=[["Drum-Major"], []]), "attack Bear 1").value("life", 1) == 8


def test_checks_run_until_nothing_changes():
    state = at(DRUM, board=[["Bear"], ["Drum-Major", "Bear"]])
    state.play("attack Bear Bear")
    assert state.cards("graves", 1) == []
    played(state, "wait", "attack Bear Drum-Major")
    assert sorted(state.cards("graves", 1)) == ["Bear", "Drum-Major"]


def test_a_check_takes_all_that_it_held_for_at_once():
    rules = """
    card "Leech", 2 copies
        health 1, tags Creature
        while this is in my board
            change health of opponent's board by -1
    """
    state = at(rules, board=[["Leech"], ["Leech"]])
    assert [state.cards("graves", seat) for seat in (0, 1)] == [["Leech"], ["Leech"]]


def test_entering_and_leaving_speak_of_the_holder():
    state = at(ROBBER, hand=[["Grave-Robber"], []], deck=[["Pebble"], ["Pebble"]], board=[[], ["Bear"]])
    assert played(state, "play Grave-Robber").value("life", 0) == 11
    state.play("attack Bear Grave-Robber")
    assert [state.cards("hand", seat) for seat in (0, 1)] == [["Pebble"], []]


def test_leaving_and_coming_back_sets_off_both():
    rules = """
card "Blink"
    after this is played
        pick target: my board
        move target to my hand
        move target to my board
"""
    state = at(ROBBER + rules, hand=[["Blink"], []], board=[["Grave-Robber"], []], deck=[["Pebble"], []])
    state.play("play Blink Grave-Robber")
    assert (state.value("life", 0), state.cards("hand", 0)) == (11, ["Pebble"])


@pytest.mark.parametrize(("turn", "order"), [(0, 123), (1, 231), (2, 312)])
def test_triggers_go_round_the_table_from_the_player_whose_turn_it_is(turn, order):
    rules = """
    card "Bear"
        after this leaves my board
            mark my seat-number + 1
    card "Flood", 3 copies
        after this is played
            hurt everyone's board for 9
    """
    state = at(rules, 3, board=[["Bear"]] * 3, hand=[["Flood"]] * 3, turn=turn)
    assert played(state, "play Flood").value("trace") == order


def test_a_moment_is_the_holders_or_anyones():
    rules = """
    card "Owl"
        health 1, tags Creature
        before my turn while this is in my board
            mark 1
        after any turn while this is in my board
            mark 2 if actor is me, otherwise 3
        after any play while this is in my board
            when card is Pebble
            add 1 to my life
    """
    state = played(at(rules, board=[["Owl"], []], hand=[[], ["Pebble"]]), "wait", "play Pebble")
    assert (state.value("trace"), state.value("life", 0), state.value("life", 1)) == (1231, 11, 10)


def test_a_trigger_can_ask_its_holder_out_of_turn():
    rules = """
    card "Wasp"
        health 1, tags Creature
        after this leaves my board
            choose 1 from opponent's board plus opponent to sting
            hurt chosen for 2
    """
    state = played(at(rules, board=[["Bear"], ["Wasp"]]), "attack Bear Wasp")
    assert (state.player, list(state.legal_moves())) == (1, ["sting Bear", "sting 0"])
    assert played(state.clone(), "sting 0").value("life", 0) == 8
    assert (played(state, "sting Bear").cards("graves", 0), state.value("life", 0)) == (["Bear"], 10)
    assert cardwright.restore(state.save()).cards("graves", 0) == ["Bear"]


def test_an_ability_shared_by_a_tag_forbids_moves():
    state = at(GUARD, board=[["Bear"], ["Bear", "Wall"]])
    assert moves(state, "attack") == ["attack Bear Wall"]
    assert state.why("attack Bear 1").startswith('"Guard": it is forbidden')
    assert "attack Bear 0" in played(state, "wait").legal_moves()


def test_an_ability_can_be_a_move():
    state = at(MINER, board=[["Miner"], []], hand=[[], ["Miner"]], deck=[["Pebble"] * 2, []], life=[2, 9])
    assert moves(state, "dig") == ["dig Miner 1"] and moves(state, "dig")[0].rule == "Dig"
    assert played(state, "dig Miner 1").cards("hand", 0) == ["Pebble"]
    assert moves(state, "dig") == []


def test_an_aura_grants_sight_and_changes_its_holders_values():
    rules = """
    value hand-limit = 5
    card "Spyglass"
        while this is in my graves
            show opponent's hand to me
            change hand-limit by 2
    """
    state = at(rules, hand=[["Spyglass"], ["Bear"]])
    assert hand_seen(state, 1, by=0) == (None,)
    state.play("play Spyglass")
    assert hand_seen(state, 1, by=0) == ("Bear",)
    assert [state.value("hand-limit", seat) for seat in (0, 1)] == [7, 5]


def test_a_card_on_a_card_works_for_that_cards_holder():
    rules = """
    zone gear: each card, face up
    card "Axe"
        after this is played
            pick bearer: my board
            move this to bearer's gear
        while this is in gear
            change attack of its host by 3
    """
    state = at(rules, hand=[["Axe"], []], board=[["Bear"], []])
    assert played(state, "play Axe Bear", "wait", "attack Bear 1").value("life", 1) == 5


def test_a_card_that_acts_from_a_hidden_zone_is_shown_and_others_are_not():
    rules = """
    card "Curse"
        after this enters my hand
            subtract 1 from my life
    card "Spade"
        after this is played
            draw 2
    """
    state = played(at(rules, hand=[["Spade"], []], deck=[["Bear", "Curse"], []]), "play Spade")
    assert state.value("life", 0) == 9 and hand_seen(state, 0, by=1) == ("Curse", None)


def test_a_check_of_the_table_is_made_for_each_player():
    rules = """
    block table
        whenever life is below 5 "Second wind"
            add 2 to my life
    """
    assert [at(rules, life=[1, 4]).value("life", seat) for seat in (0, 1)] == [5, 6]


LOOP = """
card "Yo-yo"
    tags Creature, health 1
    after this enters my board "Down"
        move this to my graves
    after this enters my graves "Up"
        move this to my board
setup "Deal"
    move Yo-yo to first-player's hand
"""


def test_an_endless_chain_names_its_rules_on_both_back_ends():
    game = duel(LOOP)
    with pytest.raises(cardwright.RunError, match='made of "Down" and "Up"') as raised:
        game.start().play("play Yo-yo")
    assert raised.value.diagnostic.code == "endless-chain"
    (fault,) = run_batch(game, "random", games=3, seed=1).faults.values()
    assert fault.diagnostic == raised.value.diagnostic


EVERYTHING = f"""{BOLT}{DRUM}{ROBBER}{GUARD}{MINER}
setup "Deal"
    as each player
        move random 10 of out-of-play to my deck
        draw 4
"""


def test_both_back_ends_play_the_same_games():
    game = duel(EVERYTHING)
    tally = run_batch(game, "bot:5,random", games=12, seed=1)
    ends = [replay(game, "bot:5,random", seed=1, index=index).state.outcome for index in range(12)]
    assert not tally.faults and list(tally.wins) == [sum(seat in end.winners for end in ends) for seat in (0, 1)]
    assert all(tally.rules[title].fired for title in ("Destroyed", "Grave Robber", "Fire Bolt"))


def test_a_resampled_state_looks_the_same_and_plays_on():
    generator = random.Random(1)
    state = duel(EVERYTHING).start(1)
    while state.player is not None:
        twin = state.resample(state.player, 1)
        assert twin.view(state.player) == state.view(state.player)
        assert list(twin.legal_moves()) == list(state.legal_moves())
        twin.play(move := generator.choice(state.legal_moves()))
        state.play(move)
