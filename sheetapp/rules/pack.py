"""One TOML file of rules. Shipped content and a GM's house rules are both packs."""

import tomllib
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from sheetapp.problems import BadInput
from sheetapp.rules.content import Manoeuvre, RollShape, Training, Weapon
from sheetapp.rules.declarations import (
    Counter,
    Field,
    Game,
    Kind,
    Passage,
    Preview,
    Ruling,
    SituationField,
    Stat,
    Table,
    Unit,
)
from sheetapp.rules.model import Choice, Id, Model, Name, Text, faults, place_of
from sheetapp.rules.modifier import Modifier

FORMAT = 1
MOST_ENTRIES = 10_000


class Sections(Model):
    """The tables of entries by id, which merge across packs."""

    fields: dict[Id, Field] = {}
    situation: dict[Id, SituationField] = {}
    weapon_traits: dict[Id, Field] = {}
    manoeuvre_traits: dict[Id, Field] = {}
    stats: dict[Id, Stat] = {}
    values: dict[Id, Stat] = {}
    flags: dict[Id, Passage] = {}
    units: dict[Id, Unit] = {}
    kinds: dict[Id, Kind] = {}
    rulings: dict[Id, Ruling] = {}
    tables: dict[Id, Table] = {}
    counters: dict[Id, Counter] = {}
    previews: dict[Id, Preview] = {}
    general_rules: dict[Id, Passage] = {}
    rolls: dict[Id, RollShape] = {}
    manoeuvres: dict[Id, Manoeuvre] = {}
    styles: dict[Id, Training] = {}
    skills: dict[Id, Training] = {}
    weapons: dict[Id, Weapon] = {}


SECTIONS = tuple(Sections.model_fields)


class Pack(Sections):
    format: int
    id: Id
    name: Name
    system: Name
    about: Text = ""
    game: Game | None = None
    modifiers: tuple[Modifier, ...] = ()
    """For every character."""
    campaign: dict[Id, Choice] = {}
    """The choice for each ruling that the campaign settles."""


@dataclass(frozen=True, slots=True, eq=False)
class PackFile:
    """Compared by identity, so that rulebooks can be cached by their packs."""

    file: str
    """What to call it in a message."""
    pack: Pack
    broken: tuple[str, ...] = ()
    """Faults in entries that had to be emptied or left out so that the rest could be checked too."""


def check_format(found: object, newest: int, what: str) -> None:
    if isinstance(found, bool) or not isinstance(found, int) or found < 1:
        raise BadInput(f"this is not a sheetapp {what}: it has no format number (format = {newest}).")
    if found > newest:
        raise BadInput(f"this {what} is in format {found}, and this sheetapp reads up to {newest}. Update sheetapp.")


def _without(raw: dict[str, Any], path: tuple[str | int, ...]) -> None:
    """Drops the faulty key of an entry, or the whole entry where it cannot stand without that key."""
    section = raw.get(str(path[0]))
    if not isinstance(section, dict) or len(path) == 1:
        raw.pop(str(path[0]), None)
    elif len(path) > 2 and isinstance(entry := section.get(path[1]), dict) and path[2] in entry:
        del entry[path[2]]
    elif path[2:] == ("name",) and path[1] in section:
        section[path[1]]["name"] = path[1]
    else:
        section.pop(path[1], None)


def read_pack(text: str, file: str) -> PackFile:
    """Checks the pack's form. What it refers to is checked when it joins a rulebook."""
    try:
        raw = tomllib.loads(text)
        check_format(raw.get("format"), FORMAT, "pack")
    except (tomllib.TOMLDecodeError, ValueError) as error:
        raise BadInput(f"{file}: this is not valid TOML: {error}.") from None
    except RecursionError:
        raise BadInput(f"{file}: its lists or tables are nested too deeply.") from None
    except BadInput as error:
        raise error.at(file) from None
    if sum(len(part) for part in raw.values() if isinstance(part, dict | list)) > MOST_ENTRIES:
        raise BadInput(f"{file}: the limit is {MOST_ENTRIES:,} entries in a pack.")
    broken: dict[tuple[str | int, ...], str] = {}
    for _ in range(4):
        try:
            pack = Pack.model_validate(raw)
        except ValidationError as error:
            found = faults(error, raw)
            broken = {**broken, **found, **broken}
            for path in found:
                _without(raw, path)
        else:
            return PackFile(file, pack, _lines(file, broken))
    raise BadInput(*_lines(file, broken))


def _lines(file: str, broken: dict[tuple[str | int, ...], str]) -> tuple[str, ...]:
    return tuple(f"{file}: {place_of(path)}: {cause}" for path, cause in broken.items())
