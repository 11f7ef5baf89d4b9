"""Panels for the character's declared fields, their notes, and bonuses that are rolled once."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QLabel, QWidget

from sheetapp.character import edits
from sheetapp.combat.result import with_bonuses_rolled
from sheetapp.dice import format_dice
from sheetapp.english import listed
from sheetapp.gui.document import Document
from sheetapp.gui.widgets.basics import button, label, row, show_text
from sheetapp.gui.widgets.editors import LiveLineEdit, Notes, small_number
from sheetapp.gui.widgets.field_form import FieldForm
from sheetapp.gui.widgets.layouts import Rows
from sheetapp.gui.widgets.panel import Panel
from sheetapp.rules.declarations import Field, read_whole
from sheetapp.rules.model import Setting
from sheetapp.rules.value import Value
from sheetapp.sheet.rolled_bonuses import RolledBonus
from sheetapp.sheet.sheet import Sheet

NAME = "character name"
"""With a space in it, no declared field can have this id."""


class SheetPanel(Panel):
    """A panel on Build, which shows part of the sheet and edits the document."""

    def __init__(self, title: str, document: Document) -> None:
        super().__init__(title)
        self.document = document

    def display(self, sheet: Sheet) -> None:
        """Bring the panel up to date. The screen calls this after every change."""
        raise NotImplementedError

    def add_problem_label(self) -> QLabel:
        """Add and return a hidden label for the cause of a refused edit."""
        line = label(role="problem", wrap=True)
        self.body.addWidget(line)
        line.hide()
        return line


class FieldsPanel(SheetPanel):
    """The editors for one group of the character's fields, over a note of what qualities make of them."""

    def __init__(self, title: str, document: Document, fields: Mapping[str, Field]) -> None:
        super().__init__(title, document)
        self._fields = fields
        self.form = FieldForm(fields, self._commit)
        self._changed_by = label(role="changed", wrap=True)
        self.body.addWidget(self.form)
        self.body.addWidget(self._changed_by)

    def _commit(self, field_id: str, given: Setting) -> None:
        field = self._fields[field_id]
        if field_id == NAME:
            self.document.edit("the name", lambda character, _: character.changed(name=given), typing=NAME)
        else:
            typing = None if field.type in ("flag", "choice") else field_id
            self.document.edit(
                field.name, lambda character, book: edits.set_field(character, book, field_id, given), typing
            )

    def display(self, sheet: Sheet) -> None:
        settings, hints = sheet.build.settings, dict(sheet.system.hints(sheet))
        for field_id in self._fields.keys() & settings.keys():
            score = sheet.lookup(f"field.{field_id}")
            if isinstance(score, Value) and score.total != settings[field_id]:
                hints[field_id] = f"→ {score.total}"
        changed: dict[tuple[str, ...], list[str]] = {}
        for field_id, field in self._fields.items():
            if field_id in settings and (qualities := sheet.changed_by(field_id)):
                figure = sheet.fill(f"{{field.{field_id}}}", blank="none").text
                hints[field_id] = f"→ {figure}"
                changed.setdefault(qualities, []).append(f"{field.name}\u00a0→\u00a0{figure}")
        lines = (f"{listed(qualities)}: {', '.join(figures)}" for qualities, figures in changed.items())
        show_text(self._changed_by, "\n".join(lines))
        self.form.display({**settings, NAME: sheet.character.name}, {**hints, NAME: "Unnamed"})


def field_panels(document: Document) -> list[FieldsPanel]:
    """Return a panel for each group of fields. The first holds the character's name."""
    groups: dict[str, dict[str, Field]] = {"": {NAME: Field(name="Name", type="text")}}
    for field_id, field in document.book.fields.items():
        groups.setdefault(field.group, {})[field_id] = field
    return [FieldsPanel(group or "Character", document, fields) for group, fields in groups.items()]


class NotesPanel(SheetPanel):
    """The player's free notes about the character."""

    def __init__(self, document: Document) -> None:
        super().__init__("Notes", document)
        self.notes = Notes(
            "Notes",
            lambda text: document.edit("the notes", lambda character, _: character.changed(notes=text), "notes"),
        )
        self.notes.setPlaceholderText("Anything else to remember")
        self.body.addWidget(self.notes)
        self.notes.refused.connect(partial(show_text, self.add_problem_label()))

    def display(self, sheet: Sheet) -> None:
        self.notes.display(sheet.character.notes)


class RolledBonusesPanel(SheetPanel):
    """Bonuses whose dice are rolled once, with a box for each result."""

    def __init__(self, document: Document) -> None:
        super().__init__("Rolled once", document)
        self._editors: dict[str, LiveLineEdit] = {}
        self.body.addWidget(label("Type what your dice showed, or roll them here.", "caption", wrap=True))
        self._rows = Rows(self.body, self._row, 4)
        self._problem = self.add_problem_label()
        self.roll = button(
            "Roll the rest", clicked=lambda: document.edit("the rolls", lambda *_: with_bonuses_rolled(document.sheet))
        )
        self.body.addWidget(self.roll)

    def _commit(self, key: str, text: str) -> None:
        waiting, result = self.document.sheet.rolled_bonus_dice, read_whole(text) if text.strip() else None
        self.document.edit("a roll", lambda character, _: edits.type_roll(character, waiting, key, result), key)

    def _row(self, roll: RolledBonus) -> QWidget:
        editor = self._editors[roll.key] = small_number(roll.label, partial(self._commit, roll.key))
        editor.refused.connect(partial(show_text, self._problem))
        return row(label(roll.label, wrap=True), label(format_dice(roll.dice), "muted"), editor)

    def display(self, sheet: Sheet) -> None:
        rolls = sheet.rolled_bonuses
        self.setVisible(bool(rolls))
        self._rows.display({each.key: each._replace(result=None) for each in rolls}.values())
        for each in rolls:
            self._editors[each.key].display("" if each.result is None else str(each.result))
        self.roll.setVisible(any(each.result is None for each in rolls))
