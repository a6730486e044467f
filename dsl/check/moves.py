"""An action or a reaction while it is being checked, and its picks.

One rule can become several kinds of move: one for each card whose abilities ask for picks or conditions of their own,
and one for each side of a pick that is a card or a player.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace

from cardwright.dsl.check import abilities, clauses, picks
from cardwright.dsl.check.context import Scope, Skip
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Line, Name
from cardwright.dsl.typed import build, queries
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Answering, Let, Pick
from cardwright.dsl.typed.ops import UnaryOp
from cardwright.dsl.typed.terms import Const, Either, Read, Term
from cardwright.dsl.typed.types import CARD, CARDS, PLAYER, Var

_MOST_KINDS = 16  # of one rule for one card: each pick of a card or a player doubles them


@dataclass(eq=False)
class Move:
    rule: Rule
    me: Var
    picks: list[Pick] = field(default_factory=list)
    asked: dict[str, Term | None] = field(default_factory=dict)  # what its conditions see
    held: dict[str, Term | None] = field(default_factory=dict)  # what its effects see
    own: dict[str, Var] = field(default_factory=dict)  # its picks, by name
    opening: list[Let] = field(default_factory=list)
    answering: Answering | None = None
    answered: list["Move"] = field(default_factory=list)
    played: list[Rule] = field(default_factory=list)  # the abilities of the cards that it can play
    demanding: tuple[Rule, ...] = ()  # those of them that have picks or conditions, which all of its cards share

    @property
    def verb(self) -> str:
        return self.rule.names[0].key

    @property
    def words(self) -> tuple[str, ...]:
        """Those by which other rules name it."""
        return (self.verb, "action") if self.rule.kind == "action" else (self.verb,)

    @property
    def pick_names(self) -> set[str]:
        return {name for rule in (self.rule, *self.demanding) for name in pick_names(rule)}

    def scope(self, names: dict[str, Term | None], rule: Rule | None = None) -> Scope:
        rule = rule or self.rule
        return Scope(build.read(self.me), names | ({"this": names.get("card")} if rule.ability else {}), rule)

    def copy(self) -> "Move":
        asked, held, own = dict(self.asked), dict(self.held), dict(self.own)
        return replace(self, picks=list(self.picks), opening=list(self.opening), asked=asked, held=held, own=own)


class Moves:
    """A game's kinds of move, and the words that name them. Each rule has one until its picks are checked."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.kinds = {r: [Move(r, Var("me", PLAYER, exact=True))] for r in rules if r.kind in ("action", "reaction")}
        self.written_picks = {rule: frozenset(pick_names(rule)) for rule in self.kinds}
        self.by_word: dict[str, list[Rule]] = {}
        for rule, (move,) in self.kinds.items():
            for word in move.words:
                self.by_word.setdefault(word, []).append(rule)

    @property
    def all(self) -> list[Move]:
        return [move for kinds in self.kinds.values() for move in kinds]

    def named(self, words: Iterable[str]) -> list[Move]:
        rules = dict.fromkeys(rule for word in words for rule in self.by_word.get(word, ()))
        return [move for rule in rules for move in self.kinds[rule]]

    def pick_names(self, words: Iterable[str]) -> set[str]:
        return {name for move in self.named(words) for name in move.pick_names}


class Picker:
    def __init__(self, check: Expressions, variable: Callable[[Move, Var, Hashable], Var]) -> None:
        """`variable` may give one that other moves have already, for a pick that comes from the same place."""
        self.check, self.cx, self._variable = check, check.cx, variable
        self._played = [rule for rule in self.cx.merged.rules if rule.kind == "played" and rule in self.cx.bearers]
        self._order = {rule: at for at, rule in enumerate(self._played)}

    def kinds(self, move: Move) -> list[Move]:
        """The kinds of move that one rule gives, each with all of its picks."""
        if move.rule.ability:
            self._pick_this(move)
        found = [kind for each in self._with_picks([move], move.rule) for kind in self._by_card(each)]
        return [kind for each in found for kind in self._with_picks([each], *each.demanding)]

    def _pick_this(self, move: Move) -> None:
        """An ability that is a move names its own card first."""
        bearers, pool = self.cx.bearers.get(move.rule), build.const(0, CARDS)
        if bearers and bearers.zone:
            lying = abilities.usable(self.cx, bearers.zone, build.read(move.me))
            pool = build.intersection(build.const(bearers.cards, CARDS), lying)
        card = Var("card", CARD, exact=True, picked=True)
        pick = Pick("one", card, pool, None, None, move.rule.span)
        self._add(move, pick, build.read(card), "card", bearers and bearers.zone)

    def _add(self, move: Move, pick: Pick, meaning: Term, name: str, place: Hashable) -> None:
        origin = (place, pick.form, *(earlier.var for earlier in move.picks))
        var = self._variable(move, pick.var, origin)
        kept = meaning = meaning if var is pick.var else build.substitute(meaning, {pick.var: build.read(var)})
        move.picks.append(replace(pick, var=var))
        if not isinstance(meaning, Read | Either):
            var = self._variable(move, Var(name, meaning.type, picked=True), origin)
            move.opening.append(Let(var, meaning, pick.span))
            kept = build.read(var)
        move.own[var.name], move.asked[var.name], move.held[var.name] = var, meaning, kept

    def _with_picks(self, moves: list[Move], *rules: Rule) -> list[Move]:
        for rule in rules:
            for line in clauses.lines_of(rule, "play", "pick"):
                moves = [kind for move in moves for kind in self._pick(move, rule, line)]
                if len(moves) > _MOST_KINDS:
                    self.cx.report.error(line.span, "too-large", "too many of these picks are a card or a player")
                    return moves[:1]
        return moves

    def _pick(self, move: Move, rule: Rule, line: Line) -> list[Move]:
        cx, name = self.cx, _pick_name(line)
        *_, offered, secretly = line.parts
        try:
            if name in move.own:
                cx.fail(line.span, "duplicate", f'this rule has picked "{name}" already', "use `pick` with a new name")
            if move.picks and move.picks[-1].form == "some":
                cx.fail(line.span, "misplaced", "a pick of several cards comes last", "move this line up")
            scope = move.scope(move.asked, rule)
            pick, meaning, also = picks.offer(self.check, offered, name, scope, line.form, line.span, bool(secretly))
            if line.form == "play":
                pick = replace(pick, source=self._source(move, line, pick))
        except Skip:
            move.asked[name] = move.held[name] = None
            return [move]
        # Every played card comes from the same place, however the line says which.
        place = move.rule.kind if line.form == "play" else line.span.text
        if also is None:
            self._add(move, pick, meaning, name, place)
            return [move]
        other = move.copy()
        self._add(move, pick, build.either(build.read(pick.var), build.const(0, PLAYER)), name, place)
        self._add(other, also, build.either(build.const(0, CARD), build.read(also.var)), name, place)
        return [move, other]

    def _source(self, move: Move, line: Line, pick: Pick) -> Term:
        cx = self.cx
        if pick.form == "number":
            cx.fail(line.span, "misplaced", "`play` names cards", "for this, write `pick card: …`")
        usual = build.const(0, CARDS)
        for key in [key for key, zone in cx.zones.items() if zone.played_from]:
            zone = self.check.any(Name(key, line.span), move.scope({}))
            usual = build.union(usual, zone)
        if isinstance(usual, Const) and not cx.report.failed:
            first = next(line for rule in cx.merged.rules for line in clauses.lines_of(rule, "play"))
            cx.fail(first.span, "no-source", "no zone is one to play from", "add `played from` to the line of the hand")
        return usual if move.answering else build.unary(UnaryOp.SOURCE, usual)

    def _by_card(self, move: Move) -> list[Move]:
        """A card that is played secretly does nothing, and one with demands of its own is played alone."""
        at = next((at for at, pick in enumerate(move.picks) if pick.source and not pick.var.secret), None)
        rules = [rule for rule in self._played if not rule.names or move.verb in (name.key for name in rule.names)]
        if at is None or not rules:
            return [move]
        pick = move.picks[at]
        assert pick.pool is not None
        playable = queries.at_most(pick.pool)
        of_card: dict[int, list[Rule]] = {
            card: [] for card in members(self.cx.deck.all if playable is None else playable)
        }
        for rule in rules:
            for card in (card for card in members(self.cx.bearers[rule].cards) if card in of_card):
                of_card[card].append(rule)
        demands = {rule for rule in rules if clauses.lines_of(rule, "pick", "only_if")}
        groups: dict[tuple[Rule, ...], list[int]] = {}
        for card, own in of_card.items():
            groups.setdefault(tuple(rule for rule in own if rule in demands), []).append(card)
        found = []
        for demanding, cards in groups.items():
            if pick.form == "one" or not demanding:
                found.append(kind := move.copy())
                pool = build.intersection(build.const(sum(1 << card for card in cards), CARDS), pick.pool)
                kind.picks[at], kind.demanding = replace(pick, pool=pool), demanding
                theirs = {rule for card in cards for rule in of_card[card]}
                kind.played = sorted(theirs, key=self._order.__getitem__)
        return found or ([move] if not groups else [])


def _pick_name(line: Line) -> str:
    if line.form == "pick":
        return line.name(0).key
    counts = tree.phrase(line.parts[0]).parts[:-1]
    return "card" if all(isinstance(count, tree.Number) and count.value == 1 for count in counts) else "played"


def pick_names(rule: Rule) -> set[str]:
    return {*map(_pick_name, clauses.lines_of(rule, "play", "pick")), *(("card",) if rule.ability else ())}
