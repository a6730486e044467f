"""Every library block alone and every pair, as starter games: `python -m tests.blocks.pairs`."""

import json
import sys
from itertools import combinations
from pathlib import Path

from cardwright.blocks import palette
from cardwright.export.formats.models import mechanics_of
from cardwright.export.formats.read import parse_design
from cardwright.export.outgoing.export import export
from cardwright.workbench.errors import Refusal
from cardwright.workbench.import_design import import_design

LIBRARY = [id for id, block in palette.blocks().items() if block.library_file]


def design_of(ids, **more):
    return parse_design(json.dumps({"mechanics": mechanics_of(ids), **more}), "canvas.json")


def pairs():
    """Those that one canvas can hold and the palette does not flag."""
    listed = palette.data()["conflicts"]
    flagged = {frozenset(pair) for pair in listed["curated"] + listed["from_books"]}
    flagged |= {frozenset((one, other)) for one, all in listed["flagged_by_core_mechanic"].items() for other in all}
    group = {id: palette.blocks()[id].group for id in LIBRARY}
    held = [(one, other) for one, other in combinations(LIBRARY, 2) if group[one] != group[other] or group[one].multi]
    return [pair for pair in held if frozenset(pair) not in flagged]


def faults(ids, **more):
    """What is wrong with the starter for these blocks. Raises Refusal, as `import` does."""
    design = design_of(ids, **more)
    draft, notes = import_design(design, None, Path("starter.rules"))
    # `import` has played it for every number of players, and warns of a block whose rules were not all seen at work.
    found = list(notes.warnings)
    if json.loads(export(draft.game, "json").text)["mechanics"] != design.state.mechanics:
        found.append("exports another canvas")
    return found


def main():
    broken = 0
    for name, canvases in (("blocks alone", [(id,) for id in LIBRARY]), ("pairs", pairs())):
        played = refused = 0
        for ids in canvases:
            try:
                found = faults(ids)
            except Refusal as refusal:
                refused += 1
                print(f"refused {' + '.join(ids)}: {refusal}", flush=True)
                continue
            played += not found
            if found:
                print(f"FAULTY {' + '.join(ids)}: {found}", flush=True)
        broken += len(canvases) - played - refused
        print(f"{name}: {played} of {len(canvases)} play ({played / len(canvases):.1%}), {refused} refused", flush=True)
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
