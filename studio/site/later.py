"""In the browser, Python starts without its larger libraries. The first import of one unpacks them."""

import importlib
import sys
from collections.abc import Callable, Iterable


class _Finder:
    def __init__(self, modules: Iterable[str], install: Callable[[], None]) -> None:
        self._modules, self._install = frozenset(modules), install

    def find_spec(self, name: str, *_: object) -> None:
        """It finds nothing itself: the usual finders, which come next, do."""
        if name in self._modules:
            self._install()
            self._modules = frozenset()
            importlib.invalidate_caches()


def on_first_import(modules: Iterable[str], install: Callable[[], None]) -> None:
    """`install` puts them on the path."""
    sys.meta_path.insert(0, _Finder(modules, install))
