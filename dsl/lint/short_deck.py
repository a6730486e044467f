"""The warning of a deal that takes more cards than its zone can hold."""

from cardwright.dsl.diagnostics import Report
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.effects import MoveCards
from cardwright.dsl.typed.nodes import (
    Act,
    Body,
    Checked,
    ForEach,
    Group,
    If,
    Repeat,
    Settle,
    Statement,
    TakeTurns,
    walk,
)
from cardwright.dsl.typed.ops import NowOp, PartOp
from cardwright.dsl.typed.terms import Const, Now, PartOf, Pile, Random
from cardwright.dsl.typed.types import Zone


def warn_of_short_decks(game: Checked, report: Report) -> None:
    phases = tuple(statement for phase in game.phases for statement in phase.body)
    _Dealer(game, report).deal(game.setup + game.before_round + phases, 1)


class _Dealer:
    """Follows the moves that are certain, keeping the most that each shared zone or starting deck can hold."""

    def __init__(self, game: Checked, report: Report) -> None:
        self.game, self.report = game, report
        self.most: dict[Zone, int] = {zone: zone.at_first.bit_count() for zone in game.zones.values()}
        self.taken: dict[Zone, int] = dict.fromkeys(self.most, 0)
        settling = walk(game.settling)
        # One of each is enough to tell which zones may have been filled between effects.
        self.settling: list[Statement] = [
            *{each.to.zone: each for each in settling if isinstance(each, MoveCards)}.values()
        ]
        self.settling += [each for each in settling if isinstance(each, Act)][:1]

    def deal(self, body: Body, times: int) -> None:
        for statement in body:
            match statement:
                case Group():
                    self.deal(statement.body, times)
                case If(Const(holds)):
                    self.deal(statement.body if holds else statement.otherwise, times)
                case ForEach(members=Const(among)):
                    self.deal(statement.body, times * among.bit_count())
                case ForEach(members=Now(NowOp.EVERYONE)):
                    self.deal(statement.body, times * self.game.players)
                case Repeat(Const(count) as limit) if limit.type.kind == "number":
                    self.deal(statement.body, times * max(0, count))
                case MoveCards():
                    self._move(statement, times)
                case _:
                    inner = walk((statement,))
                    inner += self.settling if any(isinstance(each, Settle) for each in inner) else ()
                    anything = any(isinstance(each, Act | TakeTurns) for each in inner)
                    filled = [each.to.zone for each in inner if isinstance(each, MoveCards)]
                    for zone in self.most if anything else filled:
                        self._fill(zone)

    def _fill(self, zone: Zone) -> None:
        self.most[zone], self.taken[zone] = len(self.game.deck.names), 0

    def _move(self, move: MoveCards, times: int) -> None:
        match move.cards:
            case PartOf(PartOp.TOP | PartOp.BOTTOM, Pile(zone), amount) | Random(Pile(zone), amount) if (
                zone.owner == "shared" or zone.dealt
            ):
                self.taken[zone] += max(0, terms.known(amount) or 0) * times
                if self.taken[zone] > self.most[zone]:
                    problem = (
                        f"with {self.game.players} players this deals {self.taken[zone]} cards in all, "
                        f'and "{zone.name}" has {self.most[zone]}'
                    )
                    self.report.warn(move.span, "short-deck", problem, "deal fewer, or add cards")
                    self.taken[zone] = -(10**9)  # one warning is enough
        self._fill(move.to.zone)
