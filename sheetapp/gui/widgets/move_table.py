"""A list of moves with their numbers. Only the rows in sight are ever worked out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from sheetapp.gui.theme import colours, font, scaled, theme
from sheetapp.gui.widgets.basics import tip
from sheetapp.sheet.move import Move

Index = QModelIndex | QPersistentModelIndex
PAD = 8
ROWS_MEASURED = 100


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    text: Callable[[Move], object]
    muted: bool = False
    strong: bool = False
    """Its first word is bold: the dice, and not their unit."""
    right: bool = False
    optional: bool = False
    """The first to go where there is no room."""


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

    def __init__(self, columns: Sequence[Column], ticks: bool = False) -> None:
        super().__init__()
        self._model, self._ticks, self._quiet = _Model(columns), ticks, False
        self._needs = [0] * len(columns)
        self.dims_unknown = True
        self.setModel(self._model)
        self.setAccessibleName("Manoeuvres")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(0)
        self.selectionModel().selectionChanged.connect(self._tell)
        theme().changed.connect(self._take_theme)
        self._take_theme()

    def _take_theme(self) -> None:
        self._plain, self._bold = font(), font(weight=QFont.Weight.Bold)
        self._metrics, self._bold_metrics = QFontMetrics(self._plain), QFontMetrics(self._bold)
        self.verticalHeader().setDefaultSectionSize(scaled(32))
        self.setMinimumHeight(scaled(32) * 4)
        self._needs = [0] * len(self._needs)
        self._measure(range(ROWS_MEASURED))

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
        if [move.id for move in moves] == [move.id for move in self.moves]:
            self._model.moves = moves
        else:
            current = self.current
            self._model.beginResetModel()
            self._model.moves = moves
            self._model.endResetModel()
            self.select(current.id if current else None)
        self._measure(self._in_sight())
        self.viewport().update()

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
        self._measure(())

    def _in_sight(self) -> range:
        first = max(0, self.rowAt(0))
        return range(first, first + self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2)

    def _width(self, column: Column, text: str) -> int:
        return (self._bold_metrics if column.strong else self._metrics).horizontalAdvance(text) + 2 * PAD + 1

    def _measure(self, rows: Sequence[int]) -> None:
        """Columns only ever grow, so that they do not twitch while numbers are typed."""
        moves = [self.moves[row] for row in rows if row < len(self.moves)]
        for place, column in enumerate(self._model.columns):
            heading = self.horizontalHeader().sectionSizeHint(place) if column.heading else 0
            widths = (self._width(column, text) for text in {str(column.text(move)) for move in moves} if text)
            self._needs[place] = max(self._needs[place], heading, *widths, 0)
        self._fit()

    def _fit(self) -> None:
        """A number is never cut short for the sake of a name."""
        columns, room = self._model.columns, self.viewport().width()
        widths = [
            min(need, scaled(140 if column.optional else 230))
            for need, column in zip(self._needs, columns, strict=True)
        ]
        name = min(widths[0], scaled(150)) + scaled(24) * self._ticks
        if name + sum(widths[1:]) > room:
            widths = [0 if column.optional else width for width, column in zip(widths, columns, strict=True)]
        spare = max(0, room - sum(widths) - scaled(24) * self._ticks) // (len(widths) + 1)
        widths = [width + spare * bool(width) for width in widths]
        widths[0] = max(scaled(70), room - sum(widths[1:]))
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._measure(self._in_sight())

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        self._measure(self._in_sight())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Whole rows are painted here: through a delegate, each cell would cost a dozen calls into Python."""
        current, chosen = self.current, colours()
        with QPainter(self.viewport()) as painter:
            for row in (row for row in self._in_sight() if row < len(self.moves)):
                move = self.moves[row]
                area = QRect(0, self.rowViewportPosition(row), self.viewport().width(), self.rowHeight(row))
                if move is current:
                    painter.fillRect(area, QColor(chosen.tint))
                    if self.hasFocus():
                        painter.fillRect(area.x(), area.y(), 2, area.height(), QColor(chosen.accent))
                painter.fillRect(area.x(), area.bottom(), area.width(), 1, QColor(chosen.button))
                for place, column in enumerate(self._model.columns):
                    cell = QRect(self.columnViewportPosition(place), area.y(), self.columnWidth(place), area.height())
                    cell.adjust(PAD, 0, -PAD, 0)
                    if place == 0 and self._ticks:
                        _paint_tick(painter, cell, move)
                        cell.adjust(scaled(24), 0, 0, 0)
                    if cell.width() > 0:
                        self._paint_text(painter, cell, column, move)

    def _paint_text(self, painter: QPainter, cell: QRect, column: Column, move: Move) -> None:
        dim = self.dims_unknown and not move.known
        text = " ".join(str(column.text(move)).split())
        first = text.partition(" ")[0] if column.strong and not dim and text[:1] in "(0123456789" else ""
        bold = self._bold_metrics.horizontalAdvance(first)
        rest = self._metrics.elidedText(text[len(first) :], Qt.TextElideMode.ElideRight, cell.width() - bold + 1)
        x = cell.right() - bold - self._metrics.horizontalAdvance(rest) if column.right else cell.x()
        y = cell.y() + (cell.height() + self._metrics.capHeight()) // 2
        painter.setPen(QColor(colours().muted if dim or column.muted else colours().ink))
        if first:
            painter.setFont(self._bold)
            painter.drawText(QPoint(x, y), first)
        painter.setFont(self._plain)
        painter.drawText(QPoint(x + bold, y), rest)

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


def _paint_tick(painter: QPainter, cell: QRect, move: Move) -> None:
    """A move that training gives has a plain tick; one that was chosen has a filled box, and can be unticked."""
    chosen, side = colours(), scaled(14)
    box = QRectF(cell.x() + 0.5, cell.y() + (cell.height() - side) // 2 + 0.5, side, side)
    picked = move.known and not move.knowledge.given
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(chosen.fill if picked else chosen.edge if move.known else chosen.faint))
    painter.setBrush(QColor(chosen.fill if picked else chosen.button if move.known else chosen.panel))
    painter.drawRoundedRect(box, 3.5, 3.5)
    if move.known:
        painter.setPen(QPen(QColor(chosen.on_fill if picked else chosen.ink), side / 8))
        corners = ((0.24, 0.52), (0.43, 0.72), (0.78, 0.3))
        painter.drawPolyline([box.topLeft() + QPointF(x * side, y * side) for x, y in corners])
    painter.restore()
