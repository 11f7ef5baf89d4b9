"""Workings and rules as rich text. Everything that comes from a user or a pack goes through `escaped`."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from sheetapp.gui.theme import colours, scaled, theme
from sheetapp.gui.widgets.basics import escaped
from sheetapp.rules.value import DAGGER
from sheetapp.sheet.face import Line
from sheetapp.sheet.move import Move
from sheetapp.sheet.sheet import Sheet
from sheetapp.sheet.working import Row, Working


class Prose(QLabel):
    """It is given a way to write its text, so that it can write it again in a new theme."""

    def __init__(self, write: Callable[[], str] = str) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._height = 0
        theme().changed.connect(self._write_again)
        self.write(write)

    def write(self, write: Callable[[], str]) -> None:
        self._write = write
        self._write_again()

    def _write_again(self) -> None:
        if (markup := self._write()) != self.text():
            self.setText(markup)
            self._fit()

    def _fit(self) -> None:
        """A label sets its text afresh for each width that a layout tries. Here it is set once, for the width it has."""
        if (height := max(0, self.heightForWidth(self.width()))) != self._height:
            self._height = height
            self.updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit()

    def hasHeightForWidth(self) -> bool:
        return False

    def sizeHint(self) -> QSize:
        return QSize(0, self._height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


def muted(text: object, size: int = 14) -> str:
    return f'<span style="color:{colours().muted}; font-size:{scaled(size)}px">{escaped(text)}</span>'


def large(markup: str, size: int) -> str:
    return f'<span style="font-size:{scaled(size)}px; font-weight:900">{markup}</span>'


def paragraph(markup: str, above: int = 6) -> str:
    return f'<p style="margin-top:{above}px; margin-bottom:0">{markup}</p>'


def grid(rows: Iterable[tuple[str, str]], figures: bool = False) -> str:
    """Two columns of markup: a label beside its text or, with `figures`, a text with a figure at the right."""
    first = "" if figures else "white-space:pre; padding-right:12px;"
    second = (
        'align="right" style="white-space:pre; padding:3px 0 3px 8px"'
        if figures
        else 'width="100%" style="padding:3px 0"'
    )
    cells = "".join(f'<tr><td style="padding:3px 0; {first}">{a}</td><td {second}>{b}</td></tr>' for a, b in rows)
    return f'<table width="100%" cellspacing="0">{cells}</table>' if cells else ""


def _term(row: Row) -> tuple[str, str]:
    if row.counted:
        return escaped(row.label), escaped(row.amount)
    return muted(row.label), f"<s>{muted(row.amount)}</s>"


def rulings_markup(sheet: Sheet, rulings: Iterable[str | None]) -> str:
    named = dict.fromkeys(filter(None, rulings))
    return "".join(paragraph(muted(f"{DAGGER} {sheet.explain_ruling(ruling)}", 12), 3) for ruling in named)


def _titled(working: Working) -> str:
    title = grid([(f"<b>{escaped(working.name)}</b>", f"<b>{escaped(working.total)}</b>")], figures=True)
    first, *others = working.rows or [Row("", working.total)]
    # A total with one plain term behind it explains itself.
    if not others and not first.ruling and first.amount == working.total:
        return title
    return title + grid(
        ((f'<div style="margin-left:10px">{name}</div>', amount) for name, amount in map(_term, working.rows)), True
    )


def working_markup(sheet: Sheet, workings: list[Working], titled: bool = True) -> str:
    tables = (_titled(each) if titled else grid(map(_term, each.rows), figures=True) for each in workings)
    rulings = (row.ruling for working in workings for row in working.rows)
    return ("".join(tables) or muted("Nothing adds to it.")) + rulings_markup(sheet, rulings)


def _line(move: Move, line: Line) -> tuple[str, str]:
    name = f'<b style="color:{colours().accent}">{escaped(line.label)}</b>'
    links = [f'<a href="{each}">{escaped(move.book.manoeuvres[each].name)}</a>' for each in line.links]
    return name, "; ".join(links) or escaped(line.text)


def rules_markup(move: Move, previews: bool = True) -> str:
    """A link's address is the id of the move that it names."""
    face = move.face
    lines = grid(_line(move, line) for line in (*(face.previews if previews else ()), *face.lines))
    note = paragraph(f"<i>{escaped(face.note)}</i>") if face.note else ""
    return lines + paragraph(escaped(face.text)) + note + rulings_markup(move.sheet, face.rulings)
