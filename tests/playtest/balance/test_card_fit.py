"""One card's search, on worths that are made up and have no noise."""

from cardwright.playtest.balance.card_fit import Fit
from cardwright.playtest.balance.card_search import ROUNDS
from cardwright.playtest.balance.dials import Dial
from cardwright.playtest.worth.estimate import Worth


def search(now, effect, is_price=True, slope=-0.04, step=None, barred=()):
    fit, value = Fit(Dial("Card.n", now, tuple(range(13)), "Card", "n"), is_price, slope, 20, barred={*barred}), now
    for left in reversed(range(ROUNDS)):
        promise = step and step * value
        fit.note(value, Worth(("Card",), "drawn", 999, effect(value), 0.01, price_step=step, promise=promise))
        value = fit.next(value) if left else fit.last(value)
    return value, fit.beyond_help


def test_a_step_too_far_is_taken_back_though_dear_cards_are_all_alike():
    assert search(1, lambda cost: max(0.09 * (5 - cost), -0.06)) == (5, None)


def test_a_number_of_which_more_is_a_burden_is_turned_the_other_way():
    assert search(8, lambda upkeep: 0.03 * (4 - upkeep), is_price=False, slope=0.04)[0] in (3, 4, 5)


def test_a_card_between_two_prices_keeps_its_own():
    assert search(3, lambda cost: 0.05 - 0.1 * (cost - 3)) == (3, None)


def test_a_card_that_is_too_strong_at_any_price_gets_the_highest_that_works():
    assert search(3, lambda cost: 0.3 - 0.01 * cost) == (12, "strong")
    assert search(3, lambda cost: 0.3 - 0.01 * cost, barred=[9]) == (8, "strong")


def test_a_useless_card_keeps_its_price_and_is_not_mended_by_being_free():
    assert search(5, lambda cost: -0.07) == (5, "weak")
    assert search(5, lambda cost: -0.014 * cost, slope=-0.014, step=0.014) == (5, "weak")
    assert search(8, lambda cost: 0.014 * (3 - cost), slope=-0.014, step=0.014) == (3, None)
