"""Tab goes through a screen in reading order, however its panels were made or moved."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


def _in_layout(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if (widget := item.widget()) is not None:
            yield from in_reading_order(widget)
        elif (inner := item.layout()) is not None:
            yield from _in_layout(inner)


def in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    if widget.isHidden():
        return
    if isinstance(widget, QScrollArea) and (content := widget.widget()):
        yield from in_reading_order(content)
    elif widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value:
        yield widget
    elif (layout := widget.layout()) is not None:
        yield from _in_layout(layout)


def follow_layout(screen: QWidget) -> None:
    for first, second in pairwise(in_reading_order(screen)):
        QWidget.setTabOrder(first, second)
