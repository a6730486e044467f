import sys
import threading

from cardwright.dsl import limits


def test_a_thread_keeps_its_room_when_another_leaves():
    before, inside, left, seen = sys.getrecursionlimit(), threading.Event(), threading.Event(), []

    def stay():
        with limits.room_to_nest():
            inside.set()
            left.wait(30)
            seen.append(sys.getrecursionlimit())

    with limits.room_to_nest():
        room = sys.getrecursionlimit()
        (thread := threading.Thread(target=stay)).start()
        inside.wait(30)
    left.set()
    thread.join()
    assert seen == [room]
    assert sys.getrecursionlimit() == before


def test_a_limit_that_the_program_sets_meanwhile_stands():
    before = sys.getrecursionlimit()
    try:
        with limits.room_to_nest():
            sys.setrecursionlimit(54_321)
        assert sys.getrecursionlimit() == 54_321
    finally:
        sys.setrecursionlimit(before)
