"""Things to look up during a game: the rules, the cards seen, and the reason for a refusal."""

from collections import Counter
from pathlib import PurePath

from rich.text import Text

from cardwright.cli.repl.cards import Form
from cardwright.cli.repl.faces import Faces
from cardwright.cli.repl.table import card_text, pile_text
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import capital, fold
from cardwright.dsl.typed.deck import Card as Face
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.rulebook import rulebook, sentences, traits
from cardwright.interpreter.moves.why import Reason
from cardwright.interpreter.narration import Narrator
from cardwright.workbench.table.layout import Card, Layout, Seen


def whole_rulebook(faces: Faces, rules: Checked) -> list[Text]:
    screen = faces.screen
    lines = [screen.rule(rules.merged.title.text)]
    for text in rules.merged.card.get("introduction", ()):
        lines += screen.wrap(rules.say(text))
    for step in rulebook(rules):
        lines += screen.wrap(step.title, "bold")
        lines += [line for said in step.sentences for line in screen.wrap(said, indent=2, hang=2)]
    if faces.names.own:
        lines += screen.wrap("`cards` shows the cards in sight, and `cards all` every card.", "dim")
    return lines + screen.wrap("`rules CARD` and `rules TITLE` show one part, and where it is written.", "dim")


def face(faces: Faces, word: str) -> list[Text]:
    """A card as it is printed."""
    screen, rules = faces.screen, faces.names.rules
    card = rules.cards[fold(word)]
    said = [", ".join(traits(rules, card)), f"{card.copies} {'copy' if card.copies == 1 else 'copies'}"]
    heading = faces.card(card.word) + screen.text("  " + " · ".join(filter(None, said)))
    return screen.wrap(heading, hang=4) + (screen.wrap(card.text, "italic", indent=2) if card.text else [])


def in_sight(faces: Faces, layout: Layout) -> list[Text]:
    """The cards that are in use, pile by pile, each with its numbers as they stand and its text."""
    screen, rules, lines = faces.screen, faces.names.rules, list[Text]()
    narrator = Narrator(layout.viewer)
    areas = [layout.shared, *(each.area for each in layout.teams), *(each.area for each in layout.players)]
    for stack in (stack for area in areas for stack in area.stacks if stack.in_use):
        lying = [card for card in stack.cards if isinstance(card, Card)]
        for card in lying:
            lying += [each for pile in card.piles for each in pile.cards if isinstance(each, Card)]
        if lying:
            whose = f"{narrator.whose(stack.belongs_to, stack.owner)} {stack.zone}"
            lines += screen.wrap(capital(whose), "bold")
        for card, copies in Counter(lying).items():
            text = screen.text(f" {rules.cards[fold(card.name)].text}", "italic")
            lines += screen.wrap(card_text(faces, card, Form.LABELLED, copies) + text, indent=2, hang=4)
    return lines + screen.wrap("`cards NAME` shows any card, and `cards all` every one.", "dim")


def some_rules(faces: Faces, rules: Checked, found: list[Rule], card: Face | None = None) -> list[Text]:
    """The face of `card` stands above them, and is not repeated."""
    screen, lines = faces.screen, []
    for rule in found:
        where = screen.text(f"  line {rule.span.line} of {PurePath(rule.span.file).name}", "dim")
        lines += screen.wrap(
            screen.text("Its ability" if card and rule.title.text == card.name else rule.title.text, "bold") + where
        )
        for said in sentences(rules, rule) or [line.span.text for line in rule.lines]:
            lines += screen.wrap(said, indent=2) if not card or said != card.text else []
    return lines


def seen(faces: Faces, found: Seen, viewer: int | None) -> list[Text]:
    screen, lines = faces.screen, []
    for pile in found.piles:
        owner = Narrator(you=viewer).whose(pile.belongs_to, pile.owner)
        whose = f"{owner} " if pile.belongs_to in ("player", "team") else ""
        on = f" on {pile.owner or 'an unseen card'}" if pile.belongs_to == "card" else ""
        position = f" {pile.position}" if pile.position else ""
        label = faces.paint(f"{whose}{pile.zone}{position}{on}: ", "dim")
        lines += screen.wrap(label + pile_text(faces, pile, len(pile.cards)), hang=2)
    if faces.dice and faces.dice == faces.names.labels.keys():
        return lines or screen.wrap("You can see no dice.")
    if not found.unplaced:
        return lines + screen.wrap("You can place every card.")
    label = screen.text(f"not placed ({len(found.unplaced)}): ", "dim")
    return lines + screen.wrap(label + faces.cards(found.unplaced), hang=2)


def refusal(faces: Faces, rules: Checked, reason: Reason) -> list[Text]:
    screen, stop = faces.screen, "" if reason.endswith("?") else "."
    if reason.invalid:
        return screen.wrap(screen.text("Not understood: ", "bold yellow") + screen.text(f"{reason}{stop} Try `help`."))
    lines = screen.wrap(screen.text("Not allowed: ", "bold red") + screen.text(f"{reason}{stop}"))
    if reason.barred_by is not None:
        lines += [line for said in sentences(rules, reason.barred_by) for line in screen.wrap(said, "dim", indent=2)]
    return lines
