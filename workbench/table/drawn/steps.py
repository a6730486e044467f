"""Making a move by pointing: a card, then one of its plays or a target.

A step holds several starts of moves, since a card may be picked before it is said what is done with it.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from cardwright.dsl.spelling import capital, listed
from cardwright.dsl.typed.nodes import Option, Pick
from cardwright.workbench.errors import Refusal
from cardwright.workbench.table.drawn.pointing import Pointer, Target
from cardwright.workbench.table.drawn.scene import Piece
from cardwright.workbench.table.drawn.voice import pick_at, pile_counted, spaced
from cardwright.workbench.table.families import Family, Fork, Words
from cardwright.workbench.table.menu import Entry, Menu
from cardwright.workbench.table.offers import Offers
from cardwright.workbench.table.question import CardsLeft, explanation


@dataclass(frozen=True)
class Choice:
    """It makes a move, or leads to another step."""

    label: str
    move: str | None
    starts: tuple[Words, ...] = ()
    detail: str = ""


@dataclass(frozen=True)
class Picked:
    copies: int
    undone: tuple[Words, ...]  # the starts that are left if one is put back; none for the first step


@dataclass
class Step:
    starts: tuple[Words, ...]  # none for the first step
    so_far: str = ""
    prompt: str = ""
    detail: str = ""  # what the move that is being picked for does, unless a button says so
    several: bool = False  # cards are picked and put back until the move is confirmed
    plays: list[Choice] = field(default_factory=list)
    values: list[Choice] = field(default_factory=list)  # numbers, suits, players and the like
    lit: dict[str, Choice] = field(default_factory=dict)  # by spot
    picked: dict[str, Picked] = field(default_factory=dict)  # by spot
    tray: list[Piece] = field(default_factory=list)  # cards to pick from that the scene does not draw


@dataclass(frozen=True)
class _Way:
    """One word that may follow one start."""

    start: Words
    word: str
    option: Option
    target: Target

    @property
    def pick(self) -> Pick:
        return pick_at(self.option, len(self.start) - 1)

    @property
    def words(self) -> Words:
        return (*self.start, self.word)

    @property
    def is_card(self) -> bool:
        return self.target.spot is not None and self.pick.var.type.kind != "players"


class Stepper:
    def __init__(self, menu: Menu, pointer: Pointer) -> None:
        self.menu, self.pointer, self.voice, self.rules = menu, pointer, pointer.voice, pointer.rules

    def step(self, asked: Sequence[Words] = ()) -> Step:
        """Raises Refusal if no move has one of the starts, and RunError."""
        if not all(start and self.menu.families(start) for start in asked):
            raise Refusal("That move cannot be made now.")
        starts = list(asked) or [(verb,) for verb in self.menu.verbs]
        ways = {start: self._ways(start) for start in starts}
        while len(starts) == 1 and self._is_forced(starts[0], ways[starts[0]]):
            starts = [ways[starts[0]][0].words]
            ways = {starts[0]: self._ways(starts[0])}
        step = Step(tuple(starts) if asked else ())
        for start in starts:
            self._offer(step, start, ways[start], alone=len(starts) == 1)
        # A tray may be large, so it waits until its move has been chosen.
        every = [way for start in starts for way in ways[start] if len(starts) == 1 or not way.target.tray]
        self._light(step, every)
        self._look_back(step, starts)
        if step.starts and len(starts) == 1 < len(starts[0]) and not (step.several or step.plays):
            step.so_far += " → …"
        step.tray.sort(key=lambda piece: self.voice.names.place(piece.word))
        step.prompt = self._prompt(starts, every, buttons=bool(step.plays))
        if len(starts) == 1 and len({id(way.option.rule) for way in every}) == 1:
            detail = self._detail(starts[0][:2], every[0].option)
            step.detail = "" if any(each.detail == detail for each in step.plays) else detail
        return step

    def _ways(self, start: Words) -> list[_Way]:
        found: dict[str, _Way] = {}
        for family in self.menu.families(start):
            for word in family.next_words(start):
                if word not in found:
                    found[word] = _Way(start, word, family.option, self.pointer.target(family.option, start, word))
        return list(found.values())

    def _is_forced(self, start: Words, ways: list[_Way]) -> bool:
        """Nobody is asked for the only rival, say, while there is more to choose after that."""
        if len(ways) != 1 or ways[0].is_card or self.menu.is_move(start):
            return False
        return not self.menu.is_move(ways[0].words)

    def _offer(self, step: Step, start: Words, ways: list[_Way], *, alone: bool) -> None:
        """The buttons that a start gives."""
        families = self.menu.families(start)
        if self.menu.is_move(start):
            option = next(each.option for each in families if each.head == start and not each.least)
            none = " none" if option.picks and len(start) == len(option.picks) == 1 else ""
            label = self.voice.phrase(start, option) if alone else start[0]
            step.plays.append(Choice(capital(label) + none, " ".join(start), (), self._detail(start, option)))
        if alone:
            step.values += (self._value(way) for way in ways if not way.is_card)
        elif ways and (len(start) > 1 or not all(way.is_card and not way.target.tray for way in ways)):
            option = ways[0].option
            only = self.menu.only(start) if len(start) == 1 else None
            label = self.voice.phrase(only, option) if only else f"{start[0]}…"
            move = " ".join(only) if only else None
            step.plays.append(Choice(capital(label), move, (start,), self._detail(start, option)))

    def _detail(self, start: Words, option: Option) -> str:
        if len(start) != 2:
            return explanation(self.rules, option) if len(start) < 2 else ""
        offer = Offers(self.menu).of(Entry(start, option, whole=False))
        return " ".join(filter(None, (offer.price and f"{capital(offer.price)}.", offer.text or offer.general)))

    def _value(self, way: _Way) -> Choice:
        players = way.pick.var.type.kind == "players"
        label = self.voice.players[int(way.word)] if players else capital(self.voice.word(way.pick, way.word))
        return Choice(label, self._finished(way), (way.words,))

    def _finished(self, way: _Way) -> str | None:
        """The move that a word ends, unless there could be more."""
        done = way.pick.form != "some" and self.menu.is_move(way.words) and not self.menu.next_words(way.words)
        return " ".join(way.words) if done else None

    def _light(self, step: Step, ways: list[_Way]) -> None:
        by_spot: dict[str, list[_Way]] = {}
        for way in ways:
            if way.target.spot:
                by_spot.setdefault(way.target.spot, []).append(way)
        for spot, (way, *others) in by_spot.items():
            # A move's first card is only picked up: it may have been tapped to be read.
            move = None if others or len(way.start) == 1 else self._finished(way)
            label = capital(self.voice.phrase(way.words, way.option)) if move else ""
            step.lit[spot] = Choice(label, move, tuple(each.words for each in (way, *others)))
            step.tray += way.target.tray
        step.several = bool(ways) and all(way.pick.form == "some" for way in ways)

    def _look_back(self, step: Step, starts: list[Words]) -> None:
        """What has been picked so far, which is the same for each start but for the verb."""
        start = starts[0]
        option = self.menu.families(start)[0].option
        copies = Counter[str]()
        for at, word in enumerate(start[1:], 1):
            target, in_set = self.pointer.target(option, start[:at], word), pick_at(option, at - 1).form == "some"
            if target.spot is None or not step.starts:
                continue
            left = tuple(each[:at] + (each[at + 1 :] if in_set else ()) for each in starts)
            copies[target.spot] += 1
            step.picked[target.spot] = Picked(copies[target.spot], left if len(left[0]) > 1 else ())
            step.several |= in_set
            if not any(piece.spot == target.spot for piece in step.tray):
                step.tray += target.tray
        if len(starts) == 1 and (step.starts or len(start) > 1):
            step.so_far = capital(self.voice.phrase(start, option))
        elif step.starts:
            words = (self.voice.word(pick_at(option, at), word) for at, word in enumerate(start[1:]))
            step.so_far = capital(" → ".join(words))

    def _prompt(self, starts: list[Words], ways: list[_Way], *, buttons: bool) -> str:
        if not ways:
            return ""
        if all(way.pick.var.type.is_piles and way.is_card for way in ways):
            return f"Pick a lit pile{' or a move' * buttons}."
        dice = all(self.voice.picks_dice(way.pick) for way in ways if way.is_card)
        piece = "die" if dice else "card"
        if len(starts) > 1:
            lit = piece if len(starts[0]) == 1 else "target"
            return f"Pick a lit {lit}{' or a move' * buttons}." if any(way.is_card for way in ways) else ""
        if all(way.pick.form == "some" for way in ways):
            begun = len(starts[0]) > len(ways[0].option.picks)
            return _how_many(self.menu.families(starts[0]), begun=begun, dice=dice)
        if len(starts[0]) == 1 and all(way.is_card for way in ways):
            return f"Pick a lit {piece}."
        if all(way.target.spot for way in ways) and any(way.is_card for way in ways):
            return "Pick a lit target."
        nouns = listed(dict.fromkeys(self._noun(way.pick) for way in ways), "or")
        is_unnamed = len(starts[0]) == 1 and nouns != "one"
        return f"{capital(starts[0][0])}: pick {nouns}." if is_unnamed else f"Pick {nouns}."

    def _noun(self, pick: Pick) -> str:
        attribute = pick.var.type.attribute
        if pick.form == "number":
            return "a position" if pile_counted(self.rules, pick) else "a number"
        if attribute is None:
            return "a card" if pick.var.type.kind == "cards" else "a player"
        return "a pile" if attribute.of_piles else "one" if attribute.written else f"the {spaced(attribute.name)}"


def _how_many(families: list[Family], *, begun: bool, dice: bool) -> str:
    sets = [each for each in families if not isinstance(each, Fork)]
    left = CardsLeft(min(each.least for each in sets), max(each.most for each in sets), begun)
    one, several = ("die", "dice") if dice else ("card", "cards")
    return f"Pick {left.words} {several if left.most > 1 else one}."
