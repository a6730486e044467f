"""Warnings of rules that give away hidden cards, secret tracks or secret picks."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from cardwright.blocks import palette
from cardwright.dsl.check import choices
from cardwright.dsl.diagnostics import Report, Span
from cardwright.dsl.lint.secrets import Secret, Secrets
from cardwright.dsl.lint.shown import Shown
from cardwright.dsl.lint.survey import Site, Survey
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.effects import (
    Announce,
    Assign,
    Effect,
    Exchange,
    MoveCards,
    Reveal,
    RollDice,
    Store,
    Tell,
    TurnOver,
    Verdict,
)
from cardwright.dsl.typed.nodes import Act, Choose, Option, Pick, TakeTurns
from cardwright.dsl.typed.ops import BinaryOp
from cardwright.dsl.typed.queries import terms_of
from cardwright.dsl.typed.terms import Binary, Pile, Read, Stored, Term
from cardwright.dsl.typed.types import Zone


def warn_of_leaks(survey: Survey, report: Report) -> None:
    _Leaks(survey, report).find()


class _Leaks:
    def __init__(self, survey: Survey, report: Report) -> None:
        self.survey, self.report = survey, report
        self.secrets, self.shown = Secrets(survey), Shown(survey)
        self.revealed = {
            (site.rule, z.zone) for each, site in survey.effects(Reveal) for z in survey.origins(each.cards)
        }
        # What a card shows for as long as it lies there, its own moves may pick from.
        sights = (sight for sight in survey.game.sights if sight.rule.ability)
        self.granted = {(_bearer(sight.rule), z.zone) for sight in sights for z in survey.origins(sight.cards)}
        self.so_far: set[tuple[Rule | None, Zone]] = set()  # revealed or told of, higher up in the same rule
        self._reads = cache(self._find_reads)  # the moves of a crowded verb share their forbids

    def find(self) -> None:
        for option in self.survey.options:
            self._moves(option)
        for action in self.survey.game.actions:
            for condition in action.answering.decline.conditions if action.answering else ():
                fix = "write it as `only if`: then the player is asked either way"
                piles = (z for z in self.survey.secrets_read(condition.term) if not self.shown.seen(z, action.option))
                self._of_cards(condition.spans[0], piles, "who is asked", fix)
                self._of_secrets(condition.spans[0], self.secrets.read(condition.term), "who is asked", fix)
        for turning, _ in self.survey.effects(TurnOver):
            zones = [pile.zone for pile in self.survey.origins(turning.cards)]
            if not turning.up and zones and all(zone.face_up for zone in zones):
                problem = f'everyone sees every card in "{zones[0].name}", so none can be turned face down there'
                self.report.warn(
                    turning.span, "leak", problem, "make the zone `face down`, and turn cards face up in it"
                )
        for site in self.survey.sites:
            self._cards_at(site)
            if self.secrets.exist and (site.rule is None or not _acts_on_secrets(site.rule)):
                self._secrets_at(site)

    def _moves(self, option: Option) -> None:
        """A player is shown their legal moves, so these may depend only on what that player sees."""
        survey, what = self.survey, "the list of a player's moves"
        read = [(term, pick.span) for pick in option.picks for term in pick.terms]
        read += [(condition.term, condition.spans[0]) for condition in option.conditions]
        for term, span in read:
            piles, secrets = self._reads(term)
            if not piles and not secrets:
                continue
            pile = next((pile for pile in piles if not self._sees(option, pile)), None)
            if pile is not None and pile.zone.played_from and not survey.is_anothers(pile, option.me):
                problem = f'players choose from their "{pile.zone.name}", and no rule lets them see it'
                self.report.warn(pile.zone.span, "leak", problem, "add `use hidden hands`, or pick `a position in` it")
            elif pile is not None:
                self._of_cards(span, [pile], what, "pick `a position in` the zone, or use `random`")
            others = (secret for secret in secrets if not self.secrets.is_own(secret, option.me))
            self._of_secrets(span, others, what, "offer the same moves whatever it is")

    def _find_reads(self, term: Term) -> tuple[list[Pile], list[Secret]]:
        return list(self.survey.secrets_read(term)), list(self.secrets.read(term))

    def _sees(self, option: Option, pile: Pile) -> bool:
        whose = "others" if self.survey.is_anothers(pile, option.me) else "owner"
        plainly = whose in self.survey.sight[pile.zone] or (option.rule, pile.zone) in self.revealed
        return plainly or (_bearer(option.rule), pile.zone) in self.granted or self.shown.seen(pile, option, option.me)

    def _cards_at(self, site: Site) -> None:
        def unseen(term: Term) -> Iterable[Pile]:
            piles = (pile for pile in self.survey.secrets_read(term) if (site.rule, pile.zone) not in self.so_far)
            return (pile for pile in piles if not self.shown.seen(pile, site.statement))

        match site.statement:
            case Choose(option=Option(verb=choices.VERB, picks=(Pick(pool=pool),)), span=span) if (
                pool and pool.type.attribute and not _always_offers(pool)
            ):
                fix = "put the condition in an `if` among its effects, or `reveal` the cards first"
                self._of_cards(span, unseen(pool), "whether this is asked", fix)
        match site.statement:
            case Reveal(cards) | Tell(pile=cards):
                self.so_far |= {(site.rule, origin.zone) for origin in self.survey.origins(cards)}
            case Store(track, _, value, span) if not track.secret and track.type.kind != "cards":
                what = f'everyone sees the track "{track.name}", which'
                self._of_cards(span, unseen(value), what, "make the track `secret`, or `reveal` the cards first")
            case Choose(span=span) | Act(span=span) if site.guard is not None:
                fix = "ask either way, or `reveal` the cards first"
                self._of_cards(span, unseen(site.guard), "whether this is asked", fix)

    def _secrets_at(self, site: Site) -> None:
        statement, given = site.statement, terms_of(site.statement)
        what, fix = "everyone sees this happen, which", "let it depend on something that all can see"
        match statement:
            case Store(track, owner, value) if not track.secret:
                # Of a card in a track, or a track on a card, a seat sees only as much as it knows of the card.
                given = [value] * (track.type.kind != "cards") + ([owner] if owner and track.owner != "card" else [])
                what, fix = f'everyone sees the track "{track.name}", which', f'make "{track.name}" `secret` too'
            case Choose(who) | Act(who):
                given, what, fix = [who], "whether this is asked", "ask either way"
            case Announce():
                given = []  # what it says is meant to be heard
            case Store() | Assign() | Verdict():
                return
            case _ if not isinstance(statement, Effect | TakeTurns):
                return
        found = [secret for term in given for secret in self.secrets.read(term)]
        on_a_card = isinstance(statement, Store) and statement.track.owner == "card"
        # Moving or marking a hidden card does not show it.
        if on_a_card or isinstance(statement, MoveCards | Exchange | Reveal | RollDice):
            found = [secret for secret in found if secret.type.kind != "cards"]
        found += [secret for term in site.controls for secret in self.secrets.read(term)]
        self._of_secrets(statement.span, found, what, fix)

    def _of_cards(self, span: Span, piles: Iterable[Pile], what: str, fix: str) -> None:
        if (pile := next(iter(piles), None)) is not None:
            self.report.warn(span, "leak", f'{what} gives away hidden cards in "{pile.zone.name}"', fix)

    def _of_secrets(self, span: Span, secrets: Iterable[Secret], what: str, fix: str) -> None:
        match next(iter(secrets), None):
            case Stored(track):
                self.report.warn(span, "leak", f'{what} gives away the secret track "{track.name}"', fix)
            case Read(var):
                fix += ", or `reveal` the cards first" * (var.type.kind == "cards")
                self.report.warn(span, "leak", f'{what} gives away the secret pick "{var.name}"', fix)


def _bearer(rule: Rule) -> object:
    return rule.ability and (
        rule.ability.card or rule.ability.among,
        rule.ability.place and rule.ability.place.span.text,
    )


def _always_offers(pool: Term) -> bool:
    match pool:
        case Binary(BinaryOp.UNION, left, right):
            return _always_offers(left) or _always_offers(right)
    return bool(terms.known(pool))


def _acts_on_secrets(rule: Rule) -> bool:
    """Whether a rule is meant to act on secrets: an ending, or a library block's, such as a knockout by score."""
    return rule.kind == "ending" or Path(rule.span.file).parent == palette.FOLDER
