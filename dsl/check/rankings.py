"""A `ranking`: the number that says how good a hand is, by its class and then by its cards."""

from cardwright.dsl import limits
from cardwright.dsl.check import attributes
from cardwright.dsl.check.checker import Checker
from cardwright.dsl.check.context import Context, Scope
from cardwright.dsl.check.patterns import Patterns, combination_named, keys_of, singular
from cardwright.dsl.spelling import listed
from cardwright.dsl.syntax.tree import Line, Name
from cardwright.dsl.typed import build
from cardwright.dsl.typed.deck import is_number, members
from cardwright.dsl.typed.ops import BinaryOp
from cardwright.dsl.typed.patterns import Question, Ranking, Search
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import Type

_SPARE_DIGITS = 3  # for no card, for one below the lowest and for one above the highest
_ROOMY = 99  # the highest number to leave room for, where the cards' numbers may grow in play


def ranked(check: Checker, name: Name, cards: Term, scope: Scope) -> Term:
    """`poker of my hand plus board`."""
    cx, type = check.cx, type_of(check.cx, name.key)
    line, patterns = cx.merged.definitions[name.key].line, Patterns(check, name, scope)
    with cx.inside(name):
        classes = tuple(patterns.named(each) for each in _classes(cx, line))
        measures = tuple(patterns.facet(each, "by") for each in _measures(cx, line))
    return patterns.match(
        Search(Question.RANK, classes, measures=measures, ranking=type.ranking), cards, type, name.span
    )


def class_of(cx: Context, hand: Term, name: Name) -> tuple[Term, Term]:
    """The place of a ranked hand's class, and that of a class by name."""
    ranking = hand.type.ranking
    assert ranking is not None
    known = [each.casefold() for each in ranking.classes]
    if name.text.casefold() not in known:
        fix = f"its classes are {listed(reversed(ranking.classes))}"
        cx.fail(name.span, "wrong-type", f'"{name.text}" is not in this ranking', fix)
    place = build.binary(BinaryOp.DIVIDE, hand, build.number(ranking.unit), name.span)
    return place, build.number(known.index(name.text.casefold()) + 1)


def type_of(cx: Context, key: str) -> Type:
    """It follows from the deck alone, so that a track can hold one."""
    line = cx.merged.definitions[key].line
    cx.used.add(key)
    classes, size = tuple(each.text for each in reversed(_classes(cx, line))), line.number(1)
    if size < 1:
        cx.fail(line.expr(1).span, "backwards", "a hand has at least 1 card")
    by, *tie = (_labels(cx, each.key) for each in _measures(cx, line))
    ties = max(tie[0]) - min(tie[0]) + 2 if tie and tie[0] else 1

    def fits(keys: int, cards: int) -> bool:
        return cards < 32 and (len(classes) + 1) * (keys + _SPARE_DIGITS) ** cards * ties <= limits.NUMBER

    lowest, highest = min(by, default=0), max(by, default=1)
    if all(map(is_number, by.values())):  # a number may change in play, so it gets all the room that there is
        lowest = min(lowest, 0)
        highest = next((each for each in range(_ROOMY, highest, -1) if fits(each - lowest + 1, size)), highest)
    if (keys := highest - lowest + 1) > limits.CARDS:
        problem = f"a ranking goes by numbers that lie within {limits.CARDS:,} of one another, and of 0"
        cx.fail(line.span, "too-large", problem, "rank by a value that divides them")
    if not fits(keys, size):
        most = next(cards for cards in range(min(size, 32), -1, -1) if not cards or fits(keys, cards))
        problem = f"with these cards and classes, a ranking can compare {most} cards at most"
        cx.fail(line.expr(1).span, "too-large", problem)
    labels = [by.get(each, str(each)) for each in range(lowest, highest + 1)]
    return Type("number", ranking=Ranking(classes, size, lowest, ties, ("", labels[-1], *labels, labels[0])))


def _classes(cx: Context, line: Line) -> list[Name]:
    found = [combination_named(cx, each.name(0)) for each in line.body if each.form != "broken"]
    for at, name in enumerate(found):
        if name.key in (earlier.key for earlier in found[:at]):
            cx.fail(name.span, "duplicate", f'"{name.text}" stands twice in this ranking')
    return found


def _measures(cx: Context, line: Line) -> list[Name]:
    """What the cards are compared by, and what breaks a tie if anything does."""
    given = line.names(2) or [Name(each, line.name(0).span) for each in cx.deck.compared[:2]]
    if not given or len(given) > 2:
        problem = "a ranking compares cards by one thing, and may break ties by a second"
        cx.fail(line.span, "wrong-arguments", problem, "end the line with, say, `by rank` or `by rank, suit`")
    found = [singular(cx, each) for each in given]
    if found[1:] and not _labels(cx, found[1].key):
        cx.fail(
            found[1].span, "wrong-type", "ties are broken by something that is printed on the cards, such as `suit`"
        )
    return found


def _labels(cx: Context, key: str) -> dict[int, str]:
    """By key, for what is printed on the cards; else nothing."""
    if key in cx.merged.definitions:
        return {}
    if attribute := cx.deck.attributes.get(key):
        keys = keys_of(attribute, present := attributes.possible(cx, attribute))
        return {keys[value]: attribute.labels[value] for value in members(present)}
    return {each: str(each) for each in cx.deck.numbers.get(key, ())}
