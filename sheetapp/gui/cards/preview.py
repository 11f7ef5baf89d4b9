"""The pages of a PDF, one under another. Only those in sight are rendered.

QPdfView renders in the background, and may deliver a page of the last PDF after the next one is loaded.
"""

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QPointF, QRect, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtPdf import QPdfDocument
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from sheetapp.gui.theme import colours, font

GAP = 12
STEP = 1.25
LEAST_ZOOM, MOST_ZOOM = 0.15, 4.0
MOST_PIXELS = 3600
"""Along a page's longer side. Past that the image is stretched."""


class Preview(QAbstractScrollArea):
    moved = Signal()
    """`zoom` or `page` may be different."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setFrameShape(QFrame.Shape.NoFrame)
        # A bar that came and went would change the width that is being fitted.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAutoFillBackground(False)
        self.data, self.message = b"", ""
        self.zoom, self._fit = 1.0, "width"
        self._document, self._buffer = QPdfDocument(self), QBuffer(self)
        self._points = QSizeF(1, 1)
        self._images: dict[int, QImage] = {}
        self._grip = QPointF()

    @property
    def pages(self) -> int:
        return self._document.pageCount()

    @property
    def page(self) -> int:
        """The one in the middle of the view, counting from 1."""
        return min(self.pages, (self.verticalScrollBar().value() + self.viewport().height() // 2) // self._pitch + 1)

    def display(self, data: bytes, message: str = "") -> None:
        """It keeps its place. The message stands where there are no pages."""
        self.data, self.message = data, message
        self._document.close()
        self._buffer.close()
        self._images.clear()
        if data:
            self._buffer.setData(QByteArray(data))
            self._buffer.open(QIODevice.OpenModeFlag.ReadOnly)
            self._document.load(self._buffer)
            self._points = self._document.pagePointSize(0)
        self._arrange()

    def fit(self, what: str) -> None:
        """To "width" or "page", from now until it is zoomed. With neither, a page has its actual size."""
        page = self.page
        self.zoom, self._fit = 1.0, what
        self._arrange()
        self.verticalScrollBar().setValue((page - 1) * self._pitch)

    def zoom_by(self, steps: float, about: QPointF | None = None) -> None:
        """What is under that point of the view stays there."""
        about = about or QPointF(self.viewport().rect().center())
        page = max(0, self.page - 1)
        before = self._area(page)
        self.zoom, self._fit = min(MOST_ZOOM, max(LEAST_ZOOM, self.zoom * STEP**steps)), ""
        self._arrange()
        after = self._area(page)
        grown = after.width() / before.width()
        self._scroll(QPointF(after.topLeft()) + (about - QPointF(before.topLeft())) * grown - about)

    def go_to(self, page: int, points: float = 0) -> None:
        down = round(points / self._points.height() * self._size.height())
        self.verticalScrollBar().setValue(page * self._pitch + down)

    @property
    def _size(self) -> QSize:
        return (self._points * self.zoom * self.logicalDpiX() / 72).toSize().expandedTo(QSize(1, 1))

    @property
    def _pitch(self) -> int:
        return self._size.height() + GAP

    def _area(self, page: int) -> QRect:
        size = self._size
        x = max(GAP, (self.viewport().width() - size.width()) // 2) - self.horizontalScrollBar().value()
        return QRect(x, GAP + page * self._pitch - self.verticalScrollBar().value(), size.width(), size.height())

    def _arrange(self) -> None:
        view, actual = self.viewport().size(), self._points * self.logicalDpiX() / 72
        if self._fit and self.pages:
            across, down = (view.width() - 2 * GAP) / actual.width(), (view.height() - 2 * GAP) / actual.height()
            self.zoom = min(MOST_ZOOM, max(LEAST_ZOOM, across if self._fit == "width" else min(across, down)))
        for bar, whole, seen in (
            (self.horizontalScrollBar(), self._size.width() + 2 * GAP if self.pages else 0, view.width()),
            (self.verticalScrollBar(), self.pages * self._pitch + GAP, view.height()),
        ):
            bar.setRange(0, max(0, whole - seen))
            bar.setPageStep(seen)
            bar.setSingleStep(30)
        self.scrollContentsBy(0, 0)

    def _scroll(self, by: QPointF) -> None:
        for bar, step in ((self.horizontalScrollBar(), by.x()), (self.verticalScrollBar(), by.y())):
            bar.setValue(bar.value() + round(step))

    def _image(self, page: int) -> QImage:
        size = self._size * self.devicePixelRatioF()
        if max(size.width(), size.height()) > MOST_PIXELS:
            size.scale(MOST_PIXELS, MOST_PIXELS, Qt.AspectRatioMode.KeepAspectRatio)
        kept = self._images.get(page)
        return kept if kept is not None and kept.size() == size else self._document.render(page, size)

    def scrollContentsBy(self, across: int, down: int) -> None:
        self.viewport().update()
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        view, top = self.viewport().rect(), self.verticalScrollBar().value()
        in_sight = range(top // self._pitch, min(self.pages, (top + view.height()) // self._pitch + 1))
        self._images = {page: self._image(page) for page in in_sight}
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours().strip))
            painter.drawRoundedRect(view, 10, 10)
            for page, image in self._images.items():
                area = self._area(page)
                painter.fillRect(area.adjusted(-1, -1, 1, 1), QColor(colours().edge))
                painter.fillRect(area, Qt.GlobalColor.white)  # A page is rendered on a clear ground.
                painter.drawImage(area, image)
            if not self.pages:
                painter.setPen(QColor(colours().muted))
                painter.setFont(font(16))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(view.adjusted(40, 20, -40, -20), flags, self.message)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(event.angleDelta().y() / 120, event.position())
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if steps := {Qt.Key.Key_Plus.value: 1, Qt.Key.Key_Equal.value: 1, Qt.Key.Key_Minus.value: -1}.get(event.key()):
            self.zoom_by(steps)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self._scroll(self._grip - event.position())
            self._grip = event.position()
