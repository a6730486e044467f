"""Making one move by walking the search tree. Only steps that lead to a legal move are candidates."""

from cardwright.interpreter.kernel.basics import Ints, Mask, Masks, bit, count, members, scratch, table
from cardwright.interpreter.kernel.chance import random_below
from cardwright.interpreter.kernel.looks import tell_apart
from cardwright.interpreter.kernel.memory import (
    APART,
    ARGS,
    FIRST_STEP,
    HAS_COPIES,
    OPTIONS,
    PICKS,
    PLAIN,
    SCREENED,
    STEP_LIMIT,
    TAKES_SET,
    TELLS_APART,
    now,
    work,
)
from cardwright.interpreter.kernel.moves import offered, walk_moves
from cardwright.interpreter.kernel.search.playout import TESTED_SETS, horizon, sets_to_screen
from cardwright.interpreter.kernel.search.tree import add_candidate, add_candidates, child_with, take_step, tree
from cardwright.interpreter.kernel.sifting import end_of_options, option_at
from cardwright.interpreter.kernel.subsets import screen_set
from cardwright.interpreter.kernel.zones import distinct

SECRET_STEP: Ints = table()  # by step

KEPT_SETS = 256  # where more sets than this meet a pick's conditions, a walk sees a sample
STRIDE = 618_041  # a prime beyond any number of sets, so that steps of this length visit each once
LEGAL_SETS: Masks = scratch(KEPT_SETS)


def descend() -> None:
    """Leave a legal move in `work`, in a state as for `play_out`. Its first step's key is option + OPTIONS * seat."""
    start = tree.node
    tree.candidates = 0
    opening = option_at(work.opening)
    add_candidate(opening)
    for at in range(work.opening + 1, end_of_options(now.prompt)):
        work.steps = STEP_LIMIT
        option = option_at(at)
        if offered(option, 0) != 0 if PLAIN[option] else walk_moves(option, 0, 0):
            add_candidate(option)
    option = take_step(OPTIONS * now.player)
    work.option = option
    for level in range(PICKS[option] - TAKES_SET[option]):
        work.steps = STEP_LIMIT
        work.base = work.offer_base
        step_to_pick(option, level, work.offer if option == opening and PLAIN[option] else offered(option, level))
    if TAKES_SET[option]:
        work.steps = STEP_LIMIT
        step_to_set(option, offered(option, PICKS[option] - 1))
    # The others must not answer what they did not see, so they go on from a node that stands for what they did.
    seen = public_key(option)
    if seen and not tree.settling:
        tree.node = child_with(start, seen)


def step_to_pick(option: int, level: int, choices: Mask) -> None:
    base = work.base
    if level + 1 == PICKS[option]:
        add_candidates(choices)
    else:
        for choice in members(choices):
            ARGS[level] = base + choice
            work.steps = STEP_LIMIT
            if walk_moves(option, level + 1, 0):
                add_candidate(choice)
            horizon.toil += STEP_LIMIT - work.steps
    ARGS[level] = base + take_step(base)


def step_to_set(option: int, pool: Mask) -> None:
    kept = keep_legal_sets(option, pool) if SCREENED[option] else 0
    for size in range(work.least, work.most + 1):
        possible = not SCREENED[option]
        for at in range(kept):
            possible |= count(LEGAL_SETS[at]) == size
        if possible:
            add_candidate(size)
    size = take_step(0)
    picked: Mask = 0
    for _ in range(size):
        if SCREENED[option]:
            pool = 0
            for at in range(kept):
                if count(LEGAL_SETS[at]) == size and not picked & ~LEGAL_SETS[at]:
                    pool |= LEGAL_SETS[at]
        left = pool & ~picked
        if HAS_COPIES:
            left = tell_apart(left) if TELLS_APART and APART[option] else distinct(left)
        add_candidates(left)
        picked |= bit(take_step(0))
    work.picked = picked


def keep_legal_sets(option: int, pool: Mask) -> int:
    """Of very many sets, only the walk that settles on the move tests them all."""
    total = sets_to_screen(option, pool)
    sampling = total > TESTED_SETS and not tree.settling
    first = random_below(total) if sampling else 0
    found = 0
    for tested in range(total):
        if sampling and (found == KEPT_SETS or (found and tested >= TESTED_SETS)):
            break
        work.steps = STEP_LIMIT
        if screen_set(option, (first + tested * STRIDE) % total if sampling else tested):
            at = found if found < KEPT_SETS else random_below(found + 1)
            found += 1
            if at < KEPT_SETS:
                LEGAL_SETS[at] = work.picked
    return found if found < KEPT_SETS else KEPT_SETS


def public_key(option: int) -> int:
    """0 if everyone sees all of the move in `work`; else a negative digest of what they do see."""
    if now.sealed:
        return -1
    hidden = 0
    digest = option + OPTIONS * now.player
    for level in range(PICKS[option]):
        secret = SECRET_STEP[FIRST_STEP[option] + level]
        hidden |= secret
        if level + 1 == PICKS[option] and TAKES_SET[option]:
            digest = digest * 1031 + count(work.picked)
        elif not secret:
            digest = digest * 1031 + ARGS[level]
        digest %= 0x3FFFFFFFFFFFF
    return -2 - digest if hidden else 0
