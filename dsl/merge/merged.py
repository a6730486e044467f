"""A whole game as written: its file merged with what it remixes and the library blocks that it uses."""

from cardwright.blocks.palette import PaletteBlock
from cardwright.dsl.cardlist.entry import CardEntry
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.records import node, record
from cardwright.dsl.source import Source
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.card_words import key_for
from cardwright.dsl.syntax.tree import Expr, Line, Name, Text

DEFINITIONS = ("zone", "track", "kind", "value", "value_of", "setting", "procedure", "combination", "ranking")


@node
class Block:
    palette: PaletteBlock
    title: Text | None
    span: Span


@record
class Ability:
    """What makes a rule a card's own, or that of all the cards of an `every` section."""

    card: Text | None
    among: Expr | None  # with neither, it is every card's
    place: Expr | None = None  # the zone that its opening line names
    mine: bool = False  # its moment is the holder's own turn or move, and not anyone's
    opening: str = ""  # tells it from the other abilities of its title


@node
class Rule:
    """`KIND names "Title"` and the lines under it. The kind of a standing rule is `rule`."""

    kind: str
    names: tuple[Name, ...]
    title: Text
    lines: tuple[Line, ...]
    span: Span
    block: Block | None  # None for a rule of the table
    ability: Ability | None = None

    @property
    def sort(self) -> str:
        """A rule replaces the one with the same sort and title."""
        return self.ability.opening if self.ability else self.kind

    @property
    def card_key(self) -> str | None:
        """The card under whose `card` section it stands."""
        return key_for(self.ability.card.text) if self.ability and self.ability.card else None

    @property
    def sentences(self) -> tuple[Text, ...]:
        return tuple(line.text(0) for line in self.lines if line.form == "says")


@node
class Definition:
    """Something that has a name."""

    name: Name
    line: Line
    block: Block | None

    @property
    def form(self) -> str:
        """One of the DEFINITIONS. `value_of` is a value with parts."""
        return self.line.form

    @property
    def parameters(self) -> list[Name]:
        """Of a procedure, or of a value with parts."""
        declared = self.line.parts[1 : -1 if self.form == "value_of" else None : 2]
        return [tree.names(part)[0] for part in declared if part is not None]

    @property
    def usage(self) -> str:
        """Of a value with parts, as in `worth of (pile)`."""
        return self.line.span.part(self.name.span.column, self.line.expr(-2).span.end).text


@record
class Need:
    """A name that a block expects the game to give."""

    name: Name
    type: Name
    question: Text
    block: Block
    defaulted: bool  # the game did not give it, so the block's default stands


@record
class Players:
    fewest: int
    most: int
    wording: Text | None  # such as "4 players in two teams"
    span: Span


@record
class Merged:
    source: Source
    title: Text
    card: dict[str, tuple[Text, ...]]  # by the labels of CARD_LABELS
    players: Players
    cards: Line | None
    card_lists: tuple[Line, ...]
    card_steps: tuple[CardEntry | Line, ...]  # what builds the deck further, after the lines under `cards`
    bookkeeping: tuple[Name, ...]
    teams: Line | None
    round: Line | None
    blocks: tuple[Block, ...]
    definitions: dict[str, Definition]
    rules: tuple[Rule, ...]  # in the order in which they run
    needs: tuple[Need, ...]
    examples: tuple[Line, ...]  # the file's own: a remix does not inherit them
    canvas: tuple[Line, ...]  # the lines under `canvas`
    removed_rules: tuple[Rule, ...]
    removed_definitions: dict[str, Definition]

    def form_of(self, key: str) -> str | None:
        """What the game defines a name as, if it does."""
        return self.definitions[key].form if key in self.definitions else None

    def defaulted(self, key: str) -> Need | None:
        """The need whose default gave the game this name, if one did."""
        return next((each for each in self.needs if each.name.key == key and each.defaulted), None)

    def names_of(self, form: str) -> list[str]:
        """As they were written, for the definitions of one form."""
        return [each.name.text for each in self.definitions.values() if each.form == form]
