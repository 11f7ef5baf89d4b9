"""Makes the list on a family's card: a column for each figure that differs, and one row for moves that are equal."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from statistics import median
from typing import NamedTuple

from sheetapp.printing.card import MoveList, Row
from sheetapp.printing.shared_rules import MoveRules, column_headings, does_damage, joined_names, plain
from sheetapp.printing.wrapping import words_of
from sheetapp.sheet.move import Move

_SHORTHAND = re.compile(r" \(or (.+)\)")
_LONGEST_CELL = 13
_LETTERS_FOR_FIGURES = 31
"""About how many letters the columns of figures may take in all, if the names are to have room."""

Column = dict[str, str]
"""The text in one column, by each move's key."""


class Columns(NamedTuple):
    """The list on a family's card, and what did not fit into it."""

    moves: MoveList | None
    legends: list[Row]
    """The words that go with each preview's column, such as what a power move costs."""
    previews: dict[str, list[Row]]
    """The previews that got no column, by each move's key."""


def usual_cost(moves: Sequence[Move]) -> str:
    """Return the cost, in words, that the band can give for these moves, or nothing if they need a column of costs.

    Attacks have little room for that column, so it is enough that most cost the same. A blank needs one to write in.
    """
    ((words, times),) = Counter(str(move.cost_words) for move in moves).most_common(1)
    share = 0.6 if any(map(does_damage, moves)) else 1
    return words if times >= share * len(moves) and "_" not in words and all(move.cost_words for move in moves) else ""


def _letters(heading: str, column: Column) -> int:
    """Return about how many letters wide a column is. A cell that is longer than most can wrap."""
    longest_word = max(len(word) for cell in (heading, *column.values()) for word in words_of(cell))
    return max(longest_word, int(median(map(len, column.values())))) + 1


def _usual_unit(moves: Sequence[Move]) -> str:
    """Return the unit that ends the effect of most moves with damage, to head their column. The rest keep their own."""
    damaging = [(move.damage.unit or "", move.effect.text) for move in moves if move.damage]
    if not damaging or not all(unit and text.endswith(f" {unit}") for unit, text in damaging):
        return ""
    return Counter(unit for unit, _ in damaging).most_common(1)[0][0]


def _without_unit(text: str, unit: str) -> str:
    return text.replace(f" {unit}", "") if unit else text


def _split_preview(texts: Column, unit: str) -> tuple[Column, str] | None:
    """Split a preview into a figure for each move and a legend. Return None if it is mostly words.

    The legend has the words that end every move's text, and any figure that has an aside in brackets.
    """
    words = {key: _without_unit(plain(text), unit).split(" ") for key, text in texts.items()}
    if len(set(map(tuple, words.values()))) < 2:
        return None
    from_the_end = zip(*(each[:0:-1] for each in words.values()), strict=False)
    ending = [same[0] for same in takewhile(lambda same: len(set(same)) == 1, from_the_end)][::-1]
    cells = {key: " ".join(each[: len(each) - len(ending)]).rstrip(",") for key, each in words.items()}
    if median(map(len, cells.values())) > _LONGEST_CELL:
        return None
    daggers = {key: text.removeprefix(plain(text)) for key, text in texts.items()}
    asides = dict.fromkeys(_SHORTHAND.sub(r" may be rolled as \1", cell) for cell in cells.values() if " (" in cell)
    figures = {key: cell.partition(" (")[0] + daggers[key] for key, cell in cells.items()}
    return figures, "; ".join(filter(None, [" ".join(ending), *asides]))


def columns_of(listed: Sequence[MoveRules], roll_shown: str, cost_shown: str) -> Columns:
    """Return the list of these moves. A roll or a cost that the card shows elsewhere is not repeated for each."""
    moves = [each.move for each in listed]
    (roll, effect, cost), unit = column_headings(listed), _usual_unit(moves)
    damaging = any(map(does_damage, moves))
    effect = unit or effect
    rolls = {move.key: str(move.brief) for move in moves}
    columns = {
        roll: rolls if any(each != roll_shown for each in rolls.values()) else {},
        effect: {move.key: _without_unit(str(move.effect), unit) for move in moves},
    }
    costs = {} if cost_shown else {cost: {move.key: str(move.cost) for move in moves}}
    columns, costs = (
        {heading: each for heading, each in part.items() if any(each.values())} for part in (columns, costs)
    )
    legends, previews = [], {each.move.key: each.previews for each in listed}
    for label in dict.fromkeys(row.label for each in listed for row in each.previews):
        texts = {each.move.key: row.text for each in listed for row in each.previews if row.label == label}
        # A column that few of the moves fill would only squeeze the others.
        if 3 * len(texts) < len(listed) or label in columns | costs or (split := _split_preview(texts, unit)) is None:
            continue
        cells, ending = split
        if sum(_letters(*each) for each in (columns | costs | {label: cells}).items()) <= _LETTERS_FOR_FIGURES:
            columns[label] = cells
            legends += [Row(label, ending[:1].upper() + ending[1:])] if ending else []
            previews = {key: [row for row in rows if row.label != label] for key, rows in previews.items()}
    columns |= costs
    equal: dict[tuple[str, ...], list[str]] = {}
    for move in moves:
        # A cost in the column stands for the words of the first move that has it.
        expected = cost_shown or next(str(each.cost_words) for each in moves if each.cost == move.cost)
        words = str(move.cost_words)
        unusual = " ({})".format(words.replace(" ", "\u00a0")) if words and words != expected else ""
        equal.setdefault((unusual, *(each.get(move.key, "") for each in columns.values())), []).append(move.name)
    rows = tuple((joined_names(names) + unusual, *cells) for (unusual, *cells), names in equal.items())
    strong = list(columns).index(effect) if damaging and effect in columns else 0
    return Columns(MoveList(tuple(columns), rows, strong), legends, previews)
