"""Puts the Play screen together. It owns this strike's switches, which are kept nowhere."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QScrollArea, QVBoxLayout

from sheetapp.combat.costs import overspending
from sheetapp.combat.fight import Fight
from sheetapp.gui.document import Document
from sheetapp.gui.forms import Form
from sheetapp.gui.play.columns import Columns
from sheetapp.gui.play.creature import CreaturePanel
from sheetapp.gui.play.finder import Finder
from sheetapp.gui.play.keys import PLAY_KEYS
from sheetapp.gui.play.log import LogPanel
from sheetapp.gui.play.pools_panel import PoolsPanel
from sheetapp.gui.play.rolling import Rolling
from sheetapp.gui.play.round import RoundPanel
from sheetapp.gui.play.strike import StrikeView
from sheetapp.gui.play.switches import Switches
from sheetapp.gui.reporting import reports_errors
from sheetapp.gui.theme import theme
from sheetapp.gui.widgets.basics import clear, retire
from sheetapp.gui.widgets.double_clicks import ignore_double_clicks
from sheetapp.gui.widgets.editors import leave_undo_to_the_window, type_into
from sheetapp.gui.widgets.search_screen import SearchScreen
from sheetapp.rules.model import Setting
from sheetapp.rules.rulebook import Rulebook
from sheetapp.sheet.move import Move

if TYPE_CHECKING:
    from sheetapp.gui.play.line_panel import LinePanel


class PlayScreen(SearchScreen):
    """Three columns: the search and the round, the selected move or the typed line, and the pools."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        form = self.form = Form("play", self)
        self.document, self.session = document, document.session
        self.strike: dict[str, Setting] = {}
        self._struck: str | None = None
        self._shown: Move | None = None
        self._book: Rulebook | None = None
        self._line_just_applied = False
        self.finder, self.view = Finder(form, self.session), StrikeView(form)
        self.rolling = Rolling(form, self.session, lambda: self.selected)
        ignore_double_clicks(self.rolling.roll_button, self.rolling.use_button)
        self.setFocusProxy(self.finder.search)
        for editor in (self.finder.search, self.rolling.faces):
            leave_undo_to_the_window(editor)
        for each in self.findChildren(QPushButton):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._line: LinePanel | None = None
        self._columns = Columns(form)
        for side in ("left", "right", "line", "side"):
            form(QScrollArea, side).installEventFilter(self)
        self.session.changed.connect(self.refresh)
        self.finder.chosen.connect(self._another_move)
        self.rolling.finished.connect(self._end_strike)
        self.rolling.step_chosen.connect(self.finder.choose)
        self.view.rules.linkActivated.connect(self.finder.choose)
        form(QPushButton, "pin").clicked.connect(self._pin)
        theme().changed.connect(self._take_theme)
        self._bind_commands()

    def _bind_commands(self) -> None:
        commands: dict[str, Callable[[], object]] = {
            "next": partial(self.finder.step, 1),
            "previous": partial(self.finder.step, -1),
            "roll": self._enter,
            "type": self._type_dice,
            "use": self.rolling.use,
            "copy": self.rolling.copy,
            "pin": self._pin,
            "order": self.finder.by_damage.toggle,
            "round": self.session.advance,
            "end": self.session.end,
            "clear": self._escape,
        }
        self.bind_keys(PLAY_KEYS, commands, self._flip)

    def _take_book(self) -> None:
        book = self._book = self.document.book
        form, self.strike = self.form, {}
        for place in ("once", "foe", "creature", "fight_place", "pools_place"):
            clear(form(QVBoxLayout, place))
        if self._line:
            retire(self._line)
        self._line = None
        once = {each: field for each, field in book.situation.items() if field.lasts == "strike" and not field.foe}
        self.once = Switches(once, book.spellings)
        self.foe = Switches({each: field for each, field in book.situation.items() if field.foe}, book.spellings)
        self.pools = PoolsPanel(self.session)
        self.round, self.log = RoundPanel(self.session, self.pools.additions), LogPanel()
        ignore_double_clicks(self.round.advance)
        self.pools.line_wanted.connect(partial(type_into, self.finder.search))
        self.creature = CreaturePanel(self.document) if self.document.creature else None
        for place, part in (
            ("once", self.once),
            ("foe", self.foe),
            ("fight_place", self.round),
            ("fight_place", self.pools),
            ("fight_place", self.log),
            ("creature", self.creature),
        ):
            if part:
                form(QVBoxLayout, place).addWidget(part)
                part.show()  # Qt would show it only after painting the column without it.
        self._columns.take_panels(self.pools, self.log, self.creature)
        for switches in (self.once, self.foe, self.round.switches):
            switches.switched.connect(self._switch)

    def _take_theme(self) -> None:
        self._book = None
        self.refresh()

    @property
    def selected(self) -> Move | None:
        """Return the selected move, with every switch that is on and matters to it."""
        move = self.session.sheet.move_by_key(self.finder.move_key or "")
        switches = self.finder.switches | self.strike
        return move.with_situation(**switches) if move and switches else move

    @property
    def line(self) -> "LinePanel":
        """Return the panel for a typed line. It is made on first use, since most visits only look a move up."""
        if self._line is None:
            from sheetapp.gui.play.line_panel import LinePanel

            self._line = LinePanel(self.session.dice)
            self._line.retyped.connect(self.finder.search.setText)
            self._line.applied.connect(self._apply_line)
            self._line.cancelled.connect(self._escape)
            self.form(QVBoxLayout, "line_place").insertWidget(0, self._line)
        return self._line

    @reports_errors
    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if self.isVisible():
            if self.document.book is not self._book:
                self._take_book()
            self.finder.find()
            with self._columns.laid_out_once():
                self._display_fight()
                self._display_move()

    def _display_fight(self) -> None:
        """Show all that does not depend on the search, so that a keystroke need not."""
        self.round.display()
        self.pools.display()
        self.log.display(self.session.fight.encounter.log)
        if self.creature:
            self.creature.display(self.document.sheet)
        self.finder.search.setPlaceholderText("Type a move" + ", or take 5" * self.pools.can_be_hurt)
        self._columns.arrange(self.width())

    def _display_line(self) -> None:
        if self.finder.shows_line:
            self.line.display(self.session.fight, self.finder.line_text, self.session.fighter.id)
        elif self._line and not self.finder.is_line:
            self._line.forget()
        if self._line:
            self._line.setVisible(self.finder.shows_line)

    def _apply_line(self, after: Fight, text: str) -> None:
        self.finder.search.setFocus()
        self.finder.set_text_quietly("")  # The step refreshes the screen, and once is enough.
        self.session.push(after, f"“{text.strip()}”")
        if self.finder.is_line:
            self.refresh()
        self._line_just_applied = True

    def _type_dice(self) -> None:
        self.line.type_dice() if self.finder.shows_line else self.rolling.begin_typing()

    def _display(self) -> None:
        with self._columns.laid_out_once():
            self._display_move()

    def _display_move(self) -> None:
        self._line_just_applied = False
        if self.finder.move_key != self._struck:
            self._struck, self.strike = self.finder.move_key, {}
            self.rolling.stop_typing()
            self.rolling.hide_result()
            self.form(QScrollArea, "right").verticalScrollBar().setValue(0)
        move = self._shown = self.selected
        self.finder.display(move)
        self.round.display_switches(
            (move.sheet if move else self.session.sheet).situation, move.switches if move else None
        )
        self._display_line()
        for name, shown in (("right", move is not None), ("line", move is None)):
            self.form(QScrollArea, name).setVisible(shown)
        if move:
            offered = [each for each, field in move.switches.items() if each in move.sheet.situation or not field.minor]
            for switches in (self.once, self.foe):
                switches.display(move.sheet.situation, offered)
            self.form(QLabel, "once_title").setVisible(bool(self.once.offered))
            cautions = overspending(self.session.fighter, move)
            self.view.display(
                move,
                self.session.sheet.move(move.id, move.weapon_id),
                self.session.is_pinned(move),
                cautions,
                bool(self.foe.offered),
            )
            self.rolling.display(move)

    def _another_move(self) -> None:
        self._line_just_applied = False
        # Most keystrokes leave the same move selected, and showing it again took two thirds of their time.
        if self._book and self._shown is not None and self.selected is self._shown:
            self.finder.display(self._shown)
        elif self._book:
            self._display()

    def _switch(self, field_id: str, setting: Setting | None) -> None:
        field = self.document.book.situation[field_id]
        self.rolling.stop_typing()
        self.strike = {each: on for each, on in (self.finder.switches | self.strike).items() if each != field_id}
        self.finder.forget_switches()
        if field.lasts != "strike":
            self.session.switch(field_id, setting)
        elif setting is not None and setting != field.start:
            self.strike[field_id] = setting
        self._display()

    def _flip(self, place: int) -> None:
        if place < len(self.once.offered):
            self.once.chips[self.once.offered[place]].flip()

    def _end_strike(self) -> None:
        self.strike = {}
        self.finder.forget_switches()
        self.finder.begin()
        self._display()

    def _pin(self) -> None:
        if self.finder.move_key:
            self.session.pin(self.finder.move_key)

    def _enter(self) -> None:
        """Roll, or apply the line. In a box that is about neither, only hand the keyboard back to the search."""
        focus, situation = self.focusWidget(), self.document.book.situation
        chips = (self.once.chips | self.foe.chips).items()
        for_strike = any(situation[each].lasts == "strike" and chip.isAncestorOf(focus) for each, chip in chips)
        if isinstance(focus, QPushButton) and focus.property("role") != "chip":
            focus.click()
        elif self.finder.shows_line and (focus is self.finder.search or self.line.isAncestorOf(focus)):
            self.line.apply()
        elif isinstance(focus, QLineEdit) and focus not in (self.finder.search, self.rolling.faces) and not for_strike:
            self.finder.begin()
        elif self._line_just_applied and focus is self.finder.search:
            # Enter was pressed twice. To roll would spend an action and a shot on a move that nobody chose.
            self._line_just_applied = False
        else:
            self.rolling.roll()

    def _escape(self) -> None:
        if self.rolling.typing:
            self.rolling.stop_typing()
        else:
            self.finder.search.clear()
            self._end_strike()

    def type_in_search(self, text: str) -> None:
        self.finder.begin()
        self.finder.search.insert(text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._columns.arrange(self.width())
