"""The text of a small game round a card list: players take cards from a market, and score them."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from statistics import median_low

from cardwright.dsl import limits
from cardwright.dsl.cardlist import headings
from cardwright.dsl.cardlist.entry import CardEntry
from cardwright.dsl.spelling import fold, some_listed
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.tools.card_table import BUILT_IN
from cardwright.dsl.typed.deck import Card
from cardwright.dsl.typed.nodes import Checked

_MARKET = 5
_ROUNDS = 8
_ENOUGH = _MARKET + 2 * _ROUNDS  # cards, for two players to finish with a full market
_SAVING = 6  # turns of income, at most, that the dearest card takes
_MOST_NAMED = 6
_WIDTH = 116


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
    cost, scoring = _price(game), _scoring(game, table, score)
    verb = "buy" if cost else "take"
    paid = f"setting {income} = {_income(deck.numbers[cost])}\n" if cost else ""
    # Cards that nobody wants would otherwise fill the market and stay there.
    sweep = f"move {market} under {pile}" if min(_scores(game), default=0) < 0 else None
    listing, choice = "\n".join(lines), "\n".join(_buying(cost, coins, income, sweep) if cost else _TAKING)
    points = "\n".join(f"        {line}" for line in scoring.lines)
    is_short = len(deck.names) < _ENOUGH
    running_out = "\n".join(_reshuffling(pile, table) if is_short else _stopping(market, pile, score))
    caveats = "".join(f"# {line}\n" for each in caveats_of(game) for line in textwrap.wrap(each, _WIDTH))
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
{caveats}
{listing}

# THE TABLE

setting {size} = {min(_MARKET, max(2, len(deck.names) // 3)) if is_short else _MARKET}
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
{running_out if is_short else ""}
block most points "Winning"
    after turn "The last round"
        says "After {{{rounds}}} rounds, the highest score wins."
        when turn-number is at least {rounds} * count of players
        winner is everyone with highest {score}
{"" if is_short else running_out}
# GIVE A CARD AN ABILITY by removing the # from these lines.
# card {quote(cards[0].name)}
#     after this is played
#         add 1 to my {score}
"""


_TAKING = ['    action take "Take"', '        says "Take a card from the market."', "        play cards"]


def caveats_of(game: Checked) -> list[str]:
    """Where the small game does less with the cards, or something else, than their designer may expect."""
    said, used = [], (_cost(game), *_points(game))
    if len(game.deck.names) < _ENOUGH:
        said.append("The list has too few cards for a whole game, so the cards that were taken are shuffled back in.")
    if _cost(game) and not _price(game):
        said.append("No card scores above 0, so nobody would pay for one. Players have to take one, at no cost.")
    if unused := [f'"{_spoken(key)}"' for key in _numbers(game) if key not in used]:
        columns, them = ("columns", "them") if len(unused) > 1 else ("column", "it")
        said.append(f"No rule uses the {columns} {some_listed(unused, _MOST_NAMED)} yet, so a playtest ignores {them}.")
    return said


def _stopping(market: str, pile: str, score: str) -> list[str]:
    return [
        '    ending "No more cards"',
        '        says "If the cards run out before that, the highest score wins at once."',
        f"        when no cards in {market} plus {pile}",
        f"        winner is everyone with highest {score}",
        "",
    ]


def _reshuffling(pile: str, table: str) -> list[str]:
    return [
        '    after turn "Shuffle again"',
        '        says "When the deck is empty, all give back their cards to make a new one. They keep their points."',
        f"        when no cards in {pile}",
        f"        move everyone's {table} to {pile}",
        f"        shuffle {pile}",
        "",
    ]


def _income(costs: Sequence[int]) -> int:
    """Enough for a usual card in each turn, and to save up for the dearest."""
    return max(1, median_low(costs), ceil(max(costs) / _SAVING))


def _buying(cost: str, coins: str, income: str, sweep: str | None) -> list[str]:
    return [
        '    before turn "Income"',
        f'        says "As your turn starts, add {{{income}}} to your coins."',
        f"        add {income} to my {coins}",
        '    action save "Save"',
        '        says "Buy nothing, and keep your coins for later."',
        *(
            ['        says "The market goes under the deck, and new cards are turned up."', f"        {sweep}"]
            if sweep
            else []
        ),
        '    action buy "Buy"',
        f'        says "Buy a card from the market, by paying its {_spoken(cost)} in coins."',
        "        play cards",
        f"        only if my {coins} is at least card's {cost}",
        f"        subtract card's {cost} from my {coins}",
    ]


def _cost(game: Checked) -> str | None:
    named = tuple(filter(_is_cost, map(headings.plain, game.deck.numbers)))
    return _column(game, headings.COSTS) or _column(game, named)


def _price(game: Checked) -> str | None:
    """The column that players pay, if there is one and some card is worth paying for."""
    return _cost(game) if max(_scores(game), default=1) > 0 else None


def _numbers(game: Checked) -> list[str]:
    """The columns of numbers that may mean something in play."""
    return [key for key in _usable(game) if headings.plain(key) not in (*headings.IDS, *headings.MAYBE_COPIES)]


def _points(game: Checked) -> tuple[str, ...]:
    """The columns that a card scores: its points if it has any; else its attack and health, or another number."""
    if points := _column(game, headings.POINTS):
        return (points,)
    if strength := _column(game, headings.STRENGTHS):
        return (strength, health) if (health := _column(game, headings.HEALTHS)) else (strength,)
    cost = _cost(game)
    others = (key for key in _numbers(game) if key != cost and headings.plain(key) not in headings.COSTS)
    return (other,) if (other := next(others, cost)) else ()


def _scores(game: Checked) -> list[int]:
    """Of each card. Empty where no column is scored."""
    return [sum(each) for each in zip(*(game.deck.numbers[key] for key in _points(game)), strict=True)]


def _scoring(game: Checked, table: str, score: str) -> _Scoring:
    """By its numbers if a card has any; else by sets of a kind, or by luck."""
    deck = game.deck
    if columns := _points(game):
        said, added = " plus its ".join(map(_spoken, columns)), " + ".join(f"card's {key}" for key in columns)
        return _Scoring(f"A card that you take scores its {said}.", [f"add {added} to my {score}"])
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
