"""`python -m bench` runs every benchmark, and `python -m bench NAME…` some. The output is a Markdown table."""

import argparse
import importlib
import os
import pkgutil
import platform

import bench
from cardwright.interpreter.runtime.engines import fallback_notice


def main() -> None:
    names = (each.name for each in pkgutil.iter_modules(bench.__path__) if not each.name.startswith("_"))
    modules = {name: importlib.import_module(f"bench.{name}") for name in names}
    found = {name: module.measure for name, module in modules.items() if hasattr(module, "measure")}
    parser = argparse.ArgumentParser(prog="python -m bench", description="Measure speed, as ratios within one run.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(found)}; by default, all")
    wanted = parser.parse_args().names or list(found)
    if unknown := [name for name in wanted if name not in found]:
        parser.error(f"there is no benchmark called {unknown[0]}; there are {', '.join(found)}")
    print(fallback_notice() or f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print("\n| Measure | Cardwright | Against | Ratio | Target |\n|---|---|---|---|---|")
    for name in wanted:
        for row in found[name]():
            print(f"| {row.measure} | {row.ours} | {row.against} | {row.ratio:.2f}× | {row.verdict} |", flush=True)


if __name__ == "__main__":
    main()
