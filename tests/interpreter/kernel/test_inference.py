"""A move that was legal only because its player held no such card tells every seat so."""

import random
import textwrap
from collections import Counter

import pytest

import cardwright
from cardwright.playtest.bots import Bot
from tests.interpreter.tables import after
from tests.support import on_a_table, pile_seen, shared_game, source

DECK = ["3C", "KC", "3D", "KD", "3H", "KH", "3S", "KS"]
MINE = ["9D", "4H"]


def moves(lines):
    return 'block hand management\n    action wait "Wait"\n' + textwrap.indent(textwrap.dedent(lines), "    ")


def ruled_out(state, seat=1, owner=0):
    """The cards of the deck that no imagined world puts in a hand. The view has to say the same."""
    imagined = {card for seed in range(40) for card in state.resample(seat, seed).cards("hand", owner)}
    pile = pile_seen(state, seat, "hand", owner)
    unknown = [could_be for card, could_be in zip(pile.cards, pile.could_be, strict=True) if card is None]
    told = {state.game.cards[at] for could_be in unknown for at in could_be or range(52)}
    assert imagined - set(pile.cards) <= told
    return sorted(set(DECK) - told)


def shown(rules, move, hand=("9D", "4H", "5H")):
    rest = [card for card in DECK if card not in hand]
    return ruled_out(after(rules, move, hand=[list(hand), ["2D"]], deck=rest, pile=["7C"]))


CLUBS = ["3C", "KC"]
LAY = 'action lay "Lay"\n    play {}\n    {}\n    move card to pile\n'


@pytest.mark.parametrize(
    "condition",
    [
        "only if card is clubs or no clubs in my hand",
        "only if card's suit is (top of pile)'s suit or no (top of pile)'s suit in my hand",
        "only if not (clubs is in my hand)",
        "only if clubs is not in my hand's suit",
        "only if count of clubs in my hand is 0",
        "only if count of clubs in my hand is below 1",
        "only if count of clubs in my hand + count of pile is at most 1",
        "only if my hand is in (cards except clubs)",
        "only if no (each held in my hand where held's suit is (top of pile)'s suit)",
        "only if total of (clubs in my hand)'s rank is 0",
        "only if card is in ((clubs in my hand) if any clubs in my hand, otherwise my hand)",
        "only if no clubs in everyone's hand",
        "only if no clubs in my hand or 1 / count of deck in my hand is 5 and false",
    ],
)
def test_however_the_condition_is_put(condition):
    assert shown(moves(LAY.format("cards", condition)), "lay 9D") == CLUBS


@pytest.mark.parametrize(
    ("pool", "condition", "hand", "absent"),
    [
        ("my hand with highest rank", "", ("9D", "4H"), ["KC", "KD", "KH", "KS"]),
        ("my hand with lowest rank", "", ("9D", "10H"), ["3C", "3D", "3H", "3S"]),
        ("cards", "only if card's rank is highest of my hand's rank", ("9D", "4H"), ["KC", "KD", "KH", "KS"]),
        ("cards", "only if lowest of my hand's rank is above 3", ("9D", "4H"), ["3C", "3D", "3H", "3S"]),
        ("cards", "only if count of card's suit in my hand is 1", ("9D", "4H"), ["3D", "KD"]),
        ("cards", "only if KS is not in my hand", ("9D", "4H"), ["KS"]),
        ("(clubs if any clubs in my hand, otherwise cards)", "", ("9D", "4H"), CLUBS),
    ],
)
def test_other_kinds_of_card_that_a_player_has_not(pool, condition, hand, absent):
    assert shown(moves(LAY.format(pool, condition)), "lay 9D", hand) == absent


@pytest.mark.parametrize(
    "condition",
    [
        "only if card is diamonds or no clubs in my hand",
        "only if any hearts in my hand or no clubs in my hand",
        "only if count of clubs in my hand is at most 1",
        "only if my plan is 0 or no clubs in my hand",
        "only if top of deck is clubs or no clubs in my hand",
        "only if any hearts in my hand or 1 / (count of pile - 1) is count of clubs in my hand",
        "only if any hearts in my hand or (cards except pile)'s suit is not (clubs in my hand)'s suit",
    ],
)
def test_a_move_that_may_have_been_legal_anyway_shows_nothing(condition):
    rules = "track plan: each player, secret from 0 to 1\n" + moves(LAY.format("cards", condition))
    assert shown(rules, "lay 9D") == []


def test_a_secret_pick_is_not_given_away():
    rules = moves(
        LAY.format("cards, secretly", "only if card is hearts or no clubs in my hand").replace("pile", "deck")
    )
    first, second = (after(rules, move, hand=[MINE, ["2D"]], deck=DECK) for move in ("lay 9D", "lay 4H"))
    assert first.view(1) == second.view(1) and ruled_out(first) == []


def test_the_others_do_not_hear_which_of_two_rules_allowed_a_move():
    rules = moves(
        """
        action lay "Without clubs"
            play cards
            only if no clubs in my hand
            move card to pile
        action lay "Any diamond"
            play diamonds
            move card to pile
        """
    )
    assert shown(rules, "lay 9D") == []
    assert shown(rules, "lay 4H") == CLUBS


def test_a_standing_rule_tells_whichever_rule_allowed_the_move():
    lays = "".join(LAY.replace("Lay", f"Lay {n}").format("cards", f"only if count of pile is {n}") for n in range(12))
    rules = moves(lays + 'rule "Follow"\n    when card is not clubs and any clubs in my hand\n    forbid lay\n')
    assert shown(rules, "lay 9D") == CLUBS


def test_a_choice_and_an_answer_tell_as_an_action_does():
    choosing = moves('action go "Go"\n    choose 1 from my hand with highest rank to drop\n    move chosen to pile\n')
    state = after(choosing, "go", "drop 9D", hand=[MINE, ["2D"]], deck=DECK)
    assert ruled_out(state) == ["KC", "KD", "KH", "KS"]
    answering = moves(
        LAY.format("cards", "")
        + """reaction plead "Plead"
    answers lay
    ask opponent, who may say fine
    only if no answered-card's suit in my hand
"""
    )
    state = after(answering, "lay 9D", "plead", hand=[MINE, ["2H", "5S"]], deck=DECK)
    assert ruled_out(state, seat=0, owner=1) == ["3D", "KD"]


STUCK = """
block take turns
    turn "One action"
        if {}
            take an action
                otherwise
                    move top of deck to my hand
        otherwise
            take an action: wait
block hand management
    action lay "Lay"
        play (top of pile)'s suit
        move card to pile
    action wait "Wait"
        only if turn-number is above 1
"""


def test_having_no_move_tells_of_the_cards_held_and_not_of_the_one_drawn():
    state = after(STUCK.format("turn-number is 1"), hand=[MINE, ["2D"]], deck=DECK, pile=["7C"])
    held = [sum(card.endswith("C") for card in state.resample(1, seed).cards("hand", 0)) for seed in range(60)]
    assert state.cards("hand", 0).count("3C") == 1 and set(held) == {0, 1}


def test_a_question_that_hidden_cards_decided_on_tells_nothing():
    state = after(STUCK.format("any hearts in my hand"), hand=[MINE, ["2D"]], deck=DECK, pile=["7C"])
    assert not any(could_be for pile in state.view(1).piles for could_be in pile.could_be)


def test_moves_made_at_once_tell_only_when_they_are_shown():
    rules = """
        block take turns
            turn "One action"
                as each player, at once
                    take an action: lay
        """
    rules = textwrap.dedent(rules) + moves(LAY.format("cards", "only if card is clubs or no clubs in my hand"))
    state = after(rules, "lay 9D", hand=[[*MINE, "5H"], ["2D", "6D"]], deck=DECK)
    assert ruled_out(state) == []
    state.play("lay 2D")
    assert ruled_out(state) == CLUBS


def test_copies_are_ruled_out_together():
    text = on_a_table(moves(LAY.format("cards", "only if no card's rank in my hand except card"))).text
    doubled = cardwright.load(
        source(text.replace("standard deck", "standard deck\n    keep Four plus Nine\n    copies 2"))
    )
    state = doubled.start(1, position={"hand": [MINE, ["4D"]], "deck": ["9D", "9C", "4C", "4D", "4S"]})
    state.play("lay 9D")
    assert {state.resample(1, seed).cards("hand", 0)[0] for seed in range(60)} == {"4C", "4D", "4H", "4S"}


@pytest.mark.parametrize("pick", ["pick it: opponent's row, secretly", "pick it: a position in opponent's row"])
def test_a_card_that_was_not_named_aloud_is_not_given_away_by_an_answer_or_a_later_choice(pick):
    rules = "zone row: each player, face down, ordered\n" + moves(
        f"""
        action point "Point"
            {pick}
            choose 1 from (my hand if no it's suit in my hand, otherwise nothing) to drop
        reaction plead "Plead"
            answers point
            ask opponent, who may say fine
            only if no it's suit in my hand
        """
    )
    state = after(rules, hand=[MINE, ["2H", "5S"]], row=[[], ["7C"]], deck=DECK)
    for move in (state.legal_moves()[-1], "plead", "drop 9D"):
        state.play(move)
    assert ruled_out(state) == ruled_out(state, seat=0, owner=1) == []


def lacking(name, state, move):
    """What anybody at the table would conclude, worked out from the rules of each game."""
    if name == "crazy-eights":
        return set()  # its facts are only checked to be true
    if name == "satte-pe-satta":
        laid = {(int(card[:-1]), card[-1]) for card in state.cards("layout")}
        ends = {f"{rank + step}{suit}" for rank, suit in laid for step in (-1, 1)} | {f"7{suit}" for suit in "CDHS"}
        return ends if move.verb == "pass" else set()
    led = state.value("led") if any(state.cards("trick", seat) for seat in range(state.game.players)) else None
    suit = led and led[0].upper()
    renounced = suit and move.verb == "play" and not str(move).endswith(suit)
    return {card for card in state.game.cards if card.endswith(suit)} if renounced else set()


@pytest.mark.parametrize("name", ["hearts", "oh-hell", "mendikot", "satte-pe-satta", "crazy-eights"])
def test_in_a_bundled_game_no_world_breaks_what_was_shown_and_the_true_one_is_never_ruled_out(name):
    loaded, generator, checked = shared_game(name), random.Random(1), 0
    state, absent = loaded.start(2), {}
    while state.player is not None and len(state.history) < 60:
        move, before = generator.choice(state.legal_moves()), state.view(0).round
        absent.setdefault(state.player, set()).update(lacking(name, state, move))
        state.play(move)
        absent = absent if state.view(0).round == before else {}
        viewer = generator.randrange(loaded.players)
        world = state.resample(viewer, len(state.history))
        assert not any(cards & set(world.cards("hand", seat)) for seat, cards in absent.items()), state.history
        for pile in (pile for pile in state.view(viewer).piles if pile.zone == "hand" and any(pile.could_be)):
            unknown = set(state.cards("hand", pile.owner)) - set(pile.cards)
            hints = [{loaded.cards[at] for at in could_be} for could_be in pile.could_be if could_be]
            assert all(hint & unknown for hint in hints)
            assert len(hints) < len(unknown) or unknown <= set().union(*hints)
            checked += 1
    assert checked


def test_worlds_that_fit_two_voids_are_about_equally_likely():
    rules = moves('action lack "Lack"\n    pick named: suits\n    only if no named in my hand\n')
    hands = [["2D", "2H"], ["2C", "3H"], ["AS"], ["3C", "3D"]]
    seen = [card for card in shared_game("hearts").cards if not any(card in hand for hand in hands)]
    state = after(rules, "lack clubs", "lack diamonds", players="4", hand=hands, pile=seen)
    worlds = Counter(
        tuple(tuple(world.cards("hand", seat)) for seat in (0, 1))
        for world in (state.resample(2, seed) for seed in range(950))
    )
    assert len(worlds) == 19 and 25 <= min(worlds.values()) <= max(worlds.values()) <= 80


@pytest.mark.parametrize("seed", range(3))
def test_the_bot_uses_it(seed):
    rules = moves(
        """
        action lack "Lack"
            only if no clubs in my hand and turn-number is 1
        action guess "Guess"
            pick named: 3C plus KC plus 4H
            if named is in opponent's hand
                winner is me
            winner is opponent
        rule "Guess now"
            when turn-number is 2
            forbid wait
        """
    )
    seen = [card for card in shared_game("hearts").cards if card not in ("3C", "KC", "4H")]
    state = after(rules, "lack", hand=[["4H"], []], deck=["3C", "KC"], pile=seen)
    assert str(Bot(30, seed).move(state)) == "guess 4H"
