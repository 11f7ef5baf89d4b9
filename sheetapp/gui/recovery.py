"""Keeps unsaved work in the data folder, so that a crash loses at most the last second of it.

Each running window has a folder and a lock on it. A folder whose lock is stale was left by a crash.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from time import time_ns

from PySide6.QtCore import QLockFile

from sheetapp.character.character import Character
from sheetapp.gui.document import Document
from sheetapp.problems import BadInput
from sheetapp.rules.model import Model
from sheetapp.storage.characters import read_character
from sheetapp.storage.records import data_folder, json_bytes, load_record, write_data


class _Draft(Model):
    path: str | None = None
    on_disk: str | None = None
    character: dict[str, object] = {}


def _locked(folder: Path) -> QLockFile | None:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Recovery:
    def __init__(self) -> None:
        self._root = data_folder() / "unsaved"
        self._folder = self._root / f"{os.getpid()}-{time_ns()}"
        self._lock: QLockFile | None = None
        self._kept: dict[Path, tuple[Character, Path | None]] = {}

    def keep(self, documents: Iterable[Document]) -> None:
        """Afterwards the folder holds just the unsaved ones among these. Refuses if it cannot be written."""
        wanted = {self._folder / f"{id(each)}.json": each for each in documents if each.unsaved}
        for file, document in wanted.items():
            if self._kept.get(file) != (document.character, document.path):
                if self._lock is None:
                    with suppress(OSError):
                        self._folder.mkdir(parents=True, exist_ok=True)
                    self._lock = _locked(self._folder)
                path = document.path and str(document.path)
                draft = {"path": path, "on_disk": document.on_disk, "character": document.character.stored()}
                write_data(file, json_bytes(draft))
                self._kept[file] = document.character, document.path
        for file in self._kept.keys() - wanted.keys():
            del self._kept[file]
            with suppress(OSError):
                file.unlink()

    def finish(self) -> None:
        self.keep(())
        if self._lock:
            self._lock.unlock()
            self._lock = None
        with suppress(OSError):
            self._folder.rmdir()

    def recover(self) -> tuple[list[Document], list[str]]:
        """What crashed windows left, and what is wrong with any of it that cannot be read, which stays where it is."""
        documents: list[Document] = []
        problems: list[str] = []
        for folder in sorted(self._root.glob("*-*")):
            if folder != self._folder and (lock := _locked(folder)):
                for file in sorted(folder.glob("*.json")):
                    try:
                        documents.append(_reopened(file))
                        # Its old copy goes only once there is a new one.
                        self.keep(documents)
                        file.unlink()
                    except (BadInput, OSError) as error:
                        problems.append(f"{error} It is left as it is.")
                lock.unlock()
                with suppress(OSError):
                    folder.rmdir()
        return documents, problems


def _reopened(file: Path) -> Document:
    draft = load_record(_Draft, file)
    try:
        character = read_character(json_bytes(draft.character))
    except BadInput as error:
        raise error.at(file) from None
    document = Document(character, Path(draft.path) if draft.path else None, draft.on_disk)
    document.history.stack.resetClean()
    return document
