"""Run by an installed copy's Python, outside the checkout: it prints cards and opens every screen."""

import subprocess
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

import sheetapp
from sheetapp.gui.application import make_window
from sheetapp.storage.characters import examples

assert Path(sheetapp.__file__).is_relative_to(sys.prefix), "this is not the installed copy"
command = Path(sys.executable).with_name("sheetapp")
subprocess.run([command, "cards", *examples(), "-o", "cards.pdf"], check=True)
assert b"Lato" in Path("cards.pdf").read_bytes()

faults: list[BaseException] = []
sys.excepthook = lambda _kind, error, _trace: faults.append(error)
application = QApplication([])
window = make_window(examples()[:1])
window.show()
for screen in ("build", "play", "cards"):
    window.characters[0].show_screen(screen)
    application.processEvents()
window.show_library()
application.processEvents()
closed = window.close()
sys.excepthook = sys.__excepthook__
assert closed and not faults, faults
print("The installed wheel prints cards and opens every screen.")
