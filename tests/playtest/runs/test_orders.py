"""The key under which the games of an order are stored."""

from dataclasses import replace

from cardwright import playtest as package
from cardwright.playtest.runs.orders import engine_digest, engine_files
from tests.playtest.lab.small import RACE, order, version
from tests.support import ROOT


def test_the_key_changes_with_all_that_matters(tmp_path):
    base = order(RACE)
    others = [order(RACE, "bot"), order(RACE, "bot:7"), order(RACE, games=9), order(RACE, seed=1), order(RACE, goal=9)]
    others += [
        order(RACE, without=("Wait",)),
        replace(base, first=1),
        replace(base, detail=False),
        replace(base, swings=False),
    ]
    (tmp_path / "remix.rules").write_text('language 1\nremix "R" of "race.rules"\n')
    for text in (RACE, RACE.replace("30", "31")):
        (tmp_path / "race.rules").write_text(text)
        others.append(replace(base, version=version.__wrapped__(tmp_path / "remix.rules")))
    assert len({each.key for each in (base, *others)}) == 12
    assert replace(base, version=version.__wrapped__(RACE)).key == base.key


def test_the_cache_key_covers_all_the_code_that_plays():
    code = {path for top in ("dsl", "interpreter", "playtest") for path in (ROOT / top).rglob("*.*")}
    expected = {path.resolve() for path in code if path.suffix in (".py", ".lark")}
    assert {path.resolve() for path in engine_files().values()} == expected and len(expected) > 100


def test_the_cache_key_follows_a_file_however_deep_it_moves(tmp_path, monkeypatch):
    monkeypatch.setattr(package, "__path__", [str(tmp_path)])
    (moved := tmp_path / "far" / "down" / "ledger.py").parent.mkdir(parents=True)
    digests = set()
    for text in ("one", "two"):
        moved.write_text(text)
        digests.add(engine_digest.__wrapped__())
    assert len(digests) == 2
