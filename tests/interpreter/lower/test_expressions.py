"""What each kind of expression comes to."""

from tests.interpreter.tables import WAIT, after

HANDS = {"hand": [["AS", "7H", "7C", "KD"], ["2C", "QH"], ["10D"]], "deck": ["3C", "4C", "5C"], "pile": ["9S", "8S"]}
EXPRESSIONS = {
    "7 / 2": 3,
    "(0 - count of my hand) / 3": -2,
    "-count of my hand mod 3": 2,
    "2 + 3 * count of my hand": 14,
    "total of my hand's rank": 28,
    "highest of my hand's rank": 13,
    "lowest of everyone's hand's rank": 1,
    "highest of nothing's rank": 0,
    "count of my hand's rank": 3,
    "my hand's suit": ["clubs", "diamonds", "hearts", "spades"],
    "Seven in my hand": ["7C", "7H"],
    "my hand except Seven except spades": ["KD"],
    "hearts plus Ace in everyone's hand": ["AS", "7H", "QH"],
    "my hand with highest rank": ["KD"],
    "(my hand except Ace) with lowest rank": ["7C", "7H"],
    "each x in my hand where x's rank is above 6 and x's suit is not hearts": ["7C", "KD"],
    "each x in my hand where any (each y in opponent's hand where y's suit is x's suit)": ["7C", "7H", "KD"],
    "each x in my hand where x is above top of pile or x's suit is (top of pile)'s suit": ["AS", "KD"],
    "top 2 of deck": ["3C", "4C"],
    "top 9 of pile": ["8S", "9S"],
    "bottom of deck": "5C",
    "(top of pile)'s rank": "Nine",
    "(top of pile)'s rank + 1": 10,
    "QH's holder": 1,
    "9S's holder": None,
    "opponent": [1, 2],
    "left's left": 2,
    "right": 2,
    "everyone with highest size": [0],
    "everyone with lowest size": [2],
    "total of opponent's size": 3,
    "each p in everyone where p's size is at least 2": [0, 1],
    "QH's holder's size": 2,
    "9S's holder's size": 0,
    "total of my hand's worth": 25,
    "steps by count of my hand": 30,
    "steps by count of my hand - 9": 21,
    "steps by (count of my hand - 9)": 10,
    "sides by count of pile": 0,
    "7H is Seven and 7H is in my hand": True,
    "Seven is in my hand": True,
    "Queen is in my hand": False,
    "Seven plus Ace is in my hand": False,
    "Nine is top of pile": True,
    "nothing is in my hand": False,
    "7 is in my hand's rank": True,
    "8 is in my hand's rank": False,
    "my hand is AS plus 7H plus 7C plus KD": True,
    "no cards in out-of-play": False,
    "1 if any King in left's hand, otherwise 2 if any Queen in left's hand, otherwise 3": 2,
    "left's seat-number + turn-number": 2,
}


def test_expressions():
    values = "".join(f"value v{number} = {text}\n" for number, text in enumerate(EXPRESSIONS))
    helpers = (
        "value size = count of my hand\nvalue worth = 10 if card is Jack through King, otherwise card's rank\n"
        "setting steps = 10, 20, 30\nsetting sides = left, right, me\n"
    )
    state = after(helpers + values + WAIT, players="3", **HANDS)
    assert {text: state.value(f"v{number}", 0) for number, text in enumerate(EXPRESSIONS)} == EXPRESSIONS
