import os
import subprocess
import sys

import pytest

from tests.support import cardwright


def test_version():
    assert cardwright("--version").stdout.startswith("cardwright 1.")


def test_the_shell_completes_a_game():
    asked = {"_CARDWRIGHT_COMPLETE": "complete_bash", "COMP_WORDS": "cardwright play hea", "COMP_CWORD": "2"}
    assert cardwright(env=os.environ | asked).stdout.split() == ["hearts"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_an_error_and_no_traceback():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "cardwright.cli", "blocks"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "error: [Errno 28] No space left on device\n")
