"""Warnings of cards that nobody can play, abilities that never run, tokens that cannot be made, and endless checks."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from cardwright.dsl.cardlist.entry import CardEntry
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.lint.card_findings import Finding
from cardwright.dsl.lint.ceilings import ceilings
from cardwright.dsl.lint.named import names_in
from cardwright.dsl.lint.ranges import never
from cardwright.dsl.lint.survey import Survey
from cardwright.dsl.lint.whereabouts import Whereabouts
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import fold, listed
from cardwright.dsl.typed import build, queries, terms
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.effects import Eliminate, Exchange, MoveCards, Shuffle, Store, Verdict
from cardwright.dsl.typed.nodes import Act, Checked, Option, Pick, walk
from cardwright.dsl.typed.ops import PartOp
from cardwright.dsl.typed.terms import Const, PartOf, Pile, Stored, Term
from cardwright.dsl.typed.types import CARD

_MOST_PARTS = 300_000  # of conditions, tried card by card
Why = tuple[Span | None, str, str]  # the line to blame if it is not the card's, the reason, and the fix


def own_cards(game: Checked) -> int:
    """The cards that a list or a `card` section speaks of."""
    keys = {step.key for step in game.merged.card_steps if isinstance(step, CardEntry)}
    return reduce(or_, (game.deck.by_name.get(key, 0) for key in keys), 0)


class Playing:
    def __init__(self, survey: Survey, where: Whereabouts) -> None:
        self.survey, self.where, self.game = survey, where, survey.game
        self.ceilings, self.parts = ceilings(survey), 0
        self.plays = [(a.option, pick) for a in self.game.actions for pick in a.option.picks if pick.source]
        self.barred: dict[int, Why] = {}  # by the first copy of a card
        self.firsts = sum(cards & -cards for cards in self.game.deck.by_name.values())
        self.playable = reduce(or_, (self._allowed(option, pick) for option, pick in self.plays), 0)
        self.unplayed = 0

    def _all_copies(self, card: int) -> int:
        return self.game.deck.by_name[fold(self.game.deck.names[card])]

    def _allowed(self, option: Option, pick: Pick) -> int:
        """The cards that a `play` line can name, without those that its other lines always rule out."""
        cards = self.where.picked.get(pick, 0)
        if empty := next((p for p in option.picks if p.var.exact and self.where.picked.get(p) == 0), None):
            why = (empty.span, "there is never anything to pick here", "for a choice that may be empty, use `choose`")
            self.barred |= dict.fromkeys(members(cards & self.firsts), why)
            return 0
        conditions = option.conditions[:20] if pick.var.exact else ()
        size = sum(1 for each in conditions for _ in terms.parts(each.term))
        for card in members(cards & self.firsts) if conditions else ():
            self.parts += size * len(conditions)
            if self.parts > _MOST_PARTS:
                break
            asked: list[Term] = []
            for condition in conditions:
                asked.append(build.substitute(condition.term, {pick.var: build.const(1 << card, CARD)}))
                if never(self.game, asked, self.ceilings):
                    own = condition.rule.ability is not None and condition.rule.ability.card is not None
                    span = condition.spans[0]
                    reason = "this is never true" if own else f"`{span.text}` (line {span.line}) never lets it be"
                    self.barred[card] = (span if own else None, reason, self._ceiling(condition.term))
                    cards &= ~self._all_copies(card)
                    break
        return cards

    def _ceiling(self, condition: Term) -> str:
        tracks = (part.track for part in terms.parts(condition) if isinstance(part, Stored))
        track = next((each for each in tracks if each in self.ceilings), None)
        return f'"{track.name}" is never above {self.ceilings[track]}' if track else "change the card or that line"

    def unplayable(self) -> Iterator[Finding]:
        game, where = self.game, self.where
        if not self.plays:
            return
        bearers = [(rule, cards) for rule, cards in game.bearers.items() if rule.ability and rule.ability.card]
        on_play = reduce(or_, (cards for rule, cards in bearers if rule.kind == "played"), 0)
        others = (pick for action in game.actions for pick in action.option.picks if not pick.source)
        useful = reduce(or_, (where.picked.get(pick, 0) for pick in others), where.heeded)
        useful |= reduce(or_, (cards for rule, cards in bearers if rule.kind != "played"), 0) & self._met()
        named = set(names_in(line for rule in game.merged.rules for line in rule.lines if line.form != "play"))
        for card in members(own_cards(game) & self.firsts):
            key, copies = fold(game.deck.names[card]), self._all_copies(card)
            needed = bool(copies & on_play) or card in self.barred
            if copies & self.playable or (not needed and (copies & useful or key in named)):
                continue
            if why := self.barred.get(card) or self._never_offered(copies, needed):
                span, reason, fix = why
                self.unplayed |= copies
                printed = game.deck.printed[key]
                yield Finding(
                    printed.name, span or printed.span, "no-play", f"nobody can ever play {{}}: {reason}", fix
                )

    def _met(self) -> int:
        """The cards that can lie anywhere but out of play."""
        return reduce(or_, list(self.where.holds.values())[1:], 0)

    def _never_offered(self, copies: int, needed: bool) -> Why | None:
        zones = [zone for zone, held in self.where.holds.items() if held & copies]
        if copies & self.where.sources or any(zone.played_from for zone in zones):
            pools = (queries.at_most(pick.pool) for _, pick in self.plays if pick.pool)
            if any(pool is None or pool & copies for pool in pools):
                return None
            return None, "no `play` line fits", "give it a word that a `play` line names, or an action of its own"
        if not copies & self._met():
            return None, "no rule brings it into the game", "start it in a zone, `make` it, or take it out"
        if needed or (len(zones) == 1 and not zones[0].face_up):
            hands = listed((f'"{zone.name}"' for zone in self.game.zones.values() if zone.played_from), "or")
            return None, f"no rule brings it to {hands}", "add a rule that deals, draws or moves it there"
        return None

    def idle_abilities(self) -> Iterator[Finding]:
        """Those of cards that have had no warning of their own."""
        game, where = self.game, self.where
        for rule, cards in game.bearers.items():
            assert rule.ability is not None
            if not cards & ~self.unplayed:
                continue
            title, place = rule.title.text, rule.ability.place
            if rule.kind == "played" and not self.plays:
                problem = "{} can never apply: no action has a `play` line"
                yield Finding(title, rule.span, "never-fires", problem, "add an action with the line `play cards`")
            elif rule.kind == "played" and rule not in where.run and cards & self.playable:
                problem = "{} can never apply: no such move plays the card openly"
                yield Finding(title, rule.span, "never-fires", problem, "see to the verb and the `play` line")
            elif place is not None and not cards & where.holds[game.zones[next(names_in([place]))]]:
                problem = f"{{}} can never apply: no rule brings such a card to `{place.span.text}`"
                yield Finding(title, rule.span, "never-fires", problem, "see which cards the rules move there")


def unmakeable(survey: Survey) -> Iterator[Finding]:
    game, out = survey.game, survey.game.zones["out-of-play"]
    if any(isinstance(each, MoveCards) and each.to.zone is out for each in walk(game.setup)):
        return
    for kind, span in game.tokens:
        if isinstance(kind, Const) and kind.value and not kind.value & out.start:
            card = game.deck.printed[fold(game.deck.names[next(members(kind.value))])]
            fix = f"keep some out of play, as with `starts with cards except {card.word}`"
            yield Finding(card.name, span, "no-token", "all copies of {} start in zones, so none is there to make", fix)


def unshuffled(survey: Survey) -> Iterator[Finding]:
    """A refill shuffles too, but only once the deck has been dealt in the order of the list."""
    done = [site.statement for site in survey.sites]
    mixed = {
        each.pile.zone for each in done if isinstance(each, Shuffle) and fold(each.span.text).startswith("shuffle")
    }
    for move in (each for each in done if isinstance(each, MoveCards)):
        match move.cards:
            case PartOf(PartOp.TOP | PartOp.BOTTOM, Pile(zone)) if not zone.face_up and zone not in mixed:
                if len(set(survey.game.deck.named(zone.start))) > 1:
                    mixed.add(zone)
                    problem = "nothing shuffles {}, so every game draws the same cards in the same order"
                    yield Finding(
                        zone.name, zone.span, "unshuffled", problem, f"add `shuffle {zone.name}` to the setup"
                    )


def endless_checks(survey: Survey) -> Iterator[Finding]:
    """A `whenever` is made again at once, so something that runs between effects has to make it false."""
    game = survey.game
    done: dict[Rule | None, set[object]] = {}
    for site in survey.sites:
        done.setdefault(site.rule, set()).add(type(site.statement))
    settling = walk(game.settling)
    kinds = {type(each) for each in settling}
    stored = {each.track for each in settling if isinstance(each, Store)}
    for rule, holds in game.checks.items():
        own = done.get(rule, set())
        if not game.bearers.get(rule, 1) or own & {Verdict, Eliminate, Act} or never(game, [holds]):
            continue
        reads = [part for part in terms.parts(holds) if part.declared.reads]
        moves = not kinds.isdisjoint((MoveCards, Exchange))
        if never(game, [build.negate(holds)]) and not (rule.ability and own & {MoveCards, Exchange}):
            problem, fix = "the check {} is always true, so it never stops", "give it a condition that it makes false"
        elif kinds & {Act, Eliminate, Verdict} or (moves and rule.ability):
            continue
        elif all(p.track not in stored if isinstance(p, Stored) else isinstance(p, Pile) and not moves for p in reads):
            problem, fix = "once the check {} is true it never stops", "its effect has to make its condition false"
        else:
            continue
        yield Finding(rule.title.text, rule.span, "endless-check", problem, fix)
