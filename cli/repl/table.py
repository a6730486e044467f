"""Drawing the table."""

from functools import partial
from itertools import groupby

from rich.table import Table as Grid
from rich.text import Text

from cardwright.cli.console import counted
from cardwright.cli.repl import cards
from cardwright.cli.repl.cards import Form
from cardwright.cli.repl.faces import Faces
from cardwright.cli.repl.rows import row_lines
from cardwright.dsl.spelling import capital, listed
from cardwright.interpreter.narration import Narrator
from cardwright.interpreter.view import Reading
from cardwright.workbench.table.layout import Area, Card, Gauge, Hidden, Layout, Player, Stack

_ROOMY, _TIGHT = 24, 6  # cards named in one pile, when the screen has room and when it has not
_BRIEF = 20  # columns for a pile of cards that are not in use
Cells = dict[str, Text]  # by the name of a zone, a track or a value


class Table:
    def __init__(self, faces: Faces, layout: Layout) -> None:
        self.faces = faces
        self.screen = faces.screen
        self.layout = layout

    def lines(self, room: int, *, numbers: bool = False) -> list[Text]:
        """The fullest layout that takes no more than `room` lines, or else the shortest.

        With `numbers`, no layout is taken that leaves out the numbers of a designer's own cards.
        """
        # Each way is the most cards named in a pile, whether columns are used, and how much is said of a card.
        ways = [(_ROOMY, True, Form.NAME), (_TIGHT, True, Form.NAME), (_TIGHT, False, Form.NAME)]
        if self.faces.names.own:
            forms = (Form.LABELLED, Form.SHORT) if numbers else tuple(Form)
            ways = [(_ROOMY, columns, form) for form in forms for columns in (True, False)]
            ways += [] if numbers else [(most, False, Form.NAME) for most in (_TIGHT, 2, 0)]
        layouts = []
        for way in ways:
            layouts.append(self._lines(*way))
            if len(layouts[-1]) <= room:
                return layouts[-1]
        return min(layouts, key=len)

    def _lines(self, most: int, columns: bool, form: Form) -> list[Text]:
        at, screen = self.layout, self.screen
        stage = [f"round {at.round}" if at.round > 1 else "", at.phase, f"turn {at.turn}" if at.turn else ""]
        lines = [screen.rule(" · ".join(filter(None, [at.title, *stage])))]
        lines += self._chips(None, self._cells(at.shared, most))
        lines += self._rows_of_piles(at.shared, columns)
        lines += self._teams(most)
        rows = {player.seat: self._cells(player.area, most) for player in at.players}
        lines += (self._grid(rows) if columns else []) or [
            line for player in at.players for line in self._chips(self._name(player), rows[player.seat], always=True)
        ]
        lines += self._chips(None, self._on_unseen_cards(most))
        players = sorted(at.players, key=lambda player: player.is_viewer)
        for area in (*(team.area for team in at.teams), *(player.area for player in players)):
            lines += self._rows_of_piles(area, columns)
        lines += self._cards_in_use(most, form)
        for stack in (stack for stack in at.held if not _has_own_line(stack)):
            label = screen.text(f"Your {stack.zone}{':' if screen.plain else ' '} ", "bold")
            lines += screen.wrap(label + pile_text(self.faces, stack, len(stack.cards)), indent=1, hang=label.cell_len)
        return lines

    def _cards_in_use(self, most: int, form: Form) -> list[Text]:
        """A line for each pile of cards that are in use: the others' first, and the viewer's hand last."""
        at, screen, lines = self.layout, self.screen, list[Text]()
        players = sorted(at.players, key=lambda player: player.is_viewer)
        areas = [at.shared, *(each.area for each in at.teams), *(each.area for each in players)]
        stacks = [each for area in areas for each in area.stacks if _has_own_line(each)]
        stacks.sort(key=lambda each: each.held)
        for stack in stacks:
            whose = "" if stack.belongs_to == "shared" else Narrator(at.viewer).whose(stack.belongs_to, stack.owner)
            words = f"{whose} {stack.zone}".strip()
            label = screen.text(f"{capital(words)}: ", "bold" if stack.held else "dim")
            whole = most > _TIGHT or (stack.held and most == _TIGHT)
            first, *more = _pieces(self.faces, stack, len(stack.cards) if whole else most, form)
            items = [label + first, *more]
            lines += screen.flow([*(item + Text(",") for item in items[:-1]), items[-1]], hang=2, gap=" ")
        if not stacks or not screen.bounded:
            return lines
        numbers = [each for stack in stacks for card in stack.cards if isinstance(card, Card) for each in card.numbers]
        key = screen.text(cards.key(self.faces, numbers, form), "dim")
        if (spare := screen.width - lines[-1].cell_len - key.cell_len) > 2:
            return [*lines[:-1], Text.assemble(lines[-1], " " * spare, key)]
        return lines + screen.wrap(key, indent=3)

    def _rows_of_piles(self, area: Area, columns: bool) -> list[Text]:
        narrator = Narrator(self.layout.viewer)
        lines = []
        for zone, stacks in groupby((each for each in area.stacks if each.position), lambda each: each.zone):
            first, *_ = piles = list(stacks)
            title = zone if first.belongs_to == "shared" else f"{narrator.whose(first.belongs_to, first.owner)} {zone}"
            lines += row_lines(self.screen, title, piles, partial(card_text, self.faces), columns=columns)
        return lines

    def _teams(self, most: int) -> list[Text]:
        teams, lines = self.layout.teams, []
        seats = [listed(map(str, team.seats)) for team in teams]
        for at, team in enumerate(teams):
            lines += self._chips(Text(f"Team {at} (seats {seats[at]})"), self._cells(team.area, most))
        return lines or (self.screen.wrap(f"Teams: seats {' against '.join(seats)}", indent=1) if teams[1:] else [])

    def _name(self, player: Player) -> Text:
        who = "you" if player.is_viewer else "" if player.kind == "human" else player.kind
        said = ", ".join(filter(None, [who, "out" if player.out else "sitting out" * player.sits_out]))
        return self.screen.text(f"Seat {player.seat}" + (f" ({said})" if said else ""), "bold" * player.is_viewer)

    def _cells(self, area: Area, most: int) -> Cells:
        gauges = {gauge.name: self._gauge(gauge) for gauge in area.gauges}
        return gauges | {stack.zone: self._in_brief(stack, most) for stack in area.stacks if not stack.position}

    def _gauge(self, gauge: Gauge) -> Text:
        if gauge.words is None:
            return Text()
        return Text.assemble(self.faces.paint(gauge.words), ("" if gauge.goal is None else f" of {gauge.goal}", "dim"))

    def _in_brief(self, stack: Stack, most: int) -> Text:
        if not stack.cards:
            return Text()
        if stack.dice:
            return pile_text(self.faces, stack, most)
        if _has_own_line(stack):
            return Text()
        if self.faces.names.own and not stack.numbered and not stack.heap:
            # What merely keeps cards is named while that takes little room; `seen` has it in full.
            top = [1] if stack.ordered and isinstance(stack.cards[0], Card) else []
            tries = (pile_text(self.faces, stack, named) for named in (len(stack.cards), *top))
            room = _BRIEF * (1 + (stack.belongs_to == "shared")) if self.screen.bounded else self.screen.width
            return next((text for text in tries if text.cell_len <= room), Text(counted(len(stack.cards), "card")))
        if stack.heap or stack.held:  # `seen` lists the one, and the other gets a line to itself
            return Text(counted(len(stack.cards), "card"))
        return pile_text(self.faces, stack, min(most, _TIGHT) if _is_shared_stack(stack) else most)

    def _on_unseen_cards(self, most: int) -> Cells:
        return {  # the spaces keep like names apart, and are not shown
            f"{stack.zone} on an unseen card{' ' * at}": pile_text(self.faces, stack, most)
            for at, stack in enumerate(self.layout.on_unseen_cards)
        }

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
        seats = {player.seat: self._name(player) for player in self.layout.players}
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


def pile_text(faces: Faces, stack: Stack, most: int) -> Text:
    """Its cards, top first, naming no more than `most`."""
    screen = faces.screen
    if stack.numbered:
        drawn = (card_text(faces, c) if isinstance(c, Card) else screen.text(_told(c) or "?") for c in stack.cards)
        return Text(" ").join(Text.assemble((f"{at}:", "dim"), face) for at, face in enumerate(drawn, 1))
    if stack.dice and all(card == Hidden() for card in stack.cards):
        return Text("1 die" if len(stack.cards) == 1 else f"{len(stack.cards)} dice")
    if stack.dice:
        dice = (card_text(faces, c) if isinstance(c, Card) else screen.text(f"[?]{_told(c)}") for c in stack.cards)
        return Text(" ").join(dice)
    if all(card == Hidden() for card in stack.cards):
        return Text(counted(len(stack.cards), "card"))
    first, *more = _pieces(faces, stack, most, Form.NAME)
    if more and _is_shared_stack(stack) and not stack.in_use and all(isinstance(c, Card) for c in stack.cards[:2]):
        return Text.assemble(first, " ", ("on", "dim"), " ", faces.gap.join(more))
    return faces.gap.join([first, *more])


def _pieces(faces: Faces, stack: Stack, most: int, form: Form) -> list[Text]:
    """Copies that lie together and look alike are one piece."""
    pieces: list[Text] = []
    for card, run in groupby(stack.cards):
        size = len(list(run))
        if isinstance(card, Card):
            pieces.append(card_text(faces, card, form, size))
        elif card.facts:
            pieces.append(faces.screen.text(f"+{size} {_told(card)}"))
        else:
            pieces.append(Text.assemble((f"+{size} unseen", "dim")))
    if len(pieces) > most + 1 and sum(card != Hidden() for card in stack.cards) > most:
        return [*pieces[:most], Text.assemble((f"({len(stack.cards)} in all)", "dim"))]
    return pieces


def _has_own_line(stack: Stack) -> bool:
    """Of a face-down pile that is not the viewer's hand, little is known, and its size matters as much."""
    seen = [isinstance(card, Card) for card in stack.cards]
    elsewhere = stack.numbered or stack.belongs_to == "card" or stack.position
    return stack.in_use and not elsewhere and any(seen) and (all(seen) or stack.held)


def _is_shared_stack(stack: Stack) -> bool:
    return stack.ordered and stack.belongs_to == "shared"


def card_text(faces: Faces, card: Card, form: Form = Form.NAME, copies: int = 1) -> Text:
    """With the piles and the tracks that lie on it."""
    on = [
        faces.gap.join(card_text(faces, each) if isinstance(each, Card) else Text("?") for each in pile.cards)
        for pile in card.piles
    ]
    on += [faces.paint(mark.name if mark.value is True else f"{mark.name} {mark.words}") for mark in card.marks]
    on += [faces.paint(_holder(track)) for track in card.held_by]
    name = Text.assemble(faces.card(card.name), "" if card.number is None else f"#{card.number}")
    state = Text.assemble(" " * faces.names.own, "[", Text(", ").join(on), "]") if on else Text()
    if not faces.names.own:
        return Text.assemble(name, state, faces.times(copies))
    return Text.assemble(name, faces.times(copies), cards.traits(faces, card.name, card.numbers, form), state)


def _holder(track: Reading) -> str:
    whose = f"{track.owner}'s" if track.belongs_to == "card" else Narrator().whose(track.belongs_to, track.owner)
    return f"{whose} {track.name}"


def _told(card: Hidden) -> str:
    facts = [("" if fact.has else "not ") + "/".join(fact.labels) for fact in card.facts]
    return f"({', '.join(facts)})" if facts else ""
