"""Warnings of a total, a highest, a lowest, a count or a random draw that runs over other things than it seems to."""

from cardwright.dsl.check.context import Context
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Expr, Name, Part, Phrase
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.deck import Attribute, members
from cardwright.dsl.typed.ops import BinaryOp, OverOp
from cardwright.dsl.typed.terms import Binary, Choice, Const, Measure, Over, Read, Spread, Term
from cardwright.dsl.typed.types import Var


def over_their_cards(cx: Context, node: Phrase, values: Term, var: Var, body: Term) -> None:
    """`total of suits' best` asks every card of those suits."""
    attribute, (owner, name) = values.type.attribute, tree.phrase(node.parts[0]).parts
    if attribute is None or _is_kind(cx, tree.expr(owner)) or all(each.bit_count() <= 1 for each in attribute.cards):
        return
    alike, sort = _alike(body, var, attribute), attribute.name
    whose, what = _bracketed(tree.expr(owner)), tree.name(name).text
    fix = f"for every such card, write `{node.form} of (cards in {whose})'s {what}`"
    if node.form == "total" and alike:
        if label := _one_of_each(cx, attribute):
            fix = f"for each {sort} once, write `total of ({label} in {whose})'s {what}`; {fix}"
        else:
            fix = f"for each {sort} once, add `highest of one's {what}` under `for each one in {whose}`; {fix}"
    elif not alike and _cards_behind(cx, values):
        fix = f"for just the cards named, leave out `'s {sort}`; {fix}"
    elif node.form != "total" or values.type.one:
        return
    problem = f'`{node.form} of` takes "{what}" once for every card of the game with such a {sort}, not once a {sort}'
    cx.report.warn(node.span, "what-is-counted", problem, fix)


def over_values(cx: Context, node: Phrase, values: Term) -> None:
    """`total of held`, where `held` is `my hand's rank`, has lost the cards and takes each rank once."""
    attribute, behind = values.type.attribute, _cards_behind(cx, values)
    if attribute is None or not behind:
        return
    sort, named = attribute.name, tree.expr(node.parts[0])
    if node.form == "total" and any(each.bit_count() > 1 for each in attribute.cards):
        problem = f"this adds each {sort} once, however many of the cards have it"
    elif node.form == "lowest" and not all(attribute.of_card):
        problem = f"this passes over cards that have no {sort}, which otherwise count 0"
    else:
        return
    name = named.parts[0] if isinstance(named, Phrase) and named.form == "my" else named
    definition = cx.merged.definitions.get(name.key) if isinstance(name, Name) and values in behind else None
    meaning = definition.line.expr(1) if definition and definition.form == "value" else None
    if isinstance(meaning, Phrase) and meaning.form == "owned" and tree.name(meaning.parts[1]).key == sort.casefold():
        by_card = f"write `{node.form} of {meaning.span.text}`"
    else:
        by_card = f"name the cards themselves and put `'s {sort}` last, as in `{node.form} of my hand's {sort}`"
    fix = f"to take every card, {by_card}; if this is meant, write `{node.form} of ({sort}s in {_bracketed(named)})`"
    cx.report.warn(node.span, "what-is-counted", problem, fix)


def count_of_a_sort(cx: Context, node: Phrase, counted: Term) -> None:
    """`count of hearts` is 1."""
    attribute, named = counted.type.attribute, tree.expr(node.parts[0])
    if attribute is None or not isinstance(counted, Const) or not isinstance(named, Name):
        return
    label = named.key in cx.deck.by_label and named.key not in cx.merged.definitions
    cards = sum(attribute.cards[each].bit_count() for each in members(counted.value))
    if (label or _is_kind(cx, named)) and cards != counted.value.bit_count():
        problem = f"this counts {attribute.name}s and not cards, so it is always {counted.value.bit_count()}"
        fix = f"write `count of cards in {named.text}`, or name a zone in place of `cards`"
        cx.report.warn(node.span, "what-is-counted", problem, fix)


def all_opponents(cx: Context, part: Part, user: str) -> None:
    """`opponent's hand` is all of their hands together, which a rule written for two does not mean."""
    node = tree.expr(part)
    owner = node.parts[0] if isinstance(node, Phrase) and node.form == "owned" else None
    builtin = "opponent" not in cx.merged.definitions
    if isinstance(owner, Name) and owner.key == "opponent" and builtin and cx.players > 2 and not cx.teams:
        problem = f"with {cx.players} players, `{user}` takes every opponent's cards together"
        fix = "have the rule pick a player, or write `others'` if you mean them all"
        cx.report.warn(owner.span, "ambiguous-player", problem, fix)


def _is_kind(cx: Context, node: Expr) -> bool:
    return isinstance(node, Name) and cx.merged.form_of(node.key) == "kind"


def _bracketed(node: Expr) -> str:
    return f"({node.span.text})" if isinstance(node, Phrase) and node.form not in ("my", "owned") else node.span.text


def _cards_behind(cx: Context, values: Term) -> list[Term]:
    """The parts of a set of ranks, say, that are the ranks of several cards."""
    found: list[Term] = []
    waiting, seen, attribute = [values], set(), values.type.attribute
    while waiting and attribute and not values.type.one:
        match part := waiting.pop():
            case Spread(of) if of.type.kind == "cards" and not of.type.one:
                found.append(part)
            case Read(var) if var not in seen:
                seen.add(var)
                waiting += cx.meanings.get(var, ())
            case Binary(BinaryOp.INTERSECT, Const(attribute.present), _):  # `ranks in …` says that ranks are meant
                pass
            case Binary(BinaryOp.EXCEPT, first, _) | Over(OverOp.GATHER, body=first):
                waiting.append(first)
            case Binary(_, first, second) | Choice(_, first, second):
                waiting += (first, second)
    return found


def _alike(body: Term, card: Var, attribute: Attribute) -> bool:
    """Whether a term asks nothing of a card but this attribute."""
    table: tuple[int, ...]
    match body:
        case Spread(of, table) | Measure(of, table) if terms.is_read(of, card):
            pass
        case Binary(BinaryOp.WITHIN | BinaryOp.INTERSECT, of, Const(mask)) if terms.is_read(of, card):
            table = tuple(mask >> each & 1 for each in range(len(attribute.of_card)))
        case _:
            inner = (arg for arg in body.args if card in arg.free)
            return not terms.is_read(body, card) and all(_alike(arg, card, attribute) for arg in inner)
    return all(len({table[each] for each in members(cards)}) <= 1 for cards in attribute.cards)


def _one_of_each(cx: Context, attribute: Attribute) -> str | None:
    """A word for just one card of each of an attribute's values, as `Ace` is for suits."""
    for other in cx.deck.attributes.values():
        for label, cards in zip(other.labels, other.cards, strict=True):
            if label.casefold() in cx.deck.by_label and all(
                (cards & each).bit_count() == 1 for each in attribute.cards if each
            ):
                return label
    return None
