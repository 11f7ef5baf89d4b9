"""Paints whole rows of moves. Through a delegate, each cell would cost a dozen calls into Python."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QPixmap

from sheetapp.gui.theme import colours, font, scaled
from sheetapp.sheet.move import Move

PAD = 8
TICK = 24
BOX = 14


class Column(NamedTuple):
    heading: str
    text: Callable[[Move], object]
    muted: bool = False
    strong: bool = False
    """Its dice are bold, and not their unit."""
    right: bool = False
    optional: bool = False
    """Where there is no room these go, from left to right."""


class Look(NamedTuple):
    """All that a row shows. A row whose look is the same needs no repaint."""

    texts: tuple[str, ...]
    dim: bool
    known: bool
    given: bool


class RowPainter:
    """For one theme."""

    def __init__(self, columns: Sequence[Column], ticks: bool) -> None:
        self._columns, self._ticks = columns, ticks
        self._plain, self._bold = font(), font(weight=QFont.Weight.Bold)
        self._metrics, self._bold_metrics = QFontMetrics(self._plain), QFontMetrics(self._bold)
        self._ink, self._muted = QColor(colours().ink), QColor(colours().muted)
        self._rule = QColor(colours().button)
        self.width = lru_cache(maxsize=2048)(self._width)
        self._pieces = lru_cache(maxsize=2048)(self._pieces_of)
        self._tick = lru_cache(_tick)

    def _width(self, place: int, text: str) -> int:
        metrics = self._bold_metrics if self._columns[place].strong else self._metrics
        return metrics.horizontalAdvance(text) + 2 * PAD + 1 if text else 0

    def _pieces_of(self, place: int, text: str, room: int, dim: bool) -> tuple[str, int, str, int]:
        """The bold part and the rest, each with where it starts."""
        column, text = self._columns[place], " ".join(text.split())
        first = text.partition(" ")[0] if column.strong and not dim and text[:1] in "(0123456789" else ""
        bold = self._bold_metrics.horizontalAdvance(first)
        rest = self._metrics.elidedText(text[len(first) :], Qt.TextElideMode.ElideRight, room - bold + 1)
        start = room - bold - self._metrics.horizontalAdvance(rest) if column.right else 0
        return first, start, rest, start + bold

    def paint(self, painter: QPainter, area: QRect, widths: Sequence[int], look: Look, left: int) -> None:
        """Nothing is wanted to the left of `left`."""
        painter.fillRect(area.x(), area.bottom(), area.width(), 1, self._rule)
        painter.setFont(self._plain)
        edge, y = 0, area.y() + (area.height() + self._metrics.capHeight()) // 2
        if self._ticks and left < widths[0]:
            tick = self._tick(look.known, look.given, painter.device().devicePixelRatio())
            painter.drawPixmap(PAD, area.y() + (area.height() - scaled(BOX)) // 2, tick)
        for place, (width, text) in enumerate(zip(widths, look.texts, strict=True)):
            x, edge = edge + PAD + (scaled(TICK) if self._ticks and not place else 0), edge + width
            if text and edge > left and (room := edge - PAD - x) > 0:
                first, first_x, rest, rest_x = self._pieces(place, text, room, look.dim)
                painter.setPen(self._muted if look.dim or self._columns[place].muted else self._ink)
                if first:
                    painter.setFont(self._bold)
                    painter.drawText(x + first_x, y, first)
                    painter.setFont(self._plain)
                painter.drawText(x + rest_x, y, rest)


def _tick(known: bool, given: bool, ratio: float) -> QPixmap:
    """A move that training gives has a plain tick; one that was chosen has a filled box, and can be unticked."""
    chosen, side, picked = colours(), scaled(BOX), known and not given
    picture = QPixmap(QSize(side + 2, side + 2) * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(0.5, 0.5)
        painter.setPen(QColor(chosen.fill if picked else chosen.edge if known else chosen.faint))
        painter.setBrush(QColor(chosen.fill if picked else chosen.button if known else chosen.panel))
        painter.drawRoundedRect(QRectF(0, 0, side, side), 3.5, 3.5)
        if known:
            painter.setPen(QPen(QColor(chosen.on_fill if picked else chosen.ink), side / 8))
            painter.drawPolyline([QPointF(x, y) * side for x, y in ((0.24, 0.52), (0.43, 0.72), (0.78, 0.3))])
    return picture
