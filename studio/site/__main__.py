"""`python -m cardwright.studio.site [FOLDER]`, which `make site` runs."""

import argparse
import sys
from pathlib import Path

from cardwright.studio.site.build import build
from cardwright.studio.site.workshop import BuildError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m cardwright.studio.site", description="Build the static studio.")
    parser.add_argument("folder", nargs="?", default="site", type=Path, metavar="FOLDER", help="by default, site")
    folder = parser.parse_args().folder
    try:
        size = build(folder, lambda step: print(step, file=sys.stderr, flush=True))
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built: {error}")
    print(f"The site is in {folder}. A first visit downloads {size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
