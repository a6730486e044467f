import http.client
import json
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest

from cardwright.studio.server.app import MOST_BYTES
from cardwright.studio.server.serve import prepare
from tests.studio.support import project_of, running_studio

RULES = 'language 1\nremix "Mine" of cuttle\n'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "mine.rules").write_text(RULES)
    (folder / "secret.rules.txt").write_text("a secret")
    return folder


@pytest.fixture(scope="module")
def address(folder):
    with running_studio(folder) as printed:
        yield urlsplit(printed)


def fetch(address, path, body=None, **headers):
    connection = http.client.HTTPConnection(address.netloc, timeout=60)
    try:
        body = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers
    finally:
        connection.close()


OPEN = {"op": "open", "id": "mine.rules", "also": []}
ROUTES = [("", None), ("main.js", None), ("data/new-game.json", None), ("folder", OPEN), ("python/main", "{}")]


def test_it_listens_on_the_loopback_address_alone(address):
    servers = [each for child in psutil.Process().children() for each in child.net_connections()]
    assert [each.laddr.ip for each in servers if each.status == "LISTEN" and each.laddr.port == address.port] == [
        "127.0.0.1"
    ]


@pytest.mark.parametrize(("route", "body"), ROUTES)
def test_every_route_needs_the_token_and_the_page_s_own_host_and_origin(address, route, body):
    path, own = address.path + route, f"http://{address.netloc}"
    assert fetch(address, path, body)[0] == fetch(address, path, body, Origin=own)[0] == 200
    assert fetch(address, path, body, Host=f"localhost:{address.port}")[0] == 200
    for wrong in ("/", "/wrong/", address.path[:-2] + "/", "/%C3%A9/", "//"):
        assert fetch(address, wrong + route, body)[0] == 403
    for host in ("studio.example", f"studio.example:{address.port}", f"{address.netloc}.example", "127.0.0.1:1"):
        assert fetch(address, path, body, Host=host, Origin=f"http://{host}")[0] == 403
    for origin in ("null", "http://studio.example", "http://127.0.0.1:1", own + "0"):
        assert fetch(address, path, body, Origin=origin)[0] == 403


def test_a_refusal_does_not_give_the_token_away(address):
    _, text, headers = fetch(address, "/")
    assert address.path.strip("/") not in text + str(headers)


def test_the_page_has_a_strict_policy_and_cannot_be_framed(address):
    _, page, headers = fetch(address, address.path)
    assert "default-src 'none'" in page and "unsafe-inline" not in page and " 'unsafe-eval'" not in page
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "path", ["../__init__.py", "%2e%2e/__init__.py", "data/../../x.json", "mine.rules", "given", "%00"]
)
def test_no_other_file_is_served(address, path):
    assert fetch(address, address.path + path)[0] == 404


@pytest.mark.parametrize("route", ["folder", "python/main"])
@pytest.mark.parametrize(
    "body",
    ["", "[]", "[" * 100_000, b"\xff", '{"op": "os.system"}', '{"op": "rules.check", "args": {"project": 3}}']
    + [
        '{"op": "rules.check"}',
        '{"op": "create", "project": {"main": "\\ud800.rules", "files": {"\\ud800.rules": ""}}}',
    ]
    + [json.dumps({"op": "open", "id": "x" * 5000 + ".rules", "also": []})],
    ids=range(9),
)
def test_a_bad_request_is_refused_in_words(address, route, body):
    status, text, _ = fetch(address, address.path + route, body)
    assert (status, json.loads(text)["error"]["kind"]) == (200, "refused")


def test_a_request_that_is_too_large_is_refused(address):
    assert fetch(address, address.path + "python/main", b" " * (MOST_BYTES + 1))[0] == 413


@pytest.mark.parametrize("line", ['remix "X" of "{}/mine.rules"', 'remix "X" of "mine.rules"', 'remix "X" of secret'])
def test_rules_that_are_checked_cannot_read_or_list_the_disk(address, folder, line):
    project = project_of("language 1\n" + line.format(folder.as_posix()))
    found = json.loads(
        fetch(address, address.path + "python/main", {"op": "rules.check", "args": {"project": project}})[1]
    )
    assert [each["code"] for each in found["ok"]["diagnostics"]] == ["missing-file"]
    assert "rules.txt" not in found["ok"]["diagnostics"][0]["fix"]


@pytest.mark.parametrize(
    ("game", "root", "place"),
    [
        ("cuttle", "here", "#/bundled/cuttle/play"),
        ("my game", "here", "#/game/my%20game.rules/rules"),
        ("sub/x.rules", "here", "#/game/sub%2Fx.rules/rules"),
        ("../there/x.rules", "there", "#/game/x.rules/rules"),
        ("cards.csv", "here", "#/given/cards.csv"),
    ],
)
def test_the_address_leads_to_the_game_that_was_named(tmp_path, monkeypatch, game, root, place):
    for name in ("here/my game.rules", "here/sub/x.rules", "there/x.rules", "here/cards.csv"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(RULES)
    monkeypatch.chdir(tmp_path / "here")
    studio = prepare(tmp_path / "here", game, 0)
    studio.listener.close()
    assert (studio.folder.root.name, studio.address.endswith("/" + place)) == (root, True)


def test_a_port_in_use_and_a_missing_game_are_told_plainly(tmp_path):
    def refused(*arguments):
        command = [sys.executable, "-m", "cardwright.cli", "studio", "--no-open", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stdout, "Traceback" in done.stderr) == (1, "", False)
        return done.stderr

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen on port" in refused("--port", str(taken.getsockname()[1]))
    assert "cuttle" in refused("cutle")
