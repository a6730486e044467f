"""The steps of a game at the terminal: the bots move, the table is shown, a person answers."""

import time
from functools import partial
from pathlib import Path

from rich.text import Text

from cardwright.cli.autosave import Autosave
from cardwright.cli.console import status_line, tell
from cardwright.cli.repl import lookups, story
from cardwright.cli.repl.faces import Faces
from cardwright.cli.repl.keyboard import Keyboard
from cardwright.cli.repl.listing import Listing
from cardwright.cli.repl.screen import Screen
from cardwright.cli.repl.table import Table
from cardwright.dsl.diagnostics import Diagnostic
from cardwright.dsl.spelling import fold, listed
from cardwright.interpreter.compiled import CompiledGame
from cardwright.interpreter.events import Event
from cardwright.interpreter.moves.why import Reason
from cardwright.interpreter.runtime.engines import fallback_notice
from cardwright.interpreter.runtime.errors import RunError
from cardwright.interpreter.sight.copies import bare
from cardwright.interpreter.state import State
from cardwright.workbench.table import parse_move
from cardwright.workbench.table.layout import lay_out
from cardwright.workbench.table.match import RECENT, Match
from cardwright.workbench.table.menu import Menu
from cardwright.workbench.table.offers import Offers
from cardwright.workbench.table.question import Question, cards_left, question

PACE = 0.35  # seconds that a bot takes at least, so that its moves can be followed
_BAR = 20  # characters
_LEAST_NEWS, _MOST_NEWS = 4, 8  # lines


class Session:
    def __init__(self, match: Match, screen: Screen, keyboard: Keyboard, resumed: Path | None = None) -> None:
        self.match = match
        self.screen = screen
        self.keyboard = keyboard
        self.autosave = Autosave(resumed)
        self.menu: Menu | None = None  # None while there is nothing to decide, or a rule has failed
        self.due = True  # the table has to be shown
        self.broken = False  # a rule has failed where no other move avoids it
        self.notes: list[Text] = []  # to be shown with the table, once the screen has been passed
        self._warned = False
        self._learnt: CompiledGame | None = None  # a `reload` brings another
        self._unsaved = False

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def faces(self) -> Faces:
        return Faces(self.screen, self.match.names)

    @property
    def shared(self) -> bool:
        """Several people are looking at one screen."""
        return len(self.match.humans) > 1 and self.keyboard.live

    @property
    def digests(self) -> bool:
        """Turns may be many moves long, so the news waits for the table, and takes the room that is left."""
        return self.match.names.own and self.screen.bounded

    def changed(self) -> None:
        self.menu, self.due, self.broken = None, True, False
        self._unsaved = bool(self.match.humans)
        self.keep()

    def keep(self) -> None:
        if self._unsaved:
            self.autosave.write(self.match.save(), finished=self.match.over)
        self._unsaved = False

    def spoil(self) -> None:
        """Before a review. The autosave has to know, as it may be taken up by people who were not there."""
        before = self.match.spoiled
        self.match.spoil()
        self._unsaved |= self.match.spoiled and not before
        self.keep()

    def note(self, words: str) -> None:
        """Show the table anew, under some words."""
        self.notes += self.screen.wrap(self.faces.paint(words))
        self.menu, self.due, self.broken = None, True, False

    def mind_speed(self) -> None:
        """Before a search: say, once, if it is going to be slow."""
        if not self._warned and (notice := fallback_notice()):
            tell(notice)
        self._warned = True

    def play(self, move: str) -> None:
        self.match.play(move)
        self.changed()

    def advance(self) -> None:
        """Play on until a person has something to decide. Raises RunError."""
        match = self.match
        self._let_experts_learn()
        while match.is_automatic:
            if len(match.humans) == 1 and not self.digests:
                self.show_news()
            self._move_automatically()
            if not match.humans:
                self._tell(match.news_of_last_move())

    def _let_experts_learn(self) -> None:
        if self._learnt is self.state.game or self.match.over or not (learning := self.match.learning()):
            return
        self.mind_speed()
        with status_line() as show:
            while learning.advance():
                bar = "#" * int(_BAR * learning.progress)
                show(f"The expert is learning this game [{bar:-<{_BAR}}] {learning.progress:.0%}")
        self._learnt = self.state.game
        if notice := learning.finish().notice:
            self.notes += self.screen.wrap(notice)

    def _move_automatically(self) -> None:
        mover, began = self.match.mover, time.monotonic()
        thinks = mover is not None and mover.thinks
        if thinks:
            self.mind_speed()
        with status_line() as show:
            if thinks:  # in a busy game, that can take seconds
                show(f"Seat {self.state.player} is thinking. Ctrl-C stops.")
            move = self.match.automatic_move()
            if thinks and self.match.humans and self.keyboard.live and not self.digests:
                time.sleep(max(0, PACE - (time.monotonic() - began)))
            self.match.play(move)
        self.changed()

    def show_news(self) -> None:
        self._tell(self.match.news())

    def show_lead_up(self, error: RunError) -> None:
        """The cause of a failure is often rules away from the last move."""
        if news := self.match.news_before(error):
            self.screen.say("A rule fails in the next move, which goes like this:", "bold")
            self._tell(news)

    def _tell(self, news: tuple[Event, ...]) -> None:
        self.screen.show([*self.notes, *story.log_lines(self.faces, news, self.match.viewer)])
        self.notes = []

    def table(self) -> Table:
        match = self.match
        return Table(self.faces, lay_out(match.state.game, match.names, match.view(), match.seats))

    def show_turn(self) -> None:
        """The table and the menu, for the person who decides now."""
        if self.state.player != self.match.viewer:
            self._pass_screen()
        for seat in self.match.taken_back():
            self.notes += self.screen.wrap(f"A move of seat {seat}'s was taken back.")
        if self.match.spoiled:
            self.notes += self.screen.wrap("The review has shown this game's secrets.", "bold yellow")
        if not self.digests:
            self.show_news()
        self.menu = self.menu or Menu(self.state, self.match.names)
        table, listing = self.table(), Listing(self.faces, self.menu)
        asked = self._question(question(self.menu, self.match.view()))
        room = self.screen.height - 1 - len(asked)
        if self.digests:
            self._show_with_news(table, asked, listing, room - len(self.notes))
            return
        drawn = table.lines(room - len(listing.lines(0)) - 1)
        room -= len(drawn)
        moves = listing.lines(room - min(self.screen.used, RECENT))
        self.screen.show([*drawn, *asked, *moves])

    def _show_with_news(self, table: Table, asked: list[Text], listing: Listing, room: int) -> None:
        """What gives way first is the labels of numbers, then whole texts, then the news beyond a few lines."""
        news = partial(story.digest, self.faces, self.match.news(), self.match.viewer)
        least, wanted = len(news(_LEAST_NEWS)), len(news(_MOST_NEWS))
        left = room - len(table.lines(0, numbers=True))
        moves = listing.lines(max(left - wanted, min(len(listing.entries), left - least)))
        room -= len(moves)
        drawn = table.lines(room - wanted, numbers=True)
        if len(drawn) > room - min(least, 1):
            drawn = table.lines(room - least)
        self.screen.show([*self.notes, *news(room - len(drawn)), *drawn, *asked, *moves])
        self.notes = []

    def _pass_screen(self) -> None:
        if self.shared:
            self.match.cover()
            self.screen.wipe()
            self.keyboard.drop_typed_ahead()
            if fold(self.keyboard.ask(f"Pass the screen to seat {self.state.player}, who presses Enter. ")) == "quit":
                raise EOFError
            self.screen.wipe()
        self.match.hand_over()

    def _question(self, asked: Question) -> list[Text]:
        screen = self.screen
        if asked.answering:
            actor, move = asked.answering
            lines = screen.wrap(
                screen.text(f"Your answer to seat {actor}'s ", "bold")
                + self.faces.move(move, self.state.player, "bold")
            )
        else:
            lines = screen.wrap(
                f"Your move{'' if asked.title is None else f': {asked.title}'}{self._how_many()}", "bold"
            )
        return lines + [line for said in asked.sentences for line in screen.wrap(said, "italic", indent=1)][:2]

    def _how_many(self) -> str:
        assert self.menu is not None
        if (left := cards_left(self.menu)) is None:
            return ""
        return f" (pick {left.words}{', singly or on one line' * (not left.begun and left.most > 1)})"

    def show_pick(self) -> None:
        assert self.menu is not None
        menu, screen = self.menu, self.screen
        so_far = screen.text("So far: ", "bold") + self.faces.move(" ".join(menu.start), self.state.player, "bold")
        listing, how_many = Listing(self.faces, menu), self._how_many()
        if not menu.names.own:
            screen.say(so_far + screen.text(f"{how_many}. `back` starts again."))
            self.page(listing.columns())
            return
        picks = listed(dict.fromkeys(pick.var.name for pick in menu.asked), "or")
        which = f" Which {picks}?" if picks and not how_many else ""
        screen.say(so_far + screen.text(f"{how_many}.{which}") + screen.text(" `back` goes back.", "dim"))
        self.page(listing.lines(max(screen.height // 2, min(len(menu.entries) + 1, screen.height - 2))))

    def back(self) -> None:
        """To the pick before this one, or to the table."""
        assert self.menu is not None
        self.menu = self.menu.earlier
        if self.menu is None:
            self.due = True
        else:
            self.show_pick()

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
                entries = [entry for entry in self.menu.entries if card in map(bare, entry.words[1:])]
                if self.match.names.own:
                    self.page(lookups.face(self.faces, card))
                    self.page(Listing(self.faces, self.menu, entries).lines(len(entries)) if entries else [])
                elif entries:
                    self.page(Listing(self.faces, self.menu, entries).lines(screen.height - 2))
                else:
                    screen.say(self.faces.paint(f"{card} is in none of the moves listed."))
                    screen.say(f"`rules {card}` says what it does, and `why MOVE` what bars a move.", "dim")
            case Reason():
                screen.show(lookups.refusal(self.faces, rules, meant))
                if shortfall := Offers(self.menu).shortfall(meant):
                    screen.show(screen.wrap(self.faces.paint(shortfall), indent=2))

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
