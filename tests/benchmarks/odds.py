"""Exact odds beside icepool's. Each is timed from cold, in a process of its own, once its imports are done."""

import subprocess
import sys
from statistics import median

from tests.benchmarks.measuring import against

POOL = "--set dexterity=10 --set brawl=15 --set strength=5 --with foe_defence=5 --with foe_soak=5"
ICEPOOL_POOL = """
def net(count): return count @ icepool.d10.map(lambda face: (face >= 6) - (face == 1))
def plain(count): return count @ (icepool.d10 >= 6)
def work():
    margin = net(25) - net(5).clip(0)
    harm = margin.map(lambda left: (plain(4 + left) - plain(5)).clip(0) if left > 0 else 0)
    return margin.probability(">", 0), harm.mean()
"""
CASES = {
    "The distribution of 60d6, beside icepool": (
        "from sheetapp.dice import Roll, distribution\ndef work(): return distribution(Roll(60, 6)).at_least(230)",
        "def work(): return (60 @ icepool.d6).probability('>=', 230)",
    ),
    "A pool of 25 through defence, damage and soak, beside icepool": (
        f"from tests.making import sheet\nmove = sheet('v20', {POOL!r}).move('strike')\nmove.values\n"
        "def work(): return move.odds.success, move.harm.distribution.mean",
        ICEPOOL_POOL,
    ),
}
TIMED = (
    "\nfrom time import perf_counter as now\nstart = now()\nfound = work()\nprint((now() - start) * 1000, repr(found))"
)


def _cold(program):
    runs = [subprocess.check_output([sys.executable, "-c", program + TIMED], text=True).split(" ", 1) for _ in range(5)]
    return median(float(ms) for ms, _ in runs), runs[0][1]


def measure():
    for what, (ours, theirs) in CASES.items():
        (ms, found), (icepool_ms, expected) = _cold(ours), _cold(f"import icepool\n{theirs}")
        assert found == expected, (found, expected)
        yield against(what, ms, icepool_ms)
