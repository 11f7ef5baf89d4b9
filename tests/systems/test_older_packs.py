"""Packs written for the first release keep their numbers, though we now ship some of the same words."""

import pytest

from sheetapp.systems.v20.specialities import tens_count_twice
from tests import making
from tests.combat.playing import played
from tests.rules.packs import pack_text


@pytest.fixture
def with_pack(tmp_path):
    def sheet(system, entries, choices=""):
        path = tmp_path / "house.toml"
        path.write_text(pack_text(entries, "house", system), encoding="utf-8")
        return making.sheet(system, f"--pack {path.as_posix()} {choices}")

    return sheet


PISTOL = 'weapons.pistol = { name = "Pistol", traits = { kind = "firearm", damage = "3d6" } }\n'


def test_a_packs_own_shot_tagged_gun_still_needs_a_total_of_five(with_pack):
    shot = 'manoeuvres.shoot = { name = "Shoot", roll = "missile", tags = ["gun"], damage = "weapon.damage" }'
    assert float(with_pack("palladium", PISTOL + shot, "--weapon pistol").move("shoot").odds.success) == 16 / 20


@pytest.mark.parametrize("move_id", ["single_shot", "shoot"])
def test_a_packs_own_shot_is_its_firearms_main_attack(with_pack, move_id):
    shot = f'manoeuvres.{move_id} = {{ name = "Shot", roll = "missile", damage = "weapon.damage", everyone = true }}'
    (attack,) = with_pack("palladium", PISTOL + shot, "--weapon pistol").attacks
    assert (attack.main.name, attack.main.warnings) == ("Shot", ())


def test_a_packs_own_burst_and_payload_traits_are_not_read_as_dice_or_shots(with_pack):
    entries = """
        weapon_traits.burst = { name = "Can burst", type = "flag" }
        weapon_traits.payload = { name = "Payload", type = "text" }
        weapons.smg = { name = "SMG", traits = { kind = "firearm", damage = "3d6", burst = true, payload = "a drum" } }
    """
    (attack,) = with_pack("palladium", entries, "--weapon smg").attacks
    assert [move.id for move in attack.moves] == ["single_shot", "aimed_shot", "wild_shot"]


def test_a_packs_own_dodge_of_gunfire_counts_the_pp_bonus_once(with_pack):
    dodge = 'manoeuvres.dodge_gunfire = { name = "Dodge Bullets", based_on = "dodge" }'
    assert with_pack("palladium", dodge, "--set pp=20").move("dodge_gunfire").number("move.bonus") == 3


def test_an_entangle_that_adds_grapple_itself_counts_it_once(with_pack):
    entries = """
        [manoeuvres.entangle]
        replaces = true
        name = "Entangle"
        roll = "hold"
        values = { bonus = "stat.grapple + stat.entangle", keep = "field.pp + stat.grapple + stat.entangle" }
    """
    move = with_pack("palladium", entries, "--set pp=20 --skill wrestling").move("entangle")
    assert (move.number("move.bonus"), move.number("move.keep")) == (3 + 1, 20 + 1)


def test_a_packs_own_accuracy_is_added_once(with_pack):
    entries = """
        [manoeuvres.haymaker]
        name = "Haymaker"
        roll = "brawl"
        values = { accuracy = 2 }
        modifiers = [{ to = "move.pool", add = "move.accuracy" }]
    """
    assert with_pack("v20", entries, "--set brawl=3").move("haymaker").number("move.pool") == 2 + 3 + 2


@pytest.mark.parametrize(("move", "bonus"), [("three_round_burst", 2), ("automatic_fire", 10), ("strafing", 10)])
def test_a_replaced_roll_keeps_each_manoeuvres_bonus_dice(with_pack, move, bonus):
    entries = """
        [rolls.shot]
        replaces = true
        name = "Shot"
        tags = ["pool", "harmful"]
        values = { pool = "field.perception + field.firearms", difficulty = 6, damage_pool = 0, rounds = 1 }
    """
    assert with_pack("v20", entries, "--set firearms=3").move(move).number("move.pool") == 2 + 3 + bonus


def test_a_replaced_two_weapons_is_split_by_the_turns_actions(with_pack):
    entries = 'manoeuvres.two_weapons = { replaces = true, name = "Two Guns", roll = "shot" }'
    assert with_pack("v20", entries, "--set firearms=4 --with actions=2").move("two_weapons").number("move.pool") == 3


def test_a_replaced_parry_still_counters_with_strength_and_the_weapon(with_pack):
    entries = 'manoeuvres.parry = { replaces = true, name = "Parry", roll = "defence" }'
    assert with_pack("v20", entries, "--weapon sword").move("parry_counter").number("move.damage_pool") == 2 + 2 + 1


def test_a_packs_own_healing_heals_once(with_pack):
    entries = """
        [manoeuvres.heal_with_blood]
        name = "Mend"
        roll = "unrolled"
        everyone = true
        uses = { "counter.health" = -1 }
    """
    fighter = played(making.fight(with_pack("v20", entries)), "take 3 lethal soak 0", "use mend").fighter()
    assert fighter.rules.wounds(fighter)["lethal"] == 2


def test_a_packs_own_number_of_specialities_is_not_read_as_a_list(with_pack):
    assert with_pack("v20", 'fields.specialities = { name = "Specialities", default = 0 }').warnings == ()


def test_a_speciality_follows_the_trait_in_the_pool_whatever_anything_is_called(with_pack):
    entries = 'modifiers = [{ to = "move.pool", add = 1, label = "Brawler\'s luck" }]'
    who = with_pack("v20", entries, "--set brawl=4 --set 'specialities=Brawl: sword' --weapon sword")
    assert tens_count_twice(who.move("weapon_strike")) is False
    who = with_pack("v20", entries, "--set melee=4 --set 'specialities=Melee: sword' --weapon sword")
    assert tens_count_twice(who.move("weapon_strike")) is True


@pytest.mark.parametrize(("position", "dice"), [("flank", 1), ("rear", 2)])
def test_a_replaced_roll_still_gets_the_dice_for_a_flank_or_a_rear_attack(with_pack, position, dice):
    entries = """
        [rolls.brawl]
        name = "Brawling"
        replaces = true
        tags = ["close", "pool"]
        values = { pool = "field.wits + field.brawl", difficulty = 6, damage_pool = 0, actions = 1 }
    """
    who = with_pack("v20", entries, f"--set wits=3 --set brawl=2 --with position={position}")
    assert who.move("strike").number("move.pool") == 3 + 2 + dice


def test_a_pack_that_adds_celerity_to_initiative_is_told_that_it_counts_twice(with_pack):
    who = with_pack("v20", 'modifiers = [{ to = "stat.initiative", add = "field.celerity" }]', "--set celerity=2")
    assert who.warnings == ("Initiative counts Celerity twice: the rules add it already, and so does House.",)
    assert making.sheet("v20", "--set celerity=2").warnings == ()
