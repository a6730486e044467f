"""Typed rules: one game for one number of players, with every value and procedure written out where it is used."""

from dataclasses import field, replace
from typing import Literal, assert_never

from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.dsl.merge.merged import Definition, Merged, Rule
from cardwright.dsl.records import node
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.tree import Text
from cardwright.dsl.typed.deck import Card, Deck
from cardwright.dsl.typed.effects import Effect
from cardwright.dsl.typed.patterns import Search
from cardwright.dsl.typed.terms import Match, Pile, Read, Term
from cardwright.dsl.typed.types import Track, Var, Zone


@node
class Value:
    """A value, kind or setting, for reading from outside. Its term is over the variables `me` and `card`."""

    name: str
    form: str
    term: Term
    me: Var
    card: Var
    span: Span


@node
class Pick:
    """One argument of a move: one member of `pool`, `least` to `most` of its cards, or a number in that range."""

    form: Literal["one", "some", "number"]
    var: Var
    pool: Term | None
    least: Term | None
    most: Term | None
    span: Span
    source: Term | None = None  # where a played card has to be
    sought: Match | None = None  # the combination that several cards have to make

    @property
    def ends(self) -> list[Term]:
        return [end for end in (self.least, self.most) if end is not None]

    @property
    def fits(self) -> Term | None:
        return self.sought and replace(self.sought, cards=Read(self.var, type=self.var.type))

    @property
    def terms(self) -> list[Term]:
        return [term for term in (self.pool, self.source, self.sought, *self.ends) if term is not None]


@node
class Condition:
    term: Term  # true when the move is allowed
    rule: Rule
    spans: tuple[Span, ...]
    forbids: bool = False  # it comes from a standing rule, and `spans` are what must not all hold
    only_while: tuple[Zone, int] | None = None  # it holds unless one of these cards lies in this zone


@node
class Option:
    """A kind of move: a verb, its picks and its conditions."""

    verb: str
    rule: Rule
    me: Var
    picks: tuple[Pick, ...]
    conditions: tuple[Condition, ...]
    span: Span

    @property
    def terms(self) -> list[Term]:
        """All that decides which of its moves are legal."""
        offers = [term for pick in self.picks for term in pick.terms]
        return [*offers, *(condition.term for condition in self.conditions)]


@node
class Let:
    """Gives a variable its first value, for the rest of the body that holds this."""

    var: Var
    term: Term
    span: Span


@node
class If:
    condition: Term
    body: "Body"
    otherwise: "Body"
    span: Span


@node
class ForEach:
    var: Var
    members: Term
    body: "Body"
    span: Span
    first: Term | None = None  # players are taken from this one on, in the direction of play


@node
class Repeat:
    """Until a condition holds, or a number of times, by the type of `limit`."""

    limit: Term
    body: "Body"
    span: Span


@node
class Group:
    """A procedure's lines, or a rule's effect."""

    body: "Body"
    span: Span
    rule: Rule | None = None
    shared: bool = False  # triggers that stand, as this very object, in many actions that have the same variables
    this: Var | None = None  # the card whose ability the rule is


@node
class Choose:
    """`who` decides, and the option's one pick is set for the rest of the body that holds this."""

    who: Term
    option: Option
    span: Span
    also: Option | None = None  # the players, where the choice is a card or a player; the pick not made is empty

    @property
    def options(self) -> tuple[Option, ...]:
        return (self.option, self.also) if self.also else (self.option,)


@node
class Act:
    who: Term
    verbs: frozenset[str] | None
    source: Pile | None  # the zone to play from, in place of the usual ones
    chosen: Var
    once_chosen: "Body"
    otherwise: "Body | None"
    span: Span


@node
class AtOnce:
    """All of `members` make `decision` unseen. Then, for each as `var`, it takes effect and `body` follows."""

    var: Var
    members: Term
    decision: Choose | Act
    body: "Body"
    span: Span


@node
class TakeTurns:
    first: Term | None
    until: Term
    span: Span


@node
class Settle:
    """Run the game's `settling`."""

    span: Span


Statement = Effect | Settle | Let | If | ForEach | Repeat | Group | Choose | Act | AtOnce | TakeTurns
Body = tuple[Statement, ...]


@node
class Answering:
    """What makes an action a reaction."""

    verbs: frozenset[str]
    actor: Var
    inherited: tuple[tuple[Var, str], ...]  # each with the name of the answered move's pick that it stands for
    decline: Option  # its conditions say who is asked


@node
class Action:
    option: Option
    before: Body
    effect: Body
    after: Body
    answering: Answering | None

    @property
    def whole(self) -> Body:
        return self.before + self.effect + self.after


@node
class Sight:
    """For each player as `me`: while `condition` holds, `audience` sees `cards`."""

    rule: Rule
    me: Var
    condition: Term
    cards: Term
    audience: Term


@node
class Watch:
    """Every move adds the cards that enter a zone, or that leave it, to a track with the same owners."""

    zone: Zone
    entering: bool
    waiting: Track


@node
class Phase:
    name: str
    body: Body


@node
class Given:
    place: Zone | Track | Literal["turn", "phase"]
    owner: int  # a seat, a team or a card
    values: tuple[int, ...]  # a zone's sets of cards, top first; else one number or mask
    span: Span


@node
class ExampleStep:
    form: Literal["moves", "refuse", "expect"]
    span: Span
    moves: tuple[Text, ...] = ()
    chance: tuple[Text, ...] = ()
    term: Term | None = None


@node
class Example:
    title: Text
    givens: tuple[Given, ...]
    steps: tuple[ExampleStep, ...]


@node
class Checked:
    merged: Merged
    players: int
    teams: int  # 0 when each plays alone; seat s is in team s mod teams
    deck: Deck
    cards: dict[str, Card]  # by their words, folded
    numbers: dict[str, Value]  # the cards' numbers that matter, as they stand in play
    counted_as: dict[str, Value]  # the attributes that can count as something else, as they stand for a card
    bookkeeping: frozenset[str]  # the names, folded, that no table or log shows
    zones: dict[str, Zone]  # the first is `out-of-play`
    tracks: dict[str, Track]
    values: dict[str, Value]
    settings: tuple[Definition, ...]
    move_limit: int
    setup: Body
    before_round: Body
    phases: tuple[Phase, ...]  # none when the game is just turns
    after_round: Body
    turn_player: Var
    turn: Body
    sitting_out: Term  # the players who are in the game, but have no turns or actions for now
    settling: Body  # the checks and the triggers that run between effects
    watches: tuple[Watch, ...]
    endings: Body
    sights: tuple[Sight, ...]
    actions: tuple[Action, ...]
    examples: tuple[Example, ...]  # those for this number of players
    bearers: dict[Rule, int]  # for each ability, the cards that have it
    tokens: tuple[tuple[Term, Span], ...]  # what each `make` makes
    checks: dict[Rule, Term]  # the condition of each `whenever`
    searches: frozenset[Search]  # for combinations
    wording: dict[Span, str] = field(repr=False)
    used: frozenset[str]  # the definitions that some rule reaches
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def sides(self) -> int:
        """The teams, or the players if each plays alone. Seat s is on side s modulo this."""
        return self.teams or self.players

    @property
    def flow(self) -> Body:
        """The setup and the round."""
        phases = tuple(statement for phase in self.phases for statement in phase.body)
        return self.setup + self.before_round + phases + self.after_round

    @property
    def statements(self) -> list[Statement]:
        """Every statement of the game, however deep."""
        moves = tuple(statement for action in self.actions for statement in action.whole)
        return walk(self.flow + self.turn + self.settling + self.endings + moves)

    @property
    def without_dice(self) -> dict[str, Card]:
        """`cards`, but for the faces of dice."""
        sides = set(map(fold, self.deck.sides))
        return {key: card for key, card in self.cards.items() if key not in sides}

    def card_at(self, index: int) -> Card:
        return self.cards[fold(self.deck.names[index])]

    def unlisted(self, name: str) -> bool:
        """Whether a track, a value, a zone or an attribute is bookkeeping, which no table or log shows."""
        return fold(name) in self.bookkeeping

    def say(self, text: Text) -> str:
        """A sentence or a line of the game card, with its settings filled in."""
        return self.wording.get(text.span, text.text)


def bodies(statement: Statement) -> tuple[Body, ...]:
    match statement:
        case If():
            return statement.body, statement.otherwise
        case Act():
            return statement.once_chosen, statement.otherwise or ()
        case AtOnce():
            return ((statement.decision, *statement.body),)
        case ForEach() | Repeat() | Group():
            return (statement.body,)
        case Let() | Choose() | TakeTurns() | Settle():
            return ()
        case _ if isinstance(statement, Effect):
            return ()
        case _:
            assert_never(statement)


def walk(body: Body) -> list[Statement]:
    """Every statement of a body, however deep, in the order written. Shared lines come once."""
    found, waiting, shared = [], list(reversed(body)), set()
    while waiting:
        statement = waiting.pop()
        if isinstance(statement, Group) and statement.shared:
            if statement in shared:
                continue
            shared.add(statement)
        found.append(statement)
        for inner in reversed(bodies(statement)):
            waiting += reversed(inner)
    return found


def decides(body: Body) -> bool:
    """Whether running it can wait on a player."""
    return any(isinstance(statement, Choose | Act | TakeTurns) for statement in walk(body))
