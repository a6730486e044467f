"""Finding the rules that a player asks about."""

from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import did_you_mean, fold
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.rulebook import rulebook
from cardwright.workbench.errors import Refusal
from cardwright.workbench.table.names import Names, words_in


def rules_about(rules: Checked, names: Names, asked: str) -> list[Rule]:
    """By a title or the start of one, a verb, a card, a rank or a suit. Raises Refusal if there is none."""
    key = fold(asked.strip("\"'"))
    found = _titled(rules, key) or _of_cards(names, rules, key)
    titles = [*(rule.title.text for rule in rules.merged.rules), *(step.title for step in rulebook(rules))]
    found = found or [rule for title in titles if fold(title).startswith(key) for rule in _titled(rules, fold(title))]
    if not found:
        fix = did_you_mean(asked, titles, "`rules` alone shows them all.")
        raise Refusal(f'No rule is about "{asked[:40]}"; {fix}')
    return list(dict.fromkeys(found))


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
    played = {
        action.option.rule: terms.known(pick.pool)
        for action in rules.actions
        for pick in action.option.picks
        if pick.source is not None and pick.pool is not None
    }
    found = [rule for rule, pool in played.items() if pool is None or pool & cards]
    words = {each for each in words if not each.isdigit()}
    return found + [rule for rule in rules.merged.rules if words & words_in(rule.lines)]
