"""Undo for any frozen value: one command holds the value before and after."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand, QUndoStack

T = TypeVar("T")


class _Change(QUndoCommand, Generic[T]):
    def __init__(self, show: Callable[[T], None], before: T, after: T, text: str, run: object) -> None:
        super().__init__(" ".join(text.split()))
        self.show, self.before, self.after, self.run = show, before, after, run

    def id(self) -> int:
        return -1 if self.run is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Change) or other.run != self.run:
            return False
        self.after = other.after
        self.setObsolete(self.after == self.before)
        return True

    def redo(self) -> None:
        self.show(self.after)

    def undo(self) -> None:
        self.show(self.before)


class History(Generic[T]):
    def __init__(self, parent: QObject, value: T, changed: Callable[[], None]) -> None:
        self.stack = QUndoStack(parent)
        self.value = value
        self.before = value
        """The value before the last step, a run of typing being one step."""
        self._changed = changed
        self._visit = 0
        self._run: object = None

    def _show(self, value: T) -> None:
        self.value = value
        self._changed()

    def push(self, value: T, text: str, typing: str | None = None) -> None:
        """Steps with the same `typing` merge into one until `end_typing`."""
        if value != self.value:
            run = None if typing is None else (typing, self._visit)
            if run is None or run != self._run:
                self.before = self.value
            self._run = run
            self.stack.push(_Change(self._show, self.value, value, text, run))

    def end_typing(self) -> None:
        self._visit += 1
