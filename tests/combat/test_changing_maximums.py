"""Wounds and supplies, when a form or a spell changes the size of their pool."""

import pytest

from sheetapp.cli.fight_json import fighter_json
from sheetapp.combat.fight import Fight
from sheetapp.combat.state import SOLO
from sheetapp.rules.quality import Quality
from sheetapp.sheet.sheet import derive
from tests.combat.playing import left, played
from tests.making import fight, sheet


def mage(sdc):
    """Magic strength adds 30 S.D.C."""
    return fight(sheet("palladium", f"--set hit_points=20 --set sdc={sdc} --set ppe=90 --quality magic_strength"))


def with_form(system, choices, field, bonus):
    who = sheet(system, choices)
    giant = Quality(name="Giant", switched=True, modifiers=[{"to": f"field.{field}", "add": bonus}])
    return fight(derive(who.system, who.character.changed(own_qualities={"giant": giant}, qualities={"giant": None})))


def test_a_pool_that_only_a_spell_gives_is_whole_at_each_casting():
    again = played(mage(0), "on magic strength", "take 25", "off magic strength", "on magic strength")
    assert left(again)["sdc"] == 30


@pytest.mark.parametrize(("healing", "whole"), [("heal 10", 40), ("heal all", 40), ("gain 4 sdc", 34)])
def test_a_wound_that_was_healed_under_a_spell_does_not_come_back_when_it_ends(healing, whole):
    after = played(mage(40), "take 10", "on magic strength", healing, "take 20", "off magic strength")
    assert left(after)["sdc"] == whole


def test_rest_refills_a_supply_that_only_another_form_has():
    rested = played(with_form("palladium", "", "isp", 12), "on giant", "spend 9 isp", "off giant", "rest", "on giant")
    assert left(rested)["isp"] == 12


def test_a_blow_in_a_smaller_form_heals_no_wound_of_the_larger():
    shrunk = played(with_form("v20", "", "health", 3), "on giant", "take 9 lethal soak 0", "off giant")
    assert left(shrunk)["health"] == 0
    assert left(played(shrunk, "take 1 lethal soak 0", "on giant"))["health"] <= 1


def test_changing_form_and_back_neither_heals_nor_hurts():
    who = with_form("palladium", "--set hit_points=20 --set sdc=10", "sdc", 50)
    back = played(who, "on giant", "take 45", "off giant", "take 1", "on giant")
    assert (left(back)["sdc"], left(back)["hit_points"]) == (15, 19)


@pytest.mark.parametrize(("line", "actions"), [("gain 1 action", -1), ("spend all actions", -2)])
def test_actions_that_are_owed_are_not_forgiven_by_a_gain(line, actions):
    who = fight(sheet("palladium", "--override stat.attacks=4"))
    assert left(played(who, "spend 6 actions", line))["actions"] == actions


def test_a_quality_that_the_character_no_longer_has_is_not_reported_as_on():
    stored = played(mage(40), "on magic strength").encounter
    now = Fight(stored, {SOLO: sheet("palladium")})
    assert fighter_json(now, now.fighter())["on"] == {}


def with_a_swift_form():
    """Return a fight of one who has 4 attacks, and 6 in a form."""
    who = sheet("palladium", "--style karate --set level=1")
    swift = Quality(name="Swift", switched=True, modifiers=[{"to": "stat.attacks", "add": 2}])
    return fight(derive(who.system, who.character.changed(own_qualities={"swift": swift}, qualities={"swift": None})))


@pytest.mark.parametrize(("spent", "still"), [(3, 3), (5, 1), (6, 0), (7, -1)])
def test_leaving_a_form_and_taking_it_again_gives_no_attacks_back(spent, still):
    after = played(with_a_swift_form(), "on swift", f"spend {spent} actions", "off swift", "on swift")
    assert left(after)["actions"] == still


@pytest.mark.parametrize(("spent", "next_round"), [(3, 4), (6, 4), (7, 3)])
def test_a_forms_extra_attacks_are_not_owed_once_the_form_is_left(spent, next_round):
    after = played(with_a_swift_form(), "on swift", f"spend {spent} actions", "off swift", "next round")
    assert left(after)["actions"] == next_round
