"""From a key or a click to the end of the repaint, in the real window."""

from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from sheetapp.cli import tune
from sheetapp.gui.application import make_window
from sheetapp.gui.widgets.editors import Typed
from sheetapp.storage.characters import examples, save_character
from sheetapp.storage.packs import install_pack
from tests.benchmarks.measuring import timed, within
from tests.benchmarks.packs import knowing_a_pack


def _frames(steps):
    def painted(step):
        step()
        # The second turn paints whatever the first one laid out.
        QApplication.processEvents()
        QApplication.processEvents()

    QTest.qWait(200)
    return median(timed(lambda step=step: painted(step)) for step in steps)


def _edits(page):
    """Each score of the first panels in turn goes up and down."""
    panels = page.screen_named("build").fields[:2]
    scores = [
        each for panel in panels for each in panel.form.editors.values() if isinstance(each, Typed) and each.steps
    ]
    for editor in islice(cycle(scores), 20):
        editor.setFocus()
        QApplication.processEvents()
        yield from (
            lambda editor=editor, key=key: QTest.keyClick(editor, key) for key in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        )


def _keystrokes(search):
    for query in ("roundhouse", "kick", "tiger 12", "elbow", "crane claw", "knife hand"):
        search.selectAll()
        yield from (lambda letter=letter: QTest.keyClick(search, letter) for letter in query)


def _scrolling(table):
    bar = table.verticalScrollBar()
    return (lambda: bar.setValue(bar.value() + 96) for _ in range(60))


def measure():
    tune()
    _application = QApplication.instance() or QApplication([])
    window = make_window()
    window.resize(1280, 820)
    window.show()
    window.activateWindow()
    for path in examples():
        window.open_example(path)
        yield within(f"An edit on Build, {window.page.title}", _frames(_edits(window.page)))
    with TemporaryDirectory() as name:
        for count in (200, 2000):
            save_character(character := knowing_a_pack(count, Path(name)), path := Path(name) / f"{count}.json")
            window.open_files([path])
            scrolled = _frames(_scrolling(window.page.screen_named("build").manoeuvres.table))
            window.page.find_move()
            play = window.page.play
            yield within(
                f"A keystroke in the search, {count} more known moves", _frames(_keystrokes(play.finder.search))
            )
            play.finder.search.setText("karate kick")
            yield within(f"A flipped switch, {count} more known moves", _frames([play.once.chips["power"].click] * 40))
            yield within(f"A turn of the wheel on Build, {count} more known moves", scrolled)
        install_pack(Path(character.packs[0].path))
        window.show_library()
        yield within(
            "A keystroke in the Library's search, 2000 more moves", _frames(_keystrokes(window.page.entries.search))
        )
    for page in window.characters:
        page.document.history.stack.setClean()
    window.close()
