"""What a GM does to a pack as a whole entry at a time. Each returns a new draft, or refuses with the cause."""

from sheetapp.problems import BadInput
from sheetapp.rules.content import Manoeuvre, Training
from sheetapp.rules.declarations import Entry, fresh_id
from sheetapp.rules.pack import FORMAT
from sheetapp.rules.rulebook import Rulebook
from sheetapp.storage.draft import Draft, Raw
from sheetapp.storage.toml_text import lines_of

_NOT_COPIED = ("replaces", "extends", "sample")


def named(name: str) -> str:
    if not name.strip():
        raise BadInput("it needs a name.")
    return " ".join(name.split())


def new_pack_text(pack_id: str, name: str, system: str) -> str:
    return lines_of({"format": FORMAT, "id": pack_id, "name": named(name), "system": system})


def as_raw(entry: Entry) -> Raw:
    return entry.model_dump(mode="json", exclude_unset=True, exclude_none=True)


def blank(book: Rulebook, section: str) -> Raw:
    """The least that makes a working entry."""
    match section:
        case "manoeuvres":
            first = {"kind": next(iter(book.kinds), None), "roll": next(iter(book.rolls), None)}
            return {key: value for key, value in first.items() if value}
        case "tables":
            return {"rows": {}}
        case "rulings":
            return {"help": ""}
    return {}


def copy_of(book: Rulebook, section: str, entry_id: str) -> Raw:
    """To stand beside the original, which keeps its aliases so that a search for one still finds one move."""
    raw = as_raw(book.section(section)[entry_id])
    if section == "manoeuvres":
        # Some rules name a move by its id. With that as a tag, they hold for the copy too.
        raw["tags"] = list(dict.fromkeys([*raw.get("tags", ()), entry_id]))
    return {key: value for key, value in raw.items() if key not in (*_NOT_COPIED, "aliases")}


def add_entry(draft: Draft, section: str, name: str, start: Raw) -> tuple[Draft, str]:
    """With the new entry's id."""
    written = draft.raw.get(section)
    taken = {*draft.book.section(section), *(written if isinstance(written, dict) else ())}
    if section == "manoeuvres":
        # Wherever moves are named, a bare word that is also a kind or a tag would mean both.
        taken.update(*(move.labels for move in draft.book.moves.values()), draft.book.kinds)
    entry_id = fresh_id(named(name), taken, section.removesuffix("s"))
    return draft.put((section, entry_id), {"name": "", **start} | {"name": named(name)}), entry_id


def replace_entry(draft: Draft, section: str, entry_id: str) -> Draft:
    raw = as_raw(draft.book.section(section)[entry_id])
    kept = {key: value for key, value in raw.items() if key not in _NOT_COPIED}
    return draft.put((section, entry_id), {"name": raw["name"], "replaces": True, **kept})


def extend_table(draft: Draft, table_id: str) -> Draft:
    return draft.put(("tables", table_id), {"name": draft.book.tables[table_id].name, "extends": True, "rows": {}})


def settle(draft: Draft, ruling: str, choice: str | None) -> Draft:
    """None leaves the ruling to each character."""
    campaign = {each: chosen for each, chosen in {**draft.pack.campaign, ruling: choice}.items() if chosen}
    return draft.put(("campaign",), campaign or None)


def _unlisted(entry: Entry, move: str) -> Raw:
    """The keys of an entry that list a move, without that move."""
    if isinstance(entry, Training):
        gained = {str(level): [each for each in moves if each != move] for level, moves in entry.manoeuvres.items()}
        listed = any(move in moves for moves in entry.manoeuvres.values())
        changes = {"manoeuvres": {level: moves for level, moves in gained.items() if moves}} if listed else {}
        needed = {each: level for each, level in entry.requires.items() if each != move}
        return changes | ({"requires": needed} if move in entry.requires else {})
    assert isinstance(entry, Manoeuvre)
    links = {"opens": entry.opens, "follows": entry.follows}
    return {key: [each for each in moves if each != move] for key, moves in links.items() if move in moves}


def remove_entry(draft: Draft, section: str, entry_id: str) -> Draft:
    """A manoeuvre leaves the lists that it is on. Anything else that rests on the entry stands in the way."""
    after = draft.put((section, entry_id), None)
    if entry_id not in after.book.section(section):
        if section == "rulings" and entry_id in after.pack.campaign:
            after = settle(after, entry_id, None)
        for holders in ("styles", "skills", "manoeuvres") if section == "manoeuvres" else ():
            for holder, entry in getattr(after.pack, holders).items():
                if changes := _unlisted(entry, entry_id):
                    raw = after.raw[holders][holder] | changes
                    after = after.put((holders, holder), {k: v for k, v in raw.items() if v or k not in changes})
    if new := [fault for fault in after.faults if fault not in draft.faults]:
        needs = (fault.removeprefix(f"{draft.file}: ").partition(": there is no")[0] for fault in new)
        name = draft.book.section(section)[entry_id].name
        raise BadInput(f"{name} is still needed. Change these first:", *needs)
    return after
