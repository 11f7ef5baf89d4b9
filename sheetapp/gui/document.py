"""An open character: its history, its file and its sheet."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from sheetapp.character.character import Character
from sheetapp.gui.history import History
from sheetapp.rules.rulebook import Rulebook
from sheetapp.sheet.sheet import Sheet, derive
from sheetapp.storage.characters import save_character
from sheetapp.storage.files import digest, digest_on_disk
from sheetapp.storage.memory import remember_figures
from sheetapp.storage.packs import system_for


class Document(QObject):
    changed = Signal()
    """There is a new `sheet`."""
    edited = Signal()
    """After `changed`, when the cause was a new edit and not an undo, a redo or a pack."""
    saved = Signal()
    glanced = Signal()
    """The window has looked at the disk: a pack may have been installed."""

    def __init__(self, character: Character, path: Path | None = None, on_disk: str | None = None) -> None:
        super().__init__()
        self.path = path
        self.on_disk = on_disk
        """A digest of the file as it was last read or written."""
        self.example: str | None = None
        """The name of the shipped file that it was opened from, until it has a file of its own."""
        self.creature = False
        """A GM's look-up, which has no file and is not missed when it closes, unless more has been made of it."""
        self.fighting = False
        self._first = character
        self.history = History(self, character, self._derive)
        self._packs = character.packs
        self.system = system_for(character, path)
        self.sheet: Sheet = derive(self.system, character)

    @property
    def character(self) -> Character:
        return self.history.value

    @property
    def book(self) -> Rulebook:
        """Without the character's own moves and weapons, as the edits want it."""
        return self.system.book

    @property
    def unsaved(self) -> bool:
        if self.creature:
            typed = {
                each: setting for each, setting in self.character.fields.items() if each in self.book.game.quick_fields
            }
            return self.fighting or self.character.stored() != self._first.changed(fields=typed).stored()
        return not self.history.stack.isClean()

    def _derive(self) -> None:
        if self.character.packs != self._packs:
            self._packs = self.character.packs
            self.system = system_for(self.character, self.path)
        self.sheet = derive(self.system, self.character)
        self.changed.emit()

    def edit(self, text: str, change: Callable[[Character, Rulebook], Character], typing: str | None = None) -> None:
        """`text` follows "Undo". The change may refuse, and then nothing has happened."""
        self.history.push(change(self.character, self.book), text, typing)
        self.edited.emit()

    def reload_packs(self) -> bool:
        """Whether the rules are now others."""
        system = system_for(self.character, self.path)
        if (system.book, system.notices) == (self.book, self.system.notices):
            return False
        self.system = system
        self._derive()
        return True

    def changed_on_disk(self) -> bool:
        return self.path is not None and digest_on_disk(self.path) not in (None, self.on_disk)

    def save(self, path: Path) -> None:
        """If it refuses, the file is as it was and the document is still unsaved."""
        self.on_disk = digest(save_character(self.character, path))
        self.path, self.example, self.creature = path, None, False
        self.history.stack.setClean()
        remember_figures(self.sheet)
        self.saved.emit()
