"""Which moves a report says stood out, from made-up swings."""

from cardwright.playtest.render.playtest_tables import playtest_sheet
from tests.playtest.lab.made_up import labels, report, sums, wins
from tests.playtest.lab.small import RACE, said


def swung(rules=RACE, **means):
    """Each card is played 100 times, to swings 30 points either side of its mean."""
    by_card = {card.replace("_", "-"): sums([10 * mean - 300, 10 * mean + 300] * 50) for card, mean in means.items()}
    return report(wins(100, 100, swings={"Play": by_card}), rules)


def test_a_move_that_stands_out_is_named_as_its_card_is():
    found = swung("skirmish", Old_Oak=25, Slinger=1, Hedge_Knight=-2)
    assert said(found, "swing").startswith('The move that stood out for these bots was "Play" with Old Oak:')
    assert ("swings", "Old-Oak as Play", "Swing", "") in labels(playtest_sheet(found))
    assert [row[::3] for row in playtest_sheet(found).tables[-1].rows[:2]] == [
        ("Old Oak (Play)", ""),
        ("Slinger (Play)", "no clear effect"),
    ]


def test_the_luckiest_of_many_moves_is_no_finding_and_no_chart():
    found = swung(best=7, **{f"card{n}": n % 5 - 2 for n in range(30)})
    assert found.swings[0].swing.low > 0 and not said(found, "swing")
    assert playtest_sheet(found).tables[-1].plotted is None


def test_moves_that_all_help_alike_are_no_finding():
    assert not said(swung(a=21, b=20, c=20, d=19), "swing")
