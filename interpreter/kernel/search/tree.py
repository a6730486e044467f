"""The search tree. A node is one step of a move: its option, a pick, the size of a set, or one card of that set.

Node 0 is nowhere: a walk that has left the tree stays there. Node 1 is the root.
"""

from cardwright.interpreter.kernel.arithmetic import larger, smaller
from cardwright.interpreter.kernel.basics import Ints, Mask, given, members, scratch, table
from cardwright.interpreter.kernel.chance import random_below
from cardwright.interpreter.kernel.memory import HAS_PAYOFF, now
from cardwright.interpreter.kernel.search.evaluation import CHANCES

WIDEST_STEP: int = given()  # the most ways in which one step can go
TABULATED: int = given()
ROOT_OF_LOG: Ints = table()  # by n below TABULATED, times 1024
INVERSE_ROOT: Ints = table()  # the same

NODES = 65608  # not a power of two, or all of one node would fall in one set of the processor's cache
PATH_LIMIT = 256
NO_PROMISE = -0x4000000000000000

FIRST_CHILD: Ints = scratch(NODES)
SIBLING: Ints = scratch(NODES)
NODE_KEY: Ints = scratch(NODES)
VISITS: Ints = scratch(NODES)
ON_OFFER: Ints = scratch(NODES)  # how often it could have been taken
WORTH: Ints = scratch(NODES)  # to the seat that takes it, summed over the visits
MEAN_WORTH: Ints = scratch(NODES)
WON: Ints = scratch(NODES)  # the same sum of winning chances

PATH: Ints = scratch(PATH_LIMIT)
PATH_SEAT: Ints = scratch(PATH_LIMIT)
CANDIDATES: Ints = scratch(WIDEST_STEP)
UNTRIED_IN: Ints = scratch(WIDEST_STEP + 1)  # by candidate: `tree.step` while it is listed and has no node


class tree:
    size: int
    node: int  # where the walk stands
    path: int
    candidates: int
    step: int  # how many lists of them there have been
    grown: int  # this walk has added a node
    lasting: int  # it is making the move at the root, all of whose steps are kept
    settling: int  # it takes what the search found best, and leaves the tree as it is
    by_worth: int  # best is then what is worth most, and not what was tried most
    daring: int  # the weight of not knowing, against MEAN_WORTH


def plant_tree() -> None:
    tree.size = 2
    tree.by_worth = 0
    FIRST_CHILD[1] = 0


def start_walk() -> None:
    tree.step += 1
    tree.node = 1
    tree.path = 0
    tree.grown = 0
    tree.lasting = 1


def new_child(parent: int, key: int) -> int:
    node = tree.size
    if not parent or node == NODES:
        return 0
    tree.size = node + 1
    FIRST_CHILD[node] = 0
    SIBLING[node] = FIRST_CHILD[parent]
    FIRST_CHILD[parent] = node
    NODE_KEY[node] = key
    VISITS[node] = 0
    ON_OFFER[node] = 1
    WORTH[node] = 0
    MEAN_WORTH[node] = 0
    WON[node] = 0
    return node


def child_with(parent: int, key: int) -> int:
    node = FIRST_CHILD[parent]
    while node and NODE_KEY[node] != key:
        node = SIBLING[node]
    return node if node else new_child(parent, key)


def add_candidate(candidate: int) -> None:
    UNTRIED_IN[candidate] = tree.step
    CANDIDATES[tree.candidates] = candidate
    tree.candidates += 1


def add_candidates(among: Mask) -> None:
    listed = tree.candidates
    step = tree.step
    for candidate in members(among):
        UNTRIED_IN[candidate] = step
        CANDIDATES[listed] = candidate
        listed += 1
    tree.candidates = listed


def untried_candidate(untried: int) -> int:
    """Any of them, of which there are so many."""
    if untried < tree.candidates:
        kept = 0
        for at in range(tree.candidates):
            CANDIDATES[kept] = CANDIDATES[at]
            kept += UNTRIED_IN[CANDIDATES[at]] == tree.step
    return CANDIDATES[random_below(untried)]


def promise(node: int) -> int:
    """The upper confidence bound, counting only the walks that had this step on offer."""
    bonus = tree.daring * ROOT_OF_LOG[smaller(ON_OFFER[node], TABULATED - 1)] >> 10
    visits = VISITS[node]
    while visits >= TABULATED:
        visits >>= 2
        bonus >>= 1
    return MEAN_WORTH[node] + (bonus * INVERSE_ROOT[visits] >> 10)


def take_step(base: int) -> int:
    """Choose among the candidates, of which there is at least one, and empty the list. Keys are `base` + candidate."""
    best = 0
    highest_promise = NO_PROMISE
    untried = tree.candidates
    node = FIRST_CHILD[tree.node]
    while node:
        candidate = NODE_KEY[node] - base
        candidate = candidate if candidate >= 0 and candidate < WIDEST_STEP else WIDEST_STEP
        if UNTRIED_IN[candidate] == tree.step:
            UNTRIED_IN[candidate] = 0
            untried -= 1
            if tree.settling:
                value = MEAN_WORTH[node] if tree.by_worth else VISITS[node]
            else:
                ON_OFFER[node] += 1
                value = promise(node)
            if value == highest_promise and WORTH[node] > WORTH[best]:
                best = node
            best = node if value > highest_promise else best
            highest_promise = larger(value, highest_promise)
        node = SIBLING[node]
    chosen = NODE_KEY[best] - base
    if not best or (untried and not tree.settling):
        chosen = untried_candidate(untried)
        growing = not tree.settling and (tree.lasting or not tree.grown)
        best = new_child(tree.node, base + chosen) if growing else 0
        tree.grown = 1
    tree.candidates = 0
    tree.step += 1
    tree.node = best if tree.path < PATH_LIMIT else 0
    if tree.node:
        PATH[tree.path] = best
        PATH_SEAT[tree.path] = now.player
        tree.path += 1
    return chosen


def credit_path(at: int, worth: int) -> None:
    node = PATH[at]
    VISITS[node] += 1
    WORTH[node] += worth
    MEAN_WORTH[node] = WORTH[node] // VISITS[node]
    if not HAS_PAYOFF:
        WON[node] += CHANCES[PATH_SEAT[at]]
