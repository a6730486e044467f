"""The types of the language, and the named things that hold a value: variables, zones and tracks."""

from collections.abc import Iterable
from dataclasses import field
from typing import Literal

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.records import node, record
from cardwright.dsl.typed.deck import Attribute
from cardwright.dsl.typed.patterns import Ranking

Owner = Literal["shared", "player", "team", "card", "pile"]
TURNED = "turned up"  # the track that holds the cards that lie face up in face-down zones
SPARE = "spare faces"  # the zone of the faces that no die shows. No game's own name has a space


@record
class Type:
    kind: Literal["number", "condition", "cards", "players", "values", "either"]
    one: bool = False  # a set that never has more than one member
    attribute: Attribute | None = None  # whose values
    ranking: Ranking | None = field(default=None, compare=False)  # of a number that is told in words

    @property
    def is_set(self) -> bool:
        return self.kind not in ("number", "condition", "either")

    @property
    def is_piles(self) -> bool:
        return self.attribute is not None and self.attribute.of_piles

    def holding(self, *, one: bool) -> "Type":
        return Type(self.kind, one and self.is_set, self.attribute, self.ranking)

    def like(self, other: "Type") -> bool:
        return self.kind == other.kind and self.attribute is other.attribute


NUMBER, CONDITION = Type("number"), Type("condition")
CARD, CARDS = Type("cards", True), Type("cards")
PLAYER, PLAYERS = Type("players", True), Type("players")
EITHER = Type("either")  # cards and players together


@node
class Var:
    name: str
    type: Type
    exact: bool = False  # always has exactly one member
    picked: bool = False  # an action's pick, which an answer to the action may read
    secret: bool = False
    grown: bool = False  # made by `let` for one member, and since `set`, perhaps to more


@record
class Row:
    """What makes a zone several piles for each of its owners."""

    piles: Attribute  # all of them, owner by owner
    size: int  # how many each owner has
    lines: int  # on a table


@node
class Zone:
    name: str
    owner: Owner
    face_up: bool
    ordered: bool
    played_from: bool
    start: int  # the cards that it starts with
    span: Span
    dealt: tuple[int, ...] = ()  # the cards that each owner's pile starts with
    row: Row | None = None

    @property
    def size(self) -> int:
        """How many piles each owner has."""
        return self.row.size if self.row else 1

    @property
    def at_first(self) -> int:
        """The cards that are in any of its piles before the setup."""
        return self.start | sum(self.dealt)


@node
class Track:
    name: str
    owner: Owner
    type: Type
    start: int
    secret: bool
    guess: tuple[int, int]  # the range of a secret number
    span: Span
    row: Zone | None = None  # whose piles have it


def numbers_on_cards(places: Iterable[Zone | Track], cards: int) -> int:
    """The only part of a state that can be far larger than the file that asks for it."""
    return cards * sum(limits.PILE if isinstance(each, Zone) else 1 for each in places if each.owner == "card")
