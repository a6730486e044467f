import pytest

from cardwright.playtest.seats import DEFAULT_SIMULATIONS, Seat, parse_seats

HUMAN, RANDOM, BOT = Seat("human"), Seat("random"), Seat("bot", DEFAULT_SIMULATIONS)


def test_each_entry_is_a_seat():
    assert parse_seats("Human, bot:50 ,random,bot", 4) == (HUMAN, Seat("bot", 50), RANDOM, BOT)


def test_one_entry_stands_for_all():
    assert parse_seats("random", 3) == (RANDOM,) * 3


@pytest.mark.parametrize(("players", "seats"), [(1, (HUMAN,)), (2, (HUMAN, BOT)), (4, (HUMAN, BOT, BOT, BOT))])
def test_a_default_suits_any_table(players, seats):
    assert parse_seats(None, players, "human,bot") == seats


@pytest.mark.parametrize("seat", [HUMAN, RANDOM, BOT, Seat("bot", 7), Seat("expert"), Seat("expert", 7)])
def test_a_seat_reads_its_own_text(seat):
    assert parse_seats(str(seat), 1) == (seat,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "a seat is human, random, bot"),
        ("bot,", "a seat is human, random, bot"),
        ("robot", "not 'robot'"),
        ("random:5", "not 'random:5'"),
        ("bot:0", "from 1 to 1,000,000 simulations"),
        ("expert:0", "from 1 to"),
        ("bot:-3", "from 1 to"),
        ("bot:²", "from 1 to"),
        ("bot:1000001", "from 1 to"),
        pytest.param("bot:" + "9" * 5000, "from 1 to", id="long"),
        ("bot,bot,bot", "3 seats for 2 players"),
    ],
)
def test_mistakes_are_explained(text, message):
    with pytest.raises(ValueError, match=message):
        parse_seats(text, 2)
