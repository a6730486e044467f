"""Which cards to print, and what each says on paper."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import fold, listed
from cardwright.dsl.syntax.parser import every_line
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.rulebook import sentences
from cardwright.workbench.errors import Refusal
from cardwright.workbench.faces import Power, PrintedFace, are_few, powers_of, printed_faces
from cardwright.workbench.printing.pictures import Picture

MOST_PICTURE_BYTES = 200_000_000  # of all of them
_SINGLED_OUT = 6  # a rule is printed on the cards that it names, if they are at most one in so many
_MOST_NAMED = 4  # cards, in a warning

Pictures = Callable[[str], Picture]  # by the path as it is written. Raises Refusal


@dataclass(frozen=True)
class PaperCard:
    face: PrintedFace  # its `copies` are those to print
    span: Span
    rules: tuple[Rule, ...]  # those that its words should tell of
    picture: Picture | None = None
    picture_span: Span | None = None


def paper_cards(rules: Checked) -> dict[str, PaperCard]:
    """By their words, folded. They have no pictures yet. Dice are not printed."""
    powers, found = [*powers_of(rules), *_shared_abilities(rules), *_rules_that_name_cards(rules)], {}
    abilities: dict[str | None, list[Rule]] = {}
    for rule in rules.merged.rules:
        abilities.setdefault(rule.card_key, []).append(rule)
    for key, face in printed_faces(rules).items():
        if face.design == "die":
            continue
        printed, told = rules.deck.printed[key], abilities.get(key, [])
        if face.design != "own":
            had = [(rule, power) for rule, power, cards in powers if cards & rules.deck.by_name[key]]
            told = [*told, *(rule for rule, _ in had)]
            face = replace(face, powers=_joined(power for _, power in had if power.text not in face.text))
        found[key] = PaperCard(face, printed.span, tuple(told), None, printed.picture.span if printed.picture else None)
    return found


def _joined(powers: Iterable[Power]) -> tuple[Power, ...]:
    titled = groupby(dict.fromkeys(powers), lambda power: power.title)
    return tuple(Power(title, " ".join(power.text for power in same)) for title, same in titled)


def _shared_abilities(rules: Checked) -> Iterator[tuple[Rule, Power, int]]:
    """Those of a section such as `every Seven card`."""
    for rule, cards in rules.bearers.items():
        if not rule.card_key and are_few(rules, cards) and (said := sentences(rules, rule)):
            yield rule, Power(rule.title.text, " ".join(said)), cards


def _rules_that_name_cards(rules: Checked) -> Iterator[tuple[Rule, Power, int]]:
    """A screen applies a Queen's guard by itself. At a table, the Queen has to say so."""
    deck, verbs = rules.deck, {action.option.verb for action in rules.actions}
    for rule in (rule for rule in rules.merged.rules if rule.kind in ("rule", "before", "after") and not rule.ability):
        # A trigger belongs to the cards that set it off, and not to those that it moves.
        lines = _workings(rule) if rule.kind == "rule" else [x.span.text for x in rule.lines if x.form == "when"]
        cards = 0
        words = (word for line in lines for word in re.findall(r"[\w-]+", line))
        for word in (fold(word) for word in words if not word.isdigit() and word not in verbs):
            attribute, value = deck.by_label.get(word, (None, 0))
            cards |= attribute.cards[value] if attribute else deck.by_name.get(word, 0)
        if cards and _SINGLED_OUT * cards.bit_count() <= len(deck.names) and (said := sentences(rules, rule)):
            yield rule, Power(rule.title.text, " ".join(said)), cards


def _workings(rule: Rule) -> list[str]:
    """Its lines, but for its sentences."""
    return [" ".join(line.span.text.split()) for line, _ in every_line(rule.lines) if line.form != "says"]


def wordless(cards: list[PaperCard]) -> list[Diagnostic]:
    """A warning at each ability or power that the cards which have it do not tell of."""
    silent: dict[Rule, list[str]] = {}
    for card in cards:
        for rule in card.rules:
            if not rule.sentences and not card.face.text:
                silent.setdefault(rule, []).append(card.face.name)
    fix = "give the rule a `says` sentence"
    return [
        Diagnostic(rule.span, "no-words", f"nothing on {_some(names)} tells players of this rule", fix, "warning")
        for rule, names in silent.items()
    ]


def _some(names: list[str]) -> str:
    return listed(names if len(names) <= _MOST_NAMED else [*names[: _MOST_NAMED - 1], "others"])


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
) -> tuple[list[PaperCard], list[str], list[Diagnostic]]:
    """The cards to print, those to take out of the deck that was printed before, and warnings of outdated words."""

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
    withdrawn = [
        before[key].face.name + f" ×{count}" * (before[key].face.copies > 1) for key, count in old.items() if count
    ]
    return printed, withdrawn, _outdated([(now[key], before[key]) for key, count in kept.items() if count])


def _outdated(unchanged: list[tuple[PaperCard, PaperCard]]) -> list[Diagnostic]:
    """Each is a card as it is and as it was. It reads as it did, but it may now do something else."""
    edited: dict[Rule, list[str]] = {}
    for card, old in unchanged:
        known = [_workings(rule) for rule in old.rules]
        for rule in (rule for rule in card.rules if _workings(rule) not in known):
            edited.setdefault(rule, []).append(card.face.name)
    fix = "if they are no longer true, change them and print again"
    return [
        Diagnostic(
            rule.span, "same-words", f"this rule has changed, but not the words on {_some(names)}", fix, "warning"
        )
        for rule, names in edited.items()
    ]
