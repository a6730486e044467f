"""What a player is being asked, beside the moves that answer it."""

from dataclasses import dataclass

from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import fold
from cardwright.dsl.typed.nodes import Checked, Option
from cardwright.dsl.typed.rulebook import sentences
from cardwright.interpreter.events import Triggered
from cardwright.interpreter.sight.copies import bare
from cardwright.interpreter.view import View
from cardwright.workbench.table.families import Fork
from cardwright.workbench.table.menu import Menu


@dataclass(frozen=True)
class Question:
    answering: tuple[int, str] | None  # in an answer window: whose move is being answered, and that move
    title: str | None  # of the rule that asks
    sentences: tuple[str, ...]  # of the move being answered, or of the rule that asks if no move is its own


@dataclass(frozen=True)
class CardsLeft:
    """How a pick of several cards stands."""

    least: int
    most: int
    begun: bool

    @property
    def words(self) -> str:
        """Such as "up to 2 more"."""
        least, most = self.least, self.most
        size = f"{most}" if least == most else f"{least} to {most}" if least else f"up to {most}"
        return f"{size} more" if self.begun else size


def question(menu: Menu, view: View) -> Question:
    state, rules = menu.state, menu.state.game.rules
    if view.answering:
        # A move with a secret part matches none, so its rule, which might tell the secret, is not named.
        actor, heard = view.answering
        names = list(map(bare, heard.split()))  # the words for a copy depend on who hears them
        moves = (each.move for each in reversed(state.record) if each.seat == actor)
        known = (move for move in moves if list(map(bare, move.split())) == names)
        answered = next(known, None)
        said = (sentence(rules, state.game.machine.program.options[answered.option]),) if answered else ()
        return Question(view.answering, None, said)
    rule = menu.options[0].rule if menu.options else None
    if rule and rule.ability and rule.title.text == view.asking:
        return _of_ability(rules, rule, view)
    asking = [rule for rule in rules.merged.rules if rule.title.text == view.asking and rule.kind != "turn"]
    apart = len(asking) == 1 and asking[0].kind != "phase" and all(o.rule is not asking[0] for o in menu.options)
    return Question(None, view.asking if asking else None, tuple(sentences(rules, asking[0])) if apart else ())


def _of_ability(rules: Checked, rule: Rule, view: View) -> Question:
    """Of several cards that share an ability, the one that asks is the last to have been seen using it."""
    title = rule.title.text
    used = (each.card for each in reversed(view.events) if isinstance(each, Triggered) and each.rule == title)
    card = rule.ability.card.text if rule.ability and rule.ability.card else None
    card = card or next((rules.cards[fold(word)].name for word in used), None)
    return Question(None, title if card in (None, title) else f"{card}, {title}", sentences(rules, rule))


def cards_left(menu: Menu) -> CardsLeft | None:
    """None unless picking several cards is all there is to do."""
    every = menu.families(menu.start)
    families = [each for each in every if not isinstance(each, Fork) and len(each.head) <= max(1, len(menu.start))]
    if menu.names.own and all(pick.form != "some" for each in every for pick in each.option.picks):
        return None
    listed_whole = not menu.start and all(entry.whole for entry in menu.entries)
    if listed_whole or len(families) < len(every) or len(menu.options) > 1:
        return None
    least, most = min(each.least for each in families), max(each.most for each in families)
    return CardsLeft(least, most, len(menu.start) > len(families[0].option.picks))


def sentence(rules: Checked, option: Option) -> str:
    """What the rulebook says of a move."""
    declines = (each.answering.decline.span for each in rules.actions if each.answering)
    if not option.picks and option.span in declines:
        return "Let it stand."
    return " ".join(sentences(rules, option.rule)) or option.rule.title.text


def explanation(rules: Checked, option: Option) -> str:
    """Its sentence, unless that would only be the verb again."""
    said = sentence(rules, option)
    return "" if fold(said) == option.verb else said
