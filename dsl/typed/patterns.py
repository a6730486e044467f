"""What a combination asks of its cards. A `Slot` is the place of a term among those that its `Match` is given."""

from enum import Enum, auto

from cardwright.dsl.records import record

Slot = int


@record
class Facet:
    """Something about each card, such as its suit, as one whole number or several: its keys."""

    term: Slot  # about the match's variable: a number, or values of an attribute
    keys: tuple[int, ...] | None  # by value, for an attribute
    lowest: int
    highest: int
    also: tuple[int, int] | None = None  # cards with the first key have the second too, as an Ace may be low or high
    circular: bool = False  # a row may go on from the highest key to the lowest


@record
class Wild:
    cards: Slot
    most: Slot
    natural: Slot  # the fewest cards that are not wild


@record
class Bunch:
    """Some cards of a kind."""

    least: Slot
    most: Slot
    among: Slot
    wild: Wild
    different: tuple[Facet, ...] = ()
    row: Facet | None = None
    width: int = 1  # how many it takes of each key of the row
    total: tuple[Facet, Slot] | None = None


@record
class Alike:
    facet: Facet
    wild: Wild
    inner: "Pattern"


@record
class Parts:
    """Each of these, with no card in two. No two parts have a key in common, of the facets in `apart`."""

    parts: tuple["Pattern", ...]
    apart: tuple[Facet, ...]
    wild: Wild


@record
class Several:
    """The same, with one part `least` to `most` times."""

    part: "Pattern"
    least: Slot
    most: Slot
    apart: tuple[Facet, ...]
    wild: Wild


@record
class AnyOf:
    choices: tuple["Pattern", ...]


Pattern = Bunch | Alike | Parts | Several | AnyOf


@record
class Ranking:
    """A ranked hand is one number: its class, then a digit for each card that counts, then what breaks a tie.

    A digit is 0 for no card, 1 for one that is put below the lowest, and else 2 more than its key above the lowest.
    """

    classes: tuple[str, ...]  # lowest first; class 0 is none of them
    size: int
    lowest: int  # key
    ties: int
    labels: tuple[str, ...]  # by digit; the last is for a card that is put above the highest

    @property
    def base(self) -> int:
        return len(self.labels)

    @property
    def unit(self) -> int:
        """What one class is worth."""
        return int(self.base**self.size) * self.ties

    def words(self, number: int) -> str:
        """As in `two pair (King, Nine, Four)`."""
        place, digits = divmod(number, self.unit)
        if not number or not 0 <= place <= len(self.classes):
            return "nothing" if not number else str(number)
        found = (digits // self.ties // self.base**at % self.base for at in reversed(range(self.size)))
        heights = ", ".join(dict.fromkeys(self.labels[each] for each in found if 0 < each < len(self.labels)))
        name = self.classes[place - 1].replace("-", " ") if place else "nothing"
        return f"{name} ({heights})" if heights else name


class Question(Enum):
    IS = auto()  # all of the cards together make one
    ANY = auto()
    COUNT = auto()
    SIZE = auto()  # of the largest
    CARDS = auto()  # those that are in any
    LEFTOVERS = auto()  # of the best way to make several, with no card in two
    BEST = auto()  # one of those several
    RANK = auto()


@record
class Search:
    question: Question
    patterns: tuple[Pattern, ...]  # one; or a ranking's classes, the best first
    longest: bool = False  # only the largest count
    on_top: bool = False  # only the top so many cards of a pile count
    measures: tuple[Facet, ...] = ()  # what a leftover costs; or what a ranking goes by, and what breaks its ties
    ranking: Ranking | None = None
