"""Fitting library blocks, which are written for a standard deck, to a game whose cards have no ranks or suits."""

from collections.abc import Iterable

from cardwright.blocks import palette
from cardwright.dsl.cardlist import headings
from cardwright.dsl.check.cards import RANKS, SUITS
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.spelling import fold
from cardwright.dsl.typed import card_roles
from cardwright.dsl.typed.nodes import Checked

NO_RANKS = "  # for the blocks, since these cards have no rank"
_STANDARD_WORDS = {"rank", "ranks", "suit", "suits", *SUITS, *map(fold, RANKS)}


def has_ranks_and_suits(game: Checked) -> bool:
    return {"rank", "suit"} <= game.deck.attributes.keys()


def lacks_worth(error: RulesError) -> bool:
    """To the blocks, a card is worth its rank unless the game says otherwise."""
    return any(each.span.source_line.strip().startswith("needs worth:") for each in error.diagnostics)


def worth_of(game: Checked) -> tuple[str, str]:
    """A line that says what a card is worth, and the same in words: its points, its price or its first number."""
    points = (key for key in game.deck.numbers if headings.plain(key) in headings.POINTS)
    number = next(iter([*points, *card_roles.priced_zones(game), *game.deck.numbers]), None)
    amount, words = (f"card's {number}", f"Its {number}.") if number else ("count of card", "Every card is worth 1.")
    return f"value worth = {amount}{NO_RANKS}", words


def unfit_blocks(added: Iterable[str], error: RulesError) -> list[str]:
    """Those whose own rules name a rank or a suit that the game does not have."""
    files = {each.file for each in error.diagnostics if fold(each.span.text) in _STANDARD_WORDS}
    return [id for id in added if str(palette.blocks()[id].library_file) in files]
