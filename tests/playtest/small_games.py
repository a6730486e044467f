from textwrap import dedent, indent

import cardwright
from tests.support import on_a_table


def table(rules, players="2", heading=""):
    """A game of one block of rules. `heading` is for the lines that cannot stand in a block."""
    return cardwright.load(on_a_table(f"{heading}\nblock race\n{indent(dedent(rules), '    ')}", players))
