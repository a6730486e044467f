"""Klondike beside a referee that shares nothing with the rules file."""

import random

import pytest

import cardwright

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def rank(card):
    return RANKS.index(card[:-1]) + 1


def is_red(card):
    return card[-1] in "HD"


class Patience:
    """Each pile is a list whose last card is on top."""

    def __init__(self, state, at_once):
        self.columns = [state.cards("column", pile=at)[::-1] for at in range(1, 8)]
        self.down = {card for column in self.columns for card in column[:-1]}
        self.stock, self.waste, self.foundations = state.cards("stock")[::-1], [], [[], [], [], []]
        self.at_once, self.redeals = at_once, 2

    def moves(self):
        spent = not self.waste or not self.redeals
        yield "draw" if self.stock else "stop" if spent else "redeal"
        for card in (pile[-1] for pile in (*self.columns, self.waste) if pile):
            wanted = [f"{RANKS[rank(card) - 2]}{card[-1]}"] if rank(card) > 1 else []
            fitting = [at for at, pile in enumerate(self.foundations, 1) if pile[-1:] == wanted]
            yield from (f"put {card} foundation-{at}" for at in fitting[:1])
        movable = [card for column in self.columns for card in column if card not in self.down]
        for card in movable + [pile[-1] for pile in (*self.foundations, self.waste) if pile]:
            for at, column in enumerate(self.columns, 1):
                if column:
                    fits = rank(column[-1]) == rank(card) + 1 and is_red(column[-1]) != is_red(card)
                else:
                    fits = rank(card) == 13 and [card] not in (each[:1] for each in self.columns)
                if fits:
                    yield f"put {card} column-{at}"

    def play(self, verb, card=None, target=None):
        if verb == "draw":
            self.waste += [self.stock.pop() for _ in range(min(self.at_once, len(self.stock)))]
        elif verb == "redeal":
            self.stock, self.waste, self.redeals = self.waste[::-1], [], self.redeals - 1
        elif verb == "put":
            source = next(pile for pile in (*self.columns, *self.foundations, self.waste) if card in pile)
            row, position = target.split("-")
            (self.columns if row == "column" else self.foundations)[int(position) - 1] += source[source.index(card) :]
            del source[source.index(card) :]
            self.down -= set(source[-1:])


@pytest.mark.parametrize("at_once", [1, 3])
def test_the_referee_allows_the_same_moves_and_gives_the_same_score(at_once):
    game = cardwright.load("klondike", settings={"turned-at-once": at_once})
    for seed in range(4):
        state, generator = game.start(seed), random.Random(seed)
        referee = Patience(state, at_once)
        assert list(map(len, referee.columns)) == [1, 2, 3, 4, 5, 6, 7]
        while state.player is not None:
            assert sorted(state.legal_moves()) == sorted(referee.moves())
            move = state.random_move(generator)
            state.play(move)
            referee.play(*move.split())
        assert state.value("score") == 2 * sum(map(len, referee.foundations)) + 21 - len(referee.down)


def test_the_last_card_wins():
    suits = [[f"{each}{suit}" for each in reversed(RANKS)] for suit in "CDHS"]
    state = cardwright.load("klondike").start(position={"waste": [suits[3].pop(0)], "foundation": suits})
    state.play("put KS foundation-4")
    assert list(state.outcome.winners) == [0]
