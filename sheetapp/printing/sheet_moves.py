"""The one-page sheet's list of moves: a section for each weapon and each kind, with a row for each move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal, NamedTuple

from sheetapp.printing.card import Row
from sheetapp.printing.colours import INK, LINE_GREY, MUTED, WHITE, legible, mixed
from sheetapp.printing.families import by_kind
from sheetapp.printing.flow import Block, Strip, Typesetter
from sheetapp.printing.fonts import Weight, width_of
from sheetapp.printing.shapes import Box, Group, Icon, Line, Text
from sheetapp.printing.shared_rules import (
    MoveRules,
    SortedRules,
    as_sentences,
    column_headings,
    joined_names,
    sort_rules,
)
from sheetapp.printing.wrapping import MIN_SIZE, one_line, wrap
from sheetapp.rules.declarations import Kind

Detail = Literal["everything", "rules", "main rules"]
"""How much is said of each move. The main rules are those that the system puts in order, such as what it needs."""

_WEIGHTS: tuple[Weight, ...] = ("Bold", "Regular", "Bold", "Regular", "Regular")
_MAX_SHARES = (0.17, 0.125, 0.135, 0.08)
"""The share of the line that each column but the last may take."""
_PAD = 3


class Section(NamedTuple):
    """The moves of one weapon or one kind."""

    title: str
    kind: Kind
    headings: tuple[str, ...]
    common: str
    """The rules that its moves share."""
    rows: list[tuple[str, ...]]
    of_some: list[Row]
    """The longer rules that some of its moves share, under their names."""


def _details(rules: MoveRules, detail: Detail) -> list[Row]:
    if detail == "main rules":
        return [row for row in rules.rules if row.label in rules.move.book.game.line_order]
    return [*rules.previews, *rules.rules, *(row for row in rules.descriptions if row.label or detail == "everything")]


def _section(title: str, members: Sequence[MoveRules], detail: Detail) -> Section:
    names = {each.move.key: each.move.name for each in members}
    details = {each.move.key: _details(each, detail) for each in members}
    moves = [each.move for each in members]
    found = sort_rules(details, moves) if members[1:] else SortedRules([], {}, details)
    equal: dict[tuple[str, ...], tuple[str, ...]] = {}
    for move in moves:
        cells = (str(move.brief), str(move.effect), str(move.cost), as_sentences(found.own[move.key]))
        equal[cells] = (*equal.get(cells, ()), move.key)
    of_some = {keys: as_sentences(shared) for keys, shared in found.of_some.items()}
    rows: list[tuple[str, ...]] = []
    for (*figures, own), keys in equal.items():
        # What just the moves of one row share belongs in that row.
        rules = " ".join(filter(None, [of_some.pop(keys, ""), own]))
        rows.append((joined_names([names[key] for key in keys]), *figures, rules))
    below = [Row(joined_names([names[key] for key in keys]), text) for keys, text in of_some.items()]
    return Section(title, moves[0].kind, column_headings(members), as_sentences(found.common), rows, below)


def sections(moves: Sequence[MoveRules], detail: Detail) -> list[Section]:
    """Return a section for each weapon, and then one for each kind of the other moves."""
    by_move = {each.move: each for each in moves}
    in_order = [*(move for move in by_move if move.weapon), *by_kind(move for move in by_move if not move.weapon)]
    groups: dict[tuple[str | None, str], list[MoveRules]] = {}
    for move in in_order:
        title = move.weapon.name if move.weapon else move.kind.plural
        groups.setdefault((move.weapon_id, title), []).append(by_move[move])
    return [_section(title, members, detail) for (_, title), members in groups.items()]


@dataclass(frozen=True, slots=True)
class _Columns:
    """Sets the rows of the sheet's list of moves in columns of fixed widths."""

    setter: Typesetter
    widths: tuple[float, ...]
    saving_ink: bool

    def _line(self, cells: Sequence[str], weights: Sequence[Weight], colour: str, inset: float = 0) -> list[Strip]:
        size, height = self.setter.size, self.setter.size * self.setter.leading
        columns, x = [], 0.0
        for place, (cell, width, weight) in enumerate(zip(cells, self.widths, weights, strict=True)):
            start, shade = _PAD + (0 if place else inset), INK if place == len(_MAX_SHARES) else colour
            lines = wrap(cell, size, width - start - _PAD, weight)
            columns.append([Text(x + start, height / 2 + 0.34 * size, line, size, weight, shade) for line in lines])
            x += width
        return [Strip(height, [shape for shape in shapes if shape]) for shapes in zip_longest(*columns)]

    def _ruled(self, strips: Sequence[Strip]) -> Block:
        pad, width = self.setter.gap / 2, self.setter.width
        first, *rest = strips or [Strip(0, [])]
        *above, last = Strip(first.height + pad, [Group(0, pad, first.shapes)]), *rest
        below = last.height + pad
        return Block([*above, Strip(below, [*last.shapes, Line(0, below, width, below, LINE_GREY, 0.3)])], 0)

    def blocks(self, section: Section) -> list[Block]:
        """Lay out a section under its own headings, so that a second page soon has headings too."""
        colour, width = legible(section.kind.colour), self.setter.width
        weights: tuple[Weight, ...] = ("Black", "Bold", "Bold", "Bold", "Regular")
        head = self._line((section.title, *section.headings, section.common), weights, colour, inset=11)
        head = [Strip(1, []), *head, Strip(1, [Line(0, 1, width, 1, colour, 0.7)])]
        for strip in () if self.saving_ink else head:
            strip.shapes.insert(0, Box(0, 0, width, strip.height + 0.2, mixed(colour, WHITE, 0.88)))
        head[1].shapes.append(Icon(_PAD, head[1].height / 2 - 4, 8, section.kind.icon, colour))
        blocks = [self._ruled(self._line(row, _WEIGHTS, INK)) for row in section.rows]
        inset = replace(self.setter, width=width - 2 * _PAD, accent=MUTED)
        for row in section.of_some:
            blocks.append(
                self._ruled([Strip(each.height, [Group(_PAD, 0, each.shapes)]) for each in inset.passage(row).strips])
            )
        return [Block(head + blocks[0].strips, self.setter.gap + 2), *blocks[1:]]


def section_blocks(found: Sequence[Section], setter: Typesetter, saving_ink: bool) -> list[Block]:
    """Lay out the sections in the same columns, each as wide as it needs to be. The rules get what is left."""
    widths = []
    for place, share in enumerate(_MAX_SHARES):
        texts = [row[place] for section in found for row in section.rows]
        texts += [section.headings[place - 1] if place else f"{section.title}MM" for section in found]
        need = max((width_of(one_line(text), "Black") for text in texts), default=0) * setter.size + 2 * _PAD + 1
        widths.append(max(30, min(need, share * setter.width * setter.size / MIN_SIZE)))
    columns = _Columns(setter, (*widths, setter.width - sum(widths)), saving_ink)
    return [block for section in found for block in columns.blocks(section)]
