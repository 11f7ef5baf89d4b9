"""Success Dice in a fight: hit points, and attacks on a real target."""

import pytest

from tests.combat.playing import conditions, left, played
from tests.making import fight, sheet

ANN = "--name Ann --style duellist --style shield_bearer --skill melee=5 --skill ranged=3 --weapon bow --weapon sword"
BOB = (
    "--name Bob --style archer --style shield_bearer --skill melee=4 --set strength=3 --set agility=6 "
    "--set agility_apt=2 --set hit_points=20 --weapon buckler --weapon sword"
)
"""He parries at +4 and blocks at +5. His thresholds are 7 against a Disarm and 10 against a Knockdown."""


def duel():
    return fight(sheet("success-dice", ANN), sheet("success-dice", BOB))


def test_hit_points_outlast_the_fight():
    assert left(played(duel(), "Bob: take 7", "end", "Bob: heal 2"), "b")["hit_points"] == 15


@pytest.mark.parametrize(
    ("lines", "dice", "lost"),
    [
        (["Ann: sword at Bob"], "4 1; 2 2; 4", 4 + 8 - 5),
        (["Ann: sword at Bob"], "2 2; 2 2", 1),
        (["Ann: sword at Bob parry"], "4 1; 2 2; 4", 4 + 8 - 4),
        (["Ann: sword at Bob parry"] * 2, "2 2; 6 1; 4 1; 2 2; 4", 4 + 8 - 2),
        (["Ann: sword at Bob scramble"], "4 1; 2 2; 4", 4 + 8 - 6),
        (["Ann: sword at Bob undefended"], "4 1; 4", 4 + 8),
        (["Ann: bow at Bob"], "4 1; 2 2; 4", 4 + 6 - 2),
        (["Ann: bow at Bob dodge"], "4 1; 2 2", 1),
        (["Bob: use all-out attack", "Ann: sword at Bob parry"], "4 1; 4", 4 + 8 - 3),
        (["Bob: use all-out defence", "Ann: sword at Bob"], "6 1", 1),
    ],
)
def test_an_attack_is_rolled_against_the_targets_own_defence(lines, dice, lost):
    assert left(played(duel(), *lines, dice=dice), "b")["hit_points"] == 20 - lost


def test_an_attack_that_just_misses_a_block_strikes_the_shield():
    assert "strikes what the foe blocked with" in str(
        played(duel(), "Ann: sword at Bob", dice="2 2; 3 2").encounter.log
    )


@pytest.mark.parametrize(
    ("move", "die", "expected"),
    [("disarm", 5, {"disarmed": True}), ("disarm", 4, {}), ("knockdown", 8, {"down": True}), ("knockdown", 7, {})],
)
def test_damage_over_the_targets_threshold_disarms_or_fells_them_and_wounds_nobody(move, die, expected):
    after = played(duel(), f"Ann: sword {move} at Bob", dice=f"4 1; 2 2; {die}")
    assert (conditions(after, "b"), left(after, "b")["hit_points"]) == (expected, 20)


def test_a_feint_forbids_parries_in_the_next_round_only():
    battle, seen = played(duel(), "Ann: feint at Bob", dice="3 2; 2 2"), []
    for _ in range(3):
        seen.append("feinted" in conditions(battle, "b"))
        battle = played(battle, "next round")
    assert seen == [False, True, False]


def test_a_bind_locks_both_weapons_until_another_is_won():
    bound = played(duel(), "Ann: bind at Bob", dice="2 2; 2 2")
    assert [conditions(bound, each) for each in "ab"] == [{"bound": True}] * 2
    freed = played(bound, "Bob: bind at Ann", dice="6 1; 2 2")
    assert [conditions(freed, each) for each in "ab"] == [{}] * 2
