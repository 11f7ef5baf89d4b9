"""Rows of a label and a figure. Painted, since rich text would take half of a frame to set them."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPixmap

from sheetapp.gui.theme import BODY, Colours, colours, font, scaled, theme
from sheetapp.gui.widgets.basics import Fitted

_WRAPPED = Qt.TextFlag.TextWordWrap.value


class _Style(NamedTuple):
    size: int = BODY
    weight: QFont.Weight = QFont.Weight.Normal
    muted: bool = False
    above: int = 3
    below: int = 3


_STYLES = {
    "title": _Style(weight=QFont.Weight.Bold),
    "counted": _Style(),
    "skipped": _Style(muted=True),
    "footnote": _Style(12, muted=True),
    "name": _Style(above=5, below=0),
    "gloss": _Style(13, muted=True, above=2, below=2),
}


class PaintedRow(NamedTuple):
    label: str
    figure: str = ""
    style: Literal["title", "counted", "skipped", "footnote", "name", "gloss"] = "counted"
    indent: int = 0


@lru_cache(maxsize=1024)
def _measured(row: PaintedRow, width: int, scale: float) -> tuple[int, int]:
    """The room that its label has, and its height. `scale` is there so that a new text size is measured anew."""
    style = _STYLES[row.style]
    metrics = QFontMetrics(font(style.size, style.weight))
    figure = min(metrics.horizontalAdvance(row.figure), width * 2 // 3)
    room = max(1, width - row.indent - figure - 8 * bool(figure))
    boxes = (
        metrics.boundingRect(0, 0, most, 0, _WRAPPED, text) for text, most in ((row.label, room), (row.figure, figure))
    )
    return room, max(box.height() for box in boxes) + scaled(style.above + style.below)


@lru_cache(maxsize=128)
def _picture(row: PaintedRow, width: int, scale: float, chosen: Colours, density: float) -> QPixmap:
    """A switch moves most rows and changes few, and setting their text again is most of the cost of a repaint."""
    room, height = _measured(row, width, scale)
    picture = QPixmap(ceil(max(1, width) * density), ceil(height * density))
    picture.setDevicePixelRatio(density)
    picture.fill(QColor(chosen.panel))
    style = _STYLES[row.style]
    top = scaled(style.above)
    with QPainter(picture) as painter:
        painter.setFont(face := font(style.size, style.weight))
        painter.setPen(QColor(chosen.muted if style.muted else chosen.ink))
        painter.drawText(QRect(row.indent, top, room, height), _WRAPPED, row.label)
        face.setStrikeOut(row.style == "skipped")
        painter.setFont(face)
        figure = QRect(row.indent + room, top, width - row.indent - room, height)
        painter.drawText(figure, _WRAPPED | Qt.AlignmentFlag.AlignRight.value, row.figure)
    return picture


class PaintedRows(Fitted):
    def __init__(self) -> None:
        super().__init__()
        self._rows: list[PaintedRow] = []
        self.setTextFormat(Qt.TextFormat.PlainText)
        theme().changed.connect(self.fit)

    def show_rows(self, wanted: Iterable[PaintedRow]) -> None:
        if (rows := list(wanted)) != self._rows:
            self._rows = rows
            # A screen reader gets the label's own text.
            self.setText("\n".join(f"{row.label} {row.figure}" for row in rows))
            self.fit()
            self.update()

    def heightForWidth(self, width: int) -> int:
        return sum(_measured(row, width, theme().scale)[1] for row in self._rows)

    def paintEvent(self, event: QPaintEvent) -> None:
        width, scale, density, top = self.width(), theme().scale, self.devicePixelRatioF(), 0
        with QPainter(self) as painter:
            for row in self._rows:
                painter.drawPixmap(0, top, _picture(row, width, scale, colours(), density))
                top += _measured(row, width, scale)[1]
