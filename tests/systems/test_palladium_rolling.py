"""The d20: odds against icepool, and moves played out from typed dice."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from sheetapp.character.character import Character
from sheetapp.dice import RandomDice, TypedDice
from sheetapp.rules.content import Manoeuvre
from sheetapp.sheet.sheet import derive
from sheetapp.systems import load_system
from sheetapp.views.move_text import move_text
from tests.making import resolved, sheet


def move(move_id, choices=""):
    return sheet("palladium", choices).move(move_id)


@pytest.mark.parametrize(("bonus", "defence"), [(0, 0), (5, 3), (-4, -6), (30, 0), (0, 30), (-30, -30)])
def test_the_odds_of_a_strike_agree_with_icepool(bonus, defence):
    def hits(mine, theirs):
        if 20 in (mine, theirs):
            return theirs != 20
        return mine > 1 and mine + bonus > max(4, theirs + defence)

    found = move("standard_punch", f"--with modifier={bonus} --with foe_defence={defence}")
    assert found.odds.success == icepool.map(hits, icepool.d20, icepool.d20).probability(True)


def test_an_undefended_strike_needs_only_a_total_of_five():
    odds = move("standard_punch", "--style expert=6 --with called=head").odds
    assert (odds.success, odds.others) == (Fraction(14, 20), {"critical": Fraction(3, 20)})


def test_rolling_succeeds_exactly_as_often_as_the_odds_say():
    found = move("disarm", "--set pp=20 --with foe_defence=5")
    throws = (TypedDice([str(mine), str(theirs)]) for mine, theirs in product(range(1, 21), repeat=2))
    assert Fraction(sum(found.sheet.system.resolve(found, dice).success for dice in throws), 400) == found.odds.success


@pytest.mark.parametrize(
    ("move_id", "choices", "twentieths"),
    [
        ("parry", "--set pp=20 --with foe_strike=15", 9),
        ("parry", "--set pp=20 --with foe_strike=15 --with stunned=yes", 5),
        ("dodge", "--with foe_strike=40", 1),
        ("parry", "--set pp=30 --with foe_strike=20", 9),
        ("parry", "--set pp=30 --with foe_strike=20 --with foe_natural_20=yes", 1),
        ("automatic_flip", "--with foe_natural_20=yes", 1),
        ("maintain_balance", "--with foe_strike=15", 5),
        ("pull_punch", "--style basic", 11),
        ("knockout", "--style assassin=7", 4),
        ("knockout", "", 1),
        ("knockout", "--style basic=13 --with behind=yes", 18),
        ("death_blow", "--style commando=9", 3),
        ("death_blow", "--style karate=13", 19),
    ],
)
def test_the_odds_of_a_single_die(move_id, choices, twentieths):
    assert move(move_id, choices).odds.success == Fraction(twentieths, 20)


def test_an_escape_must_beat_the_foe_and_has_no_odds_until_the_foe_is_known():
    expected = (icepool.d20 + 22 > icepool.d20 + 19).probability(True)
    assert move("escape_hug", "--set ps=22 --with foe_grip=19").odds.success == expected
    assert (move("escape_hug").odds, move("parry").odds) == (None, None)


@pytest.mark.parametrize(
    ("move_id", "choices", "answers", "harm", "success", "notes"),
    [
        ("karate_kick", "", "4", "", False, ["a miss: under 5"]),
        ("karate_kick", "", "5;7", "7 S.D.C.", None, []),
        ("karate_kick", "--set pp=22", "1", "", False, ["a miss: natural 1"]),
        ("karate_kick", "--set pp=20", "2;7", "7 S.D.C.", None, []),
        ("arm_hold", "", "9", "", None, ["held"]),
        (
            "karate_kick",
            "--with modifier=-30 --with foe_defence=9",
            "20;19;7",
            "14 S.D.C.",
            True,
            ["natural 20: critical"],
        ),
        ("karate_kick", "--set pp=30 --with foe_defence=0", "19;20", "", False, ["defended with a natural 20"]),
        ("parry", "--with foe_strike=12", "12", "", True, ["success"]),
        ("maintain_balance", "--with foe_strike=12", "12", "", False, ["failure"]),
        ("parry", "--set pp=30 --with foe_strike=20 --with foe_natural_20=yes", "19", "", False, ["failure"]),
        ("parry", "--with foe_strike=28 --with foe_natural_20=yes", "20", "", True, ["natural 20", "success"]),
        ("back_flip_attack", "--with called=head", "15;3", "3 S.D.C.", None, []),
        ("karate_kick", "--set ps=20", "19;3 4", "12 S.D.C.", None, []),
        ("karate_kick", "--set ps=20", "20;3 4", "19 S.D.C.", None, ["natural 20: critical"]),
        ("karate_kick", "--with critical=yes", "20;7", "14 S.D.C.", None, ["natural 20: critical"]),
        ("karate_kick", "--style karate=8 --with behind=yes", "18;7", "23 S.D.C.", None, ["natural 18: critical"]),
        ("karate_kick", "--with foe_defence=2", "12;10", "", False, ["defended"]),
        ("karate_kick", "--with foe_defence=2", "13;10;7", "7 S.D.C.", True, []),
        ("karate_kick", "--with foe_defence=-5", "20;20", "", False, ["defended with a natural 20"]),
        ("karate_kick", "--style basic --with pull=half", "10;10;9", "4 S.D.C.", None, ["pulled with 12"]),
        ("karate_kick", "--style basic --with pull=none", "10;9;9", "9 S.D.C.", None, ["pull failed with 11"]),
        ("restrained_punch", "", "10;11;4", "4 S.D.C.", None, ["pull failed with 11"]),
        ("restrained_punch", "--set strength=supernatural", "10;4", "4 S.D.C.", None, []),
        ("knee", "--with called=head", "9;2;3", "2 S.D.C.", None, ["stunned for 3 melees"]),
        ("knee", "--with called=vitals", "9;2;3", "2 S.D.C.", None, ["stunned for 7 melees"]),
        ("elbow", "--skill boxing", "20;2;6", "4 S.D.C.", None, ["natural 20: critical", "knocked out for 6 melees"]),
        ("knockout", "--style martial_arts=13", "17", "", False, ["no effect: it needed a natural 18"]),
        ("knockout", "--style martial_arts=13", "18;2;1", "6 S.D.C.", None, ["stunned for 1 melee"]),
        ("death_blow", "--style commando=9", "18;3", "8 S.D.C.", None, ["death blow: direct to hit points"]),
        ("death_blow", "--style commando=9", "17;3", "5 S.D.C.", False, ["a plain punch: it needed a natural 18"]),
        (
            "body_flip",
            "--style judo=5",
            "19;4",
            "8 S.D.C.",
            None,
            ["natural 19: critical", "knockdown: one attack lost"],
        ),
        ("body_block", "--with power=yes", "9;5", "5 S.D.C.", None, ["critical knockdown: two attacks lost"]),
        ("leg_hook", "", "20", "", None, ["critical knockdown: two attacks lost"]),
        ("bear_hug", "--with holding=yes", "5", "5 S.D.C.", None, []),
        ("automatic_flip", "--with foe_strike=25", "20;4", "4 S.D.C.", True, ["natural 20", "success"]),
        ("automatic_flip", "--with foe_strike=12", "11", "", False, ["failure"]),
    ],
)
def test_a_move_is_played_out_by_the_rules(move_id, choices, answers, harm, success, notes):
    outcome = resolved(move(move_id, choices), *answers.split(";"))
    assert (outcome.harm, outcome.success, list(outcome.notes)) == (harm, success, notes)


def test_a_defence_says_when_the_strike_misses_by_itself():
    found = [move("dodge", f"--with foe_strike={total}").warnings for total in (4, 5)]
    assert found == [("A strike of 4 misses by itself: it needed a total of 5.",), ()]


@pytest.mark.parametrize(
    ("move_id", "choices", "label", "text"),
    [
        ("knee", "--with called=head", "Stun", "A hit stuns for 1d4 melees"),
        ("weapon_strike", "--weapon mace --with called=vitals", "Stun", "A hit stuns for 1d4+4 melees"),
        ("knee", "--with called=joint", "Stun", None),
        ("back_flip_attack", "--with called=head", "Stun", None),
        ("body_flip", "--style basic --with pull=half", "Pull", "Roll d20+2 for 12 or more, or it lands in full"),
        ("body_flip", "--style basic", "Pull", None),
    ],
)
def test_a_called_or_pulled_strike_says_what_goes_with_it(move_id, choices, label, text):
    assert {line.label: line.text.text for line in move_text(move(move_id, choices)).lines}.get(label) == text


def test_a_combination_move_takes_no_bonus_but_a_called_shot_still_costs():
    assert move("drop_kick", "--style karate=7 --set pp=24 --with called=limb").number("move.bonus") == -2


def test_initiative_adds_the_bonus_unless_it_is_lost():
    def initiative(situation):
        found = sheet("palladium", f"--style karate=7 {situation}")
        return found.system.initiative(found, TypedDice(["11"])).roll

    situations = ("", "--with stunned=yes", "--with knocked_down=yes")
    assert list(map(initiative, situations)) == ["Initiative 13", "No initiative", "Acts last"]


def test_a_knockdown_costs_an_attack():
    assert sheet("palladium", "--style basic --with knocked_down=yes").stat("attacks").total == 3


@pytest.mark.parametrize(
    ("condition", "barred"),
    [
        ("stunned", ["standard_punch", "bear_hug"]),
        ("holding", ["standard_punch", "parry"]),
        ("held", ["standard_punch", "bear_hug", "parry"]),
    ],
)
def test_a_condition_warns_of_the_moves_that_it_bars(condition, barred):
    found = sheet("palladium", f"--with {condition}=yes")
    moves = ("standard_punch", "bear_hug", "parry", "roll_with_punch", "escape_hold")
    assert [each for each in moves if found.move(each).warnings] == barred


@pytest.mark.parametrize("roll", [None, *load_system("palladium").book.rolls])
@pytest.mark.parametrize("damage", [None, "2d4+1", 3])
def test_a_players_own_move_works_with_any_roll_and_absurd_scores(roll, damage):
    system = load_system("palladium")
    fields = {"strength": "supernatural", **dict.fromkeys(("level", "iq", "ps", "pp"), 999)}
    own = {"own": Manoeuvre(name="Own", kind="kick", roll=roll, damage=damage)}
    situation = {"power": True, "critical": True, "pull": "half", "foe_defence": 9, "foe_strike": 9, "foe_grip": 9}
    found = derive(system, Character(system="palladium", fields=fields, own_moves=own), situation).move("own")
    no_d20 = roll in (None, "tighten")
    assert (found.odds is None, found.harm is None) == (no_d20, damage is None)
    assert (system.resolve(found, RandomDice(1)) is None) == (no_d20 and damage is None)
    assert all("{" not in line.text.text for line in (*move_text(found).previews, *move_text(found).lines))
    assert not [each for each in found.warnings if "not counted" in each]


def test_a_pulled_strike_needs_what_the_pull_punch_card_says():
    pulled = move("standard_punch", "--override move.pull_punch.target=8 --with pull=half")
    assert [resolved(pulled, "15", str(pull), "4").harm for pull in (8, 7)] == ["2 S.D.C.", "4 S.D.C."]


def test_a_natural_one_always_misses():
    assert move("standard_punch", "--set pp=30").odds.success == Fraction(19, 20)


@pytest.mark.parametrize(
    ("answers", "roll", "harm"),
    [("13", "13 to parry a strike of 14", ""), ("14;9;3", "14 to parry a strike of 14, then 9 to hit", "3 S.D.C.")],
)
def test_a_combination_move_defends_on_a_bare_d20_and_strikes_only_if_that_works(answers, roll, harm):
    outcome = resolved(
        move("power_block", "--style karate=7 --set pp=24 --set ps=20 --with foe_strike=14"), *answers.split(";")
    )
    assert (outcome.roll, outcome.harm) == (roll, harm)


def test_a_combination_move_has_odds_for_each_part():
    odds = move("drop_kick", "--set pp=24 --with foe_strike=14").odds
    dodge, strike = Fraction(7, 20), Fraction(16, 20)
    assert (odds.success, odds.others["defence"], odds.others["strike"]) == (dodge * strike, dodge, strike)


@pytest.mark.parametrize(
    ("choices", "lost"),
    [
        ("", "one attack"),
        ("--set punch=3d6", "two attacks"),
        ("--set punch=3d6 --with foe_as_strong=yes", "one attack"),
    ],
)
@pytest.mark.parametrize("move_id", ["leg_hook", "backward_sweep"])
def test_a_super_strong_sweep_costs_a_normal_foe_two_attacks(move_id, choices, lost):
    assert resolved(move(move_id, choices), "15").notes[0].endswith(f"{lost} lost")


def test_paired_weapons_strike_with_both_and_a_critical_doubles_both():
    paired = move("paired_weapons", "--skill wp_paired --set ps=17 --weapon long_sword --off-hand knife")
    assert [resolved(paired, str(natural), "3 3", "4").harm for natural in (15, 20)] == [
        "8 S.D.C.; 6 S.D.C.",
        "14 S.D.C.; 10 S.D.C.",
    ]


def test_keeping_a_hold_and_escaping_it_are_the_two_sides_of_one_contest():
    keep, escape = (move(each, "--set pp=20 --with foe_grip=20").odds.success for each in ("keep_hold", "escape_hold"))
    assert (keep, escape) == (Fraction(210, 400), Fraction(190, 400))


@pytest.mark.parametrize(("hug", "dice"), [("bear_hug", "3d8"), ("choke", "6d6"), ("neck_hold", "3d6")])
def test_a_hug_opens_its_later_damage_which_needs_no_roll_to_hit(hug, dice):
    strong = sheet("palladium", "--set punch=3d6")
    tighten, keep = map(strong.move, strong.book.links(hug)[1])
    assert (str(tighten.damage), resolved(tighten, "9").harm) == (f"{dice} M.D.", "9 M.D.")
    assert keep.with_situation(foe_grip=10).odds.success == Fraction(210, 400)
