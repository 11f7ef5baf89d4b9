"""The list of an encounter's fighters. Qt asks only for the rows in sight, so only those are worked out."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QListView

from sheetapp.combat.fight import Fight
from sheetapp.combat.fighter import Fighter
from sheetapp.combat.rounds import in_order
from sheetapp.gui.encounter.roster_row import RosterRow, row_of
from sheetapp.gui.encounter.row_painter import INITIATIVE_WIDTH, RowPainter
from sheetapp.gui.theme import scaled, theme
from sheetapp.gui.widgets.basics import tip
from sheetapp.gui.widgets.move_table import Index, Role


class _RosterModel(QAbstractListModel):
    """A row for each fighter, in the order in which they act."""

    def __init__(self) -> None:
        super().__init__()
        self.fighters: list[Fighter] = []
        self._rows: dict[str, tuple[Fighter, RosterRow]] = {}

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.fighters)

    def row(self, place: int) -> RosterRow:
        """Return a fighter's row. It is kept, since a step changes only a fighter or two."""
        fighter = self.fighters[place]
        if fighter.id not in self._rows or self._rows[fighter.id][0] != fighter:
            self._rows[fighter.id] = fighter, row_of(fighter)
        return self._rows[fighter.id][1]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.fighters[index.row()].name
        if role == Role.AccessibleDescriptionRole:
            return self.row(index.row()).words
        return tip(self.row(index.row()).words) if role == Role.ToolTipRole else None


class Roster(QListView):
    """The fighters, with the one whose turn it is tinted and the targets outlined."""

    chosen = Signal(str, bool)
    """A fighter was clicked, and whether they are to be chosen as well as those who are."""
    initiative_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._model = _RosterModel()
        self.turn: str | None = None
        self.outlined: Sequence[str] = ()
        self.setModel(self._model)
        self.setItemDelegate(RowPainter(self, self._row_to_paint))
        self.setAccessibleName("Fighters")
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerItem)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        theme().changed.connect(self.doItemsLayout)

    @property
    def ids(self) -> list[str]:
        return [each.id for each in self._model.fighters]

    def row(self, fighter_id: str) -> RosterRow:
        return self._model.row(self.ids.index(fighter_id))

    def _row_to_paint(self, place: int) -> tuple[RosterRow, bool, bool]:
        fighter_id = self._model.fighters[place].id
        return self._model.row(place), fighter_id == self.turn, fighter_id in self.outlined

    def display(self, fight: Fight) -> None:
        fighters, before, self.turn = in_order(fight), self.turn, fight.encounter.turn
        if len(fighters) == len(self._model.fighters):
            self._model.fighters = fighters
        else:
            self._model.beginResetModel()
            self._model.fighters = fighters
            self._model.endResetModel()
        if self.turn != before:
            self._scroll_to(self.turn)
        self.viewport().update()

    def outline(self, fighter_ids: Sequence[str]) -> None:
        """Outline these fighters, and bring the last into sight, with the one whose turn it is if both fit."""
        if list(fighter_ids) != self.outlined:
            self.outlined = list(fighter_ids)
            if self.outlined:
                self._scroll_to_turn_and_target()
            self.viewport().update()

    def _scroll_to_turn_and_target(self) -> None:
        for each in (self.turn, *self.outlined[-1:]):
            self._scroll_to(each)

    def _scroll_to(self, fighter_id: str | None) -> None:
        if fighter_id in (ids := self.ids):
            self.scrollTo(self._model.index(ids.index(fighter_id)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the turn and the target in sight, as when the order of declaring takes room above the list."""
        super().resizeEvent(event)
        if event.size().height() < event.oldSize().height():
            self._scroll_to_turn_and_target()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not (index := self.indexAt(event.position().toPoint())).isValid():
            return
        fighter = self._model.fighters[index.row()]
        if fighter.round and event.position().x() < scaled(INITIATIVE_WIDTH):
            self.initiative_clicked.emit(fighter.id)
        else:
            keys = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
            self.chosen.emit(fighter.id, bool(event.modifiers() & keys))
