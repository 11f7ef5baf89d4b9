"""The text of the compact deck's cards that are not about moves: the fighter's, and each quality's."""

from collections.abc import Iterator
from dataclasses import replace

from sheetapp.combat.fighter import unhurt
from sheetapp.printing.card import (
    Card,
    IndexRow,
    LargeFigure,
    MoveList,
    Row,
    owner_of,
    signature_of,
    summary_card,
)
from sheetapp.printing.shared_rules import as_sentences, does_damage, joined_names
from sheetapp.printing.tracks import quality_tracks, tracks_of
from sheetapp.rules.content import Weapon
from sheetapp.sheet.sheet import Sheet
from sheetapp.views.changes import Change, changes, field_figures, stat_figures
from sheetapp.views.quality_text import quality_lines

FIGHTER = "(fighter)"
MAIN_STATS = 6
"""How many of the stats, which systems declare with the most used first, are set large."""
QUALITY_COLOUR = "#3b3f9e"


def _about_gear(sheet: Sheet, weapon: Weapon) -> str:
    """Return the figures and the text of a shield or armour, such as "A.R. 14, S.D.C. 60"."""
    traits = sheet.book.weapon_traits
    figures = (
        traits[trait].name if setting is True else f"{traits[trait].name} {setting}"
        for trait, setting in weapon.traits.items()
        if setting and trait in traits and traits[trait].type != "choice"
    )
    return as_sentences([Row("", each) for each in (", ".join(figures), weapon.text.strip()) if each])


def gear_rows(sheet: Sheet) -> list[Row]:
    """Return a row for each thing that is carried and has no attack, such as armour."""
    attacks = {attack.id for attack in sheet.attacks}
    others = (owned.weapon for weapon_id, owned in sheet.build.weapons.items() if weapon_id not in attacks)
    return [Row(weapon.name, _about_gear(sheet, weapon)) for weapon in others]


def quality_rows(sheet: Sheet, quality_id: str) -> list[Row]:
    """Return a quality's labelled lines, and then its text."""
    lines = [Row(line.label, str(line.text)) for line in quality_lines(sheet, quality_id).values()]
    text = sheet.build.qualities[quality_id].quality.text.strip()
    return [*lines, *[Row("", text)] * bool(text)]


def lasting_quality_rows(sheet: Sheet) -> list[Row]:
    """Return a paragraph for each quality that always counts."""
    lasting = (each for each in sheet.build.qualities.values() if not each.quality.switched)
    return [Row(each.quality.name, as_sentences(quality_rows(sheet, each.id))) for each in lasting]


def fighter_card(sheet: Sheet) -> Card:
    """Return the card with the character's bonuses, boxes for each pool, and then the general rules."""
    kind, _, tagline = sheet.subtitle.removeprefix(sheet.book.game.name).removeprefix(" · ").partition(" · ")
    summary = summary_card(sheet)
    others = "\u00a0· ".join(f"{label} {text}".replace(" ", "\u00a0") for label, text in summary.tiles[MAIN_STATS:])
    best = max(filter(does_damage, sheet.playable_moves), key=lambda move: move.average_per_action, default=None)
    rows = [Row("", others), Row("Best", f"{best.title}: {best.brief.text}, {best.effect.text}" if best else "")]
    return replace(
        summary,
        key=FIGHTER,
        kind=kind or sheet.book.game.name,
        tagline=tagline,
        icon="",
        tiles=summary.tiles[:MAIN_STATS],
        tracks=tracks_of(unhurt(sheet), with_weapons=False),
        passages=(
            *(row for row in rows if row.text),
            *gear_rows(sheet),
            *lasting_quality_rows(sheet),
            *summary.passages,
        ),
    )


def score_changes(sheet: Sheet, quality_id: str) -> list[Change]:
    """Return the fields and stats that differ with a quality on."""
    off, on = (sheet.with_quality(quality_id, each) for each in (False, True))
    return changes(field_figures(off) | stat_figures(off), field_figures(on) | stat_figures(on))


def move_changes(sheet: Sheet, quality_id: str) -> Iterator[tuple[str, str, str]]:
    """Yield the names, roll and effect of the moves that are new or differ with a quality on, equal ones together."""
    off, on = (sheet.with_quality(quality_id, each) for each in (False, True))
    before = {move.key: (move.brief.text, move.effect.text) for move in off.playable_moves}
    equal: dict[tuple[str, str], list[str]] = {}
    for move in on.playable_moves:
        if before.get(move.key) != (figures := (move.brief.text, move.effect.text)):
            equal.setdefault(figures, []).append(move.title)
    return ((joined_names(names), *figures) for figures, names in equal.items())


def lost_moves(sheet: Sheet, quality_id: str) -> list[Row]:
    """Return a row that names the moves which a quality takes away, if there are any."""
    kept = {move.key for move in sheet.with_quality(quality_id).playable_moves}
    lost = [move.title for move in sheet.with_quality(quality_id, False).playable_moves if move.key not in kept]
    return [Row("Takes away", joined_names(lost))] if lost else []


def quality_card(sheet: Sheet, quality_id: str) -> Card:
    """Return the card of a quality that is switched on and off: its cost, its rounds and what it changes."""
    quality, rows = sheet.build.qualities[quality_id].quality, quality_rows(sheet, quality_id)
    lines = quality_lines(sheet, quality_id).items()
    large = [Row(line.label, str(line.text)) for about, line in lines if about in ("cost", "duration")]
    differing = score_changes(sheet, quality_id)
    scores = "; ".join(f"{name} {before}\u00a0→\u00a0{after}" for name, before, after in differing)
    moves = tuple(move_changes(sheet, quality_id))
    labelled = [row for row in rows if row.label and row not in large]
    return Card(
        f"(quality) {quality_id}",
        quality.name,
        quality.category,
        QUALITY_COLOUR,
        "star",
        owner_of(sheet),
        signature_of(sheet),
        figures=tuple(LargeFigure(label, *text.partition(", ")[::2]) for label, text in large),
        tracks=quality_tracks(sheet, quality_id),
        rows=(*labelled, *[Row("Changes", scores)] * bool(scores), *lost_moves(sheet, quality_id)),
        passages=tuple(row for row in rows if not row.label),
        moves=MoveList(sheet.book.game.columns[:2], moves, strong=1) if moves else None,
        index=(IndexRow(quality.name, "", "\n".join(text.replace(", ", "\n") for _, text in large)),),
    )
