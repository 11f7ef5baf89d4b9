"""A character's fight and pinned moves, kept outside its file so that they never mark it as changed."""

from pathlib import Path

from pydantic import Field

from sheetapp.rules.model import Model
from sheetapp.sheet.fight import Fight
from sheetapp.storage.files import stamp
from sheetapp.storage.records import keep, kept_for, recall


class AtTheTable(Model):
    format: int = 1
    fight: Fight = Field(default_factory=Fight)
    pinned: tuple[str, ...] = ()
    """Favourite moves."""


def _path(character_id: str) -> Path:
    return kept_for(character_id) / "table.json"


def table_stamp(character_id: str) -> object:
    """Another whenever any window has kept it, if only in a stand-in for a damaged file. Empty if none has."""
    return {path: stamp(path) for path in kept_for(character_id).glob("table*.json")}


def load_table(character_id: str) -> tuple[AtTheTable, str | None]:
    """With a notice if the file is damaged."""
    return recall(AtTheTable, _path(character_id))


def keep_table(character_id: str, table: AtTheTable) -> None:
    keep(table, _path(character_id))
