"""A warning of the deck that a library block brings to a game that has no use for one."""

from cardwright.dsl.diagnostics import Report
from cardwright.dsl.lint.named import reached
from cardwright.dsl.typed.nodes import Checked


def warn_of_default_deck(game: Checked, report: Report) -> None:
    merged = game.merged
    need = merged.defaulted("deck")
    if need is None:
        return
    library = merged.definitions["deck"].line.span.file
    is_standard = merged.cards is not None and merged.cards.span.file == library
    # Where the deck is the library's, a rule that speaks of `cards` may be taking them out of it.
    words = {"deck", "cards"} if is_standard else {"deck"}
    # Not the default's own rules, which shuffle it and watch it to set `finished`.
    named = (reached(merged, rule.lines) for rule in merged.rules if rule.span.file != library)
    is_used = any(names & words and "finished" not in names for names in named)
    deck = "a deck of 52 cards" if is_standard else "a zone `deck`"
    problem = f'the block "{need.block.palette.display}" adds {deck} to this game'
    if not is_used and merged.defaulted("finished"):
        fix = "say under it when your game stops, as in `value finished = turn-number is above 20`"
        problem += ", only to stop the game when that is empty, and no rule draws from it"
        report.warn(need.block.span, "default-deck", problem, fix)
    elif is_standard and game.deck.dice:
        fix = "write `cards standard deck` if you want cards as well as dice, or else take the block out"
        report.warn(need.block.span, "default-deck", f"{problem}, since its rules are written for cards", fix)
