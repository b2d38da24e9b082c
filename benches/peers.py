"""The benchmark's Python peers. Prints a speed (or, for icepool, seconds) and then the answer.

usage: peers.py operation|battle|career|icepool
"""

import functools
import sys
import time
from collections.abc import Callable

import icepool
import numpy as np

BATCH = 1 << 16
"""Trials played at once: enough to hide Python's overhead, and few enough to stay in cache."""

SUCCEEDS = np.float32(0.36)
ESCAPES_FROM = np.float32(0.36 + 0.64 * 0.20)
HITS = 0.3

Figures = dict[str, int]


def operation(generator: np.random.Generator) -> Figures:
    """Make one attempt for each trial."""
    rolls = generator.random(BATCH, np.float32)
    successes = int(np.count_nonzero(rolls < SUCCEEDS))
    return {"success": successes, "captured": int(np.count_nonzero(rolls < ESCAPES_FROM)) - successes}


def battle(generator: np.random.Generator) -> Figures:
    """Fight ten troops against eight, dropping each battle from the arrays as it ends."""
    # Every battle opens alike, and NumPy is quickest with one count for all.
    ours = 10 - generator.binomial(8, HITS, BATCH)
    theirs = 8 - generator.binomial(10, HITS, BATCH)
    figures = {"success": 0, "held": 0, "rounds": 0}
    while len(ours):
        we_stand, they_stand = ours > 0, theirs > 0
        undecided = np.flatnonzero(we_stand & they_stand)
        figures["success"] += int(np.count_nonzero(we_stand)) - len(undecided)
        figures["held"] += int(np.count_nonzero(they_stand)) - len(undecided)
        figures["rounds"] += len(ours)
        ours, theirs = ours[undecided], theirs[undecided]
        losses = generator.binomial(theirs, HITS)
        theirs -= generator.binomial(ours, HITS)
        ours -= losses
    return figures


def career(generator: np.random.Generator) -> Figures:
    """Play twenty turns, masking the agents who are lost, and dropping them halfway."""
    totals, successes = np.zeros(BATCH, np.uint8), 0
    for _ in range(2):
        rolls, at_large = np.empty(len(totals), np.float32), np.ones(len(totals), np.bool_)
        for _ in range(10):
            generator.random(dtype=np.float32, out=rolls)
            scored = (rolls < SUCCEEDS) & at_large
            totals += scored.view(np.uint8)
            at_large &= rolls >= ESCAPES_FROM
            at_large |= scored
        successes += int((totals * ~at_large).sum())
        totals = totals.compress(at_large)
    return {"successes": successes + int(totals.sum()), "safe": len(totals)}


def sample(workload: Callable[[np.random.Generator], Figures]) -> tuple[float, float]:
    """Return the best speed of ten short spells, and the mean of the first figure."""
    generator = np.random.Generator(np.random.SFC64(1))
    speeds: list[float] = []
    headlines: list[int] = []
    for _ in range(10):
        began, played = time.perf_counter(), 0
        while (seconds := time.perf_counter() - began) < 0.2:
            headlines.append(next(iter(workload(generator).values())))
            played += BATCH
        speeds.append(played / seconds)
    return max(speeds), sum(headlines) / (len(headlines) * BATCH)


def solve_battle(troops: int) -> tuple[float, float]:
    """Return the seconds that icepool takes over an even battle, and the attacker's chance.

    Cached recursion is some hundreds of times quicker here than `Die.map` with `repeat="inf"`.
    """
    began = time.perf_counter()
    hit: icepool.Die[int] = icepool.Die({1: 3, 0: 7})
    volleys = [count @ hit for count in range(troops + 1)]

    @functools.cache
    def wins(ours: int, theirs: int) -> icepool.Die[bool]:
        if ours == 0 or theirs == 0:
            return icepool.Die([ours > 0])

        def after(dealt: int, taken: int) -> icepool.Die[bool] | icepool.RerollType:
            return wins(max(ours - taken, 0), max(theirs - dealt, 0)) if dealt or taken else icepool.Reroll

        return icepool.map(after, volleys[ours], volleys[theirs]).simplify()

    won = float(wins(troops, troops).probability(True))
    return time.perf_counter() - began, won


if __name__ == "__main__":
    workloads = {workload.__name__: workload for workload in (operation, battle, career)}
    print(*(solve_battle(20) if sys.argv[1] == "icepool" else sample(workloads[sys.argv[1]])))
