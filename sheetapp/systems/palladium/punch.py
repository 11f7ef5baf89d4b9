"""The punch that a character's strength gives, from which every other strike is worked out."""

from typing import Literal

from sheetapp.dice import Amount, read_dice
from sheetapp.rules.value import Damage
from sheetapp.sheet.sheet import Sheet
from sheetapp.systems.palladium.reshaping import repeated

MD, SDC, HP = "M.D.", "S.D.C.", "H.P."

Column = Literal["restrained", "full", "power"]


def in_unit(amount: Amount, usual: str) -> Amount:
    """Return the amount, in the usual unit if it names none."""
    return amount if amount.unit else Amount(amount.dice, usual)


def _naming_qualities(sheet: Sheet, label: str, *fields: str) -> str:
    """Return a label followed by the qualities that have changed these fields, if any have."""
    names = dict.fromkeys(name for field in fields for name in sheet.changed_by(field))
    return f"{label} ({', '.join(names)})" if names else label


def from_table(sheet: Sheet, column: Column) -> Damage | None:
    """Return the entry of the table STRENGTH_COLUMN, or None if there is none or a typed punch takes its place."""
    table = sheet.book.tables.get(f"{sheet.lookup('field.strength')}_{column}")
    score = sheet.number("field.ps")
    if table is None or sheet.lookup("field.punch") or not (cell := table.row(score)):
        return None
    name = "Punch" if column == "full" else f"{column.capitalize()} punch"
    past = (
        table.warning(score) and f"The punch table ends at P.S. {table.last}, so its last row is used. Type the punch."
    )
    amount = in_unit(read_dice(str(cell), sheet.book.spellings), MD)
    label = f"{name} at {sheet.fill('{field.strength:lower}').text} P.S. {score}"
    return Damage.start(_naming_qualities(sheet, label, "strength", "ps"), amount, table.ruling, past)


def _typed_punch_warning(sheet: Sheet) -> str | None:
    """Return a warning if something that is switched on changes strength, which a typed punch does not follow."""
    always = {had.quality.name for had in sheet.build.qualities_on if not had.quality.switched}
    names = [name for field in ("strength", "ps") for name in sheet.changed_by(field) if name not in always]
    if not names or sheet.changed_by("punch"):
        return None
    return f"The punch is typed, so its dice do not change with {names[0]}. Clear it on Build to use the table."


def full_punch(sheet: Sheet) -> Damage | None:
    """Return the punch from which other strikes scale, or None for someone who does mortal damage."""
    if isinstance(typed := sheet.lookup("field.punch"), Amount):
        label = _naming_qualities(sheet, "Punch, as typed", "punch")
        return Damage.start(label, in_unit(typed, MD), warning=_typed_punch_warning(sheet))
    return sheet.cached_acyclic("the punch", lambda: from_table(sheet, "full"))


def power_punch(sheet: Sheet, punch: Damage) -> Damage:
    """Return the table's power punch, or else the punch with twice the dice."""
    return from_table(sheet, "power") or punch.then("Power punch: twice the dice", repeated(punch.dice, 2))


def mortal_punch(sheet: Sheet) -> Amount | None:
    """Return the dice of a mortal's punch."""
    written = sheet.move("standard_punch").written_damage
    return in_unit(written.amount, SDC) if written else None
