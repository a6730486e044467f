"""Running a session from the first table to the last line of input."""

from contextlib import suppress
from functools import partial

from cardwright.cli.repl import recap, story
from cardwright.cli.repl.commands import ALIASES, COMMANDS
from cardwright.cli.repl.session import Session
from cardwright.dsl.spelling import fold, nearest
from cardwright.interpreter.moves.why import Reason
from cardwright.interpreter.runtime.errors import RunError
from cardwright.workbench.errors import Refusal
from cardwright.workbench.table import parse_move
from cardwright.workbench.table.match import Match

_SIGNS = ("/", ":")  # before a command, where the game has a move of the same name


def watch(session: Session) -> None:
    """A game with nobody at the keyboard. Raises RunError."""
    with suppress(KeyboardInterrupt):
        session.show_news()
        try:
            session.advance()
        except RunError as error:
            session.show_lead_up(error)
            raise
        _show_end(session)


def run(session: Session) -> None:
    try:
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                _catch_up(session)
                _take_line(session)
    finally:
        session.screen.restore()
    session.keep()  # Ctrl-C may have come between a move and its autosave
    if session.autosave.written and not session.match.over:
        session.screen.say("`cardwright play --resume` takes this game up again.", "dim")


def _catch_up(session: Session) -> None:
    if not session.due:
        return
    try:
        session.advance()
        if session.match.over:
            _show_end(session)
        else:
            session.show_turn()
    except RunError as error:
        session.menu, session.broken = None, True
        if len(session.match.humans) == 1:
            session.show_news()
        _show_failure(session, error)
    session.due = False


def _show_end(session: Session) -> None:
    screen, match = session.screen, session.match
    if len(match.humans) > 1:
        screen.restore()
        match.show_to_all()
    if session.digests:
        screen.show(story.digest(session.faces, match.news(), match.viewer, screen.height // 3))
    session.show_news()
    screen.show(session.table().lines(screen.height // 3))
    screen.say(story.result(match, match.viewer), "bold")
    if match.humans:
        session.spoil()
        session.mind_speed()
        screen.show(recap.recap(session.faces, match, every_move=False))
        if _has_beaten_bots(match):
            screen.say("For a stronger opponent, put `expert` in place of `bot` in `--seats human,bot`.", "dim")
        screen.say("Type `again`, `review`, `undo` or `quit`.", "dim")


def _has_beaten_bots(match: Match) -> bool:
    outcome = match.state.outcome
    if outcome is None or not set(outcome.winners) & set(match.humans):
        return False
    return any(match.seats[seat].kind == "bot" for seat in outcome.losers)


def _show_failure(session: Session, error: RunError) -> None:
    session.show_lead_up(error)
    session.report([error.diagnostic])
    session.screen.say("The game is kept as it was. Mend the rule and `reload`, or `undo`.", "bold")


def _take_line(session: Session) -> None:
    viewer = session.match.viewer
    seat = f"seat {viewer}" if len(session.match.humans) > 1 and viewer is not None else ""
    line = session.keyboard.ask(f"{seat}> ", viewer, partial(_suggest, session))
    try:
        _obey(session, line)
    except Refusal as refusal:
        session.report(refusal.diagnostics)
        session.screen.say(str(refusal))
    except RunError as error:
        _show_failure(session, error)


def _obey(session: Session, line: str) -> None:
    word, _, rest = line.partition(" ")
    menu, name, rest = session.menu, _command(line), rest.strip()
    if not fold(line):
        return
    if name and (line.startswith(_SIGNS) or not _is_move(session, line, takes_words=bool(COMMANDS[name].argument))):
        command = COMMANDS[name]
        if command.needs_decision and menu is None:
            raise Refusal("There is no move to make now.")
        if rest and not command.argument and name != "help":
            raise Refusal(f"Not understood: `{name}` takes nothing after it.")
        command.run(session, rest)
    elif menu is None:
        state = "A rule has failed: `reload` or `undo`" if session.broken else "The game is over: `again`, `undo`"
        session.screen.say(f"{state}, or `quit`.")
        session.keyboard.skip_to(lambda later: _command(later) is not None)
    elif menu.start and fold(line) == "back":
        session.back()
    elif menu.start and fold(line) == "done":
        session.answer(" ".join(menu.start))
    elif close := _misspelt_command(session, fold(word), line):
        raise Refusal(f'Not understood: "{word[:40]}". Did you mean `{close}`?')
    else:
        session.answer(line)


def _command(line: str) -> str | None:
    word = fold(line).partition(" ")[0]
    word = word[word.startswith(_SIGNS) :]
    return word if word in COMMANDS else ALIASES.get(word)


def _is_move(session: Session, line: str, *, takes_words: bool) -> bool:
    """For a line that starts with a command's name: whether the game's own verb is meant."""
    verb, *words = fold(line).split()
    if session.menu is None:
        return False
    if session.menu.names.own and not words and verb in session.menu.verbs:
        return True
    if not words:
        return session.state.why(line) is None
    return verb in session.menu.verbs or (not takes_words and verb in _verbs(session))


def _verbs(session: Session) -> list[str]:
    return [option.verb for option in session.state.game.machine.program.options]


def _misspelt_command(session: Session, name: str, line: str) -> str | None:
    """A command is never guessed at, since some of them end the game."""
    assert session.menu is not None
    if isinstance(meant := parse_move.meaning(session.menu, line), Reason) and meant.invalid:
        begun = [each for each in COMMANDS if name and each.startswith(name)]
        close = begun[0] if len(begun) == 1 else nearest(name, [*_verbs(session), *COMMANDS])
        return close if close in COMMANDS and close not in _verbs(session) else None
    return None


def _suggest(session: Session, before: list[str]) -> list[str]:
    menu, words = session.menu, before
    if before[:1] in (["rules"], ["cards"]):
        return [] if before[1:] else [*session.state.game.titles, *session.state.game.cards]
    if before[:1] == ["why"]:
        words = before[1:]
    moves = []
    with suppress(RunError):  # it is reported if the move is entered
        moves = [] if menu is None else menu.completions(words)
    return moves if before else [*moves, *COMMANDS]
