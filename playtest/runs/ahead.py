"""Learning lessons on spare cores, before the games that need them. One lesson cannot be shared out as games are."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress

from cardwright.playtest.learning import Learning

_POLL = 0.1  # seconds


class Ahead:
    """A lesson that is finished here is remembered as any other is. Close it, to drop those that are not."""

    def __init__(self) -> None:
        self._begun: set[Hashable] = set()
        self._going: dict[Hashable, tuple[Learning, threading.Thread]] = {}
        self._closed = False

    def begin(self, key: Hashable, start: Callable[[], Learning]) -> None:
        """Once for each key."""
        if key not in self._begun and (learning := start()).lesson is None:
            thread = threading.Thread(target=self._learn, args=(learning,), daemon=True)
            self._going[key] = learning, thread
            thread.start()
        self._begun.add(key)

    def wait(self, key: Hashable, stop: threading.Event) -> Iterator[float]:
        """Yields how far that lesson has got, for as long as it is under way."""
        if key in self._going:
            learning, thread = self._going[key]
            while thread.is_alive() and not stop.is_set():
                yield learning.progress
                thread.join(_POLL)
            if not thread.is_alive():
                del self._going[key]

    def close(self) -> None:
        self._closed = True
        for _, thread in self._going.values():
            thread.join()

    def _learn(self, learning: Learning) -> None:
        with suppress(Exception):  # whoever needs the lesson will learn it again, and meet the same error
            while not self._closed and learning.advance():
                pass
