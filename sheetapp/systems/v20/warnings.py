"""Warnings about a character or a move that breaks a rule of the game."""

from collections.abc import Iterator

from sheetapp.english import counted
from sheetapp.sheet.move import Move
from sheetapp.sheet.sheet import Sheet
from sheetapp.systems.v20.move_pools import (
    MOST_CHARTED,
    MOST_ROLLED,
    damage_roll_of,
    potence_successes,
    switch,
    too_many_to_chart,
)
from sheetapp.systems.v20.specialities import speciality_warnings
from sheetapp.systems.v20.weapons import weapon_problem

_GROUPS_RATED_IN_DOTS = ("Attributes", "Abilities", "Disciplines")


def trait_maximum(sheet: Sheet) -> int:
    """Return the most dots that the character may have in one trait."""
    return sheet.compute("table.trait_maximum(field.generation)") if sheet.holds("field.nature=vampire") else 5


def character_warnings(sheet: Sheet) -> Iterator[str]:
    """Yield a warning for each trait that is too high, and for each speciality that cannot count."""
    most = trait_maximum(sheet)
    whose = sheet.fill(
        "generation {field.generation}" if sheet.holds("field.nature=vampire") else "a {field.nature:lower}"
    )
    for field_id, field in sheet.book.fields.items():
        dots = sheet.build.settings[field_id]
        if field.group in _GROUPS_RATED_IN_DOTS and isinstance(dots, int) and 0 < most < dots:
            yield f"{field.name} {dots} is over the maximum of {most} for {whose}."
    yield from speciality_warnings(sheet)
    celerity = [term for term in sheet.stat("initiative").terms if term.name == "field.celerity" and not term.skipped]
    if celerity[1:] and celerity[-1].amount > 0 and (source := celerity[-1].source):
        yield f"Initiative counts Celerity twice: the rules add it already, and so does {source.name}."


def _turn_warnings(move: Move) -> Iterator[str]:
    """Yield what stands in the way of the move in this turn."""
    acts = "tag.pool" in move.labels and "tag.reflexive" not in move.labels
    if acts and move.holds("situation.dazed"):
        yield "You are dazed, and lose this turn."
    if acts and move.holds("situation.held") and "escape" not in move.labels:
        yield "You are held, and can only try to escape."
    if switch(move, "full_defence") and "roll.defence" not in move.labels:
        yield "A full defence takes the whole turn."
    several = switch(move, "actions") > 1 + ("two_weapons" in move.labels)
    if several and not any(switch(move, each) for each in ("smallest_pool", "full_defence", "extra_action")):
        yield "The smallest pool of the turn is the one that is shared. If another is smaller, set Smallest pool."


def move_warnings(move: Move) -> Iterator[str]:
    """Yield each reason why the move cannot be made, or cannot be worked out, as things stand."""
    if problem := weapon_problem(move):
        yield problem
    elif 0 < (rate := move.number("weapon.rate")) < switch(move, "shots"):
        yield f"{move.lookup('weapon.name')} fires at most {counted(rate, 'shot')} in a turn."
    if "claw" in move.labels and move.holds("field.claws=none"):
        yield f"{move.name} needs Feral Claws or Vicissitude."
    if "bite" in move.labels and not move.holds("field.nature=vampire"):
        yield "These figures are for a vampire's fangs."
    yield from _turn_warnings(move)
    if "pool" in move.values and move.number("move.pool") + potence_successes(move) < 1:
        yield "With no dice in the pool you cannot act."
    if max(move.number("move.pool"), move.number("move.damage_pool")) > MOST_ROLLED:
        yield f"A pool of more than {MOST_ROLLED:,} dice is not rolled."
    elif damage_roll_of(move) and too_many_to_chart(move):
        yield f"Health levels are charted for pools of up to {MOST_CHARTED} dice."
    if not move.damage and (move.written_damage or move.damage_modifiers):
        yield "Damage here is a pool of d10s, so summed dice are not counted. Adjust Damage dice (damage_pool)."
