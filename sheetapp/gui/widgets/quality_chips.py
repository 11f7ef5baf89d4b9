"""The row of chips that switches a character's qualities, on Build and on Play."""

from collections import Counter

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from sheetapp.gui.dialogs import show_message
from sheetapp.gui.widgets.basics import button, clear, column, label, row, show_text, tip
from sheetapp.gui.widgets.flow import Flow
from sheetapp.sheet.sheet import Sheet
from sheetapp.views.changes import Change, changes, play_figures
from sheetapp.views.quality_text import cost_words, duration_words, quality_lines

MOST_SHOWN = 3


def _words(change: Change) -> str:
    if change.before is None:
        return f"New: {change.name} {change.after}".removesuffix(" known")
    return f"Lost: {change.name}" if change.after is None else f"{change.name} {change.before} → {change.after}"


def change_lines(before: Sheet, after: Sheet) -> list[str]:
    """Return what differs in words: what is new, then the figures that changed, and last what is lost.

    One move of each kind comes before a second of any, so that the first few lines are not all punches.
    """
    kinds, seen = {move.title: move.kind.name for move in after.playable_moves}, Counter[str]()

    def order(change: Change) -> tuple[bool, bool, int]:
        seen[kind := kinds.get(change.name, "")] += 1
        return change.after is None, change.before is not None, seen[kind]

    return [_words(each) for each in sorted(changes(play_figures(before), play_figures(after)), key=order)]


def _other_effects(before: Sheet, after: Sheet) -> list[str]:
    """Return what the qualities that came on do besides changing figures, such as "Layer: M.D.C. 40"."""
    came_on = (each for each in after.build.qualities if each in after.build.on - before.build.on)
    lines = (line for each in came_on for line in quality_lines(after, each).items())
    return [f"{line.label}: {line.text}" for about, line in lines if about not in ("cost", "attacks")]


class QualityChips(QWidget):
    """A chip for each quality that can be switched, over a line that says what the last switch changed.

    It is hidden for a character who has no such quality. A click only emits `switched`: the next `display` shows it.
    """

    switched = Signal(str, bool)
    """The user wants the quality with this id on, or off."""

    def __init__(self, caption: str = "") -> None:
        """Make the row. A `caption` stands before the chips."""
        super().__init__()
        self._caption = caption
        self._sheet: Sheet | None = None
        self._names: dict[str, str] = {}
        self.chips: dict[str, QPushButton] = {}
        self.lines: list[str] = []
        """All that the last switch changed, of which the first few are shown."""
        self._flow, self._changes = Flow(), label(role="caption", wrap=True)
        self.more = button("", "link", lambda: show_message(self.window(), "What changed", *self.lines))
        self._changes_row = row(self._changes, self.more)
        chips, layout = QWidget(), column()
        chips.setLayout(self._flow)
        layout.addWidget(chips)
        layout.addWidget(self._changes_row)
        self.setLayout(layout)
        self._show_changes([])

    def _chip(self, quality_id: str, name: str) -> QPushButton:
        chip = button(name, "chip")
        chip.setCheckable(True)
        chip.clicked.connect(lambda on: self.switched.emit(quality_id, on))
        self._flow.addWidget(chip)
        chip.show()
        return chip

    def forget_changes(self) -> None:
        """Stop showing what the last switch changed."""
        self._show_changes([])

    def _show_changes(self, lines: list[str]) -> None:
        self.lines = lines
        show_text(self._changes, " · ".join(lines[:MOST_SHOWN]))
        self.more.setText(f"{len(lines) - MOST_SHOWN} more")
        self.more.setVisible(len(lines) > MOST_SHOWN)
        self._changes_row.setVisible(bool(lines))

    def display(self, sheet: Sheet) -> None:
        """Show which qualities are on. If that differs from the last sheet, say what has changed."""
        before, self._sheet = self._sheet, sheet
        owned = {each.id: each for each in sheet.build.qualities.values() if each.quality.switched}
        self.setVisible(bool(owned))
        if (names := {each: had.quality.name for each, had in owned.items()}) != self._names:
            clear(self._flow)
            if self._caption:
                self._flow.addWidget(label(self._caption, "muted"))
            self._names, self.chips = names, {each: self._chip(each, name) for each, name in names.items()}
        for each, chip in self.chips.items():
            chip.setChecked(owned[each].on)
            chip.setToolTip(tip(" · ".join(filter(None, (cost_words(sheet, each), duration_words(sheet, each))))))
        if before is None or before.character.qualities != sheet.character.qualities:
            self._show_changes([])
        elif before.build.on != sheet.build.on:
            self._show_changes(change_lines(before.neutral, sheet.neutral) + _other_effects(before, sheet))
        elif self.lines and (before.character != sheet.character or before.system is not sheet.system):
            self._show_changes([])
