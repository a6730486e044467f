"""Which cards to print, and what each says on paper."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.parser import every_line
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.rulebook import sentences
from cardwright.workbench.errors import Refusal
from cardwright.workbench.faces import Power, PrintedFace, printed_faces
from cardwright.workbench.printing.pictures import Picture

MOST_PICTURE_BYTES = 200_000_000  # of all of them
_SINGLED_OUT = 6  # a rule is printed on the cards that it names, if they are at most one in so many

Pictures = Callable[[str], Picture]  # by the path as it is written. Raises Refusal


@dataclass(frozen=True)
class PaperCard:
    face: PrintedFace  # its `copies` are those to print
    span: Span
    picture: Picture | None = None
    picture_span: Span | None = None


def paper_cards(rules: Checked) -> dict[str, PaperCard]:
    """By their words, folded. They have no pictures yet. Dice are not printed."""
    standing, found = list(_standing_rules(rules)), {}
    for key, face in printed_faces(rules).items():
        if face.design == "die":
            continue
        printed = rules.deck.printed[key]
        if face.design != "own" and not face.text:
            powers = [*face.powers, *(power for power, cards in standing if cards & rules.deck.by_name[key])]
            titled = groupby(powers, lambda power: power.title)
            face = replace(face, powers=tuple(Power(title, " ".join(x.text for x in same)) for title, same in titled))
        found[key] = PaperCard(face, printed.span, None, printed.picture.span if printed.picture else None)
    return found


def _standing_rules(rules: Checked) -> Iterator[tuple[Power, int]]:
    """A screen applies a Queen's guard by itself. At a table, the Queen has to say so."""
    deck, verbs = rules.deck, {action.option.verb for action in rules.actions}
    for rule in (rule for rule in rules.merged.rules if rule.kind == "rule" and not rule.ability):
        lines = (line.span.text for line, _ in every_line(rule.lines) if line.form != "says")
        cards = 0
        words = (word for line in lines for word in re.findall(r"[\w-]+", line))
        for word in (fold(word) for word in words if not word.isdigit() and word not in verbs):
            attribute, value = deck.by_label.get(word, (None, 0))
            cards |= attribute.cards[value] if attribute else deck.by_name.get(word, 0)
        if cards and _SINGLED_OUT * cards.bit_count() <= len(deck.names) and (said := sentences(rules, rule)):
            yield Power(rule.title.text, " ".join(said)), cards


def with_pictures(cards: list[PaperCard], pictures: Pictures) -> tuple[list[PaperCard], list[Diagnostic]]:
    """A card whose picture cannot be used keeps its drawing, and gets a warning."""
    room = MOST_PICTURE_BYTES

    @cache
    def read(path: str) -> Picture | str:
        nonlocal room
        if room < 0:
            return f"is left out, as the pictures come to more than {MOST_PICTURE_BYTES // 1_000_000} MB"
        try:
            picture = pictures(path)
        except Refusal as error:
            return str(error)
        room -= len(picture.data)
        return picture

    found = [read(card.face.picture) if card.face.picture else None for card in cards]
    pairs = list(zip(cards, found, strict=True))
    warnings = [no_picture(card, why) for card, why in pairs if isinstance(why, str)]
    return [replace(card, picture=each) if isinstance(each, Picture) else card for card, each in pairs], warnings


def no_picture(card: PaperCard, why: str) -> Diagnostic:
    problem = f'the picture of {card.face.name}, "{card.face.picture}", {why}'
    return Diagnostic(
        card.picture_span or card.span, "no-picture", problem, "the card is printed without it", "warning"
    )


def changed(
    now: dict[str, PaperCard], before: dict[str, PaperCard], pictures: Pictures, old_pictures: Pictures
) -> tuple[list[PaperCard], list[str]]:
    """The cards to print, and those to take out of the deck that was printed before."""

    def said(card: PaperCard) -> PrintedFace:
        # Colours that no word names are dealt out in order, so that one new card may shift them all.
        return replace(card.face, copies=0, colour="", symbol="")

    def is_same(key: str) -> bool:
        if key not in now or key not in before or said(now[key]) != said(before[key]):
            return False
        with suppress(Refusal):  # an old version is often kept without its pictures
            return not (path := now[key].face.picture) or old_pictures(path) == pictures(path)
        return True

    kept = {key: min(card.face.copies, before[key].face.copies) for key, card in now.items() if is_same(key)}
    new, old = ({key: card.face.copies - kept.get(key, 0) for key, card in each.items()} for each in (now, before))
    printed = [replace(now[key], face=replace(now[key].face, copies=count)) for key, count in new.items() if count]
    return printed, [f"{before[key].face.name} ×{count}" for key, count in old.items() if count]
