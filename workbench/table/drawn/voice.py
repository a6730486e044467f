"""A match in the words of a table where nothing is typed: players go by their names, and cards by what is on them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from cardwright.dsl.spelling import capital, fold, listed
from cardwright.dsl.typed import card_roles, queries
from cardwright.dsl.typed.nodes import Checked, Option, Pick
from cardwright.dsl.typed.ops import UnaryOp
from cardwright.dsl.typed.terms import Pile, Unary
from cardwright.interpreter import events
from cardwright.interpreter.narration import Narrator, counted
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.runtime.notation import Move, Plain
from cardwright.interpreter.sight.copies import bare
from cardwright.playtest.seats import Seat
from cardwright.workbench.faces import PrintedFace, printed_faces
from cardwright.workbench.table.match import Match
from cardwright.workbench.table.names import SUIT_SIGNS
from cardwright.workbench.table.placing import zones_offered

LONGEST_NAME = 20
YOU = "You"
_SECRET = "?"


def seat_names(seats: Sequence[Seat], given: Sequence[str] = ()) -> tuple[str, ...]:
    """No two are alike. Someone who plays alone is "You" unless they give a name."""
    people = [at for at, seat in enumerate(seats) if seat.kind == "human"]
    found: list[str] = []
    for at in range(len(seats)):
        name = " ".join(given[at].split())[:LONGEST_NAME].strip() if at < len(given) else ""
        if at not in people:
            name = name if name and fold(name) != fold(YOU) else "Expert" if seats[at].kind == "expert" else "Bot"
        elif not name or fold(name) == fold(YOU):
            name = YOU if len(people) == 1 else f"Player {people.index(at) + 1}"
        spellings = (name, *(f"{name} {number}" for number in range(2, len(seats) + 2)))
        found.append(next(each for each in spellings if fold(each) not in map(fold, found)))
    return tuple(found)


def spaced(name: str) -> str:
    """The name of a zone, a track or a pick, as a label."""
    return name.replace("-", " ")


def pile_counted(rules: Checked, pick: Pick) -> Pile | None:
    """For a pick of a position: the pile that it is in."""
    match pick.most:
        case Unary(UnaryOp.COUNT, Pile() as pile) if pick.form == "number" and pick.var.name == "position":
            return pile if pile.zone in queries.picked_by_position(rules) else None
    return None


def pick_at(option: Option, at: int) -> Pick:
    """That of a move's word, counted from 0 after the verb. Several cards are all of the last pick."""
    return option.picks[min(at, len(option.picks) - 1)]


def _called(face: PrintedFace) -> str:
    return face.index + SUIT_SIGNS[face.symbol] if face.design == "standard" else face.name


class Voice:
    """It speaks to the match's viewer."""

    def __init__(self, match: Match) -> None:
        self.names, self.rules, self.viewer = match.names, match.state.game.rules, match.viewer
        self.options = match.state.game.machine.program.options
        self.players = seat_names(match.seats, match.people)
        called = {face.word: _called(face) for face in printed_faces(self.rules).values()}
        # A designer's own sentences have their verbs in the third person.
        spoken_of = ["your side" if name == YOU else name for name in self.players]
        self.narrator = Narrator(self.viewer, spoken_of, times=True, teams=self.rules.teams, called=called)

    def seat(self, seat: int) -> str:
        return self.narrator.seat(seat)

    def whose(self, seat: int) -> str:
        return self.narrator.whose("player", seat)

    def card(self, word: str) -> str:
        return self.narrator.card(bare(word))

    def picks_dice(self, pick: Pick) -> bool:
        zones = zones_offered(pick)
        return bool(zones) and zones <= card_roles.dice_zones(self.rules)

    def word(self, pick: Pick, word: str) -> str:
        if word == _SECRET:
            if pick.var.type.kind != "cards":
                return "a secret"
            return "a hidden die" if self.picks_dice(pick) else "a hidden card"
        if pick.form == "number":
            return f"card {word}" if pile_counted(self.rules, pick) else word
        if pick.var.type.kind == "players":
            return self.seat(int(word)) if word.isdigit() else self.card(word)
        if pick.var.type.is_piles:
            return self._pile(word)
        return self.names.written.get(word) or self.card(word)

    def _pile(self, word: str) -> str:
        """The word for a pile of a row, such as `grid-3@1`."""
        (name, _, position), owner = bare(word).rpartition("-"), word.partition("@")[2]
        zone = self.rules.zones.get(fold(name))
        if zone is None or not position.isdigit():
            return word
        belongs_to, whose = (zone.owner, int(owner)) if owner.isdigit() else ("shared", None)
        return self.narrator.pile(events.PileName(spaced(zone.name), belongs_to, whose, int(position)))

    def phrase(self, move: Sequence[str], option: Option | None = None) -> str:
        """A move, or the start of one."""
        verb, *words = move
        option = option or self.option_of(move)
        if option is None or not words:
            return " ".join(move)
        singles = len(option.picks) - (option.picks[-1].form == "some")
        parts = [self.word(pick, word) for pick, word in zip(option.picks[:singles], words, strict=False)]
        if several := words[singles:]:
            hidden = several[0] == _SECRET and len(several) > 1
            named, dice = [self.word(option.picks[-1], word) for word in several], self.picks_dice(option.picks[-1])
            unseen = f"{len(several)} hidden {'dice' if dice else 'cards'}"
            parts.append(unseen if hidden else ", ".join(named if dice else counted(named)))
        return f"{verb} {' → '.join(parts)}"

    def move(self, move: Move) -> str:
        """Of a move whose kind is no secret from the viewer."""
        return self.phrase(move.split(), self.options[move.option])

    def option_of(self, move: Sequence[str]) -> Option | None:
        """A kind of move that has such words. The one that was made could tell a secret."""
        return next((each for each in self.options if self._fits(each, move[0], move[1:])), None)

    def _fits(self, option: Option, verb: str, words: Sequence[str]) -> bool:
        def fits(pick: Pick, word: str) -> bool:
            if word == _SECRET:
                return pick.var.secret
            if pick.form == "number":
                return notation.number(word) is not None
            return bool(notation.named(self.rules, pick.var.type, bare(word)))

        if option.verb != verb or not option.picks or len(words) < len(option.picks) - 1:
            return False
        if len(words) != len(option.picks) and option.picks[-1].form != "some":
            return False
        return all(fits(pick_at(option, at), word) for at, word in enumerate(words))

    def held(self, name: str, value: Plain, words: str) -> str:
        """What a track holds, or a value is."""
        track = self.rules.tracks.get(fold(name))
        members = value if isinstance(value, list) else [] if value is None else [value]
        if track is None or not track.type.is_set or not members:
            return words
        if track.type.kind == "players":
            return "everyone" if len(members) == len(self.players) > 1 else listed(self.seat(int(s)) for s in members)
        named = (str(each) for each in members)
        if track.type.is_piles:
            return listed(map(self._pile, named))
        return ", ".join(f"{SUIT_SIGNS[each]} {each}" if each in SUIT_SIGNS else self.card(each) for each in named)

    @cached_property
    def _declines(self) -> set[str]:
        """The verbs that only ever mean giving no answer."""
        spans = {each.answering.decline.span for each in self.rules.actions if each.answering}
        others = {each.verb for each in self.options if each.span not in spans}
        return {each.verb for each in self.options} - others

    def sentence(self, event: events.Event) -> str | None:
        match event:
            case events.Said(seat, verb, ()) if verb in self._declines:
                return f"{capital(self.seat(seat))}: {verb} (let{'s' * (seat != self.viewer)} it stand)"
            case events.Said(seat):
                return f"{capital(self.seat(seat))}: {self.phrase(event.move.split())}"
            case events.Committed(_, str(move)):
                event = replace(event, move=self.phrase(move.split()))
            case events.TrackChanged(name, value=value, words=words):
                event = replace(event, name=spaced(name), words=self.held(name, value, words))
            case events.CardChanged(name=name, form="track", value=value, words=words):
                held = self.held(name, value, words)
                event = replace(event, name=spaced(name), value=value if held == words else held, words=held)
        return self.narrator.sentence(event)
