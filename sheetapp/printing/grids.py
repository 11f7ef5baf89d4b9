"""Lays out what stands in rows and columns: a list of moves with their figures, and a pool's boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, zip_longest
from typing import NamedTuple

from sheetapp.printing.card import MoveList, Row, Track
from sheetapp.printing.colours import INK, LINE_GREY, MUTED
from sheetapp.printing.flow import Block, Strip, Typesetter
from sheetapp.printing.fonts import Weight, width_of
from sheetapp.printing.shapes import Box, Drawing, Group, Line, Text, right_aligned
from sheetapp.printing.wrapping import MIN_SIZE, one_line, truncated, words_of, wrap

_GUTTER = 5
_NAMES_SHARE = 0.3
"""The least share of the width that the column of names gets."""
_SMALL_SIZE = 7.5
"""The size of type at which a list is set even if its figures wrap."""
_READABLE_SIZE = 8.5
"""The size of type below which it is better to let the longest figures wrap."""
_MOST_BOXES = 40
_IN_A_GROUP = 5


class _Widths(NamedTuple):
    """The widths that a column of figures could have."""

    least: float
    """That of its longest word."""
    usual: float
    """That at which its heading and half of its cells stay on one line."""
    whole: float


def _cell_widths(moves: MoveList, size: float) -> list[_Widths]:
    found = []
    for place, heading in enumerate(moves.headings, 1):
        cells = [one_line(row[place]) for row in moves.rows if row[place]]
        whole = sorted(width_of(cell, "Bold") * size for cell in cells) or [0]
        words = [width_of(word, "Bold") * size for cell in cells for word in words_of(cell)]
        least = max([*words, *(width_of(word) * MIN_SIZE for word in words_of(heading))], default=0)
        usual = max(least, width_of(one_line(heading)) * MIN_SIZE, whole[(len(whole) - 1) // 2])
        found.append(_Widths(least + 0.1, usual + 0.1, max(usual, whole[-1]) + 0.1))
    return found


def _room_for_figures(moves: MoveList, width: float) -> float:
    return width * (1 - _NAMES_SHARE) - _GUTTER * len(moves.headings)


def largest_size(moves: MoveList, width: float) -> float:
    """Return about the largest type in which every figure of a list stays on one line.

    If one long figure would keep the whole card in small type, it is enough that the usual ones stay on one line.
    """
    cells, room = _cell_widths(moves, _SMALL_SIZE), _room_for_figures(moves, width)
    whole = _SMALL_SIZE * room / max(1, sum(each.whole for each in cells))
    usual = _SMALL_SIZE * room / max(1, sum(each.usual for each in cells))
    return whole if whole >= _READABLE_SIZE else max(_SMALL_SIZE, usual)


def _column_widths(moves: MoveList, width: float, size: float) -> list[float]:
    """Return the width of each column of figures. Words are split only as a last resort."""
    cells, room = _cell_widths(moves, size), _room_for_figures(moves, width)
    widths = [each.least for each in cells]
    names = max(width_of(word) * size for row in moves.rows for word in words_of(row[0]) or [""])
    beside_names = min(room, width - names - _GUTTER * len(cells))
    for wanted, limit in (([each.usual for each in cells], room), ([each.whole for each in cells], beside_names)):
        for place, wider in enumerate(wanted):
            widths[place] = wider if sum(widths) - widths[place] + wider <= limit else widths[place]
    while sum(widths) > room:
        widths = [min(each, max(widths) * 0.95) for each in widths]
    return widths


def move_list(moves: MoveList, setter: Typesetter) -> list[Block]:
    """Set a list of moves under its headings, with the names on the left and each figure aligned on the right."""
    widths = _column_widths(moves, setter.width, setter.size)
    # Room that the names do not need sets the figures apart, so that two of them are not read as one.
    spare = setter.width - sum(widths) - max(width_of(one_line(row[0])) for row in moves.rows) * setter.size - 0.1
    gutter = max(_GUTTER, min(setter.size * 1.2, spare / max(1, len(widths))))
    names_width = setter.width - sum(widths) - gutter * len(widths)
    rights = [names_width + sum(widths[:place]) + gutter * place for place in range(1, len(widths) + 1)]

    def strips(cells: Sequence[str], size: float, colour: str, strong: int | None) -> list[Strip]:
        height = size * min(setter.leading, 1.15)
        y = height / 2 + 0.34 * size
        columns = []
        for place, (cell, width, right) in enumerate(zip(cells[1:], widths, rights, strict=True)):
            weight: Weight = "Bold" if place == strong else "Regular"
            columns.append(
                [right_aligned(right, y, line, size, weight, colour) for line in wrap(cell, size, width, weight)]
            )
        # The names take whatever room this row's figures leave.
        room = min((text.x - _GUTTER for column in columns for text in column), default=setter.width)
        columns.insert(0, [Text(0, y, line, size, colour=colour) for line in wrap(cells[0], size, room)])
        return [Strip(height, [shape for shape in line if shape]) for line in zip_longest(*columns)]

    pad, blocks = setter.gap / 2, []
    for row in moves.rows:
        rule = Strip(pad, [Line(0, pad, setter.width, pad, LINE_GREY, 0.3)])
        blocks.append(Block([*strips(row, setter.size, INK, moves.strong), rule], pad))
    headings = strips(("", *moves.headings), MIN_SIZE, MUTED, None)
    return [Block(headings + blocks[0].strips, setter.gap), *blocks[1:]]


def points_a_box(maximum: int, most_boxes: int = _MOST_BOXES) -> int:
    """Return the smallest round number that one box can stand for, if a pool is to have no more than that many."""
    steps: Iterator[int] = (step * 10**power for power in count() for step in (1, 2, 5))
    return next(step for step in steps if step * most_boxes >= maximum)


def _labelled_boxes(track: Track, setter: Typesetter, side: float) -> list[Strip]:
    """Set boxes that each have a name, in as many columns as fit."""
    need = side + 4 + max(width_of(one_line(label)) for label in track.labels) * MIN_SIZE
    across = max(1, int(setter.width // need))
    pitch, down, strips = setter.width / across, -(-len(track.labels) // across), []
    for line in range(down):
        shapes: Drawing = []
        for column, place in enumerate(range(line, len(track.labels), down)):
            x, room = column * pitch, pitch - side - 3
            shapes.append(Box(x, 1.5, side, side, None, MUTED))
            shapes += [Line(x, 1.5 + side, x + side, 1.5, INK, 0.7)] * (place < track.lost)
            label = truncated(wrap(track.labels[place], MIN_SIZE, room), 1, MIN_SIZE, room)
            shapes += [Text(x + side + 3, side / 2 + 4, text, MIN_SIZE) for text in label]
        strips.append(Strip(side + 2, shapes))
    return strips


def boxes(track: Track, setter: Typesetter) -> Block:
    """Set a pool's name and maximum, and boxes to cross off. A last box that stands for less than the rest is narrower.

    Boxes for what is already lost are struck through. A pool with no maximum gets a blank and a line of boxes.
    """
    side = max(6.4, setter.size * 0.85)
    pitch = side + 1.2
    group = _IN_A_GROUP * pitch + 2
    across = _IN_A_GROUP * max(1, int((setter.width + 3.2) // group))
    step = points_a_box(track.maximum, max(_MOST_BOXES, across))
    notes = [f"{step} a box"] * (step > 1) + [f"{track.maximum - track.lost} left"] * bool(track.lost)
    title = Row(f"{track.name} {track.maximum or '____'}", ", ".join(notes))
    strips = replace(setter, accent=INK).passage(title, MUTED).strips
    if track.labels:
        return Block(strips + _labelled_boxes(track, setter, side), setter.gap)
    total = -(-track.maximum // step) if track.maximum else min(across, 20)
    for start in range(0, total, across):
        shapes: Drawing = []
        for place in range(start, min(total, start + across)):
            x = (place - start) // _IN_A_GROUP * group + place % _IN_A_GROUP * pitch
            share = min(1, track.maximum / step - place) if track.maximum else 1
            shapes.append(Box(x, 0, side * max(0.5, share), side, None, MUTED))
            shapes += [Line(x, side, x + side, 0, INK, 0.7)] * (place < track.lost // step)
        strips.append(Strip(pitch + 0.4, [Group(0, 1, shapes)]))
    return Block(strips, setter.gap)
