"""What the window needs of anything in a tab."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget

from sheetapp.storage.settings import OpenTab


class Page(QWidget):
    retitled = Signal()
    """Its title, its unsaved mark or its undo stack is another."""

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def unsaved(self) -> bool:
        return False

    @property
    def tab(self) -> OpenTab | None:
        """What brings it back at the next start, if anything can."""
        return None

    @property
    def undo_stack(self) -> QUndoStack | None:
        return None

    def save(self) -> bool:
        """Whether it was saved. It tells the user why not."""
        return True

    def save_as(self) -> bool:
        return self.save()

    def find_move(self) -> None:
        """Puts the cursor in its search."""

    def look_at_disk(self) -> None:
        """Called every second or so, to notice what other programs have changed."""

    def end_typing(self) -> None:
        """The focus has moved, so the next keystroke starts a new step to undo."""

    def stop(self) -> None:
        """It is about to close."""
