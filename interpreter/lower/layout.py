"""Giving numbers to a game's zones, tracks, variables, tables and places."""

from math import comb

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.records import record
from cardwright.dsl.spelling import fold
from cardwright.dsl.typed import card_roles
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Act, Checked, walk
from cardwright.dsl.typed.types import SPARE, Track, Type, Var, Zone
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import slot
from cardwright.interpreter.ir.program import Place, Program

_SLOT_TABLES = (
    *("CARD_TRACKS", "TRACK_EYES", "TRACK_HOST", "UNLISTED_TRACKS", "CARD_VARIABLES"),
    *("NUMBERS_ON_CARDS", "SETS_ON_CARDS", "OPEN_NUMBERS", "OPEN_SETS", "PILES_ON_CARDS"),
)
_FEW = 52  # the most cards for which every binomial is below the kernel's MANY


@record
class FrameSlot:
    """A variable that outlives a decision: a slot of NUMBERS or SETS for each depth."""

    var: Var
    first: int

    def at(self, depth: ir.Expr) -> ir.Load:
        return slot("SETS" if self.var.type.is_set else "NUMBERS", ir.op("add", depth, self.first))


class Layout:
    def __init__(self, game: Checked) -> None:
        self.game = game
        self.program = program = Program(game)
        self.cards = len(game.deck.names)
        self.has_copies = len(game.deck.by_name) < self.cards
        self.all_seats = ir.Const((1 << game.players) - 1, True)
        self.plays_elsewhere = any(isinstance(each, Act) and each.source for each in game.statements)  # `playing from`
        self.depth = _depth(game)
        self.numbers: list[int] = []
        self.sets: list[int] = []
        self.card_slots: dict[str, list[int]] = {name: [] for name in _SLOT_TABLES}
        self.verbs: dict[str, int] = {}
        self._frame_slots: dict[tuple[object, ...], int] = {}
        self._tables: dict[tuple[tuple[int, ...], bool], str] = {}
        self._places: dict[Place, int] = {}
        program.bits = max(
            self.cards, game.players, *(len(each.labels) + each.gathered for each in game.deck.attributes.values())
        )
        for zone in game.zones.values():
            self._add_zone(zone)
        for track in game.tracks.values():
            self._add_track(track)

    def _add_zone(self, zone: Zone) -> None:
        program = self.program
        program.first_zone[zone] = len(program.zones)
        if zone.owner == "card":
            self.card_slots["PILES_ON_CARDS"].append(len(program.zones))
        program.zones += [(zone, at // zone.size) for at in range(program.piles(zone))]
        program.bits = max(program.bits, program.piles(zone))

    def _add_track(self, track: Track) -> None:
        game, program = self.game, self.program
        slots = self.sets if track.type.is_set else self.numbers
        program.tracks.append(track)
        program.first_slot[track] = first = len(slots)
        slots += [track.start] * program.owners(track)
        listed = card_roles.shows(game, track)
        if track.type.kind == "cards":
            self.card_slots["UNLISTED_TRACKS"] += () if listed else range(first, len(slots))
            self.card_slots["CARD_TRACKS"] += range(first, len(slots))
            for owner in range(program.owners(track)):
                self.card_slots["TRACK_EYES"].append(program.watchers(track, owner) if listed else 0)
                self.card_slots["TRACK_HOST"].append(owner if track.owner == "card" else -1)
        if track.owner == "card":
            self.card_slots["SETS_ON_CARDS" if track.type.is_set else "NUMBERS_ON_CARDS"].append(first)
            if listed and not track.secret and track.type.kind != "cards":
                self.card_slots["OPEN_SETS" if track.type.is_set else "OPEN_NUMBERS"].append(first)

    def frame_slot(self, var: Var, key: object) -> FrameSlot:
        """Variables of one storage class and one key share their slots."""
        full_key = (var.type.is_set, var.type.kind == "cards", key)
        if full_key not in self._frame_slots:
            slots = self.sets if var.type.is_set else self.numbers
            self._frame_slots[full_key] = len(slots)
            if var.type.kind == "cards":
                self.card_slots["CARD_VARIABLES"].append(len(slots))
            slots += [0] * self.depth
        return FrameSlot(var, self._frame_slots[full_key])

    def lookup(self, table: tuple[int, ...], index: ir.Expr, *, mask: bool = False) -> ir.Expr:
        if isinstance(index, ir.Const):
            return ir.Const(table[index.value], mask)
        name = self._tables.setdefault((table, mask), f"TABLE{len(self._tables)}")
        self.program.tables[name] = table
        return ir.Load(name, index, mask)

    def place(self, rule: Rule | None, span: Span) -> int:
        place = Place(rule, span)
        if place not in self._places:
            self._places[place] = len(self.program.places)
            self.program.places.append(place)
        return self._places[place]

    def type(self, type: Type) -> int:
        type = type.holding(one=False)
        if type not in self.program.types:
            self.program.types.append(type)
        return self.program.types.index(type)

    def verb(self, word: str) -> int:
        return self.verbs.setdefault(word, len(self.verbs) + 1)

    def everything(self, type: Type) -> int:
        if type.attribute and (type.attribute.name in self.game.counted_as or not type.attribute.present):
            return (1 << len(type.attribute.labels)) - 1
        if type.attribute:
            return type.attribute.present
        return self.game.deck.all if type.kind == "cards" else self.all_seats.value

    def finish(self) -> None:
        """Supply the kernel's sizes and tables."""
        game, program, deck, sides = self.game, self.program, self.game.deck, self.game.sides
        few = min(self.cards, _FEW) if any(program.tables["TAKES_SET"]) else 0
        program.constants.update(
            PLAYERS=game.players,
            TEAMS=game.teams,
            CARDS=self.cards,
            ZONES=len(program.zones),
            DEPTH=self.depth,
            ARGUMENTS=max([1, *(len(option.picks) for option in program.options)]),
            OPTIONS=max(1, len(program.options)),
            VERBS=len(self.verbs),  # those that play itself counts; a later question may add others
            RULES=len(game.merged.rules),
            NUMBER_SLOTS=len(self.numbers),
            SET_SLOTS=len(self.sets),
            HAS_COPIES=int(self.has_copies),
            FEW=few,
            HAS_PAYOFF=int("payoff" in game.values),
            SITS_OUT=int(not game.sitting_out.fixed),
            MOVE_LIMIT=game.move_limit,
            STEP_LIMIT=limits.STEPS,
            NUMBER_LIMIT=limits.NUMBER,
            RANGE_LIMIT=limits.NUMBERS_OFFERED,
            DICE=deck.dice,
            SPARE_ZONE=program.first_zone[game.zones[SPARE]] if deck.dice else 0,
            ALL_CARDS=deck.all,
            ALL_SEATS=self.all_seats.value,
        )
        starts = {card: program.first_zone[zone] for zone in game.zones.values() for card in members(zone.start)}
        for zone in game.zones.values():
            starts |= {
                card: program.first_zone[zone] + at for at, pile in enumerate(zone.dealt) for card in members(pile)
            }
        copies = {card: mask for mask in deck.by_name.values() for card in members(mask)}
        program.tables.update(
            ORDERED=tuple(int(zone.ordered) for zone, _ in program.zones),
            OWNER=tuple(1 << owner if zone.owner in ("player", "team") else 0 for zone, owner in program.zones),
            HOST=tuple(owner if zone.owner == "card" else -1 for zone, owner in program.zones),
            FIRST_PILE=tuple(program.first_zone[zone] for zone, _ in program.zones),
            LIES_FACE_UP=tuple(int(zone.face_up) for zone, _ in program.zones),
            START_ZONE=tuple(starts[card] for card in range(self.cards)),
            COPIES=tuple(copies[card] for card in range(self.cards)),
            DIE_SIDES=(len(deck.sides), *(deck.by_name[fold(side)].bit_length() - 1 for side in deck.sides)),
            TEAM=tuple(sum(1 << s for s in range(seat % sides, game.players, sides)) for seat in range(game.players)),
            BINOMIALS=tuple(comb(n, k) for n in range(few + 1) for k in range(few + 1)),
            START_NUMBERS=tuple(self.numbers),
            START_SETS=tuple(self.sets),
            **{name: (len(slots), *slots) for name, slots in self.card_slots.items()},
        )


def _depth(game: Checked) -> int:
    """The game's own frame, a turn's and an action's; and a chain of them if actions can lead to actions."""
    inside = walk(game.settling + tuple(each for action in game.actions for each in action.whole))
    chains = any(action.answering for action in game.actions) or any(isinstance(each, Act) for each in inside)
    return 2 + (limits.CHAIN if chains else 1) + bool(game.settling)
