"""What a name stands for: alone, after `my`, or after `'s`."""

from dataclasses import replace
from typing import NoReturn

from cardwright.dsl.check import attributes, coercions, conditions, dice, players, rows
from cardwright.dsl.check.builtin_names import BEFORE_CARDS, BEFORE_LISTED_CARDS, BY_SEAT, GLOBAL, OF_CARD, OF_PLAYER
from cardwright.dsl.check.changes import Changes
from cardwright.dsl.check.coercions import Sides
from cardwright.dsl.check.context import Context, ExprChecker, Scope, Skip, describe
from cardwright.dsl.check.unknown_names import refuse_unknown
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.merge.merged import Definition
from cardwright.dsl.spelling import did_you_mean
from cardwright.dsl.syntax.card_words import key_for
from cardwright.dsl.syntax.tree import Expr, Line, Name, Text
from cardwright.dsl.typed import build, ops, terms
from cardwright.dsl.typed.ops import OverOp, UnaryOp
from cardwright.dsl.typed.terms import Const, Either, Pile, Term
from cardwright.dsl.typed.types import CARD, CARDS, CONDITION, NUMBER, PLAYER, PLAYERS, Owner, Type, Var


class Names:
    def __init__(self, cx: Context, expr: ExprChecker) -> None:
        self.cx = cx
        self.expr = expr
        self._changes = Changes(cx, expr)

    def lookup(self, name: Name, scope: Scope) -> Term:
        key = name.key
        if key in scope.names:
            return scope.local(key)
        belongs = self._belongs(key)
        if belongs is None:
            definition = self.cx.merged.definitions.get(key)
            return self._defined(name, definition, scope) if definition else self._builtin(name, scope)
        if belongs == "pile":
            rows.refuse_owner(self.cx, name)
        subject = self.cx.the_card if belongs == "card" else self.cx.the_player
        return self._property(name, subject(name, scope))

    def owned(self, owner: Term, name: Name, scope: Scope, span: Span) -> Term:
        """`owner's name`. Several owners give all of their cards or players together, but not one number."""
        belongs = self._belongs(name.key)
        if (pile := rows.where(self.cx, owner, name)) is not None:
            return pile
        owner = self._owner(self.side(owner, name), name, span)
        if belongs is not None and not self._per_owner(name.key):
            return self._property(name, owner)
        if terms.exact(owner):
            return self._about(owner, name, scope)
        var, body = self.over(owner, name, scope)
        if body.type.is_set:
            return build.over(OverOp.GATHER, var, owner, body)
        if not owner.type.one and isinstance(owner, Pile | Const):
            self._one_for_each(owner, name, body, span)
        owner = coercions.single(self.cx, owner, span)
        if body.type == NUMBER:
            return build.over(OverOp.TOTAL, var, owner, body, span)
        return build.has_any(build.over(OverOp.FILTER, var, owner, body))

    def _one_for_each(self, owners: Term, name: Name, body: Term, span: Span) -> NoReturn:
        """`my hand's pips`, where one number or one condition is needed."""
        sort = "pile" if owners.type.is_piles else owners.type.kind.removesuffix("s")
        whose = span.part(span.column, name.span.column).text.rstrip().removesuffix("s").rstrip("'’") or "them"
        those = f"each one in {whose} where one's {name.text}"
        fix = f"write `any ({those})` to ask whether it holds for any"
        if body.type == NUMBER:
            fix = f"`total of {span.text}` adds them up, and `count of ({those} is 1)` counts some of the {sort}s"
        problem = f'`{whose}` can be several {sort}s, each with its own "{name.text}", and only one will do here'
        self.cx.fail(span, "wrong-type", problem, fix)

    def side(self, owner: Term, name: Name) -> Term:
        """Of a card or a player, the one that has something by this name."""
        if not isinstance(owner, Either):
            return owner
        belongs = self._belongs(name.key)
        if belongs is None and self.cx.merged.form_of(name.key) in ("value", "setting"):
            trial = Scope(build.const(1, PLAYER), {"card": build.read(Var("card", CARD, exact=True))})
            self.entries(name, trial)
            belongs = "card" if "card" in trial.asked else None
        return owner.cards if belongs == "card" else owner.players

    def over(self, owners: Term, name: Name, scope: Scope) -> tuple[Var, Term]:
        """A variable that runs over `owners`, and its `name`."""
        var = Var("each", self._owner(owners, name, name.span).type.holding(one=True), exact=True)
        return var, self._about(build.read(var), name, scope)

    def _about(self, subject: Term, name: Name, scope: Scope) -> Term:
        role = "card" if subject.type.kind == "cards" else "me"
        if self._belongs(name.key) is not None:
            return self._property(name, subject)
        if name.key == "card" and role == "card":
            return subject
        definition = self.cx.merged.definitions.get(name.key)
        inner = replace(scope.of_a_value(), asked=set())
        inner = inner.naming("card", subject) if role == "card" else replace(inner, me=subject)
        if definition is None and name.key not in scope.names:
            self._builtin(name, scope)
        if definition is None or definition.form in ("zone", "track"):
            problem = f'"{name.text}" is shared: it does not belong to {describe(subject.type.holding(one=True))}'
            self.cx.fail(name.span, "wrong-owner", problem, f'write just "{name.text}"')
        found = self._defined(name, definition, inner)
        if role not in inner.asked and (inner.asked or role == "card"):
            problem = f'"{name.text}" says nothing about {describe(subject.type.holding(one=True))}'
            self.cx.fail(name.span, "wrong-owner", problem)
        scope.asked.update(inner.asked - {role})
        return found

    def speaker(self, line: Line, scope: Scope) -> Term:
        """The player who does what a line such as `choose` says. If there is none, its first word is blamed."""
        return self.cx.the_player(Name(line.span.text.split()[0], line.span), scope)

    def _belongs(self, key: str) -> Owner | None:
        """Whom a zone, a track or a built-in name belongs to, if to anyone."""
        if key in self.cx.merged.definitions or key in self.cx.tracks:
            place = self.cx.zones.get(key) or self.cx.tracks.get(key)
            return place.owner if place and place.owner != "shared" else None
        if key in self.cx.deck.attributes or key in self.cx.deck.numbers:
            return "card"
        if key not in BEFORE_CARDS and self._of_deck(key) is not None:
            return None
        if key.removeprefix(attributes.PRINTED) in (*self.cx.deck.attributes, *self.cx.deck.numbers):
            return "card"
        return "card" if key in OF_CARD else "player" if key in OF_PLAYER else None

    def _per_owner(self, key: str) -> bool:
        """Whether a property is one that several owners do not have together, such as a number."""
        if self._printed_number(key) is not None:
            return True
        if key in self.cx.zones or key in self.cx.tracks or key in self.cx.deck.attributes:
            return key in self.cx.tracks or (key == "seat-number" and key not in self.cx.zones)
        if key.removeprefix(attributes.PRINTED) in self.cx.deck.numbers:
            return True
        return key == "seat-number" or (
            key in ops.PROPERTIES and ops.PROPERTIES[key].value.gives in (NUMBER, CONDITION)
        )

    def _printed_number(self, key: str) -> tuple[int, ...] | None:
        """By card, for an attribute that is a plain number. One with a list of values is so once a rule changes it."""
        cx, attribute = self.cx, self.cx.deck.attributes.get(key)
        if key in cx.merged.definitions:
            return None
        if attribute and key in cx.aimed_changes and attribute.in_figures:
            return tuple(attribute.numbers[mask.bit_length() - 1] if mask else 0 for mask in attribute.of_card)
        return cx.deck.numbers.get(key)

    def _number_of(self, name: Name, card: Term, printed: tuple[int, ...]) -> Term:
        cx = self.cx
        if name.key not in cx.counted:
            cx.counted.add(name.key)
            for each in cx.deck.printed.values():
                if (trait := each.traits.get(name.key)) and isinstance(trait.value, str):
                    problem = f'the {name.key} of "{each.name}" is "{trait.value}", which rules count as 0'
                    cx.report.warn(trait.span, "not-a-number", problem, "give it a number, or an ability that sets one")
        return self._changes.to_number(name, attributes.number_of(cx, name.key, printed, card), card)

    def _owner(self, owner: Term, name: Name, span: Span) -> Term:
        belongs, owner = self._belongs(name.key), rows.owners(self.cx, owner, name)
        if owner.type.is_piles:
            return owner
        if owner.type.attribute:
            owner = coercions.fit(self.cx, owner, CARDS, span, "'s")
        if not owner.type.is_set:
            self.cx.fail(span, "wrong-type", f"this is {describe(owner.type)}, and only players and cards own things")
        if belongs and (belongs == "card") != (owner.type.kind == "cards"):
            problem = f'"{name.text}" belongs to a {belongs}, not to {describe(owner.type, owner)}'
            fix = f"say which card, as in `its {name.text}` or `card's {name.text}`"
            if belongs != "card":
                place = "zone" if name.key in self.cx.zones else "track"
                fix = f"the {place} hides the number on the cards: rename one"
            self.cx.fail(name.span, "wrong-owner", problem, fix if name.key in self.cx.deck.numbers else "")
        return owner

    def _property(self, name: Name, owner: Term) -> Term:
        cx, key = self.cx, name.key
        if owner.type.is_piles:
            return rows.about(cx, owner, name)
        place = cx.zones.get(key) or cx.tracks.get(key)
        if place is not None:
            cx.used.add(key)
            owner = players.team_of(cx, owner) if place.owner == "team" else owner
            if key in cx.zones:
                return build.pile(cx.zones[key], owner)
            return build.stored(cx.tracks[key], owner)
        if (printed := self._printed_number(key)) is not None:
            return self._number_of(name, owner, printed)
        if key in cx.deck.attributes:
            return attributes.values_of(cx, cx.deck.attributes[key], owner)
        if key.startswith(attributes.PRINTED):
            return attributes.printed(cx, key.removeprefix(attributes.PRINTED), owner)
        if key in BY_SEAT:
            return players.related(cx, key, owner)
        op = ops.PROPERTIES[key]
        if op in (UnaryOp.LEFT, UnaryOp.RIGHT) and not cx.eliminates:
            return players.beside(cx, owner, 1 if op is UnaryOp.LEFT else -1)
        return build.unary(op, owner)

    def _defined(self, name: Name, definition: Definition, scope: Scope) -> Term:
        cx, key = self.cx, name.key
        cx.used.add(key)
        match definition.form:
            case "zone" if key in cx.zones:
                return build.pile(cx.zones[key])
            case "track" if key in cx.tracks:
                return build.stored(cx.tracks[key])
            case "zone" | "track" if cx.report.failed:
                raise Skip
            case "zone" | "track":
                at = scope.use or name
                cx.fail(at.span, "not-constant", f'"{at.text}" changes in play, and this has to be known beforehand')
            case "procedure":
                cx.fail(name.span, "wrong-type", f'"{name.text}" is something to do, so it starts a line of its own')
            case "combination":
                fix = f"write, say, `play a {name.text}`, `played is a {name.text}` or `any {name.text} in my hand`"
                cx.fail(name.span, "wrong-type", f'"{name.text}" is a combination, and not some cards', fix)
            case "ranking":
                fix = f"write, say, `{name.text} of my hand`"
                cx.fail(name.span, "wrong-arguments", f'"{name.text}" needs to know of which cards', fix)
            case "value_of":
                problem = f'"{name.text}" needs to know of what'
                cx.fail(name.span, "wrong-arguments", problem, f"write `{definition.usage}`")
        entries = self.entries(name, scope)
        if len(entries) > 1:
            problem = f'the setting "{name.text}" is a list'
            at_setting = definition.line.span.file == "--set"
            fix = "give it one value" if at_setting else f"say which entry, as in `{name.text} by 0`"
            cx.fail(definition.line.span if at_setting else name.span, "wrong-type", problem, fix)
        return entries[0][0]

    def entries(self, name: Name, scope: Scope, parts: dict[str, Term | None] | None = None) -> Sides:
        """A value or a setting written out, with every `change` to it. Only a setting has several entries."""
        line = self.cx.merged.definitions[name.key].line
        if (self.cx.eliminates or self.cx.counted_as) and (line.form == "kind" or name.key == "move-limit"):
            with self.cx.before_play():
                return self.entries(name, scope)
        inner = scope.of_a_value(name)
        own = replace(inner, names=inner.names | parts, asked=set()) if parts else inner
        with self.cx.inside(name):
            written = map(line.expr, range(len(line.parts) - 1 if parts else 1, len(line.parts)))
            found = [(self.expr(each, own), each.span) for each in written]
        scope.asked.update(own.asked - set(parts or ()))
        if parts and "card" in parts:
            inner = replace(inner, names={"card": parts["card"]}, asked=set())
        return self._changes.to_value(name, found, inner)

    def card_called(self, text: Text) -> Term:
        """`card "Market"`: the card of that name, or else those with that word, whatever else has the name."""
        deck, key = self.cx.deck, key_for(text.text)
        if key in deck.by_name or key in deck.dropped:
            return build.const(deck.by_name.get(key, 0), CARDS)
        if key not in deck.by_label:
            fix = did_you_mean(text.text, (card.name for card in deck.printed.values()))
            self.cx.fail(text.span, "unknown-card", f'this game has no card "{text.text}"', fix)
        attribute, value = deck.by_label[key]
        return attributes.cards_with(self.cx, build.const(1 << value, Type("values", True, attribute)))

    def in_phase(self, first: Expr, second: Expr, scope: Scope) -> Term | None:
        """`phase is bidding`, unless a pick, a card or an attribute has the name `phase`."""
        if not (isinstance(first, Name) and first.key == "phase" and isinstance(second, Name)):
            return None
        taken = first.key in scope.names or self._belongs(first.key) or self._of_deck(first.key) is not None
        return None if taken else conditions.in_phase(self.cx, second)

    def _of_deck(self, key: str) -> Term | None:
        """A card, a value of an attribute, or all of an attribute's values."""
        deck = self.cx.deck
        if key in deck.by_label:
            attribute, value = deck.by_label[key]
            return build.const(1 << value, Type("values", True, attribute))
        if key in deck.by_name or key in deck.dropped:
            return build.const(deck.by_name.get(key, 0), CARDS)
        is_hidden = key in GLOBAL and key[:-1] in deck.attributes and deck.attributes[key[:-1]].gathered
        if key.endswith("s") and key[:-1] in deck.attributes and not is_hidden:
            return build.const(deck.attributes[key[:-1]].present, Type("values", False, deck.attributes[key[:-1]]))
        return None

    def _builtin(self, name: Name, scope: Scope) -> Term:
        cx, key, deck = self.cx, name.key, self.cx.deck
        constants = {
            "players": ((1 << cx.players) - 1, PLAYERS),
            "nobody": (0, PLAYER),
            "first-player": (1, PLAYER),
            "dealer": (1 << cx.players - 1, PLAYER),
            "cards": (deck.all & ~deck.dice, CARDS),
            "nothing": (0, CARD),
            "true": (1, CONDITION),
            "false": (0, CONDITION),
        }
        if not (key in deck.yielding and key in BEFORE_LISTED_CARDS) and (own := self._of_deck(key)) is not None:
            return own
        if dice.means_all(cx, name, scope):
            return dice.every_die(cx)
        if key in constants:
            return build.const(*constants[key])
        if key == "everyone":
            return players.everyone(cx)
        if key in ops.FACTS:
            return build.now(ops.FACTS[key])
        if key == "out-of-play" and key in cx.zones:
            return build.pile(cx.zones[key])
        if key == "card" and scope.use:
            cx.the_card(name, scope)
        refuse_unknown(cx, name, scope)
