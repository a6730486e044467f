"""The steps of a game at the terminal: the bots move, the table is shown, a person answers."""

import time
from itertools import count

from rich.text import Text

from cardwright.cli.console import tell
from cardwright.cli.repl import lookups, story
from cardwright.cli.repl.autosave import Autosave
from cardwright.cli.repl.faces import Faces, Names
from cardwright.cli.repl.keyboard import Keyboard
from cardwright.cli.repl.listing import Listing, sentence
from cardwright.cli.repl.screen import Screen
from cardwright.cli.repl.table import Table
from cardwright.dsl.diagnostics import Diagnostic
from cardwright.dsl.spelling import fold
from cardwright.dsl.typed.rulebook import sentences
from cardwright.interpreter.events import Event
from cardwright.interpreter.narration import logged
from cardwright.interpreter.runtime.engines import fallback_notice
from cardwright.interpreter.state import State
from cardwright.interpreter.why import Reason
from cardwright.playtest.bots import Bot
from cardwright.playtest.seeds import random_seat
from cardwright.workbench.table import parse_move
from cardwright.workbench.table.match import Match
from cardwright.workbench.table.menu import Menu

PACE = 0.35  # seconds that a bot takes at least, so that its moves can be followed
_NEWS_KEPT = 5  # lines of the log that the menu leaves room for


class Session:
    def __init__(self, match: Match, screen: Screen, keyboard: Keyboard) -> None:
        self.match = match
        self.screen = screen
        self.keyboard = keyboard
        self.autosave = Autosave()
        self.faces = Faces(screen, Names(match.state.game.rules))
        self.viewer = match.humans[0] if len(match.humans) == 1 else None  # whose side of the table is on screen
        self.menu: Menu | None = None  # None while there is nothing to decide, or a rule has failed
        self.due = True  # the table has to be shown
        self.broken = False  # a rule has failed where no other move avoids it
        self.notes: list[Text] = []  # to be shown with the table, once the screen has been passed
        self.read: dict[int | None, int] = {}  # by viewer: how much of their log they have been shown
        self._warned = False
        self._unsaved = False

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def shared(self) -> bool:
        """Several people are looking at one screen."""
        return len(self.match.humans) > 1 and self.keyboard.live

    def changed(self) -> None:
        self.menu, self.due, self.broken = None, True, False
        self._unsaved = bool(self.match.humans)
        self.keep()

    def keep(self) -> None:
        if self._unsaved:
            self.autosave.write(self.match.save())
        self._unsaved = False

    def jump(self, state: State, note: str, *, unread: bool = False) -> None:
        """Go on from another state, whose past needs no telling unless it is `unread`."""
        self.match.state = state
        self.faces = Faces(self.screen, Names(state.game.rules))
        self.read = {} if unread else {seat: min(read, len(state.view(seat).log)) for seat, read in self.read.items()}
        self.notes += self.screen.wrap(self.faces.paint(note))
        self.menu, self.due, self.broken = None, True, False

    def recall(self) -> None:
        """Of a resumed game's log, show only the end."""
        self.read = {seat: max(0, len(self.state.view(seat).log) - _NEWS_KEPT) for seat in self.match.humans}

    def mind_speed(self) -> None:
        """Before a search: say, once, if it is going to be slow."""
        if not self._warned and (notice := fallback_notice()):
            tell(notice)
        self._warned = True

    def play(self, move: str) -> None:
        self.state.play(move)
        self.changed()

    def advance(self) -> None:
        """Play on until a person has something to decide. Raises RunError."""
        match = self.match
        for number in count(len(self.state.history)):
            player = self.state.player
            if player is None or match.over or (player in match.humans and not match.is_skipped(self.state)):
                return
            if len(match.humans) == 1:
                self.show_news()
            self.play(self.state.legal_moves()[0] if player in match.humans else self._decide(player, number))
            if not match.humans:
                self._tell(logged(self.state.last_events(None)))

    def _decide(self, player: int, number: int) -> str:
        state, seat, seed, began = self.state, self.match.seats[player], self.match.seed(number), time.monotonic()
        watched = bool(self.match.humans)
        if seat.kind == "random":
            move = random_seat(state, self.match.origin.seed, number)
        else:
            self.mind_speed()
            bot = Bot(seat.simulations, seed)
            # A quick reply would tell that there was no choice. `estimates` thinks as long as if there had been one.
            move = bot.estimates(state)[0].move if watched else bot.move(state)
        if watched and self.keyboard.live and seat.kind == "bot":
            time.sleep(max(0, PACE - (time.monotonic() - began)))
        return move

    def show_news(self) -> None:
        self._tell(logged(self.state.view(self.viewer).events)[self.read.get(self.viewer, 0) :])

    def _tell(self, news: tuple[Event, ...]) -> None:
        self.screen.show([*self.notes, *story.log_lines(self.faces, news, self.viewer)])
        self.notes, self.read[self.viewer] = [], self.read.get(self.viewer, 0) + len(news)

    def table(self) -> Table:
        return Table(self.faces, self.state.game, self.state.view(self.viewer), self.match.seats)

    def show_turn(self) -> None:
        """The table and the menu, for the person who decides now."""
        if self.state.player != self.viewer:
            self._pass_to(self.state.player)
        self.show_news()
        self.menu = self.menu or Menu(self.state, self.faces.names)
        table, listing = self.table(), Listing(self.faces, self.menu)
        question = self._question(table)
        room = self.screen.height - 1 - len(question)
        drawn = table.lines(room - len(listing.lines(0)) - 1)
        room -= len(drawn)
        moves = listing.lines(room - min(self.screen.used, _NEWS_KEPT))
        self.screen.show([*drawn, *question, *moves])

    def _pass_to(self, seat: int | None) -> None:
        if self.shared:
            self.viewer = None
            self.screen.wipe()
            if fold(self.keyboard.ask(f"Pass the screen to seat {seat}, who presses Enter. ")) == "quit":
                raise EOFError
            self.screen.wipe()
        self.viewer = seat

    def _question(self, table: Table) -> list[Text]:
        assert self.menu is not None
        view, screen = table.view, self.screen
        if view.answering:
            actor, move = view.answering
            lines = screen.wrap(self.faces.paint(f"Your answer to seat {actor}'s {move}", "bold"))
            # A move with a secret part matches none, so its rule, which might tell the secret, is not named.
            known = (each.move for each in reversed(self.state.record) if (each.seat, each.move) == (actor, move))
            if answered := next(known, None):
                said = sentence(self.state.game.rules, self.state.game.machine.program.options[answered.option])
                lines += screen.wrap(said, "italic", indent=1)[:2]
            return lines
        rules = self.state.game.rules
        asking = [rule for rule in rules.merged.rules if rule.title.text == view.asking and rule.kind != "turn"]
        lines = screen.wrap(f"Your move{f': {view.asking}' if asking else ''}{self._how_many()}", "bold")
        if len(asking) == 1 and asking[0].kind != "phase" and all(o.rule is not asking[0] for o in self.menu.options):
            lines += [line for said in sentences(rules, asking[0]) for line in screen.wrap(said, "italic", indent=1)][
                :2
            ]
        return lines

    def _how_many(self) -> str:
        """How a pick of several cards stands, when that is all there is to do."""
        assert self.menu is not None
        families = self.menu.families(self.menu.start)
        only_cards_left = all(len(each.head) <= max(1, len(self.menu.start)) for each in families)
        listed_whole = not self.menu.start and all(entry.whole for entry in self.menu.entries)
        if listed_whole or not only_cards_left or len(self.menu.options) > 1:
            return ""
        least, most = min(each.least for each in families), max(each.most for each in families)
        size = f"{most}" if least == most else f"{least} to {most}" if least else f"up to {most}"
        begun = len(self.menu.start) > len(families[0].option.picks)
        return f" (pick {size}{' more' * begun}{', singly or on one line' * (not begun and most > 1)})"

    def show_pick(self) -> None:
        assert self.menu is not None
        so_far = self.faces.paint(f"So far: {' '.join(self.menu.start)}", "bold")
        self.screen.say(so_far + self.screen.text(f"{self._how_many()}. `back` starts again."))
        self.page(Listing(self.faces, self.menu).columns())

    def answer(self, text: str) -> None:
        """Act on a line that is not a command."""
        assert self.menu is not None
        match meant := parse_move.meaning(self.menu, text):
            case parse_move.Whole(move):
                self.play(move)
            case parse_move.Begun(start):
                self.menu = self.menu.at(start)
                self.show_pick()
            case _:
                self.explain(meant)

    def explain(self, meant: parse_move.Meaning) -> None:
        assert self.menu is not None
        screen, rules = self.screen, self.state.game.rules
        match meant:
            case parse_move.Ambiguous(entries):
                screen.say(screen.text("Which one? ", "bold yellow") + screen.text("That could mean any of these:"))
                self.page(Listing(self.faces, self.menu, entries).lines(screen.height - 3))
            case parse_move.CardAlone(card):
                entries = [entry for entry in self.menu.entries if card in entry.words[1:]]
                if entries:
                    self.page(Listing(self.faces, self.menu, entries).lines(screen.height - 2))
                else:
                    screen.say(self.faces.paint(f"{card} is in none of the moves listed."))
                    screen.say(f"`rules {card}` says what it does, and `why MOVE` what bars a move.", "dim")
            case Reason():
                screen.show(lookups.refusal(self.faces, rules, meant))

    def page(self, lines: list[Text]) -> None:
        """Show lines. Where there is no scrollback to find them in, wait after each screenful."""
        size = max(1, self.screen.height - 2)
        while self.screen.private and len(lines) > size:
            self.screen.show(lines[:size])
            lines = lines[size:]
            self.keyboard.ask("Press Enter for more. ")
        self.screen.show(lines)

    def report(self, diagnostics: list[Diagnostic]) -> None:
        self.page([self.screen.text(line) for each in diagnostics for line in str(each).split("\n")])
