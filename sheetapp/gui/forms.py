"""Loads the Qt Designer forms in ui/."""

from functools import cache
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Qt
from PySide6.QtUiTools import QUiLoader
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from sheetapp.gui.widgets.basics import as_heading, keep_gutter
from sheetapp.paths import UI

T = TypeVar("T", bound=QObject)


class _Loader(QUiLoader):
    host: QWidget | None = None

    def createWidget(self, kind: str, parent: QWidget | None = None, name: str = "") -> QWidget:
        return self.host if parent is None and self.host else super().createWidget(kind, parent, name)


@cache
def _loader() -> _Loader:
    """With library paths to search, it would load 29 MiB of Designer's plugins."""
    paths = QCoreApplication.libraryPaths()
    QCoreApplication.setLibraryPaths([])
    try:
        return _Loader()
    finally:
        QCoreApplication.setLibraryPaths(paths)


class Form:
    """Builds ui/NAME.ui inside `host`. Call it for a part: `form(QLineEdit, "search")`."""

    def __init__(self, name: str, host: QWidget) -> None:
        loader = _loader()
        loader.host = host
        try:
            loader.load(str(UI / f"{name}.ui"))
        finally:
            loader.host = None
        # Taken now: once other forms are inside this one, a name may no longer be unique.
        self._parts = {part.objectName(): part for part in host.findChildren(QObject)}
        for part in self._parts.values():
            if isinstance(part, QLabel):
                part.setTextFormat(Qt.TextFormat.PlainText)
                if part.property("role") == "heading":
                    as_heading(part)
            elif isinstance(part, QScrollArea):
                keep_gutter(part)

    def __call__(self, kind: type[T], name: str) -> T:
        part = self._parts[name]
        assert isinstance(part, kind), f"{name} is no {kind.__name__}"
        return part
