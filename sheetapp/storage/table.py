"""A character's fight and pinned moves, kept outside its file so that they never mark it as changed."""

from pydantic import Field

from sheetapp.rules.model import Model
from sheetapp.sheet.fight import Fight
from sheetapp.storage.records import keep, kept_for, recall


class AtTheTable(Model):
    format: int = 1
    fight: Fight = Field(default_factory=Fight)
    pinned: tuple[str, ...] = ()
    """Favourite moves."""


def load_table(character_id: str) -> tuple[AtTheTable, str | None]:
    """With a notice if the file is damaged."""
    return recall(AtTheTable, kept_for(character_id) / "table.json")


def keep_table(character_id: str, table: AtTheTable) -> None:
    keep(table, kept_for(character_id) / "table.json")
