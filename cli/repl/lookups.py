"""Things to look up during a game: the rules, the cards seen, and the reason for a refusal."""

from collections import Counter
from pathlib import PurePath

from rich.text import Text

from cardwright.cli.repl.faces import Faces, words_in
from cardwright.cli.repl.table import Table
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import did_you_mean, fold
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.rulebook import rulebook, sentences
from cardwright.interpreter.narration import Narrator
from cardwright.interpreter.why import Reason


def whole_rulebook(faces: Faces, rules: Checked) -> list[Text]:
    screen = faces.screen
    lines = [screen.rule(rules.merged.title.text)]
    for text in rules.merged.card.get("introduction", ()):
        lines += screen.wrap(rules.say(text))
    for step in rulebook(rules):
        lines += screen.wrap(step.title, "bold")
        lines += [line for said in step.sentences for line in screen.wrap(said, indent=2, hang=2)]
    return lines + screen.wrap("`rules CARD` and `rules TITLE` show one part, and where it is written.", "dim")


def rules_about(faces: Faces, rules: Checked, asked: str) -> list[Text]:
    screen, key = faces.screen, fold(asked.strip("\"'"))
    found = _titled(rules, key) or _of_cards(faces, rules, key)
    titles = [*(rule.title.text for rule in rules.merged.rules), *(step.title for step in rulebook(rules))]
    found = found or [rule for title in titles if fold(title).startswith(key) for rule in _titled(rules, fold(title))]
    if not found:
        fix = did_you_mean(asked, titles, "`rules` alone shows them all.")
        return screen.wrap(f'No rule is about "{asked[:40]}"; {fix}')
    lines = []
    for rule in dict.fromkeys(found):
        where = screen.text(f"  line {rule.span.line} of {PurePath(rule.span.file).name}", "dim")
        lines += screen.wrap(screen.text(rule.title.text, "bold") + where)
        for said in sentences(rules, rule) or [line.span.text for line in rule.lines]:
            lines += screen.wrap(said, indent=2)
    return lines


def _titled(rules: Checked, key: str) -> list[Rule]:
    """By a rule's title, a step's title or a verb."""
    titled = [rule for rule in rules.merged.rules if rule.title.key == key]
    in_step = [rule for step in rulebook(rules) if fold(step.title) == key for rule in step.rules]
    return titled or in_step or [action.option.rule for action in rules.actions if action.option.verb == key]


def _of_cards(faces: Faces, rules: Checked, key: str) -> list[Rule]:
    """The rules that play a card, or any of a rank or a suit, and those that speak of it."""
    names, deck = faces.names, rules.deck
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


def seen(table: Table) -> list[Text]:
    """Every card that the seat can place, pile by pile, and then the rest."""
    screen, faces, lines = table.screen, table.faces, []
    for pile in table.view.piles:
        if any(pile.cards) or any(pile.could_be):
            owner = Narrator(table.view.seat).whose(pile.belongs_to, pile.owner)
            whose = f"{owner} " if pile.belongs_to in ("player", "team") else ""
            on = f" on {pile.owner or 'an unseen card'}" if pile.belongs_to == "card" else ""
            label = faces.paint(f"{whose}{pile.zone}{on}: ", "dim")
            lines += screen.wrap(label + table.pile(pile, len(pile.cards), all_told=True), hang=2)
    unplaced = sorted((Counter(table.game.cards) - Counter(table.known)).elements(), key=faces.names.place)
    if not unplaced:
        return lines + screen.wrap("You can place every card.")
    return lines + screen.wrap(screen.text(f"not placed ({len(unplaced)}): ", "dim") + faces.cards(unplaced), hang=2)


def refusal(faces: Faces, rules: Checked, reason: Reason) -> list[Text]:
    screen, stop = faces.screen, "" if reason.endswith("?") else "."
    if reason.invalid:
        return screen.wrap(screen.text("Not understood: ", "bold yellow") + screen.text(f"{reason}{stop} Try `help`."))
    lines = screen.wrap(screen.text("Not allowed: ", "bold red") + screen.text(f"{reason}{stop}"))
    if reason.barred_by is not None:
        lines += [line for said in sentences(rules, reason.barred_by) for line in screen.wrap(said, "dim", indent=2)]
    return lines
