"""Links that hold a whole game."""

import base64
import random
import re
import textwrap
import zlib
from contextlib import suppress

import pytest

from cardwright.dsl.source import bundled_games
from tests.studio.samples import CARDS, QUICK, as_sent, remix, with_list, workbook
from tests.studio.support import Refused, copy_of, project_of

PAGE = "https://example.org/studio/"
# Written by the first release that had links. People keep them, so it has to open for good.
KEPT = "1eNoFwcEJgDAMBdB7pvh4V_CgeHEIRwg1xmBaoU3B8X1v2aCcZardpZFz0c4qmKlKtg_D0S09A94LqUe4UJMIK4qbyzm6ZQvsWOkHepQYIgAA"


@pytest.fixture
def payload_of(ask):
    return lambda project: ask("link.make", project=project, page=PAGE)["address"].removeprefix(f"{PAGE}#play=")


def by_hand(*files, packed=b""):
    """As docs/hosting.md describes it."""
    packed += b"".join(b"%d %b\n%b" % (len(text.encode()), name.encode(), text.encode()) for name, text in files)
    return "1" + base64.urlsafe_b64encode(zlib.compress(packed)).decode()


def test_every_bundled_game_comes_through_whole(ask, payload_of):
    for project in map(copy_of, bundled_games()):
        payload = payload_of(project)
        assert re.fullmatch(r"1[\w-]+A", payload) and ask("link.read", payload=payload) == project


def test_a_link_that_was_kept_still_opens(ask):
    assert ask("link.read", payload=KEPT) == project_of(QUICK)


def test_a_link_holds_the_files_that_the_game_uses_and_no_others(ask, payload_of):
    book = base64.b64encode(workbook()).decode()
    project = project_of(remix("A", "base"), base_rules=with_list("cards.xlsx"), cards_xlsx=book)
    more = project | {"files": project["files"] | {"private.csv": CARDS}}
    assert ask("link.read", payload=payload_of(more)) == project
    assert ask("link.make", project=more, page=PAGE)["files"] == ["game.rules", "base.rules", "cards.xlsx"]


MANGLINGS = {
    "full stop": lambda link: f"{link}.",
    "brackets": lambda link: f"{link})>,%20",
    "words after it": lambda link: f"{link} have fun",
    "percent": lambda link: "".join(f"%{ord(letter):02X}" for letter in link),
    "percent twice": lambda link: link.replace("-", "%252D").replace("_", "%255f"),
    "lines": lambda link: "%0D%0A".join(textwrap.wrap(link, 70)),
    "quoted lines": lambda link: "\n> ".join(textwrap.wrap(link, 70)),
    "quoted-printable": lambda link: "3D" + "=\r\n".join(textwrap.wrap(link, 75)),
    "markdown": lambda link: link.replace("_", "\\_"),
    "invisible breaks": lambda link: "%E2%80%8B\u00ad".join(textwrap.wrap(link, 30)),
}


@pytest.mark.parametrize("how", MANGLINGS)
def test_what_mail_and_chat_add_is_passed_over(ask, payload_of, how):
    project = copy_of("cuttle")
    mangled = MANGLINGS[how](payload_of(project))
    assert ask("link.read", payload=mangled) == project
    (game,) = ask("incoming.read", files=as_sent({"": f"Look: <{PAGE}#play={mangled}"}))["games"]
    assert (game["made_of"], game["project"]) == ("link", project)


def test_a_link_that_is_cut_or_changed_anywhere_never_opens_as_another_game(ask, payload_of):
    project = project_of(QUICK)
    payload = payload_of(project)
    for at in range(len(payload) - 4):
        with pytest.raises(Refused, match="cut short"):
            ask("link.read", payload=payload[:at])
        for changed in (payload[:at] + payload[at + 1 :], payload[:at] + "x" + payload[at + 1 :]):
            with suppress(Refused):
                assert ask("link.read", payload=changed) == project


@pytest.mark.parametrize(
    ("payload", "said"),
    [
        ("hello", "changed on its way"),
        (KEPT.lower(), "changed on its way"),
        ("2" + KEPT[1:], "newer Cardwright"),
        (by_hand(), "changed on its way"),
        (by_hand(packed=b"9 a.rules\nshort"), "changed on its way"),
        (by_hand(packed=b"1 a.rules\n\xff"), "changed on its way"),
        (by_hand(("cards.csv", CARDS)), "changed on its way"),
        (by_hand(("a.rules", "#" * 30_000_000)), "unpacks to more than 2 MB"),
        (by_hand(("a.rules", "#" * 1_500_000)), "larger than 1 MB"),
        (by_hand(*((f"{at}.rules", QUICK) for at in range(51))), "more than 50 files"),
        (by_hand(("a.rules", random.Random(1).randbytes(400_000).hex())), "longer than 60,000 characters"),
    ],
    ids=range(11),
)
def test_a_link_that_cannot_be_opened_says_why(ask, payload, said):
    with pytest.raises(Refused, match=said):
        ask("link.read", payload=payload)


def test_names_in_a_link_become_plain_and_its_cells_run_in_no_spreadsheet(ask):
    rules = with_list("../../.ssh/cards.csv")
    payload = by_hand(
        ("/etc/<i>.bashrc", rules), ("../../.ssh/cards.csv", "Name,Text\nCrow,=cmd|x!A1\n"), ("x.exe", "")
    )
    files = {"i .bashrc.rules": with_list("cards.csv"), "cards.csv": "Name,Text\nCrow,'=cmd|x!A1\n"}
    assert ask("link.read", payload=payload) == {"main": "i .bashrc.rules", "files": files}


def test_a_link_says_where_it_fits_and_a_game_too_large_for_one_is_refused(ask):
    def made(size):
        project = project_of(f"{QUICK}# {random.Random(1).randbytes(size).hex()}\n")
        return ask("link.make", project=project, page=PAGE)

    links = [made(size) for size in (10, 1_500, 3_000)]
    assert [(link["fits_chat"], link["fits_qr"]) for link in links] == [(True, True), (False, True), (False, False)]
    rows = ask("link.qr", address=links[0]["address"])
    assert len(rows) == len(rows[0]) and rows[4].startswith("000011111110")
    with pytest.raises(Refused, match="too long for a QR code"):
        ask("link.qr", address=links[2]["address"])
    with pytest.raises(Refused, match="too large for a link"):
        made(50_000)
