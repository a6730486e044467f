"""In the browser, Python starts without its larger libraries. The first import of one waits for them."""

import importlib
import sys
from collections.abc import Callable, Iterable

from cardwright.workbench.errors import Refusal


class _Finder:
    def __init__(self, modules: Iterable[str], install: Callable[[], bool]) -> None:
        self._modules, self._install = frozenset(modules), install

    def find_spec(self, name: str, *_: object) -> None:
        """It finds nothing itself: the usual finders, which come next, do."""
        if name in self._modules:
            if not self._install():
                raise Refusal("This needs a part of Cardwright that has not been downloaded. Check your connection.")
            self._modules = frozenset()
            importlib.invalidate_caches()


def wait_for(modules: Iterable[str], install: Callable[[], bool]) -> None:
    """`install` puts them on the path, and says whether it could."""
    sys.meta_path.insert(0, _Finder(modules, install))
