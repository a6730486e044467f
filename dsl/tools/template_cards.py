"""The text of a small game round a card list: players take cards from a market, and score them."""

from dataclasses import dataclass
from itertools import count
from statistics import median_low

from cardwright.dsl import limits
from cardwright.dsl.cardlist import headings
from cardwright.dsl.cardlist.entry import CardEntry
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.tools.card_table import BUILT_IN
from cardwright.dsl.typed.deck import Card
from cardwright.dsl.typed.nodes import Checked

_MARKET = 5
_ROUNDS = 8


def list_lines(reference: str, sheets: list[str], rows: list[CardEntry]) -> list[str]:
    """`cards from`, with another name for each column that would hide a word of the language."""
    keys = {key for row in rows for key in row.traits}
    lines = []
    for sheet in sheets or [""]:
        own = [row for row in rows if not sheet or row.name.span.cell.startswith(f'sheet "{sheet}",')]
        hiding = sorted({key for row in own for key in row.traits if key in BUILT_IN})
        lines += [f"cards from {quote(reference)}", *([f"    sheet {quote(sheet)}"] if sheet else [])]
        lines += [
            f"    column {quote(key)} is {_free(keys, f'card-{key}')}  # `{key}` means something else in rules"
            for key in hiding
        ]
    return lines


@dataclass(frozen=True)
class _Scoring:
    sentence: str
    lines: list[str]


def game_round(title: str, lines: list[str], game: Checked) -> str:
    """`lines` bring in the cards, and `game` is any that has just those."""
    deck, cards = game.deck, list(game.cards.values())
    taken = {*deck.by_name, *deck.by_label, *(key for card in cards for key in card.attributes)}
    pile, market, table, coins, score, income, size, rounds = (
        _free(taken, *words)
        for words in (
            ("deck", "stock"),
            ("market", "shop"),
            ("collection", "tableau"),
            ("coins", "money"),
            ("score", "points-won"),
            ("income", "coins-a-turn"),
            ("market-size",),
            ("rounds", "rounds-in-all"),
        )
    )
    cost = _column(game, headings.COSTS) or _column(game, tuple(filter(_is_cost, map(headings.plain, deck.numbers))))
    scoring = _scoring(game, cost, table, score)
    usual = max(1, median_low(deck.numbers[cost])) if cost else 0
    verb = "buy" if cost else "take"
    paid = f"setting {income} = {usual}\n" if cost else ""
    listing, choice = "\n".join(lines), "\n".join(_buying(cost, coins, income) if cost else _TAKING)
    points = "\n".join(f"        {line}" for line in scoring.lines)
    return f"""\
language 1

# A small game to try your cards in. Change the list or anything here, then check the game and play it.

game {quote(title)}
    tagline "{verb} cards from a market, and score the most"
    players 2 to 4
    time "5 min"
    from "A new design"
    made by "Your name here"
    introduction "Take turns to {verb} a card from the market. The most points after {{{rounds}}} rounds win."
    shows a designer "Which cards are wanted first, and which are left behind."
    you need "the cards of the list"
    talk about "Which card did everyone want? Which did nobody want?"

# THE CARDS. Their texts are only words so far: a `card` section, like the one at the end, makes a card do something.

{listing}

# THE TABLE

setting {size} = {_MARKET}
setting {rounds} = {_ROUNDS}
{paid}
zone {pile}: shared, face down, ordered, starts with cards
zone {market}: shared, face up, played from, refills to {size} from {pile}
zone {table}: each player, face up
track {f"{coins}, " if cost else ""}{score}: each player

setup "Shuffle"
    says "Shuffle the cards, and keep {{{size}}} of them face up as the market."
    shuffle {pile}

use take turns

block drafting "The market"
{choice}
        move card to my {table}
    after {verb} "Points"
        says "{scoring.sentence}"
{points}

block most points "Winning"
    after turn "The last round"
        says "After {{{rounds}}} rounds, the highest score wins."
        when turn-number is at least {rounds} * count of players
        winner is everyone with highest {score}
    ending "No more cards"
        says "If the cards run out before that, the highest score wins at once."
        when no cards in {market} plus {pile}
        winner is everyone with highest {score}

# GIVE A CARD AN ABILITY by removing the # from these lines.
# card {quote(cards[0].name)}
#     after this is played
#         add 1 to my {score}
"""


_TAKING = ['    action take "Take"', '        says "Take a card from the market."', "        play cards"]


def _buying(cost: str, coins: str, income: str) -> list[str]:
    return [
        '    before turn "Income"',
        f'        says "As your turn starts, add {{{income}}} to your coins."',
        f"        add {income} to my {coins}",
        '    action save "Save"',
        '        says "Buy nothing, and keep your coins for later."',
        '    action buy "Buy"',
        f'        says "Buy a card from the market, by paying its {_spoken(cost)} in coins."',
        "        play cards",
        f"        only if my {coins} is at least card's {cost}",
        f"        subtract card's {cost} from my {coins}",
    ]


def _scoring(game: Checked, cost: str | None, table: str, score: str) -> _Scoring:
    """By a column of points if there is one; else by another number, by sets of a kind, or by luck."""
    deck = game.deck
    idle = (*headings.IDS, *headings.MAYBE_COPIES, *headings.COSTS, cost)
    others = [key for key in _usable(game) if headings.plain(key) not in idle]
    if points := _column(game, (*headings.POINTS, *headings.STRENGTHS)) or next(iter(others), cost):
        return _Scoring(f"A card that you take scores its {_spoken(points)}.", [f"add card's {points} to my {score}"])
    cards = list(game.cards.values())
    if kind := next((key for key in deck.attributes if _makes_sets(key, cards)), None):
        sentence = (
            f"A card that you take scores 1 for each of your cards that shares its {_spoken(kind)}, itself included."
        )
        return _Scoring(sentence, [f"add count of (card's {kind} in my {table}) to my {score}"])
    sentence = "The list has no column of points yet, so a card that you take scores the roll of a die."
    return _Scoring(sentence, ["roll 1 dice with 6 sides", f"add rolled to my {score}"])


def _is_cost(key: str) -> bool:
    return "cost" in key.split("-")


def _makes_sets(key: str, cards: list[Card]) -> bool:
    values = {card.attributes.get(key) for card in cards}
    return None not in values and 1 < len(values) < sum(card.copies for card in cards)


def _column(game: Checked, usual: tuple[str, ...]) -> str | None:
    numbers = {headings.plain(key): key for key in _usable(game)}
    return next((numbers[key] for key in usual if key in numbers), None)


def _usable(game: Checked) -> list[str]:
    """The columns of numbers that are not all 0, and that a game can add up."""
    return [key for key, values in game.deck.numbers.items() if 0 < max(map(abs, values)) <= limits.NUMBER // 100]


def _spoken(key: str) -> str:
    return quote(headings.plain(key).replace("-", " "))[1:-1]


def _free(taken: set[str], *words: str) -> str:
    """The first of some names that no card or column has."""
    numbered = (f"{words[0]}-{number}" for number in count(2))
    return next(word for some in (words, numbered) for word in some if fold(word) not in taken)
