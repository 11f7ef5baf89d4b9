"""Keeps an unsaved pack in the data folder, so that a crash loses at most the last second of it."""

import os
from contextlib import suppress
from pathlib import Path
from time import time_ns

from PySide6.QtCore import QLockFile

from sheetapp.gui.library.open_pack import OpenPack
from sheetapp.problems import BadInput
from sheetapp.rules.model import Model
from sheetapp.storage.draft import read_draft
from sheetapp.storage.records import data_folder, json_bytes, load_record, write_data


class _Unsaved(Model):
    path: str = ""
    on_disk: str | None = None
    text: str = ""


def _locked(file: Path) -> QLockFile | None:
    """A file whose lock can be taken belongs to no running window."""
    lock = QLockFile(str(file.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Rescue:
    def __init__(self) -> None:
        self._file = data_folder() / "unsaved packs" / f"{os.getpid()}-{time_ns()}.json"
        self._lock: QLockFile | None = None
        self._kept: _Unsaved | None = None

    def keep(self, pack: OpenPack | None) -> None:
        """Refuses if it cannot be written."""
        if pack and pack.unsaved:
            unsaved = _Unsaved(path=str(pack.path), on_disk=pack.on_disk, text=pack.draft.text)
            if unsaved != self._kept:
                self._kept = unsaved
                write_data(self._file, json_bytes(unsaved.model_dump()))
                self._lock = self._lock or _locked(self._file)
        elif self._kept:
            with suppress(OSError):
                self._file.unlink()
            if self._lock:
                self._lock.unlock()
            self._lock = self._kept = None

    def recover(self) -> OpenPack | None:
        """One pack that a crashed window left. Any others wait for the next time."""
        for file in sorted(self._file.parent.glob("*.json")):
            if file != self._file and (lock := _locked(file)):
                with suppress(BadInput, OSError):
                    unsaved = load_record(_Unsaved, file)
                    pack = OpenPack(Path(unsaved.path))
                    pack.on_disk = unsaved.on_disk
                    pack.history.push(read_draft(unsaved.text, pack.path.name), "the recovered changes")
                    self.keep(pack)
                    file.unlink()
                    lock.unlock()
                    return pack
                lock.unlock()
        return None
