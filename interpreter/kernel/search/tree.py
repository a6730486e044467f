"""The search tree. A node is one step of a move: its option, a pick, the size of a set, or one card of that set.

Node 0 is nowhere: a walk that has left the tree stays there. Node 1 is the root.
"""

from cardwright.interpreter.kernel.arithmetic import smaller
from cardwright.interpreter.kernel.basics import Ints, given, scratch, table
from cardwright.interpreter.kernel.chance import random_below
from cardwright.interpreter.kernel.memory import HAS_PAYOFF, now
from cardwright.interpreter.kernel.search.evaluation import CHANCES

WIDEST_STEP: int = given()  # the most ways in which one step can go
TABULATED: int = given()
ROOT_OF_LOG: Ints = table()  # by n below TABULATED, times 1024
INVERSE_ROOT: Ints = table()  # the same

NODES = 65536
PATH_LIMIT = 256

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
CANDIDATE_AT: Ints = scratch(WIDEST_STEP)  # by candidate; stale unless CANDIDATES agrees


class tree:
    size: int
    node: int  # where the walk stands
    path: int
    candidates: int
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
    CANDIDATE_AT[candidate] = tree.candidates
    CANDIDATES[tree.candidates] = candidate
    tree.candidates += 1


def strike_candidate(candidate: int) -> int:
    """Take a number off the list, and say whether it was there."""
    if candidate < 0 or candidate >= WIDEST_STEP:
        return 0
    at = CANDIDATE_AT[candidate]
    if at >= tree.candidates or CANDIDATES[at] != candidate:
        return 0
    tree.candidates -= 1
    CANDIDATES[at] = CANDIDATES[tree.candidates]
    CANDIDATE_AT[CANDIDATES[at]] = at
    return 1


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
    highest_promise = 0
    node = FIRST_CHILD[tree.node]
    while node:
        if strike_candidate(NODE_KEY[node] - base):
            if tree.settling:
                value = MEAN_WORTH[node] if tree.by_worth else VISITS[node]
            else:
                ON_OFFER[node] += 1
                value = promise(node)
            if not best or value > highest_promise or (value == highest_promise and WORTH[node] > WORTH[best]):
                best = node
                highest_promise = value
        node = SIBLING[node]
    chosen = NODE_KEY[best] - base
    if not best or (tree.candidates and not tree.settling):
        chosen = CANDIDATES[random_below(tree.candidates)]
        growing = not tree.settling and (tree.lasting or not tree.grown)
        best = new_child(tree.node, base + chosen) if growing else 0
        tree.grown = 1
    tree.candidates = 0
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
