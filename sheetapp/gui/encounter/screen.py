"""Puts together the screen on which an encounter is fought, and binds its keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QPushButton, QScrollArea, QVBoxLayout

from sheetapp.gui.encounter.console import Console
from sheetapp.gui.encounter.declaring import declaring_markup, next_to_declare, yet_to_declare
from sheetapp.gui.encounter.document import EncounterDocument
from sheetapp.gui.encounter.keys import ENCOUNTER_KEYS
from sheetapp.gui.encounter.laying_out import layouts_paused
from sheetapp.gui.encounter.log import EncounterLog
from sheetapp.gui.encounter.roster import Roster
from sheetapp.gui.forms import Form
from sheetapp.gui.theme import scaled, theme
from sheetapp.gui.widgets.basics import button, row
from sheetapp.gui.widgets.panel import Well
from sheetapp.gui.widgets.prose import Prose
from sheetapp.gui.widgets.search_screen import SearchScreen


class FightScreen(SearchScreen):
    """Two columns: the roster over the log, and the box over what it would do."""

    add_wanted = Signal()

    def __init__(self, document: EncounterDocument, follow_links: Callable[[], object]) -> None:
        super().__init__()
        form = self.form = Form("encounter_fight", self)
        self.document = document
        self.roster, self.log, self.console = Roster(), EncounterLog(), Console(form, document, follow_links)
        self.declaring = Prose()
        self.declaring.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._declaring_strip = Well(row(self.declaring, button("Declare …", "link", self._begin_declaring)))
        form(QVBoxLayout, "roster_place").addWidget(self._declaring_strip)
        form(QVBoxLayout, "roster_place").addWidget(self.roster, 1)
        form(QVBoxLayout, "left").addWidget(self.log)
        form(QPushButton, "add_first").clicked.connect(self.add_wanted)
        form(QScrollArea, "area").installEventFilter(self)
        self.setFocusProxy(self.console.box)
        self.roster.chosen.connect(self.console.click)
        self.roster.initiative_clicked.connect(self.console.fighter.ask_for_initiative)
        self.console.add_wanted.connect(self.add_wanted)
        self.console.outlined.connect(self.roster.outline)
        document.changed.connect(self.refresh)
        theme().changed.connect(self.refresh)
        self._bind_commands()
        self.refresh()

    def _bind_commands(self) -> None:
        console = self.console
        commands: dict[str, Callable[[], object]] = {
            "next": partial(console.moves.step, 1),
            "previous": partial(console.moves.step, -1),
            "next_target": partial(self._step_target, 1),
            "previous_target": partial(self._step_target, -1),
            "enter": self._enter,
            "apply": console.apply,
            "type": console.type_dice,
            "defence": self._step_defences,
            "soften": lambda: console.attack.soften.click() if console.attack.soften.isVisible() else None,
            "turn": console.next_turn,
            "round": console.next_round,
            "end": console.end,
            "add": self.add_wanted.emit,
            "copy": self.log.copy,
            "clear": console.clear,
        }
        self.bind_keys(ENCOUNTER_KEYS, commands, console.moves.flip)

    def refresh(self) -> None:
        with layouts_paused(self._declaring_strip, self.log):
            self._display_roster_and_log()
        self.console.refresh()

    def _display_roster_and_log(self) -> None:
        fight = self.document.fight
        self.form(QFrame, "empty").setVisible(not fight.sheets)
        self.roster.setVisible(bool(fight.sheets))
        self.roster.display(fight)
        self.log.display(fight.encounter.log)
        if waiting := yet_to_declare(fight):
            self.declaring.write(partial(declaring_markup, waiting))
        self._declaring_strip.setVisible(bool(waiting))
        self.console.box.setPlaceholderText("A move and a target, or NAME: take 5" if fight.round else "NAME: take 5")

    def _begin_declaring(self) -> None:
        if fighter_id := next_to_declare(self.document.fight):
            self.console.type_line(fighter_id, "declare ")

    def _step_target(self, by: int) -> None:
        if ids := self.roster.ids:
            now = next(iter(self.roster.outlined[-1:]), self.roster.turn)
            place = ids.index(now) + by if now in ids else min(0, by)
            self.console.clicked = []
            self.console.click(ids[place % len(ids)])

    def _step_defences(self) -> None:
        for each in list(self.console.attack.defences.values()) if self.console.attack.isVisible() else ():
            each.step()

    def _enter(self) -> None:
        """Roll or apply. In a box that is about neither, only hand the keyboard back."""
        focus, console = self.focusWidget(), self.console
        if isinstance(focus, QPushButton) and not focus.isCheckable():
            focus.click()
        elif isinstance(focus, QLineEdit) and console.fighter.isAncestorOf(focus):
            console.box.setFocus()
        else:
            console.enter()

    def type_in_search(self, text: str) -> None:
        self.console.box.setFocus()
        self.console.box.insert(text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.log.setFixedHeight(max(scaled(80), self.height() * 22 // 100))
