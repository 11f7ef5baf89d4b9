"""What an open character and an open pack both do when another program touches their file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QUndoStack

from sheetapp.gui.widgets.notice import Notices
from sheetapp.storage.files import digest_on_disk


def answer_outside_change(
    path: Path, on_disk: str | None, what: str, stack: QUndoStack, notices: Notices, reload: Callable[[], object]
) -> None:
    """`on_disk` is the file's digest as it was last read or written. It is reloaded only if nothing would be lost."""
    found = digest_on_disk(path)
    if found is None:
        stack.resetClean()
        notices.post("disk", [f"{path} has been moved or deleted. Save to keep this {what}."])
    elif found != on_disk and stack.isClean():
        reload()
    elif found != on_disk:
        told = [f"{path.name} was changed by another program, and you have changes of your own here."]
        notices.post("disk", told, {"Load that version": reload, "Keep mine": lambda: None})
