"""Short ways to say who a test is about, and to read what their moves come to."""

import shlex

from sheetapp.cli.arguments import parser_for, sheet_of
from sheetapp.combat.fight import Fight
from sheetapp.combat.state import SOLO, Encounter
from sheetapp.dice import TypedDice
from sheetapp.sheet.sheet import derive
from sheetapp.storage.characters import load_character
from sheetapp.storage.packs import system_for


def sheet(system, choices=""):
    """The sheet for a character given as on the command line: sheet("toy", "--style docker --with wild=yes")."""
    return sheet_of(parser_for("show", situation=True).parse_args(["--system", system, *shlex.split(choices)]))


def sheet_from_file(path):
    """Return the sheet of the character who is saved in this file, with their packs."""
    character = load_character(path)
    return derive(system_for(character, path), character)


def resolved(move, *answers):
    """Return the outcome of a move, which must need exactly these typed dice."""
    dice = TypedDice(answers)
    outcome = move.sheet.system.resolve(move, dice)
    assert dice.unused == [], f"These dice were not used: {dice.unused}"
    return outcome


def spent(move):
    """Return how much a move uses of each thing that it costs."""
    return {target: amount for target, formula in move.manoeuvre.uses.items() if (amount := move.compute(formula))}


def working(value):
    """Each term as (label, amount), with the reason added for one that is not counted."""
    return [(term.label, term.amount, *filter(None, [term.skipped])) for term in value.terms]


def fight(*sheets, number=1):
    """A fight in this round. One fighter is solo play, and several are "a", "b" and so on."""
    return Fight(Encounter(round=number), dict(zip("abcdefgh" if sheets[1:] else [SOLO], sheets, strict=False)))


def fighter(who, number=1):
    """Someone with this sheet, alone in a fight."""
    return fight(who, number=number).fighter()
