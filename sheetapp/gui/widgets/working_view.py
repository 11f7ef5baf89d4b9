"""Workings as rows of a label and a figure. Painted, since rich text would take half of a frame to set them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPixmap

from sheetapp.gui.theme import Colours, colours, font, scaled, theme
from sheetapp.gui.widgets.basics import Fitted, breakable
from sheetapp.rules.value import DAGGER
from sheetapp.sheet.sheet import Sheet
from sheetapp.sheet.working import Working

GAP = 6
_WRAPPED = Qt.TextFlag.TextWordWrap.value


class _Row(NamedTuple):
    label: str
    figure: str = ""
    style: Literal["title", "counted", "skipped", "footnote"] = "counted"
    indent: int = 0


def _font(style: str) -> QFont:
    return (
        font(12) if style == "footnote" else font(weight=QFont.Weight.Bold if style == "title" else QFont.Weight.Normal)
    )


@lru_cache(maxsize=1024)
def _measured(row: _Row, width: int, scale: float) -> tuple[int, int]:
    """The room that its label has, and its height. `scale` is there so that a new text size is measured anew."""
    metrics = QFontMetrics(_font(row.style))
    figure = min(metrics.horizontalAdvance(row.figure), width * 2 // 3)
    room = max(1, width - row.indent - figure - 8 * bool(figure))
    boxes = (
        metrics.boundingRect(0, 0, most, 0, _WRAPPED, text) for text, most in ((row.label, room), (row.figure, figure))
    )
    return room, max(box.height() for box in boxes) + scaled(GAP)


@lru_cache(maxsize=128)
def _picture(row: _Row, width: int, scale: float, chosen: Colours, density: float) -> QPixmap:
    """A switch moves most rows and changes few, and setting their text again is most of the cost of a repaint."""
    room, height = _measured(row, width, scale)
    picture = QPixmap(ceil(max(1, width) * density), ceil(height * density))
    picture.setDevicePixelRatio(density)
    picture.fill(QColor(chosen.panel))
    top = scaled(GAP) // 2
    with QPainter(picture) as painter:
        painter.setFont(face := _font(row.style))
        painter.setPen(QColor(chosen.ink if row.style in ("title", "counted") else chosen.muted))
        painter.drawText(QRect(row.indent, top, room, height), _WRAPPED, row.label)
        face.setStrikeOut(row.style == "skipped")
        painter.setFont(face)
        figure = QRect(row.indent + room, top, width - row.indent - room, height)
        painter.drawText(figure, _WRAPPED | Qt.AlignmentFlag.AlignRight.value, row.figure)
    return picture


def _rows(sheet: Sheet, workings: Sequence[Working], titled: bool) -> Iterator[_Row]:
    for working in workings:
        if titled:
            yield _Row(working.name, working.total, "title")
        elif not working.rows:
            yield _Row("Nothing adds to it.", style="skipped")
        if not working.plain:
            for row in working.rows:
                yield _Row(breakable(row.label), row.amount, "counted" if row.counted else "skipped", 10 * titled)
    for ruling in dict.fromkeys(row.ruling for working in workings for row in working.rows if row.ruling):
        yield _Row(f"{DAGGER} {sheet.explain_ruling(ruling)}", style="footnote")


class WorkingView(Fitted):
    def __init__(self) -> None:
        super().__init__()
        self._rows: list[_Row] = []
        self.setTextFormat(Qt.TextFormat.PlainText)
        theme().changed.connect(self.fit)

    def display(self, sheet: Sheet, workings: Sequence[Working], titled: bool = True) -> None:
        if (rows := list(_rows(sheet, workings, titled))) != self._rows:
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
