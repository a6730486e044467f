"""Finding the rules that a player asks about."""

from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import did_you_mean, fold
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.typed import card_roles, queries, terms
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.rulebook import rulebook
from cardwright.interpreter.sight.copies import bare
from cardwright.workbench.errors import Refusal
from cardwright.workbench.table.names import Names, words_in


def rules_about(rules: Checked, names: Names, asked: str) -> list[Rule]:
    """By a title or the start of one, a verb, a card, a rank or a suit. Raises Refusal if there is none."""
    key = fold(asked.strip("\"'"))
    if card := own_card(names, asked):
        return rules_of_card(rules, names, card)
    found = _titled(rules, key) or _of_cards(names, rules, key)
    titles = [*(rule.title.text for rule in rules.merged.rules), *(step.title for step in rulebook(rules))]
    found = found or [rule for title in titles if fold(title).startswith(key) for rule in _titled(rules, fold(title))]
    if not found:
        fix = did_you_mean(asked, titles, "`rules` alone shows them all.")
        raise Refusal(f'No rule is about "{asked[:40]}"; {fix}')
    return list(dict.fromkeys(found))


def own_card(names: Names, asked: str) -> str | None:
    """By its name or its word, in a game with cards of its own."""
    if not names.own:
        return None
    return names.card(asked.strip("\"'")) or names.card(word_for(asked)) or names.card(word_for(bare(asked)))


def rules_of_card(rules: Checked, names: Names, card: str) -> list[Rule]:
    """Its abilities, and then the game's rules that play it or speak of it. Never another card's."""
    copies = rules.deck.by_name[fold(card)]
    own = [rule for rule, cards in rules.bearers.items() if cards & copies]
    own.sort(key=lambda rule: not (rule.ability and rule.ability.card))
    priced = [
        option.rule
        for option, price in card_roles.prices(rules).items()
        if price.number in rules.cards[fold(card)].attributes and not option.picks[0].source
    ]
    general = [*_of_cards(names, rules, fold(card)), *priced, *_titled(rules, fold(names.real(card)))]
    return list(dict.fromkeys([*own, *(rule for rule in general if not rule.ability)]))


def _titled(rules: Checked, key: str) -> list[Rule]:
    """By a rule's title, a step's title or a verb."""
    titled = [rule for rule in rules.merged.rules if rule.title.key == key]
    in_step = [rule for step in rulebook(rules) if fold(step.title) == key for rule in step.rules]
    return titled or in_step or [action.option.rule for action in rules.actions if action.option.verb == key]


def _of_cards(names: Names, rules: Checked, key: str) -> list[Rule]:
    """The rules that play a card, or any of a rank or a suit, and those that speak of it."""
    deck = rules.deck
    word = next((label for label, short in names.short.items() if short == key), " ".join(names.joined(key.split())))
    if card := names.card(word):
        cards, words = deck.by_name[fold(card)], {fold(each) for each in (card, *names.labels[card])}
    elif fold(word) in deck.by_label:
        attribute, value = deck.by_label[fold(word)]
        cards, words = attribute.cards[value], {fold(word)}
    else:
        return []
    played = [
        (action.option.rule, queries.at_most(pick.pool) if names.own else terms.known(pick.pool))
        for action in rules.actions
        for pick in action.option.picks
        if pick.source is not None and pick.pool is not None
    ]
    found = [rule for rule, pool in played if pool is None or pool & cards]
    words = {each for each in words if not each.isdigit()}
    shared = [rule for rule, having in rules.bearers.items() if not cards & ~having]
    return shared + found + [r for r in rules.merged.rules if not r.ability and words & words_in(r.lines)]
