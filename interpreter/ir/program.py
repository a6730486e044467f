"""One game's integer program, and the tables that give its numbers their meaning."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.records import record
from cardwright.dsl.typed.nodes import Checked, Option
from cardwright.dsl.typed.types import Track, Type, Zone
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import Array, Kernel

FATES = ("fate_pick", "fate_roll", "fate_order")
_COPYING = ("save_state", "load_state", "save_unwatched", "load_unwatched")
HOST_FUNCTIONS = frozenset(("fail", *_COPYING, *FATES))  # each back end supplies these
SAVED_STATES = 5
FIRST_WATCHED = "EYES"  # `save_unwatched` leaves out the state from this array on
UNSIGNED = "now.random"  # the one slot of the state that holds 0 to 2**64 - 1


@record
class Place:
    """Where in the rules an instruction comes from."""

    rule: Rule | None
    span: Span


@record
class Prompt:
    options: tuple[int, ...]
    place: Place
    window: bool  # it asks for an answer to a move


@dataclass(eq=False)
class Program:
    game: Checked
    bits: int = 1  # how wide a mask has to be
    generated: dict[str, ir.Function] = field(default_factory=dict)
    function_tables: dict[str, list[str]] = field(default_factory=dict)
    tables: dict[str, tuple[int, ...]] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)
    places: list[Place] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    prompts: list[Prompt] = field(default_factory=list)
    announcements: list[tuple[str | Type, ...]] = field(default_factory=list)  # a type stands for a value
    types: list[Type] = field(default_factory=list)
    zones: list[tuple[Zone, int]] = field(default_factory=list)  # each pile: its zone and its owner
    first_zone: dict[Zone, int] = field(default_factory=dict)
    tracks: list[Track] = field(default_factory=list)
    first_slot: dict[Track, int] = field(default_factory=dict)  # in SETS for a set, else in NUMBERS
    phase_blocks: list[int] = field(default_factory=list)
    # Slots and arrays of the state that no effect of this game changes, with what they always hold.
    settled: dict[str, int] = field(default_factory=dict)
    turns_block: int = 0  # where a position starts
    kernel: Kernel = field(init=False)

    def __post_init__(self) -> None:
        self.kernel = Kernel(self.constants)

    def array(self, name: str) -> Array:
        """Where an array of the state or of the scratch space lies."""
        return self.kernel.array(name)

    def owners(self, place: Zone | Track) -> int:
        game = self.game
        if isinstance(place, Track) and place.row:
            return self.piles(place.row)
        counts = {"shared": 1, "player": game.players, "team": game.sides, "card": len(game.deck.names)}
        return counts[place.owner]

    def piles(self, zone: Zone) -> int:
        return self.owners(zone) * zone.size

    def position(self, pile: int) -> int | None:
        """Of a pile in its owner's row, from 1; None if its zone is no row."""
        zone, _ = self.zones[pile]
        return (pile - self.first_zone[zone]) % zone.size + 1 if zone.row else None

    def watchers(self, track: Track, owner: int) -> int:
        """The seats that see what a track holds for one owner."""
        seats, owners = range(self.game.players), self.owners(track)
        owned = track.owner in ("player", "team")
        return sum(1 << seat for seat in seats if not track.secret or (owned and seat % owners == owner))

    def function(self, name: str) -> ir.Function:
        return self.generated.get(name) or self.kernel.function(name)

    def reachable(
        self, entries: Iterable[str], known: Iterable[str] = (), find: Callable[[str], ir.Function] | None = None
    ) -> list[ir.Function]:
        """The named functions and all that they call, but for those in `known` and the back end's own."""
        seen, found, waiting = {*known, *HOST_FUNCTIONS}, [], list(entries)
        while waiting:
            name = waiting.pop()
            if name in seen:
                continue
            seen.add(name)
            found.append(function := (find or self.function)(name))
            for node in ir.expressions(function.body):
                if isinstance(node, ir.Call):
                    waiting.append(node.function)
                elif isinstance(node, ir.Dispatch) and node.table not in seen:
                    seen.add(node.table)
                    waiting += self.function_tables[node.table]
        return found
