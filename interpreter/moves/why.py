"""Why a move is not legal. An answer is made of the rules' lines and the move's words, so it shows no hidden card."""

from collections.abc import Callable
from itertools import islice, product
from math import prod
from pathlib import PureWindowsPath
from typing import NamedTuple, Self

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import did_you_mean, fold, listed
from cardwright.dsl.typed import queries
from cardwright.dsl.typed.card_roles import has_own_cards
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Option, Pick
from cardwright.interpreter.lower.probes import Hurdle, hurdles
from cardwright.interpreter.moves.legal import Referee
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.runtime.machine import Slots
from cardwright.interpreter.sight.copies import Sight, bare, is_card, is_particular

_COPIES_TRIED = 64
_ENDINGS_TRIED = 5_000  # ways to finish a move of which only the start was given
_NAMED = 6  # moves in one answer
Wording = Callable[[Pick, str], str]  # what is said for a word of a move


class Reason(str):
    """The reason in words. `invalid` says that the text is no move of the game at all."""

    words: str  # without the rule's title and the line
    rule: str | None
    barred_by: Rule | None
    span: Span | None
    invalid: bool
    attempt: tuple[Option, int] | None = None  # where a condition fails: the kind of move, and its first card

    @classmethod
    def of(cls, words: str, rule: Rule | None = None, span: Span | None = None, *, invalid: bool = False) -> Self:
        where = f" (line {span.line} of {PureWindowsPath(span.file).name})" if span else ""  # either kind of slash
        reason = cls(f'"{rule.title.text}": {words}{where}' if rule else words + where)
        reason.rule, reason.span, reason.invalid = rule.title.text if rule else None, span, invalid
        reason.words, reason.barred_by = words, rule
        return reason


class _Unseen(str):
    """What is wrong with a word that is well formed, and fits no copy."""


class _Stumble(NamedTuple):
    reached: float  # how many of the rule's checks the move passed
    reason: Reason
    wrong_card: bool = False  # the rule is for other cards altogether


class Explainer:
    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.machine = referee.machine
        self.program = referee.program
        self._hurdles: dict[int, tuple[str, list[Hurdle]]] = {}

    def explain(self, slots: Slots, text: str, wording: Wording | None = None) -> Reason:
        """For a text that is not a legal move.

        A `wording` is for a move that was pointed at and not typed: if it is only begun, any ending was meant.
        """
        offered = self.referee.options(slots)
        if self.machine.read(slots, "now.player") < 0:
            return Reason.of("the game is over")
        verb, *words = text.split() or [""]
        fitting = [index for index in offered if self.program.options[index].verb == fold(verb)]
        if not fitting:
            return self._not_now(slots, verb)
        with self.machine.lock:
            stumbles = [self._stumble(slots, index, words, wording) for index in self._for_card(fitting, words)]
        # Of several rules with one verb, the one that the move got furthest with is the one that was meant.
        furthest = max(stumbles, key=lambda each: each.reached)
        first = furthest.reason
        others = dict.fromkeys(each.reason.rule for each in stumbles if each.reason.rule != first.rule)
        if others and all(each.wrong_card for each in stumbles):
            titles = listed((f'"{title}"' for title in others), "or")
            return Reason.of(
                f"{first.words}, nor any other rule for {fold(verb)}: {titles}", first.barred_by, first.span
            )
        return first

    def _for_card(self, fitting: list[int], words: list[str]) -> list[int]:
        """Abilities make several kinds of move out of one rule, or of one verb. Only this card's are of interest."""
        options = self.program.options
        cards = self.machine.game.deck.by_name.get(fold(bare(words[0])), 0) if words else 0

        def takes(option: Option) -> bool:
            pool = option.picks[0].pool if option.picks and option.picks[0].var.type.kind == "cards" else None
            return pool is None or (most := queries.at_most(pool)) is None or bool(most & cards)

        taking = {index for index in fitting if takes(options[index])}
        rules = {options[index].rule for index in taking}
        aside = {index for index in fitting if options[index].rule in rules or (taking and options[index].rule.ability)}
        return [index for index in fitting if index in taking or index not in aside]

    def _not_now(self, slots: Slots, verb: str) -> Reason:
        verbs = [option.verb for option in (*self.program.options, *(a.option for a in self.machine.game.actions))]
        prompt = self.program.prompts[self.machine.read(slots, "now.prompt")]
        asked = listed(dict.fromkeys(self.program.options[index].verb for index in prompt.options), "or")
        if fold(verb) in verbs:
            return Reason.of(f"it is time for {asked}, not {fold(verb)}", prompt.place.rule, prompt.place.span)
        legal = dict.fromkeys(self.program.options[each.option].verb for each in self.referee.choices(slots))
        fix = did_you_mean(verb, verbs, f"a move now starts with {listed(legal, 'or')}")
        return Reason.of(f'there is no move called "{verb[:40]}"; {fix}', invalid=True)

    def _stumble(self, slots: Slots, index: int, words: list[str], wording: Wording | None) -> _Stumble:
        """Where the words first go wrong as a move of one option."""
        option, readings = self.program.options[index], []
        for level, pick in enumerate(option.picks):
            mine = words[level:] if pick.form == "some" else words[level : level + 1]
            if not mine and pick.form != "some":
                break
            found = self._readings(slots, pick, mine)
            if isinstance(found, _Unseen):
                return _Stumble(-0.5, Reason.of(found, self._asker(option, pick), pick.span))
            if isinstance(found, str):
                return _Stumble(-1, Reason.of(found, self._asker(option, pick), pick.span, invalid=True))
            readings.append(found)
        return self._first_hurdle(slots, index, words, readings, wording)

    def _first_hurdle(
        self, slots: Slots, index: int, words: list[str], readings: list[list[int]], wording: Wording | None
    ) -> _Stumble:
        """For words that all mean something. `readings` are what each pick could be."""
        option = self.program.options[index]
        given = len(readings) if option.picks and option.picks[-1].form == "some" else len(words)
        if index not in self._hurdles:
            self._hurdles[index] = hurdles(self.machine.lowering, index)
        _, checks = self._hurdles[index]
        furthest, best, legal = 0, tuple[int, ...](), []
        for picks in islice(product(*readings), _COPIES_TRIED):
            reached = self._cleared(slots, index, picks, given)
            furthest, best = max((furthest, best), (reached, picks))
            if reached == len(checks) and self.program.tables["APART"][index]:
                legal.append(self.referee.move(slots, index, picks))
        if meant := sorted({move for move in legal if self.referee.find(slots, move)}):
            return _Stumble(furthest, Reason.of(f"say which copy: {listed(meant[:_NAMED], 'or')}", option.rule))
        hurdle = checks[furthest] if furthest < len(checks) else Hurdle("size", option.picks[-1])
        # With a card's ability, what is missing is seldom the trouble: no way to finish the move may be legal.
        unfinished = hurdle.kind == "missing" and (wording or (readings and has_own_cards(self.machine.game)))
        if unfinished and (ending := self._finished(slots, index, readings)):
            furthest, best = ending
            if furthest < len(checks):
                hurdle = checks[furthest] if checks[furthest].condition else Hurdle("empty", checks[furthest].pick)
        spelled = [self._spelled(word) for word in words]
        if wording and option.picks:
            spelled = [wording(option.picks[min(at, len(option.picks) - 1)], word) for at, word in enumerate(spelled)]
        wrong_card = hurdle.kind == "kind" and hurdle.pick is option.picks[0]
        if hurdle.kind == "pool" and hurdle.pick is option.picks[0] and option.rule.ability:
            has_it = self.machine.game.bearers[option.rule] >> best[0] & 1
            hurdle = Hurdle("place" if has_it else "ability", hurdle.pick)
        reason = _words(option, hurdle, spelled, self._asker(option, hurdle.pick) if hurdle.pick else option.rule)
        if hurdle.condition and best and option.picks[0].form == "one" and option.picks[0].var.type.kind == "cards":
            reason.attempt = option, best[0]
        return _Stumble(furthest - (hurdle.kind == "extra") / 2, reason, wrong_card)

    def _is_either(self, pick: Pick) -> bool:
        """A line that picks a card or a player makes a kind of move for each."""
        twins = (each for option in self.program.options for each in option.picks if each.span == pick.span)
        return len({each.var.type.kind for each in twins}) > 1

    def _finished(self, slots: Slots, index: int, readings: list[list[int]]) -> tuple[int, tuple[int, ...]] | None:
        """How far the best way to finish a move gets, and that way. None if there are too many to try."""
        game, picks = self.machine.game, self.program.options[index].picks
        rest = []
        for pick in picks[len(readings) :]:
            type = pick.var.type
            if pick.form != "one":
                return None
            sizes = {"cards": len(game.deck.names), "players": game.players}
            rest.append(range(len(type.attribute.labels) if type.attribute else sizes[type.kind]))
        if prod(map(len, (*readings, *rest))) > _ENDINGS_TRIED:
            return None
        ways = product(*readings, *rest)
        return max(((self._cleared(slots, index, way, len(picks)), way) for way in ways), default=None)

    def _cleared(self, slots: Slots, index: int, picks: tuple[int, ...], given: int) -> int:
        """How many of an option's hurdles a move of `given` picks gets over."""
        self.referee.load(index, picks)
        return self.machine.call(slots, self._hurdles[index][0], given)

    def _asker(self, option: Option, pick: Pick) -> Rule:
        """A pick may be one that the played card's ability adds."""
        abilities = self.machine.game.bearers
        return next((rule for rule in abilities if any(line.span == pick.span for line in rule.lines)), option.rule)

    def _spelled(self, word: str) -> str:
        deck = self.machine.game.deck
        return next(iter(deck.named(deck.by_name.get(fold(bare(word)), 0))), bare(word)) + word[len(bare(word)) :]

    def _readings(self, slots: Slots, pick: Pick, words: list[str]) -> list[int] | str:
        """What some words could mean as a pick, or what is wrong with them."""
        if pick.form == "number":
            number = notation.number(words[0])
            if number is None or abs(number) > limits.NUMBER:
                return f'"{words[0][:40]}" is not a number'
            return [number]
        type, meanings = pick.var.type, []
        noun = type.attribute.name if type.attribute else {"cards": "card", "players": "seat"}[type.kind]
        if type.is_piles:
            noun = f'pile of "{noun}"'
        if self._is_either(pick):
            noun = "card or a seat"
        seat = self.machine.read(slots, "now.player")
        for word in words:
            particular = type.kind == "cards" and is_particular(word) and is_card(self.program, word)
            sight = Sight(self.machine, slots, seat) if particular else None
            meanings.append(sight.matching(word) if sight else notation.named(self.machine.game, type, word))
            if particular and not meanings[-1]:
                return _Unseen(f"you know of no {self._spelled(word)[:40]}")
            if not meanings[-1]:
                return f'"{word[:40]}" is not a {noun} in this game'
        if pick.form == "one":
            return list(members(meanings[0]))
        cards = 0
        own = sum(
            self.machine.read(slots, "HOLDS", z) for z, of in enumerate(self.program.tables["OWNER"]) if of >> seat & 1
        )
        for word, copies in sorted(zip(words, meanings, strict=True), key=lambda each: not is_particular(each[0])):
            left = copies & ~cards & own or copies & ~cards
            if not left:
                return f"{word} is named too often"
            cards |= left & -left
        return [cards]


def _words(option: Option, hurdle: Hurdle, words: list[str], asker: Rule) -> Reason:
    if hurdle.condition is not None:
        condition = hurdle.condition
        lines = listed(f"`{span.text}`" for span in condition.spans)
        if condition.forbids:
            said = f"it is forbidden {'' if lines.lower().startswith(('`when', '`during')) else 'by '}{lines}"
        else:
            said = f"it is allowed {lines}" if lines.lower().startswith("`only") else f"{lines} does not hold"
        return Reason.of(said, condition.rule, condition.spans[0])
    if hurdle.pick is None:
        return Reason.of(
            f"there is too much after {' '.join([option.verb, *words[: len(option.picks)]])}", option.rule, option.span
        )
    pick, level = hurdle.pick, option.picks.index(hurdle.pick)
    named = " ".join(words[level:] if pick.form == "some" else words[level : level + 1])
    line = f"`{pick.span.text}`"
    problems = {
        "missing": f"the move names nothing for {line}",
        "empty": f"there is nothing to pick for {line}",
        "ability": f"{named} has no ability called {option.verb}",
        "place": f"{named} is not where it has to be for {line}",
        "kind": f"{named} does not fit {line}",
        "pool": f"{named} is not on offer for {line}",
        "source": f"you do not have {named} among the cards that you can play now, for {line}",
        "fits": f"{named} does not make the combination for {line}",
        "size": f"{named} is outside {line}"
        if pick.form == "number"
        else f"that is the wrong number of cards for {line}",
    }
    return Reason.of(problems[hurdle.kind], asker, pick.span)
