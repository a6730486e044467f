"""Drawing a designer's own cards, with their numbers, their tags and their state."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from rich.text import Text

from cardwright.cli.repl.faces import Faces
from cardwright.workbench.card_numbers import Number


class Form(IntEnum):
    LABELLED = 0  # Slinger (cost 3, attack 2, health 3, Creature)
    SHORT = 1  # Slinger (3) 2/3
    NAME = 2


def figure(number: Number) -> Text:
    if not number.change:
        return Text(number.words)
    return Text(f"{number.words}*", "green" if (number.change > 0) != number.is_price else "bright_red")


def labelled(faces: Faces, numbers: Iterable[Number], tags: Iterable[str]) -> list[Text]:
    said = [faces.screen.text(f"{each.name} ", "dim") + figure(each) for each in numbers]
    return said + [faces.screen.text(tag, "dim") for tag in tags]


def short(faces: Faces, numbers: Sequence[Number], tags: Iterable[str]) -> list[Text]:
    names = faces.names
    prices = [figure(each) for each in numbers if each.is_price]
    together = [figure(each) for each in numbers if each.name in names.companions]
    others = (each for each in numbers if not each.is_price and each.name not in names.companions)
    return [
        *([Text.assemble("(", Text("/").join(prices), ")")] if prices else ()),
        *([Text("/").join(together)] if together else ()),
        *labelled(faces, others, (tag for tag in tags if tag not in names.usual_tags)),
    ]


def traits(faces: Faces, name: str, numbers: Sequence[Number], form: Form) -> Text:
    """What follows a card's name on the table."""
    tags = faces.names.tags[name]
    if form is Form.LABELLED and (said := labelled(faces, numbers, tags)):
        return Text.assemble(" (", Text(", ").join(said), ")")
    return Text(" ").join([Text(), *short(faces, numbers, tags)]) if form is Form.SHORT else Text()


def key(faces: Faces, numbers: Sequence[Number], form: Form) -> str:
    """How to read some numbers that are on the table, and where the cards' texts are."""
    prices = "/".join(dict.fromkeys(each.name for each in numbers if each.is_price))
    together = "/".join(faces.names.companions) * any(each.name in faces.names.companions for each in numbers)
    shape = f"{prices and f'({prices})'} {together}".strip() if form is Form.SHORT else ""
    changed = form is not Form.NAME and any(each.change for each in numbers)
    return " · ".join(filter(None, [shape, "* changed" * changed, "`cards` reads them"]))
