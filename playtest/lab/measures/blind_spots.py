"""Moves that bots misjudge, found in the rules: a bot never asks why another player made a move."""

from collections.abc import Iterable, Iterator

from cardwright.dsl.typed import queries, terms
from cardwright.dsl.typed.effects import Announce, Eliminate, Exchange, MoveCards, Reveal, Store, Tell, Verdict
from cardwright.dsl.typed.hidden import hidden_reads
from cardwright.dsl.typed.nodes import Action, Checked, Group, If, Statement, walk
from cardwright.dsl.typed.ops import NowOp
from cardwright.dsl.typed.terms import Pile, Stored, Term
from cardwright.playtest.lab.report import Underrated


def underrated(rules: Checked) -> list[Underrated]:
    bluffs, hints = _titles([*_claims(rules), *_bets(rules)]), _titles(_hints(rules))
    declared = any(block.palette.id == "bluffing" for block in rules.merged.blocks)
    found = [Underrated("bluffs", bluffs)] if rules.sides > 1 and (bluffs or declared) else []
    return found + ([Underrated("hints", hints)] if hints else [])


def resignations(rules: Checked) -> list[str]:
    """The moves that are always there and do nothing but lose. Random play soon takes one."""
    return _titles(action for action in rules.actions if _resigns(rules, action))


def _titles(actions: Iterable[Action]) -> list[str]:
    return list(dict.fromkeys(action.option.rule.title.text for action in actions))


def _claims(rules: Checked) -> Iterator[Action]:
    """A move that is part secret and part said aloud, or that a rival may challenge by a look at what is hidden."""
    challenged = {
        verb
        for action in rules.actions
        if action.answering and not _picks_cards(action)
        if any(isinstance(each, If) and _is_private(each.condition) for each in walk(action.effect))
        for verb in action.answering.verbs
    }
    for action in rules.actions:
        picks = action.option.picks
        said = any(not pick.var.secret and pick.var.type.kind in ("values", "number") for pick in picks)
        if action.option.verb in challenged or (said and any(pick.var.secret for pick in picks)):
            yield action


def _bets(rules: Checked) -> Iterator[Action]:
    """A move that only raises a public stake which bears on the next move, in a game that comes to a showdown."""
    plain = [action for action in rules.actions if not _picks_cards(action)]
    judging = walk(rules.flow + rules.endings + tuple(each for action in plain for each in action.whole))
    if not any(_is_showdown(each) for each in judging):
        return
    for action in plain:
        others = (term for other in plain if other is not action for term in other.option.terms)
        heeded = {part.track for term in others for part in terms.parts(term) if isinstance(part, Stored)}
        stakes = [each for each in walk(action.effect) if isinstance(each, Store) and each.track in heeded]
        if not _moves_cards(action) and any(_is_stake(each, action) for each in stakes):
            yield action


def _is_stake(store: Store, action: Action) -> bool:
    """A public number that is the player's own, or that they name."""
    named = any(pick.var in store.value.free for pick in action.option.picks)
    return store.track.type.kind == "number" and not store.track.secret and (named or store.track.owner != "shared")


def _is_showdown(statement: Statement) -> bool:
    return isinstance(statement, Reveal | Verdict | Eliminate) and any(map(_is_private, queries.terms_of(statement)))


def _is_private(term: Term) -> bool:
    """Whether it looks at a player's own hidden cards or secret track."""
    return any(
        (isinstance(part, Pile) and part.zone.owner in ("player", "team") and not part.zone.face_up)
        or (isinstance(part, Stored) and part.track.secret)
        for part in hidden_reads(term)
    )


def _hints(rules: Checked) -> Iterator[Action]:
    """Among players who can win together: a move that tells a fact, or that does nothing but show or say something."""
    everyone = (1 << rules.players) - 1
    together = any(
        isinstance(each, Verdict) and each.wins and _is_everyone(each.players, everyone) for each in rules.statements
    )
    if rules.sides == rules.players and not (together and rules.players > 1):
        return
    for action in rules.actions:
        done = walk(action.effect)
        shows = any(isinstance(each, Reveal | Announce) for each in done) and not _moves_cards(action)
        if shows or any(isinstance(each, Tell) for each in done):
            yield action


def _is_everyone(players: Term, everyone: int) -> bool:
    return players.declared is NowOp.EVERYONE.value or terms.known(players) == everyone


def _picks_cards(action: Action) -> bool:
    return any(pick.var.type.kind in ("cards", "either") for pick in action.option.picks)


def _moves_cards(action: Action) -> bool:
    return any(isinstance(each, MoveCards | Exchange) for each in walk(action.effect))


def _resigns(rules: Checked, action: Action) -> bool:
    option = action.option
    if action.answering or option.picks or any(not each.forbids for each in option.conditions):
        return False
    match [each for each in walk(action.effect) if not isinstance(each, Group | Announce)]:
        case [Verdict(wins, players)]:
            by_seat = option.me in players.free and not any(isinstance(x, Pile | Stored) for x in terms.parts(players))
            return by_seat and not (wins and terms.is_read(players, option.me))
        case [Eliminate(players)]:  # with a payoff, leaving in time may be the way to win
            return terms.is_read(players, option.me) and "payoff" not in rules.values
    return False
