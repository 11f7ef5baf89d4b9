"""Beyond Heroes in a fight: hit points, and attacks on a real target."""

from fractions import Fraction

import pytest

from sheetapp.combat.attack import Aim, defences_of, odds_against
from tests.combat.playing import conditions, left, played
from tests.making import fight, sheet

ANN = "--name Ann --style aikido --style wrestling --set dexterity=18 --set strength=13 --set hit_points=20"
"""Her Thac0 is 15, and her scores start from 18."""
BOB = (
    "--name Bob --style boxing --learn hand_parry=2 --set dexterity=16 --set strength=12 --set ac=6 --set hit_points=20"
)
"""He parries at +2, evades on 18 and has 2 actions."""


def duel(ann="", bob=""):
    return fight(sheet("beyond-heroes", f"{ANN} {ann}"), sheet("beyond-heroes", f"{BOB} {bob}"))


def test_hit_points_outlast_the_fight_and_healing_stops_at_their_maximum():
    hurt = played(duel(), "Bob: take 7", "end")
    assert [left(each, "b")["hit_points"] for each in (hurt, played(hurt, "Bob: heal 50"))] == [13, 20]


@pytest.mark.parametrize(("hit", "lost"), [("7 rolled", 4), ("7 throw rolled", 0), ("7 squeeze rolled", 7)])
def test_rolling_with_a_hit_halves_it_rounding_up_but_stops_a_throw_and_not_a_squeeze(hit, lost):
    assert left(played(duel(), f"Bob: take {hit}"), "b")["hit_points"] == 20 - lost


@pytest.mark.parametrize(
    ("defence", "dice", "hit_points", "actions"),
    [
        ("undefended", "8", 20, 2),
        ("undefended", "9; 4", 16, 2),
        ("", "12; 11", 20, 2),
        ("", "12; 10; 4", 16, 2),
        ("evade", "12; 18", 20, 0),
        ("evade", "12; 17; 4", 16, 0),
        ("evade", "8", 20, 2),
    ],
)
def test_an_attack_meets_the_targets_ac_and_then_their_defence(defence, dice, hit_points, actions):
    after = played(duel(), f"Ann: hand strike at Bob {defence}", dice=dice)
    assert left(after, "b") == {"hit_points": hit_points, "actions": actions}


def test_a_targets_conditions_count_once():
    battle = played(duel(), "Bob: on in a lock")
    attack = battle.fighter("a").sheet.move("hand_strike").with_situation(foe_locked=True, foe_evade=2)
    ways = sum(theirs + 2 - 4 <= mine for mine in range(9, 21) for theirs in range(1, 21))
    assert odds_against(battle, attack, Aim("b")).success == Fraction(ways, 400)


def test_only_the_defences_that_an_entry_allows_are_offered():
    battle = duel()
    moves = map(battle.fighter("a").sheet.move, ("hand_strike", "tackle", "sacrifice_strike", "arm_lock"))
    offered = [[each.id for each in defences_of(move, battle.fighter("b"))][:-1] for move in moves]
    assert offered == [["parry", "evade"], ["evade"], [], []]


def test_a_throw_knocks_down_and_costs_an_action_and_a_knock_out_dazes():
    thrown = played(duel(), "Ann: bodyflip at Bob undefended", dice="12; 3")
    assert (conditions(thrown, "b"), left(thrown, "b")) == ({"down": True}, {"actions": 1, "hit_points": 17})
    dazed = played(duel(), "Ann: knock-out at Bob undefended", dice="12; 3; 2")
    assert dazed.fighter("b").current.rounds_left == {"stunned": 2}


def test_a_lock_is_won_against_dex_kept_against_str_and_ends_when_the_foe_breaks_free():
    assert conditions(played(duel(), "Ann: arm lock at Bob", dice="12; 10"), "b") == {}
    locked = played(duel(), "Ann: arm lock at Bob", "Ann: arm lock damage at Bob", dice="11; 10; 10; 10")
    assert (conditions(locked, "b"), left(locked, "b")["hit_points"]) == ({"locked": True}, 14)
    held = played(locked, "Ann: arm lock hold on at Bob", dice="12; 3")
    assert (conditions(held, "b"), conditions(held, "a")) == ({"locked": True}, {"escapes": 1})
    assert conditions(played(held, "Ann: arm lock hold on at Bob", dice="13; 3"), "b") == {"locked": True}
    freed = played(held, "Ann: arm lock hold on at Bob", dice="14; 3")
    assert conditions(freed, "b") == {}
    assert conditions(played(freed, "Ann: arm lock at Bob", dice="3; 10"), "a") == {}


def test_a_missed_elbow_drop_hurts_and_floors_the_attacker():
    after = played(duel(), "Ann: elbow drop at Bob", dice="15; 3")
    assert [left(after, each)["hit_points"] for each in "ab"] == [15, 20]
    assert conditions(after, "a") == {"down": True}
