"""The secrets that a term depends on, beside hidden cards: secret tracks and secret picks, also by way of `let`."""

from collections.abc import Iterator

from cardwright.dsl.lint.survey import Survey
from cardwright.dsl.typed import build
from cardwright.dsl.typed.effects import Assign, MoveCards, Reveal
from cardwright.dsl.typed.nodes import Action, ForEach, Let, walk
from cardwright.dsl.typed.ops import UnaryOp
from cardwright.dsl.typed.terms import Pile, Read, Stored, Term, Unary
from cardwright.dsl.typed.types import Var

Secret = Stored | Read


class Secrets:
    def __init__(self, survey: Survey) -> None:
        self.survey, game = survey, survey.game
        # Each secret pick, with the player who made it; None for one that an answer only hears of.
        self.picks: dict[Var, Var | None] = {
            pick.var: option.me for option in survey.options for pick in option.picks if pick.var.secret
        }
        self.opened = self._opened()
        unheard = {
            (action.option.verb, pick.var.name)
            for action in game.actions
            for pick in action.option.picks
            if pick.var.secret and not (pick.var in self.opened and self._shown_first(action, pick.var))
        }
        for answering in (action.answering for action in game.actions if action.answering):
            for var, name in answering.inherited:
                if any((verb, name) in unheard for verb in answering.verbs):
                    self.picks[var] = None
        self.carried: dict[Var, dict[Secret, None]] = {}
        self.exist = bool(self.picks) or any(track.secret for track in game.tracks.values())
        if self.exist:
            self._follow_names()

    def _opened(self) -> set[Var]:
        """The names of cards that their own rule goes on to show, so that they are no secret for long."""
        survey = self.survey
        reveals = [(each, site) for each, site in survey.effects(Reveal) if not isinstance(each.audience, Read)]
        turned_up = {(site.rule, each.cards.zone) for each, site in reveals if isinstance(each.cards, Pile)}
        shown = [each.cards for each, _ in reveals]
        for move, site in survey.effects(MoveCards):
            if len(survey.sight[move.to.zone]) == 2 or (site.rule, move.to.zone) in turned_up:
                shown.append(move.cards)
        return {var for cards in shown for var in cards.free if var.type.kind == "cards"}

    @staticmethod
    def _shown_first(action: Action, pick: Var) -> bool:
        """Whether it is a `before` rule that lays a pick down or shows it, ahead of any answer."""
        return any(isinstance(each, Reveal | MoveCards) and pick in each.cards.free for each in walk(action.before))

    def _follow_names(self) -> None:
        """A name carries the secrets of all that it is given, and of the conditions under which it is changed."""
        givens: list[tuple[Var, tuple[Term, ...]]] = []
        for site in self.survey.sites:
            if isinstance(site.statement, Let):
                givens.append((site.statement.var, (site.statement.term,)))
            elif isinstance(site.statement, ForEach):
                givens.append((site.statement.var, (site.statement.members,)))
            elif isinstance(site.statement, Assign):
                givens.append((site.statement.var, (site.statement.value, *site.controls)))
        readers: dict[Var, list[int]] = {}
        for at, (_, given) in enumerate(givens):
            for var in {var for term in given for var in term.free}:
                readers.setdefault(var, []).append(at)
        waiting = dict.fromkeys(reversed(range(len(givens))))
        while waiting:
            var, given = givens[waiting.popitem()[0]]
            had = self.carried.setdefault(var, {})
            found = dict.fromkeys(secret for term in given for secret in self.read(term))
            if found.keys() - had.keys():
                self.carried[var] = had | found
                waiting |= dict.fromkeys(readers.get(var, ()))

    def read(self, term: Term) -> Iterator[Secret]:
        """The secret tracks and picks that a term looks at."""
        game, waiting = self.survey.game, [term]
        while waiting:
            match part := waiting.pop():
                case Unary(UnaryOp.COUNT | UnaryOp.ANY, Read(var)) if var in self.picks:
                    continue  # everyone hears how many were picked
                case Stored(track) if (
                    track.secret and {"player": game.players, "team": game.sides}.get(track.owner) != 1
                ):
                    yield part
                case Read(var) if var not in self.opened:
                    yield from (part,) if var in self.picks else self.carried.get(var, ())
            waiting += part.args

    def is_own(self, secret: Secret, me: Var) -> bool:
        if isinstance(secret, Stored):
            return secret.track.owner in ("player", "team") and self.survey.is_player(secret.owner, me)
        picker = self.picks[secret.var]
        return picker is not None and self.survey.is_player(build.read(picker), me)
