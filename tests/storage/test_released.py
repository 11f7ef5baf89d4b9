"""What was stored in a released format opens whole for ever. The figures are worked out from the rules."""

import json
from pathlib import Path

import pytest

from sheetapp.sheet.sheet import derive
from sheetapp.storage.characters import load_character
from sheetapp.storage.packs import system_for

FORMAT_1 = Path(__file__).parent.parent / "released" / "format1"

NUMBERS = {
    "palladium": {"stat.attacks": 5, "stat.parry": 7, "stat.dodge": 6, "stat.critical": 19, "moves.snap_kick.bonus": 4},
    "v20": {"moves.strike.pool": 5, "moves.weapon_strike.damage_pool": 6, "stat.soak_lethal": 4},
    "beyond-heroes": {"moves.arm_lock.score": 16, "moves.finger_lock.score": 13},
    "success-dice": {"moves.block.bonus": 6, "stat.disarm_threshold": 9},
    "mercatia": {"stat.initiative": 6, "stat.grab_risk": 2, "moves.swing.cost": 7, "moves.feint.cost": 2},
}


def opened(system):
    character = load_character(path := FORMAT_1 / f"{system}.sheet.json")
    return derive(system_for(character, path), character)


@pytest.mark.parametrize("system", NUMBERS)
def test_a_format_1_character_opens_with_its_numbers_and_loses_nothing(system):
    sheet = opened(system)
    assert {name: sheet.number(name) for name in NUMBERS[system]} == NUMBERS[system]
    assert not [warning for warning in sheet.warnings if "kept" in warning or "left out" in warning]
    assert sheet.character.stored() == json.loads((FORMAT_1 / f"{system}.sheet.json").read_bytes())


def test_a_format_1_pack_gives_its_style_its_manoeuvre_and_its_ruling():
    sheet = opened("palladium")
    damage = {move: str(sheet.move(move).damage) for move in ("beak", "jump_kick", "power_slam", "knee", "own_stomp")}
    assert list(damage.values()) == ["4d6+1 M.D.", "9d6 M.D.", "10d6 M.D.", "9d4 M.D.", "5d6 M.D."]
    assert "The foe rolls 13 or blinks" in [line.text.text for line in sheet.move("beak").face.lines]
