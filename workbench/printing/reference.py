"""What the reference card says: the order of a round, a turn's choices and how the game ends."""

import re
from collections.abc import Iterator, Sequence

from cardwright.dsl.syntax.parser import every_line
from cardwright.dsl.tools.book import Book, Passage
from cardwright.dsl.typed.nodes import Checked
from cardwright.workbench.faces import powers_of
from cardwright.workbench.printing.pages import Part, part_of

_MOST_COUNTED = 12  # different cards: with so few, players count what has been played
_MOST_FINER = 20  # rules of a turn, beside its choices: no card has room for more
_SHORTENED = ", in short"
_CHOICES = ("action", "reaction")


class _Passages:
    """Those of a rulebook, sorted by where they would stand on the card."""

    def __init__(self, rules: Checked, book: Book) -> None:
        self._rules = {rule.span: rule for rule in rules.merged.rules if not rule.ability}
        chapters = [[each for each in chapter.passages if each.place in self._rules] for chapter in book.chapters]
        order = [phase.name for phase in rules.phases]
        stages = [each for chapter in chapters for each in self.only(chapter, "phase")]
        self.stages = sorted(stages, key=lambda each: order.index(self._rules[each.place].names[0].key))

        home = next((chapter for chapter in chapters if self.only(chapter, "turn")), [])
        pointed = {each.title for each in home if not each.said}
        others = [
            passages
            for chapter, passages in zip(book.chapters, chapters, strict=True)
            if passages is not home and chapter.title not in pointed
        ]
        playing = [chapter for chapter in others if self.only(chapter, *_CHOICES)]
        # Beside an ending stands what it needs: how points are scored, and when the game stops.
        self.end = [
            each
            for chapter in chapters
            if any(map(self._ends_game, chapter))
            for each in chapter
            if self._ends_game(each) or (chapter in others and chapter not in playing)
        ]
        apart = [*stages, *self.end]
        self.turn = [each for each in home if each not in apart]
        self.turn_in_full = self.turn + [each for chapter in playing for each in chapter if each not in apart]
        self.turn += [each for chapter in playing for each in self.only(chapter, *_CHOICES)]

    def only(self, passages: list[Passage], *kinds: str) -> list[Passage]:
        return [each for each in passages if self._rules[each.place].kind in kinds]

    def _ends_game(self, passage: Passage) -> bool:
        rule = self._rules[passage.place]
        names_winner = any(line.form in ("winner", "loser") for line, _ in every_line(rule.lines))
        return rule.kind == "ending" or (names_winner and rule.kind not in (*_CHOICES, "turn"))


def wordings(rules: Checked, book: Book) -> Iterator[list[Part]]:
    """From the fullest to the shortest."""
    found, powers = _Passages(rules, book), {rule.span for rule, _, _ in powers_of(rules)}
    opening, choices = found.only(found.turn, "turn"), found.only(found.turn, *_CHOICES)

    def part(passage: Passage) -> Part:
        if passage.said:
            return part_of(passage)
        return Part("item", " as a card says." if passage.place in powers else " see the rulebook.", passage.lead)

    def whole(passages: list[Passage]) -> list[Part]:
        return [*map(part, passages)]

    def begun(passages: list[Passage]) -> list[Part]:
        # A turn's first sentence often says only who starts.
        return [part(each) if each in opening else _first_sentence(part(each)) for each in passages]

    order = [Part("prose", " › ".join(each.title for each in found.stages))] * (len(found.stages) > 1)
    named = [Part("prose", lead=" · ".join(dict.fromkeys(each.title for each in choices)))] * bool(choices)
    fullest = whole(found.stages), whole(found.turn_in_full), whole([x for x in found.end if x not in found.stages])
    end = whole(found.end)

    def card(stages: list[Part], turn: list[Part], ending: list[Part], cards: Sequence[Part] = ()) -> list[Part]:
        sections = {
            "A round": stages,
            "Your turn" + _SHORTENED * (turn != fullest[1]): turn,
            "The end" + _SHORTENED * (ending not in (end, fullest[2])): ending,
            "The cards": cards,
        }
        return [each for title, parts in sections.items() if parts for each in (Part("heading", title), *parts)]

    if 1 < len(book.cards) <= _MOST_COUNTED:
        yield card(*fullest, [Part("prose", " · ".join(f"{x.title}\u00a0{x.details[0]}" for x in book.cards))])
    yield card(*fullest)
    # The last rules of a turn are the first to go, since a rulebook comes to the finer points last.
    finer = [each for each in found.turn_in_full if each not in found.turn]
    for kept in range(min(len(finer), _MOST_FINER), -1, -1):
        dropped = {each.place for each in finer[kept:]}
        yield card(order, whole([each for each in found.turn_in_full if each.place not in dropped]), end)
    yield card(order, begun(found.turn), end)
    yield card(order, whole(opening) + named, end)
    # Only an ending's first sentence is sure to speak of the end.
    endings = begun(found.only(found.end, "ending"))
    yield card(order, whole(opening) + named, endings)
    yield card([], named, endings[:1])
    yield card([], named, [])


def _first_sentence(part: Part) -> Part:
    return Part(part.form, re.split(r"(?<=[.!?।])\s|(?<=。)", part.text)[0], part.lead)
