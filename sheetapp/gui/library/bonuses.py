"""A subject's modifiers as chips, with a form under the one that is chosen."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from sheetapp.gui.library import wording
from sheetapp.gui.library.bonus_form import BonusForm
from sheetapp.gui.library.open_pack import Subject
from sheetapp.gui.library.parts import chip
from sheetapp.gui.theme import scaled
from sheetapp.gui.widgets.basics import button, clear, restyle, retire
from sheetapp.gui.widgets.flow import Flow
from sheetapp.gui.widgets.layouts import bring_into_sight


def add_bonus(subject: Subject, level: int | None = None) -> int:
    """Returns its place. It starts as +1 to the likeliest target."""
    targets, modifiers = list(wording.targets(subject.book)), subject.raw("modifiers") or []
    if subject.keys[:1] == ("manoeuvres",):
        targets = [*(f"move.{each}" for each in subject.book.moves[subject.keys[1]].manoeuvre.values), "move.damage"]
    new = {"to": targets[0], "add": 1} | ({} if level is None else {"at_levels": [level]})
    subject.put({"modifiers": [*modifiers, new]})
    return len(modifiers)


class BonusChips(QWidget):
    """Those of a subject's modifiers that it is shown, and a way to add one."""

    chosen = Signal(int)

    def __init__(self, subject: Subject, name: str, level: int | None = None) -> None:
        super().__init__()
        self._flow = Flow()
        self.setLayout(self._flow)
        self._shown: dict[int, str] = {}
        self._chips: dict[int, QPushButton] = {}
        self.add = button("+ Add", "link", lambda: self.chosen.emit(add_bonus(subject, level)))
        self.add.setAccessibleName(name)
        self.add.setMinimumHeight(scaled(26))
        self._flow.addWidget(self.add)

    def display(self, words: dict[int, str], current: int | None) -> None:
        if words != self._shown:
            self._shown = words
            self._flow.removeWidget(self.add)
            clear(self._flow)
            self._chips = {place: chip(text, partial(self.chosen.emit, place)) for place, text in words.items()}
            for each in (*self._chips.values(), self.add):
                self._flow.addWidget(each)
                each.show()  # Now, so that the form under the chips has its place before it is scrolled to.
        for place, each in self._chips.items():
            restyle(each, "on", place == current)


class Bonuses(QWidget):
    """Holds the one form that is open. A subclass lays out the chips."""

    def __init__(self, subject: Subject, levelled: bool) -> None:
        super().__init__()
        self.subject, self.levelled = subject, levelled
        self.open: BonusForm | None = None
        self._opener: BonusChips | None = None
        self._count = 0

    def chips(self, name: str, under: QVBoxLayout, level: int | None = None) -> BonusChips:
        made = BonusChips(self.subject, name, level)
        made.chosen.connect(partial(self._choose, made, under, level))
        return made

    def _choose(self, opener: BonusChips, under: QVBoxLayout, level: int | None, place: int) -> None:
        again = self.open is not None and (self.open.place, self._opener) == (place, opener)
        self._close()
        if not again:
            self.open, self._opener = BonusForm(self.subject, place, self.levelled, level), opener
            self.open.split.connect(opener.chosen)
            self.open.closed.connect(self._close)
            under.addWidget(self.open)
            self.refresh()
            self.open.show()
            self.open.to.setFocus()
            bring_into_sight(self.open)

    def _close(self) -> None:
        if self.open and self._opener:
            self._opener.add.setFocus()
            self._drop()
            self.refresh()

    def _drop(self) -> None:
        if form := self.open:
            self.open = None
            retire(form)

    def refresh(self) -> None:
        modifiers = self.subject.entry.modifiers
        # After an undo that adds or removes one, the open form's place may be another modifier's.
        if len(modifiers) != self._count:
            self._count = len(modifiers)
            self._drop()
        if self.open:
            self.open.refresh()
        words = [wording.modifier_words(self.subject.book, each) for each in modifiers]
        self.display(dict(enumerate(words)), self.open.place if self.open else None)

    def display(self, words: dict[int, str], current: int | None) -> None:
        raise NotImplementedError


class BonusList(Bonuses):
    def __init__(self, subject: Subject, levelled: bool = False) -> None:
        super().__init__(subject, levelled)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        self._chips = self.chips("Add a bonus", layout)
        layout.addWidget(self._chips)

    def display(self, words: dict[int, str], current: int | None) -> None:
        levels = (", ".join(map(str, each.at_levels)) for each in self.subject.entry.modifiers)
        whole = {place: words[place] + f", at {at}" * bool(at) for place, at in enumerate(levels)}
        self._chips.display(whole, current)
