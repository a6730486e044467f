import pytest

from cardwright.studio.site import build, workshop
from cardwright.studio.site.workshop import BuildError, Workshop, files_in

PAGE = {"index.html": b'<html data-home="local"><link href="a.css"><script src="main.js">', "main.js": b"1"}


def test_a_release_is_named_for_its_content():
    first, same, other = (build.release(page, {}) for page in (PAGE, dict(PAGE), PAGE | {"main.js": b"2"}))
    assert first == same
    assert first.keys() & other.keys() == {"index.html", "service-worker.js"}
    (name,) = (path.partition("/")[0] for path in first if "/" in path)
    page = f'<html data-home="site"><link href="{name}/a.css"><script src="{name}/main.js">'
    assert first["index.html"].decode() == page


def test_building_again_removes_only_what_it_built(tmp_path):
    build.write(tmp_path, build.release(PAGE, {"packs/python-1.bin": b"", "packs/later-1.bin": b""}))
    theirs = {"CNAME": b"example.org", "notes/mine.txt": b"mine"}
    workshop.write_files(tmp_path, theirs)
    new = build.release(PAGE | {"main.js": b"2"}, {"packs/python-1.bin": b"", "packs/later-2.bin": b""})
    build.write(tmp_path, new)
    assert files_in(tmp_path) == new | theirs


@pytest.mark.parametrize("named", ["", "index.html"])
def test_what_is_not_a_site_of_its_own_is_left_alone(tmp_path, named):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(BuildError, match="something other than a site"):
        build.build(tmp_path / named)
    assert files_in(tmp_path) == {"index.html": b"mine"}


def test_work_is_kept_by_its_key_and_only_when_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(workshop, "KEPT", tmp_path)
    steps = []
    shop = Workshop(steps.append)

    def fail(folder):
        (folder / "half").touch()
        raise BuildError

    with pytest.raises(BuildError):
        shop.kept("pack", "a1", "failing", fail)
    for key in ("a1", "a1", "b2"):
        shop.kept("pack", key, key, lambda folder: (folder / "whole").touch())
    assert steps == ["failing", "a1", "b2"]
    assert list(files_in(tmp_path)) == ["pack-b2/whole"]
