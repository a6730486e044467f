"""What can be typed beside a move."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePath

from rich.text import Text

from cardwright.cli.console import counted
from cardwright.cli.files import write_file
from cardwright.cli.repl import lookups, recap, story
from cardwright.cli.repl.session import Session
from cardwright.dsl.shell import command_line
from cardwright.dsl.spelling import did_you_mean, fold
from cardwright.workbench.errors import Refusal
from cardwright.workbench.table import layout, parse_move
from cardwright.workbench.table.lookup import own_card, rules_about
from cardwright.workbench.table.match import only_move
from cardwright.workbench.table.question import sentence
from cardwright.workbench.table.reload import Stop, carry_on, reread
from cardwright.workbench.table.start import is_save


@dataclass(frozen=True)
class Command:
    run: Callable[[Session, str], None]
    argument: str
    summary: str
    needs_decision: bool = False


def _help(session: Session, _: str) -> None:
    screen = session.screen
    lines = screen.wrap(
        "Type a move's number, or its words, or just enough of them. A card may be written short or spelt out, "
        "and a card alone lists its plays." + " Tab completes, and the up arrow recalls." * session.keyboard.editing
    )
    for name, command in COMMANDS.items():
        usage = screen.text(f"{name} {command.argument}".ljust(22), "bold")
        lines += screen.wrap(usage + screen.text(command.summary), indent=2, hang=22)
    if taken := [each.verb for each in session.state.game.machine.program.options if each.verb in COMMANDS]:
        lines += screen.wrap(f"`{taken[0]}` is also a move of this game; `/{taken[0]}` is always the command.")
    session.page(lines)


def _table(session: Session, _: str) -> None:
    if session.menu is None:
        session.page(session.table().lines(session.screen.height))
    else:
        session.menu, session.due = None, True


def _why(session: Session, text: str) -> None:
    menu, game = session.menu, session.state.game
    assert menu is not None
    if not text:
        raise Refusal("Type `why` and a move, to hear which rule bars it.")
    match meant := parse_move.meaning(menu, text):
        case parse_move.Whole(words):
            move = game.referee.find(session.state.slots, words)
            assert move is not None
            option = game.machine.program.options[move.option]
            where = f"line {option.span.line} of {PurePath(option.span.file).name}"
            session.screen.say(
                session.faces.move(move, session.state.player)
                + session.screen.text(f' is legal, by "{move.rule}" ({where}).')
            )
            session.screen.show(session.screen.wrap(sentence(game.rules, option), "dim", indent=2))
        case parse_move.Begun(start):
            session.screen.say(
                session.faces.move(" ".join(start), session.state.player) + Text(" is the start of a legal move.")
            )
        case _:
            session.explain(meant)


def _hint(session: Session, _: str) -> None:
    screen, state = session.screen, session.state

    def phrase(move: str) -> str:
        return session.match.names.phrase(move.split(), state.player)

    if move := only_move(state):
        screen.say(session.faces.paint(f"Hint: {phrase(move)} is your only move."))
        return
    session.mind_speed()
    hints = session.match.hints()
    best, *others = hints.best_first
    screen.say(session.faces.paint(f"Hint: {phrase(best.move)}", "bold") + screen.text(f" ({hints.worth(best)})"))
    if others:
        said = " or ".join(phrase(each.move) for each in others)
        screen.show(screen.wrap(session.faces.paint(f"Also worth a look: {said}.", "dim"), indent=2))


def _undo(session: Session, _: str) -> None:
    _mind_secrets(session)
    played = session.match.undo()
    if played is None:
        session.note("The game goes on.")
    elif played.seat == session.match.viewer or session.shared:
        # The note is read by whoever made the move, once the screen is theirs.
        session.note(f"Took back {played.move}.")
    else:
        session.note("Took back the last move.")
    session.changed()


def _mind_secrets(session: Session) -> None:
    """Before a game that is over goes on. Someone alone is only reminded, as there is nobody else to wrong."""
    match = session.match
    asked = "The review has shown this game's secrets to everyone. Play on all the same?"
    if match.over and match.spoiled and len(match.humans) > 1 and not session.keyboard.confirm(asked):
        raise Refusal("The game stays over.")


def _log(session: Session, _: str) -> None:
    lines = story.log_lines(session.faces, session.match.view().events, session.match.viewer)
    session.page(lines or session.screen.wrap("Nothing has happened yet."))


def _rules(session: Session, asked: str) -> None:
    faces, rules = session.faces, session.state.game.rules
    if card := own_card(faces.names, asked):
        about = lookups.some_rules(faces, rules, rules_about(rules, faces.names, asked), rules.cards[fold(card)])
        session.page(lookups.face(faces, card) + about)
    elif asked:
        session.page(lookups.some_rules(faces, rules, rules_about(rules, faces.names, asked)))
    else:
        session.page(lookups.whole_rulebook(faces, rules))


def _cards(session: Session, asked: str) -> None:
    faces, cards = session.faces, session.state.game.rules.cards.values()
    if not faces.names.own:
        raise Refusal("This game's cards have no texts of their own. `rules CARD` says what one does.")
    if card := own_card(faces.names, asked):
        session.page(lookups.face(faces, card))
    elif fold(asked) == "all":
        session.page([line for each in cards for line in lookups.face(faces, each.word)])
    elif asked:
        fix = did_you_mean(asked, [each.name for each in cards], "`cards all` lists them.")
        raise Refusal(f'There is no card called "{asked[:40]}"; {fix}')
    else:
        session.page(lookups.in_sight(faces, session.table().layout))


def _seen(session: Session, _: str) -> None:
    match = session.match
    session.page(lookups.seen(session.faces, layout.seen(match.state.game, match.names, match.view()), match.viewer))


def _reload(session: Session, _: str) -> None:
    match = session.match
    replay = reread(match)
    session.report(replay.state.game.warnings)
    if replay.stop is not None or (replay.state.player is not None and match.conceded is None):
        _mind_secrets(session)
    if replay.stop is not None:
        if not _go_on_from(session, replay.stop):
            raise Refusal("The game goes on under the rules it had.")
        session.autosave.begin()  # the longer game stays in the autosave that it has
    carry_on(match, replay)
    note = f"Reloaded {PurePath(match.file or '').name} and replayed {counted(match.moves, 'move')}."
    session.note(note + replay.chance_note)
    session.changed()


def _go_on_from(session: Session, stop: Stop) -> bool:
    session.report([stop.failure] if stop.failure else [])
    move = f"seat {stop.seat}: {stop.move}" if stop.move else f"a secret one by seat {stop.seat}"
    said = session.faces.paint(f"Move {stop.number} ({move}) is no longer legal: ")
    session.screen.say(said + session.screen.text(f"{stop.reason}."))
    return session.keyboard.confirm(f"Go on from just before move {stop.number}?")


def _save(session: Session, name: str) -> None:
    if name:
        path = Path(os.path.expanduser(name.strip("\"'")))
        if os.path.isfile(path) and path.stat().st_size:
            if not is_save(path):
                raise Refusal(f'"{path}" is not a save, and was left as it is. Give another name.')
            if session.keyboard.live and not session.keyboard.confirm(f'Replace the save "{path}"?'):
                raise Refusal("Nothing was saved.")
    else:
        stem = PurePath(session.state.game.rules.merged.source.name).stem
        path = next(free for number in count(1) if not os.path.lexists(free := Path(f"{stem}-{number}.json")))
    write_file(path, session.match.save(), overwrite=bool(name))
    session.screen.say(f"Saved. `{command_line('play', '--resume', str(path))}` takes it up again.")


def _concede(session: Session, _: str) -> None:
    session.match.concede()
    session.changed()


def _again(session: Session, _: str) -> None:
    match = session.match
    if session.keyboard.live and not match.over and not session.keyboard.confirm("Leave this game for a new one?"):
        return
    match.again()
    session.autosave.begin()
    session.note(f"A new game, with seed {match.origin.seed}.")


def _review(session: Session, _: str) -> None:
    if not session.match.over:
        raise Refusal("The review looks at every hand, so it waits until the game is over.")
    session.page(recap.recap(session.faces, session.match, every_move=True))


def _quit(session: Session, _: str) -> None:
    raise EOFError


COMMANDS = {
    "why": Command(_why, "MOVE", "which rule allows or bars a move", needs_decision=True),
    "hint": Command(_hint, "", "what a bot would do, knowing only what you know", needs_decision=True),
    "undo": Command(_undo, "", "go back to your last choice"),
    "table": Command(_table, "", "show the table and your moves again"),
    "log": Command(_log, "", "everything that has happened"),
    "seen": Command(_seen, "", "the cards that you can place, and the rest"),
    "cards": Command(_cards, "[CARD or all]", "the numbers and texts of the cards in sight"),
    "rules": Command(_rules, "[CARD or TITLE]", "the rulebook, or one part of it"),
    "reload": Command(_reload, "", "read the rules file again and carry on"),
    "save": Command(_save, "[FILE]", "keep this game in a file"),
    "concede": Command(_concede, "", "give up"),
    "again": Command(_again, "", "start a new game"),
    "review": Command(_review, "", "after the game: the chances at every move"),
    "help": Command(_help, "", "this list"),
    "quit": Command(_quit, "", "leave"),
}
ALIASES = {"?": "help", "exit": "quit", "look": "table", "moves": "table"}
