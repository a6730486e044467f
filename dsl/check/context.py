"""What the checker knows while it reads one game, and what a line can see where it stands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NoReturn

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Report, Span
from cardwright.dsl.merge.merged import Merged, Rule
from cardwright.dsl.records import record
from cardwright.dsl.spelling import did_you_mean, fold, nearest
from cardwright.dsl.syntax.tree import Expr, Line, Name, Phrase
from cardwright.dsl.typed import build
from cardwright.dsl.typed.deck import Deck
from cardwright.dsl.typed.patterns import Search
from cardwright.dsl.typed.terms import Pile, Term, parts
from cardwright.dsl.typed.types import Owner, Track, Type, Var, Zone

_MOST_STRAYS = 1000  # far more than are ever shown; each costs a search of all the verbs


class Skip(Exception):
    """The rest of this line cannot be checked. The reason has been reported."""


def carry_on() -> suppress:
    return suppress(Skip)


@record
class Scope:
    me: Term | None = None
    names: dict[str, Term | None] = field(default_factory=dict)  # None for a name whose own line had a mistake
    rule: Rule | None = None
    chance: bool = False  # `random` may be used
    use: Name | None = None  # inside a value: where the outermost value was used
    asked: set[str] = field(default_factory=set)  # gains "me" and "card" when a line reads them

    @staticmethod
    def about(me: Var, card: Var) -> "Scope":
        """For a line that may speak of any player and any card."""
        return Scope(build.read(me), {"card": build.read(card)})

    def naming(self, key: str, term: Term | None) -> "Scope":
        return replace(self, names=self.names | {key: term})

    def local(self, key: str) -> Term:
        """What one of its `names` stands for."""
        self.asked.add(key)
        if (term := self.names[key]) is None:
            raise Skip
        return term

    def of_a_value(self, use: Name | None = None) -> "Scope":
        """What the line of a value that is used here can see: the player and the card, and no other name."""
        card = {"card": self.names["card"]} if "card" in self.names else {}
        return Scope(self.me, card, use=self.use or use, asked=self.asked)


ExprChecker = Callable[[Expr, Scope], Term]


@record
class Bearers:
    """The cards that have an ability, and the zone that its opening line names."""

    cards: int
    zone: Zone | None


@record
class Change:
    """What is added to a number, for the player and the card whose number is being read."""

    amount: Term
    player: Var
    card: Var

    @cached_property
    def size(self) -> int:
        """It is written out anew wherever the number is read."""
        return sum(1 for _ in parts(self.amount))


@record
class Counting:
    """A `count … as` line: the cards that it is about just now, and what each of them counts as."""

    cards: Term
    value: Term  # over `card`
    card: Var

    def value_for(self, card: Term) -> Term:
        return build.substitute(self.value, {self.card: card})

    @cached_property
    def size(self) -> int:
        return sum(1 for term in (self.cards, self.value) for _ in parts(term))


@dataclass
class Context:
    merged: Merged
    report: Report
    players: int
    deck: Deck
    teams: int = 0
    eliminates: bool = False
    zones: dict[str, Zone] = field(default_factory=dict)
    tracks: dict[str, Track] = field(default_factory=dict)
    phases: list[str] = field(default_factory=list)
    verbs: dict[str, str] = field(default_factory=dict)  # of actions and reactions
    words: dict[str, str] = field(default_factory=dict)  # every word that can start a move
    changes: dict[str, list[tuple[Rule, Line]]] = field(default_factory=dict)  # by the name that they change
    aimed_changes: dict[str, list[tuple[Rule, Line]]] = field(default_factory=dict)  # with `of`, or of cards
    worked_out: dict[tuple[str, ...], Change] = field(default_factory=dict)
    counted_as: dict[str, tuple[Counting, ...]] = field(default_factory=dict)  # by attribute
    bearers: dict[Rule, Bearers] = field(default_factory=dict)
    refills: dict[Zone, Phrase] = field(default_factory=dict)
    places: Track | None = None  # the finishing places, if a rule gives any
    settles: bool = False  # something runs between effects
    bookkeeping: set[str] = field(default_factory=set)
    tokens: list[tuple[Term, Span]] = field(default_factory=list)
    checks: dict[Rule, Term] = field(default_factory=dict)
    searches: set[Search] = field(default_factory=set)
    counted: set[str] = field(default_factory=set)  # the cards' numbers that some line has read
    used: set[str] = field(default_factory=set)  # the definitions that some line has named
    assignable: set[Var] = field(default_factory=set)  # made by `let`
    meanings: dict[Var, list[Term]] = field(default_factory=dict)  # what `let` names and arguments have been given
    expanding: list[str] = field(default_factory=list)
    strays: int = 0  # times that a rule has named an unknown verb
    pieces: int = 0
    depth: int = 0

    def fail(self, span: Span, code: str, problem: str, fix: str = "") -> NoReturn:
        self.report.error(span, code, problem, fix)
        raise Skip

    def the_player(self, name: Name, scope: Scope) -> Term:
        """Whom a name such as `score` is about, where it does not say."""
        if scope.me is None:
            at, fix = scope.use or name, "name a player, or put this under `as each player`"
            self.fail(at.span, "no-player", f'"{at.text}" is about a player, and nobody is acting here', fix)
        scope.asked.add("me")
        return scope.me

    def the_card(self, name: Name, scope: Scope) -> Term:
        """Which card a name such as `rank` is about, where it does not say."""
        if "card" not in scope.names:
            at = scope.use or name
            fix = f"say which, as in `target's {at.text}`"
            self.fail(at.span, "no-card", f'"{at.text}" is about a card, and there is none here', fix)
        return scope.local("card")

    @property
    def sides(self) -> int:
        """The teams, or the players if each plays alone."""
        return self.teams or self.players

    def owners(self, owner: Owner) -> int:
        """How many owners a zone or a track has: the table counts as one, and cards and piles as none."""
        return {"shared": 1, "player": self.players, "team": self.sides}.get(owner, 0)

    def add_hidden_track(self, name: str, owner: Owner, type: Type, span: Span) -> Track:
        """One that the checker needs, and that nobody sees. Its name has a space, as no game's own name can."""
        self.tracks[name] = Track(name, owner, type, 0, False, (0, 1), span)
        self.bookkeeping.add(fold(name))
        return self.tracks[name]

    @contextmanager
    def deeper(self, span: Span) -> Iterator[None]:
        self.pieces += 1
        if self.pieces > limits.EXPANSION:
            self.report.error(span, "too-large", "written out in full, these values and procedures are too large")
            self.report.stop_if_failed()
        if self.depth > 4 * limits.NESTING or len(self.expanding) > limits.NESTING:
            self.fail(span, "too-deep", f"values and procedures use one another more than {limits.NESTING} deep here")
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1

    @contextmanager
    def inside(self, name: Name, key: str = "") -> Iterator[None]:
        """Write out a value or a procedure."""
        if (key or name.key) in self.expanding:
            self.fail(
                name.span, "circular", f'"{name.text}" is made out of itself', "to do a thing again, use `repeat`"
            )
        self.used.add(name.key)
        self.expanding.append(key or name.key)
        try:
            yield
        finally:
            self.expanding.pop()

    @contextmanager
    def before_play(self) -> Iterator[None]:
        """Check what has to be known beforehand. Nobody is out yet, and every card counts as what is printed on it."""
        eliminates, self.eliminates = self.eliminates, False
        counted_as, self.counted_as = self.counted_as, {}
        try:
            yield
        finally:
            self.eliminates, self.counted_as = eliminates, counted_as

    def verb_exists(self, verb: Name, known: dict[str, str], also: tuple[str, ...] = ()) -> bool:
        """A rule about a verb that the game has lost goes dormant; a near miss is a mistake."""
        if verb.key in known or verb.key in also:
            return True
        self.strays += 1
        if self.strays > _MOST_STRAYS:
            return False
        removed = any(name.key == verb.key for rule in self.merged.removed_rules for name in rule.names)
        choices = [*known.values(), *also]
        if not removed and nearest(verb.text, choices):
            problem = f'there is no move called "{verb.text}"'
            self.report.error(verb.span, "unknown-verb", problem, did_you_mean(verb.text, choices))
        else:
            self.report.warn(verb.span, "dormant", f'this game has no "{verb.text}", so nothing comes of naming it')
        return False


def describe(type: Type, term: Term | None = None) -> str:
    """A type in a designer's words."""
    if isinstance(term, Pile):
        return "a pile of cards"
    if type.attribute and type.is_piles:
        return f'{"a pile" if type.one else "piles"} of "{type.attribute.name}"'
    if type.attribute:
        return f"a {type.attribute.name}" if type.one else f"several {type.attribute.name}s"
    return {
        "number": "a number",
        "condition": "a condition (true or false)",
        "cards": "a card" if type.one else "cards",
        "either": "a card or a player",
        "players": "a player" if type.one else "players",
    }[type.kind]
