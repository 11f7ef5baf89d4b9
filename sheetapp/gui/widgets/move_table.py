"""A list of moves with their numbers. Only the rows in sight are ever worked out."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSignalBlocker,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget

from sheetapp.gui.theme import colours, scaled, theme
from sheetapp.gui.widgets.basics import tip
from sheetapp.gui.widgets.move_rows import PAD, TICK, Column, Look, RowPainter
from sheetapp.sheet.move import Move

Index = QModelIndex | QPersistentModelIndex


class _Model(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__()
        self.columns = columns
        self.moves: Sequence[Move] = ()
        self.headings = [column.heading.upper() for column in columns]

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.moves)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        text = str(self.columns[index.column()].text(self.moves[index.row()]))
        return tip(text) if role == Qt.ItemDataRole.ToolTipRole else text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            side = Qt.AlignmentFlag.AlignRight if self.columns[section].right else Qt.AlignmentFlag.AlignLeft
            return side | Qt.AlignmentFlag.AlignVCenter
        return self.headings[section] if role == Qt.ItemDataRole.DisplayRole else None


class MoveTable(QTableView):
    chosen = Signal(str)
    """By the user, and not by `display` or `select`."""
    ticked = Signal(str)

    def __init__(self, columns: Sequence[Column], ticks: bool = False, least_rows: int = 4) -> None:
        super().__init__()
        self._least_rows = least_rows
        self._model, self._ticks, self._quiet = _Model(columns), ticks, False
        self._widths: list[int] = []
        self._looks: dict[int, Look] = {}
        self.dims_unknown = True
        self.setViewport(QWidget())  # Its own would be the first widget that PySide must wrap: see `forms`.
        for part in (self, self.viewport()):  # Rows stay where they are when there is room for more or fewer.
            part.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        self.setModel(self._model)
        self.setAccessibleName("Manoeuvres")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)  # Or Qt leaves the grid's pixel out of a repaint.
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(0)
        self.selectionModel().selectionChanged.connect(self._tell)
        theme().changed.connect(self._take_theme)
        self._take_theme()

    def _take_theme(self) -> None:
        self._painter = RowPainter(self._model.columns, self._ticks)
        self.verticalHeader().setDefaultSectionSize(scaled(32))
        self.setMinimumHeight(scaled(32) * self._least_rows)
        self._needs, self._widths = self._heading_widths(), []
        self._measure()

    @property
    def moves(self) -> Sequence[Move]:
        return self._model.moves

    @property
    def current(self) -> Move | None:
        rows = self.selectionModel().selectedRows()
        return self.moves[rows[0].row()] if rows else None

    def _tell(self) -> None:
        if not self._quiet and (move := self.current):
            self.chosen.emit(move.id)

    def display(self, moves: Sequence[Move]) -> None:
        """The selection stays with its move."""
        before, self._looks, current = self._looks, {}, self.current
        old_ids, new_ids = ([move.id for move in each] for each in (self.moves, moves))
        if set(new_ids) == set(old_ids):
            self._model.moves = moves
        else:
            self._model.beginResetModel()
            self._model.moves = moves
            self._model.endResetModel()
            self.executeDelayedItemsLayout()  # Left to its timer, it would paint every row a second time.
            self._needs = self._heading_widths()
        if new_ids != old_ids:
            self.select(current.id if current else None)
        self._measure()
        for row in self._in_sight():
            look, old = self._look(row), before.get(row)
            if look != old:
                # Most edits change a number or two, and leave the tick and the name as they are.
                named = old is not None and (look.texts[0], *look[1:]) == (old.texts[0], *old[1:])
                self.viewport().update(self._area(row).adjusted(self._widths[0] * named, 0, 0, 0))

    def select(self, move_id: str | None) -> None:
        place = next((place for place, move in enumerate(self.moves) if move.id == move_id), None)
        self._quiet = True
        if place is None:
            self.clearSelection()
        else:
            self.setCurrentIndex(self._model.index(place, 0))
        self._quiet = False

    def mark_sorted(self, column: int | None, descending: bool) -> None:
        arrow = " ↓" if descending else " ↑"
        self._model.headings = [
            each.heading.upper() + arrow * (place == column) for place, each in enumerate(self._model.columns)
        ]
        self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self._needs) - 1)
        self._needs = list(map(max, self._needs, self._heading_widths()))
        self._measure()

    def _in_sight(self) -> range:
        height = self.verticalHeader().defaultSectionSize()
        top = self.verticalOffset()
        return range(top // height, min(len(self.moves), (top + self.viewport().height()) // height + 1))

    def _area(self, row: int) -> QRect:
        return QRect(0, self.rowViewportPosition(row), self.viewport().width(), self.rowHeight(row))

    def _look(self, row: int) -> Look:
        if row not in self._looks:
            move = self.moves[row]
            texts = tuple(str(column.text(move)) for column in self._model.columns)
            self._looks[row] = Look(texts, self.dims_unknown and not move.known, move.known, move.knowledge.given)
        return self._looks[row]

    def _heading_widths(self) -> list[int]:
        header = self.horizontalHeader()
        return [header.sectionSizeHint(place) if each.heading else 0 for place, each in enumerate(self._model.columns)]

    def _measure(self) -> None:
        """While it lists the same moves its columns only grow, so that they do not twitch while numbers are typed."""
        for row in self._in_sight():
            self._needs = [
                max(self._needs[place], self._painter.width(place, text))
                for place, text in enumerate(self._look(row).texts)
            ]
        self._fit()

    def _fit(self) -> None:
        """A number is never cut short for the sake of a name."""
        columns, room = self._model.columns, self.viewport().width()
        widths = [
            min(need, scaled(140 if column.optional else 230))
            for need, column in zip(self._needs, columns, strict=True)
        ]
        name = max(scaled(70), min(widths[0], scaled(150)) + scaled(TICK) * self._ticks)
        for place, column in enumerate(columns):
            if column.optional and name + sum(widths[1:]) > room:
                widths[place] = 0
        spare = max(0, room - sum(widths) - scaled(TICK) * self._ticks) // (len(widths) + 1)
        widths = [width + spare * bool(width) for width in widths]
        widths[0] = max(scaled(70), room - sum(widths[1:]))
        if widths != self._widths:
            self._widths = widths
            # Told of each width, the view would paint again a moment later.
            with QSignalBlocker(self.horizontalHeader()):
                for place, width in enumerate(widths):
                    self.setColumnWidth(place, width)
            self.horizontalScrollBar().setRange(0, 0)
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._measure()

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        current, region, left = self.current, event.region(), event.rect().left()
        with QPainter(self.viewport()) as painter:
            for row in self._in_sight():
                if region.intersects(area := self._area(row)):
                    if self.moves[row] is current:
                        painter.fillRect(area, QColor(colours().tint))
                        if self.hasFocus():
                            painter.fillRect(0, area.y(), 2, area.height(), QColor(colours().accent))
                    self._painter.paint(painter, area, self._widths, self._look(row), left)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        super().mousePressEvent(event)
        if self._ticks and index.isValid() and event.position().x() < PAD + scaled(22):
            self.ticked.emit(self.moves[index.row()].id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._ticks and event.key() == Qt.Key.Key_Space and (move := self.current):
            self.ticked.emit(move.id)
        else:
            super().keyPressEvent(event)
