"""The character's stats as tiles. Choosing one shows its working."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy

from sheetapp.gui.build.fields import SheetPanel
from sheetapp.gui.document import Document
from sheetapp.gui.theme import colours, font, scaled
from sheetapp.gui.widgets.basics import button, clear, tip
from sheetapp.rules.declarations import Stat
from sheetapp.rules.value import DAGGER
from sheetapp.sheet.changes import shown
from sheetapp.sheet.sheet import Sheet

ACROSS = 3


class Tile(QAbstractButton):
    def __init__(self, stat: Stat) -> None:
        super().__init__()
        self._name, self._ruled = stat.name, False
        self.setAccessibleName(stat.name)
        self.setToolTip(tip(f"{stat.name}\n{stat.help}".strip()))
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.figure = ""

    def display(self, figure: str, ruled: bool) -> None:
        if (figure, ruled) != (self.figure, self._ruled):
            self.figure, self._ruled = figure, ruled
            self.setAccessibleDescription(figure)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(scaled(70), scaled(54))

    def paintEvent(self, event: QPaintEvent) -> None:
        chosen, area = colours(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        outline = chosen.accent if self.isChecked() else chosen.faint if self.hasFocus() else chosen.well
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(outline), 2))
            painter.setBrush(QColor(chosen.well))
            painter.drawRoundedRect(area, 7, 7)
            painter.setPen(QColor(chosen.ink))
            painter.setFont(font(22, QFont.Weight.Bold))
            painter.drawText(area.adjusted(0, 0, 0, -scaled(16)), Qt.AlignmentFlag.AlignCenter, self.figure)
            painter.setPen(QColor(chosen.muted))
            painter.setFont(font(12))
            name = painter.fontMetrics().elidedText(self._name, Qt.TextElideMode.ElideRight, self.width() - 4)
            painter.drawText(area.adjusted(0, scaled(27), 0, 0), Qt.AlignmentFlag.AlignCenter, name)
            if self._ruled:
                painter.drawText(area.adjusted(0, 4, -6, 0), Qt.AlignmentFlag.AlignRight, DAGGER)


class TilesPanel(SheetPanel):
    chosen = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__("Combat bonuses", document)
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        self._selected: str | None = None
        self._all = False
        self.tiles: dict[str, Tile] = {}
        self.body.addLayout(self._grid)
        self.more = button("", "link", self._show_all)
        self.body.addWidget(self.more)
        for place in range(ACROSS):
            self._grid.setColumnStretch(place, 1)

    def _show_all(self) -> None:
        self._all = not self._all
        self.display(self.document.sheet)

    def select(self, stat_id: str | None) -> None:
        self._selected = stat_id
        for each, tile in self.tiles.items():
            tile.setChecked(each == stat_id)

    def display(self, sheet: Sheet) -> None:
        usual = sheet.shown_stats
        if -len(usual) % ACROSS >= len(sheet.stats) - len(usual):
            usual = sheet.stats  # The rest fit in the last row.
        stats = sheet.stats if self._all else usual
        if list(stats) != list(self.tiles):
            clear(self._grid)
            self.tiles = {stat_id: Tile(sheet.book.stats[stat_id]) for stat_id in stats}
            for place, (stat_id, tile) in enumerate(self.tiles.items()):
                tile.clicked.connect(lambda _=False, stat_id=stat_id: self.chosen.emit(stat_id))
                self._grid.addWidget(tile, *divmod(place, ACROSS))
            self.select(self._selected)
        for stat_id, value in stats.items():
            self.tiles[stat_id].display(shown(value, sheet.book.stats[stat_id]), bool(value.rulings))
        unused = len(sheet.book.stats) - len(usual)
        self.more.setVisible(bool(unused))
        self.more.setText("Show fewer" if self._all else f"Show {unused} more")
