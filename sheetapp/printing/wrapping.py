"""Breaks text into lines. No line is wider than it was asked to be, and no letter is lost."""

import re
from collections.abc import Iterator
from functools import lru_cache

from sheetapp.printing.fonts import Weight, width_of
from sheetapp.printing.scripts import printable

SMALLEST = 7.0
"""No text is set smaller, in points."""

_STRANDED = re.compile(r" (?=[+−×][0-9]|[0-9]{1,3}\.?$)|(?<=[0-9]) (?=[a-z]{1,9}\.?$)")
"""A space at which a number would lose its meaning: "Karate +2", or at the end "a natural 20" and "2 actions"."""


@lru_cache(maxsize=256)
def _paragraphs(text: str, weight: Weight) -> list[list[tuple[str, float]]]:
    """Each word with its width. The same text is tried at several sizes."""
    lines = (_STRANDED.sub("\u00a0", line) for line in printable(text).splitlines())
    words = ([word for word in line.split(" ") if word] for line in lines)
    return [[(word, width_of(word, weight)) for word in line] for line in words if line]


@lru_cache(maxsize=256)
def one_line(text: str) -> str:
    return " ".join(word for line in printable(text).splitlines() for word in line.split(" ") if word)


def _pieces(word: str, weight: Weight, room: float) -> Iterator[str]:
    """Of a word too wide for any line. It parts at a joint where it has one."""
    start, used = 0, 0.0
    for place, letter in enumerate(word):
        advance = width_of(letter, weight)
        while used + advance > room and place > start:
            joint = max(word.rfind(each, start + 1, place) for each in "\u00a0/-+,")
            end = joint + 1 if joint > 0 else place
            yield word[start:end]
            start, used = end, width_of(word[end:place], weight)
        used += advance
    yield word[start:]


def wrap(text: str, size: float, width: float, weight: Weight = "Regular", indent: float = 0) -> list[str]:
    """`indent` shortens the first line, which is empty if not even one word fits there."""
    room, space = width / size + 1e-9, width_of(" ", weight)
    lines: list[str] = []
    used = indent / size
    for paragraph in _paragraphs(text, weight):
        line: list[str] = []
        for word, length in paragraph:
            if used + length > room:
                if used:
                    lines.append(" ".join(line))
                line, used = [], 0
                if length > room:
                    *whole, word = _pieces(word, weight, room)
                    lines += whole
                    length = width_of(word, weight)
            line.append(word)
            used += length + space
        lines.append(" ".join(line))
        used = 0
    return lines


def size_to_fit(line: str, width: float, largest: float, weight: Weight = "Regular") -> float:
    """The largest size, in quarter points, at which it stays on one line. It may be less than SMALLEST."""
    return min(largest, int(4 * width / (width_of(line, weight) or 1)) / 4)


def fitted(
    text: str, width: float, height: float, largest: float, weight: Weight, leading: float = 1.12
) -> tuple[list[str], float]:
    """The lines and size that fill a box best. At SMALLEST they may still be too many for it."""
    size = max(largest, SMALLEST)
    while True:
        lines = wrap(text, size, width, weight)
        unbroken = all(length * size <= width for line in _paragraphs(text, weight) for _, length in line)
        if size <= SMALLEST or (unbroken and len(lines) * size * leading <= height):
            return lines, size
        size = max(SMALLEST, size - 0.5)


def at_most(lines: list[str], count: int, size: float, width: float, weight: Weight = "Regular") -> list[str]:
    """Cut short with an ellipsis, for text that is given in full somewhere else."""
    if len(lines) <= count:
        return lines
    last = lines[count - 1]
    while last and width_of(f"{last}…", weight) * size > width:
        last = last[:-1]
    return [*lines[: count - 1], f"{last.rstrip()}…"]
