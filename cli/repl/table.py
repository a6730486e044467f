"""The table as one seat sees it, drawn from a view and the rules alone."""

from collections.abc import Sequence
from itertools import groupby

from rich.table import Table as Grid
from rich.text import Text

from cardwright.cli.console import counted
from cardwright.cli.repl.faces import Faces
from cardwright.dsl.spelling import fold, listed
from cardwright.dsl.typed.queries import goals
from cardwright.interpreter.compiled import CompiledGame
from cardwright.interpreter.view import Pile, Reading, View
from cardwright.playtest.seats import Seat

_ROOMY, _TIGHT = 24, 6  # cards named in one pile, when the screen has room and when it has not
_MOST_PLACES = 9  # a longer ordered pile is not numbered
Cells = dict[str, Text]  # by the name of a zone, a track or a value


class Table:
    def __init__(self, faces: Faces, game: CompiledGame, view: View, seats: Sequence[Seat]) -> None:
        self.faces = faces
        self.screen = faces.screen
        self.game = game
        self.view = view
        self.seats = seats
        self.goals = goals(game.rules)
        self.known = [card for pile in view.piles for card in pile.cards if card]

    def lines(self, room: int) -> list[Text]:
        """The fullest layout that takes no more than `room` lines, or else the shortest."""
        layouts = []
        for most, columns in ((_ROOMY, True), (_TIGHT, True), (_TIGHT, False)):
            layouts.append(self._lines(most, columns))
            if len(layouts[-1]) <= room:
                return layouts[-1]
        return min(layouts, key=len)

    def _lines(self, most: int, columns: bool) -> list[Text]:
        view, screen = self.view, self.screen
        stage = [f"round {view.round}" if view.round > 1 else "", view.phase, f"turn {view.turn}" if view.turn else ""]
        lines = [screen.rule(" · ".join(filter(None, [self.game.title, *stage])))]
        lines += self._chips(None, self._cells("shared", None, most))
        lines += self._teams(most)
        rows = {seat: self._cells("player", seat, most) for seat in range(self.game.players)}
        lines += (self._grid(rows) if columns else []) or [
            line for seat, cells in rows.items() for line in self._chips(self._name(seat), cells, always=True)
        ]
        lines += self._chips(None, self._on_unseen_cards(most))
        for pile in filter(self._is_held, view.piles):
            label = screen.text(f"Your {pile.zone}{':' if screen.plain else ' '} ", "bold")
            lines += screen.wrap(label + self.pile(pile, len(pile.cards)), indent=1, hang=label.cell_len)
        return lines

    def _teams(self, most: int) -> list[Text]:
        teams, lines = self.game.rules.teams, []
        seats = [listed(map(str, range(team, self.game.players, teams))) for team in range(teams)]
        for team, members in enumerate(seats):
            lines += self._chips(Text(f"Team {team} (seats {members})"), self._cells("team", team, most))
        return lines or (self.screen.wrap(f"Teams: seats {' against '.join(seats)}", indent=1) if teams > 1 else [])

    def _is_held(self, pile: Pile) -> bool:
        """The viewer's own cards get a line to themselves."""
        mine = pile.belongs_to == "player" and pile.owner == self.view.seat
        return mine and bool(pile.cards) and self._zone_is_played_from(pile)

    def _zone_is_played_from(self, pile: Pile) -> bool:
        return self.game.rules.zones[fold(pile.zone)].played_from

    def _name(self, seat: int) -> Text:
        notes: list[str] = [
            "you" if seat == self.view.seat else "" if self.seats[seat].kind == "human" else self.seats[seat].kind
        ]
        notes.append("out" if seat in self.view.eliminated else "")
        said = ", ".join(filter(None, notes))
        return self.screen.text(f"Seat {seat}" + (f" ({said})" if said else ""), "bold" * (seat == self.view.seat))

    def _cells(self, belongs_to: str, owner: int | None, most: int) -> Cells:
        readings = {fold(r.name): r for r in self.view.readings if (r.belongs_to, r.owner) == (belongs_to, owner)}
        folded_in = {goal for name, goal in self.goals.items() if name in readings}
        cells = {r.name: self._reading(r) for key, r in readings.items() if key not in folded_in and self._varies(r)}
        for pile in self.view.piles:
            if (pile.belongs_to, pile.owner) == (belongs_to, owner):
                cells[pile.zone] = self._in_brief(pile, most)
        return cells

    def _varies(self, reading: Reading) -> bool:
        return reading.form == "track" or not self.game.rules.values[fold(reading.name)].term.fixed

    def _reading(self, reading: Reading) -> Text:
        if reading.value in (None, []) or reading.value is False:
            return Text()
        goal = self.goals.get(fold(reading.name))
        if isinstance(goal, str):
            named = (r for r in self.view.readings if fold(r.name) == goal and r.owner in (reading.owner, None))
            setting = {fold(name): value for name, value in self.game.settings.items()}.get(goal, "")
            goal = next((r.words for r in named), setting if setting.isdigit() else None)
        return Text.assemble(self.faces.paint(reading.words), ("" if goal is None else f" of {goal}", "dim"))

    def _in_brief(self, pile: Pile, most: int) -> Text:
        if not pile.cards:
            return Text()
        # Cards remembered in a heap that nobody plays from matter less than the room: `seen` lists them.
        heap = not (pile.in_sight or pile.ordered or self._zone_is_played_from(pile)) and len(pile.cards) > 3
        if heap or self._is_held(pile):
            return Text(counted(len(pile.cards), "card"))
        shared_stack = pile.ordered and pile.belongs_to == "shared"
        return self.pile(pile, min(most, _TIGHT) if shared_stack else most)

    def pile(self, pile: Pile, most: int, *, all_told: bool = False) -> Text:
        """Its cards, top first, naming no more than `most`."""
        cards = list(zip(pile.cards, pile.could_be, strict=True))
        mine = pile.belongs_to == "player" and pile.owner == self.view.seat
        shown = [(card, None if card else self._told(could_be, mine or all_told)) for card, could_be in cards]
        if not pile.ordered:
            shown.sort(key=lambda each: (each[0] is None, not each[1], self.faces.names.place(each[0])))
        if pile.ordered and pile.belongs_to == "player" and len(shown) <= _MOST_PLACES and self._by_position(pile):
            faces = (self._card(card) if card else self.screen.text(told or "?") for card, told in shown)
            return Text(" ").join(Text.assemble((f"{at}:", "dim"), face) for at, face in enumerate(faces, 1))
        if not any(card or told for card, told in shown):
            return Text(counted(len(shown), "card"))
        pieces: list[Text] = []
        for (card, told), run in groupby(shown):
            size = len(list(run))
            if card:
                pieces += [self._card(card)] * size
            elif told:
                pieces.append(self.screen.text(f"+{size} {told}"))
            else:
                pieces.append(Text.assemble((f"+{size} unseen", "dim")))
        if len(pieces) > most + 1:
            named = sum(1 for card, told in shown if card or told)
            if named > most:
                pieces = [*pieces[:most], Text.assemble((f"({len(shown)} in all)", "dim"))]
        if pile.ordered and pile.belongs_to == "shared" and len(shown) > 1 and shown[0][0] and shown[1][0]:
            pieces.insert(1, self.screen.text("on", "dim"))
        return Text(" ").join(pieces)

    def _by_position(self, pile: Pile) -> bool:
        """Whether moves may name its cards by their places, as they must where the holder cannot see them."""
        twins = (other for other in self.view.piles if other.zone == pile.zone)
        return any(other.owner == self.view.seat and other.cards and not other.in_sight for other in twins)

    def _card(self, name: str) -> Text:
        """A card, with the piles and the tracks that lie on it."""
        piles = [p for p in self.view.piles if p.belongs_to == "card" and p.owner == name]
        marks = [r for r in self.view.readings if r.belongs_to == "card" and r.owner == name]
        on = [self.faces.paint(" ".join(card or "?" for card in pile.cards)) for pile in piles]
        on += [self.faces.paint(f"{mark.name} {mark.words}") for mark in marks]
        return Text.assemble(self.faces.card(name), *(("[", Text(", ").join(on), "]") if on else ()))

    def _told(self, could_be: tuple[int, ...] | None, in_full: bool) -> str | None:
        """What has been told of an unseen card. What it is not is worth the room only in one's own hand."""
        if could_be is None:
            return None
        names, facts = self.faces.names, []
        unplaced = [at for at, name in enumerate(names.deck.names) if self._is_unplaced(name)]
        for attribute in names.deck.attributes.values():
            possible, unseen = ({attribute.of_card[card] for card in cards} - {0} for cards in (could_be, unplaced))
            ruled_out = unseen - possible
            if len(possible) == 1 or (in_full and ruled_out):
                few = possible if len(possible) <= max(1, len(ruled_out)) else ruled_out
                labels = "/".join(attribute.labels[mask.bit_length() - 1] for mask in sorted(few))
                facts.append(labels if few is possible else f"not {labels}")
        return f"({', '.join(facts)})" if facts else None

    def _is_unplaced(self, name: str) -> bool:
        return self.known.count(name) < self.faces.names.deck.by_name[fold(name)].bit_count()

    def _on_unseen_cards(self, most: int) -> Cells:
        piles = [pile for pile in self.view.piles if pile.belongs_to == "card" and pile.owner is None]
        return {f"{pile.zone} on an unseen card{' ' * at}": self.pile(pile, most) for at, pile in enumerate(piles)}

    def _chips(self, heading: Text | None, cells: Cells, *, always: bool = False) -> list[Text]:
        """Named cells in a row. The empty ones are left out."""
        colon = ":" if self.screen.plain else ""
        chips = [self.screen.text(f"{name.strip()}{colon} ", "dim") + cell for name, cell in cells.items() if cell]
        if not chips and not always:
            return []
        return self.screen.flow([heading, *chips] if heading else chips, hang=2 if heading else 0)

    def _grid(self, rows: dict[int, Cells]) -> list[Text]:
        """The seats under column heads; nothing where that would not fit, or would not read aloud."""
        names = dict.fromkeys(name for cells in rows.values() for name in cells)
        heads = [name for name in names if any(cells.get(name) for cells in rows.values())]
        seats = {seat: self._name(seat) for seat in rows}
        needed = sum(
            2 + max(len(head), *(min(cells[head].cell_len, 14) for cells in rows.values() if head in cells))
            for head in heads
        )
        if self.screen.plain or needed + max(name.cell_len for name in seats.values()) + 1 > self.screen.width:
            return []
        grid = Grid(box=None, padding=(0, 1), header_style="dim", show_header=bool(heads))
        grid.add_column(no_wrap=True)
        for head in heads:
            short = all(cells.get(head, Text()).cell_len <= 14 for cells in rows.values())
            grid.add_column(self.screen.text(head), overflow="fold", no_wrap=short)
        for seat, cells in rows.items():
            grid.add_row(seats[seat], *(cells.get(head, Text()) for head in heads))
        return self.screen.render(grid)
