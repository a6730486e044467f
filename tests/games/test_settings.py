"""A game's other numbers follow a setting that is changed."""

import cardwright


def start(name, settings):
    return cardwright.load(name, settings=settings).start(1)


def verbs(state):
    return {str(move).split()[0] for move in state.legal_moves()}


def test_seven_card_gin_offers_the_first_card_and_asks_for_a_discard():
    state = start("gin-rummy", {"hand-size": 7})
    assert len(state.cards("hand", 0)) == 7 and verbs(state) == {"take", "pass"}
    state.play("take")
    assert state.player == 0 and "discard" in verbs(state)


def test_klondike_starts_at_no_points_with_any_number_of_columns():
    state = start("klondike", {"column-count": 5})
    assert len(state.cards("stock")) == 52 - 15 and state.value("score", 0) == 0


def test_holdem_pays_what_was_won_since_the_start():
    state = start("holdem", {"starting-chips": 100})
    assert state.value("chips", 0) + state.value("stake", 0) == 100 and state.value("payoff", 0) == 0
