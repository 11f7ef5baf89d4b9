"""A titled box on the window's ground."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from sheetapp.gui.theme import Colours, colours
from sheetapp.gui.widgets.basics import label
from sheetapp.gui.widgets.layouts import Stack

RADIUS = 10


class Panel(QWidget):
    """It looks like a form's frame with the role "panel", but paints the ground at its corners and so is opaque.

    Pushed down by a panel above, it is then copied there, and nothing in it need be painted again.
    """

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        self.body = Stack(6)
        self.body.setContentsMargins(15, 13, 15, 13)
        self.setLayout(self.body)
        self.heading = label(title, "heading")
        self.body.addWidget(self.heading)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A change of height moves only the bottom edge."""
        old, new = event.oldSize(), event.size()
        intact = min(old.height(), new.height()) - RADIUS if old.width() == new.width() else 0
        self.update(self.rect().adjusted(0, intact, 0, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        chosen, area = colours(), self.rect()
        with QPainter(self) as painter:
            if area.adjusted(RADIUS, 1, -RADIUS, -1).contains(event.rect()):
                painter.fillRect(area, QColor(chosen.panel))
                return
            painter.fillRect(area, QColor(chosen.line))
            painter.fillRect(area.adjusted(1, 1, -1, -1), QColor(chosen.panel))
            disc = _disc(chosen, self.devicePixelRatioF())
            half = disc.width() / 2
            for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
                corner = QPointF(right * (area.width() - RADIUS), low * (area.height() - RADIUS))
                painter.drawPixmap(corner, disc, QRectF(right * half, low * half, half, half))


@lru_cache(maxsize=4)
def _disc(chosen: Colours, density: float) -> QPixmap:
    """Its quarters are the corners."""
    picture = QPixmap(QSize(2 * RADIUS, 2 * RADIUS) * density)
    picture.setDevicePixelRatio(density)
    picture.fill(QColor(chosen.ground))
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(chosen.line))
        painter.setBrush(QColor(chosen.panel))
        painter.drawEllipse(QRectF(0.5, 0.5, 2 * RADIUS - 1, 2 * RADIUS - 1))
    return picture
