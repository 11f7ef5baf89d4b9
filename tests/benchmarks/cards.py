"""Times `sheetapp cards` against a bare reportlab script, each as a whole process: python tests/benchmarks/cards.py"""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from uuid import uuid4

from sheetapp.storage.characters import examples, load_character
from sheetapp.systems import load_system

CARDS = 500
MOST_TIMES_BARE = 3
MOST_MIB = 150

BARE = f"""
import sys
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

canvas, style = Canvas(sys.argv[1], pagesize=A4), ParagraphStyle("card", fontSize=8, leading=10)
for card in range({CARDS}):
    x, y = 28 + card % 3 * 180, 43 + card // 3 % 3 * 252
    canvas.rect(x, y, 180, 252)
    paragraph = Paragraph((f"Card {{card}}. " + "A trained kick with the hip behind it. " * 15)[:550], style)
    paragraph.drawOn(canvas, x + 8, y + 244 - paragraph.wrap(164, 236)[1])
    if card % 9 == 8:
        canvas.showPage()
canvas.save()
"""


# The parent cannot ask for a child's peak: on Linux it would be told its own, if that is greater.
OURS = """
import re, sys
from sheetapp.cli import main

status = main(sys.argv[1:])
if sys.platform == "linux":
    print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], "KiB")
sys.exit(status)
"""


def _run(arguments, folder):
    """Seconds, peak MiB (0 except on Linux) and what it printed. Bytecode is cached, as in an installed copy."""
    environment = {**os.environ, "SHEETAPP_DATA": str(folder / "data"), "PYTHONPYCACHEPREFIX": str(folder / "cache")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    start = time.perf_counter()
    said = subprocess.run([sys.executable, *arguments], stdout=subprocess.PIPE, text=True, env=environment, check=True)
    peak = re.search(r"(\d+) KiB", said.stdout)
    return time.perf_counter() - start, int(peak[1]) / 1024 if peak else 0, said.stdout


def _command(example, cards, folder):
    """Every move of the system, for as many copies of an example as make at least that many cards."""
    files = []
    for number in range(-(-cards // len(load_system(example.system).book.moves))):
        files.append(folder / f"{example.system}-{number}.json")
        copy = example.changed(id=str(uuid4()), name=f"{example.name} {number}")
        files[-1].write_text(json.dumps(copy.stored()), encoding="utf-8")
    return ["-c", OURS, "cards", *map(str, files), "--all", "--paper", "a4", "-o", str(folder / "cards.pdf")]


def _timed(command, folder, repeats):
    """The two take turns, so that a busy moment slows both."""
    bare = ["-c", BARE, str(folder / "bare.pdf")]
    pairs = [(_run(command, folder), _run(bare, folder)) for _ in range(repeats)]
    seconds, bare_seconds = (median(pair[side][0] for pair in pairs) for side in (0, 1))
    return {
        "cards": int(re.search(r"(\d+) cards", pairs[0][0][2])[1]),
        "seconds": seconds,
        "bare_seconds": bare_seconds,
        "times_bare": seconds / bare_seconds,
        "peak_mib": max(pair[0][1] for pair in pairs),
    }


def measure(repeats=5):
    """Medians, by name: a deck of each system, and then one of the slowest system that is four times as long."""
    chosen = {each.system: each for each in map(load_character, examples())}
    with TemporaryDirectory() as name:
        folder = Path(name)
        _timed(_command(next(iter(chosen.values())), 1, folder), folder, 1)  # This fills the caches.
        found = {system: _timed(_command(each, CARDS, folder), folder, repeats) for system, each in chosen.items()}
        slowest = max(found, key=lambda system: found[system]["times_bare"])
        found[f"{slowest}, long"] = _timed(_command(chosen[slowest], 4 * CARDS, folder), folder, 1)
    return found


def misses(found):
    """Each target that was not met."""
    *usual, (name, long) = found.items()
    short = found[name.removesuffix(", long")]
    missed = [f"{name}: over {MOST_TIMES_BARE} times" for name, each in usual if each["times_bare"] > MOST_TIMES_BARE]
    missed += [f"{name}: over {MOST_MIB} MiB" for name, each in found.items() if each["peak_mib"] >= MOST_MIB]
    faster = long["seconds"] / long["cards"] > short["seconds"] / short["cards"]
    return missed + ["time grows faster than the number of cards"] * faster


if __name__ == "__main__":
    results = measure()
    line = "{name:<22}{cards:>5} cards {seconds:5.2f} s {times_bare:5.2f} x {bare_seconds:.2f} s {peak_mib:4.0f} MiB"
    print(*(line.format(name=name, **each) for name, each in results.items()), *misses(results), sep="\n")
    sys.exit(bool(misses(results)))
