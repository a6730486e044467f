from cardwright.playtest.lab.comparison import compare_sweep
from cardwright.playtest.runs.cache import Stored
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from tests.playtest.lab.small import RACE, Counting, order


def test_an_interrupted_sweep_resumes_to_the_same_report(tmp_path):
    base, axes = order(RACE, games=50), {"goal": ["10", "20", "40"]}
    whole = finish(compare_sweep(base, axes, Local(), Watcher()))
    runner = Local()
    part = finish(compare_sweep(base, axes, Stored(runner, tmp_path), Counting(runner.stop, 100)))
    assert part.interrupted and len(part.variants) == 1

    def again(**options):
        watcher = Counting()
        assert finish(compare_sweep(base, axes, Stored(Local(), tmp_path, **options), watcher)) == whole
        return watcher.played

    assert [again(), again(), again(fresh=True)] == [100, 0, 200]
    one, other, *_ = tmp_path.iterdir()
    one.write_text(one.read_text().replace('"games": 50', '"games": 51'))
    other.write_bytes(b"\xff")
    assert again() == 100


def test_a_store_that_cannot_be_written_loses_no_results(tmp_path):
    (tmp_path / "file").touch()
    stored = Stored(Local(), tmp_path / "file")
    assert finish(compare_sweep(order(RACE, games=50), {"goal": ["10"]}, stored, Watcher())).variants[0].games == 50
    assert stored.trouble
