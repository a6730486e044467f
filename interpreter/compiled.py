"""A game's rules as code that runs, which all its states share."""

from cardwright.dsl.diagnostics import Diagnostic
from cardwright.dsl.load import Variant
from cardwright.dsl.spelling import did_you_mean, fold
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.typed.deck import Card
from cardwright.dsl.typed.nodes import Checked
from cardwright.interpreter.moves.legal import Referee
from cardwright.interpreter.moves.why import Explainer
from cardwright.interpreter.runtime.machine import Machine
from cardwright.interpreter.runtime.meter import Meter


class CompiledGame:
    """All of a `Game` that a state has need of."""

    def __init__(self, rules: Checked, variant: Variant | None = None, meter: Meter | None = None) -> None:
        self.rules = rules
        self.variant = variant or Variant()
        self.machine = Machine(rules, meter)
        self.referee = Referee(self.machine)
        self.explainer = Explainer(self.referee)

    @property
    def title(self) -> str:
        return self.rules.merged.title.text

    @property
    def players(self) -> int:
        return self.rules.players

    @property
    def player_counts(self) -> range:
        """The numbers of players that the file allows."""
        return range(self.rules.merged.players.fewest, self.rules.merged.players.most + 1)

    @property
    def cards(self) -> tuple[str, ...]:
        """Every card's name, once for each copy."""
        return self.rules.deck.names

    def card(self, name: str) -> Card:
        """A card by its name, or by the word for it. Raises KeyError."""
        found = self.rules.cards.get(fold(word_for(name)))
        if found is None:
            fix = did_you_mean(name, (card.name for card in self.rules.cards.values()))
            raise KeyError(f'this game has no card "{name}"' + (f"; {fix}" if fix else ""))
        return found

    @property
    def settings(self) -> dict[str, str]:
        """Each setting, as it would be written in the file."""
        found = self.rules.settings
        return {each.name.text: each.line.span.text.partition("=")[2].strip() for each in found}

    @property
    def titles(self) -> list[str]:
        """The titles of the rules, which `without` takes."""
        return list(dict.fromkeys(rule.title.text for rule in self.rules.merged.rules))

    @property
    def warnings(self) -> list[Diagnostic]:
        return list(self.rules.warnings)
