"""The numbers that are shown with a designer's own card: on the table, beside a move, and on paper."""

from collections.abc import Iterable
from dataclasses import dataclass

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed import card_roles
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.types import Zone
from cardwright.interpreter.sight.figures import Figure


@dataclass(frozen=True)
class Number:
    name: str
    words: str  # a cost such as X is no figure
    change: int  # from what is printed
    is_price: bool


def numbers(rules: Checked, card: str, figures: Iterable[Figure], zone: Zone | None = None) -> tuple[Number, ...]:
    """Prices come first. In a zone where a price is no longer to be paid, it is left out."""
    priced = card_roles.priced_zones(rules)
    found = [Number(each.name, str(each.value), each.value - each.printed, each.name in priced) for each in figures]
    face, given = rules.cards[fold(card)].attributes, {each.name for each in found}
    unnumbered = (key for key in card_roles.counted(rules) if key in face and key not in given)
    found += [Number(key, str(face[key]), 0, key in priced) for key in unnumbered]
    kept = (each for each in found if not each.is_price or zone is None or zone in priced[each.name])
    return tuple(sorted(kept, key=lambda each: not each.is_price))


def printed(rules: Checked, card: str) -> tuple[Number, ...]:
    face = rules.cards[fold(card)].attributes
    values = ((key, face.get(key)) for key in card_roles.counted(rules))
    return numbers(rules, card, (Figure(key, value, value) for key, value in values if isinstance(value, int)))


def companions(rules: Checked) -> tuple[str, ...]:
    """The numbers that cards have all or none of, such as attack and health, and that so need no labels."""
    alike: dict[frozenset[str], list[str]] = {}
    for key in (key for key in card_roles.counted(rules) if key not in card_roles.priced_zones(rules)):
        having = frozenset(word for word, card in rules.cards.items() if key in card.attributes)
        alike.setdefault(having, []).append(key)
    most = max(alike.values(), key=len, default=[])
    return tuple(most) if len(most) > 1 else ()
