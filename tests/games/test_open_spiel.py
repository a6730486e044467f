"""Five games against OpenSpiel: the same deals and moves give the same players, legal moves and payoffs."""

import math
import random
from functools import cache
from itertools import permutations

import pytest

import cardwright
from tests.games.peer import deal, pyspiel, same_move, stacked

GAMES = 500
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
POKER = {"kuhn-poker": ["JS", "QS", "KS"], "leduc-poker": ["JH", "JS", "QH", "QS", "KH", "KS"]}


@cache
def ours(name, players=None, **settings):
    return cardwright.load(name, players=players, settings={k.replace("_", "-"): v for k, v in settings.items()})


def card(action, suits):
    return RANKS[action // 4] + suits[action % 4]


def poker_moves(name, peer):
    """OpenSpiel has one action for checking and calling, say, where a player has two words."""
    legal = peer.legal_actions()
    if name == "kuhn-poker":
        words = ("fold", "call") if 1 in peer.history()[2:] else ("check", "bet")
    else:
        words = ("fold", "call", "raise") if 0 in legal else (None, "check", "bet")
    return {words[action]: action for action in legal}


def poker_tree(name, state, peer, board):
    """Every pair of states from here on."""
    if peer.is_chance_node():
        peer = peer.child(board)
    yield state, peer
    for move, action in {} if peer.is_terminal() else poker_moves(name, peer).items():
        child = state.clone()
        child.play(move)
        yield from poker_tree(name, child, peer.child(action), board)


@cache
def whole_tree(name):
    game, names, found = ours(name), POKER[name], []
    root = pyspiel.load_game(name.replace("-", "_")).new_initial_state()
    for first, second, third in permutations(range(len(names)), 3):
        state = game.start(0, chance=[stacked(game, [names[first], names[second], names[third]])])
        found += poker_tree(name, state, root.child(first).child(second), third)
    return found


@pytest.mark.parametrize(("name", "ends"), [("kuhn-poker", 30), ("leduc-poker", 5520)])
def test_poker_over_the_whole_tree(name, ends):
    ended = set()
    for state, peer in whole_tree(name):
        if peer.is_terminal():
            assert list(state.outcome.scores) == peer.returns()
            assert state.outcome.winners == tuple(seat for seat in (0, 1) if peer.returns()[seat] > 0)
            ended.add(tuple(peer.history()))
        else:
            assert state.player == peer.current_player()
            assert sorted(state.legal_moves()) == sorted(poker_moves(name, peer))
    assert len(ended) == ends


@pytest.mark.parametrize(("name", "situations"), [("kuhn-poker", 12), ("leduc-poker", 936)])
def test_a_poker_player_can_tell_apart_just_what_openspiels_can(name, situations):
    pairs = {
        (state.view(state.player).to_json(), peer.information_state_string())
        for state, peer in whole_tree(name)
        if not peer.is_terminal()
    }
    views, theirs = map(set, zip(*pairs, strict=True))
    assert len(pairs) == len(views) == len(theirs) == situations


def test_hearts():
    rules, moons = pyspiel.load_game("hearts"), 0
    for seed in range(GAMES):
        generator, peer, direction = random.Random(seed), rules.new_initial_state(), seed % 4
        passing = {"receivers": ("left", "across", "right")[direction - 1]} if direction else {"pass_cards": 0}
        game = ours("hearts", hands=1, **passing)
        peer.apply_action(direction)
        dealt = [card(action, "CDHS") for action in deal(peer, generator, 52)]
        state = game.start(seed, chance=[[name for seat in range(4) for name in dealt[seat::4]]])
        for seat in range(4) if direction else ():
            # OpenSpiel passes one card at a time.
            assert state.player == peer.current_player() == seat
            assert sorted(state.cards("hand", seat)) == sorted(card(each, "CDHS") for each in peer.legal_actions())
            assert len(state.legal_moves()) == math.comb(13, 3)
            state.play("pass " + " ".join(card(action, "CDHS") for action in deal(peer, generator, 3)))
        while not peer.is_terminal():
            assert state.player == peer.current_player()
            same_move(state, peer, {f"play {card(each, 'CDHS')}": each for each in peer.legal_actions()}, generator)
        assert [26 + payoff for payoff in state.outcome.scores] == peer.returns()
        moons += sum(state.outcome.scores) == -78
    assert moons


def test_oh_hell():
    for seed in range(GAMES):
        generator, players = random.Random(seed), 3 + seed % 5
        size = generator.choice([1, 2, 5, 51 // players])
        game = ours("oh-hell", players, hands=1, hand_sizes=size)
        peer = pyspiel.load_game("oh_hell", {"players": players}).new_initial_state()
        peer.apply_action(size)
        [dealer] = deal(peer, generator, 1)
        seats = [(dealer + 1 + seat) % players for seat in range(players)]  # our dealer is the last seat
        *dealt, trump = (card(action, "CDSH") for action in deal(peer, generator, players * size + 1))
        state = game.start(seed, chance=[stacked(game, [*(c for seat in seats for c in dealt[seat::players]), trump])])
        while not peer.is_terminal():
            assert seats[state.player] == peer.current_player()
            moves = {f"play {card(a, 'CDSH')}" if a < 52 else f"bid {a - 52}": a for a in peer.legal_actions()}
            same_move(state, peer, moves, generator)
        assert list(state.outcome.scores) == [peer.returns()[seat] for seat in seats]


def test_goofspiel():
    ranks = ["A", *RANKS[:-1]]
    for seed in range(GAMES):
        generator, players = random.Random(seed), 2 + seed % 2
        peer = pyspiel.load_game("goofspiel", {"players": players, "returns_type": "total_points"}).new_initial_state()
        prizes = generator.sample(range(13), 13)
        state = ours("goofspiel", players).start(seed, chance=[[ranks[prize] + "D" for prize in prizes]])
        for prize in prizes[:-1]:
            peer.apply_action(prize)
            bids = []
            for seat, suit in enumerate("SCH"[:players]):
                moves = {f"bid {ranks[action]}{suit}": action for action in peer.legal_actions(seat)}
                assert (state.player, sorted(state.legal_moves())) == (seat, sorted(moves))
                state.play(move := generator.choice(list(moves)))
                bids.append(moves[move])
            peer.apply_actions(bids)
        # OpenSpiel plays the last round by itself.
        for _ in range(players):
            [forced] = state.legal_moves()
            state.play(forced)
        assert peer.is_terminal()
        assert list(state.outcome.scores) == peer.returns()
