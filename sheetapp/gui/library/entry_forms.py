"""The forms for a style or skill, a weapon, a table and a ruling, and what every form shares."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from sheetapp.gui.library.bonuses import BonusList
from sheetapp.gui.library.levels import LevelGrid
from sheetapp.gui.library.open_pack import Subject
from sheetapp.gui.library.parts import Pairs, Problem, captioned, quantity
from sheetapp.gui.widgets.basics import column, label, retire
from sheetapp.gui.widgets.editors import FieldForm, Notes, slot_field
from sheetapp.gui.widgets.panel import Panel
from sheetapp.problems import BadInput
from sheetapp.rules.declarations import Field, as_id, read_level, read_whole
from sheetapp.rules.model import Setting
from sheetapp.storage.authoring import named


class EntryForm(QWidget):
    """Every change goes straight into the pack, and `refresh` shows what the pack then holds."""

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self.subject = subject
        self._shows: list[Callable[[], object]] = []
        self._panels = column(12)
        self.setLayout(self._panels)
        self.problem = Problem()
        self.name = self.problem.typed("Name", lambda text: subject.put({"name": named(text)}, "name"))
        self.first = self.panel("", captioned("Name", self.name), self.problem)
        self._shows.append(lambda: self.name.display(subject.entry.name))

    def panel(self, title: str, *parts: QWidget, about: str = "") -> Panel:
        made = Panel(title)
        made.heading.setVisible(bool(title))
        for part in (label(about, "caption", wrap=True), *parts) if about else parts:
            made.body.addWidget(part)
        self._panels.addWidget(made)
        return made

    def notes(self, key: str, name: str, lines: int = 3) -> Notes:
        editor = Notes(name, lambda text: self.subject.put({key: text}, key, prose=True), lines)
        editor.refused.connect(self.problem.say)
        self._shows.append(lambda: editor.display(getattr(self.subject.entry, key)))
        return editor

    def flag(self, key: str, name: str, usual: bool = False) -> QCheckBox:
        box = QCheckBox(name)
        box.clicked.connect(lambda on: self.problem.attempt(self.subject.put, {key: None if on == usual else on}))
        self._shows.append(lambda: box.setChecked(getattr(self.subject.entry, key)))
        return box

    def put_within(self, key: str, inner: str, value: object, typing: bool = True, prose: bool = False) -> None:
        """One key of one of the entry's tables. None takes it out."""
        table = (self.subject.raw(key) or {}) | {inner: value}
        kept = {each: given for each, given in table.items() if given is not None}
        self.subject.put({key: kept}, f"{key}.{inner}" if typing and value is not None else None, prose)

    def put_trait(self, fields: Mapping[str, Field], trait: str, given: Setting) -> None:
        field = fields[trait]
        setting = field.read(given, self.subject.book.spellings) if str(given).strip() else None
        self.put_within("traits", trait, setting, field.type not in ("flag", "choice"))

    def bonuses(self, about: str, levelled: bool = False) -> BonusList:
        made = BonusList(self.subject, levelled)
        self.panel("Bonuses", made, about=about)
        self._shows.append(made.refresh)
        return made

    def refresh(self) -> None:
        for show in self._shows:
            show()


class TrainingForm(EntryForm):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.first.body.addWidget(self.notes("text", "What it is", 2))
        if subject.keys[0] in subject.book.game.levels:
            self.first.body.addWidget(self.flag("levelled", "It has levels", usual=True))
        self.grid, self._levelled = LevelGrid(subject), subject.entry.levelled
        self._grid_panel = self.panel("", self.grid)
        self.level_notes = Pairs("note", self._note, lambda typed: str(read_level(typed)), "Level")
        self.panel("Notes", self.level_notes, about="For what a level brings that the sheet has no number for.")
        self.requires: Pairs | None = None
        if "manoeuvres" in subject.book.game.levels:
            self.requires = Pairs("move", self._require, lambda name: subject.book.find("manoeuvres", name), "Its name")
            self.panel("Requires", self.requires, about="Levels that must be bought in moves. Fewer gives a warning.")

    def _require(self, move: str, typed: str | None) -> None:
        self.put_within("requires", move, read_whole(typed) if typed and typed.strip() else None)

    def _note(self, level: str, text: str | None) -> None:
        self.put_within("notes", level, text or None)

    def refresh(self) -> None:
        super().refresh()
        if self._levelled != self.subject.entry.levelled:
            retire(self.grid)
            self.grid, self._levelled = LevelGrid(self.subject), self.subject.entry.levelled
            self._grid_panel.body.addWidget(self.grid)
        self.grid.refresh()
        notes = {str(level): note for level, note in sorted(self.subject.entry.notes.items())}
        self.level_notes.display({level: level for level in notes}, notes, {})
        if self.requires:
            needed, moves = self.subject.entry.requires, self.subject.book.manoeuvres
            names = {each: moves[each].name if each in moves else each for each in needed}
            self.requires.display(names, {each: str(levels) for each, levels in needed.items()}, {})


class WeaponForm(EntryForm):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.slot = FieldForm(slot_field(), lambda key, chosen: subject.put({key: chosen}))
        traits = subject.book.weapon_traits
        self.traits = FieldForm(traits, partial(self.put_trait, traits))
        self.traits.setHidden(not traits)
        for part in (self.slot, self.traits, self.notes("text", "What it does")):
            self.first.body.addWidget(part)
        self.modifiers = self.bonuses("They count while it is held or worn.")

    def refresh(self) -> None:
        super().refresh()
        self.slot.display({"slot": self.subject.entry.slot})
        self.traits.display(self.subject.entry.traits)


class TableForm(EntryForm):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.rows = Pairs("row", self._row, lambda typed: str(read_whole(typed)), "From what number")
        problem = Problem()
        self.last = problem.typed("The last number that it covers", self._last)
        about = "Each row holds from its number up to the next row's. Type a number or dice."
        about += " Grey rows are the shipped table's, and stay unless you type over them." * subject.entry.extends
        last = captioned("The last number that it covers. Past that, players are warned.", self.last)
        self.panel("Rows", self.rows, last, problem, about=about)

    def _row(self, key: str, typed: str | None) -> None:
        rows = self.subject.raw("rows") | {key: quantity(typed) if typed and typed.strip() else None}
        kept = {each: rows[each] for each in sorted(rows, key=int) if rows[each] is not None}
        self.subject.put({"rows": kept}, typed and f"rows.{key}")

    def _last(self, typed: str) -> None:
        self.subject.put({"last": read_whole(typed) if typed.strip() else None}, "last")

    def refresh(self) -> None:
        super().refresh()
        table, whole = self.subject.entry, self.subject.book.tables[self.subject.keys[1]]
        names = {key: key for key in sorted(whole.rows, key=int)}
        own, hints = ({key: str(cell) for key, cell in each.rows.items()} for each in (table, whole))
        self.rows.display(names, own, hints)
        self.last.display("" if table.last is None else str(table.last), str(whole.last or "No end"))


class RulingForm(EntryForm):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.first.body.addWidget(self.notes("help", "The question that it settles"))
        self.choices = Pairs("choice", self._choice, self._key, "A word for it")
        about = "The first is the default. A bonus can count under one choice only: see its “Only when”."
        self.panel("Choices", self.choices, about=about)

    def _key(self, typed: str) -> str:
        if not (key := as_id(typed.encode("ascii", "ignore").decode())):
            raise BadInput("use plain letters or digits for the word. What players read is typed beside it.")
        return key

    def _choice(self, key: str, text: str | None) -> None:
        self.put_within("choices", key, text)

    def refresh(self) -> None:
        super().refresh()
        choices = self.subject.entry.choices
        self.choices.display({key: key for key in choices}, choices, {})
