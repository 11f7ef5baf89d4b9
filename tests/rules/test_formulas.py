from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetapp.problems import BadInput
from sheetapp.rules.condition import Condition, read_condition
from sheetapp.rules.formula import is_formula, read_formula
from sheetapp.rules.template import Slot, read_template

NAMES = {"field.pp": 20, "field.class": 3, "stat.parry": -7}
NUMBERS = SimpleNamespace(number=NAMES.__getitem__, cell=lambda table, key: {"double": 2}[table] * key)


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("field.pp + 2 * 3", 26),
        ("(field.pp + 2) * 3", 66),
        ("field.pp - 5 - 3", 12),
        ("field.pp - (5 - 3)", 18),
        ("max(0, (field.pp - 15) // 5)", 1),
        ("min(field.pp, 4, 9)", 4),
        ("stat.parry // 2", -4),
        ("-stat.parry", 7),
        ("field.pp − 1", 19),
        ("table.double(field.pp + 1)", 42),
        ("field.class", 3),
    ],
)
def test_a_formula_is_school_arithmetic_with_division_rounding_down(formula, result):
    assert read_formula(formula).compute(NUMBERS) == result


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("field.pp / 2", "write // to divide"),
        ("field.pp // 0", "divides by zero"),
        ("field.pp // (3 - 3)", "divides by zero"),
        ("field.pp * 1000001", "limit on a number"),
        ("field.pp ** 9", "use whole numbers"),
        ("field.pp * 1.5", "use whole numbers"),
        ("field.pp + 1d6", "use whole numbers"),
        ("field.pp +", "use whole numbers"),
        ("max(field.pp)", "use whole numbers"),
        ("open(field.pp)", "use whole numbers"),
        ("field.pp if 1 else 2", "use whole numbers"),
        ("[field.pp][0]", "use whole numbers"),
        ("table.double", "needs a key"),
        ("-" * 40 + "field.pp", "nested more than 20 deep"),
        ("field.pp + " * 40 + "1", "300 characters"),
    ],
)
def test_anything_else_is_refused_with_its_cause(formula, cause):
    with pytest.raises(BadInput, match=cause):
        read_formula(formula)


@pytest.mark.parametrize("dice", ["2d6", "1d6x10 M.D.", "3D6+2 S.D.C.", "4"])
def test_dice_with_a_dotted_unit_are_not_taken_for_a_formula(dice):
    assert not is_formula(dice)


PIECES = [*NAMES, "table.double(", "max(", "min(", *"()+-*,.0 7", "//", "not ", "lambda", "1e9", "0x1", "_"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_a_formula_with_known_names_or_is_refused(text):
    try:
        formula = read_formula(text)
    except BadInput as error:
        assert "cannot read the formula" in str(error)
    else:
        assert all(name.split(".")[0] in text for name in formula.names)


def test_a_condition_is_a_name_with_any_choices_that_will_do():
    assert read_condition("situation.stunned") == Condition("situation.stunned")
    assert read_condition(" weapon.kind = sword | knife ") == Condition("weapon.kind", ("sword", "knife"))


@pytest.mark.parametrize("text", ["", "stunned", "field.pp > 3", "weapon.kind=", "a.b and c.d"])
def test_a_condition_has_no_other_form(text):
    with pytest.raises(BadInput, match="NAME=CHOICE"):
        read_condition(text)


def test_a_bare_name_in_a_template_is_the_moves_own_and_other_braces_are_text():
    assert read_template("d20{bonus:+} {Not one}") == ("d20", Slot("move.bonus", "+", "{bonus:+}"), " {Not one}")
