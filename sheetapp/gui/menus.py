"""Connects the menus of ui/window.ui to the window and to the page that is in front."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QUndoGroup
from PySide6.QtWidgets import QMenu

from sheetapp.gui.character_page import SCREENS, CharacterPage
from sheetapp.gui.page import Page
from sheetapp.gui.theme import apply_theme, theme
from sheetapp.gui.widgets.basics import Options, caption, fill_on_show
from sheetapp.storage.characters import examples, versions
from sheetapp.storage.settings import recents, remember
from sheetapp.systems import game_of, system_ids

if TYPE_CHECKING:
    from sheetapp.gui.window import Window

THEMES = {"desktop": "Follow the desktop", "light": "Light", "dark": "Dark"}
TEXT_SIZES = {100: "Ordinary", 115: "Large", 130: "Larger", 150: "Largest"}
_MORE_KEYS = {"redo": ["Ctrl+Y"], "find": ["Ctrl+K"], "next_tab": ["Ctrl+PgDown"], "previous_tab": ["Ctrl+PgUp"]}


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window, self._form = window, window.form
        self._undo = QUndoGroup(window)
        self._for_characters: dict[str, Callable[[CharacterPage], object]] = {
            "duplicate": window.duplicate,
            "export_whole": CharacterPage.export_whole,
            "export_cards": lambda page: self._on_cards(page, printing=False),
            "print_cards": lambda page: self._on_cards(page, printing=True),
            **{f"show_{name}": partial(CharacterPage.show_screen, name=name) for name in SCREENS},
        }
        commands: dict[str, Callable[[], object]] = {
            "new": window.show_start,
            "open": window.choose_files,
            "save": lambda: window.page.save(),
            "save_as": lambda: window.page.save_as(),
            "close_tab": lambda: window.close_page(window.page),
            "quit": window.close,
            "undo": self._undo.undo,
            "redo": self._undo.redo,
            "find": lambda: window.page.find_move(),
            "next_tab": partial(window.turn, 1),
            "previous_tab": partial(window.turn, -1),
            "library": window.show_library,
            "install_pack": window.choose_packs,
            "shortcuts": partial(self._help, "shortcuts"),
            "about": partial(self._help, "about"),
            **{name: partial(self._on_character, command) for name, command in self._for_characters.items()},
        }
        for name, command in commands.items():
            action = self._form(QAction, name)
            action.triggered.connect(lambda _=False, command=command: command())
            action.setShortcuts([action.shortcut(), *map(QKeySequence, _MORE_KEYS.get(name, ()))])
        for name, options in (
            ("new", partial(self._systems, window.new)),
            ("creature", self.creatures),
            ("recent", self._recents),
            ("example", self._examples),
            ("version", self._versions),
        ):
            fill_on_show(self._form(QMenu, f"{name}_menu"), options)
        self._choices("theme_menu", {text: {"theme": each} for each, text in THEMES.items()}, THEMES[theme().choice])
        sizes: dict[str, dict[str, str | int]] = {text: {"text_size": each} for each, text in TEXT_SIZES.items()}
        self._choices("size_menu", sizes, TEXT_SIZES.get(theme().text_size))
        for signal in (self._undo.undoTextChanged, self._undo.redoTextChanged):
            signal.connect(self._word_undo)

    def follow(self, page: Page, closable: bool) -> None:
        stack = page.undo_stack
        if stack is not None:
            self._undo.addStack(stack)
        self._undo.setActiveStack(stack)  # type: ignore[arg-type]
        self._word_undo()
        for name in self._for_characters:
            self._form(QAction, name).setEnabled(isinstance(page, CharacterPage))
        self._form(QMenu, "version_menu").setEnabled(isinstance(page, CharacterPage))
        for name in ("save", "save_as", "close_tab", "find"):
            self._form(QAction, name).setEnabled(closable)

    def stop(self) -> None:
        """The stacks announce their own end, by which time the menus are gone."""
        self._undo.blockSignals(True)

    def _word_undo(self) -> None:
        for name, able, text in (
            ("undo", self._undo.canUndo(), self._undo.undoText()),
            ("redo", self._undo.canRedo(), self._undo.redoText()),
        ):
            self._form(QAction, name).setEnabled(able)
            self._form(QAction, name).setText(f"&{name.capitalize()} {caption(text)}".strip())

    def _on_character(self, command: Callable[[CharacterPage], object]) -> None:
        if isinstance(page := self._window.page, CharacterPage):
            command(page)

    def _on_cards(self, page: CharacterPage, printing: bool) -> None:
        page.show_screen("cards")
        (page.cards.print_cards if printing else page.cards.export)()

    def _help(self, which: str) -> None:
        from sheetapp.gui.about import show_about, show_shortcuts

        (show_about if which == "about" else show_shortcuts)(self._window)

    def _systems(self, chosen: Callable[[str], object]) -> Options:
        return [(game_of(each).name, partial(chosen, each)) for each in system_ids()]

    def creatures(self) -> Options:
        return self._systems(self._window.look_up_creature)

    def _recents(self) -> Options:
        found: Options = [
            (f"{path.name} ({path.parent.name})", partial(self._window.open_files, [path])) for path in recents()
        ]
        return found or [("Nothing has been opened yet", None)]

    def _examples(self) -> Options:
        from sheetapp.gui.start import described

        return [(", ".join(described(path)), partial(self._window.open_example, path)) for path in examples()]

    def _versions(self) -> Options:
        page = self._window.page
        assert isinstance(page, CharacterPage)

        found: Options = [
            (f"{each.saved.astimezone():%d %b %Y, %H:%M:%S} · {page.gist(each.path)}", partial(page.restore, each.path))
            for each in versions(page.document.character.id)
        ]
        return found or [("A version is kept each time you save", None)]

    def _choices(self, menu: str, options: dict[str, dict[str, str | int]], chosen: str | None) -> None:
        group = QActionGroup(self._window)
        for text, change in options.items():
            action = group.addAction(self._form(QMenu, menu).addAction(text))
            action.setCheckable(True)
            action.setChecked(text == chosen)
            action.triggered.connect(lambda _=False, change=change: _restyle(change))


def _restyle(change: dict[str, str | int]) -> None:
    remember(**change)
    apply_theme(str(change.get("theme", theme().choice)), int(change.get("text_size", theme().text_size)))
