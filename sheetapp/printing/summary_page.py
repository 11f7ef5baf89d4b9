"""Prints the one-page sheet: a character's attributes, bonuses, pools and forms, and a row for every move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetapp.combat.fighter import unhurt
from sheetapp.dice import format_dice
from sheetapp.printing.card import SUMMARY_COLOUR, Row, Track, as_printed, footnote, owner_of, stat_tiles
from sheetapp.printing.character_cards import (
    gear_rows,
    lasting_quality_rows,
    lost_moves,
    move_changes,
    quality_rows,
    score_changes,
)
from sheetapp.printing.colours import MUTED
from sheetapp.printing.deck import Deck
from sheetapp.printing.flow import Block, Strip, Typesetter, paginate, with_gap_above
from sheetapp.printing.grids import boxes
from sheetapp.printing.pages import PageFrame, title_blocks
from sheetapp.printing.printout import Printout, Progress
from sheetapp.printing.shapes import Drawing, Group
from sheetapp.printing.shared_rules import as_sentences, rules_of
from sheetapp.printing.sheet_moves import Detail, section_blocks, sections
from sheetapp.printing.tracks import quality_tracks, tracks_of
from sheetapp.printing.wrapping import MIN_SIZE
from sheetapp.rules.value import Value
from sheetapp.sheet.sheet import Sheet
from sheetapp.storage.printing import PrintOptions

_POOLS_ACROSS = 3
_ATTEMPTS: tuple[tuple[Detail, bool, tuple[float, ...]], ...] = (
    ("everything", True, (9, 8.5, 8, 7.5, MIN_SIZE)),
    ("everything", False, (7.5, MIN_SIZE)),
    ("rules", False, (8, 7.5, MIN_SIZE)),
    ("main rules", False, (8, 7.5, MIN_SIZE)),
)
"""How much to say of each move, whether to give the general rules, and the sizes of type to try, the fullest first."""


def _fields(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """Yield the group and the text of each field that is set. A score includes what training adds to it."""
    for field_id, field in sheet.book.fields.items():
        setting, reading = sheet.build.settings[field_id], sheet.lookup(f"field.{field_id}")
        if isinstance(reading, Value):
            if reading.total or field.default != 0:
                yield field.group, f"{field.name} {format_dice(reading.total)}"
        elif setting is True:
            yield field.group, field.name
        elif setting:
            yield field.group, f"{field.name}: {sheet.fill(f'{{field.{field_id}}}').text}"


def _character_rows(sheet: Sheet) -> list[Row]:
    groups: dict[str, list[str]] = {}
    for group, text in _fields(sheet):
        groups.setdefault(group or "Character", []).append(text)
    for label, trainings in (("Styles", sheet.build.styles), ("Skills", sheet.build.skills)):
        groups.setdefault(label, []).extend(
            f"{each.training.name} {each.level}" if each.levelled else each.training.name for each in trainings.values()
        )
    character, weapons = sheet.character, sheet.book.weapons
    held = {character.main_hand: " (in hand)", character.off_hand: " (off hand)", character.worn: " (worn)"}
    held[character.pair] = " (one in each hand)"
    carried = (weapons[each].name + held.get(each, "") for each in character.weapons if each in weapons)
    groups.setdefault("Carries", []).extend(carried)
    # A name is not parted from its number at the end of a line.
    whole = {label: [part.replace(" ", "\u00a0") for part in parts] for label, parts in groups.items() if parts}
    return [Row(label, " · ".join(parts)) for label, parts in whole.items()]


def _switched_rows(sheet: Sheet) -> Iterator[Row]:
    """Yield a paragraph for each quality that is switched on and off, with the figures that it gives."""
    for each in sheet.build.qualities.values():
        if each.quality.switched:
            scores = ", ".join(f"{change.name} {change.after}" for change in score_changes(sheet, each.id))
            moves = [Row(names, ", ".join(filter(None, figures))) for names, *figures in move_changes(sheet, each.id)]
            rows = [*quality_rows(sheet, each.id), Row("With it on", scores), *moves, *lost_moves(sheet, each.id)]
            yield Row(each.quality.name + " (on)" * each.on, as_sentences([row for row in rows if row.text]))


def _tracks(sheet: Sheet) -> Iterator[Track]:
    """Yield the character's pools, and then those of each quality that is off, named for it."""
    yield from tracks_of(unhurt(sheet))
    for each in sheet.build.qualities.values():
        for track in () if each.on else quality_tracks(sheet, each.id):
            yield track._replace(name=": ".join(dict.fromkeys([each.quality.name, track.name])))


def _pool_blocks(tracks: Sequence[Track], setter: Typesetter) -> Iterator[Block]:
    """Set pools side by side."""
    pitch = setter.width / _POOLS_ACROSS
    narrow = replace(setter, width=pitch - 8)
    strips = [strip for track in tracks for strip in paginate([boxes(track, narrow)], 200, 200)]
    for start in range(0, len(strips), _POOLS_ACROSS):
        line = strips[start : start + _POOLS_ACROSS]
        shapes: Drawing = [Group(place * pitch, 0, strip.shapes) for place, strip in enumerate(line)]
        yield Block([Strip(max(strip.height for strip in line), shapes)], setter.gap + 1)


def print_summary_page(deck: Deck, options: PrintOptions, progress: Progress = lambda done, total: None) -> Printout:
    """Make the sheet's PDF on the fewest pages, by shrinking the type and then by saying less of each move."""
    sheet, frame, saving_ink = deck.sheet(), PageFrame(options), options.theme == "ink-saving"
    listed, moves = deck.listed_moves(sheet), []
    step_ids = [move.id for move in listed if move.manoeuvre.step]
    for done, move in enumerate(listed, 1):
        progress(done, len(listed))
        moves.append(rules_of(as_printed(move)[0], step_ids))
    about, tracks, tiles = _character_rows(sheet), list(_tracks(sheet)), stat_tiles(sheet)
    own = [*_switched_rows(sheet), *lasting_quality_rows(sheet), *(row for row in gear_rows(sheet) if row.text)]
    notes = [Row("Notes", sheet.character.notes)] if sheet.character.notes.strip() else []
    rulings = [ruling for value in sheet.shown_stats.values() for ruling in value.rulings]

    def layouts() -> Iterator[list[Block]]:
        for detail, general, sizes in _ATTEMPTS:
            found, features = sections(moves, detail), (*sheet.features, *(sheet.general_rules if general else ()))
            closing = [*own, *(Row(feature.name, str(feature.text)) for feature in features), *notes]
            used = [*rulings, *(ruling for each in moves for ruling in each.rulings)]
            note = footnote(sheet, [*used, *(ruling for each in features for ruling in each.text.rulings)])
            for size in sizes:
                setter = Typesetter(
                    frame.text_width, size, 1.15 if size == MIN_SIZE else 1.2, size - 5.5, SUMMARY_COLOUR
                )
                column = setter.column_for(about)
                yield [
                    *title_blocks(owner_of(sheet), sheet.subtitle, setter),
                    *with_gap_above([setter.row(row, column) for row in about], 2),
                    *with_gap_above(setter.tiles(tiles, saving_ink), 2),
                    *_pool_blocks(tracks, setter),
                    *section_blocks(found, setter, saving_ink),
                    *with_gap_above([setter.passage(row) for row in closing], 4),
                    *with_gap_above([replace(setter, size=MIN_SIZE).passage(Row("", note), MUTED)], 2),
                ]

    return frame.printout(f"{owner_of(sheet)}: combat sheet", owner_of(sheet), layouts())
