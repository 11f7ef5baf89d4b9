"""Merges packs into a rulebook, and finds the clashes between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from typing import Any

from sheetapp.problems import quoted
from sheetapp.rules.content import RollShape
from sheetapp.rules.declarations import Counter, Entry, Table
from sheetapp.rules.inheritance import Inherited, lineage
from sheetapp.rules.modifier import Modifier
from sheetapp.rules.pack import SECTIONS, PackFile
from sheetapp.rules.rulebook import Rulebook

MOST_COMPARED = 20
_NAME_SPACES = {
    "fields": "field",
    "situation": "situation",
    "stats": "stat",
    "flags": "flag",
    "weapon_traits": "(?:weapon|off_hand|worn|held|carried)",
}


def merge(packs: Sequence[PackFile], earlier: Rulebook | None = None) -> tuple[Rulebook, tuple[str, ...]]:
    """Return the rulebook and any clashes between its packs. The first pack is the system's own, and has `game`.

    A user's pack may be older than a shipped entry that has the same id. Its own entry then wins, with no clash.
    """
    game = packs[0].pack.game
    assert game is not None
    sections: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
    origins: dict[tuple[str, str], PackFile] = {}
    later = _later_entries(packs)
    own = (
        (section, each)
        for file in packs
        if not file.shipped
        for section in SECTIONS
        for each in getattr(file.pack, section).items()
    )
    taken = later.intersection((section, key) for section, (key, entry) in own if not _amends(entry))
    packs = [_without_rules_for(taken, each) for each in packs]
    clashes = [clash for each in packs for clash in _lay_over(sections, origins, each, later)]
    clashes += _disagreements(packs)
    book = Rulebook(packs[0].pack.system, game, tuple(packs), origins, **sections)
    return replace(book, reused_moves=_unchanged_moves(book, earlier)) if earlier else book, tuple(clashes)


def _disagreements(packs: Sequence[PackFile]) -> Iterator[str]:
    for first, second in combinations(packs, 2):
        if first.pack.id == second.pack.id:
            yield f"{second.file}: id: {first.file} has this id too. Give one of them another."
        for ruling, choice in second.pack.campaign.items():
            if (other := first.pack.campaign.get(ruling, choice)) != choice:
                yield f"{second.file}: campaign.{ruling}: {first.file} rules {quoted(other)}. Only one pack may decide."


def _amends(entry: Entry) -> bool:
    return entry.replaces or (isinstance(entry, Table) and entry.extends)


def _near_misses(
    sections: dict[str, dict[str, Any]], pack_file: PackFile, later: set[tuple[str, str]]
) -> Iterator[str]:
    """Yield a fault for each entry that amends an id which is absent, but close to one that is there.

    Amending an absent entry is allowed, since a pack may be used without the one that it amends. A misspelt id, though,
    would leave the old numbers in force without a word.
    """
    amends = (
        (section, entry_id, "replace" if entry.replaces else "extend")
        for section, entries in sections.items()
        for entry_id, entry in getattr(pack_file.pack, section).items()
        if entry_id not in entries and _amends(entry)
    )
    for section, entry_id, verb in islice(amends, MOST_COMPARED):
        from difflib import get_close_matches

        known = [each for each in sections[section] if (section, each) not in later]
        for meant in get_close_matches(entry_id, known, n=1, cutoff=0.8):
            yield f'{pack_file.file}: {section}.{entry_id}: there is no such entry to {verb}. Did you mean "{meant}"?'


def _lay_over(
    sections: dict[str, dict[str, Any]],
    origins: dict[tuple[str, str], PackFile],
    pack_file: PackFile,
    later: set[tuple[str, str]],
) -> Iterator[str]:
    """Add a pack's entries to the sections, and yield a fault for each that clashes."""
    yield from _near_misses(sections, pack_file, later)
    for section, entries in sections.items():
        for entry_id, entry in getattr(pack_file.pack, section).items():
            place, earlier = f"{pack_file.file}: {section}.{entry_id}", entries.get(entry_id)
            if (section, entry_id) in later and not _amends(entry) and earlier and origins[section, entry_id].shipped:
                earlier = None
            if isinstance(entry, Table) and entry.extends:
                if earlier is not None:
                    entry = _extended(earlier, entry)
            elif earlier is not None and not entry.replaces:
                other = origins[section, entry_id].file
                yield f"{place}: {other} has this id too. Rename it, or add replaces = true to take its place."
            elif earlier is not None and earlier.replaces:
                yield f"{place}: {origins[section, entry_id].file} replaces this entry too. Only one pack may."
            if isinstance(entry, Counter) and earlier is not None:
                entry = _in_role_of(earlier, entry)
            if isinstance(entry, RollShape) and earlier is not None:
                entry = _with_later_values(earlier, entry, later)
            entries[entry_id] = entry
            origins[section, entry_id] = pack_file


def _in_role_of(earlier: Counter, counter: Counter) -> Counter:
    """Give a counter the part that the one it replaces plays in a fight, unless it names its own."""
    if "role" in counter.model_fields_set:
        return counter
    kept = {key: getattr(earlier, key) for key in ("role", "owed", "aliases") if key not in counter.model_fields_set}
    return counter.model_copy(update=kept | ({"lasts": earlier.lasts} if counter.lasts == "fight" else {}))


def _with_later_values(earlier: RollShape, roll: RollShape, later: set[tuple[str, str]]) -> RollShape:
    """Give a roll the values of the one that it replaces which an older pack could not have known of."""
    kept = {key: formula for key, formula in earlier.values.items() if ("values", key) in later}
    return roll.model_copy(update={"values": kept | roll.values}) if kept else roll


def _extended(table: Table, more: Table) -> Table:
    last = more.last if table.last is None else max(table.last, more.last or 0, *map(int, more.rows))
    return table.model_copy(update={"rows": table.rows | more.rows, "last": last})


def _unchanged_moves(book: Rulebook, earlier: Rulebook) -> dict[str, Inherited]:
    """Return the earlier rulebook's moves that an edit has left alone."""

    def unchanged(move_id: str) -> bool:
        line = lineage(move_id, book.manoeuvres)
        same = all(book.manoeuvres[each] is earlier.manoeuvres.get(each) for each in line)
        return same and line == lineage(move_id, earlier.manoeuvres)

    if (book.rolls, book.kinds) != (earlier.rolls, earlier.kinds):
        return {}
    return {move_id: earlier.moves[move_id] for move_id in filter(unchanged, book.manoeuvres)}


def _later_entries(packs: Sequence[PackFile]) -> set[tuple[str, str]]:
    """Return the section and id of each shipped entry that the first release did not have."""
    reserved = next((each.pack.reserved for each in packs if each.shipped and each.pack.reserved), None)
    if reserved is None or all(each.shipped for each in packs):
        return set()
    shipped = {
        (section, each)
        for file in packs
        if file.shipped
        for section in SECTIONS
        for each in getattr(file.pack, section)
    }
    return shipped - {(section, each) for section, ids in reserved.items() for each in ids.split()}


def _without_rules_for(taken: set[tuple[str, str]], shipped: PackFile) -> PackFile:
    """Turn off a shipped pack's rules that name entries whose ids a user's pack has taken for something else."""
    names = [rf"\b{_NAME_SPACES[section]}\.{each}\b" for section, each in taken if section in _NAME_SPACES]
    if not names or not shipped.shipped:
        return shipped

    def kept(modifiers: Sequence[Modifier]) -> tuple[Modifier, ...]:
        texts = ((each, " ".join([each.to, str(each.quantity), *each.when])) for each in modifiers)
        return tuple(each for each, text in texts if not re.search("|".join(names), text))

    changes: dict[str, Any] = {"modifiers": kept(shipped.pack.modifiers)}
    for section in ("rolls", "manoeuvres", "styles", "skills", "weapons", "qualities"):
        entries = getattr(shipped.pack, section).items()
        changes[section] = {key: each.model_copy(update={"modifiers": kept(each.modifiers)}) for key, each in entries}
    for key, move in changes["manoeuvres"].items():
        if re.search("|".join(names), " ".join(move.known_when)):
            changes["manoeuvres"][key] = move.model_copy(update={"everyone": False})
    return replace(shipped, pack=shipped.pack.model_copy(update=changes))
