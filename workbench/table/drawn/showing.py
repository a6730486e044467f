"""All that a drawn table shows of a match at one moment, which is only what its viewer may know."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from cardwright.dsl.diagnostics import Diagnostic
from cardwright.dsl.spelling import capital, fold
from cardwright.dsl.typed.rulebook import sentences
from cardwright.interpreter.runtime.errors import RunError
from cardwright.interpreter.runtime.notation import Move
from cardwright.workbench.errors import Refusal
from cardwright.workbench.faces import PrintedFace, printed_faces
from cardwright.workbench.table.drawn.bars import Barred, Bars
from cardwright.workbench.table.drawn.journeys import Journey, journeys
from cardwright.workbench.table.drawn.learning import waits_for_lesson
from cardwright.workbench.table.drawn.log import Entry, entries
from cardwright.workbench.table.drawn.pointing import Pointer
from cardwright.workbench.table.drawn.scene import Piece, Scene, scene_of
from cardwright.workbench.table.drawn.steps import Step, Stepper
from cardwright.workbench.table.drawn.voice import Voice
from cardwright.workbench.table.families import Words
from cardwright.workbench.table.lookup import rules_about
from cardwright.workbench.table.match import Match, only_move
from cardwright.workbench.table.menu import Menu
from cardwright.workbench.table.question import question
from cardwright.workbench.table.result import payoffs, result_of

# automatic: the next move needs no person. covered: it is for someone other than the viewer. broken: a rule has failed.
# learning: an expert needs its lesson first.
Stage = Literal["asking", "automatic", "learning", "covered", "over", "broken"]
_RECENT_MOVES = 40
_HINT_SECONDS = 1.5
_MOST_ENDINGS = 2  # that an introduction tells of
_MOST_RULES = 8  # about one card


@dataclass(frozen=True)
class Picking:
    """A step, with what it cannot do and the faces of its tray."""

    step: Step
    barred: list[Barred]
    faces: dict[str, PrintedFace]


@dataclass
class Showing:
    stage: Stage
    heading: str
    scene: Scene
    faces: dict[str, PrintedFace]  # of the cards that are shown, by their words
    log: list[Entry]  # its end
    journeys: list[Journey]  # of the last move
    moves: int
    can_undo: bool
    introduction: list[str]  # what the game is, and how it ends
    says: tuple[str, ...] = ()  # under the heading
    next_player: str | None = None
    picking: Picking | None = None
    failure: Diagnostic | None = None  # of a rule, in the move that was to come next
    lead_up: list[Entry] = field(default_factory=list)  # that move, as far as it went
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Hint:
    label: str
    move: str
    worth: str


@dataclass(frozen=True)
class RuleText:
    title: str
    says: str


class Table:
    """It holds for as long as the match stays as it is."""

    def __init__(self, match: Match) -> None:
        self.match, self.voice, self.view = match, Voice(match), match.view()
        self.scene = scene_of(match, self.voice, self.view)

    @cached_property
    def menu(self) -> Menu:
        """Raises Refusal unless it is the viewer who decides, and RunError."""
        match = self.match
        if match.over or match.state.player != match.viewer:
            raise Refusal("It is not your move.")
        return Menu(match.state, match.names)

    @cached_property
    def pointer(self) -> Pointer:
        return Pointer(self.menu.state, self.voice, self.scene)

    @cached_property
    def bars(self) -> Bars:
        return Bars(self.menu, self.pointer)

    def showing(self, *, moved: bool = False, failure: RunError | None = None) -> Showing:
        """`moved` says that the last move is news, and `failure` that the next one could not be made."""
        match, voice = self.match, self.voice
        travelled = journeys(match.state.last_events(match.viewer)) if moved else []
        pieces = (piece for pile in self.scene.piles() for piece in (*pile.pieces, *pile.inside))
        shown = Showing(
            stage="broken",
            heading="A rule has failed",
            scene=self.scene,
            faces=self._faces((*pieces, *travelled)),
            log=entries(voice, self.view.events, _RECENT_MOVES),
            journeys=travelled,
            moves=match.moves,
            can_undo=match.conceded is not None or match.last_choice() is not None,
            introduction=self._introduction(),
            notes=[f"A move of {voice.whose(seat)} was taken back." for seat in match.taken_back()],
        )
        if match.spoiled and not match.over:
            shown.notes.append("The review has shown this game's secrets.")
        try:
            if failure is None or not match.is_automatic:  # a person may choose another move
                self._set_stage(shown)
        except RunError as error:
            shown.stage, failure = "broken", failure or error
        if failure is not None:
            shown.failure, shown.lead_up = failure.diagnostic, entries(voice, match.news_before(failure))[1:]
        return shown

    def _set_stage(self, shown: Showing) -> None:
        match, voice, player = self.match, self.voice, self.match.state.player
        if match.over or player is None:
            shown.stage, shown.heading = "over", result_of(match, voice.seat, match.viewer)
            shown.says = tuple(filter(None, (self._ending(), payoffs(match, voice.seat))))
        elif waits_for_lesson(match):
            shown.stage, shown.heading = "learning", "The expert is getting ready…"
        elif match.is_automatic:
            thinking = "You have only one answer." if player == match.viewer else f"{voice.players[player]} is playing…"
            shown.stage, shown.heading = "automatic", thinking
        elif player != match.viewer:
            shown.next_player = voice.players[player]
            shown.stage, shown.heading = "covered", f"Pass the screen to {shown.next_player}"
        else:
            shown.picking = self.picking()
            shown.stage, (shown.heading, shown.says) = "asking", self._question(player)

    def _introduction(self) -> list[str]:
        rules = self.voice.rules
        opening = " ".join(map(rules.say, rules.merged.card.get("introduction", ())))
        endings = [" ".join(sentences(rules, rule)) for rule in rules.merged.rules if rule.kind == "ending"]
        return list(filter(None, (opening, " ".join(list(filter(None, endings))[:_MOST_ENDINGS]))))

    def _ending(self) -> str:
        """What the rule that ended the game says. It is quoted, since its "you" is any player."""
        rules, outcome = self.voice.rules, self.match.state.outcome
        named = [rule for rule in rules.merged.rules if outcome and rule.title.text == outcome.reason]
        said = " ".join(sentences(rules, named[0])) if len(named) == 1 else ""
        return f"“{said}”" if said else ""

    def _question(self, player: int) -> tuple[str, tuple[str, ...]]:
        asked, voice = question(self.menu, self.view), self.voice
        yours = "Your" if len(self.match.humans) == 1 else f"{voice.players[player]}, your"
        if asked.answering:
            actor, move = asked.answering
            return f"{yours} answer to {voice.whose(actor)} “{voice.phrase(move.split())}”", asked.sentences
        return f"{yours} move" + (f": {asked.title}" if asked.title else ""), asked.sentences

    def picking(self, starts: Sequence[Words] = ()) -> Picking:
        """Raises Refusal and RunError."""
        step = Stepper(self.menu, self.pointer).step(starts)
        return Picking(step, self.bars.barred(starts), self._faces(step.tray))

    def hints(self) -> list[Hint]:
        """The best first. Raises Refusal and RunError."""

        def hint(move: Move, worth: str) -> Hint:
            return Hint(capital(self.voice.move(move)), move, worth)

        if move := only_move(self.menu.state):
            return [hint(move, "your only move")]
        hints = self.match.hints(_HINT_SECONDS)
        return [hint(each.move, hints.worth(each)) for each in hints.best_first]

    def about(self, word: str) -> list[RuleText]:
        """The rules that speak of a card, but for what its face says already."""
        rules = self.voice.rules
        if (face := printed_faces(rules).get(fold(word))) is None:
            raise Refusal("This game has no such card.")
        try:
            found = rules_about(rules, self.match.names, face.word)
        except Refusal:
            return []
        said = (RuleText(each.title.text, " ".join(sentences(rules, each))) for each in found)
        return [each for each in said if each.says and each.says != face.text][:_MOST_RULES]

    def _faces(self, cards: Iterable[Piece | Journey]) -> dict[str, PrintedFace]:
        faces = printed_faces(self.voice.rules)
        return {each.word: faces[fold(each.word)] for each in cards if each.word}
