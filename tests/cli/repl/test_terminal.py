"""The real command in a pseudo-terminal of 80 by 24."""

import os
import re
import select
import signal
import struct
import subprocess
import sys
import time
from contextlib import suppress

import pytest

import cardwright

pty, fcntl, termios = (pytest.importorskip(name) for name in ("pty", "fcntl", "termios"))
CODES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]|\x08")
ERASE_SCROLLBACK, SECOND_SCREEN, FIRST_SCREEN = "\x1b[3J", "\x1b[?1049h", "\x1b[?1049l"


class Terminal:
    def __init__(self, arguments, home, settings):
        self.end, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        kept = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS", "LINES")}
        own = {"HOME": str(home), "XDG_STATE_HOME": str(home), "TERM": "xterm", "PYTHONIOENCODING": "utf-8"}
        command = [sys.executable, "-m", "cardwright.cli", "play", *arguments.split()]
        self.process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=kept | own | settings)
        os.close(theirs)
        self.data = b""

    def until(self, pattern, keys=""):
        """Type, and give what is written from then until it ends with the pattern."""
        start, deadline = len(self.data), time.monotonic() + 120
        os.write(self.end, keys.encode())
        while True:
            written = self.data[start:].decode(errors="replace")
            if re.search(rf"(?s){pattern}\s*\Z", CODES.sub("", written)):
                return written
            assert time.monotonic() < deadline, written
            if select.select([self.end], [], [], 1)[0]:
                self.data += os.read(self.end, 65536)


@pytest.fixture
def terminal(tmp_path):
    opened = []

    def start(arguments, **settings):
        opened.append(Terminal(arguments, tmp_path, settings))
        return opened[-1]

    yield start
    for each in opened:
        with suppress(ProcessLookupError):
            each.process.kill()
        each.process.wait()
        os.close(each.end)


def test_colour_completion_history_and_ctrl_c(terminal):
    game = terminal("cuttle --seed 1 --seats human,random")
    first = game.until("Your move.*>")
    lines = CODES.sub("", first).strip().split("\r\n")
    assert len(lines) <= 24 and max(map(len, lines)) <= 80 and "\x1b[1;91m7♦" in first
    game.until("glasses", "gl\t")
    game.until("8H", "\t")
    game.until("You: glasses 8♥.*Your move.*>", "\r")
    game.until("glasses 8H", "\x1b[A")
    game.until("Not allowed.*>", "\r")
    game.until("takes this game up again.", "\x03")
    assert game.process.wait(60) == 0


@pytest.mark.parametrize(
    ("flag", "settings"), [("--plain", {}), ("", {"NO_COLOR": "1"}), ("", {"PYTHONIOENCODING": "ascii"})]
)
def test_plain_mode(terminal, flag, settings):
    shown = terminal(f"cuttle --seed 1 {flag}", **settings).until("Your move.*>")
    assert shown.isascii() and "Your hand: AC 6D 7D 8H KD" in shown
    assert not re.search(r"\x1b\[[0-9;]*[39]\d[0-9;]*m", shown) and (not flag or "\x1b" not in shown)


def test_two_people_pass_the_screen(terminal):
    hands = [cardwright.load("cuttle").start(seed=1).cards("hand", seat) for seat in (0, 1)]
    game = terminal("cuttle --seed 1 --seats human,human", NO_COLOR="1")
    assert SECOND_SCREEN in game.until("Pass the screen to seat 0, who presses Enter.")
    assert "Your hand: AC 6D 7D 8H KD" in game.until("seat 0>", "\r")
    game.until("is legal.*seat 0>", "why royal KD\r")
    passing = game.until("Pass the screen to seat 1, who presses Enter.", "draw\r")
    assert ERASE_SCROLLBACK in passing
    theirs = passing.rpartition(ERASE_SCROLLBACK)[2] + game.until("seat 1>", "\r")
    theirs += game.until("Press Enter for more.", "\x1b[A\x1b[Arules\r")
    words = set(re.findall(r"\w+", CODES.sub("", theirs)))
    assert words >= set(hands[1]) and not words & set(hands[0])
    assert FIRST_SCREEN in game.until("takes this game up again.", "\x04")
    assert game.process.wait(60) == 0


def test_a_killed_process_loses_nothing(terminal):
    game = terminal("cuttle --seed 1 --seats human,random")
    game.until("Your move.*>")
    game.until("turn 3.*Your move.*>", "points 7d\r")
    game.process.send_signal(signal.SIGKILL)
    assert "score: 7 of 21" in terminal("--resume --plain").until("resumed after move 4.*Your move.*>")


@pytest.mark.parametrize("flag", ["", "--plain"])
def test_keys_typed_ahead_do_not_pass_the_screen(terminal, flag):
    game = terminal(f"cuttle --seed 1 --seats human,human {flag}", NO_COLOR="1")
    game.until("Pass the screen to seat 0, who presses Enter.")
    game.until("seat 0>", "\r")
    shown = game.until("Pass the screen to seat 1, who presses Enter.", "draw\r\r\rhalf a li")
    shown += game.until("takes this game up again.", "quit\r")
    assert "Your hand" not in shown and "seat 1>" not in shown
