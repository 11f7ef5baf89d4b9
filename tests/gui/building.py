"""What a player does on the Build screen, and what they see there."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest


def editor(build, field):
    return next(panel.form.editors[field] for panel in build.fields if field in panel.form.editors)


def column(build, heading):
    """Return the place of the column that has this heading, whether or not the table is sorted by it."""
    model = build.manoeuvres.table.model()
    shown = [model.headerData(place, Qt.Orientation.Horizontal) for place in range(model.columnCount())]
    return [each.rstrip(" ↑↓") for each in shown].index(heading.upper())


def rows(build):
    """Return each move's origin, roll, effect and cost, by its name. Each game has its own last three headings."""
    model, name = build.manoeuvres.table.model(), column(build, "Manoeuvre")
    places = [column(build, heading) for heading in ("From", *build.document.book.game.columns)]
    return {
        model.index(row, name).data(): [model.index(row, place).data() for place in places]
        for row in range(model.rowCount())
    }


def click_row(build, name, x=120):
    table, place = build.manoeuvres.table, list(rows(build)).index(name)
    table.scrollTo(table.model().index(place, 0))
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(x, table.rowViewportPosition(place) + 12))
