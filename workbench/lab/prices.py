"""Which cards have a price to try others for, and which others."""

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed.card_roles import prices
from cardwright.dsl.typed.deck import Card
from cardwright.dsl.typed.nodes import Checked
from cardwright.workbench.errors import Refusal

_MOST_PRICES = 8


def priced(rules: Checked) -> list[str]:
    """The names of the cards that have one, in the order of the alphabet."""
    return sorted((card.name for card in rules.cards.values() if card.copies and _number(rules, card)), key=fold)


def price_sweep(rules: Checked, name: str) -> dict[str, list[str]]:
    """Prices evenly spread over those of the deck, and a step to either side of the card's own."""
    card = next((each for each in rules.cards.values() if each.name == name), None)
    if card is None or (number := _number(rules, card)) is None:
        raise Refusal("Choose one of the cards that have a price.")
    own = card.attributes[number]
    assert isinstance(own, int)
    found = [price for each in rules.cards.values() if isinstance(price := each.attributes.get(number), int)]
    low, high = min(*found, max(own - 1, 0)), max(*found, own + 1)
    spread = {low + (high - low) * at // (_MOST_PRICES - 1) for at in range(_MOST_PRICES)}
    return {f"{card.word}.{number}": [str(price) for price in sorted({own, *spread})]}


def _number(rules: Checked, card: Card) -> str | None:
    numbers = (price.number for price in prices(rules).values() if price.number)
    return next((number for number in numbers if isinstance(card.attributes.get(number), int)), None)
