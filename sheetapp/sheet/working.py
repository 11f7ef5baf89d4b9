"""A number's working as rows, for whichever screen or page shows it."""

from typing import NamedTuple

from sheetapp.dice import signed, tidy
from sheetapp.rules.value import DAGGER, Damage, Value
from sheetapp.sheet.move import Move


class Row(NamedTuple):
    label: str
    amount: str
    counted: bool = True
    ruling: str | None = None


class Working(NamedTuple):
    name: str
    total: str
    rows: tuple[Row, ...]
    target: str = ""
    """As an adjustment names it."""


def _row(label: str, amount: str, skipped: str | None, ruling: str | None) -> Row:
    label = f"{label}: {skipped}" if skipped else label
    return Row(f"{label}\u00a0{DAGGER}" if ruling else label, amount, not skipped, ruling)


def value_working(name: str, value: Value, bonus: bool, target: str = "") -> Working:
    rows = tuple(
        _row(term.label, signed(term.amount) if bonus or place else tidy(term.amount), term.skipped, term.ruling)
        for place, term in enumerate(value.terms)
    )
    return Working(name, signed(value.total) if bonus else tidy(value.total), rows, target)


def damage_working(damage: Damage, target: str = "") -> Working:
    rows = []
    for step in damage.steps:
        so_far = tidy(step.so_far if step.so_far.unit != damage.unit else step.so_far.dice)
        rows.append(_row(step.label, step.change if step.change or step.skipped else so_far, step.skipped, step.ruling))
    return Working("Damage", str(damage), tuple(rows), target)


def move_working(move: Move) -> list[Working]:
    """Damage first: it is what a player most often doubts."""
    found = [damage_working(move.damage, f"move.{move.id}.damage")] if move.damage else []
    for value_id, value in move.values.items():
        declared = move.book.value(value_id)
        if declared.minor and not value.terms:
            continue
        working = value_working(declared.name, value, declared.signed, f"move.{move.id}.{value_id}")
        unstated = not value.terms and f"{{{value_id}:?}}" in move.manoeuvre.cost
        found.append(working._replace(total="not stated") if unstated else working)
    return found
