"""The expressions that ask about a combination. Some parse as plain phrases do: only the name tells them apart."""

from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from cardwright.dsl.advice import Advice
from cardwright.dsl.check import coercions, comparisons, rankings
from cardwright.dsl.check.checker import Checker
from cardwright.dsl.check.context import Context, Scope, carry_on
from cardwright.dsl.check.patterns import Patterns, combination_named, is_combination
from cardwright.dsl.merge.merged import Definition
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Name, Part, Phrase
from cardwright.dsl.typed import build
from cardwright.dsl.typed.patterns import Question, Search
from cardwright.dsl.typed.terms import Match, Term
from cardwright.dsl.typed.types import CARDS, CONDITION, NUMBER

_TYPES = {Question.IS: CONDITION, Question.ANY: CONDITION, Question.COUNT: NUMBER, Question.SIZE: NUMBER}
_ON_TOP = ("at_the_top", "longest_at_the_top")


class _Sought(NamedTuple):
    """`longest run in hearts in my hand`, or `run at the top of pile`."""

    name: Name
    longest: bool
    places: list[Part]
    on_top: bool = False


def phrase(check: Checker, node: Phrase, scope: Scope) -> Term | None:
    """None for a phrase that is about no combination."""
    cx, form, parts = check.cx, node.form, node.parts
    match form:
        case "is_a" | "is_not_a":
            return _is(check, node, after_article(cx, tree.name(parts[1])), scope)
        case "is" | "is_not" | "below" | "above" | "at_least" | "at_most" if _names_one(cx, parts[1], scope):
            return _is(check, node, tree.name(parts[1]), scope)
        case "count" | "any" | "no" if sought := _sought(cx, parts[0], scope):
            found = _ask(check, Question.COUNT if form == "count" else Question.ANY, sought, scope)
            return build.negate(found) if form == "no" else found
        case "in" | "at_the_top" | "longest_at_the_top" if sought := _sought(cx, node, scope):
            return _ask(check, Question.CARDS, sought, scope)
        case "in" if any(_seeks(cx, part, scope) for part in _chain(node)[:-1]):
            return _some_of_its_cards(check, node, scope)
        case "applied":
            return _applied(check, node, scope)
        case "leftovers" | "best_in":
            return _melded(check, node, scope)
        case "longest":
            name = combination_named(cx, tree.name(parts[0]))
            cx.fail(node.span, "wrong-type", "this does not say where to look", f"write `longest {name.text} in …`")
    return None


def offered(check: Checker, name: Name, scope: Scope) -> Match:
    """For `play a run`. The pick puts in the cards."""
    patterns = Patterns(check, name, scope)
    search = Search(Question.IS, (patterns.named(name),))
    return patterns.match(search, build.const(0, CARDS), CONDITION, name.span)


def check_alone(check: Checker, definition: Definition, scope: Scope) -> None:
    with carry_on():
        if definition.form == "ranking":
            if not definition.line.body:
                fix = "indent its classes under it, the best first, as in `pair: 2 cards, same rank`"
                check.cx.fail(definition.line.span, "empty", "nothing is indented under this ranking", fix)
            rankings.ranked(check, definition.name, build.const(0, CARDS), scope)
        else:
            offered(check, definition.name, scope)


def after_article(cx: Context, name: Name, *, among: bool = False) -> Name:
    """The combination in `a run`. For `a King`, say how one card is named; `among` is whether `from` follows."""
    if is_combination(cx, name) or not (name.key in ("card", *cx.merged.definitions) or _is_of_deck(cx, name)):
        return combination_named(cx, name)
    before = name.span.source_line[: name.span.column - 1].rstrip()
    span = name.span.part(len(before) - len(before.split()[-1].rpartition(":")[2]) + 1, name.span.end)
    if among and name.key != "card":
        fix: str = f"for one such card, write `1 from {name.text} in` and then where it is"
    else:
        words = "1" if among else "cards" if name.key == "card" else name.text
        fix = Advice.of(f"for one card, write `{words}`", words)
    cx.fail(
        span, "not-a-combination", f'`{span.text}` would be a combination, and there is none called "{name.text}"', fix
    )


def _is_of_deck(cx: Context, name: Name) -> bool:
    return name.key in cx.deck.by_label or name.key in cx.deck.by_name


def _names_one(cx: Context, part: Part, scope: Scope) -> bool:
    return is_combination(cx, part) and tree.name(part).key not in scope.names


def _is_longest(part: Part) -> bool:
    return isinstance(part, Phrase) and part.form == "longest"


def _seeks(cx: Context, part: Part, scope: Scope) -> bool:
    """Whether a part is a combination's name, with `longest` before it or not."""
    return _names_one(cx, part, scope) or _is_longest(part)


def _chain(part: Part) -> list[Part]:
    """The parts of `A in B in C`."""
    found = []
    while isinstance(part, Phrase) and part.form == "in":
        part, last = part.parts
        found.append(last)
    return [part, *reversed(found)]


def _sought(cx: Context, part: Part, scope: Scope) -> _Sought | None:
    if isinstance(part, Phrase) and part.form in _ON_TOP:
        name = combination_named(cx, tree.name(part.parts[0]), "for cards, write, say, `King in top 3 of pile`")
        return _Sought(name, part.form != "at_the_top", [part.parts[1]], on_top=True)
    first, *places = _chain(part)
    return _sought_in(cx, first, places) if places and _seeks(cx, first, scope) else None


def _sought_in(cx: Context, first: Part, places: list[Part]) -> _Sought:
    named = tree.phrase(first).parts[0] if _is_longest(first) else first
    return _Sought(combination_named(cx, tree.name(named)), _is_longest(first), places)


def _cards(check: Checker, parts: list[Part], scope: Scope, user: str) -> Term:
    found = [check.typed(CARDS, part, scope, user) for part in parts]
    return reduce(build.intersection, found)


def _ask(check: Checker, question: Question, sought: _Sought, scope: Scope) -> Term:
    name, steady = sought.name, replace(scope, chance=False)
    if sought.on_top:
        cards: Term = check.zone(sought.places[0], steady, "at the top of", one=True, ordered=True)
    else:
        cards = _cards(check, sought.places, steady, f"{name.text} in")
    patterns = Patterns(check, name, scope)
    search = Search(question, (patterns.named(name),), sought.longest, sought.on_top)
    return patterns.match(search, cards, _TYPES.get(question, CARDS), name.span)


def _some_of_its_cards(check: Checker, node: Phrase, scope: Scope) -> Term:
    """`hearts in run in my hand`."""
    parts, cx = _chain(node), check.cx
    at = next(at for at, part in enumerate(parts) if _seeks(cx, part, scope))
    found = _ask(check, Question.CARDS, _sought_in(cx, parts[at], parts[at + 1 :]), scope)
    return build.intersection(_cards(check, parts[:at], scope, "in"), found)


def _is(check: Checker, node: Phrase, name: Name, scope: Scope) -> Term:
    cx, subject = check.cx, check.any(node.parts[0], replace(scope, chance=False))
    if node.form in comparisons.ORDERINGS:
        if subject.type.ranking is None:
            problem = f'"{name.text}" is a combination, which only a ranked hand is above or below'
            cx.fail(name.span, "wrong-type", problem, "put it in a `ranking`, and write, say, `poker of my hand` first")
        return comparisons.ordered(node.form, *rankings.class_of(cx, subject, name))
    if subject.type.ranking:
        found = build.equal(*rankings.class_of(cx, subject, name))
    else:
        cards = coercions.fit(cx, subject, CARDS, tree.expr(node.parts[0]).span, f"is a {name.text}")
        found = replace(offered(check, name, scope), cards=cards)
    return build.negate(found) if "not" in node.form else found


def _applied(check: Checker, node: Phrase, scope: Scope) -> Term | None:
    """`poker of my hand`, and `size of longest run in my hand`."""
    cx, name = check.cx, tree.name(node.parts[0])
    own = cx.merged.form_of(name.key)
    if own == "ranking":
        if len(node.parts) > 2:
            cx.fail(node.span, "wrong-arguments", "a ranking is of some cards", f"write `{name.text} of my hand`")
        return rankings.ranked(check, name, _cards(check, [node.parts[1]], replace(scope, chance=False), "of"), scope)
    if own == "value_of":
        return None
    if name.key == "leftovers" and not own:
        cx.fail(node.span, "wrong-arguments", "this does not say after what", "end it with, say, `after meld`")
    if name.key not in ("size", "length"):
        return None
    if len(node.parts) > 2 and _seeks(cx, node.parts[1], scope):
        cx.fail(node.span, "other-wording", "this does not say where to look", "write `in` or `at the top of`")
    sought = _sought(cx, node.parts[1], scope) if len(node.parts) == 2 else None
    if sought and name.key == "length":
        problem = "the rules language does not say `length of` here"
        cx.fail(name.span, "other-wording", problem, Advice.of("write `size of`", "size"))
    return sought and _ask(check, Question.SIZE, sought, scope)


def _melded(check: Checker, node: Phrase, scope: Scope) -> Term:
    """`leftovers of my hand after meld by pips`, and `best meld in my hand by pips`."""
    *named, by = node.parts
    place, word = named if node.form == "leftovers" else reversed(named)
    name = combination_named(check.cx, tree.name(word))
    cards, patterns = _cards(check, [place], replace(scope, chance=False), name.text), Patterns(check, name, scope)
    pattern = patterns.named(name)
    cost = patterns.no_measure() if by is None else patterns.facet(tree.name(by), "by", number=True)
    question = Question.LEFTOVERS if node.form == "leftovers" else Question.BEST
    return patterns.match(Search(question, (pattern,), measures=(cost,)), cards, CARDS, name.span)
